"""Choosing a film's size and length, beside the film playing."""

import time

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from cppn.export.film import MAX_FILM_SIDE, check_film
from cppn.model.canvas import size_for
from cppn.motion import Film
from cppn_app.dialogs.export_base import ExportDialog
from cppn_app.widgets.controls import choices, described, label, row
from cppn_app.widgets.live import LiveView
from cppn_app.workers.render_queue import RenderQueue

_USUAL_SIDE = 720
_FORMATS = [("Animated WebP", ".webp"), ("GIF", ".gif"), ("MP4", ".mp4"), ("PNG frames", "")]


class MotionDialog(ExportDialog):
    def __init__(self, parent: QWidget, queue: RenderQueue, title: str, motion: Film) -> None:
        self.preview = LiveView(queue)
        super().__init__(parent, title, self.preview, samples=2)
        self.motion, self._queue, self._started = motion, queue, time.monotonic()
        shape = size_for(motion.aspect, _USUAL_SIDE, multiple=2)
        self.sides = [
            described(
                QSpinBox(minimum=2, maximum=MAX_FILM_SIDE, singleStep=2, value=side),
                name,
                f"{name} in pixels",
            )
            for name, side in zip(("Width", "Height"), shape, strict=True)
        ]
        self.seconds = QDoubleSpinBox(
            minimum=0.5, maximum=600, decimals=1, value=motion.seconds, suffix=" s"
        )
        described(self.seconds, "Length", "How long the film lasts")
        self.fps = described(
            QSpinBox(minimum=1, maximum=120, value=25, suffix=" a second"),
            "Frames",
            "Frames a second",
        )
        self.format = choices("Format", "The kind of file", _FORMATS)
        self.form.addRow("Size", row(self.sides[0], label("×"), self.sides[1]))
        self.form.addRow("Length", self.seconds)
        self.form.addRow("Frames", self.fps)
        self.form.addRow("Format", self.format)
        self.finish_form()
        for box in (*self.sides, self.fps):
            box.valueChanged.connect(self.refresh)
        self.seconds.valueChanged.connect(self.refresh)
        self.format.currentIndexChanged.connect(self.refresh)
        self._clock = QTimer(self, interval=25, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._clock.start()
        self.finished.connect(self._stop)

    @property
    def frames(self) -> int:
        return max(1, round(self.seconds.value() * self.fps.value()))

    def _tick(self) -> None:
        moment = (time.monotonic() - self._started) / self.seconds.value() % 1
        if not self._queue.is_pending(self):
            self._queue.request(self, lambda _: self.motion.at(moment), self.preview.show_frame, -1)

    def _stop(self) -> None:
        self._clock.stop()
        self._queue.cancel(self)
        self.preview.stop()

    def describe(self) -> str:
        width, height = (box.value() for box in self.sides)
        self.preview.aspect = width / height
        check_film(self.format.currentData(), width, height, self.fps.value())
        large = " A GIF is many times the size of a WebP." * (self.format.currentData() == ".gif")
        return f"{self.frames:,} frames.{large}" + " It loops with no seam." * self.motion.loops
