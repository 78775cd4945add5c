"""Evenly spaced dots that thicken across each band of a field."""

import numpy as np

from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import squashed
from cppn.styles.kit.marks import STRONGEST, Marks, Paint, rings
from cppn.styles.kit.placing import in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet

# Any share of a lattice's points, taken in the order of these two steps, is evenly spread.
_ACROSS, _DOWN = 0.7548776662466927, 0.5698402909980532
_JITTER = 0.55
_FULL = 0.68  # the radius, in spacings, at which dots close up
_FEWEST = 0.02
_RIM = 0.05  # dots gather along an outline, over this distance


def place(sheet: Sheet, grain: float, bands: float, shadow: float, colors: float) -> Marks:
    seeds = sheet.seeds(grain, 0, _JITTER)
    level = bands * sheet.f(seeds.points)
    band = np.floor(level)
    depth = level - band
    dark = depth * depth * (shadow + (1 - shadow) * depth)
    dark = np.maximum(dark * (0.65 + 0.6 * squashed(sheet.h(seeds.points))), _FEWEST)
    dark = np.maximum(dark, 0.8 * (1 - sheet.fading(seeds.points, _RIM)))
    order = seeds.column * _ACROSS + seeds.row * _DOWN + 0.22 * seeds.dice(0)
    kept = order - np.floor(order) < 1.55 * dark
    seeds, band, dark = seeds.only(kept), band[kept], dark[kept]
    chance = seeds.dice(1)
    radii = grain * _FULL * (0.46 + 0.62 * dark.clip(0, 1)) * (0.85 + 0.3 * chance)
    is_colored = squashed(sheet.g(seeds.points)) + 0.35 * (seeds.dice(2) - 0.5) < colors
    wells = np.where(is_colored, Paint.tone(band).well, STRONGEST)
    return rings(seeds.points, radii, Paint(wells), chance)


STYLE = style_of_marks(
    "stipple",
    "Shading in tens of thousands of dots",
    place,
    (
        StyleParameter("grain", "How coarse the dots are", 0.007, 0.013, 0.009),
        StyleParameter("bands", "How many folds", 0.5, 1.8, 1.0, per_detail=True),
        StyleParameter("shadow", "How far each shadow spreads", 0, 1.6, 0.9),
        StyleParameter("colors", "How much is in other inks", -0.2, 1.2, 0.55),
    ),
    tones=in_turn,
    reach=0.02,
    overlaps=True,
    weights=(1.0, 0.4, 0.3),
    detail=0.9,
    clarity=2,
)
