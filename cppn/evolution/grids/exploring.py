"""Novelty search: keep breeding from whatever looks least like everything found so far."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from itertools import chain, cycle, islice
from operator import attrgetter
from threading import Event

from cppn.errors import require_range, stop_if_set
from cppn.evolution.chance import generator
from cppn.evolution.children import proposing
from cppn.evolution.children.following import readiness_to_grow
from cppn.evolution.children.parents import Parent
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.grids.breeding import Child, offspring
from cppn.evolution.grids.starting import add_new_pictures
from cppn.evolution.growth.dressing import holds_a_shape, other_styles
from cppn.evolution.growth.nursery import Nursery
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.model import tree
from cppn.model.genome import Genome

_ROUNDS = 6
_LEAPS_PER_TILE, _SPARE_LEAPS = 1.5, 20  # in all the rounds
_RECENT_ROUNDS = 3  # from whose finds the scouts are chosen
_LEAP = 1.1
_FORMS_TRIED = 2  # of which the cleaner is taken, before either is drawn
_PARTS_VARIED, _PART_BOLDNESS = 2, 1.2
_RESTYLING_ODDS, _RECOLORING_ODDS = 0.5, 0.6
_GROWING_ODDS, _LOSING_ODDS = 0.35, 0.07  # the second is for each part that it has


class _Leaper:
    """Changes a picture's look, its parts and its own form, all in one step."""

    def __init__(self, options: Options, rng: random.Random) -> None:
        self._options, self._rng = options, rng

    def _tries(self, odds: float) -> bool:
        return self._options.change == "both" and self._rng.random() < odds

    def _parent(self, genome: Genome) -> Parent:
        return Parent(genome, 0, self._options, self._rng)

    def _nursery(self, genome: Genome) -> Nursery:
        return Nursery(genome, self._options, self._rng)

    def _in_another_look(self, parent: Parent) -> Genome:
        genome = parent.genome
        if self._tries(_RESTYLING_ODDS):
            # A picture that fills its frame can take any style behind its parts.
            styles = other_styles(genome if genome.figure else genome.alone, self._options)
            style = self._rng.choice(styles)
            parts_too = holds_a_shape(style)
            genome = proposing.in_another_style(parent, style, parts_too=parts_too).genome
        if self._tries(_RECOLORING_ODDS) and not tree.holds_anything(genome):
            genome = proposing.in_other_colors(genome, parent).genome
        return genome

    def _with_other_parts(self, genome: Genome) -> Genome:
        count = len(list(tree.free_parts(genome)))
        for _ in range(min(count, _PARTS_VARIED)):
            nursery = self._nursery(genome)
            genome = nursery.settled(nursery.tender.varied(_PART_BOLDNESS), nearer=True) or genome
        if self._tries(_LOSING_ODDS * count) and (simpler := self._nursery(genome).simplified()):
            return simpler.genome
        odds = _GROWING_ODDS * readiness_to_grow(genome, self._options)
        grown = self._nursery(genome).grown() if self._tries(odds) else None
        return grown.genome if grown and grown.merit > 0 else genome

    def _in_another_form(self, genome: Genome) -> Candidate:
        if genome.is_bare:
            return Candidate(genome)
        parent, nursery = self._parent(genome), self._nursery(genome)
        mutants = (proposing.mutant(parent, _LEAP, tries=1) for _ in range(_FORMS_TRIED))
        best = max(filter(None, mutants), key=attrgetter("merit"), default=None)
        if best and (settled := nursery.settled(best.genome, nearer=True)):
            return Candidate(settled, merit=min(best.merit, 0))
        return Candidate(genome)

    def leap_from(self, scout: Candidate) -> Candidate:
        genome = self._in_another_look(self._parent(scout.genome))
        found = self._in_another_form(self._with_other_parts(genome))
        return Candidate(found.genome, scout.parents, found.merit)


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
    found, picks, leaper = starts.chosen, cycle(shown), _Leaper(options, rng)
    leaps = round((_LEAPS_PER_TILE * count + _SPARE_LEAPS) / _ROUNDS)
    for done in range(_ROUNDS):
        scouts = Shortlist(leaps - bool(shown), shown, rough=True)
        scouts.take_varied(found[-_RECENT_ROUNDS * leaps :])
        # The picks take every turn that is left, and so all of the first round.
        for scout in islice(chain(scouts.chosen, picks), leaps):
            stop_if_set(cancel)
            found.append(leaper.leap_from(scout))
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
