"""Choosing what a print is to be, beside a preview of it that can be panned and zoomed."""

from collections.abc import Sequence
from dataclasses import replace
from functools import lru_cache

from PySide6.QtWidgets import QLineEdit, QWidget

from cppn.evolution.styling import locked_to, with_style
from cppn.export import Print
from cppn.export.orders import Order
from cppn.export.printing import FORMATS, HOLDERS, VECTORS, Content
from cppn.export.sizes import parse_size
from cppn.export.still import SEPARATION_FORMATS
from cppn.model.genome import Genome
from cppn.styles import STYLES
from cppn.workspace import Editor
from cppn_app.dialogs.export_base import Control, ExportDialog
from cppn_app.dialogs.sheet_size import USUAL_SIDE, SheetSize
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import check_box, choices, described
from cppn_app.workers.render_queue import RenderQueue

Named = tuple[str, Genome]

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
_SEPARATIONS = "Separations, a file for each ink"
_CONTENTS: dict[str, Content] = {
    "The picture": "picture",
    _SEPARATIONS: "picture",
    "Indexed, in exactly its inks": "indexed",
    "Strokes for a pen plotter": "strokes",
    "Height map": "height",
    "Normal map": "normal",
}
_WITH_STROKES = next(name for name, style in STYLES.items() if style.has_strokes)
_WITH_SURFACE = next(name for name, style in STYLES.items() if style.has_surface)


@lru_cache(maxsize=8)
def _in_style(genome: Genome, name: str) -> Genome:
    if name == genome.mode:
        return genome
    styled = with_style(genome, name)
    return locked_to(styled, styled.palette) if styled.style.flat else styled


class PictureDialog(ExportDialog):
    def __init__(
        self,
        parent: QWidget,
        queue: RenderQueue,
        pictures: Sequence[Named],
        picks: Sequence[Named] = (),
    ) -> None:
        """`picks` are offered in place of the one picture."""
        self._cropping = Editor(lambda *_: None)
        self.preview = described(
            Canvas(self._cropping, queue), "Crop", "Drag to pan, and wheel to zoom"
        )
        title = "Export Picture" if len(pictures) == 1 else f"Export {len(pictures)} Pictures"
        super().__init__(parent, title, self.preview)
        self._pictures, self._picks, self._original = pictures, picks, pictures[0][1]
        self._cropping.show(self._original)
        self.content = choices("Export", "What the file holds")
        self.content.addItems(list(_CONTENTS))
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
        self.form.setRowVisible(self.all_picks, len(picks) > 1)
        self.form.setRowVisible(self.sheet.repeat, bool(self._original.symmetry.pattern))
        self.content.currentIndexChanged.connect(self._choose_a_format)
        own: dict[str, Control] = {
            "content": self.content,
            "format": self.format,
            "also": self.also,
            "dither": self.dither,
        }
        self.remember("picture", own | self.sheet.controls)
        for signal in (self.sheet.changed, self.also.textChanged, self.all_picks.toggled):
            signal.connect(self.refresh)
        self.sheet.ratio.refused.connect(self.summary.setText)
        self.finished.connect(self.preview.stop)
        self.sheet.adopt()

    @property
    def _is_separated(self) -> bool:
        return self.content.currentText() == _SEPARATIONS

    @property
    def _content(self) -> Content:
        return _CONTENTS.get(self.content.currentText(), "picture")

    @property
    def _format(self) -> tuple[str, int]:
        return _FORMATS.get(self.format.currentText(), _FORMATS["PNG"])

    def _choose_a_format(self) -> None:
        holders = SEPARATION_FORMATS if self._is_separated else HOLDERS[self._content]
        if FORMATS[self._format[0]] not in holders:
            self.format.setCurrentText(holders[0])

    def _styled(self, genome: Genome) -> Genome:
        """In the nearest style that can give what is asked for."""
        style, content = genome.style, self._content
        if content == "strokes":
            return genome if style.has_strokes else _in_style(genome, _WITH_STROKES)
        if content in ("height", "normal"):
            return genome if style.has_surface else _in_style(genome, _WITH_SURFACE)
        needs_inks = (
            self._is_separated or content == "indexed" or FORMATS[self._format[0]] in VECTORS
        )
        return _in_style(genome, style.nearest_flat) if needs_inks and not style.flat else genome

    @property
    def _chosen(self) -> Sequence[Named]:
        return self._picks if self.all_picks.isChecked() else self._pictures

    def _sizes(self, genomes: Sequence[Genome]) -> list[Print]:
        sheet = self.sheet
        are_patterns = all(genome.symmetry.pattern for genome in genomes)
        first = Print(
            *sheet.pixels,
            self.samples.currentData(),
            self._format[1],
            self.dither.isChecked(),
            sheet.dpi.value(),
            transparent=self.transparent.isChecked(),
            content=self._content,
            repeat=sheet.repeat_pixels if are_patterns else None,
        )
        typed = (
            parse_size(each).pixels(sheet.dpi.value())
            for each in self.also.text().split(",")
            if each.strip()
        )
        others = [replace(first, width=width, height=height) for width, height in typed]
        if sheet.is_as_shown:  # each picture keeps its own shape
            first = replace(first, width=None, height=None, longer_side=USUAL_SIDE)
        return [first, *others]

    def order(self, *, first_only: bool = False) -> Order:
        """The crop is given to every picture that had the same framing, such as a colourway."""
        view, shown = self._cropping.genome.view, self._original

        def finished(genome: Genome) -> Genome:
            is_twin = (genome.nodes, genome.view) == (shown.nodes, shown.view)
            return replace(self._styled(genome), view=view) if is_twin else self._styled(genome)

        sizes = self._sizes([genome for _, genome in self._chosen])
        named = [("", shown)] if first_only else self._chosen
        return Order(
            [(name, finished(each)) for name, each in named],
            sizes,
            self._format[0],
            self._is_separated,
        )

    def describe(self) -> str:
        order = self.order(first_only=True)
        order.check()
        genome, size = order.pictures[0][1], order.sizes[0]
        raster = size.raster_for(genome)
        self.preview.aspect, self.preview.reach = raster.width / raster.height, raster.reach
        self.preview.alpha = size.transparent
        self._cropping.show(genome)
        across, down = (side / self.sheet.dpi.value() * 2.54 for side in raster[:2])
        old = self._original.mode
        count = len(self._chosen) * len(order.sizes)
        notes = {
            f"{raster.width:,} × {raster.height:,} pixels, or": FORMATS[order.suffix]
            not in VECTORS,
            f"{across:.1f} × {down:.1f} cm.": True,
            f"{count:,} {'folders' if order.separations else 'files'}.": count > 1,
            f"{old.capitalize()} cannot do this, so it is shown in {genome.mode}.": genome.mode
            != old,
            "Its edges join."
            if size.joins(genome)
            else "Its edges will not join.": genome.symmetry.pattern,
            "It fills the frame, so no ground shows.": size.transparent
            and not (genome.figure or genome.style.flat),
        }
        return " ".join(text for text, applies in notes.items() if applies)
