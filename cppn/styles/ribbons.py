"""Strokes along the flow that stop before they touch. A few wide ones go first."""

import numpy as np

from cppn.styles.kit import Style, StyleParameter
from cppn.styles.kit.exact import squashed
from cppn.styles.kit.marks import Marks, Paint, pieces
from cppn.styles.kit.placing import FLOW, in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet, gathered
from cppn.styles.kit.trails import Sowing

# For each size: its share of the widest, the spacing of its seeds, and its longest half.
_SIZES = (
    (1.0, 0.3, 0.5),
    (0.5, 0.14, 0.45),
    (0.24, 0.06, 0.36),
    (0.11, 0.03, 0.25),
    (0.05, 0.017, 0.14),
)
_STRIDE = 0.014
_SQUEEZED = 0.45  # of its width, at which a ribbon gives up
_PIECE = 0.055
_STRAYS = 0.16  # that take any ink
_TIPPED = 0.35  # of wide ribbons, whose last lengths change ink


def place(
    sheet: Sheet, width: float, gap: float, contours: int, swirl: float, direction: float
) -> Marks:
    layers, sowings = [], []
    for layer, (size, spacing, reach) in enumerate(_SIZES):
        seeds = sheet.seeds(spacing, layer).shuffled()
        boldness = squashed(sheet.h(seeds.points))
        if layer < 2:  # wide ones gather, and leave other places to the thin
            seeds = seeds.only(seeds.dice(0) < 2.2 * boldness - 0.45)
        radius = width / 2 * size * (0.65 + 0.7 * seeds.dice(1))
        steps = np.floor(reach / _STRIDE * (0.45 + 0.55 * seeds.dice(2)))
        fewest = np.maximum(5 * radius / _STRIDE, 3)
        sowings.append(Sowing(seeds.points, radius, _SQUEEZED * radius, _STRIDE, steps, fewest))
        layers.append(seeds)
    trails = sheet.pack(sowings, sheet.flow(contours, swirl, direction), gap, snug=1.0)
    seeds, cut = gathered(layers).only(trails.seed), trails.cut(_PIECE)
    tone = 3.6 * squashed(sheet.g(seeds.points)) + 0.5 * seeds.dice(3)
    tone = np.where(seeds.dice(4) < _STRAYS, 6 * seeds.dice(5), tone)
    is_tipped = (trails.radius > width / 9) & (seeds.dice(6) < _TIPPED)
    tip = np.where(is_tipped[cut.trail], np.maximum(3 - cut.place, 0), 0)
    paint = Paint.tone(tone[cut.trail] + tip)
    return pieces(cut.spine, cut.across, paint, seeds.dice(7)[cut.trail], cut.ends)


STYLE: Style = style_of_marks(
    "ribbons",
    "Strokes that flow side by side, and never touch",
    place,
    (
        StyleParameter("width", "How wide the widest are", 0.04, 0.14, 0.085),
        StyleParameter("gap", "How far apart they keep", 0.002, 0.012, 0.005),
        *FLOW,
    ),
    tones=in_turn,
    reach=0.4,
    packs=True,
    share=1.3,
)
