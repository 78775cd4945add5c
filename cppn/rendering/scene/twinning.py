"""Repeats a part's copies as its host's symmetry does."""

import math
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit import Points, Site
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.twins import (
    NEIGHBOURS,
    Maps,
    in_plane,
    mapped,
    mapping,
    most_when_spread,
    repeats_to,
    turns_and_mirrors,
    within_a_repeat,
)
from cppn.model.view import half_size
from cppn.rendering.scene.hosts import survey

# These are part of the file format.
_COINCIDENT = 1e-4
_HOME = 0.00917 - 0.05j  # from a part's place, in its sizes, so as to be off any mirror
_HOME_IN_A_REPEAT = 0.171 + 0.063j


class Twins(NamedTuple):
    of: NDArray[np.int_]
    """Which copy each one is a twin of, in order. A copy is among its own twins."""
    maps: Maps

    @classmethod
    def none(cls, count: int) -> "Twins":
        return cls(np.arange(count), np.broadcast_to(np.eye(3), (count, 3, 3)))


class _Spread(NamedTuple):
    home: complex
    """The copies in the sector about this point are the ones that are repeated."""
    most: int
    """That the arrangement can give."""


def _apart(steps: Points, half: complex | None) -> NDArray[np.float64]:
    return np.abs(steps if half is None else steps - repeats_to(steps, half))


def _at_home(group: Maps, keys: Points, home: complex, half: complex | None) -> NDArray[np.int_]:
    """The copies that lie nearer to `home` than any of their twins."""
    nearest = _apart(mapped(group, keys[:, None]) - home, half).min(axis=1)
    copies = np.flatnonzero(_apart(keys - home, half) < nearest + _COINCIDENT)
    if half is None:
        return copies
    return np.asarray(copies[repeats_to(keys[copies] - _COINCIDENT * (1 + 1j), half) == 0])


def _under(group: Maps, keys: Points, spread: _Spread | None, half: complex | None) -> Twins:
    """A twin for each distinct image of a copy's key."""
    copies = np.arange(len(keys))
    if spread:
        copies = _at_home(group, keys, spread.home, half)
        allowed = most_when_spread(spread.most, len(group)) // len(group)
        copies = copies[:: max(math.ceil(len(copies) / allowed), 1)]
    images = mapped(group, keys[copies, None])
    coincide = _apart(images[:, :, None] - images[:, None], half) < _COINCIDENT
    rows, twins = np.nonzero(~np.tril(coincide, -1).any(axis=2))
    return Twins(copies[rows], group[twins])


def _then(twins: Twins, maps: Maps) -> Twins:
    every = maps @ twins.maps[:, None]
    return Twins(np.repeat(twins.of, every.shape[1]), every.reshape(-1, 3, 3))


def twins_of(genome: Genome, part: Part, site: Site, centres: Points) -> Twins:
    host, rule, most = survey(genome), part.rule, part.most_copies(genome.canvas)
    is_spread, half = rule.twins == "spread", half_size(genome.aspect)
    keys = centres if is_spread else np.full(len(centres), site.anchor)
    group, twins = genome.symmetry.group, Twins.none(len(keys))
    if rule.twins != "none":
        to_centre = mapping(host.centre, 1 + 0j, 1j)
        around = turns_and_mirrors(host.folds, host.is_mirrored or rule.is_paired)
        around = to_centre @ around @ np.linalg.inv(to_centre)
        spread = _Spread(site.anchor + _HOME * site.size, most) if is_spread else None
        twins = _under(around, keys, spread, None)
    if not genome.symmetry.pattern:
        return twins

    if host.motifs is not None:
        if is_spread:  # each motif keeps to its own ground
            twins = Twins(*(each[np.abs(keys[twins.of]) < 1] for each in twins))
        twins = _then(twins, host.motifs)
    else:
        isometries = within_a_repeat(group, half) if group else np.eye(3)[None]
        spread = _Spread(_HOME_IN_A_REPEAT, most) if is_spread else None
        again = _under(isometries, mapped(twins.maps, keys[twins.of]), spread, half)
        twins = Twins(twins.of[again.of], again.maps @ twins.maps[again.of])
    # Each is brought into the repeat, and then overlaps it from every side.
    back = -repeats_to(mapped(twins.maps, centres[twins.of]), half)
    return _then(twins, mapping(back[:, None] + in_plane(np.array(NEIGHBOURS), half), 1 + 0j, 1j))
