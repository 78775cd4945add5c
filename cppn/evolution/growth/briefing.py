"""Says what kind of motif suits a placing: its shape from the layout, its voice from the rest."""

import random
from typing import Literal, NamedTuple

import numpy as np

from cppn.evolution.growth.terrain import Backdrop, Footprint
from cppn.evolution.odds import chosen

Shape = Literal["disc", "petal", "lobed", "lopsided", "rosette"]
Voice = Literal["plain", "tipped", "ringed", "patterned"]
"""How loud it is, from one ink to a picture of its own."""

ROUND = 0.78
"""The width from which a copy is as wide as it is long."""

_SHAPES: dict[str, dict[Shape, float]] = {
    "narrow": {"petal": 7, "lobed": 2},
    "on stems": {"rosette": 7, "disc": 1.5, "lobed": 1},
    "behind": {"lobed": 5, "petal": 3, "disc": 1},
    "many": {"petal": 4, "lobed": 2, "disc": 1.5, "rosette": 1},
    "spot": {"disc": 7, "lobed": 0.8, "rosette": 0.6},
    "large": {"lobed": 6, "disc": 2},
}
_LOPSIDED_ODDS = 3.0  # for two that mirror each other
_SPOT_VOICES: dict[Voice, float] = {"ringed": 3, "plain": 0.25, "tipped": 0.2}
_LONE_SPOT_VOICES: dict[Voice, float] = {"plain": 9, "ringed": 1.5, "tipped": 0.5}
# From a copy's centre to its top, where the whole picture's is 1.
_LARGEST_SPOT, _LARGEST_PLAIN, _SMALLEST_LEAD = 0.24, 0.15, 0.25
_HUSH_PER_PART, _HUSH_OF_A_BACKDROP = 0.2, 2.0
_AT_THE_HEART = 1e-6


class Brief(NamedTuple):
    """What is wanted of a motif."""

    shape: Shape
    voice: Voice
    length: float
    """From the centre of a copy to its top, where the whole picture's is 1."""
    backdrop: Backdrop
    folds: int = 0
    """For a rosette, if it must have a certain number."""

    @property
    def is_target(self) -> bool:
        """Whether it is true circles, one within another."""
        return self.shape == "disc" and self.voice == "ringed"


def _kind(footprint: Footprint, length: float) -> str:
    if footprint.width < ROUND:
        return "narrow"
    if footprint.copies.stems:
        return "on stems"
    if footprint.part.lies == "behind":
        return "behind"
    if footprint.count > 2:
        return "many"
    is_spot = length < _LARGEST_SPOT or footprint.count == 2
    return "spot" if is_spot or not footprint.site.host.has_outline else "large"


def _voices(footprint: Footprint, length: float, shape: Shape, hush: float) -> dict[Voice, float]:
    """Large copies may lead. Small ones, and those that join a crowd, are quieter."""
    loud = min(length / _SMALLEST_LEAD, 1) / (1 + hush)
    if shape == "disc":
        is_lone = footprint.count == 1 and not footprint.site.host.has_outline
        return _LONE_SPOT_VOICES if is_lone else _SPOT_VOICES
    if shape == "rosette":
        return {"ringed": 2, "patterned": 1 + 2 * loud}
    plain = 1.2 * _LARGEST_PLAIN / max(length, _LARGEST_PLAIN)
    return {"plain": plain, "tipped": 1.5, "ringed": 0.6 + loud, "patterned": 3.5 * loud}


def must_fold(footprint: Footprint) -> bool:
    """Whether its copies lie at the heart of a rosette, and so must be rosettes themselves."""
    host = footprint.site.host
    return host.folds > 1 and bool(
        np.abs(footprint.copies.centre - host.centre).max(initial=0) < _AT_THE_HEART
    )


def brief_for(
    footprint: Footprint, length: float, backdrop: Backdrop, parts: int, rng: random.Random
) -> Brief:
    """The picture has so many `parts` already."""
    shapes = _SHAPES[_kind(footprint, length)]
    if footprint.count == 2 and footprint.part.lies == "behind":
        shapes = {**shapes, "lopsided": _LOPSIDED_ODDS}
    folds = footprint.site.host.folds if must_fold(footprint) else 0
    shape: Shape = "rosette" if folds else chosen(shapes, rng)
    hush = _HUSH_PER_PART * parts + _HUSH_OF_A_BACKDROP * backdrop.loudness**2
    voice = chosen(_voices(footprint, length, shape, hush), rng)
    return Brief(shape, voice, length, backdrop, folds)
