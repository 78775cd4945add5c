"""The pad's page: the paper, its few tools, and how the drawing is being read."""

from collections.abc import Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QEvent, QObject, Qt, Signal
from PySide6.QtGui import QAction, QColor, QImage, QKeyEvent, QShowEvent
from PySide6.QtWidgets import QLayout

from cppn.errors import FormatError, GenomeError
from cppn.files import reading
from cppn.formats.photos import read_within
from cppn_app.dialogs.files import DRAWINGS, ask_to_open
from cppn_app.pages.pad.drawing import Drawing
from cppn_app.pages.pad.keeping import keep_drawing, kept_drawing
from cppn_app.pages.pad.paper import Paper
from cppn_app.pages.pad.strokes import Tool
from cppn_app.pages.pad.swatches import Swatches
from cppn_app.pages.pad.verdict import BLANK, Verdict, picture_of
from cppn_app.pages.page import Page, PhotoUse
from cppn_app.panels import hints
from cppn_app.system.lettering import outline_of
from cppn_app.widgets.controls import (
    STRETCH,
    Scrolling,
    Switches,
    action_button,
    button,
    column,
    described,
    label,
    row,
    slider,
)
from cppn_app.widgets.lettering import LetteringBox
from cppn_app.workers.render_queue import to_image
from cppn_app.workers.services import Services

if TYPE_CHECKING:
    from cppn.sketching.sketch import Kind, Sketch

_PANEL_WIDTH = 286
_TOOLS = {
    "brush": ("Brush", "Draw freely"),
    "line": ("Line", "Drag a straight line. Shift keeps it to steps of 15°"),
    "ellipse": ("Ellipse", "Drag a solid ellipse. Shift makes it a circle"),
    "fill": ("Fill", "Click an area to colour it"),
    "eraser": ("Eraser", "Rub out"),
}
_COMMANDS = (
    Qt.KeyboardModifier.ControlModifier
    | Qt.KeyboardModifier.AltModifier
    | Qt.KeyboardModifier.MetaModifier
)
_THINNEST_BRUSH, _BRUSH_STEPS_TO_DOUBLE = 0.008, 20
_WRITING = "Type a word or a title. Then press Enter to see it in many styles."


def _loaded(source: Path | bytes) -> QImage:
    from cppn.sketching.reading import MOST_PIXELS, read_pixels

    with reading(source) as stream:
        pixels = read_within(stream, MOST_PIXELS)
        read_pixels(pixels)  # so that a blank file is refused by name
    return to_image(pixels)


def _shown(drawing: Drawing, kind: "Kind | None", ratio: float) -> "tuple[Sketch, QImage] | str":
    """Or why there is nothing to show."""
    try:
        sketch = drawing.read(kind)
    except (FormatError, GenomeError) as error:
        return f"It cannot be read: {error}."
    return (sketch, picture_of(sketch, ratio)) if sketch else BLANK


def _is_a_letter(event: QKeyEvent) -> bool:
    return event.text().isalnum() and not event.modifiers() & _COMMANDS


