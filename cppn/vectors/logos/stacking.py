"""Makes areas that lie side by side into whole shapes, each running on under those above."""

from collections.abc import Sequence

import numpy as np
import shapely

from cppn.vectors.areas import Geometry, only_areas, polygons_in
from cppn.vectors.logos.cleaning import Cleaner, closed, grown, united

_SHORTEST_SEAM = 10  # in hairs: less is only where two edges cross


def _showing(shape: Geometry, face: Geometry, covered: Geometry) -> Geometry:
    """Without any piece or hole that is wholly hidden."""
    shapely.prepare([face, covered])
    pieces = []
    for piece in polygons_in(shape):
        if face.intersects(piece):
            holes = [each for each in piece.interiors if not covered.covers(shapely.Polygon(each))]
            pieces.append(shapely.Polygon(piece.exterior, holes))
    return only_areas(shapely.union_all(pieces))


def _met(shape: Geometry, face: Geometry, pieces: Geometry, hair: float) -> Geometry:
    """Those of the pieces against which the shape ends where it shows."""
    edges = shapely.points(shapely.get_coordinates(shapely.segmentize(shape, 2 * hair)))
    shapely.prepare(face)
    seams = shapely.STRtree(edges[shapely.dwithin(face, edges, hair)])
    counts = np.bincount(seams.query(pieces, "dwithin", hair)[0], minlength=len(pieces))
    return pieces[counts > _SHORTEST_SEAM]


def whole_shape(
    face: Geometry, beneath: Geometry, above: Sequence[Geometry], cleaner: Cleaner
) -> Geometry:
    """Of an ink that shows in `face`, and would show in `beneath` but for the shapes `above`.

    Where it truly ends against one of those, it takes in all of that, so no seam can open.
    """
    if face.is_empty:
        return face
    covered = grown(cleaner.sealed(above), cleaner.hair / 2)
    shape = cleaner.opened(cleaner.sealed([face, only_areas(beneath & covered)]))
    shape = _showing(united([face, shape]), face, covered)
    met = [_met(shape, face, polygons_in(each), cleaner.hair) for each in above]
    shape = united([shape, *(shapely.MultiPolygon(list(each)) for each in met)])
    shape = cleaner.sealed([shape, only_areas(closed(shape, cleaner.least) & covered)])
    return _showing(shape, face, covered)


def in_one_ink(faces: Sequence[Geometry], cleaner: Cleaner) -> Geometry:
    """Each draws back from those above it, so that a gap shows where two colours met."""
    apart, gaps = [], shapely.Polygon()
    for face in reversed(faces):
        face = cleaner.sealed([face])
        apart.append(cleaner.opened(only_areas(face - gaps)))
        gaps |= shapely.buffer(face, cleaner.least, join_style="mitre", mitre_limit=2)
    return united(apart)
