"""A few of a print's pixels, drawn without the rest of it."""

from dataclasses import replace
from functools import lru_cache
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.export.bitmaps import Bitmap, picture_of
from cppn.export.printing import Print
from cppn.formats.profiles import PrintersProfile
from cppn.model.genome import Genome
from cppn.rendering import Pixels

_ROWS_AT_ONCE = 96  # so that a cancel is prompt

_picture_of = lru_cache(maxsize=1)(picture_of)  # a loupe moves over one print


def _cut(bitmap: Bitmap, left: int, top: int, width: int, height: int) -> Bitmap:
    """The view moves to the cut's middle, and the raster keeps the pixels as far apart."""
    whole, view = bitmap.raster, bitmap.tape.view
    across, down = whole.spans
    middle = complex(
        (2 * left + width - whole.width) / across, (2 * top + height - whole.height) / down
    )
    wide, high = width / across, height / down
    raster = whole._replace(width=width, height=height, aspect=wide / high, reach=min(wide, high))
    tape = bitmap.tape._replace(view=view.holding(view.point(middle), 0))
    return bitmap._replace(tape=tape, raster=raster)


def as_seen(stored: Pixels, bitmap: Bitmap) -> Pixels:
    """As 8-bit RGB or RGBA."""
    if isinstance(bitmap.colorants, PrintersProfile):
        return bitmap.colorants.to_srgb(stored)
    if entries := bitmap.entries:
        return np.asarray(np.frombuffer(entries, np.uint8).reshape(-1, 4)[stored[..., 0]])
    levels = stored if stored.dtype == np.uint8 else np.rint(stored / 257).astype(np.uint8)
    return levels.repeat(3, axis=2) if levels.shape[2] == 1 else levels


def _span(at: float, length: int, whole: int) -> tuple[int, int]:
    """Its start and its length, around `at` and within the whole."""
    length = min(length, whole)
    return min(max(round(at - length / 2), 0), whole - length), length


def pixels_around(
    genome: Genome, size: Print, uv: complex, side: int, cancel: Event | None = None
) -> Pixels:
    """A square of the print's own pixels, as 8-bit RGB or RGBA. It stays within the print.

    Curves are shown as they would be printed at this resolution.
    """
    if size.content in ("strokes", "logo"):
        size = replace(size, content="picture")
    bitmap = _picture_of(genome, replace(size, press=replace(size.press, trap=0)))
    whole, (across, down) = bitmap.raster, bitmap.raster.spans
    left, width = _span((whole.width + uv.real * across) / 2, side, whole.width)
    top, height = _span((whole.height + uv.imag * down) / 2, side, whole.height)
    # Smoothing needs a column on either side. It finds the rows by itself.
    start, end = max(left - 1, 0), min(left + width + 1, whole.width)
    cut, strips = _cut(bitmap, start, top, end - start, height), []
    for row in range(0, height, _ROWS_AT_ONCE):
        stop_if_set(cancel)
        rows = min(_ROWS_AT_ONCE, height - row)
        strips.append(cut.picture(row, rows))
    stored = np.concatenate(strips)[:, left - start : left - start + width]
    return as_seen(stored, bitmap)
