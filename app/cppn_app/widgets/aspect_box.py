"""A drop-down of shapes."""

import math
from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtGui import QFocusEvent
from PySide6.QtWidgets import QComboBox, QListView

from cppn.errors import OptionError
from cppn.model.view import aspect_text, parse_aspect
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import described
from cppn_app.widgets.focus import is_by_tab

SHAPES = [
    ("Square", 1.0),
    *((f"{w}:{h} wide", w / h) for w, h in ((5, 4), (4, 3), (3, 2), (16, 10), (16, 9), (21, 9))),
    ("A4 wide", 297 / 210),
    *((f"{w}:{h} tall", w / h) for w, h in ((4, 5), (3, 4), (2, 3), (9, 16))),
    ("A4 tall", 210 / 297),
    ("Phone", 9 / 19.5),
]
_SPACING = 3  # Qt packs the list of a box that can be typed in
_ROUNDING = 1e-3  # by which whole pixels may miss a ratio


def ratio_text(aspect: float) -> str:
    """As the user last typed it, or else by its name, or else in small numbers."""
    known = [*Preferences().typed_ratios.items(), *SHAPES]
    text, nearest = min(known, key=lambda each: abs(each[1] - aspect))
    return text if math.isclose(nearest, aspect, rel_tol=_ROUNDING) else aspect_text(aspect)


class AspectBox(QComboBox):
    """Shapes by name, and any other typed as a ratio."""

    chosen = Signal(object)
    refused = Signal(str)

    def __init__(self, name: str, tip: str, items: Iterable[tuple[str, float | None]]) -> None:
        super().__init__(editable=True, insertPolicy=QComboBox.InsertPolicy.NoInsert)
        described(self, name, f"{tip}. Type any ratio, such as 7:5")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCompleter(None)  # type: ignore[arg-type]
        self._aspects = dict(items)
        self.setView(QListView(spacing=_SPACING))
        self.addItems(list(self._aspects))
        self.setMaxVisibleItems(self.count())
        self._shown = self.currentText()
        self._was_tabbed_to = False
        self.activated.connect(self._choose)
        if typed := self.lineEdit():
            typed.editingFinished.connect(self._choose)

    def _choose(self) -> None:
        if self.currentText() != self._shown:
            self._take(self.currentText())
        self._give_back_the_keys()

    def hidePopup(self) -> None:
        super().hidePopup()
        self._give_back_the_keys()

    def _give_back_the_keys(self) -> None:
        """Or Space would be typed here, instead of breeding."""
        if not self._was_tabbed_to:
            self.clearFocus()

    def _take(self, text: str) -> None:
        try:
            aspect = self._aspects[text] if text in self._aspects else parse_aspect(text)
        except OptionError as error:
            self.setEditText(self._shown)
            self.refused.emit(f"{error}.")
        else:
            if aspect:
                Preferences().remember_ratio(
                    aspect, None if text in self._aspects else text.strip()
                )
            self.show_aspect(aspect)
            self.chosen.emit(aspect)

    def focusInEvent(self, event: QFocusEvent) -> None:
        super().focusInEvent(event)
        if event.reason() != Qt.FocusReason.PopupFocusReason:
            self._was_tabbed_to = is_by_tab(event)

    def show_aspect(self, aspect: float | None) -> None:
        """None is the first entry."""
        self._shown = ratio_text(aspect) if aspect else self.itemText(0)
        self.setCurrentIndex(self.findText(self._shown))
        self.setEditText(self._shown)
