"""Weighted sums of signals, and how widely a signal ranges."""

import math
from collections.abc import Iterable, Mapping
from typing import NamedTuple

import numpy as np

from cppn.model.activations import Signal

Mix = dict[str, complex]
"""A weighted sum of signals, by id."""

FLAT = 1e-3
"""The least deviation reported, so that it is always safe to divide by."""


class Spread(NamedTuple):
    mean: complex
    deviation: float

    @classmethod
    def of(cls, signal: Signal) -> "Spread":
        mean = signal.sum() / signal.size
        centred = signal - mean
        deviation = math.sqrt(abs(np.vdot(centred, centred)) / signal.size)
        return cls(complex(mean), max(deviation, FLAT))

    @classmethod
    def of_each(cls, signals: Iterable[Signal]) -> list["Spread"]:
        rows = np.array(list(signals), complex)
        deviations = np.maximum(rows.std(axis=1), FLAT)
        return list(map(cls, rows.mean(axis=1).tolist(), deviations.tolist()))


def scaled(mix: Mapping[str, complex], factor: complex) -> Mix:
    return {name: weight * factor for name, weight in mix.items()}


def summed(*mixes: Mapping[str, complex]) -> Mix:
    total: Mix = {}
    for mix in mixes:
        for name, weight in mix.items():
            total[name] = total.get(name, 0) + weight
    return total
