"""Makes an area into one piece in which nothing is thinner than a least width.

A neck is either all that holds some part on, or lies between two holes. So the sheet is grown from
a core that is connected, which rules out the first kind, and then its holes are moved apart.
"""

from threading import Event
from typing import NamedTuple

import numpy as np
import shapely
from numpy.typing import ArrayLike, NDArray

from cppn.errors import stop_if_set
from cppn.formats.cut_files import PLACES
from cppn.maths.polygons import (
    Geometry,
    Polygons,
    mended,
    merged,
    offset,
    only_areas,
    polygons_in,
)
from cppn.vectors.cuts.bridges import joined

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
_FAR_LONGER = 3
_ARC_STEPS = 8  # to a quarter turn
_NONE, _NOWHERE = np.array([], object), shapely.Polygon()


class Sturdy(NamedTuple):
    """A sheet with no outer edge, as what is cut from it."""

    holes: Geometry
    core: Geometry
    bridged: int = 0
    dropped: int = 0


def _grown(area: Geometry, by: float) -> Geometry:
    return offset(area, by, quad_segs=_ARC_STEPS)


def _each_grown(shapes: Polygons, by: ArrayLike) -> Polygons:
    return np.asarray(shapely.buffer(shapes, by, quad_segs=_ARC_STEPS))


def _large(holes: Polygons, least: float) -> Polygons:
    return np.asarray(holes[shapely.area(holes) > (_SMALLEST_HOLE * least) ** 2])


def _tidied(holes: Polygons, least: float) -> Polygons:
    """Without slits, cusps or crumbs."""
    radius, tolerance = NARROWEST_SLIT * least / 2, min(_TOLERANCE * least, _MOST_TOLERANCE)
    rounded = polygons_in(_each_grown(_each_grown(_large(holes, least), -radius), radius))
    simple = shapely.simplify(_large(rounded, least), tolerance, preserve_topology=False)
    # A hole whose waist is too fine for the file would touch itself there, so it becomes two.
    return polygons_in(mended(shapely.transform(simple, lambda xy: xy.round(PLACES))))


def _near(shapes: Polygons, others: Polygons, reach: NDArray[np.float64]) -> Polygons:
    """A shape that is far longer than its other is cut down to what may lie within reach."""
    is_long = shapely.length(shapes) > _FAR_LONGER * shapely.length(others)
    boxes = shapely.bounds(others[is_long]) + np.outer(reach[is_long], (-1, -1, 1, 1))
    near = shapes.copy()
    near[is_long] = shapely.intersection(shapes[is_long], shapely.box(*boxes.T))
    return near


def _moved_apart(holes: Polygons, least: float, cancel: Event | None) -> Polygons:
    """Two that are too near each give way. Holes only ever shrink, so this comes to an end."""
    holes, done = _tidied(holes, least), []
    while True:
        stop_if_set(cancel)
        ours, theirs = shapely.STRtree(holes).query(holes, "dwithin", _CLEAR * least)
        ours, theirs = ours[ours != theirs], theirs[ours != theirs]
        crowded, firsts = np.unique(ours, return_index=True)
        done.append(np.delete(holes, crowded))
        if not len(crowded):
            return np.concatenate(done)
        reach = _RETREAT * least + shapely.distance(holes[ours], holes[theirs]) / 2
        margins = _each_grown(_near(holes[theirs], holes[ours], reach), reach)
        cleared = [shapely.union_all(each) for each in np.split(margins, firsts[1:])]
        holes = _tidied(shapely.difference(holes[crowded], cleared), least)


def stencil_openings(
    own: Geometry, inked: Geometry, least: float, cancel: Event | None
) -> Geometry:
    """One ink's shapes run together across a thin line of another. A thin gap is widened."""
    together = _large(polygons_in(_grown(_grown(own, least / 2), -least / 2)), least)
    return merged(_moved_apart(polygons_in(only_areas(together) & inked), least, cancel))


def frame_round(window: shapely.Polygon, least: float) -> Sturdy:
    frame = window.buffer(2 * least, join_style="mitre") - window
    return Sturdy(window, _grown(frame, -GROWN * least / 2))


def _seeds(counters: Polygons, wanted: Geometry, least: float) -> Geometry:
    """Cores for the counters that are too small to have any."""
    radii = shapely.maximum_inscribed_circle(counters)
    middles = shapely.get_point(radii[shapely.length(radii) < GROWN * least / 2 + _SEED * least], 0)
    return merged(_each_grown(middles[shapely.contains(wanted, middles)], _SEED * least))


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
    wanted = _grown(plate, radius) - merged(openings)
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
    return Sturdy(only_areas(holes), core, kept - 1, len(pieces) - kept)
