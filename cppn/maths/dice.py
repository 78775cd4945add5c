"""Chance that is the same on every machine. NumPy does not promise that of its own generators."""

import numpy as np
from numpy.typing import ArrayLike, NDArray

# SplitMix64's constants.
_STEP, _MIXERS = 0x9E3779B97F4A7C15, ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB))

State = NDArray[np.uint64]


def shaken(state: State | int, *keys: ArrayLike) -> State:
    """It depends on the state and these whole numbers alone."""
    state = np.atleast_1d(np.asarray(state, np.uint64))
    for key in keys:
        state = state + np.asarray(key, np.int64).astype(np.uint64) + np.uint64(_STEP)
        for shift, factor in _MIXERS:
            state ^= state >> np.uint64(shift)
            state *= np.uint64(factor)
        state ^= state >> np.uint64(31)
    return state


def dice(state: State | int, *keys: ArrayLike) -> NDArray[np.float64]:
    """From 0 to 1."""
    return np.asarray((shaken(state, *keys) >> np.uint64(11)).view(np.int64) * 2.0**-53)
