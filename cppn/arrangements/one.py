"""A single copy. With no figure, it lies over its host as a texture or a veil."""

import random
from collections.abc import Callable, Sequence

from cppn.arrangements.kit import (
    Arrangement,
    ArrangementGroup,
    Copies,
    Cut,
    Host,
    Lies,
    Odds,
    Parameter,
    Site,
    Suggestion,
    edge,
    finish,
    heading,
    in_ratio,
)
from cppn.maths import Phasor, Value

_FIELD_RANGE = 3.0  # a veil that ends here covers everything, or nothing
_DISTANCE_PER_FIELD = 0.25


def place(site: Site, veil: float) -> Copies:
    return Copies.of(site.anchor, site.up * site.size)


def cut(
    fields: Callable[[Phasor], Sequence[Value]], point: Phasor, along: Value, veil: float
) -> Cut:
    field = 0.0 if veil == 1 else fields(point)[-1]  # a whole veil has no holes, however wild it is
    outline = field + _FIELD_RANGE * (2 * veil - 1)
    return Cut(point, _DISTANCE_PER_FIELD * outline, softness=0.3)


def _at_an_end(host: Host, rng: random.Random) -> Suggestion:
    turn = rng.choice((0, 0, 180)) if host.is_mirrored else rng.uniform(-180, 180)
    lies: Lies = "behind"
    if rng.random() < 0.25:  # a stalk, a tail or a horn
        size, width, out = rng.uniform(0.5, 1.1), in_ratio(rng, 0.15, 0.45), 0.7
    elif abs(turn) > 120:  # a body for what is now a head
        size, width, out = rng.uniform(0.7, 1.3), rng.uniform(0.65, 1.05), 0.5
    else:
        size, width, out = rng.uniform(0.45, 0.8), rng.uniform(0.85, 1.35), 0.3
        lies = "before"
    place = edge(host, turn) + out * size * heading(turn)
    return Suggestion(place, size, turn, lies, {"width": width})


def _on_the_face(host: Host, rng: random.Random) -> Suggestion:
    turn = rng.choice((0, 180, 180)) if host.is_mirrored else rng.uniform(-180, 180)
    size = in_ratio(rng, 0.15, 0.45)
    place = edge(host, turn) * rng.uniform(0, 0.7 - size)
    width = rng.choice((1, rng.uniform(0.5, 1.3)))
    return Suggestion(place, size, turn, values={"width": width})


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.folds > 1:
        return Suggestion(size=rng.uniform(0.25, 0.5))
    if host.has_outline:
        return (_at_an_end if rng.random() < 0.6 else _on_the_face)(host, rng)
    size = in_ratio(rng, 0.16, 0.48)
    across = 0 if host.is_mirrored else rng.uniform(-1, 1) * (0.8 - size)
    return Suggestion(complex(across, rng.uniform(size - 0.85, 0.1)), size)


ARRANGEMENT = Arrangement(
    "one",
    "A single copy: a sun, a head, or a veil over everything",
    place,
    (
        Parameter(
            "veil", "Covers more of the host, when the part is a veil with no outline", 0, 1, 0.5
        ),
        *finish(width=1, rim=0, variety=None),
    ),
    group=ArrangementGroup.FEW,
    most=lambda room, veil: 1,
    suggest=suggest,
    odds=Odds(figure=3.2, rosette=1.2, field=2.2),
    twins="none",
    cut=cut,
    motion="flow",
)
