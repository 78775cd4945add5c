"""Bands one before another, as hills or waves are. A slice of the last field edges each."""

import random
from collections.abc import Callable, Sequence

import numpy as np

from cppn.arrangements.kit import (
    Arrangement,
    ArrangementGroup,
    Copies,
    Cut,
    Host,
    Odds,
    Parameter,
    Site,
    Suggestion,
    finish,
    in_ratio,
)
from cppn.maths import Phasor, Value, from_whole, mix, sin
from cppn.maths.graph import shared

_SLICE_PULL, _OUT_OF_STEP = 1.1, 10.5  # in radians
_PEAKS = ((0.16, 0.66), (0.43, 0.24), (1.13, 0.1))  # zigzags to a radian, and their shares
_STREAKING = 0.4  # the texture is drawn out along each edge
_SLICE_STRETCH = 0.7  # an edge is calmer than the field that it is sliced from
_FORESHORTENING = 2.2  # of the furthest band's texture, and the nearest has about half as much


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
    roll: float,
    crags: float,
    **_: float,
) -> Cut:
    slice_ = fields(Phasor(_SLICE_STRETCH * point.real, 1.6 * along - 0.8))[-1]
    # A wave that the slice hurries and holds back rolls even where the field is level.
    phase = shared(roll * point.real + _SLICE_PULL * slice_ + _OUT_OF_STEP * along)
    wave = sin(phase)
    if crags:  # the furthest are the sharpest
        peaks = sum(share * (1 - 4 * from_whole(rate * phase + rate)) for rate, share in _PEAKS)
        wave = mix(wave, peaks, crags * (1 - 0.6 * along))
    below = shared(point.imag - swell * (0.5 + 0.5 * mix(along, 1 - along, crags)) * wave)
    across = _STREAKING * point.real + 1.2 * (along - 0.5)
    down = below * (_FORESHORTENING * (1 - 0.45 * along)) + (1.1 * along - 0.9)
    return Cut(Phasor(across, down), below, haze=haze * (1 - along))


def suggest(host: Host, rng: random.Random) -> Suggestion:
    turn = rng.choices((0, rng.uniform(-20, 20), rng.uniform(-180, 180)), (8, 2, 0.6))[0]
    crags, roll = rng.choice((0, 0, rng.uniform(0.7, 1))), in_ratio(rng, 1.2, 5)
    swell = rng.uniform(0.4, 0.7) / (roll + 1.5) * (1 + crags)
    values = {"rim": rng.choice((0, 0.006)), "crags": crags, "roll": roll, "swell": swell}
    if not host.has_outline:
        horizon = rng.uniform(-0.2, 0.4)
        return Suggestion(1j * horizon, 1, turn, values=values | {"depth": 1.1 - horizon})
    if rng.random() < 0.15:
        return Suggestion(-0.3j, 1.1, turn, "inside", values)
    return Suggestion(1j * rng.uniform(0.1, 0.7), 1.4, turn, "behind", values)


ARRANGEMENT = Arrangement(
    "strata",
    "Bands one in front of another: hills, or a sea",
    place,
    (
        Parameter("bands", "Adds more bands", 1, 9, 5, whole=True),
        Parameter("depth", "Spreads the bands further apart", 0.2, 2.4, 1.05),
        Parameter("swell", "Raises the crests", 0, 0.4, 0.14),
        Parameter("roll", "Brings the crests closer together", 0.5, 9, 1.9),
        Parameter("crags", "Sharpens round hills into peaks", 0, 1, 0),
        Parameter(
            "haze", "Fades the far bands into the ground, in styles that are not flat", 0, 0.8, 0.3
        ),
        *finish(width=1, rim=0.006, variety=0.9),
    ),
    group=ArrangementGroup.ALL_OVER,
    most=lambda room, bands, **_: bands,
    suggest=suggest,
    odds=Odds(figure=0.7, rosette=0, field=2.4),
    is_endless=True,
    twins="none",
    cut=cut,
    cut_top=lambda swell, **_: -swell,
    cuts_figures=True,
    motion="travel",
)
