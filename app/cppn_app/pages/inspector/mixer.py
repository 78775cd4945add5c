"""One colour, as a hex code and as hue, saturation and lightness."""

import re

from PySide6.QtGui import QColor

from cppn_app.widgets.controls import described, slider
from cppn_app.widgets.field import Field

_HEX = re.compile(r"#?([0-9a-f]{3}|[0-9a-f]{6})", re.IGNORECASE)
_GROOVE_STOPS = 7
_GROOVE_LIGHTNESS = (30, 70)  # nearer to black or white, no hue would show


def typed_color(text: str) -> str:
    """As #rrggbb. What is no hex code is left for the palette to refuse."""
    match = _HEX.fullmatch(text.strip())
    return QColor(f"#{match[1]}").name() if match else text


def _mixed(hue: int, saturation: int, lightness: int) -> str:
    return QColor.fromHslF(hue / 360, saturation / 100, lightness / 100).name()


class Mixer:
    def __init__(self) -> None:
        self.hex = described(Field(), "Hex", "The selected colour's code, such as #ff8800")
        self.channels = [
            slider("Hue", "Turns the selected colour round the colour wheel", 0, 359, "°"),
            slider("Saturation", "Takes the selected colour from grey to vivid", 0, 100, "%"),
            slider("Lightness", "Takes the selected colour from black to white", 0, 100, "%"),
        ]

    @property
    def mixed(self) -> str:
        return _mixed(*(channel.value() for channel in self.channels))

    def show_color(self, name: str) -> None:
        self.hex.show_text(name)
        if name != self.mixed:  # a grey would otherwise lose the hue that it was given
            color = QColor(name)
            hue = max(color.hslHueF(), 0)
            numbers = 360 * hue, 100 * color.hslSaturationF(), 100 * color.lightnessF()
            for channel, number in zip(self.channels, numbers, strict=True):
                channel.field.show_number(number)
        self._tint_grooves()

    def _tint_grooves(self) -> None:
        """Each shows the colours that its slider leads to."""
        for index, channel in enumerate(self.channels):
            values, stops = [each.value() for each in self.channels], []
            values[2] = min(max(values[2], _GROOVE_LIGHTNESS[0]), _GROOVE_LIGHTNESS[1])
            for step in range(_GROOVE_STOPS):
                along = step / (_GROOVE_STOPS - 1)
                values[index] = round(channel.maximum() * along)
                stops.append(f"stop:{along:.3f} {_mixed(*values)}")
            fill = f"qlineargradient(x1:0, y1:0, x2:1, y2:0, {', '.join(stops)})"
            channel.setStyleSheet(
                f"QSlider::groove:horizontal {{ height: 5px; background: {fill} }}"
            )
