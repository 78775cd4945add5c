"""Fills in what a pen's line goes round. Separate marks inside it become holes."""

from typing import NamedTuple

import shapely
from shapely import Geometry, Polygon

from cppn.sketching.reading import gaps
from cppn.sketching.reading.polygons import (
    extent_of,
    holes_of,
    pieces_of,
    solid,
    union_of,
    width_of,
)
from cppn.sketching.reading.words import are_letters

# Shares of the page's longer side.
_WIDEST_PEN = 0.03
_WIDEST_GAP = 0.04

_GAP_OF_A_SHAPE = 0.2  # of its extent. With a wider one, it is a C
_HOLLOW = 1.6  # what a pen's line encloses, against its own area
_SCRIBBLE = 12  # so many holes are what hatching leaves
_COLOURED_IN = 0.15


class Filled(NamedTuple):
    pieces: list[Polygon]
    is_filled: bool
    blanks: list[Polygon]
    """Where an outline was coloured in, the cells that were left as paper."""


def _is_hollow(piece: Polygon, is_by_hand: bool) -> bool:
    if is_by_hand and len(piece.interiors) >= _SCRIBBLE:
        return True
    return bool(solid(piece).area - piece.area > _HOLLOW * piece.area)


def _outlines(strokes: list[Polygon], side: float, is_by_hand: bool) -> list[Polygon]:
    widest = min(_WIDEST_GAP * side, _GAP_OF_A_SHAPE * extent_of(shapely.multipolygons(strokes)))
    return [each for each in gaps.closed(strokes, widest) if _is_hollow(each, is_by_hand)]


def _blanks(outline: Polygon, others: Geometry) -> list[Polygon]:
    cells = [each for each in holes_of(outline) if (each & others).area < each.area / 2]
    return pieces_of(union_of(each.buffer(width_of(outline) / 2, quad_segs=2) for each in cells))


def filled(pieces: list[Polygon], others: list[Polygon], side: float, is_by_hand: bool) -> Filled:
    """`pieces` are those of one ink, and `others` those of the rest."""
    strokes = [
        piece
        for piece, is_letter in zip(pieces, are_letters(pieces), strict=True)
        if not is_letter and width_of(piece) < _WIDEST_PEN * side
    ]
    outlines = _outlines(strokes, side, is_by_hand) if strokes else []
    if not outlines:
        return Filled(pieces, False, [])
    colors, is_filled, blanks = union_of(others), False, []
    for outline in sorted(outlines, key=lambda each: -solid(each).area):
        whole = solid(outline)
        if (whole & colors).area > _COLOURED_IN * (whole.area - outline.area):
            blanks += _blanks(outline, colors)
            continue
        shapely.prepare([outline, whole])
        marks = [each for each in pieces if not outline.intersects(each)]
        pieces, is_filled = [*marks, whole], True
    return Filled(_nested(pieces) if is_filled else pieces, is_filled, blanks)


def _nested(pieces: list[Polygon]) -> list[Polygon]:
    """What lies within another is a hole in it."""
    _, inner = shapely.STRtree(pieces).query(pieces, "contains_properly")
    holes = set(inner.tolist())
    outer = union_of(each for index, each in enumerate(pieces) if index not in holes)
    return pieces_of(outer - union_of(pieces[index] for index in holes))
