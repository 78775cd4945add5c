"""Where palettes come from: the built-in set, chance, and photos."""

import json
import random
from collections.abc import Mapping
from functools import cache
from importlib import resources

import numpy as np

from cppn.errors import FormatError
from cppn.files import PathLike
from cppn.model.color import Channels, Palette, lab_from_polar, lab_to_hex, srgb_to_lab
from cppn.model.genome import Genome
from cppn.rendering import render

_PHOTO_STOPS = 6
_PHOTO_SIDE = 96


@cache
def built_in() -> Mapping[str, Palette]:
    text = resources.files("cppn_resources").joinpath("palettes.json").read_bytes()
    return {name: Palette.even(colors) for name, colors in json.loads(text).items()}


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


def from_pixels(pixels: Channels) -> Palette:
    """The main colours of 8-bit pixels, by k-means in OKLab, from dark to light."""
    lab = srgb_to_lab(pixels.reshape(-1, 3) / 255)
    lab = lab[np.argsort(lab[:, 0], kind="stable")]
    # A small vivid patch matters more to the eye than its area says.
    weights = 0.03 + np.hypot(lab[:, 1], lab[:, 2])
    centres = lab[np.linspace(0, len(lab) - 1, _PHOTO_STOPS).astype(int)]
    for _ in range(12):
        nearest = (((lab[:, None] - centres) * (1, 2, 2)) ** 2).sum(-1).argmin(1)
        for index in np.unique(nearest):
            members = nearest == index
            centres[index] = np.average(lab[members], axis=0, weights=weights[members])
    return Palette.even(lab_to_hex(centres[np.argsort(centres[:, 0])]))


def of_genome(genome: Genome) -> Palette:
    """Its palette, or in another colour mode the colours that it shows."""
    return genome.palette if genome.mode == "palette" else from_pixels(render(genome, 48, 48))


def from_photo(path: PathLike) -> Palette:
    from PIL import Image

    try:
        with Image.open(path) as photo:
            photo.draft("RGB", (_PHOTO_SIDE, _PHOTO_SIDE))
            small = photo.resize((_PHOTO_SIDE, _PHOTO_SIDE), Image.Resampling.NEAREST)
            if small.mode.startswith("I"):  # 16-bit grey, which `convert` would clip to white
                small = Image.fromarray((np.asarray(small) >> 8).astype(np.uint8))
            pixels = np.asarray(small.convert("RGBA")).reshape(-1, 4)
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError) as error:
        cause = getattr(error, "strerror", None) or "it is not a picture that can be read"
        raise FormatError(f"{path}: {cause}") from error
    if not (opaque := pixels[:, 3] > 127).any():
        raise FormatError(f"{path}: the picture is wholly transparent")
    return from_pixels(pixels[opaque, :3])
