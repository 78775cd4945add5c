"""The controls that say how large a print is."""

from PySide6.QtCore import QObject, QSignalBlocker, Signal
from PySide6.QtWidgets import QDoubleSpinBox, QFormLayout, QSpinBox

from cppn.export.sizes import INCHES_PER_UNIT, Size
from cppn.model.view import size_for
from cppn_app.dialogs.remembering import Control
from cppn_app.widgets.aspect_box import SHAPES, AspectBox
from cppn_app.widgets.controls import button, choices, described, row, set_quietly, times

_SHOWN_SIDE = 3000
_DECIMALS = {"px": 0, "mm": 1, "cm": 2, "in": 3}
_PRESETS = {
    "Full HD screen": (1920, 1080, "px"),
    "4K screen": (3840, 2160, "px"),
    "Phone": (1290, 2796, "px"),
    "Square post": (1080, 1080, "px"),
    "A5": (14.8, 21, "cm"),
    "A4": (21, 29.7, "cm"),
    "A3": (29.7, 42, "cm"),
    "A2": (42, 59.4, "cm"),
    "A1": (59.4, 84.1, "cm"),
    "A0": (84.1, 118.9, "cm"),
    "US Letter": (8.5, 11, "in"),
    "Poster, 24 × 36 in": (24, 36, "in"),
    "Fabric, 140 × 100 cm": (140, 100, "cm"),
}


class SheetSize(QObject):
    changed = Signal()

    def __init__(self, form: QFormLayout, aspect: float) -> None:
        super().__init__(form)
        self._own_aspect = aspect
        self._presets: dict[str, tuple[float, float, str]] = {}
        self._unit, self._aspect = "px", aspect
        self.preset = choices("Preset", "A screen or a paper size")
        self.preset.setPlaceholderText("Custom")
        self.sides = [
            described(QDoubleSpinBox(maximum=999_999), name) for name in ("Width", "Height")
        ]
        self.unit = choices(
            "Unit", "What sizes are measured in", ((u, u) for u in ("px", "mm", "cm", "in"))
        )
        self.ratio = AspectBox("Ratio", "The height follows", SHAPES)
        self.dpi = described(
            QSpinBox(minimum=1, maximum=10_000, value=300, suffix=" dpi"),
            "Resolution",
            "Dots per inch in print",
        )
        self.repeat = QDoubleSpinBox(maximum=999_999)
        self.repeat.setSpecialValueText("As shown")
        described(self.repeat, "Repeat", "Fill the sheet with repeats that are this wide")
        self.swap = button("Turn", "Swap the width and the height", self._swap)
        form.addRow("Preset", row(self.preset, self.swap))
        form.addRow("Size", row(self.sides[0], times(), self.sides[1], self.unit))
        form.addRow("Ratio", row(self.ratio, self.dpi))
        form.addRow("Repeat", self.repeat)
        self.preset.textActivated.connect(self.settle)
        self.unit.activated.connect(lambda: self._convert(self.unit.currentText()))
        self.ratio.chosen.connect(self._reshape)
        self.repeat.textChanged.connect(self._leave_as_shown)
        self.sides[0].textChanged.connect(self._width_typed)
        self.sides[1].textChanged.connect(self._typed)

    @property
    def controls(self) -> dict[str, Control]:
        width, height = self.sides
        return {
            "unit": self.unit,
            "width": width,
            "height": height,
            "dpi": self.dpi,
            "repeat": self.repeat,
            "preset": self.preset,
        }

    def offer(self, centimetres: float | None) -> None:
        """Real sizes, of which "As shown" is this long. With none, sizes in pixels."""
        chosen, in_pixels = self.preset.currentText(), centimetres is None
        if centimetres is None:
            shown: tuple[float, float, str] = (*size_for(self._own_aspect, _SHOWN_SIDE), "px")
        else:
            height = centimetres / max(self._own_aspect, 1)
            shown = (height * self._own_aspect, height, "cm")
        is_custom = bool(self._presets) and not chosen
        self._presets = {"As shown": shown} | {
            name: size for name, size in _PRESETS.items() if (size[2] == "px") == in_pixels
        }
        with QSignalBlocker(self.preset):
            self.preset.clear()
            self.preset.addItems(list(self._presets))
            self.preset.setCurrentIndex(-1 if is_custom else max(self.preset.findText(chosen), 0))
        if in_pixels != (self._unit == "px"):
            self._convert("px" if in_pixels else "cm")
        self.settle()

    def settle(self) -> None:
        """After a preset is chosen, or the last settings are put back."""
        if preset := self._presets.get(self.preset.currentText()):
            width, height, unit = preset
            self._convert(unit)
            if self.is_as_shown:
                set_quietly(self.repeat, 0)
            self._set(width, height)
        else:
            self._convert(self._unit)

    def adopt(self) -> None:
        """Take the controls' values as they stand."""
        self._unit = self.unit.currentText()
        self.settle()

    @property
    def is_as_shown(self) -> bool:
        return self.preset.currentIndex() == 0

    @property
    def size(self) -> Size:
        return Size(self.sides[0].value(), self.sides[1].value(), self._unit)

    @property
    def pixels(self) -> tuple[int, int]:
        return self.size.pixels(self.dpi.value())

    def _pixels_in(self, unit: str) -> float:
        return 1 if unit == "px" else INCHES_PER_UNIT[unit] * self.dpi.value()

    @property
    def repeat_pixels(self) -> float | None:
        return self.repeat.value() * self._pixels_in(self._unit) or None

    def _set(self, width: float, height: float) -> None:
        for box, value in zip(self.sides, (width, height), strict=True):
            set_quietly(box, value)
        self._show_ratio()

    def _show_ratio(self) -> None:
        width, height = (box.value() for box in self.sides)
        self._aspect = width / height if width and height else 1
        self.ratio.show_aspect(self._aspect)
        self.changed.emit()

    def _leave_as_shown(self) -> None:
        """That is one repeat."""
        if self.is_as_shown and self.repeat.value():
            self._typed()

    def _typed(self) -> None:
        self.preset.setCurrentIndex(-1)
        self._show_ratio()

    def _width_typed(self) -> None:
        """The height follows. The ratio is not read back, or each digit would round it further."""
        self.preset.setCurrentIndex(-1)
        set_quietly(self.sides[1], self.sides[0].value() / self._aspect)
        self.changed.emit()

    def _reshape(self, aspect: float) -> None:
        self._aspect = aspect
        self._width_typed()

    def _swap(self) -> None:
        self.preset.setCurrentIndex(-1)
        self._set(self.sides[1].value(), self.sides[0].value())

    def _convert(self, unit: str) -> None:
        scale, self._unit = self._pixels_in(self._unit) / self._pixels_in(unit), unit
        for box in (*self.sides, self.repeat):
            value = box.value() * scale
            box.blockSignals(True)
            box.setDecimals(_DECIMALS[unit])
            set_quietly(box, value)
        for box in self.sides:
            with QSignalBlocker(box):
                box.setSuffix(" px" if unit == "px" else "")
        self.repeat.setSuffix(f" {unit} wide")
        self.unit.setCurrentText(unit)
        self._show_ratio()
