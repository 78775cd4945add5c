"""Closed curves as arcs of circles that join smoothly, and the distance to one arc.

The distance to a Bézier curve needs a quintic solved, and that to a polygon shows its facets in
any lit style. An arc's is a few products, and its slope never jumps. A straight side is an arc too.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.graph import Value
from cppn.maths.primitives import if_less, sqrt

Points = NDArray[np.complex128]

DOUBT = 1.05
"""An end that a point does not face is never its nearest, and may put it on the wrong side. Near a
sharp corner, rounding could still make it seem so. So its square counts as this much larger."""

# These are part of the file format.
_STRAIGHT = 3e-5  # a curve whose handles stray no further is a line, whose points were rounded
_MOST_TURN = 0.9  # in radians, between a curve's chord and either of its ends
_MOST_SPLITS = 7
_SHORTEST = 1e-7
_FACING_SLACK = 0.02  # in radians
_CUSP = 3.0  # a turn, in radians
_LONGEST_INWARD = 1e4
_CHECKS = np.array([0.15, 0.35, 0.5, 0.65, 0.85])


class Arc(NamedTuple):
    """Or an array of each. Its own u runs along it from its middle, and v to the inside."""

    x: Value
    y: Value
    along_x: Value
    along_y: Value
    curvature: Value
    """Above 0, it bends towards the inside."""
    end_u: Value
    end_v: Value
    onward_u: Value
    onward_v: Value
    """Which way it runs at its end. Its start is the mirror of that."""
    start_inward_u: Value
    start_inward_v: Value
    end_inward_u: Value
    end_inward_v: Value
    """Where it meets its neighbours: half way between their normals and its own. Each is so long
    that only a point which faces that corner is further along it than it is away."""


class Nearest(NamedTuple):
    square: Value
    """Of the distance."""
    side: Value
    """1 inside, and -1 outside."""
    uphill_x: Value
    uphill_y: Value
    """Towards the inside, at any length."""


def nearest_on(arc: Arc, x: Value, y: Value, doubt: float = DOUBT) -> Nearest:
    right, down = x - arc.x, y - arc.y
    u, v = right * arc.along_x + down * arc.along_y, down * arc.along_x - right * arc.along_y
    normal_u, normal_v = -arc.curvature * u, 1 - arc.curvature * v
    # This form has no centre in it, and so holds however slight the bend is.
    depth = (v + v * normal_v + u * normal_u) / (
        1 + sqrt(normal_u * normal_u + normal_v * normal_v)
    )
    past_u, past_v = u - if_less(u, 0, -arc.end_u, arc.end_u), v - arc.end_v
    beyond = (abs(u) - arc.end_u) * arc.onward_u + past_v * arc.onward_v
    inward = if_less(
        u,
        0,
        past_u * arc.start_inward_u + past_v * arc.start_inward_v,
        past_u * arc.end_inward_u + past_v * arc.end_inward_v,
    )
    side = if_less(if_less(0, beyond, inward, depth), 0, -1.0, 1.0)
    uphill_u = if_less(0, beyond, side * past_u, normal_u)
    uphill_v = if_less(0, beyond, side * past_v, normal_v)
    to_end = past_u * past_u + past_v * past_v
    to_end = if_less(inward * inward, to_end, doubt * to_end, to_end)
    return Nearest(
        if_less(0, beyond, to_end, depth * depth),
        side,
        uphill_u * arc.along_x - uphill_v * arc.along_y,
        uphill_u * arc.along_y + uphill_v * arc.along_x,
    )


def _unit(steps: Points) -> Points:
    return np.asarray(steps / np.maximum(np.abs(steps), 1e-300))


def _arcs(starts: Points, ends: Points, bends: Any, at_start: Any = 1j, at_end: Any = 1j) -> Arc:
    """A bend is half of the angle that an arc turns through. The last two point inwards there."""
    along, half = _unit(ends - starts), np.abs(ends - starts) / 2
    rise = half * np.tan(bends / 2)
    middles = (starts + ends) / 2 - 1j * along * rise
    at_start, at_end = at_start * along.conjugate(), at_end * along.conjugate()
    return Arc(
        *(middles.real, middles.imag, along.real, along.imag, np.sin(bends) / half),
        *(half, rise, np.cos(bends), np.sin(bends)),
        *(at_start.real, at_start.imag, at_end.real, at_end.imag),
    )


def _at(curves: Points, t: Any) -> Points:
    a, b, c, d = curves.T[..., None]
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)


def _halves(curves: Points) -> Points:
    a, b, c, d = curves.T
    first, second, third = (a + b) / 2, (b + c) / 2, (c + d) / 2
    before, after = (first + second) / 2, (second + third) / 2
    middle = (before + after) / 2
    return np.stack([a, first, before, middle, middle, after, third, d], axis=1).reshape(-1, 4)


def _leaving(curves: Points) -> Points:
    """Which way each sets out. A handle may lie on its own end."""
    first, second = (curves[:, 1:3] - curves[:, :1]).T
    return np.asarray(np.where(np.abs(first) > _STRAIGHT, first, second))


def _biarcs(curves: Points) -> tuple[Points, Any, Any]:
    """For each curve, two arcs that meet smoothly: their joint, their bends, and the worst turn."""
    chords = curves[:, 3] - curves[:, 0]
    turns = np.angle(np.stack([_leaving(curves), -_leaving(curves[:, ::-1])]) * chords.conjugate())
    leaving, arriving = turns.clip(-_MOST_TURN, _MOST_TURN)
    lean = (leaving - arriving) / 4
    joints = curves[:, 0] + chords / 2 * (1 + 1j * np.tan(lean))
    return joints, np.stack([lean - leaving, arriving + lean], axis=1), np.abs(turns).max(axis=0)


def _is_straight(curves: Points) -> NDArray[np.bool_]:
    steps = curves[:, 1:] - curves[:, :1]
    aside = (steps[:, :2] * _unit(steps[:, 2:]).conjugate()).imag
    return np.asarray((np.abs(aside) < _STRAIGHT).all(axis=1) & (np.abs(steps[:, 2]) > _STRAIGHT))


def _is_followed(curves: Points, tolerance: float) -> NDArray[np.bool_]:
    """Whether two arcs will do for each."""
    joints, bends, turns = _biarcs(curves)
    points, squares = _at(curves, _CHECKS).T, []
    with np.errstate(all="ignore"):  # one that ends where it began is not followed, and is split
        for start, end, bend in zip(
            (curves[:, 0], joints), (joints, curves[:, 3]), bends.T, strict=True
        ):
            squares.append(nearest_on(_arcs(start, end, bend), points.real, points.imag, 1).square)
    return np.asarray((np.minimum(*squares).max(axis=0) < tolerance**2) & (turns < _MOST_TURN))


def _corners(
    loops: Sequence[Points], tolerance: float
) -> tuple[Points, NDArray[np.float64], NDArray[np.int_]]:
    """Where each arc starts, its bend, and the number of its loop."""
    curves = np.concatenate(loops)
    numbers = np.repeat(np.arange(len(loops)), [len(each) for each in loops])
    is_line = _is_straight(curves)
    is_done = is_line.copy()
    for _ in range(_MOST_SPLITS):
        is_done[~is_done] = _is_followed(curves[~is_done], tolerance)
        if is_done.all():
            break
        halves, counts = _halves(curves[~is_done]), np.where(is_done, 1, 2)
        curves, numbers = curves.repeat(counts, axis=0), numbers.repeat(counts)
        is_line, is_done = is_line.repeat(counts), is_done.repeat(counts)
        curves[~is_done] = halves
    joints, bends, _ = _biarcs(curves)
    bends[is_line] = 0
    is_long = np.abs(curves[:, 3] - curves[:, 0]) > _SHORTEST
    used = np.column_stack([is_long, is_long & ~is_line])
    starts = np.column_stack([curves[:, 0], joints])
    return starts[used], bends[used], np.column_stack([numbers, numbers])[used]


def arcs_along(loops: Sequence[Points], tolerance: float) -> Arc:
    """Each loop has a row of four points for each of its cubic Béziers."""
    starts, bends, numbers = _corners(loops, tolerance)
    places = np.arange(len(starts))
    is_last = np.append(numbers[1:] != numbers[:-1], True)
    following = np.where(is_last, np.searchsorted(numbers, numbers), places + 1)
    ends = starts[following]
    along = _unit(ends - starts)
    arriving, leaving = along * np.exp(1j * bends), (along * np.exp(-1j * bends))[following]
    turns = np.angle(leaving * arriving.conjugate())
    # At a cusp the tangents cannot tell which way it turns, but points a little way along can.
    lengths = np.maximum(np.abs(ends - starts), _SHORTEST)
    step, rates = np.minimum(lengths, lengths[following]), bends / lengths
    further = turns + step * (rates + rates[following])
    along_cusp = np.sign(np.sin(further)) * (leaving - arriving)
    at_end = _unit(np.where(np.abs(turns) > _CUSP, along_cusp, 1j * (arriving + leaving)))
    at_end /= np.maximum(np.cos(np.abs(turns) / 2 + _FACING_SLACK), 1 / _LONGEST_INWARD)
    at_start = np.empty_like(at_end)
    at_start[following] = at_end
    kept = starts != ends
    return _arcs(*(each[kept] for each in (starts, ends, bends, at_start, at_end)))
