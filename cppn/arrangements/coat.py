"""Offset rows that fill the host. Each overlaps the row below, as scales and feathers do."""

import random

import numpy as np

from cppn.arrangements.kit import (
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
    lattice,
    lattice_count,
)

_ROW_PITCH = 0.72  # of the distance between neighbours in a row
_LENGTH = 1.05  # likewise
_SWELL = 0.16  # how much the host's third field changes a copy's size
_LEAN = 0.35  # in radians, for each deviation of its first field
_COLLAR, _UNEVEN = 0.45, 0.16  # in radii


def _spacing(fineness: float) -> complex:
    return complex(1, _ROW_PITCH) * 2 ** (1 - fineness)


def _ground_covered(site: Site) -> tuple[complex, float]:
    """Its middle and radius. An endless host may be framed anywhere, so there it follows."""
    if site.host.has_outline or site.host.is_tiled:
        return site.host.centre, site.host.radius
    radius = max(site.size, 1)
    return complex(np.round(site.anchor / radius)) * radius, radius


def place(site: Site, fineness: float, ruffle: float, cover: float) -> Copies:
    host, spacing, right = site.host, _spacing(fineness), 1j * site.up
    local, _, rows = lattice(spacing, host.room, right)
    order = np.lexsort((-np.abs(local.real), -rows))
    middle, radius = _ground_covered(site)
    moved = (site.anchor - middle) / (right * radius)  # this only slides the rows along
    slid = complex(moved.real % spacing.real, moved.imag % (2 * spacing.imag))
    points = middle + (local[order] + slid) * right * radius
    points = points[host.contains(points)]
    chart = host.chart(middle, abs(host.room) * radius)
    if cover < 1:  # it ends in a collar, which the host's form makes uneven
        seen = (points - middle) / (right * radius)
        collar = 1 - 2 * cover - _COLLAR * np.minimum(seen.real**2, 1)
        points = points[seen.imag > collar + _UNEVEN * np.tanh(chart.field(0, points))]
    first, second, third = (np.tanh(chart.field(number, points)) for number in range(3))
    length = _LENGTH * spacing.real * site.size * (1 + _SWELL * third)
    down = -site.up * np.exp(2j * _LEAN * ruffle * first)
    return Copies.of(points, down * length, 0.5 + 0.5 * second)


def suggest(host: Host, rng: random.Random) -> Suggestion:
    fineness = rng.uniform(2.8, 3.6) if host.has_outline else rng.uniform(3.2, 4)
    cover = rng.uniform(0.3, 0.55) if host.has_outline and host.folds == 1 else 1
    lies: Lies = "inside" if host.has_outline and rng.random() < 0.5 else "before"
    return Suggestion(lies=lies, values={"fineness": fineness, "cover": cover})


ARRANGEMENT = Arrangement(
    "coat",
    "Overlapping rows: scales, feathers or tiles",
    place,
    (
        Parameter("fineness", "Makes the copies smaller, in more rows", 1.5, 7, 3.5),
        Parameter("ruffle", "Tips the copies further this way and that", 0, 1, 0.45),
        Parameter("cover", "Brings the coat higher up its host", 0.1, 1, 1),
        *finish(width=0.68, rim=0.07, variety=0.6),
    ),
    group=ArrangementGroup.ALL_OVER,
    most=lambda room, fineness, **_: lattice_count(_spacing(fineness), room),
    suggest=suggest,
    odds=Odds(figure=1.3, rosette=0.1, field=0.1),
    is_endless=True,
    twins="spread",
)
