"""Marks: strokes, rings and quarter rings. They are opaque, and have no network of their own."""

from collections.abc import Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.ops import MARK_COLORS
from cppn.styles.kit.exact import Floats, Points, dot

BARE, SHADE, GLINT, FIRST_TONE, WELLS = 0, 1, 2, 3, MARK_COLORS
"""A mark's colour is a well: the ground, the darkest ink, the lightest, or one of six tones.
The style fills the wells from the palette, so other colours move no mark."""
TONES = WELLS - FIRST_TONE
STRONGEST = WELLS - 1
OPENS, CLOSES = 1, 2
"""Whether a piece is its stroke's first, and its last."""

JUST = 1e-9
"""In depth: on top of one mark, and under every other that is."""

THINNEST = 1e-5  # so that a point still has a direction
_LOPSIDED = 0.5  # a piece's shorter half, against its longer
_SHARPEST_BEND = 0.55  # the cosine between any two of a piece's headings


class Kind(IntEnum):
    STROKE = 0
    RING = 1
    QUARTER = 2
    """The part of a ring that lies in a square, which has one corner at its centre."""


class Paint(NamedTuple):
    """Each is one value, or one for each mark."""

    well: Any
    other: Any = BARE
    share: Any = 0.0
    """Of the other well, mixed in as light."""

    @classmethod
    def tone(cls, number: Any, other: Any = BARE, share: Any = 0.0) -> "Paint":
        """The tones come round again."""
        return cls(FIRST_TONE + np.floor(number).astype(int) % TONES, other, share)

    @classmethod
    def along(cls, place: Floats, blend: float = 0.0) -> "Paint":
        """From the first tone at 0 to the last at 1. With `blend`, it passes through mixtures."""
        position = place.clip(0, 1) * (TONES - 1)
        nearest = np.rint(position)
        beyond = position - nearest
        return cls.tone(nearest, FIRST_TONE + nearest + np.sign(beyond), blend * np.abs(beyond))

    def of(self, chosen: Any) -> "Paint":
        return Paint(*(each[chosen] if np.ndim(each) else each for each in self))


class Marks(NamedTuple):
    """Each array has an item for each piece. A stroke is a run of them, and a ring is one."""

    kind: NDArray[np.int8]
    spine: NDArray[np.complex64]
    """Three points: a piece's start, middle and end; or a ring's centre each time."""
    across: NDArray[np.complex64]
    """Three steps: from those points to a piece's edge, which is a parabola; or a ring's outer
    radius, its inner radius, and its square's diagonal."""
    ends: NDArray[np.int8]
    well: NDArray[np.int8]
    other: NDArray[np.int8]
    share: NDArray[np.float32]
    depth: NDArray[np.float64]
    """Greater ones lie on top."""

    @property
    def size(self) -> int:
        return len(self.kind)

    def painted(self, paint: Paint) -> "Marks":
        """With a colour for each piece. Where that changes, one stroke ends and another begins."""
        marks = _marks(self.kind, self.spine, self.across, self.ends, paint, self.depth)
        # Twins that cross must lie in the same order on both sides.
        marks.depth[:] += JUST * (marks.well + (marks.other + marks.share) / WELLS)
        changes = (np.diff([marks.well, marks.other * (marks.share > 0), marks.share]) != 0).any(
            axis=0
        )
        marks.ends[1:][changes] |= OPENS
        marks.ends[:-1][changes] |= CLOSES
        return marks

    def only(self, chosen: Any) -> "Marks":
        """By a mask, or by their numbers."""
        numbers = np.flatnonzero(chosen) if chosen.dtype == bool else chosen
        return Marks._make(each.take(numbers, axis=0) for each in self)


def _marks(kind: Any, spine: Any, across: Any, ends: Any, paint: Paint, depth: Any) -> Marks:
    def each(values: Any, dtype: type) -> Any:
        return np.broadcast_to(values, len(spine)).astype(dtype)

    return Marks(
        each(kind, np.int8),
        np.ascontiguousarray(spine, np.complex64),
        np.ascontiguousarray(across, np.complex64),
        each(ends, np.int8),
        each(paint.well, np.int8),
        each(paint.other, np.int8),
        each(paint.share, np.float32),
        each(depth, np.float64),
    )


def pieces(
    spine: Points, across: Points, paint: Paint, depth: Any, ends: Any = OPENS | CLOSES
) -> Marks:
    """Each row of three points is one. Unless `ends` joins them up, each is a mark of its own."""
    return _marks(Kind.STROKE, spine, across, ends, paint, depth)


def sideways(headings: Points, widths: Any) -> Points:
    """From a spine to the edge of a stroke of this whole width."""
    return np.asarray(1j * headings * np.maximum(widths / 2, THINNEST))


def runs(spine: Points, across: Points, paint: Paint, depth: Any, keep: Any = True) -> Marks:
    """Each row of an odd number of points is a stroke. It is broken where `keep` drops a piece.

    `paint` and `depth` are for each row.
    """
    count = spine.shape[1] // 2
    kept = np.zeros((len(spine), count + 2), bool)
    kept[:, 1:-1] = keep
    row, piece = np.nonzero(kept[:, 1:-1])
    ends = OPENS * ~kept[row, piece] + CLOSES * ~kept[row, piece + 2]
    knots = (row * spine.shape[1] + 2 * piece)[:, None] + np.arange(3)
    depth = np.broadcast_to(depth, len(spine))[row]
    return pieces(np.take(spine, knots), np.take(across, knots), paint.of(row), depth, ends)


def strokes(spine: Points, headings: Points, widths: Any, paint: Paint, depth: Any) -> Marks:
    """As `runs`. It is broken where it has no width, or bends too sharply to be drawn."""
    widths = np.broadcast_to(widths, spine.shape)
    start, middle, end = headings[:, :-1:2], headings[:, 1::2], headings[:, 2::2]
    straightness = np.minimum.reduce([dot(start, middle), dot(middle, end), dot(start, end)])
    steps = np.diff(spine)
    first, second = dot(steps[:, 0::2], middle), dot(steps[:, 1::2], middle)
    is_even = np.minimum(first, second) > _LOPSIDED * np.maximum(first, second)
    keep = (straightness > _SHARPEST_BEND) & is_even & (widths[:, 1::2] > 0)
    return runs(spine, sideways(headings, widths), paint, depth, keep)


def _round(kind: Kind, centres: Points, steps: Sequence[Any], paint: Paint, depth: Any) -> Marks:
    spine, across = np.empty((2, len(centres), 3), np.complex64)
    for column, step in enumerate(steps):
        spine[:, column], across[:, column] = centres, step
    return _marks(kind, spine, across, OPENS | CLOSES, paint, depth)


def rings(centres: Points, outer: Any, paint: Paint, depth: Any, inner: Any = 0.0) -> Marks:
    """With no inner radius, discs."""
    return _round(Kind.RING, centres, (outer, inner, 0), paint, depth)


def quarters(
    corners: Points, diagonals: Points, outer: Any, inner: Any, paint: Paint, depth: Any
) -> Marks:
    return _round(Kind.QUARTER, corners, (outer, inner, diagonals), paint, depth)


def joined(all_marks: Sequence[Marks]) -> Marks:
    if len(all_marks) == 1:
        return all_marks[0]
    return Marks._make(map(np.concatenate, zip(NO_MARKS, *all_marks, strict=True)))


NO_MARKS = rings(np.zeros(0, complex), 0.0, Paint(BARE), 0.0)
