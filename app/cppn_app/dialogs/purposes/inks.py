"""The controls that say what a press prints with."""

from functools import lru_cache, partial

from PySide6.QtCore import QSize
from PySide6.QtWidgets import QLineEdit

from cppn.export import Print
from cppn.export.proofs import inks_of
from cppn.model.genome import Genome
from cppn.rendering.scene.inking import Ink
from cppn_app.dialogs.files import ask_to_open
from cppn_app.dialogs.remembering import Compound
from cppn_app.widgets.controls import button, column, described, row
from cppn_app.widgets.icons import swatch_icon

_PROFILES = "Colour profiles (*.icc *.icm *.ICC *.ICM);;All files (*)"
_SWATCH = QSize(16, 16)
_MOST_REMEMBERED = 200

_inks_of = lru_cache(maxsize=1)(inks_of)  # it is asked at every change


class ProfileChooser(Compound):
    def __init__(self) -> None:
        super().__init__()
        self.path = QLineEdit(placeholderText="Your printer's .icc file")
        described(self.path, "Profile", "The printer's own ICC profile")
        self.path.textChanged.connect(self.changed)
        self.choose = button("Choose…", "Find the printer's ICC profile", self._ask)
        self.setFocusProxy(self.path)
        self.setLayout(row(self.path, self.choose))

    def _ask(self) -> None:
        ask_to_open(self, "The Printer's Profile", _PROFILES, lambda paths: self.put(paths[0]))

    def value(self) -> str:
        return self.path.text().strip()

    def put(self, value: object) -> None:
        self.path.setText(str(value))


class InkNames(Compound):
    """Names are kept by colour, so an ink has its name in every picture."""

    def __init__(self) -> None:
        super().__init__()
        self.boxes: dict[Ink, QLineEdit] = {}
        self._names: dict[str, str] = {}
        self._column = column(spacing=3)
        self.setLayout(self._column)

    def show_inks_of(self, genome: Genome, *, transparent: bool) -> None:
        inks = _inks_of(genome, Print(transparent=transparent))
        if inks == list(self.boxes):
            return
        for box in self.boxes.values():
            box.deleteLater()
        self.boxes = {ink: self._box(ink) for ink in inks}

    def _box(self, ink: Ink) -> QLineEdit:
        box = QLineEdit(self._names.get(ink.color, ""), placeholderText=ink.name)
        described(
            box, f"Name of ink {ink.number}", "As the printer knows it, such as PANTONE 186 C"
        )
        box.addAction(swatch_icon(ink.color, _SWATCH), QLineEdit.ActionPosition.LeadingPosition)
        box.textChanged.connect(partial(self._rename, ink.color))
        self._column.addWidget(box)
        return box

    def _rename(self, color: str, name: str) -> None:
        self._names.pop(color, None)
        if name.strip():
            self._names[color] = name
        self.changed.emit()

    def shown(self) -> dict[str, str]:
        return {ink.color: self._names[ink.color] for ink in self.boxes if ink.color in self._names}

    def value(self) -> dict[str, str]:
        return dict([*self._names.items()][-_MOST_REMEMBERED:])

    def put(self, value: object) -> None:
        if isinstance(value, dict):
            self._names = {color: str(name) for color, name in value.items()}
        for ink, box in self.boxes.items():
            box.setText(self._names.get(ink.color, ""))
