"""Finds the few places where marks that keep apart do overlap, as at a tight bend."""

import numpy as np

from cppn.rendering.marks.covering import wells_at
from cppn.rendering.marks.pieces import records_of
from cppn.styles.kit.exact import Mask, Points, Wholes
from cppn.styles.kit.marks import BARE, SHADE, Kind, Marks, Paint

# Where each stroke's piece is probed, just within its edges.
_ALONG, _ACROSS = np.array([0.02, 0.25, 0.5, 0.75, 0.98]), np.array([-0.94, 0.94])
_POINT = 1e-9


def _probes(marks: Marks) -> Points:
    def along(knots: Points) -> Points:
        start, middle, end = knots.T[:, :, None]
        bulge = 4 * middle - 2 * (start + end)
        return np.asarray(start + _ALONG * (end - start) + _ALONG * (1 - _ALONG) * bulge)

    spine, across = (along(each.astype(complex)) for each in (marks.spine, marks.across))
    return np.asarray(spine[..., None] + across[..., None] * _ACROSS).reshape(marks.size, -1)


def _foremost_at(marks: Marks, points: Points) -> Wholes:
    """The number of a piece, or -1. Each is told by the share that it is given of one well."""
    numbered = marks.painted(Paint(BARE, SHADE, (1 + np.arange(marks.size)) / marks.size))
    wells = wells_at(records_of(numbered).astype(float), False, points.real, points.imag, _POINT)
    return np.asarray(np.rint(wells[SHADE] * marks.size).astype(int) - 1)


def wrongly_hidden(marks: Marks, ranks: Wholes) -> Mask:
    """The pieces that must be painted again, in their own order, after all are painted by rank."""
    again, strokes = np.zeros(marks.size, bool), np.flatnonzero(marks.kind == Kind.STROKE)
    if not len(strokes):
        return again
    probes = _probes(marks.only(strokes))
    own, points = strokes.repeat(probes.shape[1]), probes.ravel()
    backwards = np.arange(marks.size)[::-1]
    first = _foremost_at(marks, points)
    last = backwards[_foremost_at(marks.only(backwards), points)]
    front, back = np.append(first, own), np.append(own, last)
    is_pair = np.tile(first >= 0, 2) & (front < back)
    front, back = front[is_pair], back[is_pair]
    wanted = front[ranks[front] < ranks[back]]
    while not again[wanted].all():
        again[wanted] = True
        wanted = front[again[back] & (ranks[front] != ranks[back])]
    return again
