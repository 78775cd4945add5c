"""Dice for a grid, and styles and palettes dealt so that few come twice."""

import random
from collections.abc import Callable, Iterator, Sequence
from operator import attrgetter

from cppn.evolution import styling
from cppn.evolution.options import Options
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.model.tree import walk
from cppn.styles.kit import Style

_PALETTE_TRIES = 6


def generator(seed: int | None, parents: Sequence[Genome] = ()) -> random.Random:
    """The parents are part of the seed, so one seed never gives two lineages the same ids."""
    if seed is None:
        return random.Random()
    marks = [
        (p.nodes, p.mode, p.palette.stops, *(part.seed for _, part in walk(p))) for p in parents
    ]
    return random.Random(repr((int(seed), marks)))


def in_turn(
    styles: Sequence[Style],
    rng: random.Random,
    share: Callable[[Style], float] = attrgetter("share"),
) -> Iterator[Style]:
    """Each once before any comes again, and those with a larger share sooner."""
    while len(styles) == 1:
        yield styles[0]
    while True:
        yield from sorted(styles, key=lambda style: rng.expovariate(share(style)))


def styles_in_turn(rng: random.Random, options: Options, besides: str = "") -> Iterator[Style]:
    return in_turn(styling.styles_allowed(options, besides), rng)


def fresh_palette(
    rng: random.Random, style: Style, options: Options, used: set[Palette]
) -> Palette:
    for _ in range(_PALETTE_TRIES):
        if (palette := styling.palette_for(rng, style, options)) not in used:
            break
    used.add(palette)
    return palette
