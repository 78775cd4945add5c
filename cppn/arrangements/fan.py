"""Narrow copies that spread from one point, each shorter than the last."""

import cmath
import math
import random

import numpy as np

from cppn.arrangements.kit import Arrangement, Copies, Host, Parameter, Site, Suggestion, finish

_ROOTED = 0.8  # of a half-length, from the point to each copy's centre


def place(site: Site, copies: int, spread: float, taper: float) -> Copies:
    along = np.linspace(0, 1, copies)
    up = site.step(-0.5j * np.exp(1j * spread * (along - 0.5)) * (1 - taper * along))
    return Copies.of(site.anchor + _ROOTED * up, up, along)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    turn = rng.uniform(30, 140)
    if not host.is_mirrored:
        turn *= rng.choice((-1, 1))
    heading = cmath.rect(1, math.radians(turn - 90))
    if host.has_outline:
        return Suggestion(0.8 * heading, rng.uniform(0.9, 1.25), turn, "behind")
    return Suggestion(0.3 * heading + 0.6j, rng.uniform(0.9, 1.2), turn / 3)


ARRANGEMENT = Arrangement(
    "fan",
    "A few from one point: a wing, a tail or a crest",
    place,
    (
        Parameter("copies", "How many", 2, 12, 6, whole=True),
        Parameter("spread", "How far it opens", 0.3, 3.2, 1.3),
        Parameter("taper", "How much shorter the last is", 0, 0.7, 0.35),
        *finish(width=0.34, rim=0.07, variety=0.4),
    ),
    most=lambda room, copies, **_: copies,
    suggest=suggest,
    clings=True,
)
