"""What all kinds of reading share."""

import random

from cppn.evolution import styling
from cppn.evolution.children import proposing
from cppn.evolution.options import Options
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.model.symmetry import Symmetry
from cppn.styles.kit import Style

OTHER_COLORS_FROM = 0.55
"""Of the way from the most faithful reading to the loosest."""

_PATTERNS_TRIED = 2
_BENT_FROM = 0.6  # likewise
_LOOSEST = 1.5


def bend_at(looseness: float, options: Options) -> float:
    """How far a reading is posed."""
    if options.outline == "hold":
        return 0.0
    return _LOOSEST * max(looseness - _BENT_FROM, 0) / (1 - _BENT_FROM)


def new_pattern(
    rng: random.Random,
    options: Options,
    style: Style,
    palette: Palette,
    symmetry: Symmetry,
    *,
    finer: bool,
) -> Genome:
    """With three levelled fields, even for a style that paints directly."""
    painter = styling.OFFERED[0] if style.direct else style
    tries = (
        proposing.new_picture(
            rng, options, painter, palette, symmetry, with_a_figure=False, finer=finer
        )
        for _ in range(_PATTERNS_TRIED)
    )
    return max(tries, key=lambda each: each.merit).genome
