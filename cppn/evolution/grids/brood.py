"""The children of one grid, as they are found."""

import math
import random
from collections.abc import Callable, Iterator
from itertools import chain, cycle, islice, permutations
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.evolution.chance import in_turn, styles_in_turn
from cppn.evolution.children import crossover, proposing
from cppn.evolution.children.auditioning import DRAFTS_PER_TILE, Audition
from cppn.evolution.children.following import Shares, at_strength, distances_for, shares_for
from cppn.evolution.children.parents import Parent
from cppn.evolution.growth import dressing, grafting
from cppn.evolution.growth.nursery import Nursery
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate, closer_look
from cppn.evolution.moves import look
from cppn.evolution.odds import chosen, rounded
from cppn.evolution.options import MAX_COUNT, Options
from cppn.model import tree
from cppn.palettes import of_genome
from cppn.palettes.tones import in_same_tones
from cppn.rendering.renderer import on_all_cores
from cppn.styles.kit import Style

_TRIES_PER_TILE = 3
_WORST_CROSS, _WORST_MUTANT = 1.3, 0.6  # in flaws
_LARGE_PARENT = 2000  # links, above which each tile gets one try, so that the grid still comes
_SUBTLE_COLORS = (0.9, 0.3, 0.0)  # of a grid that changes colour alone, at strengths 0, ½ and 1
_STRANGERS_CROSSED, _KIN_CROSSED = 0.65, 0.3  # between look-alikes there is less to show
_STRANGERS_APART = 0.25  # between thumbnails
_KIN_DISCOUNT = 0.3
_CROSSES_APART = 0.06
_GRAFTED_SHARES = (0.4, 0.6, 0.7)  # of the crosses, when none, one or both have parts
_OTHERS_COLORS_ODDS = 0.35
_FIGURE_ODDS = 0.35  # for a child that is composed anew
# Of the children that are left, those that vary the picture's own network, and not a part.
_OWN_SHARE_OF_A_GROUND = 0.17
_OWN_SHARES_OF_A_FIGURE = ((0.0, 0.3, 1.0), (0.08, 0.27, 0.45))  # by how much of it shows
_BOLDER_AMONG_PARTS, _WILDEST = 1.7, 1.15
_USUAL_DISTANCE = 0.42  # of form, at which a part is changed with a boldness of 1


def _apart(first: Parent, second: Parent) -> float:
    """Bold inks can make the smallest change of form look large."""
    are_kin = first.genome.outputs == second.genome.outputs
    return first.shown.distance(second.shown) * (_KIN_DISCOUNT if are_kin else 1)


