"""Choosing a print's size and quality, beside a preview of exactly what it will hold."""

from dataclasses import replace

from PySide6.QtWidgets import QCheckBox, QDoubleSpinBox, QSpinBox, QWidget

from cppn.export import Print, to_pixels
from cppn.export.still import INCHES_PER_UNIT
from cppn.model.canvas import size_for
from cppn.model.genome import Genome
from cppn_app.dialogs.export_base import ExportDialog
from cppn_app.widgets.controls import button, choices, described, label, row, set_quietly
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import RenderQueue

_USUAL_SIDE = 3000
_AS_SHOWN = "As shown"
_PRESETS = {
    "Full HD screen": (1920, 1080, "px"),
    "4K screen": (3840, 2160, "px"),
    "Phone": (1290, 2796, "px"),
    "Square post": (1080, 1080, "px"),
    "A4": (21, 29.7, "cm"),
    "A3": (29.7, 42, "cm"),
    "A2": (42, 59.4, "cm"),
    "A1": (59.4, 84.1, "cm"),
    "A0": (84.1, 118.9, "cm"),
    "US Letter": (8.5, 11, "in"),
    "Poster, 24 × 36 in": (24, 36, "in"),
}
_FORMATS = {
    "PNG": (".png", 8),
    "PNG, 16 bits": (".png", 16),
    "JPEG": (".jpg", 8),
    "WebP": (".webp", 8),
}


class PictureDialog(ExportDialog):
    def __init__(self, parent: QWidget, queue: RenderQueue, genome: Genome, count: int = 1) -> None:
        self.preview = PictureView(queue)
        title = "Export Picture" if count == 1 else f"Export {count} Pictures"
        super().__init__(parent, title, self.preview, samples=3)
        self._genome, self._unit = genome, "px"
        self._tile = genome.symmetry.pattern and genome.aspect
        as_shown = (*size_for(genome.aspect, _USUAL_SIDE), "px")
        self._presets = {_AS_SHOWN: as_shown, **_PRESETS}
        self.preset = choices("Preset", "A screen or a paper size")
        self.preset.addItems(list(self._presets))
        self.preset.setPlaceholderText("Custom")
        self.sides = [
            described(QDoubleSpinBox(maximum=999_999), name) for name in ("Width", "Height")
        ]
        self.unit = choices(
            "Unit", "What the size is measured in", ((u, u) for u in ("px", "cm", "in"))
        )
        self.dpi = described(
            QSpinBox(minimum=1, maximum=10_000, value=300, suffix=" dpi"),
            "Resolution",
            "Dots per inch in print",
        )
        self.format = choices("Format", "Only a PNG carries its genome, to open and breed again")
        self.format.addItems(list(_FORMATS))
        self.dither = described(
            QCheckBox("Dither against banding"),
            "Dither",
            "Add faint noise that hides steps in slow gradients",
        )
        self.swap = button("Turn", "Swap the width and the height", self._swap)

        self.form.addRow("Preset", row(self.preset, self.swap))
        self.form.addRow("Size", row(self.sides[0], label("×"), self.sides[1], self.unit))
        self.form.addRow("Resolution", self.dpi)
        self.form.addRow("Format", self.format)
        self.form.addRow("", self.dither)
        self._set_size(*as_shown)
        self.finish_form()
        self.preset.textActivated.connect(lambda name: self._set_size(*self._presets[name]))
        self.unit.activated.connect(self._convert)
        for side in self.sides:
            side.valueChanged.connect(lambda: self.preset.setCurrentIndex(-1))
            side.valueChanged.connect(self.refresh)
        self.dpi.valueChanged.connect(self.refresh)
        self.format.currentIndexChanged.connect(self.refresh)
        self.finished.connect(lambda: self.preview.show_genome(None))

    def _set_size(self, width: float, height: float, unit: str) -> None:
        self._unit = unit
        self.unit.setCurrentText(unit)
        for box, value in zip(self.sides, (width, height), strict=True):
            box.blockSignals(True)
            box.setDecimals(0 if unit == "px" else 2)
            set_quietly(box, value)
        self.refresh()

    def _swap(self) -> None:
        self.preset.setCurrentIndex(-1)
        self._set_size(self.sides[1].value(), self.sides[0].value(), self._unit)

    def _convert(self) -> None:
        size, unit = self.size_chosen.raster_for(self._genome), self.unit.currentText()
        scale = 1 if unit == "px" else 1 / self.dpi.value() / INCHES_PER_UNIT[unit]
        self._set_size(size.width * scale, size.height * scale, unit)

    @property
    def suffix(self) -> str:
        return _FORMATS[self.format.currentText()][0]

    @property
    def size_chosen(self) -> Print:
        dpi, depth = self.dpi.value(), _FORMATS[self.format.currentText()][1]
        width, height = (to_pixels(box.value(), self._unit, dpi) for box in self.sides)
        return Print(width, height, self.samples.currentData(), depth, self.dither.isChecked(), dpi)

    def size_of(self, genome: Genome) -> Print:
        """In a batch that is exported as shown, each picture keeps its own shape."""
        if self.preset.currentText() != _AS_SHOWN:
            return self.size_chosen
        width, height = size_for(genome.aspect, _USUAL_SIDE)
        return replace(self.size_chosen, width=width, height=height)

    def describe(self) -> str:
        self.size_chosen.format_for(self._genome, "picture" + self.suffix)
        size = self.size_chosen.raster_for(self._genome)
        self.preview.show_genome(self._genome, size.width / size.height)
        across, down = (side / self.dpi.value() * 2.54 for side in (size.width, size.height))
        text = f"{size.width:,} × {size.height:,} pixels, or {across:.1f} × {down:.1f} cm."
        if self._tile and abs(size.width / size.height / self._tile - 1) > 0.002:
            text += " At this shape the tile will not join seamlessly."
        return text
