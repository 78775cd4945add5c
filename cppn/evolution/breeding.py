"""From picks to a curated grid: breed many, look at each, and show the few that are worth it."""

import math
import random
from collections.abc import Sequence
from itertools import cycle, permutations
from threading import Event
from typing import NamedTuple

import numpy as np

from cppn.errors import GenomeError, OptionError, require_range, stop_if_set
from cppn.evolution import crossover
from cppn.evolution.curation import Shortlist
from cppn.evolution.judging import (
    BLANK,
    NOISY,
    SIDE,
    Candidate,
    Floats,
    Looks,
    distances,
    unit_rows,
)
from cppn.evolution.keeping import inside
from cppn.evolution.mutation import Family, Move, Parent
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.evolution.seeding import seed_genome
from cppn.model.genome import Genome

_SEEDS_PER_TILE = 3
_MUTANTS_PER_TILE = 3
_CROSSES_PER_TILE = 3
_ROUNDS = 4
_TYPICAL_DISTANCE = 0.16  # of a move of amount 1
_KEPT_DRIFT = 0.004
_FORM, _LIGHT, _COLOR = Family
_FAMILIES = (_FORM, _LIGHT, _COLOR, _FORM, _LIGHT, _FORM, _COLOR)  # from the wildest tile down
# A slight shift of an outline moves many pixels, so forms must go further to look as different.
_REACH = {_FORM: 1.55, _LIGHT: 1.15, _COLOR: 1.0}


class Child(NamedTuple):
    genome: Genome
    parents: tuple[int, ...] = ()
    """Places in the list of parents."""


class _Goal(NamedTuple):
    """What one tile of the grid is for."""

    parent: int
    distance: float
    family: Family


def generator(seed: int | None, parents: Sequence[Genome] = ()) -> random.Random:
    """The parents are part of the seed, so one seed never gives two lineages the same ids."""
    if seed is None:
        return random.Random()
    return random.Random(repr((int(seed), [(p.nodes, p.palette.stops) for p in parents])))


def seeds(rng: random.Random, options: Options, count: int) -> list[Candidate]:
    return [Candidate(seed_genome(rng, options), options.aspect) for _ in range(count)]


def first_generation(
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
) -> list[Genome]:
    """A varied grid of new pictures."""
    require_range("count", count, 1, MAX_COUNT)
    rng = generator(seed)
    pool: list[Candidate] = []
    for _ in range(_ROUNDS):
        stop_if_set(cancel)
        pool += seeds(rng, options, _SEEDS_PER_TILE * max(count, 6))
        shortlist = Shortlist(pool)
        shortlist.take_varied(count, shortlist.looks.appeal)
        if len(shortlist.chosen) == count:
            break
    shortlist.fill_up(count)
    return [candidate.genome for candidate in shortlist.candidates]


def visible_range(strength: float) -> tuple[float, float]:
    """The distances from its parent of a grid's subtlest child and of its wildest."""
    knots = (0, 0.5, 1)
    subtle = np.interp(strength, knots, np.log((0.026, 0.075, 0.19)))
    wild = np.interp(strength, knots, np.log((0.04, 0.26, 0.38)))
    return math.exp(subtle), math.exp(wild)


def mutant(
    parent: Parent, moves: list[Move], rng: random.Random, goal: float, tries: int = 2
) -> Candidate | None:
    """A child at about `goal` from its parent. A miss is replayed with a corrected amount."""
    amount, dice = goal / _TYPICAL_DISTANCE / len(moves) ** 0.3, rng.getrandbits(64)
    child = None
    for _ in range(tries):
        draft = parent.draft.copy(random.Random(dice))
        symmetry = draft.symmetry
        for move in moves:
            move(draft, amount)
            if draft.symmetry != symmetry:
                break  # what the draft knows of its signals no longer holds
        try:
            genome = draft.finish()
        except GenomeError:  # it has outgrown the format's limits
            break
        if len(genome.nodes) > parent.node_limit or genome.link_count > parent.link_limit:
            break
        if child is not None and genome == child.genome:
            break
        child = Candidate(genome, draft.options.aspect)
        miss = child.distance(parent.start) / goal
        if 0.55 < miss < 1.6 or miss < 0.02:
            break
        amount *= min(miss ** (-1.6 if miss > 1 else -1), 3)
    return child


