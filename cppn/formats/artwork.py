"""Layers of curves, as SVG and PDF hold them."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Curves = NDArray[np.complex128]
"""A start, and then three points for each cubic Bézier."""

STEPS = 10
"""Coordinates are whole numbers, with this many to a cell."""


class InkLayer(NamedTuple):
    name: str
    color: str
    coats: Sequence[Sequence[Curves]]
    """An ink that is printed twice has two."""


class Artwork(NamedTuple):
    inches: tuple[float, float]
    cells: tuple[int, int]
    ground: InkLayer | None
    layers: Sequence[InkLayer]
    multiplies: bool = False
    """Whether the layers darken one another. They never mix with the ground."""
    pen: float | None = None
    """If the curves are strokes, their width in cells."""

    @property
    def size(self) -> tuple[int, int]:
        return STEPS * self.cells[0], STEPS * self.cells[1]

    @property
    def millimetres(self) -> tuple[float, float]:
        """Rounded, so that whole pixels of A4 are A4 again."""
        width, height = (
            round(25.4 * side, 1 if min(self.inches) > 3 else 3) for side in self.inches
        )
        return width, height


def whole_numbers(curves: Curves) -> NDArray[np.int64]:
    """A row of x and y for each point."""
    return np.asarray(np.rint(STEPS * curves.view(float).reshape(-1, 2)), np.int64)
