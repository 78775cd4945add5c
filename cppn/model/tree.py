"""Finds and changes parts anywhere in a picture. A path is an index into `parts` at each level."""

import operator
from collections.abc import Callable, Iterable, Iterator
from dataclasses import replace
from typing import TypeVar

from cppn.errors import OptionError
from cppn.model.genome import Genome
from cppn.model.parts import Area, Part

Held = TypeVar("Held", Part, Area)
Path = tuple[int, ...]
"""The empty one is the picture's own genome."""
Walk = Iterator[tuple[Path, Part]]


def _walk(genome: Genome, enters: Callable[[Part], bool], above: Path = ()) -> Walk:
    for index, part in enumerate(genome.parts):
        if enters(part):
            yield (*above, index), part
            yield from _walk(part.genome, enters, (*above, index))


def walk(genome: Genome) -> Walk:
    """Every part, each before its own."""
    return _walk(genome, lambda _: True)


def shown_parts(genome: Genome) -> Walk:
    return _walk(genome, lambda part: not part.hidden)


def free_parts(genome: Genome) -> Walk:
    """Those that may breed and move: not fixed, not hidden, and within none that is."""
    return _walk(genome, lambda part: not (part.is_fixed or part.hidden))


def as_path(way: int | Iterable[int]) -> Path:
    """One number is a path of one step."""
    try:
        return tuple(map(operator.index, way if isinstance(way, Iterable) else [way]))
    except TypeError:
        raise OptionError(f"a part is named by whole numbers, not by {way!r}") from None


def has_path(genome: Genome, path: Path) -> bool:
    return not path or (
        0 <= path[0] < len(genome.parts) and has_path(genome.parts[path[0]].genome, path[1:])
    )


def genome_at(genome: Genome, path: Path) -> Genome:
    return part_at(genome, path).genome if path else genome


def part_at(genome: Genome, path: Path) -> Part:
    if not (path and has_path(genome, path)):
        raise OptionError(f"the picture has no part {'.'.join(map(str, path))}")
    return genome_at(genome, path[:-1]).parts[path[-1]]


def with_part_at(genome: Genome, path: Path, part: Part | None) -> Genome:
    """With this in the place of the part that is there, or with None, without it."""
    part_at(genome, path)
    parts = list(genome_at(genome, path[:-1]).parts)
    parts[path[-1] : path[-1] + 1] = [part] if part else []
    return changed_at(genome, path[:-1], lambda host: host.but(parts=tuple(parts)))


def with_part_added(genome: Genome, within: Path, position: int, part: Part) -> Genome:
    """At this position among the parts of the genome that the path leads to."""
    parts = list(genome_at(genome, within).parts)
    parts.insert(position, part)
    return changed_at(genome, within, lambda host: host.but(parts=tuple(parts)))


def changed_at(genome: Genome, path: Path, change: Callable[[Genome], Genome]) -> Genome:
    if not path:
        return change(genome)
    part = part_at(genome, path)
    return with_part_at(genome, path, replace(part, genome=change(part.genome)))


def throughout(
    genome: Genome, change: Callable[[Genome], Genome], *, spare_held: bool = False
) -> Genome:
    """The change made to every genome of the picture, each taken alone."""
    if not (genome.parts or genome.areas):
        return change(genome)

    def within(each: Held) -> Held:
        if spare_held and (each.is_fixed if isinstance(each, Part) else each.held):
            return each
        return replace(each, genome=throughout(each.genome, change, spare_held=spare_held))

    parts, areas = tuple(map(within, genome.parts)), tuple(map(within, genome.areas))
    return change(genome.alone).but(parts=parts, areas=areas)


def holds_anything(genome: Genome) -> bool:
    return any(part.held for _, part in walk(genome)) or any(area.held for area in genome.areas)


def shown(genome: Genome) -> list[Genome]:
    """Itself, and every genome within it that is not hidden."""
    within = [part.genome for part in genome.parts if not part.hidden]
    within += [area.genome for area in genome.areas]
    return [genome, *(each for inner in within for each in shown(inner))]
