"""From coverage to polygons, in pixels from the page's top left corner."""

from collections.abc import Iterable
from itertools import pairwise

import numpy as np
import shapely
from contourpy import FillType, contour_generator
from numpy.typing import NDArray
from shapely import Geometry, LinearRing, Polygon

from cppn.maths.polygons import offset, points_of, polygons_in
from cppn.sketching.reading.grids import Field

OVERHANG = 12
"""How far past the page's edge a shape that touches it is traced, in pixels."""
_EDGE = 0.501  # no byte over 255 is exactly this, so no two rings touch
_MOST_RINGS = 1500
_UNSEEN = 0.04  # in pixels
ROUGH = 0.4
"""How far an edge may be simplified, in pixels, where it is not itself drawn."""


def points_along(ring: LinearRing, step: float) -> NDArray[np.complex128]:
    corners = points_of(ring)
    along = np.append(0, np.abs(np.diff(corners)).cumsum())
    return np.asarray(np.interp(np.arange(0, along[-1], step), along, corners))


def grown(area: Geometry, distance: float) -> Geometry:
    return offset(area.simplify(ROUGH), distance, join_style="mitre", mitre_limit=2)


def pieces_of(area: Geometry) -> list[Polygon]:
    return [each for each in polygons_in(area) if each.area]


def solid(polygon: Polygon) -> Polygon:
    return Polygon(polygon.exterior)


def width_of(polygon: Polygon) -> float:
    """If it is a line."""
    return float(2 * polygon.area / polygon.length)


def extent_of(area: Geometry) -> float:
    left, top, right, bottom = area.bounds
    return float(max(right - left, bottom - top))


def union_of(areas: Iterable[Geometry]) -> Geometry:
    return shapely.disjoint_subset_union_all(list(areas))


def traced(coverage: Field, speck: float) -> list[Polygon]:
    """Where the coverage is over a half. Islands and holes of less area than `speck` are lost."""
    is_inside = coverage > _EDGE
    rows, columns = np.flatnonzero(is_inside.any(axis=1)), np.flatnonzero(is_inside.any(axis=0))
    if len(rows) == 0:
        return []
    top, left = max(rows[0] - 1, 0), max(columns[0] - 1, 0)
    part = np.pad(coverage[top : rows[-1] + 2, left : columns[-1] + 2], OVERHANG, "edge")
    corner = np.array([left, top]) + 0.5 - OVERHANG
    tracer = contour_generator(z=part, fill_type=FillType.OuterOffset)
    found = [
        [points[start:end] + corner for start, end in pairwise(offsets)]
        for points, offsets in zip(*tracer.filled(_EDGE, np.inf), strict=True)
    ]
    areas = [[_area(ring) for ring in rings] for rings in found]
    largest = sorted((area for each in areas for area in each), reverse=True)
    speck = max([speck, *largest[_MOST_RINGS : _MOST_RINGS + 1]])
    kept = (
        [ring for ring, area in zip(rings, each, strict=True) if area > speck]
        for rings, each in zip(found, areas, strict=True)
    )
    polygons = [Polygon(rings[0], rings[1:]) for rings in kept if rings]
    return [
        piece
        for each in polygons
        for piece in pieces_of(each.simplify(_UNSEEN, preserve_topology=False))
    ]


def _area(ring: Field) -> float:
    x, y = ring.T
    return abs(float(x[:-1] @ y[1:] - x[1:] @ y[:-1])) / 2
