"""A single copy. With no figure, it lies over its host as a texture or a veil."""

import cmath
import math
import random
from collections.abc import Callable, Sequence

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
from cppn.maths import Phasor, Value

_FIELD_RANGE = 3.0  # a veil that ends here covers everything, or nothing
_DISTANCE_PER_FIELD = 0.25


def place(site: Site, veil: float) -> Copies:
    return Copies.of(site.anchor, site.up * site.size)


def cut(
    fields: Callable[[Phasor], Sequence[Value]], point: Phasor, along: Value, veil: float
) -> Cut:
    outline = fields(point)[-1] + _FIELD_RANGE * (2 * veil - 1)
    return Cut(point, _DISTANCE_PER_FIELD * outline, softness=0.3)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.folds > 1:
        return Suggestion(size=rng.uniform(0.3, 0.5))
    if host.has_outline and rng.random() < 0.5:  # a head
        return Suggestion(-1j * rng.uniform(0.7, 0.95), rng.uniform(0.38, 0.55))
    spot = cmath.rect(rng.uniform(0.2, 0.55), rng.uniform(0, math.tau))
    return Suggestion(1j * spot.imag if host.is_mirrored else spot, rng.uniform(0.25, 0.45))


ARRANGEMENT = Arrangement(
    "one",
    "A single copy: a sun, a head, or with no figure, a veil",
    place,
    (
        Parameter("veil", "With no figure, how much of its host it covers", 0, 1, 0.5),
        *finish(width=1, rim=0, variety=None),
    ),
    most=lambda room, veil: 1,
    suggest=suggest,
    twins="none",
    cut=cut,
    motion="flow",
)
