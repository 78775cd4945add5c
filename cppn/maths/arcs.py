"""Closed curves as arcs of circles that join smoothly, and the distance to one arc.

The distance to a Bézier curve needs a quintic solved, and that to a polygon shows its facets in
any lit style. An arc's is a few products, and its slope never jumps. A straight side is an arc too.

Inside and outside are told by counting crossings. The nearest arc's own side would be quicker, but
one sliver or cusp would then turn a whole wedge of the plane inside out.
"""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.beziers import Points, points_on
from cppn.maths.graph import Value
from cppn.maths.primitives import if_less, maximum, sqrt

# These are part of the file format.
_STRAIGHT = 3e-5  # a curve whose handles stray no further is a line, whose points were rounded
_MOST_TURN = 0.9  # in radians, between a curve's chord and either of its ends
_MOST_SPLITS = 7
_SHORTEST = 1e-7
_CHECKS = np.array([0.15, 0.35, 0.5, 0.65, 0.85])


class Arc(NamedTuple):
    """Or an array of each. Its own u runs along it from its middle, and v to its right."""

    x: Value
    y: Value
    along_x: Value
    along_y: Value
    curvature: Value
    """Above 0, it bends to the right."""
    end_u: Value
    end_v: Value
    onward_u: Value
    onward_v: Value
    """Which way it runs at its end. Its start is the mirror of that."""
    start_x: Value
    start_y: Value
    end_x: Value
    end_y: Value
    """The very numbers that its neighbours have, so that no line slips between them."""


class Nearest(NamedTuple):
    square: Value
    """Of the distance."""
    away_x: Value
    away_y: Value
    """From the arc, at any length."""


def _within(arc: Arc, x: Value, y: Value) -> tuple[Value, Value]:
    right, down = x - arc.x, y - arc.y
    return right * arc.along_x + down * arc.along_y, down * arc.along_x - right * arc.along_y


def _power(arc: Arc, u: Value, v: Value) -> Value:
    """0 on its circle. This form has no centre in it, and so holds however slight the bend is."""
    return 2 * v - arc.curvature * (u * u + v * v)


def _sign(a: Value, b: Value = 0.0) -> Value:
    return if_less(a, b, -1.0, 1.0)


def nearest_on(arc: Arc, x: Value, y: Value) -> Nearest:
    u, v = _within(arc, x, y)
    normal_u, normal_v = -arc.curvature * u, 1 - arc.curvature * v
    aside = _power(arc, u, v) / (1 + sqrt(normal_u * normal_u + normal_v * normal_v))
    past_u, past_v = u - _sign(u) * arc.end_u, v - arc.end_v
    beyond = (abs(u) - arc.end_u) * arc.onward_u + past_v * arc.onward_v
    away_u = if_less(0, beyond, past_u, _sign(aside) * normal_u)
    away_v = if_less(0, beyond, past_v, _sign(aside) * normal_v)
    return Nearest(
        if_less(0, beyond, past_u * past_u + past_v * past_v, aside * aside),
        away_u * arc.along_x - away_v * arc.along_y,
        away_u * arc.along_y + away_v * arc.along_x,
    )


def _sides(arc: Arc, x: Value, y: Value) -> tuple[Value, Value]:
    """Which side of its chord a point is on; and -1 if that is between the chord and the arc."""
    u, v = _within(arc, x, y)
    side = _sign(v, arc.end_v)
    return side, _sign(maximum(side * arc.curvature, -_power(arc, u, v) * arc.curvature))


def crossing(arc: Arc, from_x: Value, from_y: Value, x: Value, y: Value) -> Value:
    """-1 if the line between the two points crosses it once, and otherwise 1."""
    (first, first_in_bow), (last, last_in_bow) = _sides(arc, from_x, from_y), _sides(arc, x, y)
    right, down = x - from_x, y - from_y
    start = _sign(right * (arc.start_y - from_y), down * (arc.start_x - from_x))
    end = _sign(right * (arc.end_y - from_y), down * (arc.end_x - from_x))
    return maximum(first * last, start * end) * first_in_bow * last_in_bow


def _unit(steps: Points) -> Points:
    return np.asarray(steps / np.maximum(np.abs(steps), 1e-300))


def _arcs(starts: Points, ends: Points, bends: Any) -> Arc:
    """A bend is half of the angle that an arc turns through."""
    along, half = _unit(ends - starts), np.abs(ends - starts) / 2
    rise = half * np.tan(bends / 2)
    middles = (starts + ends) / 2 - 1j * along * rise
    return Arc(
        *(middles.real, middles.imag, along.real, along.imag, np.sin(bends) / half),
        *(half, rise, np.cos(bends), np.sin(bends)),
        *(starts.real, starts.imag, ends.real, ends.imag),
    )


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
    points, squares = points_on(curves, _CHECKS).T, []
    with np.errstate(all="ignore"):  # one that ends where it began is not followed, and is split
        for start, end, bend in zip(
            (curves[:, 0], joints), (joints, curves[:, 3]), bends.T, strict=True
        ):
            squares.append(nearest_on(_arcs(start, end, bend), points.real, points.imag).square)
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
    kept = starts != ends
    return _arcs(starts[kept], ends[kept], bends[kept])
