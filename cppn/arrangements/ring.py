"""Copies that point outwards. Rings within rings make a mandala."""

import math
import random

import numpy as np

from cppn.arrangements.kit import (
    Arrangement,
    ArrangementGroup,
    Copies,
    Host,
    Odds,
    Parameter,
    Site,
    Suggestion,
    finish,
    in_ratio,
)


def place(site: Site, copies: int, rings: int, shrink: float, length: float) -> Copies:
    ring = np.arange(rings)[:, None]
    # Every other one goes first, or the last would lie on the first and show where the ring ends.
    order = np.r_[1:copies:2, 0:copies:2]
    angle = math.tau * (order + ring % 2 / 2) / copies
    if site.is_on_mirror and site.host.folds == 1:  # each lies as its reflection does
        angle = np.take_along_axis(angle, np.argsort(np.cos(angle).round(9), kind="stable"), 1)
    outward = site.step(-1j * np.exp(1j * angle) * shrink**ring)
    along = ring / (rings - 1) if rings > 1 else (1 - np.cos(site.host.folds * angle)) / 2
    return Copies.of(site.anchor + (1 - length) * outward, length * outward, along)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    pairs = math.lcm(2, host.folds)
    copies = pairs * max(round(in_ratio(rng, 7, 20) / pairs), 1)
    length = rng.uniform(0.24, 0.42)
    # So wide that neighbours just overlap.
    width = min(math.pi * (1 - length) / (copies * length) * rng.uniform(1, 1.5), 1)
    values = {"copies": copies, "length": length, "width": width}
    if host.has_outline and (host.folds == 1 or rng.random() < 0.7):  # a mane, or petals
        values["rings"] = rng.choice((1, 2, 2))
        return Suggestion(size=rng.uniform(1.6, 2.1), lies="behind", values=values)
    values["rings"] = rng.randint(2, 6)
    if host.has_outline or host.folds > 1 or rng.random() < 0.5:
        return Suggestion(size=rng.uniform(0.55, 0.92), values=values)
    across = 0 if host.is_mirrored else rng.uniform(-0.5, 0.5)
    place = complex(across, rng.uniform(-0.5, -0.1))
    return Suggestion(place, rng.uniform(0.3, 0.48), values=values)


ARRANGEMENT = Arrangement(
    "ring",
    "Pointing outwards: petals, a mane or a mandala",
    place,
    (
        Parameter("copies", "Puts more copies in each ring", 3, 32, 12, whole=True),
        Parameter("rings", "Adds rings inside the first", 1, 8, 2, whole=True),
        Parameter(
            "shrink",
            "Makes each inner ring nearer in size to the one outside it",
            0.55,
            0.92,
            0.76,
            title="Inner rings",
        ),
        Parameter(
            "length", "Makes the copies larger, so that they reach further in", 0.1, 0.5, 0.32
        ),
        *finish(width=0.58, rim=0.06, variety=0.6),
    ),
    group=ArrangementGroup.ROUND,
    most=lambda room, copies, rings, **_: copies * rings,
    suggest=suggest,
    odds=Odds(figure=0.6, rosette=4, field=0.9),
)
