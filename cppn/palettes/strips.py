"""Pictures that are palettes: a strip or a grid of swatches, as pixel artists pass them around."""

import numpy as np

from cppn.formats.swatches.tables import FULL_TABLE, without_padding
from cppn.model.color import MAX_STOPS
from cppn.rendering import Pixels

_FEWEST = 4  # fewer bands are a flag or a horizon
_MOST_UNEVEN = 2  # times the narrowest swatch: the thin bands of a blurred edge are no swatches


def _swatch_starts(pixels: Pixels) -> list[int]:
    """The rows at which the picture changes, if those are evenly spaced."""
    starts = [0, *(1 + np.flatnonzero((pixels[1:] != pixels[:-1]).any(axis=(1, 2)))).tolist()]
    heights = np.diff([*starts, len(pixels)])
    return starts if heights.max() <= _MOST_UNEVEN * heights.min() else []


def strip_colors(pixels: Pixels) -> list[str]:
    """Of RGBA pixels, in reading order. Any other picture gives none."""
    cells = pixels[_swatch_starts(pixels)][:, _swatch_starts(pixels.swapaxes(0, 1))]
    rows, columns = cells.shape[:2]
    if not _FEWEST <= rows * columns <= FULL_TABLE or not np.isin(cells[..., 3], (0, 255)).all():
        return []
    colors = [f"#{cell[:3].tobytes().hex()}" for cell in cells.reshape(-1, 4) if cell[3]]
    if min(rows, columns) == 1:
        distinct = list(dict.fromkeys(colors))
        # A few colours may recur as stripes. Many are a gradient, which may come back on itself.
        return distinct if len(distinct) <= MAX_STOPS else colors
    colors = without_padding(colors)
    # In a grid where a colour recurs, it is a ground or a border, and the order means nothing.
    return colors if len(set(colors)) == len(colors) >= _FEWEST else []
