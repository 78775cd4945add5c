"""Palettes, and conversions between the ways in which a colour is written."""

import math
import re
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray

from cppn.errors import GenomeError
from cppn.maths.colors import CONES_TO_RGB, LAB_TO_CONES, Gradient, lab_channels, to_srgb
from cppn.maths.primitives import to_linear

Lab = tuple[float, float, float]
Channels = NDArray[Any]

MAX_STOPS = 32
TO_CONES, TO_LAB = np.linalg.inv(CONES_TO_RGB).T, np.linalg.inv(LAB_TO_CONES).T


def srgb_to_lab(srgb: Channels) -> Channels:
    """The last axis holds the three channels."""
    return np.asarray(np.cbrt(to_linear(srgb) @ TO_CONES) @ TO_LAB)


def lab_to_linear(lab: Channels) -> Channels:
    return np.stack(lab_channels(*np.moveaxis(lab, -1, 0)), axis=-1).clip(0, 1)


def srgb_to_hex(colors: Channels) -> list[str]:
    return [f"#{row.tobytes().hex()}" for row in np.rint(255 * colors.clip(0, 1)).astype(np.uint8)]


def hex_to_srgb(colors: Sequence[str]) -> Channels:
    digits = "".join(color[1:] for color in colors)
    return np.frombuffer(bytes.fromhex(digits), np.uint8).reshape(-1, 3) / 255


def lab_to_hex(colors: Channels | Sequence[Lab]) -> list[str]:
    return srgb_to_hex(to_srgb(lab_to_linear(np.array(colors, float).reshape(-1, 3))))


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
    ground: str | None = None
    """In a palette made for flat work, which of its colours the others are meant to lie on."""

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
        ground = (self.ground or "").lower()
        object.__setattr__(self, "ground", ground if ground in self.colors else None)

    @classmethod
    def even(cls, colors: Sequence[str]) -> Self:
        last = max(len(colors) - 1, 1)
        return cls(tuple(Stop(round(i / last, 4), color) for i, color in enumerate(colors)))

    @classmethod
    def flat(cls, ground: str, *inks: str) -> Self:
        """From dark to light, so that it serves as a gradient too."""
        colors = sorted((ground, *inks), key=lambda color: srgb_to_lab(hex_to_srgb([color]))[0, 0])
        return cls(cls.even(colors).stops, ground)

    def recolored(self, colors: Sequence[str]) -> Self:
        pairs = zip(self.stops, colors, strict=True)
        ground = colors[self.colors.index(self.ground)] if self.ground else None
        return type(self)(tuple(Stop(stop.at, color) for stop, color in pairs), ground)

    def reversed(self) -> Self:
        stops = (Stop(round(1 - at, 4), color) for at, color in self.stops[::-1])
        return type(self)(tuple(stops), self.ground)

    @property
    def colors(self) -> list[str]:
        return [stop.color for stop in self.stops]

    @cached_property
    def srgb(self) -> Channels:
        return hex_to_srgb(self.colors)

    @cached_property
    def light(self) -> Channels:
        return np.asarray(to_linear(self.srgb))

    @cached_property
    def lab(self) -> Channels:
        return srgb_to_lab(self.srgb)

    @cached_property
    def curve(self) -> Gradient:
        return Gradient([stop.at for stop in self.stops], self.lab.tolist())

    def lab_at(self, position: Channels) -> Channels:
        return np.stack(self.curve.lab_at(position), axis=-1)


@lru_cache(maxsize=256)
def gradient(palette: Palette, steps: int) -> list[str]:
    """The palette's colours at evenly spaced places."""
    return lab_to_hex(palette.lab_at(np.linspace(0, 1, steps)))


DEFAULT_PALETTE = Palette.even(["#120c2b", "#54226b", "#c2456b", "#f79d65", "#fdf3d9"])
