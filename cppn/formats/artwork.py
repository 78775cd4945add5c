"""Layers of curves, as SVG and PDF hold them."""

from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.formats.page import Page
from cppn.formats.paths import Paths
from cppn.formats.profiles import PrintersProfile
from cppn.rendering.scene.inking import Ink

Curves = NDArray[np.complex128]
"""A start, and three points for each cubic Bézier. With its handles on its ends, it is a line."""

STEPS = 10
"""Coordinates are whole numbers, with this many to a cell."""
OPAQUE = 255


class InkLayer(NamedTuple):
    name: str
    color: str
    coats: Sequence[Sequence[Curves]]
    """An ink that is printed twice has two."""
    multiplies: bool = False
    """Whether it darkens what lies under it, and does not hide that."""


@dataclass(frozen=True, eq=False)
class Drawing:
    """Filled paths, from back to front. Their coordinates are rounded to whole numbers."""

    paths: Paths
    colors: NDArray[np.uint8]
    """Red, green, blue and alpha for each path. See also `Spots`."""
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
    stretch: tuple[float, float] = 1.0, 1.0
    """From those cells to the page's, which may be finer."""

    @property
    def placing(self) -> list[float]:
        """The shift and the stretch, as a transform."""
        (across, down), shift = self.stretch, STEPS * self.shift
        return [across, 0, 0, down, across * shift.real, down * shift.imag]

    @property
    def transform(self) -> list[float]:
        """In the order that both formats use."""
        return list((STEPS * self.matrix[:2].T).ravel().tolist())


class MarkLayer(NamedTuple):
    name: str
    stamps: Sequence[Stamp]


Layer = InkLayer | MarkLayer


class Spots(NamedTuple):
    """Each ink has a plate. A drawing's colour is two of these, the second's share, and alpha."""

    inks: Sequence[Ink]
    tints: Mapping[int, Mapping[int, float]] = {}
    """For each that has no plate of its own, how much it prints on the others'."""


class Film(NamedTuple):
    """All is on one ink's plate, which prints where the artwork is black."""

    name: str


Colorants = Spots | Film | PrintersProfile | None
"""With none, colours are sRGB, as they always are in an SVG."""


class Artwork(NamedTuple):
    page: Page
    cells: tuple[int, int]
    """Of the page's picture, with any bleed."""
    ground: InkLayer | None
    """Under everything. For a pen it is the paper, which is not drawn."""
    layers: Sequence[Layer]
    """From the lowest. Several may have one name, where an ink lies both under marks and over."""
    pen: float | None = None
    """If the curves are strokes, their width in cells."""
    traps: Sequence[InkLayer] = ()
    """Each overprints the layers, and shows only where it is darker."""
    colorants: Colorants = None
    spare_number: int = 100
    """The first for a layer that is no ink's."""

    @property
    def size(self) -> tuple[int, int]:
        return STEPS * self.cells[0], STEPS * self.cells[1]

    @property
    def is_film(self) -> bool:
        return isinstance(self.colorants, Film)

    @property
    def crop_marks_name(self) -> str:
        return f"{self.spare_number + 1} Crop marks"

    @property
    def uses(self) -> Counter[Drawing]:
        marks = (each for each in self.layers if isinstance(each, MarkLayer))
        return Counter(stamp.drawing for each in marks for stamp in each.stamps)


def marks_name(spare_number: int) -> str:
    """Of the layer for marks that must stay in their order, whatever their inks."""
    return f"{spare_number} Marks"


def straight(corners: Curves) -> Curves:
    """Lines from each point to the next."""
    return np.append(corners[0], np.column_stack([corners[:-1], corners[1:], corners[1:]]))


def are_lines(points: NDArray[np.int64]) -> NDArray[np.bool_]:
    """For each curve of some `whole_numbers`."""
    is_at_start = (points[1::3] == points[:-1:3]).all(axis=1)
    return np.asarray(is_at_start & (points[2::3] == points[3::3]).all(axis=1))


def whole_numbers(curves: Curves) -> NDArray[np.int64]:
    """A row of x and y for each point."""
    return np.asarray(np.rint(STEPS * curves.view(float).reshape(-1, 2)), np.int64)
