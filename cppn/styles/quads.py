"""Squares that split wherever a band's edge crosses them. Each holds a motif of quarter circles."""

from itertools import cycle, pairwise

import numpy as np

from cppn.maths import from_whole
from cppn.maths.dice import dice
from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Points, squashed
from cppn.styles.kit.marks import BARE, JUST, Marks, Paint, joined, quarters
from cppn.styles.kit.placing import in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet

_LARGEST = 0.25
_CORNERS = np.array([0, 1, 1 + 1j, 1j])
_LOOKS = (np.array([0.02, 0.5, 0.98]) + 1j * np.array([[0.02], [0.5], [0.98]])).ravel()
_MIDDLE = 4  # among the looks
_FAR_CORNER = 1.5
# Each motif: how many rings its side holds, and whether the one at its heart has the first ink.
_MOTIFS = ((1, True), (3, True), (7, True), (1, False))
_FINEST_RING = 0.008
_CHANCE = 0.35  # of the choice of motif. The second field makes the rest
_BLIND_SPLITS = 2  # a square this large may hold all of a small figure between its looks


def _motifs(
    sheet: Sheet, corners: Points, side: float, cells: Points, band: np.ndarray, pairs: float
) -> list[Marks]:
    def throw(number: int) -> np.ndarray:
        return dice(number, cells.real, cells.imag, round(_LARGEST / side))

    middles = corners + side * (0.5 + 0.5j)
    anchor = _CORNERS[(4 * throw(0)).astype(int)]
    centres, diagonals = corners + side * anchor, side * (1 + 1j - 2 * anchor)
    choice = (1 - _CHANCE) * squashed(sheet.g(middles)) + _CHANCE * throw(1)
    motif = (len(_MOTIFS) * choice).astype(int)
    first = Paint.tone(band).well
    second = np.where(squashed(sheet.h(middles)) < pairs, Paint.tone(band + 1).well, BARE)
    found, depths = [], throw(2)
    for number, (count, first_at_heart) in enumerate(_MOTIFS):
        count = count if side / count > _FINEST_RING else 1
        edges = [side * ring / count for ring in range(count + 1)] + [side * _FAR_CORNER]
        inks = cycle((first, second) if first_at_heart else (second, first))
        for ring, ((inner, outer), wells) in enumerate(zip(pairwise(edges), inks, strict=False)):
            own = (motif == number) & (wells != BARE)
            paint, depth = Paint(wells[own]), depths[own] + JUST * ring
            found.append(quarters(centres[own], diagonals[own], outer, inner, paint, depth))
    return found


def _largest(half_repeat: complex) -> float:
    """In a pattern, a side that fits the repeat one way, and as nearly as it can the other."""
    if not half_repeat:
        return _LARGEST
    short, long = sorted((half_repeat.real, half_repeat.imag))
    usual = max(round(short / _LARGEST), 1)
    counts = (usual, usual + 1, max(usual - 1, 1), usual + 2)
    return short / min(counts, key=lambda count: round(from_whole(2 * count * long / short), 2))


def place(sheet: Sheet, splits: int, bands: float, pairs: float) -> Marks:
    side = _largest(sheet.repetition.half_repeat)
    columns, rows = sheet.lattice(side, side)
    cells, found = (columns + 1j * rows[:, None]).ravel(), []
    for split in range(splits + 1):
        corners = cells * side
        looks = corners[:, None] + side * _LOOKS
        band, held = np.floor(bands * sheet.f(looks)), sheet.holds(looks) & (sheet.room(looks) > 0)
        is_whole = held.all(axis=1) & (band == band[:, :1]).all(axis=1)
        if split == 0:  # so that a wide band has squares of several sizes too
            is_whole &= dice(split, cells.real, cells.imag) < squashed(sheet.h(looks[:, _MIDDLE]))
        if split == splits:
            is_whole = held[:, _MIDDLE]
        found += _motifs(
            sheet, corners[is_whole], side, cells[is_whole], band[is_whole, _MIDDLE], pairs
        )
        is_split = ~is_whole & (held.any(axis=1) | (split < _BLIND_SPLITS))
        cells, side = (2 * cells[is_split, None] + _CORNERS).ravel(), side / 2
    return joined(found)


STYLE = style_of_marks(
    "quads",
    "Tiles of quarter circles, finer along each edge",
    place,
    (
        StyleParameter(
            "splits",
            "Halves the tiles more times along each edge, so that edges are finer",
            2,
            5,
            4,
            whole=True,
        ),
        StyleParameter(
            "bands", "Cuts the shapes into more bands of colour", 0.4, 1.3, 0.7, per_detail=True
        ),
        StyleParameter(
            "pairs", "Gives more of the tiles a second ink in place of bare ground", 0, 1, 0.45
        ),
    ),
    group=StyleGroup.TILES,
    tones=in_turn,
    reach=0.4,
    weights=(1.0, 0.3, 0.3),
    detail=0.65,
    share=0.8,
)
