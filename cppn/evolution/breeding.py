"""From picks to a grid: say what each tile is for, propose candidates, and keep the best."""

import math
import random
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from itertools import cycle, islice, permutations
from threading import Event
from typing import NamedTuple

import numpy as np

from cppn.errors import OptionError, require_range, stop_if_set
from cppn.evolution import crossover, proposing, seeding, styling
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.curation import Shortlist
from cppn.evolution.focusing import Focus, PartFocus, focus_on
from cppn.evolution.moves import look, motion
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.evolution.parents import Parent
from cppn.evolution.scoring import Candidate
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.styles.kit import Style

FIGURE_SHARE = 0.35
"""Of new pictures."""

_NEW_PICTURES_PER_TILE = 3
_SPARE_MUTANTS = 0.35  # for each tile
_CROSSES_PER_TILE = 3
_WORST_CROSS = 1.3  # in flaws
_BOLDER_EACH_ROUND = 1.3
_ROUNDS = 4
_PART_BOLDNESS = 2.0
_PART_SHARE = 0.55  # of the mutants of a picture that has parts
_LARGE_PARENT = 2000  # links, above which each tile gets one try, so that the grid still comes
_PALETTE_TRIES = 6

# At strengths 0, ½ and 1: the distances of the subtlest and the wildest form, and the shares of
# the grid that try another palette, another style, and another layout or symmetry.
_STRENGTHS = (0.0, 0.5, 1.0)
_SUBTLEST, _WILDEST = (0.1, 0.5, 0.8), (0.22, 1.0, 1.3)
_RECOLORED, _RESTYLED, _RECOMPOSED = (0.0, 0.13, 0.2), (0.0, 0.08, 0.2), (0.0, 0.03, 0.15)
_MILDEST_MOTION, _BOLDEST_MOTION = (0.0, 0.25, 0.7), (0.3, 1.0, 1.0)
_SUBTLE_COLORS = (0.9, 0.3, 0.0)  # of a grid that changes colour alone
_STRANGERS_CROSSED, _KIN_CROSSED = 0.6, 0.25  # between look-alikes there is less to show
_STRANGERS_APART = 0.25  # between thumbnails
_CROSSES_APART = 0.08


class Child(NamedTuple):
    genome: Genome
    parents: tuple[int, ...] = ()
    """Places in the list of parents."""


def generator(seed: int | None, parents: Sequence[Genome] = ()) -> random.Random:
    """The parents are part of the seed, so one seed never gives two lineages the same ids."""
    if seed is None:
        return random.Random()
    return random.Random(repr((int(seed), [(p.nodes, p.mode, p.palette.stops) for p in parents])))


def _at(strength: float, values: tuple[float, float, float]) -> float:
    return float(np.interp(strength, _STRENGTHS, values))


def styles_in_turn(rng: random.Random, options: Options, besides: str = "") -> Iterator[Style]:
    """Each style once before any comes again, and those with a larger share sooner."""
    while True:
        others = styling.styles_allowed(options, besides)
        if len(others) > 1:
            others.sort(key=lambda style: rng.expovariate(style.share))
        yield from others


def fresh_palette(
    rng: random.Random, style: Style, options: Options, used: set[Palette]
) -> Palette:
    drawn = (styling.palette_for(rng, style, options) for _ in range(_PALETTE_TRIES))
    palette = next((each for each in drawn if each not in used), None) or styling.palette_for(
        rng, style, options
    )
    used.add(palette)
    return palette


def add_new_pictures(
    shortlist: Shortlist, rng: random.Random, options: Options, cancel: Event | None
) -> None:
    """Fill the grid with pictures of many styles, some of them figures."""
    styles, used = styles_in_turn(rng, options), set[Palette]()
    share, start = {"any": FIGURE_SHARE, "full": 0, "figure": 1}[options.layout], rng.random()
    for _ in range(_ROUNDS * shortlist.missing):
        if not shortlist.missing:
            return
        stop_if_set(cancel)
        style, done = next(styles), start + share * len(shortlist.chosen)
        palette, figure = fresh_palette(rng, style, options, used), int(done + share) > int(done)
        symmetry = seeding.random_symmetry(rng, options, figure=figure)
        shortlist.take_best(
            proposing.new_picture(rng, options, style, palette, symmetry, with_a_figure=figure)
            for _ in range(_NEW_PICTURES_PER_TILE)
        )


def first_generation(
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
) -> list[Genome]:
    """A varied grid of new pictures."""
    require_range("count", count, 1, MAX_COUNT)
    rng, shortlist = generator(seed), Shortlist(count)
    add_new_pictures(shortlist, rng, options, cancel)
    shortlist.fill_up()
    rng.shuffle(shortlist.chosen)
    return [candidate.genome for candidate in shortlist.chosen]


