"""Strokes along the flow that stop before they touch. A few wide ones go first."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Floats, squashed
from cppn.styles.kit.marks import FIRST_TONE, JUST, Marks, Paint, joined, pieces
from cppn.styles.kit.placing import FLOW, in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet
from cppn.styles.kit.trails import Sowing

# For each size: its share of the widest, the spacing of its seeds, and its longest half.
_SIZES = (
    (1.0, 0.42, 0.8),
    (0.48, 0.2, 0.75),
    (0.22, 0.085, 0.6),
    (0.1, 0.042, 0.45),
    (0.04, 0.024, 0.25),
)
_STRIDE, _PIECE = 0.018, 0.06
_SQUEEZED = 0.4  # of its width, at which a ribbon gives up
_SHORTEST = 8  # in half-widths
_STRAYS = 0.14  # that take any ink
_WIDE = 0.009  # a half-width: such a ribbon may be combed, or edged with another ink
_COMBED, _EDGED = 0.28, 0.25
_LINE, _BORDER = 0.6, 0.16  # of the spacing of its lines, and of its width
_TOOTH = 0.0042  # a combed ribbon's lines are about twice this apart


def _lengthwise(ribbons: Marks, middle: Any, share: Any, wells: Any, order: int) -> Marks:
    """A strip of each. Its middle runs from -1, at one edge, to 1."""
    spine, depth = ribbons.spine + ribbons.across * middle, ribbons.depth + JUST * order
    return pieces(spine, ribbons.across * share, Paint(wells), depth, ribbons.ends)


def _combed(ribbons: Marks, lines: Floats) -> Iterator[Marks]:
    """Each as so many fine lines."""
    for line in range(int(lines.max(initial=0))):
        own, count = ribbons.only(line < lines), lines[line < lines, None]
        pitch = 1 / (count - 1 + _LINE)
        yield _lengthwise(own, (2 * line + 1 - count) * pitch, _LINE * pitch, own.well, line)


def _edged(ribbons: Marks) -> Iterator[Marks]:
    """Each with a border of the next ink."""
    yield _lengthwise(ribbons, 0, 1 - 2 * _BORDER, ribbons.well, 0)
    next_ink = Paint.tone(ribbons.well - FIRST_TONE + 1).well
    for side in (-1, 1):
        yield _lengthwise(ribbons, side * (1 - _BORDER), _BORDER, next_ink, side)


def place(
    sheet: Sheet, width: float, gap: float, contours: int, swirl: float, direction: float
) -> Marks:
    sowings = []
    for layer, (size, spacing, reach) in enumerate(_SIZES):
        seeds = sheet.seeds(spacing, layer).shuffled()
        if layer < 2:  # wide ones gather, and leave other places to the thin
            seeds = seeds.only(seeds.dice(0) < 2.2 * squashed(sheet.h(seeds.points)) - 0.3)
        radius = width / 2 * size * (0.65 + 0.7 * seeds.dice(1))
        steps = np.floor(reach / _STRIDE * (0.5 + 0.5 * seeds.dice(2)))
        fewest = np.maximum(_SHORTEST * radius / _STRIDE, 4)
        sowings.append(Sowing(seeds, radius, _SQUEEZED * radius, _STRIDE, steps, fewest))
    trails = sheet.pack(sowings, sheet.flow(contours, swirl, direction), gap, snug=1.0)
    seeds, cut = trails.seeds, trails.cut(_PIECE)
    tone = 3.6 * squashed(sheet.g(seeds.points)) + 0.5 * seeds.dice(3)
    tone = np.where(seeds.dice(4) < _STRAYS, 6 * seeds.dice(5), tone)
    trimming = np.where(trails.radius > _WIDE, seeds.dice(6), 0.5)[cut.trail]
    paint, depth = Paint.tone(tone[cut.trail]), seeds.dice(7)[cut.trail]
    ribbons = pieces(cut.spine, cut.across, paint, depth, cut.ends)
    is_combed, is_edged = trimming < _COMBED, trimming > 1 - _EDGED
    lines = np.rint(trails.radius / _TOOTH)[cut.trail][is_combed]
    plain = ribbons.only(~(is_combed | is_edged))
    return joined(
        [plain, *_combed(ribbons.only(is_combed), lines), *_edged(ribbons.only(is_edged))]
    )


STYLE = style_of_marks(
    "ribbons",
    "Strokes that flow side by side, and never touch",
    place,
    (
        StyleParameter("width", "Broadens the ribbons", 0.05, 0.15, 0.095),
        StyleParameter("gap", "Leaves more ground between the ribbons", 0.003, 0.016, 0.008),
        *FLOW,
    ),
    group=StyleGroup.STROKES,
    tones=in_turn,
    reach=0.6,
    packs=True,
    detail=0.6,
    share=1.3,
)
