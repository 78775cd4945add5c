"""A picture from across a room, for telling how far apart two of one family look."""

import math

import numpy as np

from cppn.evolution.judging.probing import Floats
from cppn.evolution.judging.scoring import Candidate
from cppn.model.genome import Genome

_SIDE = 16
_RINGS, _SPOKES = 12, 64
_FEWEST_FOLDS = 3


def is_wheel(genome: Genome) -> bool:
    """Whether a copy that is merely turned would seem the same picture."""
    return genome.symmetry.folds >= _FEWEST_FOLDS and not genome.symmetry.pattern


def _whichever_way_up(pixels: Floats) -> Floats:
    """The strength of each harmonic around each ring, which no turn changes."""
    radii = np.sqrt((np.arange(_RINGS) + 0.5) / _RINGS)  # each stands for the same area
    places = radii[:, None] * np.exp(1j * math.tau * np.arange(_SPOKES) / _SPOKES)
    rows, columns = (((1 + at) * len(pixels) / 2).astype(int) for at in (places.imag, places.real))
    return np.asarray(np.abs(np.fft.fft(pixels[rows, columns], axis=1, norm="ortho")), np.float32)


def glance(candidate: Candidate, *, as_wheel: bool) -> Floats:
    """A vector, such that the length of a difference is a root mean square of colour."""
    pixels = candidate.pixels
    if as_wheel:
        seen = _whichever_way_up(pixels)
    else:
        block = len(pixels) // _SIDE
        seen = pixels.reshape(_SIDE, block, _SIDE, block, 3).sum(axis=1).sum(axis=2) / block**2
    return np.asarray(seen.ravel() / math.sqrt(seen.size), np.float32)


def apart(glances: Floats, one: Floats) -> Floats:
    differences = glances - one
    return np.asarray(np.sqrt(np.einsum("ij,ij->i", differences, differences)))
