"""Where a ring's curves must end: at its corners, and at the ends of its straight sides.

A curve's polygon turns at each vertex by no more than its sides' bow accounts for. So a vertex
that turns further is a corner, at any scale.
"""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.curve_fitting.ring import ROUNDING, Floats, Indices, Points, Ring, unit

_SHORTEST_SIDE = 2 * ROUNDING + 1  # in steps; a shorter one may be part of a rounded corner
_WIDEST_ROUNDING = 3 * ROUNDING
_LONGEST_TIP, _BROADEST_TIP = 4 * ROUNDING, 0.9 * ROUNDING
_CORNER_TURN = 10.0  # times a side's bow over its length. An arc's is 8
_STRAIGHT_BOW = 0.4  # in tolerances
_STRAIGHT_LENGTH = 3.0  # against the side of a curve that it runs into
_EASING = 0.3  # of such a side: how far back along the straight one the curve begins


class Joint(NamedTuple):
    point: complex
    arrives_at: int
    leaves_at: int
    """The ring's points between these two were rounded off."""
    heading: complex | None
    """A corner has none."""
    leaves_straight: bool


def _bows(ring: Ring, starts: Indices, ends: Indices) -> Floats:
    """How far the middle of each stretch stands out, if it is an arc."""
    third = np.maximum((ends - starts + 1) // 3, 1)
    early, late = ring.means(starts, starts + third), ring.means(ends + 1 - third, ends + 1)
    middle = ring.means(starts + third, np.maximum(ends + 1 - third, starts + third + 1))
    return np.asarray(np.abs(((middle - early) * unit(late - early).conj()).imag) * 9 / 4)


def _crossings(first: tuple[Points, Points], second: tuple[Points, Points]) -> Points:
    (point, heading), (other_point, other_heading) = first, second
    sine = (heading * other_heading.conj()).imag
    across = ((other_point - point) * other_heading.conj()).imag
    return np.asarray(point + heading * across / np.where(sine == 0, 1e-12, sine))


class _Sides:
    """Those that are long enough to have a heading. What is said of a corner is of a side's end."""

    def __init__(self, ring: Ring, vertices: Indices) -> None:
        lengths = np.diff(vertices)
        is_long = lengths >= _SHORTEST_SIDE
        self.ring = ring
        self.starts, self.ends = vertices[:-1][is_long], vertices[1:][is_long]
        self.lengths = lengths[is_long]
        self.before, self.after = np.roll(lengths, 1)[is_long], np.roll(lengths, -1)[is_long]
        self.gaps = (np.roll(self.starts, -1) - self.ends) % len(ring)
        trim = np.maximum(np.minimum(ROUNDING, self.lengths // 4), self.lengths // 7)
        self.core = self.starts + trim, self.ends - trim
        self.lines = ring.lines(*self.core)
        self.turns = np.abs(np.angle(np.roll(self.lines[1], -1) * self.lines[1].conj()))

    def turn_sharply(self) -> NDArray[np.bool_]:
        bows = np.maximum(_bows(self.ring, self.starts, self.ends), self.ring.tolerance)
        slopes = bows / (self.lengths * self.ring.step)
        shorter = np.minimum(self.lengths, np.roll(self.lengths, -1))
        smooth = _CORNER_TURN * np.maximum(slopes, np.roll(slopes, -1)) * (1 + self.gaps / shorter)
        return np.asarray((self.turns > smooth) & (self.gaps <= _WIDEST_ROUNDING))

    def are_straight(self, is_corner: NDArray[np.bool_]) -> NDArray[np.bool_]:
        ends_well = is_corner | (self.lengths >= _STRAIGHT_LENGTH * self.after)
        starts_well = np.roll(is_corner, 1) | (self.lengths >= _STRAIGHT_LENGTH * self.before)
        is_flat = _bows(self.ring, *self.core) < _STRAIGHT_BOW * self.ring.tolerance
        return np.asarray(starts_well & ends_well & is_flat)

    def corners(self, is_straight: NDArray[np.bool_]) -> Points:
        """Where each meets the next. Of a bowed one, only the nearer half shows the way."""
        first, last = self.core
        half = (last - first + 1) // 2
        arriving = self.ring.lines(np.where(is_straight, first, last - half), last)
        points, headings = self.ring.lines(first, np.where(is_straight, last, first + half))
        return _crossings(arriving, (np.roll(points, -1), np.roll(headings, -1)))

    def were_blurred(self, corners: Points) -> NDArray[np.bool_]:
        """Whether the ring lacks only a thin tip of each. If it lacks more, it is round."""
        near = self.ring.at(self.ends[:, None] + np.arange(-ROUNDING, _WIDEST_ROUNDING + ROUNDING))
        lost = np.abs(corners[:, None] - near).min(axis=1) / self.ring.step
        taper = 1 / np.tan(np.maximum(self.turns, np.pi / 2) / 2)
        return np.asarray((lost < _LONGEST_TIP) & (lost * taper < _BROADEST_TIP))

    def easing(self, side: int, index: int, leaves_straight: bool) -> Joint:
        """Where a straight side runs into a curve."""
        point, heading = self.lines[0][side], self.lines[1][side]
        along = ((self.ring.points[index % len(self.ring)] - point) * heading.conjugate()).real
        return Joint(point + along * heading, index, index, heading, leaves_straight)


def joints_of(ring: Ring, vertices: Indices) -> list[Joint]:
    sides = _Sides(ring, vertices)
    is_corner = sides.turn_sharply()
    corners = sides.corners(sides.are_straight(is_corner))
    is_corner &= sides.were_blurred(corners)
    is_straight = sides.are_straight(is_corner)
    joints = []
    for side, (start, end) in enumerate(zip(sides.starts, sides.ends, strict=True)):
        if is_straight[side] and not is_corner[side - 1]:
            joints.append(sides.easing(side, start + round(_EASING * sides.before[side]), True))
        if is_corner[side]:
            rounded = end - ROUNDING + 1, end + sides.gaps[side] + ROUNDING
            is_next_straight = is_straight[(side + 1) % len(is_straight)]
            joints.append(Joint(corners[side], *rounded, None, is_next_straight))
        elif is_straight[side]:
            joints.append(sides.easing(side, end - round(_EASING * sides.after[side]), False))
    return joints
