"""Narrow copies that spread from one point, each shorter than the last."""

import random

import numpy as np

from cppn.arrangements.kit import (
    RADIAN,
    Arrangement,
    ArrangementGroup,
    Copies,
    Host,
    Lies,
    Odds,
    Parameter,
    Site,
    Suggestion,
    finish,
    heading,
    in_ratio,
)

_ROOTED = 0.8  # of a half-length, from the point to each copy's centre
_MOST = 21


def place(site: Site, copies: int, spread: float, taper: float) -> Copies:
    across = along = np.linspace(0, 1, copies)
    if site.is_on_mirror or not taper:  # both sides are alike, and the middle lies on top
        across = across[np.argsort(-np.abs(across - 0.5).round(9), kind="stable")]
        along = np.abs(2 * across - 1).round(9)
    up = site.step(-0.5j * np.exp(1j * spread * (across - 0.5)) * (1 - taper * along))
    return Copies.of(site.anchor + _ROOTED * up, up, along)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    spread, width = in_ratio(rng, 0.8, 1.9), rng.uniform(0.2, 0.42)
    turn, root, size = rng.uniform(35, 145), 0.75, rng.uniform(0.9, 1.7)
    if host.folds > 1:
        turn, size = 0, rng.uniform(0.5, 0.8)
    elif not host.has_outline:  # it springs from the foot of the frame
        turn, spread, size = 0, rng.uniform(1.4, 2.8), rng.uniform(0.7, 1.4)
    elif rng.random() < 0.2:  # from the heart, and wide open
        turn, root, size = 0, -0.3, rng.uniform(2.2, 2.9)
        spread, width = rng.uniform(2.6, 3.8), rng.uniform(0.16, 0.26)
    elif rng.random() < 0.3:
        turn = rng.choice((0, 180))
    elif not host.is_mirrored:
        turn *= rng.choice((-1, 1))
    copies = 1 + 2 * round(spread / width * rng.uniform(0.5, 0.75))
    values = {"copies": min(copies, _MOST), "spread": spread, "width": width}
    if host.has_outline or host.folds > 1:
        root = root if host.has_outline else 0.15
        lies: Lies = "behind" if host.has_outline else "before"
        return Suggestion(root * heading(turn), size, turn, lies, values)
    across = 0 if host.is_mirrored else rng.uniform(-0.5, 0.5)
    return Suggestion(complex(across, 0.95), size, -20 * across, values=values)


ARRANGEMENT = Arrangement(
    "fan",
    "A few from one point: a wing, a tail or a crest",
    place,
    (
        Parameter("copies", "Puts more copies in the fan", 2, _MOST, 6, whole=True),
        Parameter("spread", "Opens the fan wider", 0.3, 4.2, 1.3, degrees=RADIAN),
        Parameter("taper", "Shortens the copies more towards the end of the fan", 0, 0.7, 0.35),
        *finish(width=0.34, rim=0.07, variety=0.4),
    ),
    group=ArrangementGroup.FEW,
    most=lambda room, copies, **_: copies,
    suggest=suggest,
    odds=Odds(figure=2.6, rosette=1, field=0.5),
    is_rooted=True,
    clings=True,
)
