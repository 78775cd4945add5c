"""Where a host's symmetry repeats its parts. A map of the plane is a 3 × 3 matrix."""

import cmath
import math
import operator
from functools import lru_cache
from itertools import product
from typing import Any

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit import Arrangement, Points
from cppn.model.canvas import Canvas
from cppn.model.repeating import motif_radius
from cppn.model.view import half_size
from cppn.model.wallpaper import Group, Isometry

Maps = NDArray[Any]

NEIGHBOURS = [complex(across, down) for down, across in product((-1, 0, 1), repeat=2)]
"""A repeat, and those around it."""

_WIDEST_USUAL = 1.8  # so that a square picture can be exported at 16:9, either way up
_PAST_THE_FRAME = 1.1
_SPREAD_GROWTH = 2  # part of the file format


def mapping(origin: Any, right: Any, down: Any) -> Maps:
    """Takes 0 to `origin`, and unit steps to `right` and `down`. They are complex, or arrays."""
    maps = np.zeros((*np.broadcast(origin, right, down).shape, 3, 3))
    for place, column in enumerate((right, down, origin)):
        maps[..., 0, place], maps[..., 1, place] = column.real, column.imag
    maps[..., 2, 2] = 1
    return maps


def mapped(maps: Maps, points: Any) -> Points:
    columns = maps[..., 0, :] + 1j * maps[..., 1, :]
    return np.asarray(
        columns[..., 0] * points.real + columns[..., 1] * points.imag + columns[..., 2]
    )


@lru_cache(maxsize=64)
def turns_and_mirrors(folds: int, mirror: bool) -> Maps:
    turns = np.exp(1j * math.tau * np.arange(folds) / folds)
    maps = mapping(0j, turns, 1j * turns)
    return np.concatenate([maps, mapping(0j, -turns, 1j * turns)]) if mirror else maps


def in_plane(repeats: Any, half: complex) -> Any:
    return 2 * (repeats.real * half.real + 1j * repeats.imag * half.imag)


def _of_isometry(isometry: Isometry, origin: complex, axis: complex = 1) -> Maps:
    return mapping(origin, isometry.linear(axis), isometry.linear(1j * axis))


@lru_cache(maxsize=64)
def within_a_repeat(group: Group, half: complex) -> Maps:
    return np.array([_of_isometry(each, in_plane(each.shift, half)) for each in group.isometries])


@lru_cache(maxsize=64)
def motif_frames(group: Group, half: complex) -> Maps:
    """From a scattered motif's own plane to each of its copies. It undoes `from_motif`."""
    mirror = group.motif_mirror
    upright = cmath.rect(1, math.pi * (6 - mirror.twelfths) / 12) if mirror else 1
    axis = motif_radius(group, half) / upright
    return np.array(
        [_of_isometry(each, in_plane(place, half), axis) for place, each in group.copies.items()]
    )


def room_of(canvas: Canvas) -> complex:
    """See `Host.room`."""
    half = half_size(canvas.aspect) * _PAST_THE_FRAME
    return complex(max(half.real, _WIDEST_USUAL), max(half.imag, _WIDEST_USUAL))


def most_when_spread(copies: int, twins: int) -> int:
    """Those of one sector are repeated in the others, and are thinned if they would pass this."""
    return max(copies * min(twins, _SPREAD_GROWTH), twins)


def most_with_twins(canvas: Canvas, rule: Arrangement, copies: int, *, scattered: bool) -> int:
    symmetry, group = canvas.symmetry, canvas.symmetry.group
    repeated = most_when_spread if rule.twins == "spread" else operator.mul
    if rule.twins != "none":
        is_mirrored = (
            symmetry.mirror or rule.is_paired or (scattered and group and group.motif_mirror)
        )
        copies = repeated(copies, symmetry.folds * (2 if is_mirrored else 1))
    if group:
        copies = (
            copies * len(group.copies) if scattered else repeated(copies, len(group.isometries))
        )
    return copies * len(NEIGHBOURS) if symmetry.pattern else copies


def repeats_to(points: Any, half: complex) -> Points:
    """The step of whole repeats that is nearest to each point."""
    whole = np.floor(points.real / half.real / 2 + 0.5), np.floor(points.imag / half.imag / 2 + 0.5)
    return np.asarray(in_plane(whole[0] + 1j * whole[1], half))
