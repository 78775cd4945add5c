"""Two copies, mirrored about the middle of their host."""

import math
import random

from cppn.arrangements.kit import (
    Arrangement,
    ArrangementGroup,
    Copies,
    Host,
    Odds,
    Parameter,
    Site,
    Suggestion,
    edge,
    finish,
    heading,
    in_ratio,
)


def place(site: Site, reach: float) -> Copies:
    up = site.up * site.size
    return Copies.of(site.anchor + reach * up, up)


def _outstretched(rng: random.Random) -> Suggestion:
    """Wings, ears or legs."""
    root = rng.uniform(18, 162)
    # Some point straight out, and others rise or hang.
    upright = 0 if root < 90 else 180
    turn = root + rng.choice((0, 0.6)) * (upright - root) + rng.gauss(0, 8)
    sideways = math.sin(math.radians(root))
    width = in_ratio(rng, 0.2 + 0.15 * sideways, 0.65 + 0.3 * sideways)
    size = in_ratio(rng, 0.35, 0.85 + 0.3 * sideways)
    return Suggestion(0.9 * heading(root), size, turn, "behind", {"reach": 0.7, "width": width})


def _on_the_face(host: Host, rng: random.Random) -> Suggestion:
    """Side by side, and never one over the other."""
    size, turn = in_ratio(rng, 0.17, 0.36), rng.uniform(35, 100)
    room = abs(edge(host, turn)) if host.has_outline else 1
    size *= min(room + 0.15, 1)
    away = max(rng.uniform(0.4, 0.62), 1.08 * size / (room * heading(turn).real))
    width = rng.choice((1, 1, rng.uniform(0.55, 0.9)))
    tilt = 0 if width == 1 else rng.uniform(30, 100)
    return Suggestion(away * heading(turn), size, tilt, values={"reach": 0, "width": width})


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.has_outline and rng.random() < 0.6:
        return _outstretched(rng)
    return _on_the_face(host, rng)


ARRANGEMENT = Arrangement(
    "pair",
    "Two, mirrored: eyes, wings, ears or legs",
    place,
    (
        Parameter("reach", "Pushes each copy further out from where it is attached", 0, 1, 0.3),
        *finish(width=0.7, rim=0.05, variety=None),
    ),
    group=ArrangementGroup.FEW,
    most=lambda room, reach: 1,
    suggest=suggest,
    odds=Odds(figure=6, rosette=0.3, field=2.5),
    is_paired=True,
    clings=True,
)
