"""Work on other threads, with results that come back on the GUI thread."""

from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from queue import SimpleQueue
from typing import TypeVar

from PySide6.QtCore import QObject, Qt, Signal, Slot

from cppn.errors import Cancelled, CppnError

Result = TypeVar("Result")


class Background(QObject):
    """With one thread, jobs run in the order given. Only `post` may be called from a job."""

    failed = Signal(str)
    _posted = Signal()

    def __init__(self, parent: QObject, name: str, threads: int = 1) -> None:
        super().__init__(parent)
        self.pending = 0
        self._closed = False
        self._executor = ThreadPoolExecutor(threads, f"studio-{name}")
        self._calls: SimpleQueue[Callable[[], object]] = SimpleQueue()
        self._posted.connect(self._call_next, Qt.ConnectionType.QueuedConnection)

    def submit(self, work: Callable[[], object]) -> None:
        if not self._closed:
            self._executor.submit(work)

    def post(self, call: Callable[[], object]) -> None:
        if not self._closed:
            self._calls.put(call)
            self._posted.emit()

    def run(
        self,
        work: Callable[[], Result],
        done: Callable[[Result], object] | None = None,
        always: Callable[[], object] | None = None,
    ) -> None:
        """`always` is called first, however the work ended."""

        def finish(report: Callable[[], object]) -> None:
            self.pending -= 1
            if always:
                always()
            report()

        def job() -> None:
            try:
                result = work()
            except Exception as error:
                # Kept in a variable, it would form a cycle with its frames, and hold their arrays.
                self.post(partial(finish, partial(self._report, error)))
            else:
                self.post(lambda: finish(lambda: done and done(result)))

        self.pending += not self._closed
        self.submit(job)

    @Slot()
    def _call_next(self) -> None:
        if not self._closed and not self._calls.empty():
            self._calls.get()()

    def _report(self, error: Exception) -> None:
        if not isinstance(error, CppnError):
            raise error
        if not isinstance(error, Cancelled):
            self.failed.emit(str(error))

    def work_while(self, busy: Callable[[], bool]) -> None:
        """Block, taking results as they come, without letting any other event in."""
        while busy():
            self._calls.get()()

    def close(self) -> None:
        """Waits for the jobs already given, so cancel the long ones first."""
        self._closed = True
        self._executor.shutdown()
