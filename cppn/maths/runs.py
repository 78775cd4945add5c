"""Many lists of different lengths, held end to end in one array."""

import numpy as np
from numpy.typing import NDArray

Wholes = NDArray[np.int_]


def places_in_runs(counts: Wholes) -> tuple[Wholes, Wholes]:
    """For each item of runs of these lengths: which run it is in, and its place there from 0."""
    runs = np.repeat(np.arange(len(counts)), counts)
    return runs, np.arange(len(runs)) - (counts.cumsum() - counts)[runs]
