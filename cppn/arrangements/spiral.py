"""Copies at the golden angle, as in a sunflower. They grow outwards, and are drawn inwards."""

import math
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
    heading,
    in_ratio,
)

_GOLDEN_ANGLE = math.pi * (3 - math.sqrt(5))
_SMALLEST = 0.3  # at the heart, against the rim


def place(site: Site, copies: int, crowding: float, length: float, swirl: float) -> Copies:
    number = np.arange(copies, 0, -1)
    radius = (number / copies) ** crowding
    outward = site.step(-1j * np.exp(1j * _GOLDEN_ANGLE * number))
    half = length / math.sqrt(copies) * (_SMALLEST + (1 - _SMALLEST) * radius)
    centre = site.anchor + outward * radius * (1 - 0.8 * half[0])
    return Copies.of(centre, outward * half * np.exp(1j * swirl), 1 - radius)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    values = {"copies": in_ratio(rng, 50, 220)}
    if host.has_outline and rng.random() < 0.5:
        return Suggestion(size=rng.uniform(1.6, 2), lies="behind", values=values)
    if host.has_outline or host.folds > 1 or host.is_mirrored:
        return Suggestion(size=rng.uniform(0.45, 0.8), values=values)
    size = rng.uniform(0.4, 0.9)
    place = (0.9 - size) * heading(rng.uniform(-120, 120))
    return Suggestion(place, size, values=values)


ARRANGEMENT = Arrangement(
    "spiral",
    "Winding out from the middle: a dahlia or a pine cone",
    place,
    (
        Parameter("copies", "Packs in more and smaller copies", 20, 400, 160, whole=True),
        Parameter("crowding", "Crowds the copies towards the centre", 0.5, 1, 0.7),
        Parameter("length", "Makes the copies larger, so that they overlap more", 1, 4.5, 2.7),
        Parameter("swirl", "Leans each copy clockwise", -0.8, 0.8, 0, degrees=RADIAN),
        *finish(width=0.55, rim=0.07, variety=0.6),
    ),
    group=ArrangementGroup.ROUND,
    most=lambda room, copies, **_: copies,
    suggest=suggest,
    odds=Odds(figure=0.2, rosette=1.3, field=0.7),
)
