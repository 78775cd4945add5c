"""Colour spaces, and the palettes that the `palette` colour mode runs along."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from itertools import pairwise
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cppn.errors import GenomeError

Lab = tuple[float, float, float]
Channels = NDArray[Any]

OUTPUT_COUNTS = {"palette": 3, "rgb": 3, "hsb": 3, "gray": 1}
MAX_STOPS = 32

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
_FROM_LAB, _FROM_CONES = np.array(LAB_TO_CONES).T, np.array(CONES_TO_RGB).T
_TO_LAB, _TO_CONES = np.linalg.inv(_FROM_LAB), np.linalg.inv(_FROM_CONES)

# These are part of the file format: changing one changes every stored picture.
SHADE_LIFT = 0.55
SHADOW_DEPTH = 0.42
SHADOW_WARMTH = 0.9
HUE_TURN = 0.6


def to_linear(srgb: Channels) -> Channels:
    return np.where(srgb <= 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)


def to_srgb(linear: Channels) -> Channels:
    return np.where(linear <= 0.0031308, linear * 12.92, 1.055 * linear ** (1 / 2.4) - 0.055)


def srgb_to_lab(srgb: Channels) -> Channels:
    """The last axis holds the three channels."""
    return np.asarray(np.cbrt(to_linear(srgb) @ _TO_CONES) @ _TO_LAB)


def lab_to_linear(lab: Channels) -> Channels:
    """Colours outside sRGB give up chroma, not lightness, so highlights never clip to neon."""
    cones = lab @ _FROM_LAB.astype(lab.dtype)
    rgb = (cones * cones * cones) @ _FROM_CONES.astype(lab.dtype)
    red, green, blue = rgb[..., 0], rgb[..., 1], rgb[..., 2]
    lightness = np.clip(lab[..., 0], 0, 1)
    grey = lightness * lightness * lightness
    above = np.maximum(np.maximum(np.maximum(red, green), blue) - grey, 1e-9)
    below = np.maximum(grey - np.minimum(np.minimum(red, green), blue), 1e-9)
    kept = np.minimum(np.minimum((1 - grey) / above, grey / below), 1)
    return np.asarray(np.clip(grey[..., None] + kept[..., None] * (rgb - grey[..., None]), 0, 1))


def srgb_to_hex(colors: Channels) -> list[str]:
    return [f"#{row.tobytes().hex()}" for row in np.rint(255 * colors.clip(0, 1)).astype(np.uint8)]


def hex_to_srgb(colors: Sequence[str]) -> Channels:
    digits = "".join(color[1:] for color in colors)
    return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, 3) / 255


def lab_to_hex(colors: Channels | Sequence[Lab]) -> list[str]:
    return srgb_to_hex(to_srgb(lab_to_linear(np.array(colors, float))))


def lab_from_polar(lightness: float, chroma: float, degrees: float) -> Lab:
    angle = math.radians(degrees)
    return lightness, chroma * math.cos(angle), chroma * math.sin(angle)


class Stop(NamedTuple):
    at: float
    color: str
    """sRGB as `#rrggbb`."""


@dataclass(frozen=True)
class Palette:
    """Colour stops along [0, 1], joined in OKLab by a smooth curve that never overshoots."""

    stops: tuple[Stop, ...]

    def __post_init__(self) -> None:
        if not 2 <= len(self.stops) <= MAX_STOPS:
            raise GenomeError(f"a palette needs 2 to {MAX_STOPS} stops, not {len(self.stops)}")
        for at, color in self.stops:
            if not 0 <= at <= 1:
                raise GenomeError(f"a palette stop must be at a finite place from 0 to 1, not {at}")
            if not re.fullmatch("#[0-9a-fA-F]{6}", color):
                raise GenomeError(f"a palette colour must look like #rrggbb, not {color[:20]!r}")
        stops = (Stop(float(at), color.lower()) for at, color in self.stops)
        object.__setattr__(self, "stops", tuple(sorted(stops, key=lambda stop: stop.at)))

    @classmethod
    def even(cls, colors: Sequence[str]) -> Self:
        last = max(len(colors) - 1, 1)
        return cls(tuple(Stop(round(i / last, 4), color) for i, color in enumerate(colors)))

    def recolored(self, colors: Sequence[str]) -> Self:
        pairs = zip(self.stops, colors, strict=True)
        return type(self)(tuple(Stop(stop.at, color) for stop, color in pairs))

    def reversed(self) -> Self:
        return type(self)(tuple(Stop(round(1 - at, 4), color) for at, color in self.stops[::-1]))

    @property
    def colors(self) -> list[str]:
        return [stop.color for stop in self.stops]

    @cached_property
    def srgb(self) -> Channels:
        return hex_to_srgb(self.colors)

    @cached_property
    def lab(self) -> Channels:
        return srgb_to_lab(self.srgb)

    @cached_property
    def segments(self) -> tuple[tuple[float, ...], ...]:
        """For each gap between stops: its start, 1/width, and a cubic for each of L, a and b.

        A cubic is c0 + c1·s + c2·s² + c3·s³, with s the position within the gap, from 0 to 1. A
        position belongs to the last gap that starts at or before it, or else to the first.
        """
        starts = [stop.at for stop in self.stops]
        widths = [max(after - before, 1e-4) for before, after in pairwise(starts)]
        rows = [[start, 1 / width] for start, width in zip(starts, widths, strict=False)]
        for channel in self.lab.T.tolist():
            rises = [after - before for before, after in pairwise(channel)]
            slopes = [rise / width for rise, width in zip(rises, widths, strict=True)]
            inner = (2 * a * b / (a + b) if a * b > 0 else 0.0 for a, b in pairwise(slopes))
            tangents = pairwise([0.0, *inner, 0.0])
            for index, (start, end) in enumerate(tangents):
                rise, start, end = rises[index], start * widths[index], end * widths[index]
                cubic = channel[index], start, 3 * rise - 2 * start - end, start + end - 2 * rise
                rows[index] += cubic
        return tuple(map(tuple, rows))

    def lab_at(self, position: Channels) -> Channels:
        table = np.array(self.segments).T
        gap = np.searchsorted(table[0, 1:], position, side="right")
        s = np.clip((position - table[0, gap]) * table[1, gap], 0, 1)
        cubics = table[2:, gap].reshape(3, 4, *position.shape)
        return np.stack([c0 + s * (c1 + s * (c2 + s * c3)) for c0, c1, c2, c3 in cubics], axis=-1)


@lru_cache(maxsize=256)
def gradient(palette: Palette, steps: int) -> list[str]:
    """The palette's colours at evenly spaced places."""
    return lab_to_hex(palette.lab_at(np.linspace(0, 1, steps)))


DEFAULT_PALETTE = Palette.even(["#120c2b", "#54226b", "#c2456b", "#f79d65", "#fdf3d9"])