def _distances(strength: float, count: int, effort: int) -> list[float]:
    subtlest, wildest = (_at(strength, ends) for ends in (_SUBTLEST, _WILDEST))
    distances = np.geomspace(subtlest, wildest, count) * _BOLDER_EACH_ROUND**effort
    return list(distances.tolist())


def _in_focus(
    focus: Focus,
    parent: Genome,
    count: int,
    options: Options,
    cancel: Event | None,
    seen: Sequence[Genome] = (),
) -> list[Genome]:
    """Up to `count` children, from the subtlest to the wildest."""
    shown = [Candidate(each, close_up=focus.view) for each in (parent, *seen)]
    shortlist = Shortlist(count, shown)
    for effort in range(_ROUNDS):
        for distance in _distances(options.strength, shortlist.missing, effort):
            stop_if_set(cancel)
            child = focus.child(distance)
            if child and child != parent and MEDIA[options.medium].has_room_for(child):
                candidate = Candidate(child, close_up=focus.view)
                # A change of motion does not show in a still.
                (shortlist.admit if options.change == "motion" else shortlist.offer)(candidate)
    shortlist.fill_up()
    return [each.genome for each in sorted(shortlist.chosen, key=shown[0].distance)]


def _focused_children(
    parents: Sequence[Genome],
    count: int,
    rng: random.Random,
    options: Options,
    cancel: Event | None,
    seen: Sequence[Genome],
) -> list[Child]:
    children = []
    for place, parent in enumerate(parents[:count]):
        share = len(range(place, count, len(parents)))
        parent = fitted_to_medium(parent, options.medium)
        if options.palette and options.palette != parent.palette:
            parent = styling.locked_to(parent, options.palette)
        found = _in_focus(focus_on(parent, options, rng), parent, share, options, cancel, seen)
        children += [Child(each, (place,)) for each in [*found, *[parent] * (share - len(found))]]
    return children


