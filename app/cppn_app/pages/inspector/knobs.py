"""Sliders and dials for the weights that matter most, each between previews of where it leads."""

from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QWidget

from cppn.inspection.knobs import Knob, find_knobs
from cppn.model.genome import Genome
from cppn.workspace.editor import Editing, PartEditor
from cppn_app.pages.inspector.following import follow
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    button,
    column,
    label,
    row,
    slider_of,
)
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.numbers import Scale, Slider
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import RenderQueue

_COUNT = 6
_PREVIEW, _DIAL = 68, 44
_REACH = Scale(-100, 100, "%")


class KnobRow(QWidget):
    def __init__(self, editor: Editing, queue: RenderQueue) -> None:
        super().__init__()
        self.knob: Knob | None = None
        self.ends = (PictureView(queue), PictureView(queue))
        for end in self.ends:
            end.setFixedSize(_PREVIEW, _PREVIEW)
        self.slider = slider_of("Knob", "Drag towards either preview", _REACH)
        self.dial = Dial("Knob", "Turn it. The previews are at 0° and 90°", _DIAL)
        for control in (self.slider, self.dial):
            follow(editor, control, self._turned)
        self.name = label(wrap=True)
        middle = column(
            STRETCH, self.name, self.slider, row(self.dial, STRETCH), STRETCH, spacing=2
        )
        self.setLayout(row(self.ends[0], middle, self.ends[1], spacing=10))

    @property
    def control(self) -> Slider | Dial:
        return self.dial if self.knob and self.knob.reach is None else self.slider

    def _turned(self, genome: Genome, number: float) -> Genome:
        position = number / self.control.field.scale.high
        return self.knob.turned(genome, position) if self.knob else genome

    def show_knob(self, knob: Knob | None, genome: Genome) -> None:
        fresh, self.knob = knob is not self.knob, knob
        self.setVisible(knob is not None)
        if knob is None:
            return
        self.name.setText(knob.name)
        for control in (self.slider, self.dial):
            control.setAccessibleName(knob.name)
            control.field.setAccessibleName(f"{knob.name} value")
            control.setVisible(control is self.control)
        field = self.control.field
        field.show_number((knob.position(genome) or 0) * field.scale.high)
        for preview, end in zip(self.ends, knob.ends(genome), strict=True):
            preview.show_genome(end, genome.aspect, blank=fresh)


class Knobs(Scrolling):
    def __init__(self, editor: PartEditor, queue: RenderQueue) -> None:
        super().__init__()
        self._editor, self._queue = editor, queue
        self.knobs: list[Knob] = []
        self.rows = [KnobRow(editor, queue) for _ in range(_COUNT)]
        self.note = label(dim=True, wrap=True)
        again = button(
            "Find again", "Find the knobs that suit the picture as it is now", self.search
        )
        top = row(self.note, again)
        top.setStretch(0, 1)
        self.fill(column(top, *self.rows, STRETCH, margin=10, spacing=8))
        editor.settled.connect(self._follow)

    def showEvent(self, event: QShowEvent) -> None:
        self._follow()

    def forget(self) -> None:
        self._queue.cancel(self)
        self._show([])

    def _follow(self) -> None:
        if self.isVisible():
            genome = self._editor.genome
            if self.knobs and all(knob.position(genome) is not None for knob in self.knobs):
                self._show(self.knobs)
            else:
                self.search()

    def search(self) -> None:
        genome = self._editor.genome
        self._show([])
        self.note.setText("Finding what changes it most…")
        self._queue.request(
            self, lambda stop: find_knobs(genome, _COUNT, cancel=stop), self._show, 1
        )

    @property
    def _advice(self) -> str:
        if self._editor.whole.genome.parts and not self._editor.path:
            return "Click a part to find its own knobs."
        if self.knobs:
            return "Each goes from the picture on its left to the one on its right."
        return "No knob changes this."

    def _show(self, knobs: list[Knob]) -> None:
        self.knobs = knobs
        self.note.setText(self._advice)
        for index, knob_row in enumerate(self.rows):
            knob = knobs[index] if index < len(knobs) else None
            knob_row.show_knob(knob, self._editor.genome)
