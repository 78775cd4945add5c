"""For a drawn shape or a title: its own ink, whether it is plain, and the room round it."""

import random
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor, QIcon, QPixmap
from PySide6.QtWidgets import QFormLayout, QWidget

from cppn.editing.placing import with_changes
from cppn.evolution.growth import drawn
from cppn.evolution.options import DEFAULTS
from cppn.model.genome import Genome
from cppn.model.inks import MOST_INKS, stop_of
from cppn.model.parts import MOST_CLEARING
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import follow
from cppn_app.widgets.controls import STRETCH, Switches, button, row, set_quietly, slider
from cppn_app.widgets.slow_edits import SlowEdits

_SWATCH = QSize(20, 18)
_STEPS = 100
_FILLS = {
    "plain": ("Plain", "One flat ink. A plain title is left as it is by breeding and motion"),
    "bred": ("Bred", "A pattern in its ink, which breeds. Press it again for another"),
}


def _bred(picture: Genome, own: Genome) -> Genome:
    rng = random.Random()
    style = drawn.style_among(picture, DEFAULTS, rng, own.outline)
    return drawn.patterned(own, style, rng, drawn.new_pattern(rng, DEFAULTS))


class OwnInk(QWidget):
    def __init__(self, editor: PartEditor, slow: SlowEdits) -> None:
        super().__init__()
        self._editor, self._slow = editor, slow
        names = ["The ground", *(f"Colour {ink}" for ink in range(1, MOST_INKS))]
        self.inks = [
            button(name, name, partial(self._set_ink, at)) for at, name in enumerate(names)
        ]
        for each in self.inks:
            each.setCheckable(True)
            each.setAutoExclusive(True)
            each.setIconSize(_SWATCH)
            each.setStyleSheet("padding: 3px")
        self.fills = Switches(_FILLS)
        self.fills.chosen.connect(self._fill)
        self.clearing = slider("Clearing", "How far the marks behind it keep away", 0, _STEPS)
        self.halo = slider("Halo", "A band of bare ground round it", 0, _STEPS)
        follow(editor.whole, self.clearing, partial(self._with_width, "clearing"))
        follow(editor.whole, self.halo, partial(self._with_width, "halo"))
        self._form = QFormLayout(self)
        self._form.setContentsMargins(0, 0, 0, 0)
        self._form.addRow("Ink", row(*self.inks, STRETCH, spacing=2))
        self._form.addRow("Fill", self.fills)
        self._form.addRow("Halo", self.halo)
        self._form.addRow("Clearing", self.clearing)
        editor.settled.connect(self._show)

    def _set_ink(self, ink: int) -> None:
        self._editor.apply(lambda genome: genome.but(ink=ink))

    def _fill(self, fill: str) -> None:
        edit = drawn.in_plain_ink if fill == "plain" else partial(_bred, self._editor.whole.genome)
        self._slow.apply(self._editor.lifted(edit))

    def _with_width(self, name: str, genome: Genome, steps: int) -> Genome:
        width = round(MOST_CLEARING * (steps / _STEPS) ** 2, 4)
        return with_changes(genome, self._editor.path, **{name: width})

    def _show(self) -> None:
        part, picture = self._editor.part, self._editor.whole.genome
        if part is None or part.genome.outline is None:
            return
        own, stops = part.genome, picture.ink_stops
        chosen = None if own.ink is None else stop_of(own.ink, stops)
        for ink, each in enumerate(self.inks):
            each.setVisible(ink < len(stops))
            if ink < len(stops):
                (swatch := QPixmap(_SWATCH)).fill(QColor(picture.palette.colors[stops[ink]]))
                each.setIcon(QIcon(swatch))
                each.setChecked(stops[ink] == chosen)
        self.fills.show_choice("plain" if own.is_plain else "bred")
        has_marks = any(each.style.has_marks for each in picture.family if each is not own)
        self._form.setRowVisible(self.clearing, has_marks)
        for control, width in ((self.clearing, part.clearing), (self.halo, part.halo)):
            set_quietly(control, _STEPS * (width / MOST_CLEARING) ** 0.5)
