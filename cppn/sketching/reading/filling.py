"""Fills in what a pen's line goes round. Marks inside it become holes and grooves."""

from typing import NamedTuple

import numpy as np
import shapely
from shapely import Geometry, Polygon

from cppn.maths.polygons import holes_in
from cppn.sketching.reading import gaps
from cppn.sketching.reading.grids import Size
from cppn.sketching.reading.grooves import grooves_in
from cppn.sketching.reading.page import Page
from cppn.sketching.reading.polygons import (
    extent_of,
    pieces_of,
    solid,
    union_of,
    width_of,
)
from cppn.sketching.reading.words import are_letters

# Shares of the page's longer side.
_WIDEST_PEN = 0.03
_WIDEST_GAP = 0.04
_RAGGED = 0.015

_GAP_OF_A_SHAPE = 0.2  # of its extent. With a wider one, it is a C
_HOLLOW = 1.6  # what a pen's line encloses, against its own area
_SCRIBBLE = 12  # so many holes are what hatching leaves
_HATCH_LENGTH = 10  # in widths
_PINHOLE = 0.002  # of an area that a pencil has shaded
_DENSE = 0.4  # of its hull
_BROADER = 5  # an area, than the strokes that it is made of
_COLOURED_IN = 0.15
_FRAME = 0.45  # of the page


class Filled(NamedTuple):
    pieces: list[Polygon]
    is_filled: bool
    blanks: list[Polygon]
    """Where an outline was coloured in, the cells that were left as paper."""


def _is_hollow(piece: Polygon, page: Page) -> bool:
    if page.is_photographed and len(piece.interiors) >= _SCRIBBLE:
        return True
    return bool(solid(piece).area - piece.area > _HOLLOW * piece.area)


def _outlines(strokes: list[Polygon], page: Page) -> list[Polygon]:
    widest = min(
        _WIDEST_GAP * page.side, _GAP_OF_A_SHAPE * extent_of(shapely.multipolygons(strokes))
    )
    return [each for each in gaps.closed(strokes, widest) if _is_hollow(each, page)]


def _blanks(outline: Polygon, others: Geometry) -> list[Polygon]:
    cells = [each for each in holes_in(outline) if (each & others).area < each.area / 2]
    return pieces_of(union_of(each.buffer(width_of(outline) / 2, quad_segs=2) for each in cells))


def _is_frame(whole: Polygon, pieces: list[Polygon], size: Size) -> bool:
    """Or the shadow along a sheet's edge."""
    is_large = whole.area > _FRAME * size[0] * size[1]
    is_box = is_large and len(whole.simplify(_RAGGED * max(size)).exterior.coords) <= 6
    return bool(
        is_box and shapely.contains_properly(whole.buffer(-_RAGGED * max(size)), pieces).any()
    )


def _nested(marks: list[Polygon], outlines: list[Polygon], drawn: Geometry, side: int) -> Geometry:
    """What lies within another is a hole in it, and what lies within a hole is an island."""
    pieces = [*map(solid, outlines), *marks]
    _, inner = shapely.STRtree(pieces).query(pieces, "contains_properly")
    depths = np.bincount(inner, minlength=len(pieces))
    for index, outline in enumerate(outlines):
        if not (grooves := grooves_in(outline, drawn, side)).is_empty:
            # The bars of a window reach its frame, so that they hold on to the wall.
            pieces[index] -= outline if depths[index] % 2 else grooves
    area = Polygon()
    for depth in np.unique(depths):
        level = union_of(pieces[index] for index in np.flatnonzero(depths == depth))
        area = area - level if depth % 2 else area | level
    return area


def _without_pinholes(piece: Polygon) -> Polygon:
    if len(piece.interiors) < _SCRIBBLE or width_of(piece) < extent_of(piece) / _HATCH_LENGTH:
        return piece
    holes = [each.exterior for each in holes_in(piece) if each.area > _PINHOLE * piece.area]
    return Polygon(piece.exterior, holes)


def _coloured_in(pieces: list[Polygon], page: Page) -> list[Polygon]:
    """Strokes that lie side by side were meant as an area."""
    strokes = shapely.multipolygons(pieces)
    width = width_of(strokes)
    if width > _WIDEST_PEN * page.side or not any(
        width_of(each) < extent_of(each) / _HATCH_LENGTH
        and each.area > _DENSE * each.convex_hull.area
        for each in pieces
    ):
        return pieces
    area = strokes.simplify(width / 4).buffer(width, quad_segs=3).buffer(-width, quad_segs=3)
    return pieces_of(area) if area.area and width_of(area) > _BROADER * width else pieces


def filled(pieces: list[Polygon], others: list[Polygon], page: Page) -> Filled:
    """`pieces` are those of one ink, and `others` those of the rest."""
    if page.is_photographed:
        pieces = [_without_pinholes(each) for each in _coloured_in(pieces, page)]
    strokes = [
        piece
        for piece, is_letter in zip(pieces, are_letters(pieces), strict=True)
        if not is_letter and width_of(piece) < _WIDEST_PEN * page.side
    ]
    outlines = _outlines(strokes, page) if strokes else []
    colors = union_of(others) if outlines else Polygon()
    to_fill, blanks, replaced = [], [], []
    for outline in outlines:
        whole = solid(outline)
        if (whole & colors).area > _COLOURED_IN * (whole.area - outline.area):
            blanks += _blanks(outline, colors)
        elif not _is_frame(whole, pieces + others, page.size):
            to_fill.append(outline)
            replaced.append(outline)
        elif page.is_photographed:
            replaced.append(outline)
    if not replaced:
        return Filled(pieces, False, blanks)
    spots = shapely.STRtree(shapely.point_on_surface(pieces))
    gone = set(spots.query(replaced, "intersects")[1].tolist())
    rest = [each for index, each in enumerate(pieces) if index not in gone]
    if to_fill:
        rest = pieces_of(_nested(rest, to_fill, union_of(strokes), page.side))
    return Filled(rest, bool(to_fill), blanks)
