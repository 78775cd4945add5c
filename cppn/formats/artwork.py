"""Layers of curves, as SVG and PDF hold them."""

from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import groupby
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.formats.paths import Paths

Curves = NDArray[np.complex128]
"""A start, and then three points for each cubic Bézier."""

STEPS = 10
"""Coordinates are whole numbers, with this many to a cell."""
OPAQUE = 255


class InkLayer(NamedTuple):
    name: str
    color: str
    coats: Sequence[Sequence[Curves]]
    """An ink that is printed twice has two."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """Filled paths, from back to front. Their coordinates are rounded to whole numbers."""

    paths: Paths
    colors: NDArray[np.uint8]
    """Red, green, blue and alpha for each path."""
    reach: int
    """From the origin: it all lies within this."""
    mask: "Drawing | None" = None
    """In greys, laid on white. Where that ends up black, this is clear."""


@dataclass(frozen=True, eq=False)
class Clip:
    rings: Sequence[Curves]
    """In cells, filled by the even-odd rule."""


class Stamp(NamedTuple):
    """A drawing on the page. Stamps may share drawings and clips, which are then written once."""

    drawing: Drawing
    matrix: NDArray[np.float64]
    """From the drawing's coordinates to cells."""
    clips: tuple[Clip, ...] = ()
    shift: complex = 0j
    """In cells. It moves the clips too."""

    @property
    def transform(self) -> list[float]:
        """In the order that both formats use."""
        return list((STEPS * self.matrix[:2].T).ravel().tolist())


class MarkLayer(NamedTuple):
    name: str
    stamps: Sequence[Stamp]


Layer = InkLayer | MarkLayer


class Artwork(NamedTuple):
    inches: tuple[float, float]
    cells: tuple[int, int]
    ground: InkLayer | None
    layers: Sequence[Layer]
    """From the lowest. Several may have one name, where an ink lies both under marks and over."""
    multiplies: bool = False
    """Whether neighbouring ink layers darken one another. They never mix with anything else."""
    pen: float | None = None
    """If the curves are strokes, their width in cells."""

    @property
    def size(self) -> tuple[int, int]:
        return STEPS * self.cells[0], STEPS * self.cells[1]

    @property
    def millimetres(self) -> tuple[float, float]:
        return 25.4 * self.inches[0], 25.4 * self.inches[1]

    @property
    def stamps(self) -> list[Stamp]:
        return [s for each in self.layers if isinstance(each, MarkLayer) for s in each.stamps]

    @property
    def uses(self) -> Counter[Drawing]:
        return Counter(each.drawing for each in self.stamps)

    def groups(self) -> Iterator[tuple[bool, list[Layer]]]:
        """Runs of layers, and whether those darken one another."""
        for mixes, layers in groupby(
            self.layers, lambda each: self.multiplies and isinstance(each, InkLayer)
        ):
            yield mixes, list(layers)


def whole_numbers(curves: Curves) -> NDArray[np.int64]:
    """A row of x and y for each point."""
    return np.asarray(np.rint(STEPS * curves.view(float).reshape(-1, 2)), np.int64)
