"""Whether a least width leaves what was drawn or typed as it is."""

from collections.abc import Iterator

import numpy as np
import shapely

from cppn.maths.polygons import Geometry, polygons_in
from cppn.rendering.scene.flattening import Scene
from cppn.rendering.scene.shapes import Body
from cppn.vectors.areas import area_within
from cppn.vectors.logos.cleaning import Cleaner

_STEPS_TO_A_CURVE = 6
_MOST_CHANGED = 0.004  # of the area of a letter, or of any other piece


def drawn_areas(scene: Scene, unit: float) -> Iterator[Geometry]:
    """Each outline, as large as its usual copy is where the picture's plane has this unit."""
    scales = unit * np.sqrt(np.abs(np.linalg.det(scene.rows.maps)))
    for number, (shape, _, is_clip) in enumerate(scene.sources):
        own = scales[scene.rows.source == number]
        if isinstance(shape, Body) and shape.genome.outline and not is_clip and len(own):
            rings = shape.genome.outline.polygons(_STEPS_TO_A_CURVE)
            yield area_within([np.median(own) * each for each in rings])


def spares(cleaner: Cleaner, area: Geometry) -> bool:
    """Whether cleaning keeps every stroke and gap of it."""
    pieces, cleaned = polygons_in(area), cleaner.silhouette(area)
    if len(shapely.get_rings(pieces)) != len(shapely.get_rings(polygons_in(cleaned))):
        return False
    changes = polygons_in(cleaner.trimmed(area ^ cleaned))
    change, piece = shapely.STRtree(pieces).query_nearest(changes, all_matches=False)
    changed = np.bincount(piece, shapely.area(changes[change]), len(pieces))
    return bool((changed <= _MOST_CHANGED * shapely.area(pieces)).all())
