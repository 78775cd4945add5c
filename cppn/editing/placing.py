"""Moves, sizes and turns a part by hand. Places are u + iv, as the canvas shows them."""

import cmath
import math
from dataclasses import replace

import numpy as np

from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import SIZE_RANGE, Part
from cppn.model.twins import mapped
from cppn.rendering.scene.hosts import survey
from cppn.rendering.scene.layout import site_of
from cppn.rendering.scene.picking import Copy

_SNAP = 0.035  # of the host's radius: nearer to its mirror, a part and its twin become one


def _host_of(genome: Genome, path: tree.Path) -> Genome:
    return tree.genome_at(genome, path[:-1]).alone


def _as_arranged(genome: Genome, copy: Copy, uv: complex) -> complex:
    """Undoes whatever symmetry or host brought this copy here."""
    return complex(mapped(np.linalg.pinv(copy.laid_in), genome.frame.point(uv)))


def shifted(host: Genome, part: Part, step: complex) -> Part:
    """By this step of its host's plane."""
    site = site_of(host, part)
    place = survey(host).place_of(site.anchor + step, clings=part.rule.clings)
    if part.rule.twins == "whole" and site.host.folds > 1 and abs(place) < _SNAP:
        place = 0j
    elif part.rule.twins == "whole" and site.host.is_mirrored and abs(place.real) < _SNAP:
        place = 1j * place.imag
    return part.at(place)


def dragged(genome: Genome, copy: Copy, start: complex, end: complex) -> Genome:
    """The copy that is held follows the pointer, and the rest of its part follows that."""
    step = _as_arranged(genome, copy, end) - _as_arranged(genome, copy, start)
    moved = shifted(_host_of(genome, copy.path), tree.part_at(genome, copy.path), step)
    return tree.with_part_at(genome, copy.path, moved)


def sized(genome: Genome, path: tree.Path, factor: float) -> Genome:
    part = tree.part_at(genome, path)
    size = min(max(round(part.size * factor, 4), SIZE_RANGE[0]), SIZE_RANGE[1])
    return tree.with_part_at(genome, path, replace(part, size=size))


def turned(genome: Genome, path: tree.Path, degrees: float) -> Genome:
    part = tree.part_at(genome, path)
    turn = round((part.turn + degrees + 180) % 360 - 180, 2)
    return tree.with_part_at(genome, path, replace(part, turn=turn))


def anchor_of(genome: Genome, copy: Copy) -> complex:
    """The place that this copy's part is sized and turned about."""
    anchor = site_of(_host_of(genome, copy.path), tree.part_at(genome, copy.path)).anchor
    return (complex(mapped(copy.laid_in, anchor)) - genome.frame.centre) / genome.frame.axis


def swung(genome: Genome, copy: Copy, start: complex, end: complex) -> Genome:
    """Sized and turned about its anchor, so that what was at `start` is at `end`."""
    anchor = _as_arranged(genome, copy, anchor_of(genome, copy))
    before, after = (_as_arranged(genome, copy, each) - anchor for each in (start, end))
    if not (before and after):
        return genome
    factor, angle = cmath.polar(after / before)
    return turned(sized(genome, copy.path, factor), copy.path, math.degrees(angle))


def reordered(genome: Genome, path: tree.Path, steps: int) -> tuple[Genome, tree.Path]:
    """Further to the front among its host's parts, or to the back; and its new path."""
    parts = list(tree.genome_at(genome, path[:-1]).parts)
    index = min(max(path[-1] + steps, 0), len(parts) - 1)
    parts.insert(index, parts.pop(path[-1]))
    changed = tree.changed_at(genome, path[:-1], lambda host: host.but(parts=tuple(parts)))
    return changed, (*path[:-1], index)
