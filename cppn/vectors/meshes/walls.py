"""What both kinds of mesh are built from."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cppn.formats.stl import Triangles
from cppn.vectors.curves import Points


def raised(corners: Points, heights: ArrayLike) -> Triangles:
    """From rows of three points."""
    return np.stack(np.broadcast_arrays(corners.real, corners.imag, heights), -1).astype(np.float32)


def facing_up(corners: Points) -> Points:
    first, second, third = corners.T
    is_clockwise = ((second - first).conj() * (third - first)).imag < 0
    return np.where(is_clockwise[:, None], corners[:, ::-1], corners)


def wall(ring: Points, foot: float, top: float | NDArray[np.float32]) -> Triangles:
    """Upright, along a ring that ends where it began and has the solid on its left."""
    low, high = raised(ring, foot), raised(ring, top)
    halves = (low[:-1], low[1:], high[1:]), (low[:-1], high[1:], high[:-1])
    return np.concatenate([np.stack(each, axis=1) for each in halves])


def underside(ring: Points) -> Triangles:
    """Of a convex ring that runs anticlockwise."""
    middle = np.full(len(ring) - 1, ring[:-1].mean())
    return raised(np.column_stack([ring[1:], ring[:-1], middle]), 0.0)
