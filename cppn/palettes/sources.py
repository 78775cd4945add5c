"""Palettes from whatever people bring, and out again as files."""

import os
from collections.abc import Sequence
from pathlib import Path

import numpy as np

from cppn.errors import FormatError, OptionError, quoted
from cppn.files import PathLike, atomic_write, reading
from cppn.files.opening import first_bytes
from cppn.formats import loading, png, swatches
from cppn.model.color import MAX_STOPS, Palette, Stop, hex_to_srgb, srgb_to_lab
from cppn.model.genome import Genome
from cppn.palettes.extraction import main_colors
from cppn.palettes.named import built_in, named, own
from cppn.palettes.strips import strip_colors
from cppn.rendering import render

_PICTURE_SIDE = 64
_UNNOTICED = 0.005  # in OKLab: a colour this near the blend of its neighbours needs no stop


def _in_order(colors: Sequence[str]) -> Palette:
    """A list too long for a palette keeps the colours that its gradient most depends on."""
    if len(colors) < 2:
        raise FormatError(f"a palette needs two colours, and it holds {len(colors) or 'none'}")
    if len(colors) <= MAX_STOPS:
        return Palette.even(colors)
    lab, places, kept = (
        srgb_to_lab(hex_to_srgb(colors)),
        np.arange(len(colors)),
        [0, len(colors) - 1],
    )
    while len(kept) < MAX_STOPS:
        blend = np.column_stack([np.interp(places, kept, channel) for channel in lab[kept].T])
        misses = np.linalg.norm(lab - blend, axis=1)
        if misses.max() < _UNNOTICED:
            break
        kept = sorted([*kept, int(misses.argmax())])
    return Palette(tuple(Stop(round(index / kept[-1], 4), colors[index]) for index in kept))


def from_text(text: str) -> Palette:
    """Colours as people paste them, in their order: a list, a Coolors link, or a file's text."""
    return _in_order(swatches.read_text(text))


def from_clipboard(text: str) -> Palette:
    try:
        return from_text(text)
    except FormatError as error:
        raise FormatError(f"That text is no palette: {error}.") from None


def from_photo(path: PathLike | bytes) -> Palette:
    """Each of its distinct colours once, from dark to light, or a strip's in their own order."""
    from cppn.formats import photos

    with reading(path) as stream:
        pixels = photos.sample_pixels(stream)
        if not (opaque := pixels[..., 3] > 127).any():
            raise FormatError("the picture is wholly transparent")
        return _in_order(strip_colors(pixels) or main_colors(pixels[opaque, :3]))


def of_genome(genome: Genome) -> Palette:
    """Its palette, or where the network paints directly, the colours that it shows."""
    if genome.style.uses_palette:
        return genome.palette
    colors = main_colors(render(genome, _PICTURE_SIDE, _PICTURE_SIDE).reshape(-1, 3))
    return Palette.even(colors if len(colors) > 1 else colors * 2)


def load(path: PathLike) -> Palette:
    """From a palette file, a photo or a genome."""
    from cppn.formats import photos

    with reading(path) as stream:
        if swatches.is_signed(stream):
            return _in_order(swatches.read(stream))
    try:
        return of_genome(loading.load(path))
    except FormatError:
        start = first_bytes(path, 1024)
        is_broken = loading.looks_like_genome(start) and not start.startswith(png.SIGNATURE)
        if is_broken or start.startswith(swatches.ZIP_SIGNATURE):
            raise
    if photos.looks_like_photo(start):
        return from_photo(path)
    with reading(path) as stream:
        return _in_order(swatches.read(stream))


def find(text: str) -> Palette:
    """What a user typed: a palette's name, a file, or colours."""
    if os.path.isfile(text):  # noqa: PTH113 (unlike Path's, this takes text of any length)
        return load(text)
    if palette := named(text):
        return palette
    if not swatches.read_text(text) or Path(text).suffix.lower() in swatches.ENDINGS:
        names = ", ".join([*own(), *built_in()])
        raise OptionError(f"{quoted(text)} is no file, no list of colours, nor one of: {names}")
    return from_text(text)


def export(palette: Palette, path: PathLike, *, overwrite: bool = False) -> None:
    """The path's ending chooses the format."""
    write = swatches.WRITERS.get(Path(path).suffix.lower())
    if write is None:
        raise OptionError(f"{path}: a palette's name must end in {', '.join(swatches.WRITERS)}")
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(write(palette.colors, Path(path).stem))
