"""A drawn shape, or some lettering, as closed curves."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache
from typing import Literal, Self, get_args

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cppn.errors import GenomeError, quoted
from cppn.maths import Value
from cppn.maths.arcs import arcs_along
from cppn.maths.beziers import points_on
from cppn.maths.distances import Distances
from cppn.model.records import Record

Loop = NDArray[np.complex128]
"""Three points for each cubic Bézier: its start and its two handles. The last ends at the first."""
Alignment = Literal["left", "centre", "right"]

MOST_CURVES = 20_000
"""In one picture. It is about a thousand letters."""
FARTHEST = 1000.0
_SMALLEST = 1e-4
_REMEMBERED = 64

# These are part of the file format.
_DIGITS = 5
_TOLERANCE = 1.5e-4  # of its longer half-side, or of 1 if that is less
_LEAST_DEPTH = 0.06  # likewise
_MOST_DEPTH = 0.8  # a sea runs on far past the frame, and is no deeper for that

_LOOKS, _ASIDE = 7, 1e-3  # at so many places round a loop, and so far to either side
_WORKING_SIZE = 1000.0  # Skia's tolerances suit coordinates of about this size


@dataclass(frozen=True)
class Lettering:
    """What was typed. The curves are what is drawn, so a picture needs no font."""

    text: str
    font: str = ""
    """Its family's name."""
    face: str = ""
    """Such as Bold Italic."""
    alignment: Alignment = "centre"

    def __post_init__(self) -> None:
        if self.alignment not in get_args(Alignment):
            raise GenomeError(
                f"lettering is aligned left, centre or right, not {quoted(str(self.alignment))}"
            )


def check_curves(count: int) -> None:
    if count > MOST_CURVES:
        raise GenomeError(f"too many curves: the limit is {MOST_CURVES:,}, or about 1,000 letters")


def straight_loop(corners: ArrayLike) -> Loop:
    """A polygon, from its corners as complex numbers."""
    starts = np.asarray(corners, np.complex128)
    steps = np.roll(starts, -1) - starts
    return np.column_stack([starts, starts + steps / 3, starts + 2 * steps / 3]).ravel()


def curves_of(loop: Loop) -> NDArray[np.complex128]:
    """A row of four points for each."""
    thirds = loop.reshape(-1, 3)
    return np.column_stack([thirds, np.roll(thirds[:, 0], -1)])


def _cubics(points: list[complex]) -> list[complex]:
    """The start and handles of a line, a quadratic or a cubic."""
    start, *handles, end = points
    if len(handles) == 2:
        return [start, *handles]
    middle = handles[0] if handles else (start + end) / 2
    return [start, (start + 2 * middle) / 3, (end + 2 * middle) / 3]


def _untangled(loops: Iterable[Loop], even_odd: bool) -> Iterator[Loop]:
    """The same area, with no edge left inside it. Holes run the other way round."""
    import pathops

    fill = pathops.FillType.EVEN_ODD if even_odd else pathops.FillType.WINDING
    path = pathops.Path(fillType=fill)
    for loop in loops:
        path.moveTo(loop[0].real, loop[0].imag)
        for curve in curves_of(loop):
            path.cubicTo(*curve[1:].view(float).tolist())
        path.close()
    try:
        path.simplify(fix_winding=True, clockwise=False)
    except pathops.PathOpsError as error:
        raise GenomeError("the outline is too tangled to fill") from error
    for contour in path.contours:
        strokes = [[complex(*each) for each in points] for _, points in contour if points]
        (first,), *rest = strokes
        at, points = first, []
        for stroke in rest:
            points += _cubics([at, *stroke])
            at = stroke[-1]
        if at != first:
            points += _cubics([at, first])
        yield np.array(points)


