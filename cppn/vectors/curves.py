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

Points = NDArray[np.complex128]
Floats = NDArray[Any]

_CORNER = 0.75  # in radians, between the directions on either side
_REACH = 3  # points, over which a direction is taken
_MOST_ROUNDS = 40
_REFITS = 2
_TINY = 1e-12
_STIFFNESS = 0.02


def _unit(steps: Points) -> Points:
    return np.asarray(steps / (np.abs(steps) + _TINY))


def _dot(first: Points, second: Points) -> Floats:
    return np.asarray(first.real * second.real + first.imag * second.imag)


def _directions(points: Points, sizes: Floats) -> tuple[Points, Points, Floats]:
    """At each point: the direction in which the line arrives and leaves, and if it has a corner."""
    index = np.arange(len(points))
    first, size = np.repeat(np.cumsum(sizes) - sizes, sizes), np.repeat(sizes, sizes)
    is_ring = points[first] == points[first + size - 1]

    def beside(step: int) -> Floats:
        wrapped = first + (index - first + step) % np.maximum(size - 1, 1)
        return np.where(is_ring, wrapped, (index + step).clip(first, first + size - 1))

    arriving, leaving = (
        _unit(points - points[beside(-_REACH)]),
        _unit(points[beside(_REACH)] - points),
    )
    bend = np.abs(np.angle(leaving * arriving.conj()))
    is_corner = (bend > _CORNER) & (bend >= bend[beside(-1)]) & (bend > bend[beside(1)])
    through = _unit(points[beside(1)] - points[beside(-1)])
    return np.where(is_corner, arriving, through), np.where(is_corner, leaving, through), is_corner


def _fit(
    points: Points, starts: Floats, ends: Floats, out: Points, into: Points
) -> tuple[Points, Floats, Floats]:
    """For each stretch its curve; and for all their points in a row, an index and the miss."""
    counts = ends - starts + 1
    firsts = np.cumsum(counts) - counts
    owner = np.repeat(np.arange(len(starts)), counts)
    index = np.arange(len(owner)) + (starts - firsts)[owner]
    along = np.cumsum(np.abs(np.diff(points[index], prepend=0)))
    along -= along[firsts][owner]
    length = along[firsts + counts - 1]
    t, span, targets = (
        along / (length[owner] + _TINY),
        points[ends] - points[starts],
        points[index] - points[starts][owner],
    )
    for _ in range(_REFITS):
        first, second = 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)
        rest = targets - (second + t**3) * span[owner]
        aa, bb, ab, ar, br = (
            np.add.reduceat(each, firsts)
            for each in (
                first * first,
                second * second,
                first * second,
                first * _dot(rest, out[owner]),
                -second * _dot(rest, into[owner]),
            )
        )
        # A slight pull towards handles a third as long keeps a short stretch from being wild.
        aa, bb, ar, br, ab = (
            aa + _STIFFNESS,
            bb + _STIFFNESS,
            ar + _STIFFNESS * length / 3,
            br + _STIFFNESS * length / 3,
            -ab * _dot(out, into),
        )
        near, far = (
            (top / (aa * bb - ab * ab)).clip(0, length)
            for top in (ar * bb - br * ab, br * aa - ar * ab)
        )
        a, b = (near * out)[owner], (span - far * into)[owner]
        miss = first * a + second * b + t**3 * span[owner] - targets
        speed = 3 * ((1 - t) ** 2 * a + 2 * t * (1 - t) * (b - a) + t * t * (span[owner] - b))
        t = (t - _dot(miss, speed) / (_dot(speed, speed) + _TINY)).clip(0, 1)
    first, second = 3 * t * (1 - t) ** 2, 3 * t * t * (1 - t)
    miss = first * a + second * b + t**3 * span[owner] - targets
    curves = np.column_stack([points[starts] + near * out, points[ends] - far * into, points[ends]])
    return curves, index, np.abs(miss)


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
