"""Fits cubic Béziers to lines of many points, all of the lines at once.

As in Schneider's method, a stretch keeps the line's direction at both ends, and one that misses is
split at its worst point.
"""

from collections.abc import Sequence
from threading import Event
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cppn.errors import stop_if_set
from cppn.styles.kit.exact import dot, unit

Points = NDArray[np.complex128]
Floats = NDArray[Any]

_CORNER = 0.75  # in radians, between the directions on either side
_REACH = 3  # points, over which a direction is taken
_MOST_ROUNDS = 40
_REFITS = 2
_TINY = 1e-12
_STIFFNESS = 0.02


def _directions(points: Points, sizes: Floats) -> tuple[Points, Points, Floats]:
    """At each point: the direction in which the line arrives and leaves, and if it has a corner."""
    index = np.arange(len(points))
    first, size = np.repeat(np.cumsum(sizes) - sizes, sizes), np.repeat(sizes, sizes)
    is_ring = points[first] == points[first + size - 1]

    def beside(step: int) -> Floats:
        wrapped = first + (index - first + step) % np.maximum(size - 1, 1)
        return np.where(is_ring, wrapped, (index + step).clip(first, first + size - 1))

    arriving, leaving = (
        unit(points - points[beside(-_REACH)]),
        unit(points[beside(_REACH)] - points),
    )
    bend = np.abs(np.angle(leaving * arriving.conj()))
    is_corner = (bend > _CORNER) & (bend >= bend[beside(-1)]) & (bend > bend[beside(1)])
    through = unit(points[beside(1)] - points[beside(-1)])
    return np.where(is_corner, arriving, through), np.where(is_corner, leaving, through), is_corner


def _as_planes(points: Points) -> Floats:
    """Single precision is enough within one stretch, and far quicker."""
    return np.array([points.real, points.imag], np.float32)


def _weights(t: Floats) -> tuple[Floats, Floats, Floats]:
    """Of the two handles, and of the end together with the second."""
    both = 3 * t * (1 - t)
    return both * (1 - t), both * t, t * t * (3 - 2 * t)


def _fit(
    points: Points, starts: Floats, ends: Floats, out: Points, into: Points
) -> tuple[Points, Floats, Floats]:
    """For each stretch its curve; and for all their points in a row, an index and the miss."""
    counts = ends - starts + 1
    firsts = np.cumsum(counts) - counts
    index = np.arange(counts.sum()) + (starts - firsts).repeat(counts)
    own = points[index]
    along = np.cumsum(np.abs(np.diff(own, prepend=0)))
    along -= along[firsts].repeat(counts)
    length = along[firsts + counts - 1]
    t = (along / (length + _TINY).repeat(counts)).astype(np.float32)
    targets = _as_planes(own - points[starts].repeat(counts))
    spans = _as_planes(points[ends] - points[starts]).repeat(counts, axis=1)

    def totals(values: Floats) -> Floats:
        return np.add.reduceat(values, firsts, axis=-1).astype(float)

    for _ in range(_REFITS):
        first, second, rise = _weights(t)
        rest = targets - rise * spans
        # A slight pull towards handles a third as long keeps a short stretch from being wild.
        aa, bb = totals(first * first) + _STIFFNESS, totals(second * second) + _STIFFNESS
        ab = -totals(first * second) * dot(out, into)
        ar = (totals(first * rest) * _as_planes(out)).sum(axis=0) + _STIFFNESS * length / 3
        br = -(totals(second * rest) * _as_planes(into)).sum(axis=0) + _STIFFNESS * length / 3
        near, far = (
            (top / (aa * bb - ab * ab)).clip(0, length)
            for top in (ar * bb - br * ab, br * aa - ar * ab)
        )
        a, b = (_as_planes(each).repeat(counts, axis=1) for each in (near * out, -far * into))
        miss = first * a + second * b - rest
        speed = 3 * (1 - t) * (1 - 3 * t) * a + 3 * t * (2 - 3 * t) * b + 6 * t * (1 - t) * spans
        t = (t - (miss * speed).sum(axis=0) / ((speed * speed).sum(axis=0) + _TINY)).clip(0, 1)
    first, second, rise = _weights(t)
    miss = first * a + second * b + rise * spans - targets
    curves = np.column_stack([points[starts] + near * out, points[ends] - far * into, points[ends]])
    return curves, index, np.sqrt((miss * miss).sum(axis=0))


def fit_curves(
    lines: Sequence[Points], tolerances: Floats, cancel: Event | None = None
) -> list[Points]:
    """For each line: its start, and then three points for each curve. A ring ends where it began.

    There is a tolerance for each point of them all.
    """
    if not lines:
        return []
    points, sizes = np.concatenate(lines), np.array([len(line) for line in lines])
    arriving, leaving, is_knot = _directions(points, sizes)
    lasts = np.cumsum(sizes) - 1
    is_knot[lasts] = is_knot[lasts - sizes + 1] = is_knot[lasts - sizes // 2] = True
    knots = np.flatnonzero(is_knot)
    is_within = ~np.isin(knots[:-1], lasts)
    starts, ends = knots[:-1][is_within], knots[1:][is_within]
    curves_from = np.full((len(points), 3), np.nan, complex)
    for _ in range(_MOST_ROUNDS):
        stop_if_set(cancel)
        curves_from[starts], index, miss = _fit(
            points, starts, ends, leaving[starts], arriving[ends]
        )
        counts = ends - starts + 1
        firsts, badness = np.cumsum(counts) - counts, miss / tolerances[index]
        worst = np.maximum.reduceat(badness, firsts)
        is_bad = (worst > 1) & (counts > 2)
        if not is_bad.any():
            break
        middles = np.maximum.reduceat(
            np.where(badness == np.repeat(worst, counts), index, 0), firsts
        )
        margin = np.maximum(counts // 5, 1)
        middles = middles.clip(starts + margin, ends - margin)[is_bad]
        starts, ends = np.append(starts[is_bad], middles), np.append(middles, ends[is_bad])
    parts = np.split(curves_from, lasts[:-1] + 1)
    return [
        np.append(line[0], part[~np.isnan(part[:, 0])])
        for line, part in zip(lines, parts, strict=True)
    ]
