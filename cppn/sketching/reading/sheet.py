"""Finds a sheet of paper that lies on something else, in an overview of the picture."""

from typing import NamedTuple

import numpy as np
import shapely
from PIL import Image, ImageDraw
from shapely import Polygon

from cppn.maths.polygons import points_of
from cppn.sketching.reading.grids import Field, Mask, Size, shrunk, size_of
from cppn.sketching.reading.overview import Overview

_DARKEST_PAPER = 110
_MOST_SATURATED = 0.42
_NEARLY_WHITE = 200
_RAGGED = 0.015  # how far a sheet's side may stray from straight, as a share of the picture
_SHORTEST_SIDE = 0.12  # likewise; anything shorter is a torn or rounded corner
_SKEW = np.radians(24)  # from square, which perspective allows
_TILT = np.radians(0.4)
_TRIM = 2  # pixels of its edge, which are blurred with what it lies on
_SMALLEST, _LARGE = 0.07, 0.3  # of the picture
_BLURRED_EDGE = 0.13  # of the paper's level: what its edge rises by, though it is out of focus
_SAME_COLOR, _ONE_DESK = 4, 60
_PLAIN_DESK = 0.9  # in artwork, which else has a white wall or a sail in it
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


def _within(hull: Polygon, size: Size) -> Mask:
    drawn = Image.new("1", size)
    ImageDraw.Draw(drawn).polygon((shapely.get_coordinates(hull) - 0.5).ravel().tolist(), 1)
    return np.asarray(drawn)


def _is_a_desk(around: Field, paper: Field, is_all_round: bool, may_vary: bool) -> bool:
    """Of the colours round a pale region."""
    desk = np.median(around, axis=0)
    if (np.abs(around - paper).max(axis=1) < _SAME_COLOR).mean() > _MORE_PAPER:
        return False
    if desk.mean() > paper.mean() and not is_all_round:
        return False
    return bool(may_vary or (np.abs(around - desk).max(axis=1) < _ONE_DESK).mean() > _PLAIN_DESK)


def _is_reached_into(regions: Field, whole: Mask, core: Mask) -> bool:
    """As a sky is by a hill or a wave, and a sheet is not by its desk."""
    outside = np.bincount(regions[~whole]).argmax()
    return bool(outside and (regions[core] == outside).mean() > _LEAST_MARKS)


def _sheet_of(view: Overview, region: Mask) -> Sheet | None:
    """The sheet whose blank paper this region is, if it is one."""
    color, hull, size = view.color_of(region), _hull(region), size_of(region)
    if not is_papery(color) or (angles := _visible_sides(hull, *size)) is None:
        return None
    whole = _within(hull, size)
    inside = shrunk(np.pad(whole, 1), _TRIM)[1:-1, 1:-1]
    core = shrunk(inside, _TRIM)
    if not core.any() or region[inside & ~core].mean() < _CLEAR_RIM or whole.all():
        return None
    has_lines, solid = view.lines[core].mean() > _LEAST_MARKS, 1 - region[core].mean()
    if not (has_lines or solid > _LEAST_MARKS) or solid > _MOST_SOLID:
        return None
    around, is_grainy, is_all_round = (
        view.colors[~whole][::3],
        view.is_grainy(region),
        len(angles) > 2,
    )
    if not is_grainy and _is_reached_into(view.regions, whole, core):
        return None
    is_tilted = bool((np.abs(np.angle(np.exp(4j * angles))) > 4 * _TILT).any())
    if not _is_a_desk(
        around, color, is_all_round, is_grainy or (is_tilted and whole.mean() > _LARGE)
    ):
        return None
    # A pale sky, or a white square in a logo, is not a sheet. It takes two signs of one.
    is_scanned = min(color.min(), np.median(around, axis=0).min()) > _NEARLY_WHITE
    signs = [has_lines, is_grainy, len(angles) > 1, is_all_round and (is_tilted or is_scanned)]
    return Sheet(inside, hull) if sum(signs) >= 2 else None


def _among(view: Overview, regions: Field) -> Sheet | None:
    sizes = np.bincount(regions.ravel())
    large = [each for each in np.argsort(-sizes) if each and sizes[each] > _SMALLEST * regions.size]
    return next(filter(None, (_sheet_of(view, regions == each) for each in large)), None)


def sheet_in(view: Overview) -> Sheet | None:
    return _among(view, view.regions) or _among(view, view.regions_with(_BLURRED_EDGE))
