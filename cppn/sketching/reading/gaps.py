"""Closes the gaps that a hand leaves in an outline.

Only the end of a line is carried on, so parts that merely lie close together stay apart.
"""

import numpy as np
import shapely
from scipy.spatial import KDTree
from shapely import LineString, Polygon

from cppn.sketching.reading.grids import Field
from cppn.sketching.reading.polygons import pieces_of, points_along, union_of, width_of

_STEP = 1.5  # pixels between points of a line's edge
_END_LENGTH = 3.0  # in widths: how far back an end's two sides must run together
_END_WIDTH = 1.7
_DETOUR = 2.5  # how much longer the way round must be than the way across
_TO_A_SIDE = 0.6  # the widest gap to the side of a line, against that to another end
_MOST_ENDS = 400


def _ends(edge: Field, width: float) -> Field:
    """The places where the edge turns right round."""
    reach = max(min(round(_END_LENGTH * (width + 1) / _STEP), len(edge) // 4), 1)
    before, after = np.roll(edge, reach), np.roll(edge, -reach)
    is_narrow = np.abs(after - before) < _END_WIDTH * width + 1
    heights = np.where(is_narrow, np.abs(edge - (before + after) / 2), 0)
    around = heights.take(np.arange(-reach, len(edge) + reach), mode="wrap")
    peaks = np.lib.stride_tricks.sliding_window_view(around, 2 * reach + 1).argmax(axis=1)
    return np.flatnonzero(is_narrow & (peaks == reach))


def _middles(edge: Field, width: float) -> Field:
    """At an end, be it round or square, these lie on the middle of the line."""
    reach = round(width / _STEP)
    return np.asarray((np.roll(edge, reach) + np.roll(edge, -reach)) / 2)


def _bridges(strokes: list[Polygon], width: float, widest: float) -> list[LineString]:
    edges = [points_along(each.exterior, _STEP) for each in strokes]
    sizes = np.array([len(each) for each in edges])
    points, owners = np.concatenate(edges), np.repeat(np.arange(len(edges)), sizes)
    firsts = sizes.cumsum() - sizes
    ends = np.concatenate([first + _ends(e, width) for first, e in zip(firsts, edges, strict=True)])
    if len(ends) == 0:
        return []
    is_end = np.isin(np.arange(len(points)), ends)
    middles = np.concatenate([_middles(each, width) for each in edges])
    anchors = np.where(is_end, middles, points)[:, None].view(float)
    tree, found = KDTree(points[:, None].view(float)), []
    for end in ends[:_MOST_ENDS]:
        near = np.array(tree.query_ball_point(tree.data[end], widest))
        across, steps = np.abs(points[near] - points[end]), np.abs(near - end)
        way_round = _STEP * np.minimum(steps, sizes[owners[end]] - steps)
        is_apart = (owners[near] != owners[end]) | (way_round > _DETOUR * across + 4 * width)
        costs = np.where(is_apart, np.where(is_end[near], across, across / _TO_A_SIDE), np.inf)
        if costs.min() < widest:
            found.append(LineString(anchors[[end, near[costs.argmin()]]]))
    return found


def closed(strokes: list[Polygon], widest: float) -> list[Polygon]:
    """The strokes, joined across their gaps."""
    width = width_of(shapely.multipolygons(strokes))
    bridges = shapely.buffer(_bridges(strokes, width, widest), width / 2, quad_segs=2)
    return pieces_of(union_of([*strokes, *bridges])) if len(bridges) else strokes
