"""Small copies side by side along the host's outline."""

import cmath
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

_RAYS = 96
_LENGTH = 0.24  # of the host's radius, at a size of 1
_NORMAL_SPAN = 0.025  # of the outline, each way: a notch does not tip a copy over
_END_TAPER = 0.45


def place(site: Site, copies: int, span: float, reach: float) -> Copies:
    """It is centred on the side that its place lies towards."""
    host = site.host
    middle = cmath.phase(site.anchor - host.centre or -1j)
    outline = host.outline(np.exp(1j * (middle + np.linspace(-math.pi, math.pi, _RAYS + 1))))
    walked = np.append(0, np.cumsum(np.abs(np.diff(outline)) + 1e-12))
    walked = (walked - walked[_RAYS // 2]) / walked[-1]

    def at(shares: np.ndarray) -> np.ndarray:
        return np.asarray(np.interp(shares, walked[:-1], outline[:-1], period=1))

    from_middle = np.linspace(-1, 1, 2 * copies + 1)[1::2]
    from_middle = from_middle[np.argsort(-np.abs(from_middle).round(9), kind="stable")]
    shares = from_middle * span / 2
    normal = np.exp(1j * np.angle(-1j * (at(shares + _NORMAL_SPAN) - at(shares - _NORMAL_SPAN))))
    taper = 1 - _END_TAPER * min(4 * (1 - span), 1) * from_middle**2
    up = normal * site.step(_LENGTH) * taper
    return Copies.of(at(shares) + reach * up, up, np.abs(from_middle))


def suggest(host: Host, rng: random.Random) -> Suggestion:
    is_free = host.has_outline and host.folds == 1
    if is_free and rng.random() < 0.45:  # a few long ones: legs, roots or rays
        span = rng.uniform(0.25, 0.7)
        values = {"span": span, "copies": 2 * rng.randint(3, 5), "reach": 0.8}
        values["width"] = rng.uniform(0.15, 0.24)
        return Suggestion(rng.choice((-1j, 1j, 1j)), rng.uniform(1.8, 3), 0, "behind", values)
    span, size = rng.choice((1, 0.55)) if is_free else 1, in_ratio(rng, 0.7, 1.4)
    step = math.lcm(2, host.folds)
    copies = step * max(round(span * rng.uniform(30, 44) / size / step), 1)
    return Suggestion(
        rng.choice((-1j, 1j)),
        size,
        lies="behind" if host.has_outline else "before",
        values={"span": span, "copies": copies},
    )


ARRANGEMENT = Arrangement(
    "fringe",
    "Along the outline: lashes, spines or a wreath",
    place,
    (
        Parameter("copies", "Sets more copies along the outline", 6, 120, 38, whole=True),
        Parameter("span", "Runs the fringe further round the outline", 0.1, 1, 1),
        Parameter("reach", "Moves the copies from inside the outline to outside it", -1, 1, 0.5),
        *finish(width=0.45, rim=0.07, variety=0.35),
    ),
    group=ArrangementGroup.SPROUTING,
    most=lambda room, copies, **_: copies,
    suggest=suggest,
    odds=Odds(figure=1.8, rosette=1.6, field=0.2),
    twins="spread",
)
