"""Novelty search: keep breeding from whatever looks least like everything found so far."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from threading import Event

from cppn.errors import require_range, stop_if_set
from cppn.evolution.chance import generator, styles_in_turn
from cppn.evolution.children import proposing
from cppn.evolution.children.parents import Parent
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.grids.breeding import Child, offspring
from cppn.evolution.grids.starting import add_new_pictures
from cppn.evolution.growth.nursery import Nursery
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.model.genome import Genome

_ROUNDS = 8
_SCOUTS = 5
_LEAPS_PER_SCOUT = 3
_GROWING_ODDS = 0.5
_LEAP = 1.1
_RESTYLING_ODDS, _RECOLORING_ODDS = 0.4, 0.6


def explored_children(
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
    if parents and (options.is_focused or not options.changes_shape):
        # Scouts would each drift a little from what must stay, so leap from the parents alone.
        leaping = replace(options, strength=1)
        return offspring(parents, count, seed=seed, options=leaping, cancel=cancel)
    rng, options = generator(seed, parents), options.unfocused()
    shown = [Candidate(genome, (place,)) for place, genome in enumerate(parents)]
    starts = Shortlist(0 if parents else count, rough=True)
    add_new_pictures(starts, rng, options, cancel)
    found, styles = starts.chosen, styles_in_turn(rng, options)
    for done in range(_ROUNDS):
        scouts = Shortlist(max(_SCOUTS, count // _ROUNDS), shown, rough=True)
        scouts.take_varied(found[-4 * scouts.count * _LEAPS_PER_SCOUT :])
        for scout in [*scouts.chosen, *shown[done % max(len(shown), 1) :][:1]]:
            stop_if_set(cancel)
            parent = Parent(scout.genome, 0, options, rng)
            if options.change == "both" and rng.random() < _RESTYLING_ODDS:
                restyled = proposing.in_another_style(parent, next(styles))
                parent = Parent(restyled.genome, 0, options, rng)
            leaps = (proposing.mutant(parent, _LEAP, tries=1) for _ in range(_LEAPS_PER_SCOUT))
            for child in filter(None, leaps):
                genome = child.genome
                if options.change == "both" and rng.random() < _RECOLORING_ODDS:
                    genome = proposing.in_other_colors(genome, parent).genome
                found.append(Candidate(genome, scout.parents, min(child.merit, 0)))
            if options.change == "both" and rng.random() < _GROWING_ODDS:
                grown = Nursery(parent.genome, options, rng).grown()
                if grown and grown.merit > 0:
                    found.append(Candidate(grown.genome, scout.parents))
        if progress:
            progress((done + 1) / _ROUNDS)
    shortlist = Shortlist(count, shown)
    shortlist.take_varied(found)
    add_new_pictures(shortlist, rng, options, cancel)
    shortlist.fill_up()
    return [
        Child(fitted_to_medium(each.genome, options.medium), each.parents)
        for each in shortlist.chosen
    ]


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
    found = explored_children(
        parents, count, seed=seed, options=options, progress=progress, cancel=cancel
    )
    return [child.genome for child in found]
