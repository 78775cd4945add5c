"""Cubic Bézier curves, as rows of four complex points."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]


def points_on(curves: Points, t: Any) -> Points:
    """A row for each curve. With a column of `t`, each has its own."""
    a, b, c, d = curves.T[..., None]
    return np.asarray((1 - t) ** 3 * a + 3 * t * (1 - t) * ((1 - t) * b + t * c) + t**3 * d)
