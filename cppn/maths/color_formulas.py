"""What the colour ops compute, in plain steps."""

from collections.abc import Sequence

from cppn.maths.graph import Value
from cppn.maths.primitives import clamp, frac, if_less, maximum, minimum, mix

Triple = tuple[Value, Value, Value]

# Björn Ottosson's OKLab: to the cube roots of cone responses, and from those to linear sRGB.
LAB_TO_CONES = (
    (1.0, 0.3963377774, 0.2158037573),
    (1.0, -0.1055613458, -0.0638541728),
    (1.0, -0.0894841775, -1.2914855480),
)
CONES_TO_RGB = (
    (4.0767416621, -3.3077115913, 0.2309699292),
    (-1.2684380046, 2.6097574011, -0.3413193965),
    (-0.0041960863, -0.7034186147, 1.7076147010),
)

# These are part of the file format: changing one changes stored pictures.
SHADE_LIFT = 0.55
SHADOW_DEPTH = 0.42
SHADOW_WARMTH = 0.9
HUE_TURN = 0.6

SEGMENT_LENGTH = 14
"""Numbers in one of `Gradient.segments`."""


def blended_channels(
    share: Value,
    red: Value,
    green: Value,
    blue: Value,
    new_red: Value,
    new_green: Value,
    new_blue: Value,
) -> Triple:
    return mix(red, new_red, share), mix(green, new_green, share), mix(blue, new_blue, share)


def hsb_channels(hue: Value, saturation: Value, brightness: Value) -> Triple:
    sixths, value = 6.0 * clamp(frac(hue)), clamp(abs(brightness))
    chroma = value * clamp(saturation)
    return (
        value - chroma * clamp(2.0 - abs(sixths - 3.0)),
        value - chroma * clamp(abs(sixths - 2.0) - 1.0),
        value - chroma * clamp(abs(sixths - 4.0) - 1.0),
    )


def shaded_channels(
    shade: Value, hue: Value, warmth: Value, light: Value, a: Value, b: Value
) -> Triple:
    shade = minimum(maximum(shade, -1.0), 1.0)
    dusk = minimum(shade, 0.0)
    gain = 1.0 + SHADE_LIFT * shade * (1.0 - light) - SHADOW_DEPTH * dusk * dusk
    a = a + SHADOW_WARMTH * warmth * maximum(1.0 - gain, 0.0) * maximum(b, 0.0)
    turn = HUE_TURN * warmth * minimum(maximum(hue, -1.0), 1.0)
    along = 1.0 - 0.5 * turn * turn
    return gain * light, gain * (along * a - turn * b), gain * (along * b + turn * a)


def lab_channels(light: Value, a: Value, b: Value) -> Triple:
    """Colours outside sRGB give up chroma, not lightness, so highlights never clip to neon."""
    roots = [row[0] * light + row[1] * a + row[2] * b for row in LAB_TO_CONES]
    long, medium, short = (root * root * root for root in roots)
    level = clamp(light)
    grey = level * level * level
    red, green, blue = (r[0] * long + r[1] * medium + r[2] * short - grey for r in CONES_TO_RGB)
    above = maximum(maximum(maximum(red, green), blue), 1e-9)
    below = maximum(-minimum(minimum(red, green), blue), 1e-9)
    kept = minimum(minimum((1 - grey) / above, grey / below), 1.0)
    return grey + kept * red, grey + kept * green, grey + kept * blue


def gradient_channels(place: Value, *segments: Value) -> Sequence[Value]:
    """A gradient's L, a and b, from the numbers of one segment after another."""
    place = clamp(place)
    lab: list[Value] = []
    for index in range(0, len(segments), SEGMENT_LENGTH):
        start, scale, *cubics = segments[index : index + SEGMENT_LENGTH]
        s = clamp((place - start) * scale)
        rows = (cubics[first : first + 4] for first in (0, 4, 8))
        here = [c0 + s * (c1 + s * (c2 + s * c3)) for c0, c1, c2, c3 in rows]
        lab = [if_less(place, start, *pair) for pair in zip(lab, here, strict=False)] or here
    return lab
