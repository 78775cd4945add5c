"""Colours to choose among, as a row of buttons that wraps."""

from collections.abc import Sequence

import numpy as np
from PySide6.QtCore import QPoint, QSize, Signal
from PySide6.QtGui import QMouseEvent
from PySide6.QtWidgets import QGridLayout, QToolButton, QWidget

from cppn.inspection.color_names import color_names
from cppn_app.widgets import theme
from cppn_app.widgets.controls import described
from cppn_app.widgets.icons import swatch_icon

_COLUMNS = 8
_STYLE = f"""
QToolButton {{ padding: 2px; border: 2px solid transparent; border-radius: 4px; }}
QToolButton:checked {{ border-color: {theme.BRIGHT.name()}; }}
QToolButton:focus {{ border-color: {theme.GOLD.name()}; }}
"""


def _in_words(color: str) -> str:
    return str(color_names(np.array(list(bytes.fromhex(color[1:])))))


class _Swatch(QToolButton):
    dragged = Signal(QPoint)
    """To a point of its row."""
    dropped = Signal()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        """Not as a button does, which would be pressed again when a drag came back to it."""
        if event.buttons():
            self.dragged.emit(self.mapToParent(event.position().toPoint()))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        super().mouseReleaseEvent(event)
        self.dropped.emit()


class SwatchRow(QWidget):
    """One is chosen. The arrow keys choose another."""

    chosen = Signal(int)
    dragged = Signal(int)
    """The chosen one, onto that one."""
    dropped = Signal()

    def __init__(self, name: str, tip: str, size: QSize) -> None:
        super().__init__()
        described(self, name, tip)
        self.colors: Sequence[str] = ()
        self.buttons: list[QToolButton] = []
        self._size, self._tip = size, tip
        self._grid = QGridLayout(self)
        self._grid.setContentsMargins(0, 0, 0, 0)
        self._grid.setSpacing(0)
        self._grid.setColumnStretch(_COLUMNS, 1)
        self.setStyleSheet(_STYLE)

    def _add_button(self) -> None:
        place, made = len(self.buttons), _Swatch(self)
        made.setCheckable(True)
        described(made, self.accessibleName(), self._tip)
        made.setIconSize(self._size)
        made.pressed.connect(lambda: self.chosen.emit(place))
        made.dragged.connect(self._drag_to)
        made.dropped.connect(self.dropped)
        self._grid.addWidget(made, *divmod(place, _COLUMNS))
        self.buttons.append(made)

    def _drag_to(self, point: QPoint) -> None:
        if (under := self.childAt(point)) in self.buttons:
            self.dragged.emit(self.buttons.index(under))

    def show_colors(self, colors: Sequence[str], chosen: int | None) -> None:
        while len(self.buttons) < len(colors):
            self._add_button()
        if colors != self.colors:
            self.colors = colors
            for place, color in enumerate(colors):
                self.buttons[place].setIcon(swatch_icon(color, self._size))
                self.buttons[place].setAccessibleName(
                    f"{self.accessibleName()} {place + 1}, {_in_words(color)}, {color}"
                )
        for place, each in enumerate(self.buttons):
            each.setVisible(place < len(colors))
            each.setAutoExclusive(chosen is not None)  # or the last could not be let go
            each.setChecked(place == chosen)
