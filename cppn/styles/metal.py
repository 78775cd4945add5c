"""A gentle surface mirrors a room of bright and dark bands."""

from cppn.maths import Value, ease, frac, gaussian, length, slope
from cppn.maths.colors import Color
from cppn.styles.kit import GROUND, LIGHT, Style, StyleGroup, StyleParameter, Subject

_RIM = 0.3  # of the figure, over which its edge rounds off
_HORIZON = 0.12  # of each band, the part in which light falls suddenly to dark


def paint(subject: Subject, depth: Value, reflections: Value, light: Value) -> Color:
    f, g, _ = subject.fields
    rim = 1 - ease(0.5 + subject.figure / _RIM / 2)
    uphill = slope(depth * f - 0.9 * rim)
    tilt = uphill * (1 / length(abs(uphill), 1.0))
    lamp = subject.screens.light(light)
    band = frac(reflections * (0.5 * tilt.along(lamp) + 0.16 * f + 0.07 * g) + 0.4)
    brightness = band * ease((1 - band) / _HORIZON) / (1 - 0.7 * _HORIZON)
    glint = 0.7 * gaussian(7 * abs(tilt + lamp * 0.45))
    return subject.color_at(brightness).lit(1 - 0.42 * tilt.along(tilt), glint)


STYLE = Style(
    "metal",
    "Liquid chrome",
    paint,
    (
        StyleParameter(
            "depth", "Deepens the dents and swells in the surface", 0.08, 0.5, 0.27, per_detail=True
        ),
        StyleParameter("reflections", "Mirrors more bands of light and dark", 1, 3.4, 2.1),
        LIGHT,
        GROUND,
    ),
    group=StyleGroup.SURFACES,
    detail=0.85,
    weights=(1.0, 0.2, 0.0),
    blends=True,
)
