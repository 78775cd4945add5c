"""The outline of each mark, which is the very shape that `rendering.marks.covering` fills."""

from typing import Any

import numpy as np
from scipy.spatial import KDTree

from cppn.formats.paths import Paths, Verb
from cppn.styles.kit.exact import Floats, Mask, Points, Wholes, dot
from cppn.styles.kit.marks import CLOSES, OPENS, Kind, Marks

SAME_POINT = 4e-6
"""As near as 32-bit floats can bring two points that were meant to be one."""

_LOPSIDED = 0.1  # the nearest that a side's middle knot is taken to be to either end
_TINY = 1e-30


def _cross(first: Any, second: Any) -> Any:
    return first.real * second.imag - first.imag * second.real


def reach_of(marks: Marks) -> Floats:
    """How far from its middle knot each piece can show."""
    steps = np.abs(marks.across)
    stroke = (np.abs(marks.spine - marks.spine[:, 1:2]) + steps).max(axis=1)
    return np.where(marks.kind == Kind.STROKE, stroke, steps[:, 0])


def is_folded(marks: Marks) -> Mask:
    """Whether each is a stroke's piece that turns back on itself. No pixel shows those."""
    start, middle, end = marks.spine.T
    across = marks.across[:, 1]
    return np.asarray(_cross(across, middle - start) * _cross(across, end - middle) < 0)


def _previous(marks: Marks, colors: Wholes) -> Wholes:
    """The piece of the same colour that each goes on from, or else itself."""
    previous = np.arange(marks.size)
    tails, heads = (np.flatnonzero(marks.ends & flag == 0) for flag in (CLOSES, OPENS))
    if not (len(tails) and len(heads)):
        return previous

    def joints(chosen: Wholes, knot: int) -> Floats:
        at, across = marks.spine[chosen, knot], marks.across[chosen, knot]
        own = at.real, at.imag, across.real, across.imag, marks.depth[chosen], colors[chosen]
        return np.column_stack(own)

    apart, nearest = KDTree(joints(tails, 2)).query(
        joints(heads, 0), distance_upper_bound=SAME_POINT
    )
    heads, tails = heads[np.isfinite(apart)], tails[nearest[np.isfinite(apart)]]
    chords = marks.spine[:, 2] - marks.spine[:, 0]
    goes_on = dot(chords[heads], chords[tails]) > 0  # on a mirror, it may meet its twin instead
    tails, firsts = np.unique(tails[goes_on], return_index=True)
    previous[heads[goes_on][firsts]] = tails
    return previous


def runs_of(marks: Marks, colors: Wholes) -> tuple[Wholes, Wholes]:
    """For each piece: the first of its run, and its own place in that."""
    previous, own = _previous(marks, colors), np.arange(marks.size)
    first, place = previous, (previous != own).astype(int)
    for _ in range(marks.size.bit_length()):
        first, place = first[first], place + place[first]
    is_endless = previous[first] != first
    return np.where(is_endless, own, first), np.where(is_endless, 0, place)


def _segments(path: Wholes, verb: Any, end: Any, first: Any = 0j, second: Any = 0j) -> Paths:
    points = np.stack(np.broadcast_arrays(first, second, end), axis=1).astype(complex)
    return Paths(path, np.broadcast_to(verb, path.shape), points)


def _side(path: Wholes, edge: Points, across: Points) -> Paths:
    """The parabola through three points, whose axis is parallel to the step across."""
    start, middle, end = edge.T
    whole = _cross(across, end - start)
    share = _cross(across, middle - start) * whole / (whole * whole + _TINY)
    share = share.clip(_LOPSIDED, 1 - _LOPSIDED)
    bulge = middle - start - share * (end - start)
    handle = (start + end) / 2 + bulge / (2 * share * (1 - share))
    return _segments(
        path, np.where(abs(bulge) < SAME_POINT, Verb.LINE, Verb.QUADRATIC), end, handle
    )


def _strokes(path: Wholes, spine: Points, across: Points) -> list[Paths]:
    """Their pieces are in order. Each goes out along one side, and comes back along the other."""
    turning = np.bincount(path, _cross(spine[:, 2] - spine[:, 0], across[:, 1]))[path]
    across = np.where(turning[:, None] < 0, -across, across)
    out, back = spine - across, (spine + across)[:, ::-1]
    opens, closes = np.diff(path, prepend=-1) != 0, np.diff(path, append=-1) != 0
    return [
        _segments(path[opens], Verb.MOVE, out[opens, 0]),
        _side(path, out, across[:, 1]),
        _segments(path[closes], Verb.LINE, back[closes, 0]),
        _side(path, back, across[:, 1]).only(slice(None, None, -1)),
    ]


def _rings(path: Wholes, spine: Points, across: Points) -> list[Paths]:
    outer, inner = np.abs(across[:, :2]).T
    return [
        _segments(path, Verb.CIRCLE, spine[:, 1], outer),
        _segments(path, Verb.CIRCLE, spine[:, 1], -np.minimum(inner, outer)).only(inner > 0),
    ]


def _quarters(path: Wholes, spine: Points, across: Points) -> list[Paths]:
    """Each is worked out in a square from 0 to 1 + i."""
    corner, axis = spine[:, 1], across[:, 2] / (1 + 1j)
    outer, inner = (np.abs(across[:, :2]) / (np.abs(axis)[:, None] + _TINY)).clip(0, 2**0.5).T

    def leaves_square(radius: Floats) -> Points:
        return np.asarray(np.minimum(radius, 1) + 1j * np.sqrt((radius**2 - 1).clip(0)))

    def mirrored(points: Points) -> Points:
        return np.asarray(1j * points.conj())

    def to(verb: Verb, *points: Points) -> Paths:
        return _segments(path, verb, *(corner + axis * each for each in points))

    def arc(start: Points) -> Paths:
        end = mirrored(start)
        handle = 4j / 3 * np.tan(np.angle(end * start.conj()) / 4)
        return to(Verb.CUBIC, end, start * (1 + handle), end * (1 - handle))

    far, near = leaves_square(outer), leaves_square(inner)
    passes_corner: Mask = (outer > 1) & (inner < 1)
    square_corner = np.ones(len(path), complex)
    return [
        to(Verb.MOVE, near),
        to(Verb.LINE, square_corner).only(passes_corner),
        to(Verb.LINE, far),
        arc(far).only(far.imag < 1 - SAME_POINT),
        to(Verb.LINE, mirrored(square_corner)).only(passes_corner),
        to(Verb.LINE, mirrored(near)),
        arc(mirrored(near)).only(inner > 0),
    ]


def outlines_of(marks: Marks, colors: Wholes) -> tuple[Paths, Wholes]:
    """A path for each mark, from the back to the front, and the number of its first piece.

    The marks come foremost first. A stroke ends where its pieces' `colors` change.
    """
    first, place = runs_of(marks, colors)
    order = np.lexsort((place, -first))
    opens = place[order] == 0
    path, found = opens.cumsum() - 1, []
    for kind, outlined in ((Kind.STROKE, _strokes), (Kind.RING, _rings), (Kind.QUARTER, _quarters)):
        chosen = marks.kind[order] == kind
        spine, across = (
            each[order[chosen]].astype(complex) for each in (marks.spine, marks.across)
        )
        found += outlined(path[chosen], spine, across)
    paths = Paths._make(map(np.concatenate, zip(*found, strict=True)))
    return paths.only(np.argsort(paths.path, kind="stable")), order[opens]
