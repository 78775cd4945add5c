"""Small helpers for arrays of pixels."""

from typing import Any

import numpy as np
from numpy.typing import NDArray
from PIL import Image
from scipy import ndimage

Mask = NDArray[np.bool_]
Field = NDArray[Any]
Size = tuple[int, int]

OVERVIEW_SIDE = 320
"""Paper, light and photos are judged at this size."""


def size_of(values: Field) -> Size:
    return values.shape[1], values.shape[0]


def resized(values: Field, size: Size) -> Field:
    """Bytes with up to four channels, or one of floats. Shrinking averages whole pixels."""
    how = Image.Resampling.BOX if size[0] < values.shape[1] else Image.Resampling.BILINEAR
    return np.asarray(Image.fromarray(values).resize(size, how))


def overview_size(values: Field) -> Size:
    scale = min(OVERVIEW_SIDE / max(size_of(values)), 1)
    width, height = (max(round(scale * side), 1) for side in size_of(values))
    return width, height


def planes_of(pixels: Field) -> Field:
    """With the channels first, which is several times faster to compute with."""
    return np.ascontiguousarray(np.moveaxis(pixels, -1, 0))


def sides(values: Field) -> list[Field]:
    """Top, right, bottom and left."""
    return [values[0], values[:, -1], values[-1], values[:, 0]]


def border(values: Field) -> Field:
    return np.concatenate(sides(values))


def nearby(values: Field, reach: int, combine: np.ufunc = np.maximum) -> Field:
    """Each pixel combined with the square around it, over the last two axes."""
    for axis in (-1, -2):
        source, values = np.moveaxis(values, axis, 0), values.copy()
        target = np.moveaxis(values, axis, 0)
        for step in range(1, reach + 1):
            combine(target[step:], source[:-step], out=target[step:])
            combine(target[:-step], source[step:], out=target[:-step])
    return values


def shrunk(values: Field, reach: int) -> Field:
    return nearby(values, reach, np.minimum)


def spread(values: Field, known: Mask) -> Field:
    """The known values, run on into the rest."""
    nearest = ndimage.distance_transform_edt(~known, return_distances=False, return_indices=True)
    return np.asarray(values[tuple(nearest)])


def softened(values: Field) -> Field:
    """Blurred by less than a pixel."""
    padded = np.pad(values, 1, "edge")
    rows = padded[:-2] + padded[2:] + 2 * padded[1:-1]
    return np.asarray((rows[:, :-2] + rows[:, 2:] + 2 * rows[:, 1:-1]) / 16)


def blocks(values: Field, side: int, combine: np.ufunc = np.maximum) -> Field:
    """Each square of pixels as one. The last ones are made up with zeros."""
    height, width = values.shape
    values = np.pad(values, ((0, -height % side), (0, -width % side)))
    rows = combine.reduce(values.reshape(-1, side, values.shape[1]), axis=1)
    return np.asarray(combine.reduce([rows[:, first::side] for first in range(side)]))
