"""Choosing a film's size and length, beside the film playing."""

import time
from threading import Event

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QDoubleSpinBox, QSpinBox, QWidget

from cppn.errors import OptionError
from cppn.export import size_limit
from cppn.export.film_plan import MAX_FILM_SIDE, USUAL_FILM_SIDE, USUAL_GIF_LIMIT, FilmPlan
from cppn.export.tempo import off_the_beat
from cppn.model.view import size_for
from cppn.motion import Loop, Morph
from cppn.motion.morph import MOST_HOLD
from cppn_app.dialogs.export_base import ExportDialog
from cppn_app.dialogs.remembering import Control
from cppn_app.widgets.controls import check_box, choices, described, label, row, set_quietly, times
from cppn_app.widgets.live import LiveView
from cppn_app.workers.render_queue import RenderQueue

_FORMATS = [
    ("Animated WebP", ".webp"),
    ("GIF", ".gif"),
    ("MP4", ".mp4"),
    ("ProRes 4444", ".mov"),
    ("WebM", ".webm"),
    ("PNG frames", ""),
]
_PRESETS = {
    "720p": (1280, 720),
    "1080p": (1920, 1080),
    "4K": (3840, 2160),
    "Square post": (1080, 1080),
    "Phone story": (1080, 1920),
}
_FRAME_MS = 16
_ESTIMATE_AFTER_MS = 250


def _estimated(wanted: FilmPlan, limit: int | None, cancel: Event) -> str:
    if limit is None:
        return f"About {size_limit.bytes_text(wanted.estimate(cancel))}."
    try:
        plan, size = size_limit.fitted(wanted, limit, cancel=cancel)
    except OptionError as error:
        return f"Not possible: {error}."
    given_up = size_limit.trades(wanted, plan)
    return f"About {size_limit.bytes_text(size)}" + (f", with {given_up}." if given_up else ".")