class Pad(Page):
    name = "pad"
    photo_use = PhotoUse.SKETCH

    sketched = Signal(object)
    """A `Sketch` to fill the grid with readings of."""

    def __init__(self, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__(services)
        self._kind: Kind | None = None
        """As the user chose."""
        self._breed = actions["breed"]
        self.paper = Paper()
        self.paper.changed.connect(self._read)
        panel = Scrolling()
        panel.setFixedWidth(_PANEL_WIDTH)
        tools, word = self._make_tools(), self._make_word_box()
        self.verdict = Verdict()
        self.verdict.kinds.chosen.connect(self._set_kind)
        panel.fill(column(tools, word, self.verdict, STRETCH, margin=10, spacing=12))
        sheet = column(
            row(action_button(actions["back"]), STRETCH, margin=3), self.paper, spacing=0
        )
        sheet.setStretch(1, 1)
        self.setLayout(row(sheet, panel, spacing=0))
        self.setFocusProxy(self.paper)
        self._workspace.settings_changed.connect(self._show_palette)
        self._show_palette()
        if drawing := kept_drawing():
            self.paper.put(*drawing)
        self.paper.changed.connect(self._keep)

    def _make_tools(self) -> QLayout:
        self.tools = Switches(_TOOLS)
        self.tools.chosen.connect(self._set_tool)
        self.tools.show_choice(self.paper.tool)
        self.inks = Swatches()
        self.inks.chosen.connect(self._set_ink)
        self.brush = slider("Width", "How broad the brush, a line and the eraser are", 0, 100)
        self.brush.valueChanged.connect(self._set_brush)
        self.brush.setValue(_BRUSH_STEPS_TO_DOUBLE)
        self.mirror = button("Mirror", "Draw both halves at once")
        self.mirror.setCheckable(True)
        self.mirror.toggled.connect(self._set_mirrored)
        self.clear = button("Clear", "A blank sheet, at the Format in Options", self._clear)
        browse = button("Open…", "Start from a drawing, a logo or a photo", self._browse)
        return column(
            self.tools,
            self.inks,
            row(label("Width"), self.brush),
            row(self.mirror, STRETCH, self.clear, browse, spacing=3),
            spacing=10,
        )

    def _make_word_box(self) -> LetteringBox:
        self.word = LetteringBox()
        tip = "It takes the place of the drawing. Enter breeds, and Shift+Enter starts a new line"
        described(self.word.text, "Word", tip).setPlaceholderText("A word or a title")
        self.word.text.installEventFilter(self)
        self.word.edited.connect(self._write)
        return self.word

    def _show_palette(self) -> None:
        self.inks.show_palette(self._workspace.options.palette)

    def _set_tool(self, tool: str) -> None:
        self.paper.tool = cast(Tool, tool)

    def _set_ink(self, place: int) -> None:
        self.paper.ink = QColor(self.inks.colors[place])
        if self.paper.tool == "eraser":
            self.tools.buttons["brush"].click()

    def _set_brush(self, value: int) -> None:
        self.paper.brush = _THINNEST_BRUSH * 2 ** (value / _BRUSH_STEPS_TO_DOUBLE)

    def _set_mirrored(self, mirrored: bool) -> None:
        self.paper.mirrored = mirrored
        self.paper.update()

    def _set_kind(self, kind: str) -> None:
        self._kind = cast("Kind", kind)
        self._read()

    def _write(self) -> None:
        lettering, aspect = self.word.lettering, self._workspace.options.aspect
        if not self.paper.word:
            self._kind = None
        try:
            if lettering.text.strip():
                self.paper.write(outline_of(lettering), aspect)
            elif self.paper.word:
                self.paper.write(None, aspect)
        except GenomeError as error:
            self._services.failed.emit(f"That cannot be written: {error}.")

    def _show_word(self) -> None:
        """After Undo, or after a stroke has made it part of the drawing."""
        lettering = self.paper.word and self.paper.word.outline.lettering
        if lettering or self.word.lettering.text.strip():
            self.word.show_lettering(lettering or replace(self.word.lettering, text=""))

    def _clear(self) -> None:
        self._kind = None
        self.paper.clear(self._workspace.options.aspect or 1)

    def showEvent(self, event: QShowEvent) -> None:
        if not self.paper.earlier and not self.paper.later:
            self._clear()
            self.paper.earlier.clear()

    def event(self, event: QEvent) -> bool:
        """On a blank sheet, a letter begins a word instead of being a shortcut."""
        if not (isinstance(event, QKeyEvent) and _is_a_letter(event) and self.paper.is_blank):
            return super().event(event)
        if event.type() == QEvent.Type.KeyPress:
            self.word.setFocus()
            self.word.text.insertPlainText(event.text())
        event.accept()
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        """In the word, Space is a space, so Enter breeds."""
        if event.type() in (QEvent.Type.FocusIn, QEvent.Type.FocusOut):
            self.changed.emit()
        if not (isinstance(event, QKeyEvent) and event.type() == QEvent.Type.KeyPress):
            return False
        is_enter = event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)
        if is_enter and event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self.word.text.insertPlainText("\n")
        elif is_enter:
            self._breed.trigger()
        return is_enter

    def _keep(self) -> None:
        drawing = None if self.paper.is_blank else self.paper.drawing
        self._services.chores.run(partial(keep_drawing, drawing))

    def _browse(self) -> None:
        ask_to_open(self, "Open a Drawing", DRAWINGS, lambda paths: self.load(paths[0]))

    def load(self, source: Path | bytes) -> None:
        def done(image: QImage) -> None:
            self._kind = None
            self.paper.put(image)

        self._services.chores.run(partial(_loaded, source), done)

    def _read(self) -> None:
        work = partial(_shown, self.paper.drawing, self._kind, self.devicePixelRatioF())
        self._services.queue.request(self, lambda _: work(), self._show_reading)
        self._show_word()
        self.changed.emit()

    def _show_reading(self, shown: "tuple[Sketch, QImage] | str") -> None:
        if not isinstance(shown, str):
            self.verdict.show_sketch(*shown)
        elif self._kind:
            self._kind = None
            self._read()
        else:
            self.verdict.show_nothing(shown)

    @property
    def hint(self) -> str:
        return _WRITING if self.word.text.hasFocus() else hints.DRAWING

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
                self._services.failed.emit(f"{BLANK} Draw a shape, type a word or drop a picture.")

        self._services.chores.run(partial(self.paper.drawing.read, self._kind), done)
