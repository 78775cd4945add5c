"""Squares that split wherever a band's edge crosses them. Each holds a motif of quarter circles."""

import numpy as np

from cppn.maths.dice import dice
from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import Points, squashed
from cppn.styles.kit.marks import BARE, JUST, Marks, Paint, joined, quarters
from cppn.styles.kit.placing import in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet

_LARGEST = 0.25
_CORNERS = np.array([0, 1, 1 + 1j, 1j])
_LOOKS = (np.array([0.02, 0.5, 0.98]) + 1j * np.array([[0.02], [0.5], [0.98]])).ravel()
# Each motif's rings, by their outer radii in sides. The first is inked, and then every other.
_MOTIFS = ((1.0,), (1.0, 0.667, 0.333), (1.0, 0.857, 0.714, 0.571, 0.429, 0.286, 0.143), (1.5, 1.0))
_FINEST_RING = 0.008


def _motifs(
    sheet: Sheet, corners: Points, side: float, cells: Points, band: np.ndarray, pairs: float
) -> list[Marks]:
    def throw(number: int) -> np.ndarray:
        return dice(number, cells.real, cells.imag, round(_LARGEST / side))

    middles = corners + side * (0.5 + 0.5j)
    anchor = _CORNERS[(4 * throw(0)).astype(int)]
    centres, diagonals = corners + side * anchor, side * (1 + 1j - 2 * anchor)
    motif = (len(_MOTIFS) * (0.65 * squashed(sheet.g(middles)) + 0.35 * throw(1))).astype(int)
    first = Paint.tone(band).well
    second = np.where(squashed(sheet.h(middles)) < pairs, Paint.tone(band + 1).well, BARE)
    found, depths = [], throw(2)
    for number, radii in enumerate(_MOTIFS):
        if side / len(radii) < _FINEST_RING:
            radii = _MOTIFS[0]
        edges = (1.5, *radii, 0.0) if radii[0] == 1 else (*radii, 0.0)
        for ring in range(len(edges) - 1):
            wells = first if (len(edges) - ring + (radii[0] > 1)) % 2 == 0 else second
            own = (motif == number) & (wells != BARE)
            outer, inner = side * edges[ring], side * edges[ring + 1]
            paint, depth = Paint(wells[own]), depths[own] + JUST * ring
            found.append(quarters(centres[own], diagonals[own], outer, inner, paint, depth))
    return found


def place(sheet: Sheet, splits: int, bands: float, pairs: float) -> Marks:
    fitted = sheet.fitted(_LARGEST)
    side = min(fitted.real, fitted.imag)
    columns, rows = sheet.lattice(side, side)
    cells, found = (columns + 1j * rows[:, None]).ravel(), []
    for split in range(splits + 1):
        corners = cells * side
        looks = corners[:, None] + side * _LOOKS
        band, held = np.floor(bands * sheet.f(looks)), sheet.holds(looks) & (sheet.room(looks) > 0)
        is_whole = held.all(axis=1) & (band == band[:, :1]).all(axis=1)
        if split == 0:  # so that a wide band has squares of several sizes too
            is_whole &= dice(split, cells.real, cells.imag) < squashed(sheet.h(looks[:, 4]))
        if split == splits:
            is_whole = held[:, 4]
        found += _motifs(sheet, corners[is_whole], side, cells[is_whole], band[is_whole, 4], pairs)
        is_split = ~is_whole & (held.any(axis=1) | (split < 2))
        cells, side = (2 * cells[is_split, None] + _CORNERS).ravel(), side / 2
    return joined(found)


STYLE = style_of_marks(
    "quads",
    "Tiles of quarter circles, finer along each edge",
    place,
    (
        StyleParameter("splits", "How fine the smallest are", 2, 5, 4, whole=True),
        StyleParameter("bands", "How many bands of colour", 0.4, 1.3, 0.7, per_detail=True),
        StyleParameter("pairs", "How many tiles have a second ink", 0, 1, 0.45),
    ),
    tones=in_turn,
    reach=0.4,
    weights=(1.0, 0.3, 0.3),
    detail=0.65,
    share=0.8,
)
