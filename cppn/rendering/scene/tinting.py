"""Prints a colour that is no ink as tints of one or two that are."""

from collections.abc import Sequence
from itertools import combinations_with_replacement, product

import numpy as np
from numpy.typing import NDArray

from cppn.model.color import hex_to_srgb, srgb_to_lab

_TINTS = np.arange(0, 101, 2) / 100
_COST_OF_A_SCREEN = 0.004  # in OKLab: a tint that helps less than this is not worth its dots


def tints_for(colors: Sequence[str], inks: Sequence[str]) -> NDArray[np.float64]:
    """A row for each colour, of how much each ink prints. They darken white and one another."""
    absorbed, pairs = 1 - hex_to_srgb(inks), np.array([*product(_TINTS, repeat=2)])
    wanted, tints = srgb_to_lab(hex_to_srgb(colors)), np.zeros((len(colors), len(inks)))
    best = np.full(len(colors), np.inf)
    for first, second in combinations_with_replacement(range(len(inks)), 2):
        shares = pairs[pairs[:, 1] == 0] if first == second else pairs
        printed = (1 - shares[..., None] * absorbed[[first, second]]).prod(axis=1)
        misses = np.linalg.norm(wanted[:, None] - srgb_to_lab(printed), axis=2)
        misses += _COST_OF_A_SCREEN * ((shares > 0) & (shares < 1)).sum(axis=1)
        nearest = shares[misses.argmin(axis=1)] @ np.eye(len(inks))[[first, second]]
        is_better = misses.min(axis=1) < best
        tints[is_better], best = nearest[is_better], np.minimum(best, misses.min(axis=1))
    return tints
