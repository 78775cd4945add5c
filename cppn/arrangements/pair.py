"""Two copies, mirrored about the middle of their host."""

import cmath
import math
import random

from cppn.arrangements.kit import Arrangement, Copies, Host, Parameter, Site, Suggestion, finish


def place(site: Site, reach: float) -> Copies:
    up = site.up * site.size
    return Copies.of(site.anchor + reach * up, up)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.has_outline and rng.random() < 0.55:  # wings, ears or legs
        turn = rng.choice((35, 70, 95, 150)) + rng.uniform(-12, 12)
        spot = cmath.rect(1, math.radians(turn - 90))
        values = {"reach": 0.4, "width": rng.uniform(0.4, 0.7)}
        return Suggestion(spot, rng.uniform(0.45, 0.7), turn, "behind", values)
    spot = complex(rng.uniform(0.35, 0.5), -rng.uniform(0.1, 0.4))  # eyes
    values = {"reach": 0, "width": rng.uniform(0.75, 1)}
    return Suggestion(spot, rng.uniform(0.2, 0.3), rng.uniform(-20, 40), values=values)


ARRANGEMENT = Arrangement(
    "pair",
    "Two, mirrored: eyes, wings, ears or legs",
    place,
    (
        Parameter("reach", "How far each stands out from its root", 0, 1, 0.3),
        *finish(width=0.7, rim=0.05, variety=None),
    ),
    most=lambda room, reach: 1,
    suggest=suggest,
    is_paired=True,
    clings=True,
)
