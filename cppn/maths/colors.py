"""Colours that vary over a picture, and the conversions that styles paint with."""

from collections.abc import Sequence
from functools import cached_property
from itertools import chain, pairwise
from typing import NamedTuple

from cppn.maths.color_formulas import (
    CONES_TO_RGB,
    LAB_TO_CONES,
    blended_channels,
    gradient_channels,
    lab_channels,
)
from cppn.maths.graph import Value, graph_of, stored
from cppn.maths.ops import Op
from cppn.maths.primitives import clamp, if_less, mix, to_linear
from cppn.maths.table import fused

__all__ = [
    "CLEAR",
    "CONES_TO_RGB",
    "LAB_TO_CONES",
    "Color",
    "Gradient",
    "from_hsb",
    "from_lab",
    "lab_channels",
    "shaded",
    "to_srgb",
]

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
        channels = *self.linear()[:3], *other.linear()[:3]
        if graph_of(share) and graph_of(*channels):
            red, green, blue = fused(Op.BLEND, (stored(share), *channels))
        else:  # it is only a weighted sum
            red, green, blue = blended_channels(share, *channels)
        return Color(red, green, blue, mix(self.alpha, other.alpha, share))

    def scaled(self, share: Value) -> "Color":
        """As if it covered only this share."""
        return Color(*(channel * share for channel in self.linear()[:4]))

    def lit(self, gain: Value, glint: Value = 0.0) -> "Color":
        """Darker by a gain of up to 1, then nearer to white. Nothing clips, so no hue shifts."""
        brightest = mix(gain, 1.0, glint)
        red, green, blue = (mix(glint, brightest, channel) for channel in self.linear()[:3])
        return Color(red, green, blue, self.alpha)


CLEAR = Color(0.0, 0.0, 0.0, 0.0)


def to_srgb(linear: Value) -> Value:
    """For numbers and arrays. The kernel and shaders encode their own results."""
    return if_less(linear, 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def from_hsb(hue: Value, saturation: Value, brightness: Value) -> Color:
    """As Picbreeder reads them: hue wraps, and a brightness counts without its sign."""
    red, green, blue = fused(Op.HSB, (hue, saturation, brightness))
    return Color(red, green, blue, encoded=True)


def shaded(lab: Sequence[Value], shade: Value, hue: Value, freedom: Value) -> Sequence[Value]:
    """Lighter or darker by `shade`, from -1 to 1. With `freedom`, the hue turns too."""
    return fused(Op.SHADE, (shade, hue, freedom, *lab))


def from_lab(lab: Sequence[Value]) -> Color:
    return Color(*fused(Op.LAB, lab))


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
        numbers = [*chain(*self.segments)]
        if graph_of(*chain(*self.colors)):
            return gradient_channels(place, *numbers)
        return fused(Op.GRADIENT, [place], numbers)


def _harmonic_mean(a: Value, b: Value) -> Value:
    """0 where they differ in sign."""
    product = a * b
    return if_less(0.0, product, 2 * product / if_less(0.0, product, a + b, 1.0), 0.0)
