"""A small copy of a picture without its thin lines, and the regions that its sharp edges make.

Ink and a sheet have sharp edges, and shadows have soft ones. So paper is one region, however it is
lit.
"""

import numpy as np
from scipy import ndimage

from cppn.sketching.reading.grids import (
    Field,
    Mask,
    nearby,
    overview_size,
    planes_of,
    resized,
    shrunk,
)

BLACK = np.float32(24)
"""Added to a level before dividing by it, since the darkest tones are mostly noise."""
LINE_REACH = 2
"""Lines up to twice as many pixels wide are taken out."""
_DARK_PAPER = 100
_GRAINY = 0.45  # the share of pixels that differ from one close by

# Shares of the paper's own level.
THIN_MARK = 0.06
_FAINTEST_EDGE = 0.035
_SMALL_STEP = 0.12
_STRONG_EDGE = 0.36

_SHARP = np.float32(0.76)  # the share of an edge's rise that lies within three pixels of five
_SLOPE_STEPS = 6


def _without_lines(planes: Field) -> Field:
    """Be they dark on light or light on dark."""
    reach = LINE_REACH
    planes = np.pad(planes, ((0, 0), (reach, reach), (reach, reach)), "edge")
    closed, opened = shrunk(nearby(planes, reach), reach), nearby(shrunk(planes, reach), reach)
    is_dark = np.median(planes[:, ::4, ::4].max(axis=0)) < _DARK_PAPER
    is_chalk = is_dark and (planes - opened).mean() > (closed - planes).mean()
    return (opened if is_chalk else closed)[:, reach:-reach, reach:-reach]


class Overview:
    def __init__(self, pixels: Field) -> None:
        self._pixels = pixels
        small = planes_of(resized(pixels, overview_size(pixels)))
        plain = _without_lines(small)
        level = plain.max(axis=0)
        self.colors = np.ascontiguousarray(np.moveaxis(plain, 0, -1))
        marks = np.abs(np.subtract(plain, small, dtype=np.float32)).max(axis=0)
        self.lines: Mask = marks > THIN_MARK * (level + BLACK)
        near, far, wide = (nearby(plain, reach) - shrunk(plain, reach) for reach in (1, 2, 5))
        rise = near / (nearby(level, 1) + BLACK)
        # Where ruled paper slopes into shadow, taking out its lines leaves small steps.
        is_step = (rise < _SMALL_STEP) & (near < wide // 2) & (wide // _SLOPE_STEPS < near)
        self._is_sharp = ((rise > _FAINTEST_EDGE) & (near > _SHARP * far) & ~is_step).any(axis=0)
        self._rise = rise.max(axis=0)
        self.regions = self.regions_with(_STRONG_EDGE)
        """A number for each, and 0 for the edges."""

    def regions_with(self, rise: float) -> Field:
        """Where an edge that rises so much counts, even if it is soft."""
        is_edge = ndimage.binary_dilation(self._is_sharp | (self._rise > rise))
        return np.asarray(ndimage.label(~is_edge)[0])

    def color_of(self, region: Mask) -> Field:
        return np.asarray(np.median(self.colors[region][::7], axis=0))

    def is_grainy(self, region: Mask) -> bool:
        """As a photograph is, at full size."""
        rows, columns = (each[::11] for each in np.nonzero(region))
        green, scale = self._pixels[..., 1], self._pixels.shape[1] / region.shape[1]
        y = np.minimum(((rows + 0.5) * scale).astype(int), len(green) - 1)
        x = (columns * scale).astype(int)
        return bool((green[y, x] != green[y, np.maximum(x - 2, 0)]).mean() > _GRAINY)
