"""Rounded ridges of coloured clay, lit by their normal and dark in the creases."""

from cppn.maths import Value, clamp, ease, floor, frac, gaussian, length, maximum, slope, sqrt
from cppn.styles.kit import (
    ACCENTS,
    GROUND,
    LIGHT,
    Style,
    StyleGroup,
    StyleParameter,
    Subject,
    Surface,
)

_RIM = 0.16  # of the figure, over which its edge rounds off
_LAMP_HEIGHT, _LAMP_REACH = 0.66, 0.75
_GLINT_TILT = 0.4  # the tilt that mirrors the lamp towards the eye
_INKS = 4


def paint(subject: Subject, ridges: Value, shading: Value, shine: Value, light: Value) -> Surface:
    level = ridges * subject.fields[0] + 0.5
    across = 2 * frac(level) - 1
    uphill = slope(level)
    # A ridge is as round as it is wide, so its tilt needs the slope's direction but not its size.
    tilt = uphill * (across / length(abs(uphill), 0.7))
    height = sqrt(clamp(1 - across * across))
    if subject.has_figure:
        rim, inwards = 1 - ease(subject.figure / _RIM), slope(subject.figure)
        tilt = tilt * (1 - rim) - inwards * (0.9 * rim / length(abs(inwards), 0.05))
        height = height * (1 - rim * rim)
    lamp = subject.screens.light(light)
    upright = sqrt(clamp(1 - tilt.along(tilt)) + 0.01)
    daylight = clamp(_LAMP_HEIGHT * upright + _LAMP_REACH * tilt.along(lamp))
    gain = (0.3 + daylight) * (0.35 + 0.65 * height)
    beyond = maximum(gain - 1, 0.0)
    glint = shine * gaussian(5.5 * abs(tilt - lamp * _GLINT_TILT))
    inks = subject.inks.cycle(_INKS, with_ground=not subject.has_figure)
    clay = subject.inks.pick(inks, _INKS * frac((floor(level) + 0.5) / _INKS), opaque=True)
    return Surface(clay.lit(1 + shading * (gain - beyond - 1), glint + 0.2 * beyond), height, tilt)


STYLE = Style(
    "relief",
    "Rounded ridges of coloured clay",
    paint,
    (
        StyleParameter("ridges", "Makes more and narrower ridges", 0.5, 2.6, 1.25, per_detail=True),
        StyleParameter("shading", "Deepens the shadows between the ridges", 0.4, 1, 0.9),
        StyleParameter("shine", "Takes the clay from matt to glazed", 0, 0.6, 0.2),
        LIGHT,
        GROUND,
        ACCENTS,
    ),
    group=StyleGroup.SURFACES,
    has_surface=True,
    detail=0.9,
    weights=(1.0, 0.0, 0.0),
    suits_turbulence=True,
)
