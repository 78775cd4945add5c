"""Puts traced shapes on the picture's plane, as curves."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import dataclass
from fractions import Fraction
from typing import Self

import numpy as np
import shapely
from shapely import Geometry, LinearRing, Polygon

from cppn.errors import FormatError, GenomeError
from cppn.maths.curve_fitting import fit_loop
from cppn.maths.polygons import points_of
from cppn.model.outline import MOST_CURVES, Loop, Outline, straight_loop
from cppn.model.view import ASPECT_RANGE
from cppn.sketching.reading.grids import Size
from cppn.sketching.reading.layers import Layer
from cppn.sketching.reading.polygons import pieces_of, width_of

TOO_LONG = "it is too long and thin: the limit is 8:1"
_LONGEST = ASPECT_RANGE[1]
_RUN_ON = _LONGEST + 0.5  # on the plane, which is past the edge of the widest picture
_MARGIN = 0.35  # of a trimmed drawing's shorter side
_OUTSIDE = 1  # pixel past the edge, where a shape's breadth is taken
_INSIDE = 0.01  # of the longer side, where a shape that only grazes the edge is far broader
_GRAZING = 0.75
_SPANNING = 0.97
_LOOSEST, _CURVE_LENGTHS = 1.2, (14, 100)  # in pixels
_FEW_CURVES, _LOOSENING, _FAR_FEWER = 12, 2.2, 0.55
_LONGEST_EDGE = 150_000  # in tolerances. Longer ones are fitted more loosely, to bound the work
_MOST_CURVES = 0.9 * MOST_CURVES  # a title may follow
_BLURS = 0, 1.5, 4, 10  # in pixels
_SPECK = 3  # in blurs: the side of a square


def _band(size: Size, side: int, depth: float) -> Polygon:
    """A pixel's breadth along the top, right, bottom or left, so far inside the page."""
    width, height = size
    far = _OUTSIDE + 1
    return [
        shapely.box(-far, depth - 1, width + far, depth),
        shapely.box(width - depth, -far, width - depth + 1, height + far),
        shapely.box(-far, height - depth, width + far, height - depth + 1),
        shapely.box(depth - 1, -far, depth, height + far),
    ][side]


def contact(area: Geometry, size: Size) -> list[float]:
    """The share of the top, the right, the bottom and the left that it touches."""
    page = shapely.box(0, 0, *size)
    if shapely.contains_properly(page, area.envelope):
        return [0.0] * 4
    return [(area & _band(size, side, 1) & page).area / size[side % 2] for side in range(4)]


def spans_a_side(contacts: list[float]) -> bool:
    return max(contacts) > _SPANNING


def cut_sides(area: Geometry, size: Size, contacts: list[float]) -> list[int]:
    """Those at which a figure is cut off, and does not just end, as a tightly cropped one does."""
    top, right, bottom, left = (each > 0 for each in contacts)
    is_between = (top and bottom) or (left and right)
    if min(contacts) > 0 or (is_between and not spans_a_side(contacts)):
        return []
    return [
        side
        for side, share in enumerate(contacts)
        if share > 0
        and share * size[side % 2] > _GRAZING * (area & _band(size, side, _INSIDE * max(size))).area
    ]


def _fitted(ring: LinearRing, tolerance: float, breadth: float) -> Loop:
    """If a looser fit needs far fewer curves, the rest were following noise."""
    points = points_of(ring)
    loop = fit_loop(points, tolerance)
    expected = max(_FEW_CURVES, ring.length / np.clip(breadth, *_CURVE_LENGTHS))
    while tolerance < _LOOSEST and len(loop) / 3 > expected:
        tolerance *= _LOOSENING
        looser = fit_loop(points, tolerance)
        if len(looser) > _FAR_FEWER * len(loop):
            break
        loop = looser
    return loop


@dataclass(frozen=True)
class Frame:
    """What the picture shows of a page."""

    page: Size
    centre: complex
    size: complex

    @classmethod
    def whole(cls, page: Size) -> Self:
        if max(page) > _LONGEST * min(page):
            raise FormatError(TOO_LONG)
        return cls(page, complex(*page) / 2, complex(*page))

    @classmethod
    def around(cls, page: Size, figure: Geometry) -> Self:
        """The whole page; or if that is too long, the figure with margins that make it fit."""
        if max(page) <= _LONGEST * min(page):
            return cls.whole(page)
        left, top, right, bottom = (figure.envelope & shapely.box(0, 0, *page)).bounds
        sides = np.array([right - left, bottom - top])
        sides += 2 * _MARGIN * sides.min()
        sides = np.maximum(sides, sides.max() / _LONGEST)
        return cls(page, complex(left + right, top + bottom) / 2, complex(*sides))

    @property
    def aspect(self) -> float:
        aspect = self.size.real / self.size.imag
        simple = float(Fraction(aspect).limit_denominator(32))  # shrinking has rounded the sides
        aspect = simple if abs(simple / aspect - 1) * self._unit < 0.3 else aspect
        return min(max(aspect, ASPECT_RANGE[0]), _LONGEST)

    @property
    def _unit(self) -> float:
        return min(self.size.real, self.size.imag) / 2

    def _run_on(self, area: Geometry, side: int) -> list[Loop]:
        """Bars from where it leaves the page, on outwards. At a corner they spread both ways."""
        bars, far = [], _RUN_ON * self._unit
        for piece in pieces_of(area & _band(self.page, side, -_OUTSIDE)):
            left, top, right, bottom = piece.bounds
            left = self.centre.real - far if left < -_OUTSIDE else left
            top = self.centre.imag - far if top < -_OUTSIDE else top
            right = self.centre.real + far if right > self.page[0] + _OUTSIDE else right
            bottom = self.centre.imag + far if bottom > self.page[1] + _OUTSIDE else bottom
            bar = shapely.box(left, top, right, bottom)
            bars.append(straight_loop(points_of(bar)[:-1]))
        return bars

    def _outline(self, layer: Layer, cut: list[int], blur: float) -> Outline | None:
        """What is finer than the blur may be lost."""
        area = shapely.multipolygons(layer.pieces)
        beyond = [2 * _OUTSIDE if side in cut else 0 for side in range(4)]
        width, height = self.page
        kept = shapely.box(-beyond[3], -beyond[0], width + beyond[1], height + beyond[2])
        if not kept.contains(area.envelope):
            area = area & kept
        rings = shapely.get_rings(shapely.orient_polygons(pieces_of(area)))
        rings = rings[shapely.area(shapely.polygons(rings)) >= (_SPECK * blur) ** 2]
        tolerance = max(layer.tolerance + blur, area.length / _LONGEST_EDGE)
        breadth = width_of(area) if len(rings) else 0
        loops = [_fitted(ring, tolerance, breadth) for ring in rings]
        loops += [bar for side in cut for bar in self._run_on(area, side)]
        if not loops:
            return None
        return Outline.around((loop - self.centre) / self._unit for loop in loops)

    def outlines(self, layers: Sequence[Layer], cut: list[int]) -> list[Outline | None]:
        """Each runs on past the sides at which it is `cut`, and ends at the others.

        They are fitted more loosely if one picture could not hold them.
        """
        for blur in _BLURS:
            with suppress(GenomeError):  # one alone has too many curves, or is too tangled
                found = [self._outline(each, cut, blur) for each in layers]
                if sum(each.curve_count for each in found if each) <= _MOST_CURVES:
                    return found
        raise FormatError("it is too intricate to be read as shapes")
