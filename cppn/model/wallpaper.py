"""The 17 wallpaper groups, and the half-drop and brick repeats. All of it is part of the format.

Each is given on a rectangular repeat, whose centre is a centre of its highest rotation.
"""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

HEXAGONAL = math.sqrt(3)
"""The aspect of a rectangle that holds two cells of a hexagonal lattice."""


def _wrapped(place: complex) -> complex:
    return complex(round(place.real, 9) % 1, round(place.imag, 9) % 1)


class Isometry(NamedTuple):
    """Flips y if it says so, then turns, then shifts."""

    twelfths: int = 0
    flips: bool = False
    shift: complex = 0j
    """In repeats, across and down."""

    @property
    def rotation(self) -> complex:
        turned = cmath.rect(1, math.tau * self.twelfths / 12)
        return complex(round(turned.real, 15), round(turned.imag, 15))

    def linear(self, vector: complex) -> complex:
        return self.rotation * (vector.conjugate() if self.flips else vector)


@dataclass(frozen=True, eq=False)
class Group:
    title: str
    summary: str
    generators: tuple[Isometry, ...]
    motif: complex = 0j
    """Where a figure stands, in repeats, so that its copies are evenly spread."""
    aspect: float | None = None
    """The only shape that its repeat can have."""
    usual_aspect: float | None = None

    def moved(self, isometry: Isometry, place: complex) -> complex:
        """Places are in repeats."""
        aspect = self.aspect or 1
        turned = isometry.linear(complex(place.real * aspect, place.imag))
        return complex(turned.real / aspect, turned.imag) + isometry.shift

    @cached_property
    def isometries(self) -> list[Isometry]:
        """All that there are, apart from steps of a whole repeat."""
        found = [Isometry()]
        for known in found:
            for each in self.generators:
                product = Isometry(
                    (each.twelfths + known.twelfths * (-1 if each.flips else 1)) % 12,
                    each.flips != known.flips,
                    _wrapped(self.moved(each, known.shift)),
                )
                if product not in found:
                    found.append(product)
        return found

    @cached_property
    def copies(self) -> dict[complex, Isometry]:
        """Where each copy of the motif stands, and what takes it there."""
        return {_wrapped(self.moved(each, self.motif)): each for each in reversed(self.isometries)}

    @cached_property
    def motif_mirror(self) -> Isometry | None:
        """The reflection that runs through the motif, if one does."""
        flips = (each for each in self.isometries if each.flips)
        home = _wrapped(self.motif)
        return next((each for each in flips if _wrapped(self.moved(each, home)) == home), None)

    @cached_property
    def only_shifts(self) -> bool:
        return not any(each.twelfths or each.flips for each in self.generators)


_HALF = 0.5 + 0.5j
_QUARTER = 0.25 + 0.25j
_CENTRING = Isometry(shift=_HALF)
_MIRROR, _WATERLINE = Isometry(6, True), Isometry(0, True)
_GLIDE = Isometry(6, True, _HALF)
_TURN = {order: Isometry(12 // order) for order in (2, 3, 4, 6)}


def _hexagonal(title: str, summary: str, motif: complex, *generators: Isometry) -> Group:
    return Group(title, summary, (_CENTRING, *generators), motif, HEXAGONAL)


GROUPS: Mapping[str, Group] = {
    "p1": Group("Straight", "A plain repeat", ()),
    "half-drop": Group(
        "Half-drop", "Every other column drops by half", (_CENTRING,), usual_aspect=2
    ),
    "brick": Group("Brick", "Every other row slides by half", (_CENTRING,), usual_aspect=0.5),
    "p2": Group("Turnover", "The same upside down", (_TURN[2],), _QUARTER),
    "pm": Group("Mirrored", "Mirrored in stripes", (_MIRROR,)),
    "pg": Group("Footprints", "Left, then right", (Isometry(6, True, 0.5j),), _QUARTER),
    "cm": Group("Scales", "Mirrored, in staggered rows, as a damask is", (_MIRROR, _CENTRING)),
    "pmm": Group("Quartered", "Mirrored across and down", (_MIRROR, _WATERLINE), _QUARTER),
    "pmg": Group(
        "Zigzag", "Mirrored, and turned over", (_TURN[2], Isometry(6, True, 0.5)), _QUARTER
    ),
    "pgg": Group("Plait", "A herringbone", (_TURN[2], _GLIDE), 0.25),
    "cmm": Group(
        "Diamonds", "Mirrored both ways, staggered", (_MIRROR, _WATERLINE, _CENTRING), 0.25j
    ),
    "p4": Group("Pinwheel", "Quarter turns", (_TURN[4],), _QUARTER, 1),
    "p4m": Group("Tiles", "A square kaleidoscope", (_TURN[4], _MIRROR), _QUARTER, 1),
    "p4g": Group("Basket", "Quarter turns between mirrors", (_TURN[4], _GLIDE), _QUARTER, 1),
    "p3": _hexagonal("Triskele", "Third turns", 1j / 3, _TURN[3]),
    "p3m1": _hexagonal("Trefoil", "A kaleidoscope of three", 1 / 6, _TURN[3], _WATERLINE),
    "p31m": _hexagonal("Triangles", "Third turns within mirrors", 1j / 3, _TURN[3], _MIRROR),
    "p6": _hexagonal("Whirls", "Sixth turns", (1 + 5j) / 14, _TURN[6]),
    "p6m": _hexagonal(
        "Snowflake", "A kaleidoscope of six", 1j / (1 + HEXAGONAL), _TURN[6], _MIRROR
    ),
}
