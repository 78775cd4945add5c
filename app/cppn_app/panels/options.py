"""The breeding options, in a panel that is one click away."""

from collections.abc import Callable
from dataclasses import replace

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import (
    QComboBox,
    QFormLayout,
    QFrame,
    QScrollArea,
    QSizePolicy,
    QWidget,
)

from cppn_app.pages.grid import GRID_STEPS
from cppn_app.panels.functions import FunctionsPanel
from cppn_app.panels.palette_picker import PalettePicker
from cppn_app.studio import Studio
from cppn_app.widgets.controls import (
    STRETCH,
    action_button,
    button,
    choices,
    column,
    label,
    row,
)

_CHANGES = {
    "both": ("Both", "Children differ in shape and in colour"),
    "shape": ("Shape", "Children keep their parent's palette"),
    "color": ("Colour", "Children keep their parent's shapes. Two picks swap colours"),
}
_SYMMETRIES = [
    ("Any", "any"),
    ("None", "none"),
    ("Mirror", "mirror"),
    ("Seamless tile", "tile"),
    *((f"{folds}-fold", f"{folds}-fold") for folds in (2, 3, 4, 5, 6, 7, 8, 12)),
    *((f"Kaleidoscope of {folds}", f"{folds}-mirror") for folds in (3, 4, 5, 6, 8, 12)),
]
_ASPECTS = [
    ("Square", 1.0),
    *((f"{w}:{h} wide", w / h) for w, h in ((5, 4), (4, 3), (3, 2), (16, 10), (16, 9), (21, 9))),
    ("A4 wide", 297 / 210),
    *((f"{w}:{h} tall", w / h) for w, h in ((4, 5), (3, 4), (2, 3), (9, 16))),
    ("A4 tall", 210 / 297),
]


def _select(box: QComboBox, value: object) -> None:
    """A sketchbook from the command line may hold a value that the list lacks."""
    if box.findData(value) < 0:
        box.addItem(f"{value:.3g}:1" if isinstance(value, float) else str(value), value)
    box.setCurrentIndex(box.findData(value))


class OptionsPanel(QScrollArea):
    def __init__(self, studio: Studio, keep: QAction, lock_current: Callable[[], object]) -> None:
        super().__init__(widgetResizable=True)
        self._studio = studio
        self.changes = {name: button(*words) for name, words in _CHANGES.items()}
        for name, switch in self.changes.items():
            switch.setCheckable(True)
            switch.setAutoExclusive(True)
            switch.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            switch.clicked.connect(lambda _=False, name=name: self._set_change(name))
        self.symmetry = choices("Symmetry", "Every child has this symmetry", _SYMMETRIES)
        self.symmetry.activated.connect(
            lambda: studio.set_options(symmetry=self.symmetry.currentData())
        )
        self.aspect = choices("Format", "Breed at the shape of the final work", _ASPECTS)
        self.aspect.activated.connect(lambda: studio.set_options(aspect=self.aspect.currentData()))
        extras = ("Free to evolve", "Lock to this picture's")
        self.palettes = PalettePicker("Lock every child to one palette", studio.background, extras)
        self.palettes.chosen.connect(studio.lock_palette)
        self.palettes.extra_chosen.connect(
            lambda index: lock_current() if index else studio.lock_palette(None)
        )
        sizes = ((str(size), size) for size in GRID_STEPS)
        self.count = choices("Grid size", "Pictures in the next grid (+ and -)", sizes)
        self.count.activated.connect(
            lambda: studio.set_settings(
                replace(studio.settings, grid_size=self.count.currentData())
            )
        )
        self.functions = FunctionsPanel(studio)
        keep_button = action_button(keep)
        keep_button.setProperty("outlined", True)

        form = QFormLayout()
        form.addRow("Change", row(*self.changes.values(), spacing=3))
        form.addRow("Palette", self.palettes)
        form.addRow("Symmetry", self.symmetry)
        form.addRow("Format", self.aspect)
        form.addRow("Pictures", row(self.count, STRETCH, keep_button))
        body = QWidget()
        note = label("Press Space to breed with these.", dim=True, wrap=True)
        body.setLayout(
            column(note, form, label("Functions"), self.functions, STRETCH, margin=10, spacing=10)
        )
        self.setWidget(body)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.setMinimumWidth(
            body.minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        )
        studio.settings_changed.connect(self._show_settings)
        self._show_settings()

    def _set_change(self, change: str) -> None:
        locked = self._studio.settings.options.palette
        self._studio.set_options(change=change, palette=None if change == "color" else locked)

    def _show_settings(self) -> None:
        settings = self._studio.settings
        self.changes[settings.options.change].setChecked(True)
        _select(self.symmetry, settings.options.symmetry)
        _select(self.aspect, float(settings.options.aspect))
        self.palettes.show_palette(settings.options.palette)
        _select(self.count, settings.grid_size)
