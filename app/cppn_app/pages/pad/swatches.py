"""The inks to draw with: the locked palette's, or else a few of the pad's own."""

from functools import partial

from PySide6.QtCore import QSize, Signal
from PySide6.QtGui import QColor
from PySide6.QtWidgets import QGridLayout, QSizePolicy, QToolButton, QWidget

from cppn.model.color import Palette
from cppn_app.widgets.controls import button
from cppn_app.widgets.swatch import swatch_icon

_OWN = {
    "Black": "#16161a",
    "Navy": "#27346e",
    "Teal": "#1f8a80",
    "Red": "#d63a3f",
    "Orange": "#f08a4b",
    "Yellow": "#f7cb45",
    "Pink": "#f3b3c4",
    "Cream": "#fff6e0",
}
_FEW, _SWATCH, _SMALL_SWATCH = 8, QSize(40, 22), QSize(16, 16)


def _named(palette: Palette | None) -> dict[str, str]:
    if palette is None:
        return _OWN
    colors = dict.fromkeys(palette.colors)
    return {f"Colour {number}, {color}": color for number, color in enumerate(colors, 1)}


class Swatches(QWidget):
    chosen = Signal(QColor)

    def __init__(self) -> None:
        super().__init__()
        self.buttons: dict[str, QToolButton] = {}
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(3)

    def show_palette(self, palette: Palette | None) -> None:
        """If the inks change, the darkest is taken up."""
        colors = _named(palette)
        if list(colors) == list(self.buttons):
            return
        for each in self.buttons.values():
            each.setParent(None)
            each.deleteLater()
        columns, size = (4, _SWATCH) if len(colors) <= _FEW else (8, _SMALL_SWATCH)
        self.buttons = {name: self._swatch(name, color, size) for name, color in colors.items()}
        for place, each in enumerate(self.buttons.values()):
            self._grid.addWidget(each, *divmod(place, columns))
        self.buttons[min(colors, key=lambda name: QColor(colors[name]).lightness())].click()

    def _swatch(self, name: str, color: str, size: QSize) -> QToolButton:
        made = button(name, name, partial(self.chosen.emit, QColor(color)))
        made.setIcon(swatch_icon(color, size))
        made.setIconSize(size)
        made.setCheckable(True)
        made.setAutoExclusive(True)
        made.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
        return made
