"""A parent made ready to breed from, and the odds of each move."""

import random
from collections.abc import Callable
from enum import Enum, auto
from functools import cached_property, partial

from cppn.evolution import color_moves, shape_moves
from cppn.evolution.draft import Draft
from cppn.evolution.judging import Candidate
from cppn.evolution.keeping import NODES_ADDED, add_mask, vary_outside
from cppn.evolution.options import Options
from cppn.evolution.pruning import shrunk, trimmed
from cppn.model.color import Palette
from cppn.model.editing import with_palette
from cppn.model.genome import MAX_NODES as GENOME_LIMIT
from cppn.model.genome import Genome
from cppn.model.symmetry import with_symmetry
from cppn.palettes import of_genome

Move = Callable[[Draft, float], None]

MAX_NODES = 64
"""No child has more, unless a parent did."""
LINKS_PER_NODE = 5
_TRIM_ABOVE = 22
_TRIM_TOLERANCE = 0.008
_GROWTH_ENDS = 44


class Family(Enum):
    """What a child changes. Every grid has some of each, since people want each."""

    FORM = auto()
    LIGHT = auto()
    COLOR = auto()


_RESHAPING: dict[Move, float] = {
    shape_moves.reweigh: 2.4,
    shape_moves.rescale: 1.2,
    shape_moves.move_plane: 1.6,
    shape_moves.cut_link: 0.5,
    shape_moves.add_link: 0.8,
    shape_moves.retune: 0.7,
}
_GROWING: dict[Move, float] = {
    shape_moves.add_node: 1.2,
    shape_moves.swap_function: 1.0,
    shape_moves.ripple: 1.0,
    shape_moves.refinish: 0.9,
}
_RECOLORING: dict[Move, float] = {
    color_moves.dye: 3.2,
    color_moves.new_palette: 2.2,
    color_moves.turn_hues: 0.9,
    color_moves.regrade: 0.6,
    color_moves.accent: 0.5,
    color_moves.slide_stops: 0.3,
    color_moves.iridesce: 0.3,
    color_moves.reverse: 0.1,
}


def _conformed(genome: Genome, options: Options) -> Genome:
    """The parent under the chosen symmetry and palette."""
    if options.keep is not None:
        return genome  # either would change the kept part
    if options.changes_shape and (symmetry := options.chosen_symmetry()) is not None:
        genome = with_symmetry(genome, symmetry)
    if options.palette is not None:
        return with_palette(genome, options.palette)
    return genome if options.changes_shape else with_palette(genome, genome.palette)


class Parent:
    def __init__(self, genome: Genome, options: Options, rng: random.Random) -> None:
        self.shown = self.start = Candidate(genome, options.aspect)
        if (conformed := _conformed(genome, options)) != genome:
            self.start = Candidate(conformed, options.aspect)
        self.draft = Draft(conformed, options, rng)
        self.node_limit = max(MAX_NODES, len(self.draft.nodes) + len(self.draft.symmetry.nodes))
        self.link_limit = max(LINKS_PER_NODE * MAX_NODES, conformed.link_count + 3)
        if options.keep is not None:
            # Any other move, and any trimming, could reach the kept part.
            gated: Move = partial(vary_outside, mask=add_mask(self.draft, options.keep))
            self._moves = {Family.FORM: {gated: 1.0}}
            self.node_limit += NODES_ADDED
            self.link_limit += LINKS_PER_NODE * 2 * NODES_ADDED
            return
        size = len(self.draft.nodes)
        if options.changes_shape and size > _TRIM_ABOVE:
            urgency = 1 + 2 * min(size / _GROWTH_ENDS, 1) ** 4 * options.strength
            self.draft = trimmed(self.draft, self.start, urgency * _TRIM_TOLERANCE)
        self._moves = self._free_moves()

    def _free_moves(self) -> dict[Family, dict[Move, float]]:
        draft, moves = self.draft, {}
        options = draft.options
        if options.changes_shape:
            room = max(0.15, min(1, (_GROWTH_ENDS - len(draft.nodes)) / 10))
            moves[Family.FORM] = _RESHAPING | {move: odds * room for move, odds in _GROWING.items()}
            if options.symmetry == "any":
                moves[Family.FORM][shape_moves.refold] = 0.35
            moves[Family.LIGHT] = {
                shape_moves.add_figure: 3 * room,
                shape_moves.retone: 1,
                shape_moves.relevel: 0.5,
            }
        if options.changes_color and draft.mode == "palette":
            moves[Family.COLOR] = _RECOLORING
            if options.changes_shape and "tanh" in options.functions:
                moves[Family.LIGHT][color_moves.paint] = 1.2 * room
        return moves

    def any_move(self, rng: random.Random, family: Family) -> Move:
        """A move of this family, or of another where the options rule it out."""
        odds = self._moves.get(family) or next(iter(self._moves.values()))
        return rng.choices(list(odds), list(odds.values()))[0]

    @cached_property
    def stock(self) -> Draft:
        """For grafting, which needs one tone output. In another mode it borrows its own colours."""
        if self.draft.mode == "palette":
            return self.draft
        room = shrunk(self.draft, GENOME_LIMIT // 2).finish()
        return Draft(with_palette(room, self.palette), self.draft.options, self.draft.rng)

    @cached_property
    def half(self) -> Draft:
        """Small enough to be joined to another."""
        return shrunk(self.stock, self.node_limit // 2 - len(self.stock.symmetry.nodes))

    @cached_property
    def palette(self) -> Palette:
        return of_genome(self.shown.genome)
