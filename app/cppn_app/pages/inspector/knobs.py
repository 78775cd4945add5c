"""Sliders and dials for the weights that matter most, each between previews of where it leads."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QAbstractSlider, QWidget

from cppn.inspection.knobs import Knob, find_knobs
from cppn.model.genome import Genome
from cppn.workspace.editor import Editing
from cppn_app.pages.inspector.following import follow
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    button,
    column,
    label,
    row,
    set_quietly,
    slider,
)
from cppn_app.widgets.dial import Dial
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import RenderQueue

_COUNT = 6
_PREVIEW, _DIAL = 68, 48


class KnobRow(QWidget):
    def __init__(self, editor: Editing, queue: RenderQueue) -> None:
        super().__init__()
        self.knob: Knob | None = None
        self.ends = (PictureView(queue), PictureView(queue))
        for end in self.ends:
            end.setFixedSize(_PREVIEW, _PREVIEW)
        self.slider = slider("Knob", "Drag towards either preview", -500, 500)
        self.dial = Dial("Knob", "Turn a phase. The previews are a quarter turn each way", _DIAL)
        for control in (self.slider, self.dial):
            follow(editor, control, self._turned)
        self.name = label(wrap=True)
        self.name.setAlignment(Qt.AlignmentFlag.AlignCenter)
        middle = column(STRETCH, self.name, self.slider, self.dial, STRETCH, spacing=2)
        self.setLayout(row(self.ends[0], middle, self.ends[1], spacing=10))
        self.dial.setMaximumWidth(self.slider.maximumWidth())
        self.dial.setSizePolicy(self.slider.sizePolicy())

    @property
    def control(self) -> QAbstractSlider:
        return self.dial if self.knob and self.knob.reach is None else self.slider

    def _turned(self, genome: Genome, value: int) -> Genome:
        return self.knob.turned(genome, value / self.control.maximum()) if self.knob else genome

    def show_knob(self, knob: Knob | None, genome: Genome) -> None:
        fresh, self.knob = knob is not self.knob, knob
        self.setVisible(knob is not None)
        if knob is None:
            return
        self.name.setText(knob.name)
        for control in (self.slider, self.dial):
            control.setAccessibleName(knob.name)
            control.setVisible(control is self.control)
        set_quietly(self.control, round((knob.position(genome) or 0) * self.control.maximum()))
        reach = 0.5 if knob.reach is None else 1
        for end, position in zip(self.ends, (-reach, reach), strict=True):
            end.show_genome(knob.turned(genome, position), genome.aspect, blank=fresh)


class Knobs(Scrolling):
    def __init__(self, editor: Editing, queue: RenderQueue) -> None:
        super().__init__()
        self._editor, self._queue = editor, queue
        self.knobs: list[Knob] = []
        self.rows = [KnobRow(editor, queue) for _ in range(_COUNT)]
        self.note = label(dim=True, wrap=True)
        again = button(
            "Find again", "Find the knobs that suit the picture as it is now", self.search
        )
        self.fill(column(*self.rows, STRETCH, row(self.note, again), margin=10, spacing=8))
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

    def _show(self, knobs: list[Knob]) -> None:
        self.knobs = knobs
        self.note.setText(
            "Each knob is one weight." if knobs else "No weight changes this picture."
        )
        for index, knob_row in enumerate(self.rows):
            knob = knobs[index] if index < len(knobs) else None
            knob_row.show_knob(knob, self._editor.genome)
