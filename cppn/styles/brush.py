"""Dabs of paint in four sizes, coarse to fine. Small ones gather where the colour changes."""

import numpy as np

from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import heading, squashed, turned, unit
from cppn.styles.kit.marks import SHADE, Marks, Paint, joined, pieces, sideways
from cppn.styles.kit.placing import BLEND, FLOW, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet

# For each size: the spacing of its seeds, and a dab's length and width. The first hides the ground.
_SIZES = ((0.05, 0.26, 0.1), (0.036, 0.17, 0.04), (0.022, 0.11, 0.021), (0.014, 0.06, 0.011))
_PROFILE = np.array([0.3, 1.0, 0.04])  # of its width: where the brush lands, presses and lifts
_SHADOW, _SHADOW_STEP = 0.42, 0.0012 + 0.0022j
_BRISTLE = 0.16  # of a dab's width: the streak that a dry hair leaves along it
_STRAYS = 0.035
_FADE = 0.02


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
    for layer, (spacing, length, width) in enumerate(_SIZES):
        seeds = sheet.seeds(spacing * size, layer)
        if layer > 1:
            busy = squashed(sheet.h(seeds.points) + 0.25 * color.steepness(seeds.points) - 0.6)
            seeds = seeds.only(seeds.dice(0) < 1.9 * busy - 0.3 * layer + 0.35)
        middle, scale = seeds.points, size * (0.7 + 0.5 * seeds.dice(1))
        scale = np.minimum(scale, 0.3 + sheet.room(middle) / (0.35 * length))
        astray = heading(loose * (seeds.dice(2) - 0.5))
        ahead = turned(unit(flow(middle)), astray)
        way = length / 2 * scale
        before, after = (
            turned(unit(flow(middle + side * way * ahead)), astray) for side in (-1, 1)
        )
        before, after = unit(before + 1.2 * ahead), unit(after + 1.2 * ahead)
        headings = np.stack([before, ahead, after], axis=1)
        spine = middle[:, None] + way[:, None] * (headings + ahead[:, None]) * (-0.5, 0, 0.5)
        across = sideways(headings, (width * scale)[:, None] * _PROFILE)
        tone = 1.1 * squashed(color(middle)) - 0.05
        tone += (0.1 + 0.06 * layer) * (seeds.dice(3) - 0.5) * 2
        tone = np.where(seeds.dice(4) < _STRAYS * (layer > 1), seeds.dice(5), tone)
        paint, depth = Paint.along(tone, blend), layer + seeds.dice(6)
        found.append(pieces(spine, across, paint, depth))
        if layer and blend:
            shadow = Paint(paint.well, SHADE, blend * _SHADOW)
            found.append(pieces(spine + _SHADOW_STEP * size, across, shadow, depth - 1e-9))
        if layer in (1, 2):
            streak = Paint.along(tone + 0.22 * np.sign(seeds.dice(7) - 0.5), blend)
            aside = across * (1.2 * seeds.dice(8) - 0.6)[:, None]
            found.append(pieces(spine + aside, across * _BRISTLE, streak, depth + 1e-9))
    return joined(found)


STYLE = style_of_marks(
    "brush",
    "Dabs of thick paint",
    place,
    (
        StyleParameter("size", "How large the brushes are", 0.8, 1.6, 1.15),
        StyleParameter("loose", "How far the dabs stray from the flow", 0, 0.14, 0.05),
        BLEND,
        *FLOW,
    ),
    tones=by_strength,
    reach=0.28,
    overlaps=True,
    clarity=2,
    weights=(1.0, 0.9, 0.2),
    detail=0.85,
)
