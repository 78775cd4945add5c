"""Choosing what a print is to be, beside a preview of it that can be panned and zoomed."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import cast

from PySide6.QtGui import QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from cppn.errors import OptionError
from cppn.export import Print
from cppn.export.orders import Crop, Named, Order
from cppn.export.printing import FORMATS, HOLDERS, VECTORS, Content
from cppn.export.sizes import INCHES_PER_UNIT, Size, parse_sizes
from cppn.export.still import SEPARATION_FORMATS
from cppn.model.genome import Genome
from cppn.workspace import Editor
from cppn_app.dialogs.export_base import Control, ExportDialog
from cppn_app.dialogs.sheet_size import SHOWN_SIDE, SheetSize
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import button, check_box, choices, described
from cppn_app.widgets.loupe import Loupe
from cppn_app.workers.render_queue import RenderQueue

_FORMATS = {
    "PNG": (".png", 8),
    "PNG, 16 bits": (".png", 16),
    "TIFF": (".tif", 8),
    "TIFF, 16 bits": (".tif", 16),
    "JPEG": (".jpg", 8),
    "WebP": (".webp", 8),
    "SVG": (".svg", 8),
    "PDF": (".pdf", 8),
}
_CONTENTS = [
    ("The picture", "picture"),
    ("Separations, a file for each ink", "separations"),
    ("Indexed, in exactly its inks", "indexed"),
    ("Strokes for a pen plotter", "strokes"),
    ("Height map", "height"),
    ("Normal map", "normal"),
]


class PictureDialog(ExportDialog):
    def __init__(
        self,
        parent: QWidget,
        queue: RenderQueue,
        pictures: Sequence[Named],
        picks: Sequence[Named] = (),
        *,
        edition_of: Genome | None = None,
    ) -> None:
        """`picks` are offered in place of the one picture. An edition has one file for each."""
        self._cropping = Editor(lambda *_: None)
        self.preview = described(
            Canvas(self._cropping, queue), "Crop", "Drag to pan, and wheel to zoom"
        )
        title = "Export Picture" if len(pictures) == 1 else f"Export {len(pictures)} Pictures"
        self.loupe = Loupe(self.preview, self._cropping, queue)
        self.magnify = button("Loupe", "See the export's own pixels, at 100% (Z)")
        self.magnify.setCheckable(True)
        self.magnify.setShortcut(QKeySequence("Z"))
        self.magnify.toggled.connect(self.loupe.set_on)
        super().__init__(parent, title, self.preview, self.magnify)
        self._is_edition = edition_of is not None
        self._pictures, self._picks, self._original = pictures, picks, pictures[0][1]
        self._cropping.show(self._original)
        contents = [each for each in _CONTENTS if not (edition_of and each[1] == "separations")]
        self.content = choices("Export", "What the file holds", contents)
        self.format = choices(
            "Format", "Only PNG and SVG carry the genome, to open and breed again"
        )
        self.format.addItems(list(_FORMATS))
        self.also = QLineEdit(placeholderText="More sizes, such as 1080x1080, 30x40cm")
        described(self.also, "Also at", "A file for each of these sizes too")
        self.all_picks = check_box(f"All {len(picks)} picks", "A file for each pick")
        self.dither = check_box(
            "Dither against banding", "Add faint noise that hides steps in slow gradients"
        )
        self.form.addRow("Export", self.content)
        self.form.addRow("Format", self.format)
        self.sheet = SheetSize(self.form, self._original.aspect)
        self.form.addRow("Also at", self.also)
        self.form.addRow("", self.transparent)
        self.form.addRow("", self.all_picks)
        self.advanced.addRow("", self.dither)
        self.form.setRowVisible(self.also, not edition_of)
        self.form.setRowVisible(self.all_picks, len(picks) > 1)
        self.form.setRowVisible(self.sheet.repeat, bool(self._original.symmetry.pattern))
        self.content.currentIndexChanged.connect(self._choose_a_format)
        own: dict[str, Control] = {
            "content": self.content,
            "format": self.format,
            "also": self.also,
            "dither": self.dither,
        }
        if edition_of:
            self.remember("edition's size", [edition_of], own | self.sheet.controls)
        else:
            self.remember("picture", [genome for _, genome in pictures], own | self.sheet.controls)
        for signal in (self.sheet.changed, self.also.textChanged, self.all_picks.toggled):
            signal.connect(self.refresh)
        self.sheet.ratio.refused.connect(self.summary.setText)
        self.finished.connect(self.preview.stop)
        self.finished.connect(lambda: self.loupe.set_on(False))
        self.sheet.adopt()

    @property
    def _is_separated(self) -> bool:
        return bool(self.content.currentData() == "separations")

    @property
    def _content(self) -> Content:
        return "picture" if self._is_separated else cast(Content, self.content.currentData())

    @property
    def _format(self) -> tuple[str, int]:
        return _FORMATS.get(self.format.currentText(), _FORMATS["PNG"])

    def _choose_a_format(self) -> None:
        holders = SEPARATION_FORMATS if self._is_separated else HOLDERS[self._content]
        if FORMATS[self._format[0]] not in holders:
            self.format.setCurrentText(holders[0])

    @property
    def _chosen(self) -> Sequence[Named]:
        return self._picks if self.all_picks.isChecked() else self._pictures

    def _sizes(self) -> list[Print]:
        sheet = self.sheet
        first = Print(
            *sheet.pixels,
            self.samples.currentData(),
            self._format[1],
            self.dither.isChecked(),
            sheet.dpi.value(),
            transparent=self.transparent.isChecked(),
            content=self._content,
            repeat=sheet.repeat_pixels if self._original.symmetry.pattern else None,
        )
        typed = (each.pixels(sheet.dpi.value()) for each in parse_sizes(self.also.text()))
        others = [replace(first, width=width, height=height) for width, height in typed]
        if sheet.is_as_shown:  # each picture keeps its own shape
            first = replace(first, width=None, height=None, longer_side=SHOWN_SIDE)
        return [first, *others]

    def _order_of(self, pictures: Sequence[Named]) -> Order:
        crop = Crop(self._original, self._cropping.genome.view, self._is_edition)
        return Order(pictures, self._sizes(), self._format[0], self._is_separated, crop)

    def order(self) -> Order:
        """Its `made_possible` is what to export."""
        return self._order_of(self._chosen)

    def _size_text(self, width: int, height: int) -> str:
        unit = self.sheet.unit.currentText()
        one_unit = Size(1, 1, unit).pixels_across(self.sheet.dpi.value())
        return f"{round(width / one_unit, 2):g} × {round(height / one_unit, 2):g} {unit}"

    def _seams(self, sizes: Sequence[Print], shown: Genome) -> Iterator[str]:
        seamed = [size for size in sizes if not size.joins(shown)]
        if not seamed:
            yield "Its edges join."
        for size in seamed:
            where = f" at {self._size_text(*size.raster_for(shown)[:2])}" if len(sizes) > 1 else ""
            nearest = self._size_text(*size.nearest_joining(shown))
            yield f"Its edges will not join{where}: the nearest size that does is {nearest}."

    def _notes(self, order: Order, shown: Genome) -> Iterator[str]:
        size = order.sizes[0]
        width, height = size.raster_for(shown)[:2]
        across, down = (
            side / self.sheet.dpi.value() / INCHES_PER_UNIT["cm"] for side in (width, height)
        )
        if FORMATS[order.suffix] not in VECTORS:
            yield f"{width:,} × {height:,} pixels, or"
        yield f"{across:.1f} × {down:.1f} cm."
        if len(order) > 1:
            yield f"{len(order):,} {'folders' if order.separations else 'files'}."
        if shown.mode != self._original.mode:
            own = self._original.mode.capitalize()
            yield f"{own} cannot do this, so it is shown in {shown.mode}."
        elif not order.medium.can_take(self._original):
            yield "Parts that cannot do this are shown in the nearest style that can."
        restyled = sum(not order.medium.can_take(each) for _, each in order.pictures)
        if restyled and len(order.pictures) > 1:
            yield f"{restyled:,} of the pictures will take the nearest style that can do this."
        if shown.symmetry.pattern:
            yield from self._seams(order.sizes, shown)
        if size.transparent and not (shown.figure or shown.style.flat):
            yield "It fills the frame, so no ground shows."

    def describe(self) -> str:
        alone = self._order_of([("", self._original)]).made_possible()
        try:
            alone.check()
        except OptionError:
            self.loupe.show_print(None)
            raise
        shown = alone.pictures[0][1]
        raster = alone.sizes[0].raster_for(shown)
        self.preview.aspect, self.preview.reach = raster.width / raster.height, raster.reach
        self.preview.alpha = self.transparent.isChecked()
        self._cropping.show(shown)
        self.loupe.show_print(
            alone.sizes[0], f"100% of {raster.width:,} × {raster.height:,} pixels"
        )
        return " ".join(self._notes(self.order(), shown))
