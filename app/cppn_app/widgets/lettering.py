"""Some text, with its font, its face and its alignment."""

from typing import cast, get_args

from PySide6.QtCore import Signal
from PySide6.QtGui import QFont, QFontDatabase
from PySide6.QtWidgets import QComboBox, QFontComboBox, QPlainTextEdit, QWidget

from cppn.model.outline import Alignment, Lettering
from cppn_app.widgets.controls import Switches, choices, column, described, row

_LINES = 3
_FIRST_FACES = ("Bold", "Regular", "Book")


class LetteringBox(QWidget):
    edited = Signal()
    """By the user."""

    def __init__(self) -> None:
        super().__init__()
        self.text = described(QPlainTextEdit(), "Text", "In any script. Enter starts a new line")
        self.text.setTabChangesFocus(True)
        self.text.setFixedHeight((_LINES + 1) * self.fontMetrics().lineSpacing())
        self.fonts = described(QFontComboBox(), "Font")
        self.fonts.setEditable(False)
        self.fonts.setFontFilters(QFontComboBox.FontFilter.ScalableFonts)
        self.faces = choices("Face", "Its weight and slant")
        for each in (self.fonts, self.faces):
            each.setMinimumContentsLength(6)
            each.setSizeAdjustPolicy(
                QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
            )
        self.alignments = Switches(
            {name: (name.capitalize(), f"Line up on the {name}") for name in get_args(Alignment)}
        )
        self._alignment: Alignment = "centre"
        self._list_faces()
        self._show_alignment()
        self.text.textChanged.connect(self._show_alignment)
        self.text.textChanged.connect(self.edited)
        self.fonts.activated.connect(self._choose_font)
        self.faces.activated.connect(self.edited)
        self.alignments.chosen.connect(self._align)
        fonts = row(self.fonts, self.faces)
        fonts.setStretch(0, 3)
        fonts.setStretch(1, 2)
        self.setLayout(column(self.text, fonts, self.alignments))
        self.setFocusProxy(self.text)

    @property
    def lettering(self) -> Lettering:
        font, face = self.fonts.currentText(), self.faces.currentText()
        return Lettering(self.text.toPlainText(), font, face, self._alignment)

    def show_lettering(self, lettering: Lettering) -> None:
        """A font that this computer lacks is shown as the one that would stand in for it."""
        self.blockSignals(True)
        if lettering.text != self.text.toPlainText():
            self.text.setPlainText(lettering.text)
        if lettering.font:
            self.fonts.setCurrentFont(QFont(lettering.font))
        self._list_faces(lettering.face)
        self._alignment = lettering.alignment
        self._show_alignment()
        self.blockSignals(False)

    def _list_faces(self, wanted: str = "") -> None:
        faces = QFontDatabase.styles(self.fonts.currentText())
        self.faces.clear()
        self.faces.addItems(faces)
        self.faces.setCurrentText(next((f for f in (wanted, *_FIRST_FACES) if f in faces), ""))

    def _choose_font(self) -> None:
        self._list_faces(self.faces.currentText())
        self.edited.emit()

    def _align(self, alignment: str) -> None:
        self._alignment = cast(Alignment, alignment)
        self.edited.emit()

    def _show_alignment(self) -> None:
        self.alignments.show_choice(self._alignment)
        self.alignments.setVisible(self.text.blockCount() > 1)
