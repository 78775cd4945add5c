"""Palettes for new pictures: the built-in ones, and others made by rule."""

import random

import numpy as np

from cppn.model.color import Channels, Palette, lab_from_polar, lab_to_hex
from cppn.palettes.named import built_in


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


def random_palette(rng: random.Random) -> Palette:
    draw = rng.random()
    if draw < 0.65:
        return rng.choice(list(built_in().values()))
    return _sweep(rng) if draw < 0.85 else _opposed(rng)
