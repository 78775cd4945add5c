"""The palette's colours as swatches, and as a gradient too where the picture blends them."""

from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QSize
from PySide6.QtGui import QShowEvent
from PySide6.QtWidgets import QLayout, QWidget

from cppn.inspection import palette_edits as edits
from cppn.inspection.eyedropper import shows_palette
from cppn.model.color import MAX_STOPS, Palette
from cppn.model.editing import with_palette
from cppn.model.genome import Genome
from cppn.workspace.editor import Edit
from cppn_app.pages.inspector.following import follow, share
from cppn_app.pages.inspector.gradient_bar import GradientBar
from cppn_app.pages.inspector.mixer import Mixer, typed_color
from cppn_app.panels.palette_picker import PalettePicker
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    add_row,
    button,
    column,
    described,
    form,
    label,
    on_delete,
    row,
    slider_of,
)
from cppn_app.widgets.numbers import PERCENT
from cppn_app.widgets.swatch_row import SwatchRow
from cppn_app.workers.services import Services

_SWATCH = QSize(32, 32)
_FEWEST_STOPS = 2
_NO_PALETTE = "This picture makes its own colours. Choose a palette to recolour it."
_ROLES = ("The ground", "The main ink")


def _role(picture: Genome, index: int) -> str:
    """Of that stop, in a picture of flat inks."""
    colors = picture.palette.colors
    inks = [colors[stop] for stop in picture.ink_stops]
    if colors[index] not in inks:
        return "Not used in this picture"
    ink = inks.index(colors[index])
    return _ROLES[ink] if ink < len(_ROLES) else "An accent"


class Colors(Scrolling):
    def __init__(self, services: Services) -> None:
        super().__init__()
        self._editor = editor = services.workspace.editor
        self._selected = 0
        self.presets = PalettePicker("Give the picture another palette", services)
        self.presets.chosen.connect(self._use)
        self._tools = QWidget()
        self._tools.setLayout(
            column(self._make_swatches(), self._make_buttons(), self._make_mixer(), spacing=10)
        )
        self._note = label(_NO_PALETTE, dim=True, wrap=True)
        self.fill(column(self.presets, self._tools, self._note, STRETCH, margin=10, spacing=12))
        editor.changed.connect(self._show_colors)
        editor.settled.connect(self._show)

    def _make_swatches(self) -> QLayout:
        self.swatches = SwatchRow(
            "Colour", "Click a colour to change it, or drag it along the row", _SWATCH
        )
        self.swatches.dragged.connect(self._drag_to)
        on_delete(self.swatches, self._remove)
        self.bar = GradientBar()
        self.bar.dragged.connect(lambda at: self._editor.preview(self._edit(edits.slid, at)))
        self.bar.stop_wanted.connect(lambda at: self._grow(partial(edits.with_stop, at=at)))
        for each in (self.swatches, self.bar):
            each.chosen.connect(self.select)
            each.dropped.connect(self._editor.commit)
        return column(self.swatches, self.bar)

    def _make_buttons(self) -> QLayout:
        self.add = button("Add", "Add a colour", self._add)
        self.remove = button("Remove", "Remove the selected colour (Delete)", self._remove)
        self.earlier = button("←", "", partial(self._step, -1))
        self.later = button("→", "", partial(self._step, 1))
        described(self.earlier, "Move the colour left")
        described(self.later, "Move the colour right")
        self.reverse = button("Reverse", "Run the gradient the other way", self._reverse)
        return row(self.add, self.remove, self.earlier, self.later, STRETCH, self.reverse)

    def _make_mixer(self) -> QLayout:
        self.mixer, self.role, self._rows = Mixer(), label(dim=True), form()
        self.mixer.hex.entered.connect(
            lambda text: self._editor.apply(self._edit(edits.recolored, typed_color(text)))
        )
        self.mixer.hex.setFixedWidth(self.fontMetrics().horizontalAdvance("#dddddd###"))
        self._rows.addRow("Hex", row(self.mixer.hex, self.role, STRETCH, spacing=10))
        self.place = slider_of("Position", "Slides the selected colour along the gradient", PERCENT)
        follow(self._editor, self.place, lambda g, at: self._edit(edits.slid, share(at))(g))
        for each in self.mixer.channels:
            follow(
                self._editor, each, lambda g, _: self._edit(edits.recolored, self.mixer.mixed)(g)
            )
        for each in (*self.mixer.channels, self.place):
            add_row(self._rows, each)
        return self._rows

    # Editing.

    @property
    def _palette(self) -> Palette:
        return self._editor.genome.palette

    @property
    def selected(self) -> int:
        return min(self._selected, len(self._palette.stops) - 1)

    def select(self, index: int) -> None:
        self._selected = index
        self._show()

    def _edit(self, change: Callable[..., Palette], *arguments: object) -> Edit:
        """Of the selected colour."""
        index = self.selected
        return lambda genome: with_palette(genome, change(genome.palette, index, *arguments))

    def _use(self, palette: Palette) -> None:
        self._editor.apply(lambda genome: with_palette(genome, palette))

    def _grow(self, grown: Callable[[Palette], tuple[Palette, int]]) -> None:
        if len(self._palette.stops) < MAX_STOPS:
            palette, self._selected = grown(self._palette)
            self._use(palette)

    def _add(self) -> None:
        self._grow(edits.with_stop if edits.blends_palette(self._editor.genome) else edits.with_ink)

    def _remove(self) -> None:
        if len(self._palette.stops) > _FEWEST_STOPS:
            self._editor.apply(self._edit(edits.without))

    def _drag_to(self, index: int) -> None:
        if index != self.selected:
            edit, self._selected = self._edit(edits.reordered, index), index
            self._editor.preview(edit)

    def _step(self, way: int) -> None:
        self._editor.commit()
        self._drag_to((self.selected + way) % len(self._palette.stops))
        self._editor.commit()

    def _reverse(self) -> None:
        self._editor.apply(lambda genome: genome.but(palette=genome.palette.reversed()))

    # Showing.

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _show_colors(self) -> None:
        """At every step of a drag."""
        if self.isVisible():
            self.swatches.show_colors(self._palette.colors, self.selected)
            self.bar.show_palette(self._palette, self.selected)
            self.mixer.hex.show_text(self._palette.colors[self.selected])

    def _show(self) -> None:
        if not self.isVisible():
            return
        picture, stops = self._editor.genome, self._palette.stops
        self.presets.show_palette(self._palette)
        self._tools.setVisible(shows_palette(picture))
        self._note.setVisible(not shows_palette(picture))
        blends = edits.blends_palette(picture)
        self.bar.setVisible(blends)
        self.reverse.setVisible(blends)
        self._rows.setRowVisible(self.place, blends)
        self.role.setText("" if blends else _role(picture, self.selected))
        self.add.setEnabled(len(stops) < MAX_STOPS)
        self.remove.setEnabled(len(stops) > _FEWEST_STOPS)
        self.place.field.show_number(100 * stops[self.selected].at)
        self.mixer.show_color(stops[self.selected].color)
        self._show_colors()
