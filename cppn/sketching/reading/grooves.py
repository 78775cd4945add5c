"""Keeps the lines that were drawn inside an outline, when it is filled in."""

import numpy as np
from shapely import Geometry, Polygon

from cppn.sketching.reading.polygons import ROUGH, extent_of, pieces_of, solid, union_of, width_of

# In widths of the pen.
_RIM = 1.5  # which no groove cuts
_DEEP = 3.0  # a line that reaches no further in is the outline, gone over twice

_NARROWEST, _WIDEST = 0.003, 0.007  # of the page's longer side
_SHORTEST = 0.05  # of the outline's extent. Its two sides run together so far at a cusp
_SHADED = 0.3  # of the inside. So many lines are shading


def _groove(line: Polygon, pen: float, side: int) -> Geometry:
    width = min(width_of(line), pen)
    change = float(np.clip(width, _NARROWEST * side, _WIDEST * side)) - width
    return line.buffer(change / 2, join_style="mitre", mitre_limit=2)


def grooves_in(outline: Polygon, drawn: Geometry, side: int) -> Geometry:
    """The outline has had its gaps closed. Only what was `drawn` of it leaves a groove."""
    pen = width_of(outline) + 1
    inside = solid(outline).simplify(ROUGH).buffer(-_RIM * pen, quad_segs=3)
    lines = pieces_of(union_of(pieces_of(outline & inside)) & drawn)
    if not lines or sum(each.area for each in lines) > _SHADED * inside.area:
        return Polygon()
    deep = inside.buffer((_RIM - _DEEP) * pen, quad_segs=3)
    long = [each for each in lines if extent_of(each) > _SHORTEST * extent_of(outline)]
    return union_of(_groove(each, pen, side) for each in long if each.intersects(deep))
