"""What moves in the selected part, how far and how often, and how long the picture's loop is."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtGui import QAction, QHideEvent, QShowEvent
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QGridLayout, QSpinBox, QWidget

from cppn.inspection.knobs import Knob, find_knobs
from cppn.inspection.motions import Choices, Motions, choices_for, motions_of, with_motions
from cppn.model.genome import Genome
from cppn.model.motion import BPM_RANGE, KINDS, MOST_CYCLES, USUAL_BPM, Motion, Movement
from cppn.model.tree import Path
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import follow, share
from cppn_app.pages.inspector.playback import Playback
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    action_button,
    button,
    choices,
    column,
    described,
    form,
    label,
    row,
    set_quietly,
    slider_of,
)
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.numbers import DEGREES, PERCENT
from cppn_app.workers.render_queue import RenderQueue

_TITLES = {
    "flow": "Shapes flow",
    "cycle": "Colours pass",
    "light": "Light swings",
    "knob": "Knob swings",
    "sway": "Copies sway",
}
_STATES = {
    "still": ("Still", "It has no motion of its own"),
    "moves": ("Moves", "It moves in a way that suits it"),
}
_SOLO = "Only this moves"
_HELD = "It is held or hidden, so it stays still."
_BARE = "Click a part to say how it moves."
_FINDING = "Finding how it can move…"
_LONGEST = 3600
_DIAL = 44


def _stilled(motion: Motion) -> Motion:
    return replace(motion, movements=())


class _Cycles(QSpinBox):
    """A whole number, either way round, and never 0."""

    def __init__(self, name: str) -> None:
        super().__init__(minimum=-MOST_CYCLES, maximum=MOST_CYCLES, value=1, suffix="×")
        described(self, f"{name}, times per loop", "Times in each loop. Below 0, it runs backwards")

    def stepBy(self, steps: int) -> None:
        super().stepBy(steps if self.value() + steps else 2 * steps)


class MotionTab(Scrolling):
    def __init__(
        self, editor: PartEditor, queue: RenderQueue, canvas: Canvas, play: QAction
    ) -> None:
        super().__init__()
        self._selection, self._editor = editor, editor.whole
        self._queue, self._canvas = queue, canvas
        self._choices: Choices | None = None
        """For what is selected. None until they have been found."""
        self._knobs: list[Knob] = []
        self._found_for: Genome | None = None
        self.playback = Playback(canvas)
        self.state = Switches(_STATES)
        self.state.chosen.connect(self._set_state)
        self.solo = button(_SOLO, "Keep the rest of the picture still", self._solo)
        self._note = label(dim=True, wrap=True)
        self._own = QWidget()
        self._own.setLayout(column(row(self.state, self.solo), self._make_movements(), spacing=10))
        self._timing = QWidget()
        self._timing.setLayout(self._make_length())
        self.fill(
            column(
                row(action_button(play, outlined=True), self.playback.scrubber),
                self._note,
                self._own,
                self._timing,
                STRETCH,
                margin=10,
                spacing=14,
            )
        )
        for box in (*self.cycles.values(), self.length, self.bpm):
            box.setKeyboardTracking(False)
            box.lineEdit().returnPressed.connect(canvas.setFocus)  # so that Space breeds again
        editor.selected.connect(self._forget_choices)
        editor.settled.connect(self._follow)

    def _make_movements(self) -> QGridLayout:
        grid = QGridLayout()
        grid.addWidget(label("How much", dim=True), 0, 1)
        grid.addWidget(label("Per loop", dim=True), 0, 2)
        self.amounts = {
            kind: slider_of(_TITLES.get(kind, kind.capitalize()), tip, PERCENT)
            for kind, tip in KINDS.items()
        }
        self.cycles = {kind: _Cycles(each.accessibleName()) for kind, each in self.amounts.items()}
        self._labels = {kind: label(each.accessibleName()) for kind, each in self.amounts.items()}
        self.knob = choices("Which knob", "The knob that swings")
        self.knob.setPlaceholderText("Choose a knob")
        self.knob.activated.connect(self._choose_knob)
        self.heading = Dial("Direction", "Which way it travels", _DIAL)
        follow(self._editor, self.heading, self._with_heading)
        self._heading_line = label("Direction", dim=True), self.heading
        self.stagger = slider_of("In turn", "From all copies together, to one by one", PERCENT)
        follow(self._editor, self.stagger, self._with_stagger)
        self._stagger_line = label("In turn"), self.stagger
        for kind in KINDS:
            line = grid.rowCount()
            for place, control in enumerate(self._line_of(kind)):
                grid.addWidget(control, line, place)
            follow(self._editor, self.amounts[kind], partial(self._with_amount, kind))
            self.cycles[kind].valueChanged.connect(partial(self._set_cycles, kind))
            if kind == "knob":
                grid.addWidget(self.knob, line + 1, 1, 1, 2)
            elif kind == "travel":
                grid.addLayout(row(*self._heading_line, STRETCH), line + 1, 1, 1, 2)
        line = grid.rowCount()
        for place, control in enumerate(self._stagger_line):
            grid.addWidget(control, line, place)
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
        self._form = form()
        self._form.addRow("Length", row(self.length, self.unit))
        self._form.addRow("Tempo", self.bpm)
        return self._form

    # Editing.

    def _with_motions(self, motions: Motions, genome: Genome) -> Genome:
        self._canvas.motions = motions
        self._found_for = with_motions(genome, motions)
        return self._found_for

    def _changed(self, path: Path, change: Callable[[Motion], Motion], genome: Genome) -> Genome:
        motions = self._canvas.motions
        if self._choices is None or path not in motions:
            return genome
        return self._with_motions({**motions, path: change(motions[path])}, genome)

    def _with_movement(self, kind: str, genome: Genome, /, **changes: Any) -> Genome:
        spare = self._choices.spare if self._choices else {}

        def change(motion: Motion) -> Motion:
            old = motion.get(kind) or replace(spare.get(kind, Movement(kind)), amount=0)
            return motion.including([replace(old, **changes)])

        return self._changed(self._selection.path, change, genome)

    def _with_heading(self, genome: Genome, anticlockwise: float) -> Genome:
        return self._with_movement("travel", genome, heading=-anticlockwise)

    def _with_stagger(self, genome: Genome, percent: float) -> Genome:
        return self._changed(self._selection.path, partial(replace, stagger=share(percent)), genome)

    def _set_going(self, motion: Motion) -> Motion:
        if motion.moving or self._choices is None:
            return motion
        usual = self._choices.usual
        return replace(motion, movements=usual.movements, stagger=motion.stagger or usual.stagger)

    def _set_state(self, state: str) -> None:
        change = _stilled if state == "still" else self._set_going
        self._editor.apply(partial(self._changed, self._selection.path, change))

    def _solo(self) -> None:
        motions = {
            path: self._set_going(motion) if path == self._selection.path else _stilled(motion)
            for path, motion in self._canvas.motions.items()
        }
        if self._choices:
            self._editor.apply(partial(self._with_motions, motions))

    def _with_amount(self, kind: str, genome: Genome, percent: float) -> Genome:
        return self._with_movement(kind, genome, amount=share(percent))

    def _set_cycles(self, kind: str, cycles: int) -> None:
        self._editor.nudge(partial(self._with_movement, kind, cycles=cycles or 1))

    def _choose_knob(self, index: int) -> None:
        knob = self._knobs[index]
        reach = complex(knob.weight(knob.end) - knob.rest)
        amount = share(self.amounts["knob"].field.number) or 1
        swing = {
            "nodes": (knob.source, knob.target),
            "reach": (reach.real, reach.imag),
            "amount": amount,
        }
        self._editor.apply(partial(self._with_movement, "knob", **swing))

    def _set_length(self, length: float) -> None:
        def change(motion: Motion) -> Motion:
            return replace(motion, seconds=length * 60 / motion.bpm if motion.bpm else length)

        self._editor.nudge(partial(self._changed, (), change))

    def _set_tempo(self) -> None:
        bpm = self.bpm.value() if self.unit.currentData() else None

        def change(motion: Motion) -> Motion:
            return motion.at_tempo(bpm) if bpm else replace(motion, bpm=None)

        self._editor.apply(partial(self._changed, (), change))

    # Showing.

    def _forget_choices(self) -> None:
        self._queue.cancel(self)
        self._choices = self._found_for = None

    def forget(self) -> None:
        self._forget_choices()
        self._canvas.motions = {}
        for rows in (self._own, self._timing):  # which would shift once they are known
            rows.hide()
        self._note.setText(_FINDING)
        self._note.show()
        self.playback.show_time(0)

    def _follow(self) -> None:
        picture, own, path = self._editor.genome, self._selection.genome, self._selection.path
        if not (self.playback.is_playing or self.isVisible()):
            return
        if picture == self._found_for:
            self._show()
            return
        self._forget_choices()  # or an edit would store motions that are out of date
        is_editable = self.isVisible()

        def work(cancel: Event) -> tuple[Motions, Choices | None, list[Knob]]:
            if not is_editable:
                return motions_of(picture), None, []
            return motions_of(picture), choices_for(picture, path), find_knobs(own, cancel=cancel)

        def done(found: tuple[Motions, Choices | None, list[Knob]]) -> None:
            if self._editor.committed == picture:
                motions, self._choices, self._knobs = found
                self.knob.clear()
                self.knob.addItems([each.name for each in self._knobs])
                self._found_for = picture if is_editable else None
                self._canvas.show_motions(motions)
                self._show()

        self._queue.request(self, work, done, lateness=1)

    def _show(self) -> None:
        if self._choices is None:
            return
        motions, path = self._canvas.motions, self._selection.path
        can_move = path in motions and not self._selection.genome.is_bare
        self._note.setText(_HELD if path else _BARE)
        self._note.setVisible(not can_move)
        self._own.setVisible(can_move)
        self._show_movements(motions.get(path, Motion()), self._choices)
        self.solo.setVisible(len(motions) > 1)
        is_solo = [each for each, motion in motions.items() if motion.moving] == [path]
        self.solo.setEnabled(not is_solo)
        self.solo.setText("Nothing else moves" if is_solo else _SOLO)
        self.state.setVisible(bool(self._editor.genome.parts))
        for control in self._stagger_line:
            control.setVisible(bool(path))
        self._timing.show()
        loop = motions[()]
        self.unit.setCurrentIndex(1 if loop.bpm else 0)
        set_quietly(self.length, loop.beats or loop.seconds)
        set_quietly(self.bpm, loop.bpm or self.bpm.value())
        self._form.setRowVisible(self.bpm, bool(loop.bpm))

    def _show_movements(self, motion: Motion, possible: Choices) -> None:
        self.state.show_choice("moves" if motion.moving else "still")
        for kind in KINDS:
            movement = motion.get(kind) or Movement(kind, 0)
            self.amounts[kind].field.show_number(100 * movement.amount)
            set_quietly(self.cycles[kind], movement.cycles)
            for control in self._line_of(kind):
                control.setVisible(kind in possible.spare)
        swung = (motion.get("knob") or Movement("knob")).nodes
        links = [(each.source, each.target) for each in self._knobs]
        self.knob.setCurrentIndex(links.index(swung) if swung in links else -1)
        self.knob.setVisible("knob" in motion.moving)
        travel = motion.moving.get("travel")
        self.heading.field.show_number(DEGREES.nearest(-travel.heading) if travel else 0)
        for control in self._heading_line:
            control.setVisible(travel is not None)
        self.stagger.field.show_number(100 * motion.stagger)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def hideEvent(self, event: QHideEvent) -> None:
        if not self.playback.is_playing:
            self.playback.show_time(0)

    def set_playing(self, playing: bool) -> None:
        self.playback.set_playing(playing)
        if playing:
            self._follow()
        elif not self.isVisible():
            self.playback.show_time(0)
