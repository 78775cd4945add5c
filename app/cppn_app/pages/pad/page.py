"""The pad's page: the paper, its few tools, and how the drawing is being read."""

from collections.abc import Mapping
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QAction, QColor, QIcon, QImage, QKeyEvent, QPixmap, QShowEvent
from PySide6.QtWidgets import (
    QButtonGroup,
    QFontComboBox,
    QFormLayout,
    QGridLayout,
    QLabel,
    QLineEdit,
    QWidget,
)

from cppn.errors import FormatError
from cppn.files import reading
from cppn.formats.photos import read_within
from cppn_app.dialogs.files import PHOTOS, ask_to_open
from cppn_app.pages.pad.keeping import keep_drawing, kept_drawing
from cppn_app.pages.pad.paper import SIDE, Paper
from cppn_app.pages.page import Page, PhotoUse
from cppn_app.panels import hints
from cppn_app.system.clipboard import png_of
from cppn_app.widgets.controls import (
    STRETCH,
    action_button,
    button,
    column,
    described,
    label,
    row,
    slider,
)
from cppn_app.workers.render_queue import to_image
from cppn_app.workers.services import Services

if TYPE_CHECKING:
    from cppn.sketching import Sketch

_COLORS = {
    "Black": "#16161a",
    "Navy": "#27346e",
    "Teal": "#1f8a80",
    "Red": "#d63a3f",
    "Orange": "#f08a4b",
    "Yellow": "#f7cb45",
    "Pink": "#f3b3c4",
    "Cream": "#fff6e0",
}
_PANEL_WIDTH = 250
_SWATCH = QSize(40, 22)
_LONGEST_WORD = 12
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
_THINNEST_BRUSH, _BRUSH_STEPS_TO_DOUBLE = 0.008, 20
_BLANK = "The pad is blank. Draw a shape or an outline, type a word, or drop a picture here."


def _sketch_in(source: Path | bytes) -> "Sketch":
    from cppn.sketching import read_sketch  # on a worker, since SciPy is slow to import

    return read_sketch(source)


def _read(image: QImage) -> "Sketch | None":
    try:
        return _sketch_in(png_of(image))
    except FormatError:
        return None


def _loaded(source: Path | bytes) -> QImage:
    with reading(source) as stream:
        pixels = read_within(stream, SIDE * SIDE)
    _sketch_in(source)  # so that a blank file is refused by name
    return to_image(pixels)


def _is_a_letter(event: QKeyEvent) -> bool:
    return event.text().isalnum() and not event.modifiers() & _COMMANDS


class _WordBox(QLineEdit):
    """Space breeds here, as it does everywhere."""

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Space and not event.modifiers():
            self.returnPressed.emit()
        else:
            super().keyPressEvent(event)


