"""Strokes along the flow that stop before they touch. A few wide ones go first."""

import numpy as np

from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import Floats, squashed
from cppn.styles.kit.marks import Marks, Paint, joined, pieces
from cppn.styles.kit.placing import FLOW, in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet, gathered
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
_WIDE = 0.009  # a half-width: such a ribbon may be combed, or end in lengths of other inks
_COMBED, _TIPPED = 0.3, 0.25
_TOOTH = 0.0042  # a combed ribbon's lines are about twice this apart


def _combed(ribbons: Marks, lines: Floats) -> list[Marks]:
    """Each as so many fine lines."""
    found = []
    for line in range(int(lines.max(initial=0))):
        own, count = ribbons.only(line < lines), lines[line < lines, None]
        spine = own.spine + own.across * ((2 * line + 1 - count) / (count - 0.4))
        paint = Paint(own.well)
        found.append(
            pieces(
                spine, own.across * (0.6 / (count - 0.4)), paint, own.depth + 1e-9 * line, own.ends
            )
        )
    return found


def place(
    sheet: Sheet, width: float, gap: float, contours: int, swirl: float, direction: float
) -> Marks:
    layers, sowings = [], []
    for layer, (size, spacing, reach) in enumerate(_SIZES):
        seeds = sheet.seeds(spacing, layer).shuffled()
        if layer < 2:  # wide ones gather, and leave other places to the thin
            seeds = seeds.only(seeds.dice(0) < 2.2 * squashed(sheet.h(seeds.points)) - 0.3)
        radius = width / 2 * size * (0.65 + 0.7 * seeds.dice(1))
        steps = np.floor(reach / _STRIDE * (0.5 + 0.5 * seeds.dice(2)))
        fewest = np.maximum(_SHORTEST * radius / _STRIDE, 4)
        sowings.append(Sowing(seeds.points, radius, _SQUEEZED * radius, _STRIDE, steps, fewest))
        layers.append(seeds)
    trails = sheet.pack(sowings, sheet.flow(contours, swirl, direction), gap, snug=1.0)
    seeds, cut = gathered(layers).only(trails.seed), trails.cut(_PIECE)
    tone = 3.6 * squashed(sheet.g(seeds.points)) + 0.5 * seeds.dice(3)
    tone = np.where(seeds.dice(4) < _STRAYS, 6 * seeds.dice(5), tone)
    trimming = np.where(trails.radius > _WIDE, seeds.dice(6), 0.5)[cut.trail]
    tip = np.where(trimming > 1 - _TIPPED, np.maximum(3 - cut.place, 0), 0)
    paint = Paint.tone(tone[cut.trail] + tip)
    ribbons = pieces(cut.spine, cut.across, paint, seeds.dice(7)[cut.trail], cut.ends)
    is_combed, lines = trimming < _COMBED, np.rint(trails.radius / _TOOTH)[cut.trail]
    return joined([ribbons.only(~is_combed), *_combed(ribbons.only(is_combed), lines[is_combed])])


STYLE = style_of_marks(
    "ribbons",
    "Strokes that flow side by side, and never touch",
    place,
    (
        StyleParameter("width", "How wide the widest are", 0.05, 0.15, 0.095),
        StyleParameter("gap", "How far apart they keep", 0.003, 0.016, 0.008),
        *FLOW,
    ),
    tones=in_turn,
    reach=0.6,
    packs=True,
    detail=0.6,
    share=1.3,
)