class _Brood:
    """The children of one grid, as they are found."""

    def __init__(
        self,
        parents: list[Parent],
        shortlist: Shortlist,
        rng: random.Random,
        options: Options,
        cancel: Event | None,
    ) -> None:
        self.parents, self.shortlist, self.rng = parents, shortlist, rng
        self.options, self.cancel = options, cancel
        self.is_large = max(each.genome.link_count for each in parents) > _LARGE_PARENT
        self._turns = cycle(parents)
        self._styles = {each: styles_in_turn(rng, options, each.genome.mode) for each in parents}

    def _tiles(self, share: float) -> Iterator[Parent]:
        """A parent for each tile of this share of the grid, while there is room."""
        for parent in islice(self._turns, int(share * self.shortlist.count + self.rng.random())):
            stop_if_set(self.cancel)
            if self.shortlist.missing:
                yield parent

    def _offer(self, *candidates: Candidate | None) -> None:
        self.shortlist.take_best(filter(None, candidates))

    def add_conformed_parents(self) -> None:
        """A parent that the options have changed is the first thing that the user wants to see."""
        for parent in self.parents:
            shown = parent.shown.genome
            if parent.genome.but(aspect=shown.aspect) != shown:
                self._offer(Candidate(parent.genome, (parent.place,)))

    def add_crosses(self) -> None:
        pairs = list(permutations(self.parents, 2))
        self.rng.shuffle(pairs)
        apart = max(first.shown.distance(second.shown) for first, second in pairs[:MAX_COUNT])
        share = np.interp(apart, (0, _STRANGERS_APART), (_KIN_CROSSED, _STRANGERS_CROSSED))
        tiles = math.ceil(share * self.shortlist.count)
        enough = len(self.shortlist.chosen) + tiles
        for pair in pairs[: max(tiles // 4, 1) if self.options.changes_shape else tiles]:
            self._offer(*crossover.exchanges(*pair))
        if not self.options.changes_shape:
            return
        tries = tiles if self.is_large else _CROSSES_PER_TILE * tiles
        for turn, pair in enumerate(islice(cycle(pairs), tries)):
            stop_if_set(self.cancel)
            if len(self.shortlist.chosen) >= enough:
                return
            typical = turn < len(pairs)
            if cross := crossover.cross(*pair, typical=typical):
                is_good = cross.merit > -_WORST_CROSS or typical or self.is_large
                if is_good and self.shortlist.nearest(cross) > _CROSSES_APART:
                    self._offer(cross)

    def add_surprises(self) -> None:
        """The few children that try another palette, style or composition."""
        strength, room = self.options.strength, self.shortlist.missing / self.shortlist.count
        for parent in self._tiles(room * _at(strength, _RECOLORED)):
            if tree.holds_anything(parent.genome):
                continue  # the palette is the whole picture's
            if child := proposing.mutant(parent, _at(strength, _SUBTLEST)):
                self._offer(proposing.in_other_colors(child.genome, parent))
        if self.options.style == "any":
            for parent in self._tiles(room * _at(strength, _RESTYLED)):
                # A drawing would be lost in a style that cuts it into cells.
                has_drawing = parent.genome.has_drawing
                clear = (each for each in self._styles[parent] if each.clarity or not has_drawing)
                self._offer(proposing.in_another_style(parent, next(clear)))
        if not self.is_large:
            for parent in self._tiles(room * _at(strength, _RECOMPOSED)):
                figure = self.rng.random() < FIGURE_SHARE
                self._offer(*(proposing.recomposed(parent, with_a_figure=figure) for _ in range(2)))

    def _mutants(self, parent: Parent, distances: list[float]) -> None:
        spare = 0 if self.is_large else math.ceil(_SPARE_MUTANTS * len(distances))
        mutants = []
        for distance in [*distances, *self.rng.choices(distances, k=spare)]:
            stop_if_set(self.cancel)
            mutants.append(proposing.mutant(parent, distance, tries=1 if self.is_large else 2))
        self.shortlist.take_at(distances, [each for each in mutants if each])

    def add_mutants(self, effort: int) -> None:
        distances = _distances(self.options.strength, self.shortlist.missing, effort)
        for index, parent in enumerate(self.parents[: len(distances)]):
            self._mutants(parent, distances[::-1][index :: len(self.parents)])

    def add_part_mutants(self, share: float) -> None:
        """Children in which one part varies, of the parents that have parts."""
        tiles: Counter[tuple[Parent, tree.Path]] = Counter()
        for parent in self._tiles(share * self.shortlist.missing / self.shortlist.count):
            if paths := [path for path, _ in tree.free_parts(parent.genome)]:
                tiles[parent, self.rng.choice(paths)] += 1
        for (parent, path), count in tiles.items():
            focus = PartFocus(parent.genome, path, self.options, self.rng)
            # Among whole pictures that vary, one part must change more to be seen to.
            bolder = replace(self.options, strength=min(_PART_BOLDNESS * self.options.strength, 1))
            add = self.shortlist.admit if focus.is_small else self.shortlist.offer
            for child in _in_focus(focus, parent.genome, count, bolder, self.cancel):
                add(Candidate(child, (parent.place,)))

    def add_colorings(self, effort: int) -> None:
        for parent in self._tiles(1):
            subtly = not effort and self.rng.random() < _at(self.options.strength, _SUBTLE_COLORS)
            self._offer(proposing.in_other_colors(parent.genome, parent, subtly=subtly))

    def add_stylings(self, effort: int) -> None:
        for parent in self._tiles(1):
            if self.options.style == "any":
                self._offer(
                    proposing.in_another_style(parent, next(self._styles[parent]), parts_too=True)
                )
            else:
                self._offer(
                    Candidate(
                        look.retuned(parent.genome, self.rng, 1 + effort / 2), (parent.place,)
                    )
                )


def _in_other_motions(
    parents: list[Parent], count: int, rng: random.Random, cancel: Event | None
) -> list[Child]:
    """Their still pictures are all their parents', so there is nothing to choose among."""
    children, strength = [], parents[0].options.strength
    mildest, boldest = (_at(strength, each) for each in (_MILDEST_MOTION, _BOLDEST_MOTION))
    for boldness, parent in zip(np.linspace(mildest, boldest, count).tolist(), cycle(parents)):
        stop_if_set(cancel)
        other = rng.choice(parents)
        lender = None if other is parent else other.genome
        places = tuple(dict.fromkeys((parent.place, other.place)))
        children.append(Child(motion.varied_anywhere(parent.genome, rng, boldness, lender), places))
    return children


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
    if options.path or (options.region and options.change != "motion"):
        return _focused_children(parents, count, rng, options, cancel, seen)
    ready = [Parent(genome, place, options, rng) for place, genome in enumerate(parents)]
    if options.change == "motion":
        return _in_other_motions(ready, count, rng, cancel)
    shortlist = Shortlist(count, [*(each.shown for each in ready), *map(Candidate, seen)])
    brood = _Brood(ready, shortlist, rng, options, cancel)
    if options.changes_shape and all(each.is_blank for each in ready):
        add_new_pictures(shortlist, rng, options, cancel)
    brood.add_conformed_parents()
    if len(ready) > 1:
        brood.add_crosses()
    if options.change == "both":
        brood.add_surprises()
    has_parts = options.changes_shape and any(each.genome.parts for each in ready)
    if has_parts:
        brood.add_part_mutants(_PART_SHARE)
    add_more = {"color": brood.add_colorings, "style": brood.add_stylings}.get(options.change)
    for effort in range(1 if brood.is_large else _ROUNDS):
        if shortlist.missing:
            (add_more or brood.add_mutants)(effort)
        if has_parts and effort:  # its parts may hide all that the host does
            brood.add_part_mutants(1)
    shortlist.fill_up(Candidate(ready[0].genome, (0,)))
    children = sorted(
        shortlist.chosen, key=lambda child: min(child.distance(each.shown) for each in ready)
    )
    return [Child(fitted_to_medium(c.genome, options.medium), c.parents) for c in children]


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
