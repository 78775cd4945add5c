"""Work on other threads, with results that come back on the GUI thread."""

import sys
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from cppn.errors import Cancelled, CppnError

Result = TypeVar("Result")


class Background(QObject):
    """With one thread, jobs run in the order given. Only `post` may be called from a job."""

    failed = Signal(str)
    _posted = Signal(object)

    def __init__(self, parent: QObject, name: str, threads: int = 1) -> None:
        super().__init__(parent)
        self.pending = 0
        self._closed = False
        self._executor = ThreadPoolExecutor(threads, f"studio-{name}")
        self._posted.connect(self._call, Qt.ConnectionType.QueuedConnection)

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        always: Callable[[], object] | None = None,
    ) -> None:
        """`always` is called first, however the work ended."""
        if self._closed:
            return
        self.pending += 1

        def finish(report: Callable[[], object]) -> None:
            self.pending -= 1
            if always:
                always()
            report()

        def job() -> None:
            try:
                result = work()
            except Exception as error:
                failure = error
                self.post(lambda: finish(lambda: self._report(failure)))
            else:
                self.post(lambda: finish(lambda: done and done(result)))

        self._executor.submit(job)

    def post(self, call: Callable[[], object]) -> None:
        self._posted.emit(call)

    @Slot(object)
    def _call(self, call: Callable[[], object]) -> None:
        if not self._closed:
            call()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, CppnError):
            sys.excepthook(type(error), error, error.__traceback__)
        elif not isinstance(error, Cancelled):
            self.failed.emit(str(error))

    def close(self) -> None:
        """Waits for the jobs already given, so cancel the long ones first."""
        self._closed = True
        self._executor.shutdown()
