"""A stack of level sheets with upright walls, as one closed mesh.

Each sheet stands a hair inside the one beneath it, and no two of its rings touch. So every edge
belongs to one wall and one terrace, even where several sheets end together.
"""

import math
from collections.abc import Iterable, Iterator, Sequence

import numpy as np
import shapely

from cppn.formats.stl import Triangles
from cppn.maths.polygons import Geometry, offset, only_areas, polygons_in, rings_in, simplified
from cppn.vectors.meshes.triangles import triangles_in
from cppn.vectors.meshes.walls import facing_up, raised, wall

_GRID_BITS = 20  # of the longer side. A 32-bit float holds such a point exactly
_TOLERANCE, _CRUMB = 0.04, 0.5  # of the finest detail
_HAIR = 16  # in steps of the grid


def _standing_on(area: Geometry, below: Geometry, grid: float, detail: float) -> Geometry:
    area = simplified(area, _TOLERANCE * detail) & below
    while True:
        inset = shapely.set_precision(offset(area, -_HAIR * grid, join_style="mitre"), grid)
        parts = polygons_in(shapely.set_precision(inset, 0))
        area = only_areas(parts[shapely.area(parts) > (_CRUMB * detail) ** 2])
        if area.is_empty or area.boundary.is_simple:
            return area


def _level(area: Geometry, height: float) -> Triangles:
    return raised(facing_up(triangles_in(area)), height)


def terraces(
    areas: Iterable[Geometry], heights: Sequence[float], size: tuple[float, float], detail: float
) -> Iterator[Triangles]:
    """Some triangles at a time. The first height is the base's, and each other has an area."""
    grid = 2.0 ** (math.ceil(math.log2(max(size))) - _GRID_BITS)
    below, foot = shapely.box(0, 0, *size), 0.0
    yield _level(below, foot)[:, ::-1]
    remaining = iter(areas)
    for top in heights:
        above = _standing_on(next(remaining, shapely.Polygon()), below, grid, detail)
        walls = (wall(ring, foot, top) for ring in rings_in(shapely.orient_polygons(below)))
        yield np.concatenate([*walls, _level(below - above, top)])
        below, foot = above, top
