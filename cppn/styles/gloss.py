"""Marbling along the palette, with a finish that makes it read as a polished surface."""

import math

from cppn.maths import Value, cos, frac, gaussian, sin, tanh
from cppn.maths.colors import Color, from_lab, shaded
from cppn.styles.kit import GROUND, Style, StyleGroup, StyleParameter, Subject

# Each finish gives the tone and the shade.


def _silk(f: Value, g: Value, folds: Value) -> tuple[Value, Value]:
    """Shade a quarter turn out of step with tone looks like light from one side."""
    rate = 2.4 * folds
    wave = sin(rate * f + 0.8 * g)
    return f + 1.3 * wave / rate, cos(rate * f + 0.8 * g + 0.7 * wave) - 0.1


def _terraces(f: Value, g: Value, folds: Value) -> tuple[Value, Value]:
    rise = frac(folds * f)
    return f + 0.2 * g + (0.5 - rise) / folds, 0.45 - 1.5 * gaussian(2.6 * (rise - 1.1))


def _threads(f: Value, g: Value, folds: Value) -> tuple[Value, Value]:
    wave = sin(0.4 * math.pi * folds * f) + 0.4 * g
    core = gaussian(6 * wave)
    return 0.5 * f + 0.9 * core + 0.9 * gaussian(1.5 * wave) - 0.9, 0.6 * core - 0.15


def _inlay(f: Value, g: Value, folds: Value) -> tuple[Value, Value]:
    wave = sin(folds * (0.6 * g + f))
    crisp = tanh(45 * wave)
    return 0.8 * f + 0.5 * crisp, 1.1 * (crisp - tanh(2.2 * wave)) - 0.05


_FINISHES = (_silk, _terraces, _threads, _inlay)


def paint(subject: Subject, finish: int, folds: Value, shading: Value, iridescence: Value) -> Color:
    f, g, h = subject.fields
    tone, shade = _FINISHES[finish](f, g, folds)
    lab = subject.lab_at(0.5 + 0.5 * tanh(0.8 * tone))
    return from_lab(shaded(lab, shading * shade, 0.35 * h, iridescence))


STYLE = Style(
    "gloss",
    "Polished marbling",
    paint,
    (
        StyleParameter(
            "finish",
            "Chooses soft folds, sharp steps, bright threads or crisp inlaid bands",
            0,
            3,
            0,
            whole=True,
            odds=(3, 3, 2, 2),
            choices=("Silk", "Terraces", "Threads", "Inlay"),
        ),
        StyleParameter("folds", "Packs the folds closer together", 1, 5, 2.7, per_detail=True),
        StyleParameter("shading", "Deepens the shadows and brightens the highlights", 0.2, 1, 0.65),
        StyleParameter(
            "iridescence",
            "Lets the hues stray further from the palette's",
            0,
            1,
            0.6,
            recolors=True,
            locked=0,
        ),
        GROUND,
    ),
    group=StyleGroup.PAINT,
    detail=1.1,
    share=1.3,
    weights=(1.0, 0.4, 0.1),
    blends=True,
)
