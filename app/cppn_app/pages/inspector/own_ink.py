"""For a drawn shape or a title: its own ink, whether it is plain, and the room round it."""

import random
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QWidget

from cppn.editing.placing import with_changes
from cppn.evolution.growth import drawn
from cppn.evolution.options import DEFAULTS
from cppn.model.genome import Genome
from cppn.model.inks import stop_of
from cppn.model.parts import MOST_CLEARING
from cppn.workspace.editor import PartEditor
from cppn_app.pages.inspector.following import follow, share
from cppn_app.widgets.controls import Switches, add_row, described, form, slider_of
from cppn_app.widgets.numbers import Scale
from cppn_app.widgets.slow_edits import SlowEdits
from cppn_app.widgets.swatch_row import SwatchRow

_SWATCH = QSize(22, 20)
_WIDTH = Scale(0, 30, "%", decimals=2, drag_decimals=1, limits=(0, 100 * MOST_CLEARING))
_FILLS = {
    "plain": ("Plain", "One flat ink. A plain title is left as it is by breeding and motion"),
    "bred": ("Patterned", "A pattern in its ink, which breeds. Press it again for another"),
}


def _bred(picture: Genome, own: Genome) -> Genome:
    rng = random.Random()
    style = drawn.style_among(picture, DEFAULTS, rng, own.outline)
    return drawn.patterned(own, style, rng, drawn.new_pattern(rng, DEFAULTS))


class OwnInk(QWidget):
    def __init__(self, editor: PartEditor, slow: SlowEdits) -> None:
        super().__init__()
        self._editor, self._slow = editor, slow
        self.inks = SwatchRow("Ink", "Chooses its colour. The first is the ground's", _SWATCH)
        self.inks.chosen.connect(self._set_ink)
        self.fills = described(Switches(_FILLS), "Fill", "One flat ink, or a pattern")
        self.fills.chosen.connect(self._fill)
        self.halo = slider_of("Halo", "Widens a band of bare ground round it", _WIDTH)
        self.clearing = slider_of("Clearing", "Keeps the marks behind it further away", _WIDTH)
        follow(editor.whole, self.clearing, partial(self._with_width, "clearing"))
        follow(editor.whole, self.halo, partial(self._with_width, "halo"))
        self.rows = form()
        self.setLayout(self.rows)
        for each in (self.inks, self.fills, self.halo, self.clearing):
            add_row(self.rows, each)
        editor.settled.connect(self._show)

    def _set_ink(self, ink: int) -> None:
        self._editor.apply(lambda genome: genome.but(ink=ink))

    def _fill(self, fill: str) -> None:
        edit = drawn.in_plain_ink if fill == "plain" else partial(_bred, self._editor.whole.genome)
        self._slow.apply(self._editor.lifted(edit))

    def _with_width(self, name: str, genome: Genome, percent: float) -> Genome:
        return with_changes(genome, self._editor.path, **{name: share(percent)})

    def _show(self) -> None:
        part, picture = self._editor.part, self._editor.whole.genome
        if part is None or part.genome.outline is None:
            return
        own, stops = part.genome, picture.ink_stops
        chosen = None if own.ink is None else stops.index(stop_of(own.ink, stops))
        self.inks.show_colors([picture.palette.colors[stop] for stop in stops], chosen)
        self.fills.show_choice("plain" if own.is_plain else "bred")
        has_marks = any(each.style.has_marks for each in picture.family if each is not own)
        self.rows.setRowVisible(self.clearing, has_marks)
        self.clearing.field.show_number(100 * part.clearing)
        self.halo.field.show_number(100 * part.halo)
