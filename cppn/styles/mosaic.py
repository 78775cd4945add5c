"""Courses of tiles that follow the contours, each tile a little unlike the next."""

import numpy as np

from cppn.maths.dice import dice
from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Points, squashed
from cppn.styles.kit.marks import GLINT, SHADE, Marks, Paint, pieces
from cppn.styles.kit.placing import BLEND, in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet
from cppn.styles.kit.trails import Sowing

# For each course: its share of the usual width, the spacing of its seeds, and its fewest tiles.
_COURSES = ((1.0, 9.0, 6), (1.0, 1.5, 3), (0.85, 0.9, 1), (0.55, 0.65, 0.8))
_LONGEST_HALF = 0.36
_SQUEEZED = 0.35
_UNEVEN = 0.09  # of a tile's size
_DULLEST, _BRIGHTEST = 0.4, 0.09  # shares of the darkest ink and of the lightest
_STRAYS = 0.015
_SECOND_INK, _RAGGED = 1.7, 0.12  # how much the second field shifts the ink, and how unevenly
_TILE_LENGTH, _SHORTEST_TILE = 2.1, 0.6  # in half-widths, and in sizes


def _straight(start: Points, end: Points) -> Points:
    return np.stack([start, (start + end) / 2, end], axis=1)


def place(sheet: Sheet, size: float, grout: float, bands: float, blend: float) -> Marks:
    sowings = []
    for layer, (width, spacing, fewest) in enumerate(_COURSES):
        seeds = sheet.seeds(spacing * size, layer).shuffled()
        radius = size / 2 * width * (0.72 + 0.6 * squashed(sheet.h(seeds.points)))
        stride = size * width * 0.5
        steps = _LONGEST_HALF // stride
        sowings.append(Sowing(seeds, radius, _SQUEEZED * radius, stride, steps, 2 * fewest))
    gap = grout * size
    trails = sheet.pack(sowings, sheet.flow(), gap, snug=1.6)
    seeds = trails.seeds
    cut = trails.cut(np.maximum(_TILE_LENGTH * trails.radius, _SHORTEST_TILE * size) + gap, gap)

    def throw(number: int) -> np.ndarray:
        return dice(seeds.state[cut.trail], number, cut.place)

    middles = cut.spine[:, 1]
    tone = bands * sheet.f(trails.centre)[cut.trail]
    tone += np.floor(_SECOND_INK * squashed(sheet.g(middles)) + _RAGGED * throw(0))
    tone += throw(1) < _STRAYS
    sheen = blend * (2 * throw(2) - 1)
    share = np.where(sheen > 0, _BRIGHTEST, _DULLEST) * np.abs(sheen)
    paint = Paint.tone(tone, np.where(sheen > 0, GLINT, SHADE), share)
    # As if cut by hand: each end is a little narrower than its course, and the sides are straight.
    first, last = (cut.across[:, end] * (1 - _UNEVEN * throw(3 + end)) for end in (0, 2))
    return pieces(
        _straight(cut.spine[:, 0], cut.spine[:, 2]), _straight(first, last), paint, throw(6)
    )


STYLE = style_of_marks(
    "mosaic",
    "Small tiles laid along the contours",
    place,
    (
        StyleParameter("size", "Makes the tiles larger", 0.024, 0.046, 0.032),
        StyleParameter("grout", "Widens the joints between the tiles", 0.04, 0.16, 0.08),
        StyleParameter(
            "bands", "Changes colour more often from row to row", 0.6, 2.2, 1.2, per_detail=True
        ),
        BLEND,
    ),
    group=StyleGroup.TILES,
    tones=in_turn,
    reach=0.3,
    packs=True,
    weights=(1.0, 0.5, 0.2),
    clarity=2,
)
