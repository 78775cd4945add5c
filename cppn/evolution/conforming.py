"""The nearest picture that a medium can take, or that stays within the limits."""

from collections.abc import Callable
from dataclasses import replace

from cppn.errors import GenomeError
from cppn.evolution.styling import locked_to, restyled
from cppn.media import MEDIA, Medium
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part

_FEWER = 0.7  # of the position of each parameter that adds copies
_NONE_LEFT = 0.03


def _own_copies(part: Part) -> int:
    return part.rule.most(1 + 1j, **part.rule.values(part.parameters))


def thinned(part: Part) -> Part | None:
    """None once it has as few copies as it can."""
    fewer = {
        name: round(_FEWER * at, 4)
        for name, at in part.parameters
        if at > _NONE_LEFT and _own_copies(part.with_parameters(**{name: 0})) < _own_copies(part)
    }
    return part.with_parameters(**fewer) if fewer else None


def with_fewer_copies(genome: Genome) -> Genome:
    """One step: the part that has most gives some up. One goes only when none can."""
    if held := [area for area in genome.areas if area.genome.parts]:
        released = replace(held[0], genome=held[0].genome.but(parts=()), held=False)
        return genome.but(areas=tuple(released if a is held[0] else a for a in genome.areas))
    if not genome.parts:
        return genome.but(areas=genome.areas[1:])
    parts = list(tree.walk(genome))
    parts = [each for each in parts if thinned(each[1])] or parts
    path, part = max(parts, key=lambda each: _own_copies(each[1]) + len(each[0]))
    return tree.with_part_at(genome, path, thinned(part))


def within_limits(genome: Genome, change: Callable[[Genome], Genome]) -> Genome:
    """The change, made to as much of the picture as it can be. A pattern multiplies its copies."""
    while genome.parts or genome.areas:
        try:
            return change(genome)
        except GenomeError:
            genome = with_fewer_copies(genome)
    return change(genome)


def nearest_for(genome: Genome, medium: Medium) -> Genome:
    """A style that is changed to a flat one keeps to the palette's own colours."""

    def in_its_style(one: Genome) -> Genome:
        if medium.takes(one.style):
            return one
        styled = restyled(one, medium.nearest_style(one.style))
        return locked_to(styled, styled.palette) if styled.style.flat else styled

    if not all(medium.takes(each.style) for each in tree.shown(genome)):
        genome = tree.throughout(genome, in_its_style)
    while not medium.has_room_for(genome):
        genome = with_fewer_copies(genome)
    return genome


def fitted_to_medium(genome: Genome, name: str) -> Genome:
    return nearest_for(genome, MEDIA[name])
