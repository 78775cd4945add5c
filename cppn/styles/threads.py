"""Long hairlines, which gather where the flow does."""

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import squashed
from cppn.styles.kit.marks import Marks, Paint, strokes
from cppn.styles.kit.placing import BLEND, FLOW, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet

_LENGTH, _PIECES = 0.7, 8
_SPACING = 0.026
_CORDS, _CORD_WIDTH = 0.035, 3.2  # a few are heavier, and lie on top
_FADE = 0.03  # the distance over which a thread thins away at an outline


def place(
    sheet: Sheet,
    density: float,
    thickness: float,
    blend: float,
    contours: int,
    swirl: float,
    direction: float,
) -> Marks:
    seeds = sheet.seeds(_SPACING, 0)
    thick = squashed(sheet.h(seeds.points))
    seeds = seeds.only(seeds.dice(0) < density * (0.06 + 1.5 * thick * thick))
    length = _LENGTH * (0.55 + 0.45 * seeds.dice(1))
    spine, headings = sheet.trace(
        sheet.flow(contours, swirl, direction), seeds.points, length, _PIECES
    )
    along = np.linspace(-1, 1, 2 * _PIECES + 1)
    is_cord = seeds.dice(2) < _CORDS
    weight = np.where(is_cord, _CORD_WIDTH, 0.5 + seeds.dice(3))
    widths = thickness * weight[:, None] * (1.001 - along * along) * sheet.fading(spine, _FADE)
    tone = 0.12 + 0.95 * squashed(sheet.g(seeds.points)) + 0.3 * (seeds.dice(4) - 0.5)
    paint = Paint.along(np.where(is_cord, 1.6 * seeds.dice(5) - 0.3, tone), blend)
    return strokes(spine, headings, widths, paint, seeds.dice(6) + is_cord)


STYLE = style_of_marks(
    "threads",
    "Thousands of hairlines, combed by the flow",
    place,
    (
        StyleParameter("density", "Lays more threads", 0.4, 1.4, 0.9),
        StyleParameter("thickness", "Thickens the threads from silk to wool", 0.001, 0.004, 0.0021),
        BLEND,
        *FLOW,
    ),
    group=StyleGroup.STROKES,
    tones=by_strength,
    reach=_LENGTH / 2 + 0.01,
    overlaps=True,
    detail=0.6,
)
