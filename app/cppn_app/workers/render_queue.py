"""One queue for every picture on screen: the most urgent first, and late results dropped."""

import itertools
from collections.abc import Callable, Hashable
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from PySide6.QtCore import QObject
from PySide6.QtGui import QImage

from cppn.rendering import Pixels
from cppn_app.workers.background import Background

THREADS = 2  # each render spreads over all cores; a second lets a quick one pass a slow one
_IN_FLIGHT = 4
_FORMATS = {
    3: (QImage.Format.Format_RGB888, QImage.Format.Format_RGB32),
    4: (QImage.Format.Format_RGBA8888, QImage.Format.Format_ARGB32_Premultiplied),
}


def to_image(pixels: Pixels) -> QImage:
    """A copy in the screen's format, so it never outlives the array's buffer. For any thread."""
    height, width, channels = pixels.shape
    given, wanted = _FORMATS[channels]
    rows = np.ascontiguousarray(pixels)
    return QImage(rows.data, width, height, channels * width, given).convertToFormat(wanted)


class _Request(NamedTuple):
    rank: tuple[int, int]
    work: Callable[[Event], Any]
    done: Callable[[Any], object]
    cancel: Event


class RenderQueue(QObject):
    """Each key has at most one request: a new one replaces the old. GUI thread only."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self, "render", THREADS)
        self._waiting: dict[Hashable, _Request] = {}
        self._running: dict[Hashable, _Request] = {}
        self._order = itertools.count()

    @property
    def idle(self) -> bool:
        return not self._waiting and not self.background.pending

    def request(
        self,
        key: Hashable,
        work: Callable[[Event], Any],
        done: Callable[[Any], object],
        lateness: int = 0,
    ) -> None:
        """`work` runs on another thread, and should stop when its event is set."""
        self.cancel(key)
        self._waiting[key] = _Request((lateness, next(self._order)), work, done, Event())
        self._feed()

    def is_pending(self, key: Hashable) -> bool:
        return key in self._waiting or key in self._running

    def cancel(self, key: Hashable) -> None:
        self._waiting.pop(key, None)
        if running := self._running.pop(key, None):
            running.cancel.set()

    def _feed(self) -> None:
        while self._waiting and self.background.pending < _IN_FLIGHT:
            key = min(self._waiting, key=lambda key: self._waiting[key].rank)
            self._start(key, self._waiting.pop(key))

    def _start(self, key: Hashable, request: _Request) -> None:
        def retire() -> None:
            if self._running.get(key) is request:
                del self._running[key]
            self._feed()

        self._running[key] = request
        self.background.run(
            lambda: None if request.cancel.is_set() else request.work(request.cancel),
            lambda result: request.cancel.is_set() or request.done(result),
            retire,
        )

    def close(self) -> None:
        for key in [*self._waiting, *self._running]:
            self.cancel(key)
        self.background.close()
