"""Finds a sheet of paper that lies on something else, in an overview of the picture."""

from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import Polygon

from cppn.sketching.reading.grids import Field, Mask, shrunk, size_of
from cppn.sketching.reading.polygons import points_of

_DARKEST_PAPER = 110
_MOST_SATURATED = 0.42
_NEARLY_WHITE = 200
_RAGGED = 0.015  # how far a sheet's side may stray from straight, as a share of the picture
_SHORTEST_SIDE = 0.12  # likewise; anything shorter is a torn or rounded corner
_SKEW = np.radians(24)  # from square, which perspective allows
_TILT = np.radians(0.4)
_TRIM = 2  # pixels of its edge, which are blurred with what it lies on
_SAME_COLOR = 4
_MORE_PAPER = 0.2  # of what lies round it. With more, it is a gap in a drawing
_CLEAR_RIM = 0.75
_LEAST_MARKS = 0.002  # of the sheet
_MOST_SOLID = 0.65


class Sheet(NamedTuple):
    inside: Mask
    edge: Polygon


def is_papery(color: Field) -> bool:
    return bool(color.max() > _DARKEST_PAPER and np.ptp(color) < _MOST_SATURATED * color.max())


def _hull(region: Mask) -> Polygon:
    rows = np.flatnonzero(region.any(axis=1))
    firsts = region[rows].argmax(axis=1)
    lasts = region.shape[1] - region[rows, ::-1].argmax(axis=1)
    ends = [np.column_stack([x, y]) for x in (firsts, lasts) for y in (rows, rows + 1)]
    return shapely.multipoints(np.concatenate(ends)).convex_hull


def _visible_sides(hull: Polygon, width: int, height: int) -> Field | None:
    """The angles of those that are not the picture's own. None unless it is like a rectangle."""
    corners = points_of(hull.simplify(_RAGGED * max(width, height)))
    steps, middles = np.diff(corners), (corners[1:] + corners[:-1]) / 2
    x, y = middles.real, middles.imag
    is_seen = np.minimum.reduce([x, y, width - x, height - y]) > _TRIM
    is_long = np.abs(steps) > _SHORTEST_SIDE * min(width, height)
    angles = np.angle(steps[is_seen & is_long])
    if not 0 < len(angles) <= 4 or len(steps) > 8:
        return None
    usual = np.exp(4j * angles).mean()
    return angles if (np.abs(np.angle(np.exp(4j * angles) / usual)) < 4 * _SKEW).all() else None


def sheet_of(region: Mask, colors: Field, lines: Mask, is_noisy: bool) -> Sheet | None:
    """The sheet whose blank paper this region is, if it is one. `lines` are all thin marks."""
    color = np.median(colors[region][::7], axis=0)
    hull = _hull(region)
    if not is_papery(color) or (angles := _visible_sides(hull, *size_of(region))) is None:
        return None
    drawn = Image.new("1", size_of(region))
    ImageDraw.Draw(drawn).polygon((shapely.get_coordinates(hull) - 0.5).ravel().tolist(), 1)
    whole = np.asarray(drawn)
    inside = shrunk(np.pad(whole, 1), _TRIM)[1:-1, 1:-1]
    core = shrunk(inside, _TRIM)
    if not core.any() or region[inside & ~core].mean() < _CLEAR_RIM or whole.all():
        return None
    has_lines, solid = lines[core].mean() > _LEAST_MARKS, 1 - region[core].mean()
    if not (has_lines or solid > _LEAST_MARKS) or solid > _MOST_SOLID:
        return None
    # A pale sky, or a white square in a logo, is not a sheet. The less is seen, the more it takes.
    is_tilted = (np.abs(np.angle(np.exp(4j * angles))) > 4 * _TILT).any()
    around = colors[~whole][::3]
    if (np.abs(around - color).max(axis=1) < _SAME_COLOR).mean() > _MORE_PAPER:
        return None
    desk = np.median(around, axis=0)
    is_scanned = min(color.min(), desk.min()) > _NEARLY_WHITE
    if desk.mean() > color.mean() and not (is_scanned or len(angles) >= 3):
        return None
    is_surrounded = len(angles) >= 3 and (is_tilted or is_scanned)
    signs = [has_lines, is_noisy, len(angles) >= 2, is_surrounded]
    return Sheet(inside, hull) if sum(signs) >= 2 else None
