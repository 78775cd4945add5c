"""Puts a picture into other colours, so that what was light stays light and what was dark, dark.

Nothing is drawn: it compares the lightness of each ink, and of each place along the gradient.
"""

import random
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np

from cppn.model import tree
from cppn.model.color import Channels, Palette
from cppn.model.editing import leading_with_brightness, with_inks_matched, with_palette
from cppn.model.genome import Genome
from cppn.model.look import Look
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style

_ALONG_GRADIENT = np.linspace(0.1, 0.9, 7)
_GROUND_WEIGHT = 3  # against one ink, or one place along the gradient
_AS_GOOD = 0.12  # in likeness: chance chooses among these, or every ground would be white or black
_GROUND_COST = 10  # for a part that was solid and is now see-through, or the other way
_BLACK_TO_WHITE = Palette.even(["#000000", "#ffffff"])


def likeness(first: Channels, second: Channels) -> Any:
    """Of two lists of lightnesses: 1 where they rise and fall together, and -1 for a negative.

    The second may be many lists, as rows.
    """
    first, second = first - first.mean(), second - second.mean(axis=-1, keepdims=True)
    return second @ first / (np.linalg.norm(first) * np.linalg.norm(second, axis=-1) + 1e-9)


def _role_choices(style: Style) -> Iterator[dict[str, float]]:
    """The positions that give each choice of a ground and a leading accent."""
    roles = [each for each in (GROUND, ACCENTS) if each in style.parameters]
    for values in product(*(range(len(each.odds)) for each in roles)):
        yield {each.name: each.position(v) for each, v in zip(roles, values, strict=True)}


@lru_cache(maxsize=256)
def _gradient_tones(palette: Palette) -> tuple[float, ...]:
    return tuple(palette.lab_at(_ALONG_GRADIENT)[:, 0].tolist())


class _Tones:
    """Those of a picture, in the places where its styles take colour from a palette."""

    def __init__(self, genome: Genome) -> None:
        if not genome.style.uses_palette:
            genome = leading_with_brightness(genome).but(palette=_BLACK_TO_WHITE)
        blends = [each.style.blends or each.style.direct for each in tree.shown(genome)]
        self._has_gradient = any(blends)
        self._inks = 0 if all(blends) else len(genome.ink_stops) - 1
        self._has_ground = bool(self._inks or genome.figure)
        self._own = np.array(self._of(genome.palette, genome.ink_stops))

    def _of(self, palette: Palette, stops: Sequence[int]) -> list[float]:
        ground, main, *accents = (palette.lab[stop, 0] for stop in stops)
        accents = accents or [main]  # too few come round again, as they do in a style
        tones = [main, *accents * self._inks][: self._inks]
        if self._has_ground:
            tones += [ground] * _GROUND_WEIGHT
        if self._has_gradient:
            tones += _gradient_tones(palette)
        return tones

    def likenesses(self, looks: Iterable[Look]) -> Channels:
        tones = np.array([self._of(look.palette, look.ink_stops) for look in looks])
        return np.asarray(likeness(self._own, tones))

    def ways_round(self, palette: Palette) -> list[Palette]:
        return [palette, palette.reversed()] if self._has_gradient else [palette]


def _numbers(look: Look, pictures: tuple[int, ...]) -> list[int]:
    """Of a part's inks, among the picture's."""
    return [pictures.index(stop) for stop in look.stops_among(pictures)]


@lru_cache(maxsize=256)
def _nearest_roles(
    mode: str, palette: Palette, pictures: tuple[int, ...], wanted: tuple[int, ...]
) -> dict[str, float]:
    def cost(positions: dict[str, float]) -> int:
        numbers = _numbers(Look(mode, tuple(positions.items()), palette), pictures)
        misses = sum(ours != theirs for ours, theirs in zip(numbers, wanted, strict=False))
        is_as_solid = (numbers[0] == 0) == (wanted[0] == 0)
        return misses if is_as_solid else misses + _GROUND_COST

    return min(_role_choices(STYLES[mode]), key=cost)


def _in_the_same_roles(
    genome: Genome, before: Genome, inks: tuple[int, ...], inks_before: tuple[int, ...]
) -> Genome:
    """Each part takes its inks as nearly as it can from the same places among the picture's."""
    parts = []
    for part, old in zip(genome.parts, before.parts, strict=True):
        own = _in_the_same_roles(part.genome, old.genome, inks, inks_before)
        if own.ink is None:
            wanted = tuple(_numbers(old.genome.look, inks_before))
            own = own.with_parameters(**_nearest_roles(own.mode, own.palette, inks, wanted))
        parts.append(replace(part, genome=own))
    return genome.but(parts=tuple(parts))


def in_same_tones(
    genome: Genome, palettes: Iterable[Palette], rng: random.Random, *, negative: bool = False
) -> Genome:
    """In one of the palettes that suits it, laid the way round that keeps its lights and darks.

    With `negative`, the way that swaps them, if its style can.
    """
    tones, own = _Tones(genome), leading_with_brightness(genome).look
    ways = [way for palette in palettes for way in tones.ways_round(palette)]
    choices = list(product(ways, _role_choices(own.style)))
    looks = (Look(own.mode, (*own.parameters, *roles.items()), p) for p, roles in choices)
    scores = tones.likenesses(looks) * (-1 if negative else 1)
    good = np.flatnonzero(scores >= scores.max() - _AS_GOOD).tolist()
    palette, roles = choices[rng.choice(good)]
    recolored = with_inks_matched(with_palette(genome, palette).with_parameters(**roles), genome)
    return _in_the_same_roles(recolored, genome, recolored.ink_stops, genome.ink_stops)
