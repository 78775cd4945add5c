"""The nearest picture that a medium can take, or that stays within the limits."""

from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import replace

from cppn.errors import GenomeError
from cppn.evolution.styling import locked_to, restyled
from cppn.media import MEDIA, Medium
from cppn.model import tree
from cppn.model.canvas import Canvas
from cppn.model.genome import Genome
from cppn.model.parts import Part

Counted = Callable[[Genome], tree.Walk]
"""Gives the parts whose copies count."""

_FEWER = 0.7  # of the position of each parameter that adds copies
_NONE_LEFT = 0.03


def _own_copies(part: Part) -> int:
    return part.most_copies(Canvas())


def thinned(part: Part) -> Part | None:
    """None once it has as few copies as it can."""
    fewer = {
        name: round(_FEWER * at, 4)
        for name, at in part.parameters
        if at > _NONE_LEFT and _own_copies(part.with_parameters(**{name: 0})) < _own_copies(part)
    }
    return part.with_parameters(**fewer) if fewer else None


def thinnings(part: Part) -> Iterator[Part]:
    """Itself, and then with ever fewer copies."""
    yield part
    while fewer := thinned(part):
        yield (part := fewer)


def with_part_fitted(
    genome: Genome, within: tree.Path, position: int, part: Part, medium: Medium = MEDIA["any"]
) -> Genome:
    """With as many of the part's copies as the limits and the medium leave room for."""
    refusal = GenomeError(f"{medium.title.lower()} has no room for another part")
    for each in thinnings(part):
        try:
            grown = tree.with_part_added(genome, within, position, each)
        except GenomeError as error:
            refusal = error
        else:
            if medium.has_room_for(grown):
                return grown
    raise refusal


def _thinner(genome: Genome, counted: Counted) -> Iterator[Genome]:
    """Itself, and then each step in which the part that has most copies gives some up."""
    while True:
        yield genome
        if not (parts := [each for each in counted(genome) if thinned(each[1])]):
            return
        path, part = max(parts, key=lambda each: _own_copies(each[1]))
        genome = tree.with_part_at(genome, path, thinned(part))


def _with_one_less(genome: Genome, counted: Counted) -> Genome | None:
    """A kept area's second set of parts goes first. No part goes before those within it."""
    if any(area.genome.parts for area in genome.areas):
        areas = (replace(a, genome=a.genome.but(parts=()), held=False) for a in genome.areas)
        return genome.but(areas=tuple(areas))
    if parts := list(counted(genome)):
        path, _ = max(parts, key=lambda each: (len(each[0]), _own_copies(each[1])))
        return tree.with_part_at(genome, path, None)
    return genome.but(areas=genome.areas[1:]) if genome.areas else None


def _as_much_as_fits(genome: Genome, fits: Callable[[Genome], bool], counted: Counted) -> Genome:
    """It loses a part only where thinning all of them is not enough."""
    while not fits(genome):
        _, *steps = _thinner(genome, counted)
        if steps and fits(steps[-1]):
            return next(filter(fits, steps))
        if (less := _with_one_less(genome, counted)) is None:
            break
        genome = less
    return genome


def within_limits(genome: Genome, change: Callable[[Genome], Genome]) -> Genome:
    """The change, made to as much of the picture as it can be. A pattern multiplies its copies."""
    changed: dict[Genome, Genome] = {}

    def fits(each: Genome) -> bool:
        with suppress(GenomeError):
            changed[each] = change(each)
        return each in changed

    genome = _as_much_as_fits(genome, fits, tree.walk)
    return changed.get(genome) or change(genome)


def nearest_for(genome: Genome, medium: Medium) -> Genome:
    """A style that is changed to a flat one keeps to the palette's own colours."""

    def in_its_style(one: Genome) -> Genome:
        if medium.takes_own(one):
            return one
        styled = restyled(one, medium.nearest_style(one.style))
        return locked_to(styled, styled.palette) if styled.style.flat else styled

    if not all(map(medium.takes_own, tree.shown(genome))):
        genome = tree.throughout(genome, in_its_style)
    return _as_much_as_fits(genome, medium.has_room_for, tree.shown_parts)


def fitted_to_medium(genome: Genome, name: str) -> Genome:
    return nearest_for(genome, MEDIA[name])
