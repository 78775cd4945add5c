"""Watercolour: thin washes whose pigment gathers at the rim, and settles into the paper."""

from cppn.maths import Value, clamp, ease, maximum, minimum, mix, sin
from cppn.maths.colors import Color
from cppn.styles.kit import (
    ACCENTS,
    GROUND_INK,
    MAIN_INK,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    specks,
)

_DRY_EDGE = 60  # how suddenly a wash ends
_RIPPLES = 9.0  # to a unit: the tooth of the paper, which makes an edge wander


def _tooth(subject: Subject) -> Value:
    grid = subject.screens.grid(_RIPPLES)
    coarse = sin(2.3 * grid.real + 1.7 * sin(1.9 * grid.imag + 0.7 * grid.real))
    return coarse + 0.5 * sin(5.3 * grid.imag - 3.1 * grid.real + 2 * coarse)


def paint(subject: Subject, coverage: Value, pigment: Value, bleed: Value) -> Color:
    f, g, h = subject.fields
    inks, tooth = subject.inks, bleed * _tooth(subject)
    settled = pigment * (1 + 0.35 * specks(subject))
    washes = (
        (inks.accent(0), f + coverage + 4 * subject.has_figure, g),
        (inks.accent(1), g + coverage - 0.8, h),
        (inks.accent(2), f + coverage - 1.15, -h),
        (MAIN_INK, 0.7 * (f + h) + coverage - 1.8, g),
    )
    # Pigment mixes much as sRGB does. Mixed as light, thin washes would look milky.
    channels, wet = inks.srgb[GROUND_INK], 0.0
    for ink, field, wetness in washes:
        depth = field + tooth
        if subject.has_figure:
            depth = minimum(depth, 4 * subject.figure + 0.5 * tooth)
        within, rim = ease(_DRY_EDGE * depth), 1 / (1 + 12 * clamp(depth))
        body = 0.22 + 0.7 * ease(0.5 + 0.42 * wetness)
        density = clamp(settled * (body + 0.5 * rim)) * within
        channels = [
            mix(old, new, density) for old, new in zip(channels, inks.srgb[ink], strict=True)
        ]
        wet = maximum(wet, within)
    red, green, blue = channels
    return inks.ground.towards(Color(red, green, blue, encoded=True), wet)


STYLE = Style(
    "wash",
    "Watercolour on pale paper",
    paint,
    (
        StyleParameter("coverage", "Spreads the washes over more of the paper", -0.5, 1, 0.3),
        StyleParameter("pigment", "Takes the colour from pale to rich", 0.4, 1.3, 0.92),
        StyleParameter("bleed", "Makes the edges of the washes more ragged", 0, 0.1, 0.04),
        ACCENTS,
    ),
    group=StyleGroup.PAINT,
    nearest_flat="overprint",
    ground="light",
    draws_figure=True,
    overhang=0.06,
    detail=1.0,
    weights=(1.0, 0.8, 0.4),
    suits_turbulence=True,
)
