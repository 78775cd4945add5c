"""Palettes for new pictures: the built-in ones, and others made by rule."""

import random
from functools import cache

import numpy as np

from cppn.model.color import Channels, Palette, gradient, hex_to_srgb, lab_from_polar, lab_to_hex
from cppn.palettes.named import built_in

_BUILT_IN_ODDS = 0.8
_FLAT_ODDS = 0.88
_MUDDY = 0.04
_DEEP, _SHINING, _VIVID = 0.26, 0.55, 0.1  # in OKLab


def muddiness(srgb: Channels) -> Channels:
    """From 0 to 1 for each colour: how far it is olive or khaki, which is to say a dark yellow."""
    red, green, blue = srgb[..., 0], srgb[..., 1], srgb[..., 2]
    yellow = np.minimum(red, green) - blue - 0.6 * np.abs(red - green)
    return np.asarray(
        np.clip(14 * yellow, 0, 1) * np.clip(5 * (0.8 - np.maximum(red, green)), 0, 1)
    )


def _sweep(rng: random.Random) -> Palette:
    """Dark to light through neighbouring hues, as light on a coloured surface goes."""
    # Yellow is only clean when it is light, so the hues stay clear of it until the top.
    dark = rng.uniform(190, 385)
    light = rng.uniform(95, max(dark - 40, 130)) if dark < 285 else rng.uniform(dark + 45, 455)
    chroma = rng.uniform(0.09, 0.2)
    stops = zip((0.17, 0.36, 0.58, 0.79, 0.97), (0.35, 0.75, 1, 0.7, 0.2), strict=True)
    colors = [
        lab_from_polar(level, chroma * share, dark + (light - dark) * (index / 4) ** 1.3)
        for index, (level, share) in enumerate(stops)
    ]
    return Palette.even(lab_to_hex(colors))


def _opposed(rng: random.Random) -> Palette:
    """A cool family and a warm one, which meet in a highlight and so never mix to mud."""
    cool, warm, chroma = rng.uniform(175, 290), rng.uniform(-15, 50), rng.uniform(0.09, 0.17)
    stops = [
        (0.19, 0.4 * chroma, cool + 25),
        (0.45, 0.8 * chroma, cool),
        (0.74, 0.6 * chroma, cool - 15),
        (0.96, 0.02, 90),
        (0.79, 0.8 * chroma, warm + 25),
        (rng.uniform(0.42, 0.62), 1.2 * chroma, warm),
    ]
    return Palette.even(lab_to_hex([lab_from_polar(*stop) for stop in stops]))


def _flat(rng: random.Random) -> Palette:
    """A pale ground, a dark ink, two neighbouring accents and one from across the wheel."""
    warm, cool = rng.uniform(5, 50), rng.uniform(185, 285)
    colors = [
        (rng.uniform(0.2, 0.3), 0.05, cool + 15),
        (rng.uniform(0.48, 0.6), rng.uniform(0.07, 0.13), cool),
        (rng.uniform(0.62, 0.7), rng.uniform(0.13, 0.19), warm),
        (rng.uniform(0.8, 0.86), rng.uniform(0.07, 0.14), warm + rng.choice((-20, 45))),
        (0.955, 0.018, rng.uniform(50, 100)),
    ]
    *inks, ground = lab_to_hex([lab_from_polar(*color) for color in colors])
    return Palette.flat(ground, *inks)


def is_muddy(palette: Palette) -> bool:
    return bool(muddiness(hex_to_srgb(gradient(palette, 16))).mean() > _MUDDY)


def _glows(palette: Palette) -> bool:
    """Whether it has a deep dark, and two vivid colours that are light enough to shine on it."""
    light, a, b = palette.lab.T
    return bool(light.min() < _DEEP and ((light > _SHINING) & (np.hypot(a, b) > _VIVID)).sum() > 1)


@cache
def _built_in_for(flat: bool, glowing: bool) -> list[Palette]:
    return [p for p in built_in().values() if (_glows(p) if glowing else bool(p.ground) == flat)]


def random_palette(rng: random.Random, *, flat: bool = False, glowing: bool = False) -> Palette:
    """For flat work, mostly one with roles. Otherwise one that makes a clean gradient."""
    flat = flat and rng.random() < _FLAT_ODDS
    if glowing or rng.random() < _BUILT_IN_ODDS:
        return rng.choice(_built_in_for(flat, glowing))
    return _flat(rng) if flat else rng.choice((_sweep, _opposed))(rng)
