"""Some arrangements cannot be their own reflection. Under a chosen symmetry, this finds them."""

from collections.abc import Iterator
from contextlib import suppress
from dataclasses import replace

import numpy as np

from cppn.errors import GenomeError
from cppn.evolution.growth.terrain import can_be_mapped
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.model.twins import Maps, mapped, turns_and_mirrors, within_a_repeat
from cppn.model.view import View, half_size
from cppn.rendering import Raster
from cppn.rendering.running import draw_places
from cppn.rendering.scene.lowering import lower

EVEN = 0.001
"""The most that a part may add to `unevenness`."""

_NEARLY_EVEN = 0.01
_NOTICED = 3  # levels
_SIDE, _COUNT = 1024, 2000
_SPOTS = np.sqrt((np.arange(_COUNT) + 0.5) / _COUNT) * np.exp(2.399963j * np.arange(_COUNT))
_CORNER = 1.35
_MOST_MAPS = 3


def _maps(genome: Genome) -> Maps:
    symmetry = genome.symmetry
    if symmetry.group:
        maps = within_a_repeat(symmetry.group, half_size(genome.aspect))[1:]
    else:
        maps = turns_and_mirrors(symmetry.folds, symmetry.is_even)[1:]
    return maps if len(maps) <= _MOST_MAPS else maps[[0, len(maps) // 2, -1]]


def unevenness(genome: Genome) -> float:
    """The share of the picture that is unlike its twin. Rounding alone leaves a little."""
    if not (can_be_mapped(genome) and len(maps := _maps(genome))):
        return 0.0
    reach, frame = _CORNER * abs(half_size(genome.aspect)) / 2**0.5, genome.frame
    points = frame.centre + reach * _SPOTS * frame.axis
    places = np.vstack([points, mapped(maps[:, None], points)]).ravel() * frame.zoom
    columns, rows = ((at + 1) * _SIDE / 2 - 0.5 for at in (places.real, places.imag))
    tape = lower(genome)._replace(view=View(zoom=frame.zoom))
    colors = draw_places(tape, Raster(_SIDE, _SIDE), columns, rows).reshape(-1, _COUNT, 3)
    apart = np.abs(colors[1:].astype(int) - colors[0]).max(axis=2)
    return float((apart > _NOTICED).mean(axis=1).max())


def _evened_ways(part: Part) -> Iterator[Part]:
    yield part
    if part.arrangement == "one":
        yield replace(part, arrangement="pair").with_parameters(reach=0)
    yield replace(part, x=0, turn=0)
    yield replace(part, x=0, y=0, turn=0)


def evened(genome: Genome) -> Genome:
    """For a picture that has just been given a symmetry: its parts take it, or go.

    A pattern repeats every part already, and only overlaps can spoil it. Bare ground keeps one.
    """
    if genome.symmetry.pattern:
        return genome
    even = genome.but(parts=())
    most = unevenness(even) + _NEARLY_EVEN
    for part in genome.parts:
        for way in _evened_ways(part):
            with suppress(GenomeError):  # it would have too many twins
                tried = even.but(parts=(*even.parts, way))
                if part.held or unevenness(tried) < most:
                    even = tried
                    break
    return even if even.parts or not genome.is_bare else genome.but(parts=genome.parts[-1:])
