"""Novelty search: keep breeding from whatever looks least like everything found so far."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event

import numpy as np

from cppn.errors import require_range, stop_if_set
from cppn.evolution.breeding import Child, generator, mutant, offspring, seeds
from cppn.evolution.curation import Shortlist
from cppn.evolution.judging import BLANK, Candidate, Looks, distances
from cppn.evolution.mutation import Family, Parent
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.model.genome import Genome

_ROUNDS = 10
_SCOUTS = 6
_CHILDREN = 7
_NEIGHBOURS = 4
_LEAP = 0.27


def discoveries(
    parents: Sequence[Genome] = (),
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    progress: Callable[[float], None] | None = None,
    cancel: Event | None = None,
) -> list[Child]:
    """Like `explore`, but says which parent each picture descends from."""
    require_range("count", count, 1, MAX_COUNT)
    if options.keep is not None and parents:
        # Scouts would each drift a little from the kept part, so leap from the parents alone.
        leaping = replace(options, strength=1)
        return offspring(parents, count, seed=seed, options=leaping, cancel=cancel)
    rng = generator(seed, parents)
    shown = [Candidate(genome, options.aspect, (index,)) for index, genome in enumerate(parents)]
    archive = shown.copy()
    for done in range(_ROUNDS):
        if not parents:
            archive += seeds(rng, options, max(16, count // 2))
        looks = Looks(archive)
        apart = distances(looks.coarse, looks.coarse) + distances(looks.colors, looks.colors)
        novelty = np.sort(apart, axis=1)[:, : _NEIGHBOURS + 1].mean(axis=1)
        promise = 6 * novelty + looks.appeal - 9 * (looks.contrast < BLANK)
        scouts = np.argsort(-promise, kind="stable")[:_SCOUTS].tolist()
        if shown:
            scouts[-1] = done % len(shown)
        for scout in (archive[index] for index in scouts):
            stop_if_set(cancel)
            parent = Parent(scout.genome, options, rng)
            for _ in range(max(_CHILDREN * _SCOUTS, count // 2) // len(scouts)):
                families = (Family.FORM, Family.FORM, rng.choice(list(Family)))
                moves = [parent.any_move(rng, family) for family in families[::-1]]
                if child := mutant(parent, moves, rng, _LEAP, tries=1):
                    child.parents = scout.parents
                    archive.append(child)
        if progress:
            progress((done + 1) / _ROUNDS)
    if len(archive) < len(shown) + count:
        archive += seeds(rng, options, count)
    shortlist = Shortlist(archive[len(shown) :], shown)
    shortlist.take_varied(count, shortlist.looks.appeal, variety=1.5)
    shortlist.fill_up(count)
    return [Child(found.genome, found.parents) for found in shortlist.candidates]


def explore(
    parents: Sequence[Genome] = (),
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    progress: Callable[[float], None] | None = None,
    cancel: Event | None = None,
) -> list[Genome]:
    """The most different good pictures within reach of the parents, or of nothing.

    The work is fixed, not the time, so that a seed always gives the same result.
    """
    found = discoveries(
        parents, count, seed=seed, options=options, progress=progress, cancel=cancel
    )
    return [child.genome for child in found]
