"""Makes areas that lie side by side into whole shapes, each running on under those above."""

from collections.abc import Iterator, Sequence

import numpy as np
import shapely

from cppn.errors import stop_if_set
from cppn.maths.polygons import Geometry, merged, offset, only_areas, polygons_in, united
from cppn.vectors.logos.cleaning import Cleaner, closed, grown

_SHORTEST_SEAM = 10  # points: fewer are only where two edges cross
_LONG_SEAM = 0.06  # of the upper piece's border
_SHORTEST_DENT = 4  # its border, in least widths
_TRAP = 0.35  # of the least width


def _showing(shape: Geometry, face: Geometry, covered: Geometry) -> Geometry:
    """Without any piece or hole that is wholly hidden."""
    shapely.prepare([face, covered])
    pieces = polygons_in(shape)
    rings, owners = shapely.get_rings(pieces[shapely.intersects(face, pieces)], return_index=True)
    kept = (np.diff(owners, prepend=-1) != 0) | ~shapely.covers(covered, shapely.polygons(rings))
    return merged(shapely.polygons(rings[kept], indices=owners[kept]))


def _seams(shape: Geometry, face: Geometry, hair: float) -> Geometry:
    """A tree of points, two hairs apart, along which the shape ends just where its face does."""
    edges = shapely.points(shapely.get_coordinates(shapely.segmentize(shape, 2 * hair)))
    shapely.prepare(face)
    return shapely.STRtree(edges[shapely.dwithin(face, edges, hair)])


def _met(seams: Geometry, upper: Geometry, cleaner: Cleaner) -> tuple[Geometry, Geometry]:
    """The pieces of a shape that have a long seam, and a narrow trap for each short one."""
    pieces = polygons_in(upper)
    piece, point = seams.query(pieces, "dwithin", cleaner.hair)
    counts = np.bincount(piece, minlength=len(pieces))
    is_seam = counts > _SHORTEST_SEAM
    is_long = is_seam & (2 * cleaner.hair * counts > _LONG_SEAM * shapely.length(pieces))
    short = seams.geometries[point[(is_seam & ~is_long)[piece]]]
    traps = merged(shapely.buffer(short, _TRAP * cleaner.least, quad_segs=2)) & upper
    return only_areas(pieces[is_long]), only_areas(traps)


def _dents(shape: Geometry, upper: Geometry, cleaner: Cleaner) -> Iterator[Geometry]:
    """Where its side dips just behind the upper shape's. Curves would bend all the side to that."""
    pieces, least = polygons_in(upper - shape), cleaner.least
    pieces = pieces[shapely.length(pieces) > _SHORTEST_DENT * least]
    for sliver in pieces[shapely.is_empty(shapely.buffer(pieces, -least / 2, quad_segs=2))]:
        stop_if_set(cleaner.cancel)
        around = sliver.buffer(least, quad_segs=2)
        beside = only_areas(shape & around)
        if grown(beside.convex_hull, cleaner.hair).covers(sliver):
            yield only_areas(closed(beside | sliver, least) & around)


class Stack:
    """Whole shapes, which are laid from the top down."""

    def __init__(self, ink: int, face: Geometry, cleaner: Cleaner) -> None:
        self._cleaner = cleaner
        self.shapes = {ink: cleaner.sealed([face])}
        self.repeats_top = False
        """Whether a lower shape has had to take in some of the topmost."""

    @property
    def length(self) -> float:
        return float(sum(each.length for each in self.shapes.values()))

    def lay_under(self, ink: int, face: Geometry, beneath: Geometry) -> None:
        """An ink that shows in `face`, and would show in `beneath` but for the shapes so far.

        Where it truly ends against one of those, it takes in all of that, so no seam can open.
        """
        cleaner, above = self._cleaner, list(self.shapes.values())
        covered = grown(cleaner.sealed(above) if above[1:] else above[0], cleaner.hair / 2)
        shape = cleaner.opened(cleaner.sealed([face, only_areas(beneath & covered)]))
        shape = _showing(united([face, shape]), face, covered)
        seams = _seams(shape, face, cleaner.hair)
        taken, traps = zip(*(_met(seams, each, cleaner) for each in above), strict=True)
        self.repeats_top |= not taken[0].is_empty
        shape = united([shape, *taken, *traps])
        dents = [dent for each in above for dent in _dents(shape, each, cleaner)]
        shape = united([shape, merged(dents)])
        shape = cleaner.sealed([shape, only_areas(closed(shape, cleaner.least) & covered)])
        self.shapes[ink] = _showing(shape, face, covered)


def in_one_ink(faces: Sequence[Geometry], cleaner: Cleaner) -> Geometry:
    """Each draws back from those above it, so that a gap shows where two colours met."""
    apart, gaps = [], shapely.Polygon()
    for face in reversed(faces):
        face = cleaner.sealed([face])
        apart.append(cleaner.opened(only_areas(face - gaps)))
        gaps |= offset(face, cleaner.least, join_style="mitre", mitre_limit=2)
    return united(apart)
