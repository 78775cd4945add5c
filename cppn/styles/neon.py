"""Tubes of light along a few contours, which glow on the dark and fade in and out."""

from cppn.maths import Value, ease, from_whole, gaussian, maximum, minimum
from cppn.maths.colors import Color
from cppn.styles.kit import (
    ACCENTS,
    MAIN_INK,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    from_outline,
    line,
    steepness,
)

_HALO_FADE = 0.14  # of the figure, beyond its outline, where the last of the glow dies away


def _tube(under: Color, gas: Color, core: Color, glow: Value, lit: Value) -> Color:
    return under.towards(gas, glow).towards(core, 0.85 * lit)


def paint(subject: Subject, tubes: Value, tube_width: Value, glow: Value, breaks: Value) -> Color:
    f, g, h = subject.fields
    inks, color = subject.inks, subject.inks.ground
    present = ease(1 + subject.figure / _HALO_FADE)
    for number, level in enumerate((0.45 * tubes * g + 0.3, tubes * f + 0.25)):
        steep, off = steepness(level), from_whole(level)
        distance = off / steep
        power = ease(1.6 - 1.6 * breaks + (0.9 if number else -1.2) * h) * ease(12 * subject.figure)
        halo = glow * gaussian(4.2 * off) / (1 + distance * (0.5 / tube_width))
        lit = line(distance, minimum(tube_width, 0.2 / steep), subject.pixel) * power
        halo = (halo + 0.6 * gaussian(distance / (1.6 * tube_width))) * power
        if number and subject.has_figure:
            distance = from_outline(subject)
            lit = maximum(lit, line(distance, tube_width, subject.pixel))
            near = gaussian(distance / (8 * tube_width)) / (1 + distance / tube_width)
            halo = maximum(halo, near * present)
        gas = inks.colors[inks.accent(1 - number)]
        color = _tube(color, gas, inks.colors[MAIN_INK], minimum(halo, 1.0), lit)
    return color


STYLE = Style(
    "neon",
    "Glowing tubes on the dark",
    paint,
    (
        StyleParameter("tubes", "Bends more tubes, closer together", 0.5, 3, 1.4, per_detail=True),
        StyleParameter("tube_width", "Thickens the tubes", 0.004, 0.018, 0.009),
        StyleParameter("glow", "Strengthens the glow round the tubes", 0.1, 1, 0.6),
        StyleParameter("breaks", "Switches off longer stretches of the tubes", 0, 1, 0.4),
        ACCENTS,
    ),
    group=StyleGroup.SURFACES,
    nearest_flat="lines",
    ground="dark",
    draws_figure=True,
    overhang=0.27,
    clarity=1,
    detail=0.9,
    weights=(1.0, 0.5, 0.3),
    suits_turbulence=True,
)
