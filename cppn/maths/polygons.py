"""Areas of thousands of pieces and holes.

Shapely's time grows far faster than an area does, so these hand it only the rings that meet.
"""

from collections.abc import Callable, Iterable
from functools import partial, reduce
from typing import Any, TypeAlias

import numpy as np
import shapely
from numpy.typing import NDArray

from cppn.maths.beziers import Points

Geometry: TypeAlias = Any
Polygons = NDArray[np.object_]

_FEW_HOLES = 12


def polygons_in(geometry: Geometry) -> Polygons:
    """Without any lines or points that an operation left over."""
    parts = np.atleast_1d(np.asarray(geometry, object))
    while (shapely.get_type_id(parts) > shapely.GeometryType.POLYGON).any():  # a collection
        parts = shapely.get_parts(parts)
    is_polygon = shapely.get_type_id(parts) == shapely.GeometryType.POLYGON
    return np.asarray(parts[is_polygon & ~shapely.is_empty(parts)])


def only_areas(geometry: Geometry) -> Geometry:
    """As one. Its pieces must not overlap."""
    parts = polygons_in(geometry)
    return shapely.multipolygons(parts) if len(parts) else shapely.MultiPolygon()


def points_of(geometry: Geometry) -> Points:
    return np.asarray(shapely.get_coordinates(geometry).view(complex).ravel())


def rings_in(geometry: Geometry) -> list[Points]:
    """Each ends where it began."""
    return [points_of(ring) for ring in shapely.get_rings(polygons_in(geometry))]


def holes_in(geometry: Geometry) -> Polygons:
    rings, owners = shapely.get_rings(polygons_in(geometry), return_index=True)
    return np.asarray(shapely.polygons(rings[np.diff(owners, prepend=-1) == 0]), object)


def united(areas: Iterable[Geometry]) -> Geometry:
    """Of a few areas."""
    found = [each for each in areas if not each.is_empty]
    return only_areas(reduce(shapely.union, found) if found else None)


def merged(pieces: Geometry) -> Geometry:
    """Of any number of pieces, which may overlap."""
    return only_areas(shapely.disjoint_subset_union_all(polygons_in(pieces)))


def mended(pieces: Polygons) -> Geometry:
    """As one valid area, though they cross themselves or one another."""
    pieces = polygons_in(pieces)
    if shapely.is_valid(whole := only_areas(pieces)):
        return whole
    is_broken = ~shapely.is_valid(pieces)
    pieces[is_broken] = shapely.make_valid(pieces[is_broken], method="structure")
    return merged(pieces)


def simplified(area: Geometry, tolerance: float) -> Geometry:
    """A piece or a hole that is thinner than the tolerance may go."""
    return mended(shapely.simplify(polygons_in(area), tolerance, preserve_topology=False))


def _pierced(area: Geometry, holes: Polygons) -> Polygons:
    """The holes lie apart. Those that are clear of its edge are simply put in."""
    shapely.prepare(area)
    is_clear = shapely.contains_properly(area, holes) & (shapely.get_num_interior_rings(holes) == 0)
    pieces, holes = polygons_in(area - only_areas(holes[~is_clear])), holes[is_clear]
    if not len(holes):
        return pieces
    rings, owners = shapely.get_rings(pieces, return_index=True)
    edges = shapely.get_exterior_ring(holes)
    around, hole = shapely.STRtree(shapely.get_point(edges, 0)).query(pieces, "intersects")
    rings, owners = np.append(rings, edges[hole]), np.append(owners, around)
    order = np.argsort(owners, kind="stable")
    return np.asarray(shapely.polygons(rings[order], indices=owners[order]))


def _ring_by_ring(
    area: Geometry, change: Callable[[Geometry], Geometry], of_holes: Callable[[Polygons], Geometry]
) -> Polygons:
    """A piece with many holes is changed without them, and then has them put back."""
    pieces = polygons_in(area)
    is_plain = shapely.get_num_interior_rings(pieces) <= _FEW_HOLES
    pierced = (
        _pierced(change(shapely.Polygon(each.exterior)), polygons_in(of_holes(holes_in(each))))
        for each in pieces[~is_plain]
    )
    return np.concatenate([polygons_in(change(pieces[is_plain])), *pierced])


def offset(area: Geometry, distance: float, **style: Any) -> Geometry:
    """Grown, or shrunk if the distance is negative. The style is `shapely.buffer`'s."""

    def moved(pieces: Geometry, by: float) -> Geometry:
        return mended(shapely.buffer(pieces, by, **style))  # a mitred ring may cross itself

    return mended(_ring_by_ring(area, partial(moved, by=distance), partial(moved, by=-distance)))


def clipped(area: Geometry, window: Geometry) -> Geometry:
    """To a convex window."""
    pieces = polygons_in(area)
    is_inside = shapely.contains(window, shapely.envelope(pieces))
    cut = _ring_by_ring(pieces[~is_inside], partial(shapely.intersection, window), np.asarray)
    return only_areas(np.concatenate([pieces[is_inside], cut]))
