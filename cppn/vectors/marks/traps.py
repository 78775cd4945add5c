"""Slivers that keep hairlines from opening between marks that lie side by side.

Where two share an edge, the one that is painted first runs on a little way under the other.
"""

from typing import Any

import numpy as np
from scipy.spatial import KDTree

from cppn.styles.kit.exact import Wholes, unit
from cppn.styles.kit.marks import CLOSES, NO_MARKS, OPENS, Kind, Marks, joined
from cppn.vectors.marks.shapes import SAME_POINT

_MOST_SHARE = 0.45  # of the mark that it lies under
_TAPER = np.array([1, 0.95, 0.9])  # so that it keeps clear of that mark's other edges
_KNOTS = np.array([0, 0.5, 1])
_TINY = 1e-12


def _along_a_side(marks: Marks, side: int, width: float) -> Marks:
    share = np.minimum(width / (2 * np.abs(marks.across) + _TINY), _MOST_SHARE)
    spine = marks.spine + side * (1 - share) * marks.across
    return marks._replace(spine=spine, across=share * marks.across)


def _at_an_end(marks: Marks, knot: int, width: float) -> Marks:
    length = np.abs(marks.spine[:, 2:] - marks.spine[:, :1]) + _TINY
    along = np.minimum(width / length, _MOST_SHARE) * _KNOTS
    along = 1 - along if knot else along

    def between(knots: Any) -> Any:
        start, middle, end = knots.T[:, :, None]
        bulge = 4 * middle - 2 * (start + end)
        return start + along * (end - start) + along * (1 - along) * bulge

    ends = np.full(marks.size, OPENS | CLOSES, np.int8)
    across = _TAPER * between(marks.across)
    return marks._replace(spine=between(marks.spine), across=across, ends=ends)


def _along_an_arc(marks: Marks, is_outer: bool, width: float) -> Marks:
    outer, inner = np.abs(marks.across[:, :2]).T
    step = np.minimum(width, _MOST_SHARE * (outer - inner))
    radii = (outer, outer - step) if is_outer else (inner + step, inner)
    return marks._replace(across=np.column_stack([*radii, marks.across[:, 2]]))


def traps_of(marks: Marks, ranks: Wholes, width: float) -> tuple[Marks, Wholes]:
    """The slivers, and the piece that each belongs to. Pieces are painted in order of rank."""
    strokes, quarters = (np.flatnonzero(marks.kind == k) for k in (Kind.STROKE, Kind.QUARTER))
    spine, across = marks.spine[strokes], marks.across[strokes]
    corner, steps = marks.spine[quarters, 1], marks.across[quarters]
    # An edge is known by its middle, and by one more point that does not depend on its direction.
    edges: list[tuple[Any, ...]] = []
    for side in (-1, 1):
        edge = spine + side * across
        edges.append((strokes, edge[:, 1], edge.mean(axis=1), _along_a_side, side))
    for knot in (0, 2):
        at, square = spine[:, knot], across[:, knot] * unit(across[:, knot])
        edges.append((strokes, at, at + square, _at_an_end, knot))
    for column, is_outer in enumerate((True, False)):
        middle = corner + np.abs(steps[:, column]) * unit(steps[:, 2])
        edges.append((quarters, middle, corner, _along_an_arc, is_outer))
    pieces, middles, others = (np.concatenate([each[at] for each in edges]) for at in range(3))
    keys = np.column_stack([middles.real, middles.imag, others.real, others.imag])
    pairs = KDTree(keys).query_pairs(SAME_POINT, output_type="ndarray")
    lower, upper = np.concatenate([pairs, pairs[:, ::-1]]).T
    is_trapped = ranks[pieces[lower]] < ranks[pieces[upper]]
    lower, upper = lower[is_trapped], upper[is_trapped]
    kinds = np.repeat(np.arange(len(edges)), [len(each[0]) for each in edges])[upper]
    slivers, owners = [NO_MARKS], [lower[:0]]
    for number, (*_, sliver_of, which) in enumerate(edges):
        slivers.append(sliver_of(marks.only(pieces[upper[kinds == number]]), which, width))
        owners.append(pieces[lower[kinds == number]])
    return joined(slivers), np.concatenate(owners)
