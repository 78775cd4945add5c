"""The inks to draw with: the locked palette's, or else a few of the pad's own."""

from PySide6.QtCore import QSize
from PySide6.QtGui import QColor

from cppn.model.color import Palette
from cppn_app.widgets.swatch_row import SwatchRow

_OWN = ("#16161a", "#27346e", "#1f8a80", "#d63a3f", "#f08a4b", "#f7cb45", "#f3b3c4", "#fff6e0")
_SWATCH = QSize(22, 26)


class Swatches(SwatchRow):
    def __init__(self) -> None:
        super().__init__("Ink", "The colour to draw with", _SWATCH)
        self.chosen.connect(lambda place: self.show_colors(self.colors, place))

    def show_palette(self, palette: Palette | None) -> None:
        """If the inks change, the darkest is taken up."""
        colors = tuple(dict.fromkeys(palette.colors)) if palette else _OWN
        if colors != self.colors:
            self.show_colors(colors, None)
            self.chosen.emit(colors.index(min(colors, key=lambda each: QColor(each).lightness())))
