"""Bands one before another, as hills or waves are. A slice of the first field edges each."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from cppn.arrangements.kit import (
    Arrangement,
    Copies,
    Cut,
    Host,
    Parameter,
    Site,
    Suggestion,
    finish,
)
from cppn.maths import Phasor, Value, tanh
from cppn.maths.graph import shared

_SLICE_STRETCH = 0.55  # an edge is calmer than the field that it is sliced from
_FORESHORTENING = 2.2  # of the furthest band's texture, and the nearest has half as much


def place(site: Site, bands: int, depth: float, **_: float) -> Copies:
    along = np.linspace(0, 1, bands) if bands > 1 else np.array([0.7])
    nearer = np.arange(bands) / bands
    return Copies.of(site.at(1j * depth * nearer**1.25), site.up * site.size, along)


def cut(
    fields: Callable[[Phasor], Sequence[Value]],
    point: Phasor,
    along: Value,
    swell: float,
    haze: float,
    **_: float,
) -> Cut:
    across = shared(point.real + 0.9 * (along - 0.5))
    slice_ = fields(Phasor(_SLICE_STRETCH * across, 1.6 * along - 0.8))[0]
    below = shared(point.imag - swell * (0.6 + 0.4 * along) * tanh(0.7 * slice_))
    down = below * (_FORESHORTENING * (1 - 0.5 * along)) + (0.8 * along - 0.9)
    return Cut(Phasor(across, down), below, haze=haze * (1 - along))


def suggest(host: Host, rng: random.Random) -> Suggestion:
    turn = rng.choice((0, 0, 0, 0, rng.uniform(-25, 25), rng.uniform(-180, 180)))
    if host.has_outline:
        lies = rng.choice(("behind", "behind", "inside"))
        if lies == "inside":
            return Suggestion(-0.3j, 1.1, turn, "inside")
        return Suggestion(1j * rng.uniform(0.1, 0.6), 1.4, turn, "behind")
    return Suggestion(1j * rng.uniform(-0.2, 0.25), 1, turn)


ARRANGEMENT = Arrangement(
    "strata",
    "Bands one before another: hills, or a sea",
    place,
    (
        Parameter("bands", "How many", 1, 9, 5, whole=True),
        Parameter("depth", "How far they reach, from the furthest to the nearest", 0.2, 2.4, 1),
        Parameter("swell", "How high each rises", 0, 0.5, 0.2),
        Parameter("haze", "In a shaded style, how far the distance fades", 0, 0.8, 0.3),
        *finish(width=1, rim=0.008, variety=0.9),
    ),
    most=lambda room, bands, **_: bands,
    suggest=suggest,
    twins="none",
    cut=cut,
    cut_top=lambda swell, **_: -swell,
    cuts_figures=True,
    motion="travel",
)
