"""A drop-down of palettes, beside a menu that brings them in, keeps them and sends them out."""

from collections.abc import Callable, Mapping
from functools import partial
from pathlib import Path

from PySide6.QtCore import QRectF, QSize, Signal
from PySide6.QtGui import QIcon, QPainter, QPixmap, QShowEvent
from PySide6.QtWidgets import QApplication, QComboBox, QMenu, QToolButton, QWidget

from cppn import palettes
from cppn.formats.swatches import WRITERS
from cppn.model.color import Palette
from cppn_app.dialogs.files import COLORS, ask_to_open, ask_to_save
from cppn_app.dialogs.questions import ask_for_text
from cppn_app.widgets.controls import button, choices, described, paint_palette, row
from cppn_app.workers.services import Services

_SWATCH = QSize(64, 14)
_KINDS = {
    ".ase": "Adobe",
    ".aco": "Photoshop",
    ".gpl": "GIMP",
    ".hex": "Lospec",
    ".map": "Fractint",
}


def _swatch(palette: Palette) -> QIcon:
    pixmap = QPixmap(_SWATCH)
    with QPainter(pixmap) as painter:
        paint_palette(painter, QRectF(pixmap.rect()), palette, blended=not palette.ground)
    return QIcon(pixmap)


class PalettePicker(QWidget):
    chosen = Signal(object)

    def __init__(
        self,
        tip: str,
        services: Services,
        *,
        none: str = "",
        more: Mapping[str, Callable[[], object]] | None = None,
    ) -> None:
        """`none` is the text of an entry that means no palette. `more` joins the menu."""
        super().__init__()
        self._services, self._none = services, none
        self._palette: Palette | None = None
        self._own: dict[str, Palette] = {}
        self._listed: list[Palette | None] = []
        self.list = choices("Palette", tip)
        self.list.setIconSize(_SWATCH)
        self.list.setMaxVisibleItems(20)
        self.list.setSizeAdjustPolicy(
            QComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.list.activated.connect(self._activated)
        self.menu = QMenu(self)
        for text, run in {
            "From a File or a Photo…": self._open,
            "Paste Colours": self._paste,
            **(more or {}),
        }.items():
            self.menu.addAction(text, run)
        self.menu.addSeparator()
        self.keep = self.menu.addAction("Keep As…", self._keep)
        self.export = self.menu.addMenu("Export")
        for suffix in WRITERS:
            self.export.addAction(f"{_KINDS[suffix]} ({suffix})…", partial(self._export, suffix))
        self.forget = self.menu.addAction("Forget", self._forget)
        tip = "Bring a palette in, or keep or export this one"
        tools = described(button("…", tip), "More palettes", tip)
        tools.setMenu(self.menu)
        tools.setPopupMode(QToolButton.ToolButtonPopupMode.InstantPopup)
        layout = row(self.list, tools, spacing=3)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self._fill({})

    def showEvent(self, event: QShowEvent) -> None:
        self._change_own(lambda: None)  # another picker, or the command line, may have kept one

    def _change_own(self, change: Callable[[], object]) -> None:
        self._services.chores.run(lambda: (change(), palettes.own())[1], self._fill)

    def _fill(self, own: dict[str, Palette]) -> None:
        self._own, named = own, {**own, **palettes.built_in()}
        self._listed = list(named.values())
        self.list.clear()
        if self._none:
            self._listed.insert(0, None)
            self.list.addItem(self._none)
        for name, palette in named.items():
            self.list.addItem(_swatch(palette), name)
        self.show_palette(self._palette)

    def show_palette(self, palette: Palette | None) -> None:
        self._palette = palette
        self.list.removeItem(len(self._listed))
        if palette and palette not in self._listed:
            self.list.addItem(_swatch(palette), "Custom")
        self.list.setCurrentIndex([*self._listed, palette].index(palette))
        for entry in (self.keep, self.export):
            entry.setEnabled(palette is not None)
        self.forget.setEnabled(palette in self._own.values())

    def _activated(self, index: int) -> None:
        self.show_palette(self._palette)  # until the choice takes effect, if it does
        if index < len(self._listed):
            self.chosen.emit(self._listed[index])

    def _open(self) -> None:
        def read(paths: list[Path]) -> None:
            self._services.chores.run(lambda: palettes.load(paths[0]), self.chosen.emit)

        ask_to_open(self, "Open a Palette", COLORS, read)

    def _paste(self) -> None:
        text = QApplication.clipboard().text()
        self._services.chores.run(lambda: palettes.from_clipboard(text), self.chosen.emit)

    def _keep(self) -> None:
        if palette := self._palette:

            def named(name: str) -> None:
                self._change_own(lambda: palettes.keep(name, palette))

            ask_for_text(self, "Keep This Palette", "Its name:", named)

    def _forget(self) -> None:
        self._change_own(partial(palettes.forget, self.list.currentText()))

    def _export(self, suffix: str) -> None:
        if palette := self._palette:

            def chosen(path: Path, overwrite: bool) -> None:
                self._services.chores.run(
                    lambda: palettes.export(palette, path, overwrite=overwrite),
                    lambda _: self._services.said.emit(f"Exported {path.name}"),
                )

            ask_to_save(self, "Export Palette", self.list.currentText(), suffix, chosen)
