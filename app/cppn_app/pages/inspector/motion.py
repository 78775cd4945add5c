"""What moves in the picture, how far and how often, and how long its loop is."""

import time
from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QEvent, QObject, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from cppn.inspection.knobs import Knob, find_knobs
from cppn.model.genome import Genome
from cppn.model.motion import BPM_RANGE, KINDS, MOST_CYCLES, USUAL_BPM, Motion, Movement
from cppn.motion.choosing import kinds_for, motion_of, movement_for
from cppn_app.pages.inspector.following import follow
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import (
    STRETCH,
    action_button,
    choices,
    column,
    described,
    is_on_screen,
    label,
    row,
    set_quietly,
    slider,
)
from cppn_app.workers.services import Services

_TITLES = {"cycle": "Colours"}
_STEPS, _MOMENTS = 100, 480
_FRAME_MS = 16
_LONGEST = 3600


class _Cycles(QSpinBox):
    """A whole number, either way round, and never 0."""

    def __init__(self, name: str) -> None:
        super().__init__(minimum=-MOST_CYCLES, maximum=MOST_CYCLES, value=1, suffix="×")
        described(self, f"{name} cycles", "Times in each loop. Below 0, it runs backwards")

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps if self.value() + steps else 2 * steps)


class MotionTab(QWidget):
    scrubbed = Signal()

    def __init__(self, services: Services, canvas: Canvas, play: QAction) -> None:
        super().__init__()
        self._editor, self._queue, self._canvas = services.workspace.editor, services.queue, canvas
        self._motion: Motion | None = None
        """The picture's own, or the one that suits it. None until that has been found."""
        self._spare: dict[str, Movement] = {}
        self._knobs: list[Knob] = []
        self._found_for: Genome | None = None
        self._playing, self._time, self._ticked = False, 0.0, 0.0
        self._clock = QTimer(self, interval=_FRAME_MS, timerType=Qt.TimerType.PreciseTimer)
        self._clock.timeout.connect(self._tick)
        self.scrubber = slider("Time", "Drag through the loop", 0, _MOMENTS)
        self.scrubber.valueChanged.connect(self._scrub)
        self.knob = choices("Which knob", "The knob that swings")
        self.knob.activated.connect(self._choose_knob)
        self.setLayout(
            column(
                row(action_button(play, outlined=True), self.scrubber),
                self._make_movements(),
                self._make_length(),
                STRETCH,
                margin=10,
                spacing=14,
            )
        )
        for box in (*self.cycles.values(), self.length, self.bpm):
            box.setKeyboardTracking(False)
            box.lineEdit().returnPressed.connect(canvas.setFocus)  # so that Space breeds again
        canvas.installEventFilter(self)
        self._editor.settled.connect(self._follow)

    def _make_movements(self) -> QGridLayout:
        grid = QGridLayout()
        self.amounts = {
            kind: slider(_TITLES.get(kind, kind.capitalize()), tip, 0, _STEPS)
            for kind, tip in KINDS.items()
        }
        self.cycles = {kind: _Cycles(each.accessibleName()) for kind, each in self.amounts.items()}
        self._labels = {kind: label(each.accessibleName()) for kind, each in self.amounts.items()}
        for line, kind in enumerate(KINDS):
            for place, control in enumerate(self._line_of(kind)):
                grid.addWidget(control, line, place)
            follow(self._editor, self.amounts[kind], partial(self._with_amount, kind))
            self.cycles[kind].valueChanged.connect(partial(self._set_cycles, kind))
        grid.addWidget(self.knob, len(KINDS), 1, 1, 2)
        return grid

    def _line_of(self, kind: str) -> tuple[QWidget, ...]:
        return self._labels[kind], self.amounts[kind], self.cycles[kind]

    def _make_length(self) -> QFormLayout:
        self.length = described(
            QDoubleSpinBox(minimum=0.25, maximum=_LONGEST),
            "Length",
            "Of one loop",
        )
        self.unit = choices(
            "Unit", "What the length is counted in", [("seconds", False), ("beats", True)]
        )
        low, high = BPM_RANGE
        self.bpm = QDoubleSpinBox(
            minimum=low,
            maximum=high,
            decimals=1,
            value=USUAL_BPM,
            suffix=" BPM",
        )
        described(self.bpm, "Tempo", "Beats in a minute")
        self.length.valueChanged.connect(self._set_length)
        self.unit.activated.connect(self._set_tempo)
        self.bpm.valueChanged.connect(self._set_tempo)
        self._form = QFormLayout()
        self._form.addRow("Length", row(self.length, self.unit))
        self._form.addRow("Tempo", self.bpm)
        return self._form

    # Editing.

    def _changed(self, change: Callable[[Motion], Motion], genome: Genome) -> Genome:
        if self._motion is None:
            return genome
        self._motion = change(self._motion)
        self._canvas.show_moment(self._motion, self._time)
        return replace(genome, motion=self._motion)

    def _with_movement(self, kind: str, genome: Genome, /, **changes: Any) -> Genome:
        def change(motion: Motion) -> Motion:
            old = motion.get(kind) or replace(self._spare.get(kind, Movement(kind)), amount=0)
            return motion.including([replace(old, **changes)])

        return self._changed(change, genome)

    def _with_amount(self, kind: str, genome: Genome, value: int) -> Genome:
        return self._with_movement(kind, genome, amount=value / _STEPS)

    def _set_cycles(self, kind: str, cycles: int) -> None:
        self._editor.nudge(partial(self._with_movement, kind, cycles=cycles or 1))

    def _choose_knob(self, index: int) -> None:
        knob = self._knobs[index]
        reach = complex(knob.weight(1 if knob.reach else 0.5) - knob.rest)
        amount = self.amounts["knob"].value() / _STEPS or 1
        swing = {
            "nodes": (knob.source, knob.target),
            "reach": (reach.real, reach.imag),
            "amount": amount,
        }
        self._editor.apply(partial(self._with_movement, "knob", **swing))

    def _set_length(self, length: float) -> None:
        def change(motion: Motion) -> Motion:
            return replace(motion, seconds=length * 60 / motion.bpm if motion.bpm else length)

        self._editor.nudge(partial(self._changed, change))

    def _set_tempo(self) -> None:
        bpm = self.bpm.value() if self.unit.currentData() else None

        def change(motion: Motion) -> Motion:
            return motion.at_tempo(bpm) if bpm else replace(motion, bpm=None)

        self._editor.apply(partial(self._changed, change))

    # Showing.

    def forget(self) -> None:
        self._motion = self._found_for = None
        self._show_time(0)

    def _follow(self) -> None:
        genome = self._editor.genome
        if not (self._playing or self.isVisible()):
            return
        if genome.motion and self._found_for == replace(genome, motion=None):
            self._show(genome.motion)
            return
        wants_knobs = self.isVisible()

        def done(found: tuple[Motion, list[Movement], list[Knob]]) -> None:
            self._spare, self._knobs = {each.kind: each for each in found[1]}, found[2]
            self._found_for = replace(genome, motion=None) if wants_knobs else None
            self.knob.clear()
            self.knob.addItems([each.name for each in self._knobs])
            self._show(found[0])

        def work(cancel: Event) -> tuple[Motion, list[Movement], list[Knob]]:
            spare = [movement_for(genome, kind) for kind in ("flow", "knob")]
            knobs = find_knobs(genome, cancel=cancel) if wants_knobs else []
            return motion_of(genome), spare, knobs

        self._queue.request(self, work, done, lateness=1)

    def _show(self, motion: Motion) -> None:
        self._motion, possible = motion, kinds_for(self._editor.genome)
        for kind in KINDS:
            movement = motion.get(kind) or Movement(kind, 0)
            set_quietly(self.amounts[kind], _STEPS * movement.amount)
            set_quietly(self.cycles[kind], movement.cycles)
            for control in self._line_of(kind):
                control.setVisible(kind in possible)
        swung = (motion.get("knob") or Movement("knob")).nodes
        links = [(each.source, each.target) for each in self._knobs]
        self.knob.setPlaceholderText("Choose a knob")
        self.knob.setCurrentIndex(links.index(swung) if swung in links else -1)
        self.knob.setVisible("knob" in possible)
        self.unit.setCurrentIndex(bool(motion.bpm))
        set_quietly(self.length, motion.beats or motion.seconds)
        set_quietly(self.bpm, motion.bpm or self.bpm.value())
        self._form.setRowVisible(self.bpm, bool(motion.bpm))
        self._canvas.show_moment(motion, self._time)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self._playing:
            self._show_time(0)

    # Playing.

    def _show_time(self, time: float) -> None:
        self._time = time
        set_quietly(self.scrubber, time * _MOMENTS)
        self._canvas.show_moment(self._motion, time)

    def _scrub(self, value: int) -> None:
        self.scrubbed.emit()
        self._show_time(value / _MOMENTS)

    def _tick(self) -> None:
        before, self._ticked = self._ticked, time.monotonic()
        if self._motion and is_on_screen(self):
            self._show_time((self._time + (self._ticked - before) / self._motion.seconds) % 1)

    def _run_clock(self, running: bool) -> None:
        self._ticked = time.monotonic()
        (self._clock.start if running else self._clock.stop)()

    def set_playing(self, playing: bool) -> None:
        self._playing = playing
        self._run_clock(playing and self._canvas.isVisible())
        if playing:
            self._follow()
        elif not self.isVisible():
            self._show_time(0)

    def eventFilter(self, canvas: QObject, event: QEvent) -> bool:
        if event.type() in (QEvent.Type.Show, QEvent.Type.Hide):
            self._run_clock(self._playing and event.type() == QEvent.Type.Show)
        return False
