"""Copies that follow the host's flow, large where its third field is high, and absent where low."""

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
    lattice,
    lattice_count,
)

# Each size has a lattice of its own. Packing them one by one would let a single rounding, or a
# small change of the host, move every later copy.
_SIZES = (0.62, 1.0, 1.6)
_SIZE_FROM = (-math.inf, 0.35, 1.15, math.inf)  # how far above the flock's edge each one begins
_RAGGED = 0.3  # how much chance blurs those bounds
_JITTER = 0.22  # of the spacing
_LENGTH = 0.92  # likewise
_HEART = 1.9  # how strongly it gathers round its place
_THINNEST, _DENSEST = 1.6, -4.0  # where its edge lies


def _spacing(fineness: float, size: float) -> complex:
    return complex(1, math.sqrt(0.75)) * size * 2 ** (1 - fineness)


def place(site: Site, fineness: float, density: float, swirl: float, gaps: float) -> Copies:
    host, found = site.host, []
    chart = host.chart(site.anchor, abs(host.room) * site.size)
    edge = _THINNEST + (_DENSEST - _THINNEST) * density**2
    at_heart = chart.field(2, np.array([site.anchor]))  # taken off, so that it is never empty
    for grade, size in enumerate(_SIZES):
        spacing = _spacing(fineness, size)
        local, columns, rows = lattice(spacing, host.room, 1j * site.up)
        angle, luck, depth = (site.dice(grade, draw, columns, rows) for draw in range(3))
        points = site.at(local + _JITTER * spacing.real * np.exp(1j * math.tau * angle))
        nearness = np.exp(-(np.abs(local) ** 2))
        height = chart.field(2, points)
        if not host.is_tiled:  # where a heart would show the edges of the repeat
            height += _HEART * (1 - density) * (2 * nearness - 0.6) - at_heart * nearness
        blurred = height - edge + _RAGGED * (2 * luck - 1)
        graded = np.minimum(blurred, height + 0.5 * luck)
        kept = (blurred > 0) & (graded >= _SIZE_FROM[grade]) & (graded < _SIZE_FROM[grade + 1])
        length = _LENGTH * spacing.real * site.size * (0.85 + 0.3 * luck) * (1 - gaps)
        found.append((points[kept], length[kept], grade + depth[kept]))
    points, lengths, depths = map(np.concatenate, zip(*found, strict=True))
    up = 1j * site.up * np.exp(1j * swirl * chart.field(0, points)) * lengths
    along = 0.5 + 0.5 * np.tanh(chart.field(1, points))
    return Copies.of(points, up, along).taken(np.argsort(depths, kind="stable"))


def most(room: complex, fineness: float, **_: float) -> int:
    return sum(lattice_count(_spacing(fineness, size), room) for size in _SIZES)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    if host.has_outline and rng.random() < 0.8:  # spots, or plumage
        values = {"density": rng.uniform(0.4, 0.7), "fineness": rng.uniform(2.8, 3.6)}
        return Suggestion(lies="inside", values=values | {"gaps": rng.uniform(0.2, 0.6)})
    values = {"density": rng.uniform(0.25, 0.5), "fineness": rng.uniform(2.9, 4.2)}
    values["gaps"] = rng.uniform(0.15, 0.55)
    if host.is_tiled:
        return Suggestion(values=values | {"density": rng.uniform(0.45, 0.6)})
    if host.has_outline:
        return Suggestion(size=1.5, lies="behind", values=values | {"gaps": 0.55})
    place = complex(rng.uniform(-0.4, 0.4), rng.uniform(-0.6, 0.3))
    return Suggestion(place, turn=rng.choice((0, 180, rng.uniform(-180, 180))), values=values)


ARRANGEMENT = Arrangement(
    "flock",
    "Scattered, and heading one way: a shoal, or plumage",
    place,
    (
        Parameter("fineness", "Makes the copies smaller and more numerous", 1, 6.5, 4),
        Parameter("density", "Spreads a small shoal until it covers everything", 0, 1, 0.4),
        Parameter("swirl", "Turns the copies further to follow the host's shapes", 0, 1.4, 0.7),
        Parameter("gaps", "Shrinks each copy, so that more shows between them", 0, 0.75, 0.25),
        *finish(width=0.42, rim=0.07, variety=0.6),
    ),
    group=ArrangementGroup.ALL_OVER,
    most=most,
    suggest=suggest,
    odds=Odds(figure=0.6, rosette=0.6, field=1.8),
    is_endless=True,
    twins="spread",
    motion="travel",
)
