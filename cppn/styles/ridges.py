"""Level lines lifted by a field, each hiding those behind it. In a rosette they are rings."""

import math

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Floats, Points, heading, size_of, squashed
from cppn.styles.kit.marks import BARE, THINNEST, Marks, Paint, runs
from cppn.styles.kit.placing import BLEND, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet

_HIGHEST = 0.6
_STEP = 0.0125  # between knots
_SHORE = 0.2  # over this distance from an outline, the land rises
_ISLAND = 0.4  # of the height, for a figure
_PLAIN, _GULLIES = 0.1, 0.14  # likewise: the lowest land, and the deepest gully
_SMOOTH = 0.3  # where the third field is lower, there are none


def _rows(sheet: Sheet, spacing: float) -> tuple[Points, Points, np.ndarray]:
    """Knots by row, the nearest row first; the way up at each; and each row's number."""
    if (folds := sheet.repetition.folds) == 1:
        step, spacing = sheet.fitted(2 * _STEP).real, sheet.fitted(spacing).imag
        columns, rows = sheet.lattice(step, spacing)
        if sheet.repetition.half_repeat:  # the next repeat's hills hide some of this one
            rows = np.arange(rows[0], rows[-1] + math.ceil(_HIGHEST / spacing))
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


def _lift(sheet: Sheet, feet: Points, land: Floats, height: float) -> Floats:
    f, g, h = (chart(feet) for chart in (sheet.f, sheet.g, sheet.h))
    rise = squashed(0.8 * f)
    gullies = np.abs(heading(0.5 * g + 0.35 * f).real) * np.maximum(squashed(h) - _SMOOTH, 0)
    lift: Floats = height * (_PLAIN + (1 - _PLAIN) * rise * rise - _GULLIES * gullies) * land
    if sheet.repetition.folds > 1:  # or the middle would be left bare
        lift *= np.minimum(size_of(feet) / _HIGHEST, 1)
    elif not sheet.repetition.keeps_up:  # the land is level where it meets its twin
        inland = sheet.repetition.depth_of(feet).clip(0)
        lift *= inland / size_of(inland + 1j * (lift + _STEP))
    return lift


def place(
    sheet: Sheet, lines: int, height: float, weight: float, filled: int, blend: float
) -> Marks:
    spacing = 2 / lines
    feet, up, rows = _rows(sheet, spacing)
    land = sheet.fading(feet, _SHORE)
    land *= 2 - land
    if sheet.has_figure:  # it is small, and must keep its shape
        height *= _ISLAND
    lift = _lift(sheet, feet, land, height)
    crest = lift - spacing * rows[:, None]
    horizon = np.maximum.accumulate(np.vstack([crest[:1] - spacing, crest[:-1]]), axis=0)
    clear = crest - horizon
    # Slopes that face away from the light take a heavier line, as an engraver's do.
    shade = squashed(-2.2 * np.gradient(lift, axis=1) / (_STEP * height))
    if filled:  # the line is then the gap between two slopes
        shade = 1 - shade
    line = spacing * weight * (0.3 + 1.4 * shade * shade)
    line = np.minimum(line, 0.75 * clear).clip(0)
    is_seen = (np.maximum(clear[:, :-1:2], clear[:, 2::2]) > 0) & (land[:, 1::2] > 0)
    is_seen &= sheet.holds(feet[:, 1::2])
    top, width = (lift - 0.7 * line, clear - 0.7 * line) if filled else (lift, line)
    half = np.maximum(width * np.minimum(3 * land, 1), THINNEST) / 2
    strips = runs(feet + up * (top - half), up * half, Paint(BARE), rows, is_seen)
    middles = feet[:, 1::2][is_seen]
    tone = squashed(0.9 * sheet.f(middles) + 0.5 * sheet.g(middles))
    return strips.painted(Paint.along(1.1 * tone - 0.05 if filled else 0.4 + 0.8 * tone, blend))


STYLE = style_of_marks(
    "ridges",
    "Lines that rise into hills, and hide those behind",
    place,
    (
        StyleParameter("lines", "Draws more lines, closer together", 45, 110, 70, whole=True),
        StyleParameter("height", "Raises the hills", 0.25, _HIGHEST, 0.44),
        StyleParameter(
            "weight", "Thickens the lines, or the gaps between filled slopes", 0.25, 0.65, 0.45
        ),
        StyleParameter(
            "filled",
            "Draws the hills as bare lines, or fills their slopes with colour",
            0,
            1,
            0,
            whole=True,
            odds=(1, 1),
            title="Hills",
            choices=("Lines", "Filled"),
        ),
        BLEND,
    ),
    group=StyleGroup.STROKES,
    tones=by_strength,
    reach=_HIGHEST + 0.05,
    detail=1.0,
    weights=(1.0, 0.5, 0.3),
)
