"""Takes the splinters from a picture's areas, and leaves their corners."""

from collections.abc import Iterable, Sequence
from threading import Event

import shapely

from cppn.errors import stop_if_set
from cppn.vectors.areas import Geometry, only_areas, polygons_in

_SHARPEST = 8  # a corner may reach this many half-widths from the last place that is wide enough
_MOSTLY = 0.75
_SEAM = 0.02  # of the least width: more than a round buffer's chords miss by
_MOST_GROWTHS = 6


def united(areas: Iterable[Geometry]) -> Geometry:
    return only_areas(shapely.union_all(list(areas)))


def grown(area: Geometry, distance: float) -> Geometry:
    """With sharp corners."""
    return shapely.buffer(area, distance, join_style="mitre", mitre_limit=_SHARPEST)


def closed(area: Geometry, gap: float) -> Geometry:
    return united([area, grown(area.buffer(gap / 2), -gap / 2)])


def thin_parts(area: Geometry, least: float) -> Geometry:
    """Where no disc that wide fits. That takes in the tip of every corner."""
    return only_areas(area - area.buffer(-least / 2).buffer((0.5 + _SEAM) * least))


def opened(area: Geometry, least: float) -> Geometry:
    """Without what is thinner. A corner stays whole, and a long taper is cut short."""
    thin = polygons_in(thin_parts(area, least))
    if not len(thin):
        return area
    core = area.buffer(-least / 2).simplify(_SEAM * least)
    cornered = polygons_in(grown(core, (0.5 + _SEAM) * least))
    beyond = thin.copy()
    for part, corner in shapely.STRtree(cornered).query(thin, predicate="intersects").T.tolist():
        beyond[part] -= cornered[corner]
    is_splinter = shapely.area(beyond) > (1 - _MOSTLY) * shapely.area(thin)
    left = polygons_in(area - united(shapely.buffer(beyond[is_splinter], _SEAM * least / 2)))
    shapely.prepare(core)
    return shapely.MultiPolygon(list(left[shapely.intersects(core, left)]))


def _shared_out(faces: list[Geometry], whole: Geometry, least: float) -> list[Geometry]:
    """What none of them has goes to one that lies on both sides of it, or else to the lowest."""
    spare = only_areas(whole - united(faces))
    steps = [closed, *[grown] * _MOST_GROWTHS]
    for step in steps:
        for number, face in enumerate(faces):
            if spare.is_empty:
                return faces
            reach = step(face, 1.5 * least if step is closed else least)
            faces[number], spare = (
                united([face, only_areas(spare & reach)]),
                only_areas(spare - reach),
            )
    faces[0] = united([faces[0], spare])
    return faces


def cleaned(
    faces: Sequence[Geometry], least: float, hair: float, cancel: Event | None
) -> list[Geometry]:
    """Of areas that lie side by side, from the lowest. The gaps between them are cleaned too.

    They may miss or overlap one another by a `hair`.
    """
    inked = closed(united(faces), hair)
    if inked.is_empty:
        return list(faces)
    whole = grown(inked.envelope, 2 * least)
    left = [only_areas(whole - inked), *faces]
    for _ in range(2):  # sharing out can leave a stub
        for number, face in enumerate(left):
            stop_if_set(cancel)
            left[number] = opened(face, least)
        left = _shared_out(left, whole, least)
    return [only_areas(grown(each.buffer(-hair / 2), hair / 2)) for each in left[1:]]
