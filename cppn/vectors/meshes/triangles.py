"""Fills an area with triangles whose corners are its own."""

import numpy as np
import shapely
from scipy.spatial import Delaunay

from cppn.maths.polygons import Geometry, only_areas, points_of, polygons_in, rings_in
from cppn.vectors.curves import Points

_AROUND = 4 * np.array([1, 1j, -1, -1j])  # in the area's own size


def _by_clipping(area: Geometry) -> Points:
    """Its time grows with the square of a piece's corners."""
    return points_of(shapely.constrained_delaunay_triangles(area)).reshape(-1, 4)[:, :3]


def _as_geometry(rows: Points) -> np.ndarray:
    return np.stack([rows.real, rows.imag], axis=-1)


def triangles_in(area: Geometry) -> Points:
    """Rows of three. Delaunay's are kept, but for the few that an edge of the area crosses."""
    if not (rings := rings_in(area)):
        return np.empty((0, 3), complex)
    sides = np.concatenate([np.column_stack([ring[:-1], ring[1:]]) for ring in rings])
    corners, numbers = np.unique(sides, return_inverse=True)
    middle = corners.mean()
    # Points far outside keep flat triangles from forming along a straight side.
    points = np.append(corners, middle + _AROUND * np.abs(corners - middle).max())
    found = Delaunay(_as_geometry(points - middle)).simplices.astype(int)

    def keys(first: np.ndarray, second: np.ndarray) -> np.ndarray:
        return np.asarray(np.minimum(first, second) * len(points) + np.maximum(first, second))

    is_met = np.isin(keys(*numbers.reshape(-1, 2).T), keys(found, np.roll(found, 1, axis=1)))
    triangles = points[found]
    shapes = shapely.polygons(_as_geometry(triangles))
    missed = shapely.linestrings(_as_geometry(sides[~is_met]))
    # One that a side only touches is given up too, which costs little and needs no exact test.
    is_crossed = np.zeros(len(shapes), bool)
    is_crossed[shapely.STRtree(shapes).query(missed, "intersects")[1]] = True
    centres = triangles.mean(axis=1)
    shapely.prepare(area)
    is_kept = ~is_crossed & shapely.contains_xy(area, centres.real, centres.imag)
    gaps = only_areas(polygons_in(area & shapely.coverage_union_all(shapes[is_crossed])))
    return np.concatenate([triangles[is_kept], _by_clipping(gaps)])
