"""Frees memory at moments when nobody is waiting for the window.

Left to itself, Python looks for cycles on whichever thread happens to allocate. A full search stops
every thread for a tenth of a second, and a widget that it finds would be destroyed on a worker.
"""

import ctypes
import gc
import sys
import time

from PySide6.QtCore import QObject, Qt, QTimer
from PySide6.QtGui import QGuiApplication

_TICK_MS = 100
_YOUNG = 1  # the generations of objects made since the last tick
_BUSY_SECONDS = 0.005  # of the processor, in one tick
_TICKS_TO_A_PAUSE = 30
_MOST_NEW_BLOCKS = 1_500_000  # about 100 MB of objects: then a full search can wait no longer
_M_ARENA_MAX = -8  # from malloc.h

_LIBC = ctypes.CDLL(None) if sys.platform == "linux" else None
_GLIBC = _LIBC if hasattr(_LIBC, "malloc_trim") else None


def share_one_heap() -> None:
    """glibc would give each thread a heap, and each would stay as large as its largest job."""
    if _GLIBC:
        _GLIBC.mallopt(_M_ARENA_MAX, 1)


class Collector(QObject):
    """Takes over from Python's collector: new objects at each tick, and all of them in a pause."""

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self._timer = QTimer(self, interval=_TICK_MS)
        self._timer.timeout.connect(self.tick)
        self._quiet_ticks, self._processor_seconds = 0, time.process_time()
        self._blocks_in_use = 0

    def start(self) -> None:
        gc.disable()
        gc.freeze()  # what has been imported stays for good, and need never be searched
        self._blocks_in_use = sys.getallocatedblocks()
        self._timer.start()

    def tick(self) -> None:
        is_working = time.process_time() - self._processor_seconds > _BUSY_SECONDS
        is_held = QGuiApplication.mouseButtons() != Qt.MouseButton.NoButton
        self._quiet_ticks = 0 if is_working or is_held else self._quiet_ticks + 1
        gc.collect(_YOUNG)
        has_swollen = sys.getallocatedblocks() > self._blocks_in_use + _MOST_NEW_BLOCKS
        if has_swollen or self._quiet_ticks == _TICKS_TO_A_PAUSE:
            self._collect_all()
        self._processor_seconds = time.process_time()

    def _collect_all(self) -> None:
        gc.collect()
        self._blocks_in_use = sys.getallocatedblocks()
        if _GLIBC:
            _GLIBC.malloc_trim(0)  # or it keeps every free page that lies below one in use
