"""Dabs of paint in four sizes, coarse to fine. Small ones gather where the colour changes."""

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Floats, Points, dot, heading, squashed, turned, unit
from cppn.styles.kit.marks import GLINT, JUST, SHADE, Marks, Paint, joined, pieces, sideways
from cppn.styles.kit.placing import BLEND, FLOW, by_strength, style_of_marks
from cppn.styles.kit.seeds import Seeds
from cppn.styles.kit.sheet import Sheet

# For each size: the spacing of its seeds, a dab's length and width, and how many hairs mark it.
# The first hides the ground.
_SIZES = (
    (0.06, 0.22, 0.11, 0),
    (0.043, 0.17, 0.046, 5),
    (0.027, 0.105, 0.024, 3),
    (0.018, 0.06, 0.011, 0),
)
_DAB = np.array([0.6, 1.0, 0.12])  # of its width: where the brush lands, presses and lifts
_HAIR = np.array([0.5, 1.0, 0.005]) * 0.0017
_SHADOW, _SHADOW_STEP = 0.55, 0.0011 + 0.002j
_FURROW, _SHEEN = 0.3, 0.13  # how much of the darkest ink, and of the lightest, a hair turns up
_TUCKED = 0.0002  # of a shadow, under its dab
_STRAYS = 0.03


def _spines(flow: Chart, middles: Points, half: Floats, astray: Points) -> tuple[Points, Points]:
    """Each bends about half as much as the flow does."""
    ahead = turned(unit(flow(middles)), astray)
    before, after = (
        unit(turned(unit(flow(middles + way * half * ahead)), astray) + 1.2 * ahead)
        for way in (-1, 1)
    )
    headings = np.stack([before, ahead, after], axis=1)
    steps = half[:, None] * (headings + ahead[:, None]) * (-0.5, 0, 0.5)
    return middles[:, None] + steps, headings


def _shadows(dabs: Marks, size: float, blend: float) -> Marks:
    """Only the sliver that shows. Hidden paint would count in a pixel that is wider than a dab."""
    sides = unit(dabs.across)
    cast = dot(sides[:, 1:2], _SHADOW_STEP * size)
    half = sides * (np.abs(cast) + _TUCKED) / 2
    spine = dabs.spine + np.sign(cast) * (dabs.across + half - sides * _TUCKED)
    return pieces(spine, half, Paint(dabs.well, SHADE, blend * _SHADOW), dabs.depth - JUST)


def _hairs(seeds: Seeds, dabs: Marks, count: int, blend: float) -> list[Marks]:
    """Furrows and ridges along each dab."""
    found = []
    for hair in range(count):
        chance = seeds.dice(10 + hair)
        aside = 0.85 * (2 * (hair + chance) / count - 1)
        mixed = (SHADE, _FURROW) if hair % 2 == 0 else (GLINT, _SHEEN)
        paint = Paint(dabs.well, mixed[0], blend * mixed[1] * (0.4 + 0.6 * seeds.dice(20 + hair)))
        spine = dabs.spine + dabs.across * aside[:, None]
        across = unit(dabs.across) * _HAIR * (0.4 + chance[:, None])
        found.append(pieces(spine, across, paint, dabs.depth + JUST * (hair + 1)))
    return found


def place(
    sheet: Sheet,
    size: float,
    loose: float,
    blend: float,
    contours: int,
    swirl: float,
    direction: float,
) -> Marks:
    flow, found = sheet.flow(contours, swirl, direction), []
    color = sheet.g.holding(0.8 * sheet.g.values + 0.5 * sheet.f.values)
    for layer, (spacing, length, width, hairs) in enumerate(_SIZES):
        seeds = sheet.seeds(spacing * size, layer)
        if layer > 1:
            busy = squashed(sheet.h(seeds.points) + 0.25 * color.steepness(seeds.points) - 0.6)
            seeds = seeds.only(seeds.dice(0) < 1.9 * busy - 0.3 * layer + 0.35)
        scale = size * (0.7 + 0.5 * seeds.dice(1))
        scale = np.minimum(scale, 0.25 + sheet.room(seeds.points) / (0.35 * length))
        astray = heading(loose * (seeds.dice(2) - 0.5))
        spine, headings = _spines(flow, seeds.points, length / 2 * scale, astray)
        across = sideways(headings, (width * scale)[:, None] * _DAB)
        tone = 1.1 * squashed(color(seeds.points)) - 0.05
        tone += (0.16 + 0.1 * layer) * (seeds.dice(3) - 0.5)
        tone = np.where(seeds.dice(4) < _STRAYS * (layer > 1), seeds.dice(5), tone)
        dabs = pieces(spine, across, Paint.along(tone, blend), layer + seeds.dice(6))
        found.append(dabs)
        if layer and blend:
            found += [_shadows(dabs, size, blend), *_hairs(seeds, dabs, hairs, blend)]
    return joined(found)


STYLE = style_of_marks(
    "brush",
    "Dabs of thick paint",
    place,
    (
        StyleParameter("size", "Paints with larger brushes", 0.85, 1.6, 1.15),
        StyleParameter(
            "loose", "Lets the dabs stray further from the flow", 0, 0.14, 0.05, title="Looseness"
        ),
        BLEND,
        *FLOW,
    ),
    group=StyleGroup.PAINT,
    tones=by_strength,
    reach=0.24,
    overlaps=True,
    clarity=2,
    weights=(1.0, 0.9, 0.2),
    detail=0.85,
)
