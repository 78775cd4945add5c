"""Makes an area into one piece in which nothing is thinner than a least width.

A neck is either all that holds some part on, or lies between two holes. So the sheet is grown from
a core that is connected, which rules out the first kind, and then its holes are moved apart.
"""

from threading import Event
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import NDArray

from cppn.errors import stop_if_set
from cppn.vectors.areas import Geometry, polygons_in
from cppn.vectors.cuts.bridges import joined

Polygons = NDArray[np.object_]

# These are in least widths.
_TOLERANCE = 0.01  # by which a simplified edge may stray
_CLEAR = 1.03  # between holes
GROWN = 1.07  # from the core, with room for simplifying and for arcs that are drawn as chords
_RETREAT = 0.6  # of each of two holes, from half way between them
NARROWEST_SLIT = 0.4
SMALLEST_COUNTER = 0.6  # across. From here up to the least width, it is enlarged
_SEED = 0.01  # the radius of such a counter's core
_CROSSED = 2.5  # a bridge may go so far into what is spared, and so across a letter's stroke
_SMALLEST_HOLE = 0.8  # the side of a square of its area

_MOST_TOLERANCE = 0.02  # in millimetres
_ARC_STEPS = 8  # to a quarter turn
_NONE, _NOWHERE = np.array([], object), shapely.Polygon()


class Sturdy(NamedTuple):
    """A sheet with no outer edge, as what is cut from it."""

    holes: Geometry
    core: Geometry
    bridged: int = 0
    dropped: int = 0


def _grown(area: Geometry, by: float) -> Geometry:
    return shapely.buffer(area, by, quad_segs=_ARC_STEPS)


def _tidied(holes: Polygons, least: float) -> Polygons:
    """Without slits, cusps or crumbs."""
    radius = NARROWEST_SLIT * least / 2
    rounded = shapely.get_parts(_grown(_grown(holes, -radius), radius))
    large = rounded[shapely.area(rounded) > (_SMALLEST_HOLE * least) ** 2]
    return np.asarray(shapely.simplify(large, min(_TOLERANCE * least, _MOST_TOLERANCE)))


def _moved_apart(holes: Polygons, least: float, cancel: Event | None) -> Polygons:
    """Two that are too near each give way. Holes only ever shrink, so this comes to an end."""
    holes = _tidied(holes, least)
    while True:
        stop_if_set(cancel)
        ours, theirs = shapely.STRtree(holes).query(holes, "dwithin", _CLEAR * least)
        ours, theirs = ours[ours != theirs], theirs[ours != theirs]
        if not len(ours):
            return holes
        reach = _RETREAT * least + shapely.distance(holes[ours], holes[theirs]) / 2
        crowded, margins = np.unique(ours), _grown(holes[theirs], reach)
        cleared = [shapely.union_all(margins[ours == each]) for each in crowded]
        smaller = _tidied(shapely.difference(holes[crowded], cleared), least)
        holes = np.concatenate([np.delete(holes, crowded), smaller])


def stencil_openings(
    own: Geometry, inked: Geometry, least: float, cancel: Event | None
) -> Geometry:
    """One ink's shapes run together across a thin line of another. A thin gap is widened."""
    together = _grown(_grown(own, least / 2), -least / 2) & inked
    return shapely.union_all(_moved_apart(polygons_in(together), least, cancel))


def frame_round(window: shapely.Polygon, least: float) -> Sturdy:
    frame = window.buffer(2 * least, join_style="mitre") - window
    return Sturdy(window, _grown(frame, -GROWN * least / 2))


def _seeds(counters: Polygons, wanted: Geometry, least: float) -> Geometry:
    """Cores for the counters that are too small to have any."""
    radii = shapely.maximum_inscribed_circle(counters)
    middles = shapely.get_point(radii[shapely.length(radii) < GROWN * least / 2 + _SEED * least], 0)
    return shapely.union_all(_grown(middles[shapely.contains(wanted, middles)], _SEED * least))


def sturdy(
    area: Geometry,
    held: Sturdy,
    least: float,
    *,
    bridges: bool,
    cancel: Event | None,
    counters: Polygons = _NONE,
    spared: Geometry = _NOWHERE,
) -> Sturdy:
    """The area, joined to all of `held`: a frame, or the sheet that is to lie on this one.

    An island that is one of the `counters` is always worth a bridge. None goes across `spared`.
    """
    radius, plate = GROWN * least / 2, shapely.envelope(held.core)
    # What is too small to be cut out does not weaken the sheet either.
    openings = _tidied(polygons_in(held.holes - area), least)
    wanted = _grown(plate, radius) - shapely.union_all(openings)
    stop_if_set(cancel)
    cores = _grown(wanted, -radius) | held.core
    if len(counters):
        cores |= _seeds(counters, wanted, least)
    core = joined(cores, 2 * radius, counters, _grown(spared, -_CROSSED * least), bridges=bridges)
    stop_if_set(cancel)
    holes = _moved_apart(polygons_in(held.holes - _grown(core, radius)), least, cancel)
    holes = shapely.polygons(shapely.get_exterior_ring(holes))  # growing can leave specks in them
    pieces = shapely.get_parts(wanted)
    shapely.prepare(core)
    kept = int(shapely.intersects(core, pieces).sum())
    return Sturdy(shapely.MultiPolygon(list(holes)), core, kept - 1, len(pieces) - kept)
