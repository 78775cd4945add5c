"""Fits shapes with few curves. Where two share an edge, they share its curves too."""

from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise
from threading import Event

import numpy as np
import shapely
from scipy.spatial import KDTree

from cppn.errors import stop_if_set
from cppn.maths.beziers import points_on
from cppn.maths.curve_fitting import fit_loop
from cppn.maths.polygons import Geometry, rings_in
from cppn.maths.runs import places_in_runs
from cppn.model.outline import curves_of
from cppn.styles.kit.exact import Points

Ring = Points
"""A row of four points for each cubic Bézier."""

_LOOKS = np.linspace(0, 1, 9)
_SAME_EDGE = 3  # in tolerances
_SLIGHT = 0.02  # of a curve
_DETOUR = 0.2  # of a step


def _part(curve: Points, start: float, end: float) -> Points:
    def blossom(*shares: float) -> complex:
        points = curve
        for share in shares:
            points = points[:-1] + share * np.diff(points)
        return complex(points[0])

    return np.array([blossom(*[start] * (3 - ends), *[end] * ends) for ends in range(4)])


def _stretch(ring: Ring, start: float, end: float) -> list[Points]:
    """Onwards from one place to another. A place is a curve's number, and a share of it."""
    end += len(ring) if end <= start else 0
    cuts = [start, *range(int(start + _SLIGHT) + 1, int(np.ceil(end - _SLIGHT))), end]
    parts = []
    for first, last in pairwise(cuts):
        number = int((first + last) / 2)
        parts.append(_part(ring[number % len(ring)], first - number, last - number))
    return parts


class _Edges:
    """Of the rings that have been fitted already."""

    def __init__(self, rings: Sequence[Ring], tolerance: float) -> None:
        self._rings, self._near = rings, _SAME_EDGE * tolerance
        curves, sizes = np.concatenate(rings), [len(each) for each in rings]
        counts = np.ceil(np.abs(np.diff(curves)).sum(axis=1) / (tolerance / 2)).clip(1).astype(int)
        curve, step = places_in_runs(counts)
        ring, number = places_in_runs(np.array(sizes))
        t = step / counts[curve]
        self._ring, self._place = ring[curve], number[curve] + t
        points = points_on(curves[curve], t[:, None])
        self._tree = KDTree(points.view(float))
        self._along = np.abs(np.diff(points.ravel(), prepend=0)).cumsum()
        ends = np.searchsorted(self._ring, np.arange(len(rings) + 1))
        self._lengths = self._along[ends[1:] - 1] - self._along[ends[:-1]] + tolerance / 2

    def _followed(self, ring: Ring) -> Iterator[tuple[int, float, float]]:
        """For each curve: the ring that it runs along, or -1, and from where to where on that."""
        looks = points_on(ring, _LOOKS)
        apart, nearest = self._tree.query(looks[..., None].view(float))
        for own, gaps, found in zip(looks, apart, nearest, strict=True):
            others, places, steps = self._ring[found], self._place[found], np.abs(np.diff(own))
            # Where a ring touches itself, the nearest point can be far away along it.
            theirs = np.diff(self._along[found]) % self._lengths[others[0]]
            keeps_pace = (np.abs(theirs - steps) < self._near + _DETOUR * steps).all()
            is_near = gaps.max() < self._near and (others == others[0]).all()
            follows = is_near and keeps_pace and places[0] != places[-1]
            yield others[0] if follows else -1, places[0], places[-1]

    def shared_by(self, ring: Ring) -> Ring:
        followed = list(self._followed(ring))
        others = np.array([each[0] for each in followed])
        if (others == others[0]).all():
            return ring if others[0] < 0 else self._rings[others[0]]
        first = int(np.argmax(others != np.roll(others, 1)))
        curves, is_shared = [], []
        for other, run in groupby(np.roll(np.arange(len(ring)), -first), others.__getitem__):
            own = list(run)
            if other < 0:
                parts = list(ring[own])
            else:
                parts = _stretch(self._rings[other], followed[own[0]][1], followed[own[-1]][2])
            curves += parts
            is_shared += [other >= 0] * len(parts)
        return _joined(np.array(curves), np.array(is_shared))


def _joined(ring: Ring, is_fixed: np.ndarray) -> Ring:
    """Ends that have come apart are drawn together. A straight side stays straight."""
    gaps = np.roll(ring[:, 0], -1) - ring[:, 3]
    at_end = np.where(is_fixed, 0, gaps)
    at_start = np.roll(at_end - gaps, 1)
    along = np.arange(4) / 3
    return np.asarray(ring + at_start[:, None] * (1 - along) + at_end[:, None] * along)


def fitted(shapes: Sequence[Geometry], tolerance: float, cancel: Event | None) -> list[list[Ring]]:
    """The rings of each, from the lowest. So no lower ink shows as a fringe round a higher one."""
    found: list[list[Ring]] = []
    for shape in shapes:
        lower = [ring for rings in found for ring in rings]
        edges, rings = _Edges(lower, tolerance) if lower else None, []
        for points in rings_in(shapely.orient_polygons(shape)):
            stop_if_set(cancel)
            if len(loop := fit_loop(points, tolerance)):
                rings.append(edges.shared_by(curves_of(loop)) if edges else curves_of(loop))
        found.append(rings)
    return found
