"""Small, quick pictures of a print: its whole sheet, and its plates."""

from dataclasses import replace
from threading import Event
from typing import NamedTuple

import numpy as np

from cppn.errors import stop_if_set
from cppn.export import bitmaps, separating
from cppn.export.loupe import as_seen
from cppn.export.printing import Print
from cppn.formats.page import MILLIMETRES_TO_AN_INCH
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.rendering.renderer import on_all_cores
from cppn.rendering.scene.inking import Ink, Inking

_ROWS_AT_ONCE = 128  # so that a cancel is prompt


class PlateProof(NamedTuple):
    ink: Ink
    pixels: Pixels
    """Of the whole sheet, in greys. As on film, black prints."""
    coverage: float
    """The share of the trimmed page that it inks."""


def inks_of(genome: Genome, size: Print) -> list[Ink]:
    """All that could have a plate, by their numbers."""
    inking = Inking(genome, size.press.name_for)
    return sorted(inking.inks[each] for each in inking.plates(size.inks_printed(len(inking.inks))))


def _reduced(genome: Genome, size: Print, side: int) -> Print:
    page = size.page(genome)
    density = side / max(page.media[2:])
    margins = 2 * max(round(page.margin * density), 1) if page.margin else 0
    width, height = (max(round(each * density), margins + 1) for each in page.trim[2:])
    return replace(
        size,
        width=width,
        height=height,
        samples=None,
        depth=8,
        dither=False,
        dpi=density * MILLIMETRES_TO_AN_INCH,
        repeat=size.repeat and size.repeat * density / size.in_pixels(1),
        millimetres=(page.width, page.height),
    )


def _drawn(bitmap: bitmaps.Bitmap, cancel: Event | None) -> Pixels:
    height = bitmap.layout.height

    def strip(top: int) -> Pixels:
        stop_if_set(cancel)
        return bitmap.rows(top, min(_ROWS_AT_ONCE, height - top))

    return np.concatenate(on_all_cores(strip, range(0, height, _ROWS_AT_ONCE)))


def proof(
    genome: Genome, size: Print, side: int, cancel: Event | None = None, *, as_curves: bool = False
) -> Pixels:
    """The whole sheet as RGBA, about `side` pixels long. CMYK looks as it will in print."""
    bitmap = bitmaps.bitmap_of(genome, _reduced(genome, size, side), as_curves=as_curves)
    seen = as_seen(_drawn(bitmap, cancel), bitmap)
    return seen if seen.shape[2] == 4 else np.dstack([seen, np.full_like(seen[..., 0], 255)])


def plates(genome: Genome, size: Print, side: int, cancel: Event | None = None) -> list[PlateProof]:
    """One for each ink in use, or for each of CMYK, with the same sheet as the `proof`."""
    small = replace(_reduced(genome, size, side), samples=1)
    left, top, width, height = map(int, small.page_in_pixels(genome).trim)
    proofs = []
    for ink, bitmap in sorted(separating.separations_of(genome, small, cancel).items()):
        pixels = _drawn(bitmap, cancel)[..., 0]
        trimmed = pixels[top : top + height, left : left + width]
        proofs.append(PlateProof(ink, pixels, 1 - float(trimmed.mean()) / 255))
    return proofs


def warning_of_fine_lines(genome: Genome, size: Print, cancel: Event | None = None) -> str | None:
    """Of a flat picture as curves, if some of its lines are too thin even for the finest trace."""
    from cppn.export.tracing import Grid

    return Grid(genome, size, Inking(genome), cancel).warning
