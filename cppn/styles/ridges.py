"""Level lines lifted by a field, each hiding those behind it. In a rosette they are rings."""

import math

import numpy as np

from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import Points, heading, size_of, squashed
from cppn.styles.kit.marks import STRONGEST, Marks, Paint, joined, runs
from cppn.styles.kit.placing import BLEND, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet

_HIGHEST = 0.34
_STEP = 0.0125  # between knots
_SHORE = 0.12  # over this distance from an outline, the land rises
_THINNEST = 1e-5


def _rows(sheet: Sheet, spacing: float) -> tuple[Points, Points, np.ndarray]:
    """Knots by row, the nearest row first; the way up at each; and each row's number."""
    if (folds := sheet.repetition.folds) == 1:
        step, spacing = sheet.fitted(2 * _STEP).real, sheet.fitted(spacing).imag
        columns, rows = sheet.lattice(step, spacing)
        x = np.arange(2 * columns[0], 2 * columns[-1] + 3) * (step / 2)
        return (
            np.asarray(x + 1j * spacing * (rows[::-1, None] + 0.5), complex),
            np.full(len(x), -1j),
            rows[::-1],
        )
    nearest = max(-float(sheet.box.depth_of(0j)), 0)
    rows = np.arange(
        math.floor(nearest / spacing), math.ceil(size_of(sheet.box.corners).max() / spacing)
    )
    quarter = 2 * math.ceil(math.tau / (8 * folds * _STEP))  # knots in a quarter of a repeat
    up = heading(np.arange(-quarter, 3 * quarter + 1) / (4 * quarter * folds) - 0.25)
    return up * (spacing * (rows[:, None] + 0.5)), up, -rows


def place(
    sheet: Sheet, lines: int, height: float, weight: float, filled: int, blend: float
) -> Marks:
    spacing = 2 / lines
    feet, up, rows = _rows(sheet, spacing)
    f, g, h = (chart(feet) for chart in (sheet.f, sheet.g, sheet.h))
    rise = squashed(0.8 * f)
    crags = heading(1.1 * g + 0.7 * f).real * np.maximum(squashed(h) - 0.45, 0)
    land = sheet.fading(feet, _SHORE)
    lift = height * (rise * rise * 0.85 + 0.15 + 0.16 * crags) * land * (2 - land)
    crest = lift - spacing * rows[:, None]
    horizon = np.maximum.accumulate(np.vstack([crest[:1] - spacing, crest[:-1]]), axis=0)
    clear = crest - horizon
    # Slopes that face away from the light take a heavier line, as an engraver's do.
    shade = squashed(-0.6 * np.gradient(f, axis=1) / _STEP)
    line = spacing * weight * (0.25 + 1.5 * shade * shade) * (0.25 + 0.75 * land)
    line = np.minimum(line, clear if filled else 0.7 * clear)
    is_seen = (np.maximum(clear[:, :-1:2], clear[:, 2::2]) > 0) & sheet.holds(feet[:, 1::2])
    tone = squashed(g + 0.6 * f)[:, 1::2]

    def strip(top: np.ndarray, width: np.ndarray, keep: np.ndarray) -> Marks:
        half = np.maximum(width, _THINNEST) / 2
        return runs(feet + up * (top - half), up * half, Paint(STRONGEST), rows, keep)

    edges = strip(lift, line, is_seen)
    if not filled:
        paint = Paint.along(0.45 + 0.7 * tone[is_seen], blend)
        return edges.painted(paint)
    is_land = is_seen & (land[:, 1::2] > 0)
    slopes = strip(lift - line.clip(0), clear - line.clip(0), is_land)
    return joined([edges, slopes.painted(Paint.along(0.8 * tone[is_land] - 0.05, blend))])


STYLE = style_of_marks(
    "ridges",
    "Lines that rise into hills, and hide those behind",
    place,
    (
        StyleParameter("lines", "How many lines", 45, 110, 72, whole=True),
        StyleParameter("height", "How high the hills are", 0.14, _HIGHEST, 0.27),
        StyleParameter("weight", "How heavy the lines are", 0.15, 0.55, 0.34),
        StyleParameter(
            "filled", "Bare lines, or coloured slopes", 0, 1, 0, whole=True, odds=(1, 1)
        ),
        BLEND,
    ),
    tones=by_strength,
    reach=_HIGHEST * 1.2,
    detail=1.15,
    weights=(1.0, 0.5, 0.3),
)
