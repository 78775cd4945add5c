"""Colours that vary over a picture, and the conversions that styles paint with."""

from collections.abc import Sequence
from functools import cached_property, partial
from itertools import chain, pairwise
from typing import NamedTuple

from cppn.maths.graph import Value, fused, graph_of
from cppn.maths.ops import Op
from cppn.maths.primitives import clamp, frac, if_less, maximum, minimum, mix, to_linear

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
_NARROWEST_GAP = 1e-4


class Color(NamedTuple):
    """Linear light, already multiplied by its alpha; or, if `encoded`, opaque sRGB."""

    red: Value
    green: Value
    blue: Value
    alpha: Value = 1.0
    encoded: bool = False

    def linear(self) -> "Color":
        return Color(*(to_linear(clamp(each)) for each in self[:3])) if self.encoded else self

    def towards(self, other: "Color", share: Value) -> "Color":
        pairs = zip(self.linear()[:4], other.linear()[:4], strict=True)
        return Color(*(mix(mine, theirs, share) for mine, theirs in pairs))

    def scaled(self, share: Value) -> "Color":
        """As if it covered only this share."""
        return Color(*(channel * share for channel in self.linear()[:4]))

    def lit(self, gain: Value, glint: Value = 0.0) -> "Color":
        """Darker by a gain of up to 1, then nearer to white. Nothing clips, so no hue shifts."""
        red, green, blue = (mix(channel * gain, 1.0, glint) for channel in self.linear()[:3])
        return Color(red, green, blue, self.alpha)


CLEAR = Color(0.0, 0.0, 0.0, 0.0)


def to_srgb(linear: Value) -> Value:
    """For numbers and arrays. The kernel and shaders encode their own results."""
    return if_less(linear, 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def hsb_channels(hue: Value, saturation: Value, brightness: Value) -> Triple:
    sixths, value = 6.0 * clamp(frac(hue)), clamp(abs(brightness))
    chroma = value * clamp(saturation)
    return (
        value - chroma * clamp(2.0 - abs(sixths - 3.0)),
        value - chroma * clamp(abs(sixths - 2.0) - 1.0),
        value - chroma * clamp(abs(sixths - 4.0) - 1.0),
    )


def from_hsb(hue: Value, saturation: Value, brightness: Value) -> Color:
    """As Picbreeder reads them: hue wraps, and a brightness counts without its sign."""
    red, green, blue = fused(Op.HSB, hsb_channels, (hue, saturation, brightness))
    return Color(red, green, blue, encoded=True)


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


def shaded(lab: Sequence[Value], shade: Value, hue: Value, freedom: Value) -> Sequence[Value]:
    """Lighter or darker by `shade`, from -1 to 1. With `freedom`, the hue turns too."""
    return fused(Op.SHADE, shaded_channels, (shade, hue, freedom, *lab))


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


def from_lab(lab: Sequence[Value]) -> Color:
    return Color(*fused(Op.LAB, lab_channels, lab))


class Gradient:
    """OKLab colours at places along [0, 1], joined by a smooth curve that never overshoots."""

    def __init__(self, places: Sequence[float], colors: Sequence[Sequence[Value]]) -> None:
        self.places, self.colors = places, colors

    @cached_property
    def segments(self) -> list[list[Value]]:
        """For each gap between places: its start, 1/width, and a cubic for each of L, a and b.

        A cubic is c0 + c1·s + c2·s² + c3·s³, with s the position within the gap, from 0 to 1. A
        place belongs to the last gap that starts at or before it, or else to the first.
        """
        widths = [max(after - before, _NARROWEST_GAP) for before, after in pairwise(self.places)]
        rows = [[start, 1 / width] for start, width in zip(self.places, widths, strict=False)]
        for channel in zip(*self.colors, strict=True):
            rises = [after - before for before, after in pairwise(channel)]
            slopes = [rise / width for rise, width in zip(rises, widths, strict=True)]
            inner = (_harmonic_mean(*pair) for pair in pairwise(slopes))
            for index, (start, end) in enumerate(pairwise([0.0, *inner, 0.0])):
                rise, start, end = rises[index], start * widths[index], end * widths[index]
                cubic = channel[index], start, 3 * rise - 2 * start - end, start + end - 2 * rise
                rows[index] += cubic
        return rows

    def lab_at(self, place: Value) -> Sequence[Value]:
        if graph_of(*chain(*self.colors)):
            return along_segments(self.segments, place)
        return fused(
            Op.GRADIENT, partial(along_segments, self.segments), [place], [*chain(*self.segments)]
        )


def along_segments(segments: Sequence[Sequence[Value]], place: Value) -> Sequence[Value]:
    """A gradient's L, a and b."""
    place = clamp(place)
    lab: list[Value] = []
    for start, scale, *cubics in segments:
        s = clamp((place - start) * scale)
        rows = (cubics[first : first + 4] for first in (0, 4, 8))
        here = [c0 + s * (c1 + s * (c2 + s * c3)) for c0, c1, c2, c3 in rows]
        lab = [if_less(place, start, *pair) for pair in zip(lab, here, strict=False)] or here
    return lab


def _harmonic_mean(a: Value, b: Value) -> Value:
    """0 where they differ in sign."""
    product = a * b
    return if_less(0.0, product, 2 * product / if_less(0.0, product, a + b, 1.0), 0.0)
