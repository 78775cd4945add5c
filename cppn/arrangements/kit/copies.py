"""Where each copy of a part lies."""

from typing import NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]


class Copies(NamedTuple):
    """On the host's plane, from the hindmost to the foremost."""

    centre: Points
    up: Points
    """From each one's centre to its top."""
    along: Floats
    """From 0 to 1, and changing smoothly along the arrangement. Copies differ by this."""
    stems: "Copies | None" = None
    """Plain strokes behind the copies. Their `along` is their thickness over their length."""

    @classmethod
    def of(cls, centre: ArrayLike, up: ArrayLike, along: ArrayLike = 0.5) -> "Copies":
        """Any of these may be one number for all."""
        centres, ups, alongs = (each.ravel() for each in np.broadcast_arrays(centre, up, along))
        return cls(centres.astype(complex), ups.astype(complex), alongs.astype(float).clip(0, 1))

    def taken(self, chosen: NDArray[np.int_] | NDArray[np.bool_]) -> "Copies":
        return Copies(self.centre[chosen], self.up[chosen], self.along[chosen], self.stems)
