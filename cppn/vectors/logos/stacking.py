"""Makes areas that lie side by side into whole shapes, each running on under those above."""

from collections.abc import Sequence

import shapely

from cppn.vectors.areas import Geometry, only_areas, polygons_in
from cppn.vectors.logos.cleaning import closed, grown, opened, united

_SHORTEST_SEAM = 10  # in hairs: less is only where two edges cross


def _showing(shape: Geometry, face: Geometry, covered: Geometry) -> Geometry:
    """Without any piece or hole that is wholly hidden."""
    shapely.prepare([face, covered])
    pieces = []
    for piece in polygons_in(shape):
        if face.intersects(piece):
            holes = [each for each in piece.interiors if not covered.covers(shapely.Polygon(each))]
            pieces.append(shapely.Polygon(piece.exterior, holes))
    return united(pieces)


def whole_shape(
    face: Geometry, beneath: Geometry, above: Sequence[Geometry], least: float, hair: float
) -> Geometry:
    """Of an ink that shows in `face`, and would show in `beneath` but for the shapes `above`.

    Where it truly ends against one of those, it takes in all of that, so no seam can open.
    """
    covered = closed(united(above), hair)
    shape = closed(united([face, only_areas(beneath & covered)]), hair)
    shape = _showing(united([face, opened(shape, least)]), face, covered)
    seams = shape.boundary & face.buffer(hair, quad_segs=2)
    pieces = [piece for each in above for piece in polygons_in(each)]
    met = [
        p for p in pieces if (seams & p.buffer(hair, quad_segs=2)).length > _SHORTEST_SEAM * hair
    ]
    shape = closed(united([shape, *met]), hair)
    shape = united([shape, only_areas(closed(shape, least) & covered)])
    return _showing(grown(closed(shape, hair).buffer(-hair / 2), hair / 2), face, covered)


def in_one_ink(faces: Sequence[Geometry], least: float) -> Geometry:
    """Each draws back from those above it, so that a gap shows where two colours met."""
    apart = []
    for number, face in enumerate(faces):
        gap = shapely.buffer(united(faces[number + 1 :]), least, join_style="mitre", mitre_limit=2)
        apart.append(opened(only_areas(face - gap), least))
    return united(apart)
