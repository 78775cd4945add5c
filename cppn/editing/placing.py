"""Moves, sizes and turns a part by hand. Places are u + iv, as the canvas shows them."""

import cmath
import math
from collections.abc import Iterator
from dataclasses import replace
from typing import Any, NamedTuple, get_args

import numpy as np

from cppn.arrangements.kit import Lies
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part, size_in_range
from cppn.model.twins import mapped
from cppn.model.view import half_size
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.layout import is_cut, site_of
from cppn.rendering.scene.picking import Copy, copy_near

_SNAP = 0.035  # of the host's radius: nearer to its mirror, a part and its twin become one
_STEADY_DEGREES = 6  # a handle that strays by less is only sizing its part
_HANDLE_LENGTHS = (0.12, 0.6)
_HANDLE_MARGIN = 0.05


class Grip(NamedTuple):
    """Where one copy's part is taken hold of. Both places are within the frame."""

    copy: Copy
    root: complex
    """Moves it."""
    handle: complex
    """Sizes and turns it."""


def with_changes(genome: Genome, path: tree.Path, **changes: Any) -> Genome:
    """To any fields of that part."""
    return tree.with_part_at(genome, path, replace(tree.part_at(genome, path), **changes))


def _host_of(genome: Genome, path: tree.Path) -> Genome:
    return tree.genome_at(genome, path[:-1])


def _as_arranged(genome: Genome, copy: Copy, uv: complex) -> complex:
    """Undoes whatever symmetry or host brought this copy here."""
    return complex(mapped(np.linalg.pinv(copy.laid_in), genome.frame.point(uv)))


def _as_shown(genome: Genome, copy: Copy, point: complex) -> complex:
    return (complex(mapped(copy.laid_in, point)) - genome.frame.centre) / genome.frame.axis


def shifted(host: Genome, part: Part, step: complex, *, snaps: bool = True) -> Part:
    """By this step of its host's plane."""
    site = site_of(host, part)
    place = survey(host).place_of(site.anchor + step, clings=part.rule.clings)
    snaps = snaps and part.rule.twins == "whole"
    if snaps and site.host.folds > 1 and abs(place) < _SNAP:
        place = 0j
    elif snaps and site.host.is_mirrored and abs(place.real) < _SNAP:
        place = 1j * place.imag
    return part.at(place)


def dragged(
    genome: Genome, copy: Copy, start: complex, end: complex, *, snaps: bool = True
) -> Genome:
    """The copy that is held follows the pointer, and the rest of its part follows that."""
    step = _as_arranged(genome, copy, end) - _as_arranged(genome, copy, start)
    host, part = _host_of(genome, copy.path), tree.part_at(genome, copy.path)
    return tree.with_part_at(genome, copy.path, shifted(host, part, step, snaps=snaps))


def stepped(genome: Genome, path: tree.Path, step: complex, near: complex) -> Genome:
    """So that the copy nearest to `near` moves by this step, however small."""
    copy = copy_near(genome, path, near)
    return dragged(genome, copy, near, near + step, snaps=False) if copy else genome


def sized(genome: Genome, path: tree.Path, factor: float) -> Genome:
    part = tree.part_at(genome, path)
    return with_changes(genome, path, size=size_in_range(part.size * factor))


def turned(genome: Genome, path: tree.Path, degrees: float) -> Genome:
    part = tree.part_at(genome, path)
    turn = round((part.turn + degrees + 180) % 360 - 180, 2)
    return with_changes(genome, path, turn=turn)


def anchor_of(genome: Genome, copy: Copy) -> complex:
    """The place that this copy's part is sized and turned about."""
    anchor = site_of(_host_of(genome, copy.path), tree.part_at(genome, copy.path)).anchor
    return _as_shown(genome, copy, anchor)


def _within(uv: complex, half: complex) -> complex:
    right, bottom = half.real - _HANDLE_MARGIN, half.imag - _HANDLE_MARGIN
    return complex(min(max(uv.real, -right), right), min(max(uv.imag, -bottom), bottom))


def grip_of(genome: Genome, path: tree.Path, near: complex) -> Grip | None:
    """By the copy that is nearest. None if the part has no copies."""
    if (copy := copy_near(genome, path, near)) is None:
        return None
    part = tree.part_at(genome, path)
    site = site_of(_host_of(genome, path), part)
    anchor, half = anchor_of(genome, copy), half_size(genome.aspect)
    length, angle = cmath.polar(_as_shown(genome, copy, site.anchor + site.up * site.size) - anchor)
    arm = cmath.rect(min(max(length, _HANDLE_LENGTHS[0]), _HANDLE_LENGTHS[1]), angle)
    root = _within(anchor, half)
    # It points the part's way up, or along a horizon, unless that is out of the frame.
    quarters = (1j, -1j, 1, -1) if is_cut(part) else (1, 1j, -1j, -1)
    ends = [root + arm * quarter for quarter in quarters]
    handle = min(ends, key=lambda end: abs(end - _within(end, half)))
    return Grip(copy, root, _within(handle, half))


def swung(genome: Genome, copy: Copy, start: complex, end: complex) -> Genome:
    """Sized and turned about its anchor, so that what was at `start` is at `end`."""
    anchor = _as_arranged(genome, copy, anchor_of(genome, copy))
    before, after = (_as_arranged(genome, copy, each) - anchor for each in (start, end))
    if not (before and after):
        return genome
    factor, angle = cmath.polar(after / before)
    genome, degrees = sized(genome, copy.path, factor), math.degrees(angle)
    return genome if abs(degrees) < _STEADY_DEGREES else turned(genome, copy.path, degrees)


def front_to_back(genome: Genome, above: tree.Path = ()) -> Iterator[tree.Path]:
    """Every part, each before its own."""
    depths = ((get_args(Lies).index(part.lies), index) for index, part in enumerate(genome.parts))
    for _, index in sorted(depths, reverse=True):
        yield (*above, index)
        yield from front_to_back(genome.parts[index].genome, (*above, index))


def next_in_order(genome: Genome, path: tree.Path, way: int) -> int | None:
    """Of the host's parts that lie as this does, the next forwards (1) or backwards (-1)."""
    parts, own = tree.genome_at(genome, path[:-1]).parts, path[-1]
    beyond = range(own + 1, len(parts)) if way > 0 else reversed(range(own))
    return next((index for index in beyond if parts[index].lies == parts[own].lies), None)


def reordered(genome: Genome, path: tree.Path, way: int) -> tuple[Genome, tree.Path]:
    """Past the next in order, if there is one; and its new path."""
    if (index := next_in_order(genome, path, way)) is None:
        return genome, path
    parts = list(tree.genome_at(genome, path[:-1]).parts)
    parts.insert(index, parts.pop(path[-1]))
    changed = tree.changed_at(genome, path[:-1], lambda host: host.but(parts=tuple(parts)))
    return changed, (*path[:-1], index)
