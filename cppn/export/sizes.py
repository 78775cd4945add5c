"""Sizes as people write them."""

import re
from typing import NamedTuple

from cppn.errors import OptionError, quoted
from cppn.formats.page import MILLIMETRES_TO_AN_INCH

MILLIMETRES = {"in": MILLIMETRES_TO_AN_INCH, "cm": 10, "mm": 1}
INCHES_PER_UNIT = {unit: length / MILLIMETRES["in"] for unit, length in MILLIMETRES.items()}


def to_pixels(length: float, unit: str, dpi: float) -> int:
    """A length in `px`, `in`, `cm` or `mm`."""
    return round(length if unit == "px" else length * INCHES_PER_UNIT[unit] * dpi)


class Size(NamedTuple):
    width: float
    height: float
    unit: str

    def pixels(self, dpi: float) -> tuple[int, int]:
        return to_pixels(self.width, self.unit, dpi), to_pixels(self.height, self.unit, dpi)

    @property
    def millimetres(self) -> tuple[float, float] | None:
        """None if it is in pixels."""
        if self.unit == "px":
            return None
        return self.width * MILLIMETRES[self.unit], self.height * MILLIMETRES[self.unit]

    def pixels_across(self, dpi: float) -> float:
        return self.width * (1 if self.unit == "px" else INCHES_PER_UNIT[self.unit] * dpi)


def parse_size(text: str) -> Size:
    number = r"(\d{1,12}(?:\.\d+)?)"
    match = re.fullmatch(
        rf"{number}(?:\s*[x×]\s*{number})?\s*(px|cm|mm|in)?", text.strip().lower().replace(",", ".")
    )
    if not match:
        raise OptionError(f"{quoted(text)} is not a size such as 1920x1080 or 30x20cm")
    size = Size(float(match[1]), float(match[2] or match[1]), match[3] or "px")
    if size.unit == "px" and (size.width % 1 or size.height % 1):
        raise OptionError(f"{quoted(text)} needs whole pixels, or a unit such as cm")
    return size


def parse_sizes(text: str) -> list[Size]:
    """A comma with no space after it is a decimal one."""
    return [parse_size(each) for each in re.split(r";|,(?:\s|$)", text) if each.strip()]
