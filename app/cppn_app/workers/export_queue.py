"""Runs exports one after another in the background, while breeding goes on."""

import time
from collections import deque
from collections.abc import Callable
from contextlib import nullcontext
from threading import Event
from typing import NamedTuple

from PySide6.QtCore import QObject, Signal

from cppn.export import Job, cluster
from cppn.rendering.engine import ENGINE
from cppn_app.workers.background import Background

_POLL_SECONDS = 0.1


class _Export(NamedTuple):
    title: str
    cancel: Event


def _time_left(elapsed: float, done: float) -> str:
    seconds = elapsed * (1 - done) / done
    if elapsed < 0.5:
        return ""
    return f", {seconds:.0f} s left" if seconds < 100 else f", {seconds / 60:.0f} min left"


class ExportQueue(QObject):
    progressed = Signal(str, float)
    finished = Signal(str)
    idled = Signal()

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self, "export")
        self._queue: deque[_Export] = deque()

    @property
    def busy(self) -> bool:
        return bool(self._queue)

    def start(self, title: str, export: Callable[[Job], object], address: str = "") -> None:
        """`export` may give the text of what it had to trade."""
        entry = _Export(title, Event())

        def work() -> object:
            while ENGINE.is_compiling_apart and not entry.cancel.wait(_POLL_SECONDS):
                pass  # waiting is quicker than drawing without the kernel
            started = time.monotonic()

            def report(done: float) -> None:
                left = _time_left(time.monotonic() - started, done)
                self.background.post(lambda: self._show(done, left))

            job = Job(progress=report, cancel=entry.cancel)
            with cluster(address, job) if address else nullcontext(job) as placed:
                return export(placed)

        self._queue.append(entry)
        if len(self._queue) == 1:
            self._show()

        def done(remark: object) -> None:
            self.finished.emit(f"Exported {title}" + (f", with {remark}" if remark else ""))

        self.background.run(work, done, self._next)

    def _show(self, done: float = 0, left: str = "") -> None:
        waiting = f" ({len(self._queue) - 1} waiting)" if len(self._queue) > 1 else ""
        self.progressed.emit(f"Exporting {self._queue[0].title}{left}{waiting}", done)

    def _next(self) -> None:
        self._queue.popleft()
        if self._queue:
            self._show()
        else:
            self.idled.emit()

    def cancel(self) -> None:
        if self._queue:
            self._queue[0].cancel.set()

    def close(self) -> None:
        for entry in self._queue:
            entry.cancel.set()
        self.background.close()