@dataclass(frozen=True, eq=False)
class Outline(Record):
    """Closed loops. What lies within an odd number of them is inside."""

    loops: tuple[tuple[complex, ...], ...]
    lettering: Lettering | None = None

    def __post_init__(self) -> None:
        check_curves(self.curve_count)
        loops = [np.asarray(each, np.complex128) for each in self.loops]
        if not loops or any(len(each) == 0 or len(each) % 3 for each in loops):
            raise GenomeError("an outline needs loops, with three points for each curve")
        if not all((abs(each) <= FARTHEST).all() for each in loops):
            raise GenomeError(f"an outline's point is out of range: use up to {FARTHEST:,.0f}")
        self.settle(loops=tuple(tuple((each.round(_DIGITS) + 0.0).tolist()) for each in loops))
        if min(self.half_size.real, self.half_size.imag) < _SMALLEST:
            raise GenomeError("an outline has no inside")

    @classmethod
    def around(
        cls,
        loops: Iterable[ArrayLike],
        *,
        even_odd: bool = False,
        lettering: Lettering | None = None,
    ) -> Self:
        """What any loops fill, though they overlap or run either way."""
        given = [np.asarray(each, np.complex128) for each in loops]
        size = max((abs(each).max(initial=0) for each in given), default=0)
        if not 0 < size < np.inf:
            raise GenomeError("an outline has no inside")
        scale = _WORKING_SIZE / size
        clean = _untangled((scale * each for each in given if len(each)), even_odd)
        return cls(tuple(tuple(each / scale) for each in clean), lettering)

    @cached_property
    def curve_count(self) -> int:
        return sum(map(len, self.loops)) // 3

    @cached_property
    def curves(self) -> list[NDArray[np.complex128]]:
        """For each loop, a row of four points for each curve."""
        return [curves_of(np.array(each)) for each in self.loops]

    def polygons(self, steps: int = 12) -> list[NDArray[np.complex128]]:
        """Points along each loop, so many to a curve."""
        return [points_on(each, np.arange(steps) / steps).ravel() for each in self.curves]

    @cached_property
    def _corners(self) -> tuple[complex, complex]:
        points = np.concatenate(self.polygons())
        x, y = points.real, points.imag
        return complex(x.min(), y.min()), complex(x.max(), y.max())

    @property
    def centre(self) -> complex:
        """Of the box around it."""
        return sum(self._corners) / 2

    @property
    def half_size(self) -> complex:
        least, most = self._corners
        return (most - least) / 2

    @property
    def _unit(self) -> float:
        """A line of lettering is long, but its letters are no larger for that."""
        return min(max(self.half_size.real, self.half_size.imag), 1)

    def _inner_sides(self, polygons: list[NDArray[np.complex128]]) -> NDArray[np.int_]:
        """1 or -1 for each loop, by the hand on which the inside lies. It may run either way."""
        if len(polygons) == 1:
            return np.ones(1, int)
        places = [np.arange(_LOOKS) * (len(each) - 1) // _LOOKS for each in polygons]
        starts, ends = (
            np.array([each[at + step] for each, at in zip(polygons, places, strict=True)])
            for step in (0, 1)
        )
        aside = 1j * _ASIDE * self._unit * np.exp(1j * np.angle(ends - starts))
        left, right = (self.distance_at(z.real, z.imag) for z in (starts + aside, starts - aside))
        return np.where((left - right).sum(axis=1) > 0, 1, -1)

    @cached_property
    def depth(self) -> float:
        """About how far its heart is from its edge: a disc's radius, or a stroke's width."""
        area = length = 0.0
        polygons = self.polygons()
        for points, side in zip(polygons, self._inner_sides(polygons), strict=True):
            after = np.roll(points, -1)
            area += side * (points.real * after.imag - points.imag * after.real).sum() / 2
            length += np.abs(after - points).sum()
        depth = min(max(2 * abs(area) / length, _LEAST_DEPTH * self._unit), _MOST_DEPTH)
        return float(f"{depth:.3g}")

    def distance_at(self, x: Value, y: Value) -> Value:
        """Above 0 inside."""
        return _distances(self).at(x, y)

    def placed(self, scale: complex = 1, shift: complex = 0) -> Self:
        loops = tuple(tuple(scale * point + shift for point in loop) for loop in self.loops)
        return replace(self, loops=loops)


@lru_cache(maxsize=_REMEMBERED)
def _distances(outline: Outline) -> Distances:
    """Every picture that has this outline shares them."""
    arcs = arcs_along(outline.curves, _TOLERANCE * outline._unit)
    return Distances(arcs, outline.centre, outline.half_size, outline._unit)
