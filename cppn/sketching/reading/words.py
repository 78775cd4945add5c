"""Tells letters from other shapes, by how they stand in a row."""

import numpy as np
import shapely
from scipy.sparse.csgraph import connected_components
from shapely import Polygon

from cppn.sketching.reading.grids import Mask
from cppn.sketching.reading.polygons import width_of

# Against the taller of two neighbours.
_SHORTEST = 0.42
_WIDEST_GAP = 0.6
_WIDEST = 2.0
_ALIGNED = 0.06
_LIGHTEST_TYPE = 0.018  # its stroke. A pen is finer against what it draws
_LIGHTEST_PAIR = 0.045

_OPEN_LETTERS = 1 / 3
_FLOWING = 2.0  # the width of joined-up writing, against its height
_SMALL_LOOPS = 0.22  # of its hull


def _is_joined_up(piece: Polygon) -> bool:
    left, top, right, bottom = piece.bounds
    loops = Polygon(piece.exterior).area - piece.area
    is_flowing = right - left > _FLOWING * (bottom - top) and len(piece.interiors) >= 3
    hull = piece.convex_hull.area
    return bool(is_flowing and loops < _SMALL_LOOPS * hull and piece.area < hull / 2)


def are_letters(pieces: list[Polygon]) -> Mask:
    if not pieces:
        return np.zeros(0, bool)
    left, top, right, bottom = shapely.bounds(pieces).T
    heights, widths = bottom - top, right - left
    taller, shorter = np.maximum.outer(heights, heights), np.minimum.outer(heights, heights)
    gaps = left - right[:, None]
    follows = (
        (shorter > _SHORTEST * taller)
        & (np.minimum.outer(bottom, bottom) - np.maximum.outer(top, top) > shorter / 2)
        & (gaps > -np.minimum.outer(widths, widths) / 3)
        & (gaps < _WIDEST_GAP * taller)
        & (np.maximum.outer(widths, widths) < _WIDEST * taller)
    )
    offsets = np.minimum(np.abs(bottom - bottom[:, None]), np.abs(top - top[:, None]))
    is_aligned = offsets < _ALIGNED * taller
    weights = np.array([width_of(each) for each in pieces]) / heights
    is_open = shapely.get_num_interior_rings(pieces) == 0
    _, rows = connected_components(follows, directed=False)
    is_letter = np.array([_is_joined_up(each) for each in pieces])
    for row in np.flatnonzero(np.bincount(rows) > 1):
        members = rows == row
        is_level = is_aligned[members][follows[members]].mean() >= 0.5
        may_be_halves = members.sum() == 2 and is_open[members].all()  # of one broken outline
        lightest = _LIGHTEST_PAIR if may_be_halves else _LIGHTEST_TYPE
        is_type = is_level and np.median(weights[members]) > lightest
        is_writing = members.sum() > 2 and (is_level or is_open[members].mean() >= _OPEN_LETTERS)
        is_letter[members] |= is_type or is_writing
    return is_letter