class MotionDialog(ExportDialog):
    def __init__(
        self, parent: QWidget, queue: RenderQueue, title: str, motion: Loop | Morph
    ) -> None:
        self.preview = LiveView(queue)
        super().__init__(parent, title, self.preview)
        self.motion, self._queue, self._started = motion, queue, time.monotonic()
        self._presets = {
            "As shown": size_for(motion.aspect, USUAL_FILM_SIDE, multiple=2),
            **_PRESETS,
        }
        self.preset = choices("Preset", "A screen's size")
        self.preset.addItems(list(self._presets))
        self.preset.setPlaceholderText("Custom")
        self.sides = [
            described(
                QSpinBox(minimum=2, maximum=MAX_FILM_SIDE, singleStep=2), name, f"{name} in pixels"
            )
            for name in ("Width", "Height")
        ]
        self.seconds = QDoubleSpinBox(
            minimum=0.1, maximum=3600, decimals=2, value=motion.seconds, suffix=" s"
        )
        described(self.seconds, "Length", "How long the film lasts")
        self.fps = described(
            QSpinBox(minimum=1, maximum=120, value=25, suffix=" a second"),
            "Frames",
            "Frames a second",
        )
        self.format = choices("File type", "The kind of file", _FORMATS)
        self.limit = QDoubleSpinBox(maximum=100_000, decimals=1, suffix=" MB")
        self.limit.setSpecialValueText("Any size")
        described(self.limit, "At most", "It is made smaller or coarser until it fits")
        self.hold = described(
            QSpinBox(maximum=round(100 * MOST_HOLD), singleStep=10, suffix="%"),
            "Hold",
            "How much of the time it rests on the pictures",
        )
        self.one_way = check_box(
            "One way", "End on the last picture, instead of returning to the first"
        )
        self.estimate = label(wrap=True)
        self._estimating = QTimer(self, singleShot=True, interval=_ESTIMATE_AFTER_MS)
        self._estimating.timeout.connect(self._estimate)
        self.one_way.setChecked(not motion.loops)
        self._lay_out()
        self.format.activated.connect(self._limit_a_gif)
        self.preset.textActivated.connect(self._use_preset)
        self.preset.textActivated.connect(self.refresh)
        self._use_preset()
        self.sides[0].textChanged.connect(self._width_typed)
        self.sides[1].textChanged.connect(self._height_typed)
        controls: dict[str, Control] = {
            name: getattr(self, name)
            for name in ("format", "fps", "limit", "hold", "one_way", "seconds")
        }
        self.remember(
            title,
            motion.genomes if isinstance(motion, Morph) else [motion.genome],
            controls | {"width": self.sides[0], "height": self.sides[1], "preset": self.preset},
            habits=("format", "fps"),
        )
        if self.is_new_job:
            self._limit_a_gif()
        self.refresh()
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self._clock.start()
        self.finished.connect(self._stop)

    def _lay_out(self) -> None:
        self.form.addRow("File type", self.format)
        self.form.addRow("Preset", self.preset)
        self.form.addRow("Size", row(self.sides[0], times(), self.sides[1]))
        self.form.addRow("Length", self.seconds)
        self.form.addRow("Frames", self.fps)
        self.form.addRow("Hold", morphing := row(self.hold, self.one_way, spacing=16))
        self.form.setRowVisible(morphing, isinstance(self.motion, Morph))
        self.form.addRow("At most", self.limit)
        self.form.addRow("", self.transparent)
        self.form.addRow("File size", self.estimate)

    def _use_preset(self) -> None:
        for box, side in zip(
            self.sides, self._presets.get(self.preset.currentText(), ()), strict=False
        ):
            set_quietly(box, side)
        self._keep_shape()

    def _keep_shape(self) -> None:
        self._aspect = self.sides[0].value() / self.sides[1].value()

    def _width_typed(self) -> None:
        """The height follows, and is even, as MP4 needs."""
        set_quietly(self.sides[1], 2 * round(self.sides[0].value() / self._aspect / 2))
        self.preset.setCurrentIndex(-1)
        self.refresh()

    def _height_typed(self) -> None:
        self._keep_shape()
        self.preset.setCurrentIndex(-1)

    def _limit_a_gif(self) -> None:
        usual = USUAL_GIF_LIMIT / 1e6
        if self.limit.value() in (0, usual):
            self.limit.setValue(usual if self.format.currentData() == ".gif" else 0)

    @property
    def max_size(self) -> int | None:
        return round(1e6 * self.limit.value()) or None if self.format.currentData() else None

    @property
    def _has_its_own_length(self) -> bool:
        """A length in beats has more decimals than the box shows."""
        return self.seconds.value() == round(self.motion.seconds, self.seconds.decimals())

    @property
    def plan(self) -> FilmPlan:
        return FilmPlan.of(
            self.motion,
            self.format.currentData() or "",
            *(box.value() for box in self.sides),
            fps=self.fps.value(),
            seconds=None if self._has_its_own_length else self.seconds.value(),
            samples=self.samples.currentData(),
            transparent=self.transparent.isChecked(),
        )

    def _tick(self) -> None:
        moment, film = (time.monotonic() - self._started) / self.seconds.value() % 1, self.motion
        if not self._queue.is_pending(self):
            self._queue.request(self, lambda _: film.at(moment), self.preview.show_frame, -1)

    def _estimate(self) -> None:
        plan, limit = self.plan, self.max_size
        self._queue.request(
            self.estimate, lambda stop: _estimated(plan, limit, stop), self.estimate.setText, 5
        )

    def _stop(self) -> None:
        for timer in (self._clock, self._estimating):
            timer.stop()
        for key in (self, self.estimate):
            self._queue.cancel(key)
        self.preview.stop()

    def describe(self) -> str:
        wanted = not self.one_way.isChecked(), self.hold.value() / 100
        if isinstance(self.motion, Morph) and wanted != (self.motion.loops, self.motion.hold):
            is_untouched = self._has_its_own_length
            self.motion = Morph(self.motion.genomes, loops=wanted[0], hold=wanted[1])
            if is_untouched:
                set_quietly(self.seconds, self.motion.seconds)
        plan = self.plan
        self.preview.aspect, self.preview.alpha = plan.width / plan.height, plan.transparent
        self.limit.setEnabled(bool(plan.suffix))
        self._estimating.stop()
        self._queue.cancel(self.estimate)
        self.estimate.clear()
        plan.check()
        self.estimate.setText("…")
        self._estimating.start()
        notes = [f"{plan.frames:,} frames."]
        if bpm := self.motion.bpm:
            seconds = self.motion.seconds if self._has_its_own_length else plan.seconds
            notes.append(f"{seconds * bpm / 60:.4g} beats at {bpm:g} BPM.")
        if self._has_its_own_length and (slip := off_the_beat(plan)):
            notes.append(slip)
        if self.motion.loops:
            notes.append("It loops with no seam.")
        return " ".join(notes)