def cross(first: Parent, second: Parent, rng: random.Random) -> Genome:
    options, limit = first.draft.options, max(first.node_limit, second.node_limit)
    child = first.draft.copy(rng)
    if options.changes_shape and crossover.are_kin(child, second.draft):
        crossover.align(child, second.draft)
        if len(child.nodes) + len(child.symmetry.nodes) > limit:
            child = first.draft.copy(rng)
    elif options.changes_shape:
        stocks = first.stock, second.stock
        if sum(len(each.nodes) + len(each.symmetry.nodes) for each in stocks) > limit:
            stocks = first.half, second.half
        child = stocks[0].copy(rng)
        crossover.graft(child, stocks[1])
    if options.changes_color:
        crossover.cross_palettes(child, second.palette)
    return child.finish()


class _Brood:
    """Every child bred for one grid."""

    def __init__(self, genomes: Sequence[Genome], rng: random.Random, options: Options) -> None:
        self.rng, self.options = rng, options
        self.parents = [Parent(genome, options, rng) for genome in genomes]
        self.starts = Looks([parent.start for parent in self.parents])
        self.families: dict[Candidate, Family] = {}
        self.pool = [
            Candidate(parent.draft.finish(), options.aspect, (index,))
            for index, parent in enumerate(self.parents)
            if parent.start is not parent.shown
        ]

    def add_mutants(self, goals: list[_Goal], effort: int, cancel: Event | None) -> None:
        rng = self.rng
        for index, distance, family in goals:
            stop_if_set(cancel)
            parent = self.parents[index]
            steps = 1 + effort // 2 + (family is _FORM) * int(5 * distance + rng.random())
            moves = [parent.any_move(rng, family) for _ in range(steps)]
            if rng.random() < 3 * distance - 0.45:
                moves.insert(0, parent.any_move(rng, rng.choice(list(Family))))
            child = mutant(parent, moves, rng, distance * 1.3**effort)
            if child is not None and self._keeps_region(child, parent):
                child.parents = (index,)
                self.families[child] = family
                self.pool.append(child)

    def add_crosses(self, pairs: list[tuple[int, int]], cancel: Event | None) -> None:
        for pair in pairs:
            stop_if_set(cancel)
            first, second = (self.parents[index] for index in pair)
            try:
                genome = cross(first, second, self.rng)
            except GenomeError:  # it has outgrown the format's limits
                continue
            if genome.link_count <= max(first.link_limit, second.link_limit):
                self.pool.append(Candidate(genome, self.options.aspect, pair))

    def _keeps_region(self, child: Candidate, parent: Parent) -> bool:
        if self.options.keep is None:
            return True
        change = child.pixels - parent.shown.pixels
        return bool(np.sqrt(np.mean(change[inside(self.options.keep, SIDE)] ** 2)) <= _KEPT_DRIFT)

    def room_for_crosses(self) -> float:
        """Their share of the grid. Between parents that look alike there is little to show."""
        apart = float(distances(self.starts.flat, self.starts.flat).max())
        return float(np.interp(apart, (0.1, 0.3), (0.1, 0.6)))

    def resemblance(self, looks: Looks) -> Floats:
        """For each cross, how much it takes after the parent that it is less like."""
        form = np.abs(np.einsum("ik,jk->ij", looks.form, self.starts.form))
        likeness = form + 0.35 * np.exp(-distances(looks.colors, self.starts.colors) / 0.08)
        return np.array(
            [
                likeness[row, list(child.parents)].min() if len(child.parents) == 2 else -np.inf
                for row, child in enumerate(self.pool)
            ],
            np.float32,
        )

    def curate(self, crosses: int, goals: list[_Goal], seen: list[Candidate]) -> Shortlist:
        shortlist = Shortlist(self.pool, [parent.shown for parent in self.parents] + seen)
        looks = shortlist.looks
        if crosses:
            shortlist.take_varied(crosses, 3 * self.resemblance(looks) - looks.flaws, variety=0.8)

        lead = np.array([child.parents[0] if child.parents else 0 for child in self.pool])
        apart = distances(looks.flat, self.starts.flat)[np.arange(len(lead)), lead] + 1e-6
        change = looks.coarse - self.starts.coarse[lead]
        # A change that shows from across the room is one that a person can choose by.
        legible = np.sqrt((change**2).mean(axis=1)) / apart
        redrawn = 1 - np.einsum("ij,ij->i", looks.edges, self.starts.edges[lead])
        merit = -looks.flaws - 4 * np.maximum(0.17 - looks.busyness, 0)
        merits = {
            family: merit
            + (2 * np.minimum(redrawn, 0.6) if family is Family.FORM else 1.2 * legible)
            + 1.5 * np.array([self.families.get(child) is family for child in self.pool])
            for family in Family
        }
        headings, crowding = unit_rows(change), np.zeros(len(lead))
        unfilled = goals * crosses
        for index, distance, family in goals + unfilled[: crosses - len(shortlist.chosen)]:
            fit = 1.6 * np.abs(np.log(apart / distance)) + 3 * (lead != index)
            best = shortlist.take(merits[family] - fit - 2 * crowding)
            if best is not None:
                alike = np.maximum(np.einsum("ij,j->i", headings, headings[best]), 0)
                crowding = np.maximum(crowding, alike**2)
        return shortlist


