"""The pixels that a picture is drawn into."""

import operator
from typing import Any, NamedTuple

from numpy.typing import NDArray

from cppn.errors import OptionError, require_range
from cppn.model.view import half_size

Pixels = NDArray[Any]

MAX_SIDE = 100_000
MAX_SAMPLES = 16


class Raster(NamedTuple):
    """A grid of pixels, and how each is sampled and stored."""

    width: int
    height: int
    samples: int | None = 1
    """Points each way in each pixel. With none, it has more of them where they show."""
    depth: int = 8
    dither: bool = False
    aspect: float | None = None
    """The shape of the region shown, where pixels are not to be square."""
    reach: float = 1.0
    """How many times more of the plane it shows each way, as for a sheet of repeats."""
    left_out: int = 0
    """Columns on the right that are not drawn."""

    @property
    def columns(self) -> int:
        return self.width - self.left_out

    def check(self) -> None:
        require_range("width", operator.index(self.width), 1, MAX_SIDE)
        require_range("height", operator.index(self.height), 1, MAX_SIDE)
        if self.samples is not None:
            require_range("samples", operator.index(self.samples), 1, MAX_SAMPLES)
        if self.depth not in (8, 16):
            raise OptionError(f"depth must be 8 or 16, not {self.depth}")

    @property
    def spans(self) -> tuple[float, float]:
        """Twice the pixels to a unit, across and down."""
        if self.aspect is None:
            span = min(self.width, self.height) / self.reach
            return span, span
        half = half_size(self.aspect) * self.reach
        return self.width / half.real, self.height / half.imag

    @property
    def between_samples(self) -> float:
        return 2 / ((self.samples or 1) * min(self.spans))
