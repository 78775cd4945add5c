"""Runs the inspector's picture through its loop."""

import time

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal

from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import is_on_screen, slider_of
from cppn_app.widgets.numbers import Scale

_LOOP = Scale(0, 100, "%", decimals=1, drag_decimals=1)
_FRAME_MS = 16


class Playback(QObject):
    scrubbed = Signal()

    def __init__(self, canvas: Canvas) -> None:
        super().__init__(canvas)
        self._canvas = canvas
        self.is_playing, self._ticked = False, 0.0
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self.scrubber = slider_of("Time", "Drag through the loop", _LOOP)
        self.scrubber.valueChanged.connect(self._scrub)
        canvas.installEventFilter(self)

    def show_time(self, time: float) -> None:
        if not (self.is_playing and self.scrubber.field.hasFocus()):  # where a time is being typed
            self.scrubber.field.show_number(round(100 * time) if self.is_playing else 100 * time)
        self._canvas.show_time(time)

    def _scrub(self) -> None:
        time = self.scrubber.field.number / 100
        self.scrubbed.emit()
        self.show_time(time)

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
