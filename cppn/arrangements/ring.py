"""Copies that point outwards. Rings within rings make a mandala."""

import math
import random

import numpy as np

from cppn.arrangements.kit import Arrangement, Copies, Host, Parameter, Site, Suggestion, finish


def place(site: Site, copies: int, rings: int, shrink: float, length: float) -> Copies:
    ring = np.arange(rings)[:, None]
    # Every other one goes first, or the last would lie on the first and show where the ring ends.
    order = np.r_[1:copies:2, 0:copies:2]
    angle = math.tau * (order + ring % 2 / 2) / copies
    outward = site.step(-1j * np.exp(1j * angle) * shrink**ring)
    along = ring / (rings - 1) if rings > 1 else (1 - np.cos(site.host.folds * angle)) / 2
    return Copies.of(site.anchor + (1 - length) * outward, length * outward, along)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    pairs = math.lcm(2, host.folds)
    copies = pairs * max(round(rng.uniform(9, 18) / pairs), 1)
    if host.has_outline:  # a mane, or petals round a heart
        values = {"copies": copies, "rings": rng.choice((1, 2, 2)), "length": 0.27}
        return Suggestion(size=rng.uniform(1.45, 1.7), lies="behind", values=values)
    values = {"copies": copies, "rings": rng.randint(3, 6)}
    return Suggestion(size=rng.uniform(0.7, 0.92), values=values)


ARRANGEMENT = Arrangement(
    "ring",
    "Pointing outwards: petals, a mane or a mandala",
    place,
    (
        Parameter("copies", "How many in each ring", 3, 32, 12, whole=True),
        Parameter("rings", "How many rings", 1, 8, 2, whole=True),
        Parameter("shrink", "The size of each ring, against the last", 0.55, 0.92, 0.76),
        Parameter("length", "How long each copy is", 0.1, 0.5, 0.32),
        *finish(width=0.58, rim=0.06, variety=0.6),
    ),
    most=lambda room, copies, rings, **_: copies * rings,
    suggest=suggest,
)
