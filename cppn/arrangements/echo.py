"""Copies within copies, each smaller and turned a little, as in a rose or a shell."""

import random

import numpy as np

from cppn.arrangements.kit import (
    RADIAN,
    Arrangement,
    ArrangementGroup,
    Copies,
    Host,
    Odds,
    Parameter,
    Site,
    Suggestion,
    finish,
)


def place(site: Site, copies: int, heart: float, twist: float, drift: float) -> Copies:
    along = np.linspace(0, 1, copies)
    local = -1j * heart**along * np.exp(1j * twist * along)
    return Copies.of(site.at(drift * (local + 1j)), site.step(local), along)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    is_even = host.is_mirrored or host.folds > 1
    drift = 0 if host.folds > 1 else rng.uniform(0, 0.4)
    values = {"twist": 0 if is_even else rng.uniform(-5, 5), "drift": drift}
    if host.has_outline and rng.random() < 0.5:  # a halo
        return Suggestion(size=1.55, lies="behind", values=values | {"heart": 0.55, "drift": 0})
    return Suggestion(size=rng.uniform(0.55, 0.75), values=values)


ARRANGEMENT = Arrangement(
    "echo",
    "Each within the last: a rose, a shell or a halo",
    place,
    (
        Parameter("copies", "Nests more copies", 2, 24, 9, whole=True),
        Parameter("heart", "Makes the innermost copy larger", 0.04, 0.7, 0.16),
        Parameter(
            "twist",
            "Turns the innermost copy this far clockwise, and the rest in step",
            -9,
            9,
            0,
            degrees=RADIAN,
        ),
        Parameter("drift", "Moves the inner copies further off centre", 0, 0.8, 0.2),
        *finish(width=0.95, rim=0.04, variety=0.9),
    ),
    group=ArrangementGroup.ROUND,
    most=lambda room, copies, **_: copies,
    suggest=suggest,
    odds=Odds(figure=0.25, rosette=1, field=0.4),
)
