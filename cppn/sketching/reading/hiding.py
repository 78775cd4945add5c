"""Guesses where a shape lies under those in front. A hidden edge carries on as it was going."""

from collections import defaultdict
from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, Polygon

from cppn.sketching.reading.grids import Field
from cppn.sketching.reading.polygons import grown, pieces_of, points_along, union_of

# In pixels.
SLIVER = 1.25
"""Half of the widest crack that tracing leaves between two colours."""
_TUCKED = 1.5  # how far a hidden edge keeps within the one that hides it
_STEP = 1.5
_CORNER = 6.0  # round the place where an edge goes under

_RUN_UP = 8  # steps, over which an edge's heading is taken
_FACING = np.radians(35)


class _End(NamedTuple):
    """Where an edge that shows goes under."""

    place: complex
    heading: complex
    outwards: complex


class _Contact(NamedTuple):
    """Where a shape meets one thing in front of it."""

    points: list[complex]
    ends: list[_End]


def _places(points: Field | list[complex]) -> Field:
    return np.asarray(points, complex)[:, None].view(float)


def _contacts(pieces: list[Polygon], front: Geometry) -> list[_Contact]:
    things = pieces_of(grown(front, SLIVER))
    rings = shapely.get_rings(shapely.orient_polygons(pieces))
    edges = [points_along(each, _STEP) for each in rings]
    tree = shapely.STRtree(shapely.points(_places(np.concatenate(edges))))
    owners = np.full(len(tree), -1)
    which, hidden = tree.query(np.array(things, object), "contains")
    owners[hidden] = which
    found: dict[int, _Contact] = defaultdict(lambda: _Contact([], []))
    starts = np.cumsum([len(each) for each in edges[:-1]], dtype=int)
    for edge, under in zip(edges, np.split(owners, starts), strict=True):
        for thing in np.unique(under[under >= 0]):
            found[thing].points.extend(edge[under == thing])
        for way in (1, -1):
            for first in np.flatnonzero((under >= 0) & (np.roll(under, way) < 0)):
                before = (first - way * np.arange(1, _RUN_UP + 1)) % len(edge)
                if (under[before] < 0).all():
                    heading = np.exp(1j * np.angle(edge[before[0]] - edge[before[-1]]))
                    end = _End(edge[before[0]], heading, -1j * way * heading)
                    found[under[first]].ends.append(end)
    return list(found.values())


def _carried_on(contact: _Contact, farthest: float) -> Geometry:
    """The hull of what is hidden, once each edge has run on, at most half way to the next."""
    places = np.array([each.place for each in contact.ends], complex)
    apart = np.abs(places[:, None] - places)
    lengths = np.min(apart / 2, axis=1, where=apart > 0, initial=farthest)
    tips = places + lengths * [each.heading for each in contact.ends]
    return shapely.multipoints(_places([*contact.points, *places, *tips])).convex_hull


def _crossings(ends: list[_End], cover: Geometry) -> list[tuple[_End, _End]]:
    """The ends that face each other, with all of the straight way between them covered."""
    places = np.array([each.place for each in ends], complex)
    headings = np.array([each.heading for each in ends], complex)
    ways = places - places[:, None]
    looks_at = (np.abs(np.angle(ways / headings[:, None])) < _FACING) & (ways != 0)
    lengths = np.where(looks_at & looks_at.T, np.abs(ways), np.inf)
    pairs = [
        (end, ends[each.argmin()])
        for end, each in zip(ends, lengths, strict=True)
        if np.isfinite(each.min())
    ]
    shapely.prepare(cover)
    return [
        (one, other)
        for one, other in pairs
        if (one.outwards / other.outwards).real > 0
        and cover.contains(shapely.linestrings(_places([one.place, other.place])))
    ]


def _strip_outside(one: _End, other: _End) -> Polygon:
    step = _CORNER * one.outwards
    return Polygon(_places([one.place, other.place, other.place + step, one.place + step]))


def edges_under(back: Geometry, front: Geometry) -> int:
    """How many edges of the one seem to pass under the other, and come out again."""
    near, cover = grown(back, 2 * SLIVER), grown(front, SLIVER)
    ends = [end for each in _contacts(pieces_of(back), cover) for end in each.ends]
    middles = [(one.place + other.place) / 2 for one, other in _crossings(ends, near | cover)]
    return int((~shapely.contains_xy(near, _places(middles))).sum())


def run_on(
    pieces: list[Polygon], front: Geometry, both: Geometry, farthest: float
) -> list[Polygon]:
    """`front` is what may hide them, and `both` is that with them. Each is grown by a sliver."""
    contacts = _contacts(pieces, front)
    if not contacts:
        return pieces
    own = shapely.multipolygons(pieces)
    ends = [end for each in contacts for end in each.ends]
    corners = shapely.multipoints(_places([each.place for each in ends]))
    corners = corners.buffer(_CORNER, quad_segs=2)
    hulls = shapely.union_all([_carried_on(each, farthest) for each in contacts])
    # Even an edge that bulges into another must lap under it, or a seam would show.
    reach = union_of([*pieces_of(hulls), grown(own, SLIVER + _TUCKED) - corners])
    for crossing in _crossings(ends, both):
        reach -= _strip_outside(*crossing)
    cover = grown(both, -SLIVER - _TUCKED) | (grown(both, -SLIVER) & corners)
    whole = union_of([*pieces, *pieces_of(cover & reach)])
    return [each for each in pieces_of(whole) if each.intersects(own)]