class Pad(Page):
    name = "pad"
    photo_use = PhotoUse.SKETCH

    sketched = Signal(object)
    """A `Sketch` to fill the grid with readings of."""

    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__(services)
        self.paper = Paper()
        self.paper.changed.connect(self._read)
        self.word = _WordBox(placeholderText="A letter or a short word", maxLength=_LONGEST_WORD)
        described(self.word, "Word", "It takes the place of the drawing. Shift+Space is a space")
        self.fonts = described(QFontComboBox(), "Font", "The word's letters")
        self.fonts.setMinimumContentsLength(8)
        self.fonts.setSizeAdjustPolicy(
            QFontComboBox.SizeAdjustPolicy.AdjustToMinimumContentsLengthWithIcon
        )
        self.word.textEdited.connect(self._write)
        self.fonts.activated.connect(self._write)
        self.word.returnPressed.connect(actions["breed"].trigger)
        self.brush = slider("Brush", "How broad the brush and the eraser are", 0, 100)
        self.brush.valueChanged.connect(self._set_brush)
        self.brush.setValue(_BRUSH_STEPS_TO_DOUBLE)
        self.mirror = button("Mirror", "Draw both halves at once")
        self.mirror.setCheckable(True)
        self.mirror.toggled.connect(self._set_mirrored)
        self.clear = button("Clear", "A blank sheet, at the Format in Options", self._clear)
        browse = button("Open…", "Start from a drawing, a logo or a photo", self._browse)
        self.reading = QLabel(alignment=Qt.AlignmentFlag.AlignHCenter)
        self.description = label(_BLANK, dim=True, wrap=True)

        form = QFormLayout()
        form.addRow("Brush", self.brush)
        form.addRow("Word", self.word)
        form.addRow("Font", self.fonts)
        swatches = self._make_inks()
        tools = row(self.eraser, self.mirror, self.clear, browse, spacing=3)
        panel = QWidget()
        panel.setFixedWidth(_PANEL_WIDTH + 20)
        panel.setLayout(
            column(
                swatches,
                tools,
                form,
                self.reading,
                self.description,
                STRETCH,
                margin=10,
                spacing=12,
            )
        )
        sheet = column(
            row(action_button(actions["back"]), STRETCH, margin=3), self.paper, spacing=0
        )
        sheet.setStretch(1, 1)
        self.setLayout(row(sheet, panel, spacing=0))
        self.setFocusProxy(self.paper)
        if drawing := kept_drawing():
            self.paper.put(drawing)
        self.paper.changed.connect(self._keep)

    def _make_inks(self) -> QGridLayout:
        grid, group = QGridLayout(), QButtonGroup(self)
        grid.setSpacing(3)
        self.inks = {name: button(name, name) for name in _COLORS}
        for place, (name, each) in enumerate(self.inks.items()):
            (swatch := QPixmap(_SWATCH)).fill(QColor(_COLORS[name]))
            each.setIcon(QIcon(swatch))
            each.setIconSize(_SWATCH)
            each.clicked.connect(partial(self._set_ink, QColor(_COLORS[name])))
            grid.addWidget(each, *divmod(place, 4))
        self.eraser = button("Eraser", "Rub out", partial(self._set_ink, None))
        for each in (*self.inks.values(), self.eraser):
            each.setCheckable(True)
            group.addButton(each)
        self.inks["Black"].click()
        return grid

    def _set_ink(self, ink: QColor | None, *_: object) -> None:
        self.paper.ink = ink

    def _set_brush(self, value: int) -> None:
        self.paper.brush = _THINNEST_BRUSH * 2 ** (value / _BRUSH_STEPS_TO_DOUBLE)

    def _set_mirrored(self, mirrored: bool) -> None:
        self.paper.mirrored = mirrored
        self.paper.update()

    def _write(self) -> None:
        if self.word.text().strip() or self.sender() is self.word:
            self.paper.write(
                self.word.text(), self.fonts.currentFont(), self._services.workspace.options.aspect
            )

    def _clear(self) -> None:
        self.word.clear()
        self.paper.clear(self._services.workspace.options.aspect or 1)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.paper.earlier and not self.paper.later:
            self._clear()
            self.paper.earlier.clear()

    def event(self, event: QEvent) -> bool:
        """On a blank sheet, a letter begins a word instead of being a shortcut."""
        if not (isinstance(event, QKeyEvent) and _is_a_letter(event) and self.paper.is_blank):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.word.setText(event.text())
            self.word.setFocus()
            self._write()
        event.accept()
        return True

    def _keep(self) -> None:
        image = None if self.paper.is_blank else self.paper.image.copy()
        self._services.chores.run(partial(keep_drawing, image))

    def _browse(self) -> None:
        ask_to_open(self, "Open a Sketch", PHOTOS, lambda paths: self.load(paths[0]))

    def load(self, source: Path | bytes) -> None:
        self._services.chores.run(partial(_loaded, source), self.paper.put)

    def _read(self) -> None:
        image = self.paper.image.copy()
        self._services.queue.request(self, lambda _: _read(image), self._show_reading)
        self.changed.emit()

    def _show_reading(self, sketch: "Sketch | None") -> None:
        self.description.setText(sketch.description if sketch else _BLANK)
        self.reading.setVisible(sketch is not None)
        if sketch:
            side = round(_PANEL_WIDTH * self.devicePixelRatioF())
            shown = QPixmap(to_image(sketch.picture())).scaled(
                side,
                side,
                Qt.AspectRatioMode.KeepAspectRatio,
                Qt.TransformationMode.SmoothTransformation,
            )
            shown.setDevicePixelRatio(self.devicePixelRatioF())
            self.reading.setPixmap(shown)

    @property
    def hint(self) -> str:
        return hints.DRAWING

    @property
    def can_undo(self) -> bool:
        return bool(self.paper.earlier)

    def undo(self) -> None:
        self.paper.undo()

    @property
    def can_redo(self) -> bool:
        return bool(self.paper.later)

    def redo(self) -> None:
        self.paper.redo()

    def breed(self) -> None:
        def done(sketch: "Sketch | None") -> None:
            if sketch:
                self.sketched.emit(sketch)
            else:
                self._services.failed.emit(_BLANK)

        self._services.chores.run(partial(_read, self.paper.image.copy()), done)
