"""A drop-down of shapes."""

import math
from collections.abc import Iterable

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QComboBox

from cppn.errors import OptionError
from cppn.model.view import aspect_text, parse_aspect
from cppn_app.widgets.controls import described

SHAPES = [
    ("Square", 1.0),
    *((f"{w}:{h} wide", w / h) for w, h in ((5, 4), (4, 3), (3, 2), (16, 10), (16, 9), (21, 9))),
    ("A4 wide", 297 / 210),
    *((f"{w}:{h} tall", w / h) for w, h in ((4, 5), (3, 4), (2, 3), (9, 16))),
    ("A4 tall", 210 / 297),
    ("Phone", 9 / 19.5),
]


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
        self.addItems(list(self._aspects))
        self._shown = self.currentText()
        self.activated.connect(self._choose)
        if typed := self.lineEdit():
            typed.editingFinished.connect(self._choose)

    def _choose(self) -> None:
        if (text := self.currentText()) == self._shown:
            return
        try:
            aspect = self._aspects[text] if text in self._aspects else parse_aspect(text)
        except OptionError as error:
            self.setEditText(self._shown)
            self.refused.emit(f"{error}.")
        else:
            self.show_aspect(aspect)
            self.chosen.emit(aspect)
        self.clearFocus()  # or Space would be typed here, instead of breeding

    def show_aspect(self, aspect: float | None) -> None:
        named = (
            name
            for name, each in self._aspects.items()
            if math.isclose(each or 0, aspect or 0, rel_tol=1e-3)
        )
        self._shown = next(named, None) or aspect_text(aspect or 1)
        self.setCurrentIndex(self.findText(self._shown))
        self.setEditText(self._shown)