def offspring(
    parents: Sequence[Genome],
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
    seen: Sequence[Genome] = (),
) -> list[Child]:
    """Like `breed`, but says which parents each child has, and repeats no picture in `seen`."""
    require_range("count", count, 1, MAX_COUNT)
    if not parents:
        raise OptionError("parents must hold at least one genome")
    rng = generator(seed, parents)
    brood = _Brood(parents, rng, options)
    pairs = [] if options.keep else list(permutations(range(len(parents)), 2))
    rng.shuffle(pairs)
    crosses = int(count * brood.room_for_crosses()) if pairs else 0
    subtle, wild = visible_range(options.strength)
    steps = np.linspace(wild**0.5, subtle**0.5, count - crosses) ** 2 if count > 1 else [subtle]
    goals = [
        _Goal(place % len(parents), float(distance) * _REACH[family], family)
        for place, (distance, family) in enumerate(zip(steps, cycle(_FAMILIES)))
    ]

    brood.add_crosses([pairs[i % len(pairs)] for i in range(_CROSSES_PER_TILE * crosses)], cancel)
    hopeless = all(
        contrast < BLANK or parent.start.grain > NOISY
        for contrast, parent in zip(brood.starts.contrast, brood.parents, strict=True)
    )
    passed_over = [Candidate(genome, options.aspect) for genome in seen]
    for effort in range(_ROUNDS):
        brood.add_mutants(goals * max(_MUTANTS_PER_TILE, 12 // len(goals)), effort, cancel)
        free = options.changes_shape and options.keep is None
        if not brood.pool or (free and effort >= (1 if hopeless else _ROUNDS - 1)):
            brood.pool += seeds(rng, options, 2 * count)
        shortlist = brood.curate(crosses, goals, passed_over)
        if len(shortlist.chosen) == count:
            break
    shortlist.fill_up(count)
    children = shortlist.candidates
    children += children[-1:] * (count - len(children))
    children.sort(key=lambda child: min(child.distance(each.shown) for each in brood.parents))
    return [Child(child.genome, child.parents) for child in children]


def breed(
    parents: Sequence[Genome],
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
) -> list[Genome]:
    """`count` new children of the parents, from the subtlest to the wildest."""
    children = offspring(parents, count, seed=seed, options=options, cancel=cancel)
    return [child.genome for child in children]
