"""A drop-down of palettes, each shown as its gradient."""

from collections.abc import Sequence
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap
from PySide6.QtWidgets import QComboBox

from cppn import palettes
from cppn.model.color import Palette
from cppn_app.dialogs.files import PHOTOS, ask_to_open
from cppn_app.widgets.controls import described, paint_palette
from cppn_app.workers.background import Background

_SWATCH = QSize(64, 14)
_PHOTO = "From a photo…"


def _swatch(palette: Palette) -> QIcon:
    pixmap = QPixmap(_SWATCH)
    with QPainter(pixmap) as painter:
        paint_palette(painter, QRectF(pixmap.rect()), palette)
    return QIcon(pixmap)


class PalettePicker(QComboBox):
    chosen = Signal(object)
    extra_chosen = Signal(int)

    def __init__(self, tip: str, background: Background, extras: Sequence[str] = ()) -> None:
        """`extras` are further entries, which stand first. The first of them means no palette."""
        super().__init__()
        described(self, "Palette", tip)
        self._background, self._extras = background, len(extras)
        self._palette: Palette | None = None
        self.setIconSize(_SWATCH)
        self.setMaxVisibleItems(20)
        self.setSizeAdjustPolicy(self.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon)
        self.addItems([*extras, _PHOTO])
        for name, palette in palettes.built_in().items():
            self.addItem(_swatch(palette), name)
        self._built_in = self.count()
        self.activated.connect(self._activated)

    def show_palette(self, palette: Palette | None) -> None:
        self._palette = palette
        self.removeItem(self._built_in)
        names = [name for name, each in palettes.built_in().items() if each == palette]
        if palette and not names:
            self.addItem(_swatch(palette), "Custom")
        self.setCurrentIndex(self.findText((*names, "Custom")[0]) if palette else 0)

    def _activated(self, index: int) -> None:
        name = self.itemText(index)
        self.show_palette(self._palette)  # until the choice takes effect, if it does
        if index < self._extras:
            self.extra_chosen.emit(index)
        elif name == _PHOTO:
            ask_to_open(self, "Palette from a Photo", PHOTOS, self._read_photo)
        elif name in palettes.built_in():
            self.chosen.emit(palettes.built_in()[name])

    def _read_photo(self, paths: list[Path]) -> None:
        self._background.run(lambda: palettes.from_photo(paths[0]), self.chosen.emit)
