"""Runs the inspector's picture through its loop."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal

from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import is_on_screen, set_quietly, slider

_MOMENTS = 480
_FRAME_MS = 16


class Playback(QObject):
    scrubbed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.is_playing, self._ticked = False, 0.0
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self.scrubber = slider("Time", "Drag through the loop", 0, _MOMENTS)
        self.scrubber.valueChanged.connect(self._scrub)
        canvas.installEventFilter(self)

    def show_time(self, time: float) -> None:
        set_quietly(self.scrubber, time * _MOMENTS)
        self._canvas.show_time(time)

    def _scrub(self, value: int) -> None:
        self.scrubbed.emit()
        self.show_time(value / _MOMENTS)

    def _tick(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if (motion := self._canvas.motions.get(())) and is_on_screen(self._canvas):
            self.show_time((self._canvas.time + (self._ticked - before) / motion.seconds) % 1)

    def _run_clock(self, running: bool) -> None:
        self._ticked = time.monotonic()
        (self._clock.start if running else self._clock.stop)()

    def set_playing(self, playing: bool) -> None:
        self.is_playing = playing
        self._run_clock(playing and self._canvas.isVisible())

    def eventFilter(self, canvas: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._run_clock(self.is_playing and event.type() == QEvent.Type.Show)
        return False