class Brood:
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
        self._styles = {each: self._other_styles(each) for each in parents}
        self._nurseries = {p: Nursery(p.genome, options, rng, (p.place,)) for p in parents}

    def _other_styles(self, parent: Parent) -> Iterator[Style]:
        if self.options.change == "both":
            return in_turn(dressing.other_styles(parent.genome, self.options), self.rng)
        return styles_in_turn(self.rng, self.options, parent.genome.mode)

    def _each_tile(self) -> Iterator[Parent]:
        """A parent for each tile of the grid, while there is room."""
        for parent in islice(self._turns, self.shortlist.count):
            stop_if_set(self.cancel)
            if self.shortlist.missing:
                yield parent

    def _offer(self, *candidates: Candidate | None) -> bool:
        return self.shortlist.take_best(filter(None, candidates))

    def _fill(self, tiles: float, make: Callable[[], Candidate | None]) -> None:
        left = min(rounded(tiles, self.rng), self.shortlist.missing)
        for _ in range(_TRIES_PER_TILE * left):
            stop_if_set(self.cancel)
            if left and self._offer(make()):
                left -= 1

    def add_conformed_parents(self) -> None:
        """A parent that the options have changed is the first thing that the user wants to see."""
        for parent in self.parents:
            shown = parent.shown.genome
            if parent.genome.but(aspect=shown.aspect) != shown:
                self._offer(Candidate(parent.genome, (parent.place,)))

    # Two parents.

    def _graft(self, host: Parent, other: Parent, graft: grafting.Graft) -> Candidate | None:
        rng, options = self.rng, self.options
        child = grafting.grafted(graft, host.genome, other.genome, options, rng)
        if (child := self._nurseries[host].settled(child, nearer=True)) is None:
            return None
        is_free = options.change == "both" and not (options.palette or tree.holds_anything(child))
        if is_free and rng.random() < _OTHERS_COLORS_ODDS:
            child = in_same_tones(child, [of_genome(other.genome)], rng)
        return Candidate(child, (host.place, other.place))

    def _add_grafts(self, pairs: list[tuple[Parent, Parent]], tiles: int) -> None:
        odds = {
            (host, other, graft): each
            for host, other in pairs[: max(tiles, 2)]
            for graft, each in grafting.grafts_of(host.genome, other.genome, self.options).items()
        }

        def make() -> Candidate | None:
            way = chosen(odds, self.rng)
            odds[way] /= 5
            return self._graft(*way)

        self._fill(tiles if odds else 0, make)

    def _add_blends(self, pairs: list[tuple[Parent, Parent]], enough: int) -> None:
        """Of their own networks, which bare ground does not show."""
        pairs = [
            (first, second)
            for first, second in pairs
            if not (first.genome.is_bare or second.genome.is_bare)
            and first.genome.nodes != second.genome.nodes
        ]
        tiles = enough - len(self.shortlist.chosen)
        tries = max(tiles if self.is_large else _TRIES_PER_TILE * tiles, 0)
        for turn, pair in enumerate(islice(cycle(pairs), tries)):
            stop_if_set(self.cancel)
            if len(self.shortlist.chosen) >= enough:
                return
            typical = turn < len(pairs)
            cross = crossover.cross(*pair, typical=typical)
            if cross and (cross.merit > -_WORST_CROSS or typical or self.is_large):
                cross = self._settled(pair[0], cross)
                if cross and self.shortlist.nearest(cross) > _CROSSES_APART:
                    self._offer(cross)

    def add_crosses(self) -> None:
        pairs = list(permutations(self.parents, 2))
        self.rng.shuffle(pairs)
        apart = max(_apart(*pair) for pair in pairs[:MAX_COUNT])
        share = np.interp(apart, (0, _STRANGERS_APART), (_KIN_CROSSED, _STRANGERS_CROSSED))
        tiles = math.ceil(share * self.shortlist.count)
        enough = len(self.shortlist.chosen) + tiles
        for pair in pairs[: max(tiles // 6, 1) if self.options.changes_shape else tiles]:
            self._offer(*crossover.exchanges(*pair))
        if self.options.changes_shape:
            with_parts = min(sum(bool(each.genome.parts) for each in self.parents), 2)
            self._add_grafts(pairs, round(_GRAFTED_SHARES[with_parts] * tiles))
            self._add_blends(pairs, enough)
            self._add_grafts(pairs, max(enough - len(self.shortlist.chosen), 0))

    # One parent.

    def _settled(self, parent: Parent, child: Candidate | None) -> Candidate | None:
        if child is None or not child.genome.parts:
            return child
        genome = self._nurseries[parent].settled(child.genome, nearer=True)
        return Candidate(genome, child.parents, child.merit) if genome else None

    def _grown(self, parent: Parent) -> Candidate | None:
        child = self._nurseries[parent].grown()
        return child if child and child.merit > 0 else None

    def _recolored(self, parent: Parent) -> Candidate | None:
        if tree.holds_anything(parent.genome):
            return None  # the palette is the whole picture's
        if parent.genome.parts:
            return proposing.in_other_colors(parent.genome, parent)
        subtlest, _ = distances_for(self.options.strength, 2, step=parent.lean.step)
        child = proposing.mutant(parent, subtlest, tries=1)
        return child and proposing.in_other_colors(child.genome, parent)

    def _restyled(self, parent: Parent) -> Candidate:
        return proposing.in_another_style(parent, next(self._styles[parent]), parts_too=True)

    def _recomposed(self, parent: Parent) -> Candidate | None:
        return proposing.recomposed(parent, with_a_figure=self.rng.random() < _FIGURE_ODDS)

    def _stirred(self, parent: Parent) -> Candidate:
        return Candidate(look.stirred_or_stilled(parent.genome, self.rng), (parent.place,))

    def add_leaps(self) -> None:
        """The children that gain or lose a part, or try another palette, style or composition."""
        tiles = self.shortlist.missing / len(self.parents)
        for parent in self.parents:
            shares = shares_for(
                parent.genome, self.options, parent.lean, self._nurseries[parent].din
            )
            self._add_leaps_of(parent, Shares(*(tiles * share for share in shares)))

    def _add_leaps_of(self, parent: Parent, tiles: Shares) -> None:
        self._fill(tiles.grown, lambda: self._grown(parent))
        self._fill(tiles.lost, self._nurseries[parent].simplified)
        self._fill(tiles.recolored, lambda: self._recolored(parent))
        if self.options.style == "any":
            self._fill(tiles.restyled, lambda: self._restyled(parent))
        self._fill(tiles.hushed, self._nurseries[parent].hushed)
        self._fill(tiles.stirred, lambda: self._stirred(parent))
        if not (self.is_large or parent.genome.parts):
            self._fill(tiles.recomposed, lambda: self._recomposed(parent))

    def _add_mutants(self, parent: Parent, distances: list[float]) -> None:
        if parent.genome.parts:  # they stay as they are, so the rest must change more to be seen
            distances = [min(_BOLDER_AMONG_PARTS * each, max(each, _WILDEST)) for each in distances]
        audition = Audition(parent, distances, 1 if self.is_large else DRAFTS_PER_TILE)
        tiles = [self._tried_in_turn(parent, audition.at(each)) for each in distances]
        firsts = [next(each, None) for each in tiles]
        if parent.genome.style.has_marks:
            # Nearly all of these win, and placing is most of the wait.
            on_all_cores(closer_look, [each.genome for each in firsts if each])
        for first, others in zip(firsts, tiles, strict=True):
            stop_if_set(self.cancel)
            any(map(self._offer, chain([first], others)))

    def _tried_in_turn(
        self, parent: Parent, children: Iterator[Candidate]
    ) -> Iterator[Candidate | None]:
        """Those that are much worse than their parent come last."""
        flawed = []
        for child in children:
            stop_if_set(self.cancel)
            if child.merit < parent.merit - _WORST_MUTANT:
                flawed.append(child)
            else:
                yield self._settled(parent, child)
        yield from (self._settled(parent, child) for child in flawed)

    def _add_part_mutants(self, parent: Parent, distances: list[float]) -> None:
        for distance in distances:
            stop_if_set(self.cancel)
            self._offer(*self._nurseries[parent].varied(distance / _USUAL_DISTANCE))

    def _own_share(self, parent: Parent) -> float:
        genome = parent.genome
        if next(tree.free_parts(genome), None) is None:
            return 1.0
        if genome.is_bare:
            return 0.0
        if not genome.is_figure:
            return _OWN_SHARE_OF_A_GROUND
        return float(np.interp(self._nurseries[parent].own_share, *_OWN_SHARES_OF_A_FIGURE))

    def add_mutants(self, effort: int) -> None:
        missing, count = self.shortlist.missing, len(self.parents)
        for index, parent in enumerate(self.parents[:missing]):
            tiles, share = len(range(index, missing, count)), self._own_share(parent)
            own = tiles if share == 1 else rounded(share * tiles, self.rng)
            for add, number in ((self._add_mutants, own), (self._add_part_mutants, tiles - own)):
                if number:
                    add(
                        parent,
                        distances_for(self.options.strength, number, effort, parent.lean.step),
                    )

    def add_colorings(self, effort: int) -> None:
        for parent in self._each_tile():
            odds = 0 if effort else at_strength(self.options.strength, _SUBTLE_COLORS)
            subtly = self.rng.random() < odds
            self._offer(proposing.in_other_colors(parent.genome, parent, subtly=subtly))

    def add_stylings(self, effort: int) -> None:
        for parent in self._each_tile():
            if self.options.style == "any":
                # Each style has its turn before any has two, however faint it is here.
                (self._offer if effort else self.shortlist.admit)(self._restyled(parent))
            else:
                retuned = look.retuned(parent.genome, self.rng, 1 + effort / 2)
                self._offer(Candidate(retuned, (parent.place,)))

    def add_growths(self, effort: int) -> None:
        """In the end, a part that hardly shows is better than none."""
        for parent in self._each_tile():
            nursery = self._nurseries[parent]
            child = nursery.grown() if effort > 1 else self._grown(parent)
            if child is None and effort > 2:
                child = nursery.grown_anywhere()
            self._offer(child)
