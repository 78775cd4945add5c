"""Which part of the plane a picture shows, and at what shape."""

import cmath
import math
import re
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

from cppn.errors import GenomeError, OptionError, quoted, require_range
from cppn.model.records import settle_numbers

ASPECT_RANGE = (0.125, 8.0)


def half_size(aspect: float) -> complex:
    """From a picture's centre to its bottom right corner, as u + iv."""
    return complex(max(aspect, 1), max(1 / aspect, 1))


def size_for(aspect: float, longer_side: int, multiple: int = 1) -> tuple[int, int]:
    sides = longer_side * min(aspect, 1), longer_side / max(aspect, 1)
    width, height = (multiple * max(round(side / multiple), 1) for side in sides)
    return width, height


@dataclass(frozen=True)
class View:
    """Rotation is in degrees."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0
    rotation: float = 0.0

    def __post_init__(self) -> None:
        settle_numbers("view", self)
        if self.zoom <= 0:
            raise GenomeError(f"the view's zoom = {self.zoom} is out of range: it must be above 0")

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    @property
    def axis(self) -> complex:
        """What one unit of u moves on the plane."""
        return cmath.rect(1, math.radians(self.rotation % 360)) / self.zoom

    @property
    def is_upright(self) -> bool:
        """Whether the plane's y axis runs down the middle of it."""
        return self.x == self.rotation == 0

    def point(self, uv: complex) -> complex:
        return self.centre + uv * self.axis

    def holding(self, point: complex, at: complex) -> Self:
        """The same zoom and rotation, moved so that `point` of the plane appears at u + iv."""
        centre = point - at * self.axis
        return type(self)(centre.real, centre.imag, self.zoom, self.rotation)


def parse_aspect(text: str) -> float:
    """`16:9`, `16x9`, `16/9` or `1.78`."""
    number = r"\s*(\d{1,9}(?:[.,]\d+)?)\s*"
    match = re.fullmatch(rf"{number}(?:[:x×/]{number})?", text.lower())
    width, height = (
        (float(each.replace(",", ".")) for each in match.groups("1")) if match else (0, 0)
    )
    if not (width and height):
        raise OptionError(f"{quoted(text)} is not a valid aspect: use a ratio such as 16:9")
    require_range("aspect", width / height, *ASPECT_RANGE)
    return width / height


def aspect_text(aspect: float) -> str:
    simple = Fraction(aspect).limit_denominator(40)
    return (
        f"{simple.numerator}:{simple.denominator}"
        if math.isclose(simple, aspect, rel_tol=1e-3)
        else f"{aspect:.3g}:1"
    )
