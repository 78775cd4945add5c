"""A pick made ready to breed from: under the options, and measured."""

import random
from functools import cached_property

from cppn.evolution.children.areas import released
from cppn.evolution.children.following import Lean
from cppn.evolution.conforming import fitted_to_medium, within_limits
from cppn.evolution.drafting.draft import Draft
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate, flaws
from cppn.evolution.moves.figure import give_figure
from cppn.evolution.options import Options
from cppn.evolution.styling import locked_to, with_style
from cppn.model.editing import with_palette, with_symmetry
from cppn.model.genome import Genome
from cppn.model.tree import throughout
from cppn.palettes import of_genome

MOST_BRED_NODES = 64
"""No child has more free nodes, unless its parent did."""


def relevelled(changed: Genome, original: Genome) -> Genome:
    """After a change of framing, fields with the ranges that they had."""
    return Probe(changed).levelled(Probe(original, level_figure=False).ranges)


def with_figure(genome: Genome, options: Options, rng: random.Random) -> Genome:
    genome = genome.but(areas=())
    draft = Draft(genome, options, rng)
    give_figure(draft)
    if not genome.style.uses_palette:
        draft.base = genome.but(palette=of_genome(genome))  # for the ground
    return relevelled(draft.finish(), genome)


def without_figure(genome: Genome) -> Genome:
    bare = genome.but(figure=None, areas=())
    return relevelled(bare.but(nodes=bare.live_nodes), genome)


def _reshaped(genome: Genome, options: Options, rng: random.Random) -> Genome:
    original = genome
    symmetry = options.chosen_symmetry()
    if symmetry is not None and symmetry.name != genome.symmetry.name:
        genome = with_symmetry(genome, symmetry)
        genome = genome.but(aspect=options.aspect or genome.aspect)
        # A bred figure lay on the old fold.
        if genome.figure and not (genome.figure.is_drawn or genome.is_scattered):
            genome = with_figure(genome.but(figure=None), options, rng)
        genome = relevelled(genome, original)
    if options.layout == "figure" and not genome.figure:
        return with_figure(genome, options, rng)
    # A picture's parts stand on its figure, or on the bare ground that that leaves.
    can_lose_it = genome.figure and not (genome.parts or options.change == "grow")
    return without_figure(genome) if options.layout == "full" and can_lose_it else genome


def _conformed(genome: Genome, options: Options, rng: random.Random) -> Genome:
    genome = released(genome).but(aspect=options.aspect or genome.aspect)
    if options.style != "any":
        genome = throughout(genome, lambda one: with_style(one, options.style), spare_held=True)
    if options.changes_shape or options.change == "grow":
        genome = _reshaped(genome, options, rng)
    genome = fitted_to_medium(genome, options.medium)
    if options.palette is not None:
        return locked_to(genome, options.palette)
    if options.change == "color" and not genome.style.uses_palette:
        return with_palette(genome, of_genome(genome))
    return genome


def conformed(genome: Genome, options: Options, rng: random.Random) -> Genome:
    """The parent in the chosen format, symmetry, layout, style, medium and palette."""
    if options.is_focused:
        return genome  # any of those would change what must stay
    return within_limits(genome, lambda each: _conformed(each, options, rng))


class Parent:
    def __init__(
        self,
        genome: Genome,
        place: int,
        options: Options,
        rng: random.Random,
        *,
        ready: Genome | None = None,
    ) -> None:
        """`ready` is the genome under the options, if that has been made already."""
        self.place, self.options, self.rng = place, options, rng
        self.shown, self.lean = Candidate(genome), Lean()
        self.genome = ready or conformed(genome, options, rng)
        if self.genome.live_count < len(self.genome.nodes):
            self.genome = self.genome.but(nodes=self.genome.live_nodes)
        self.probe = Probe(self.genome, level_figure=False)

    @property
    def is_blank(self) -> bool:
        return self.probe.is_blank and not (self.genome.figure or self.genome.parts)

    @cached_property
    def merit(self) -> float:
        """What a child that was just as clean would have."""
        return -flaws(self.probe, self.probe.detail, self.probe.roughness)

    @cached_property
    def draft(self) -> Draft:
        draft = Draft(self.genome, self.options, self.rng)
        draft.leave_room_to_move()
        return draft

    @property
    def node_limit(self) -> int:
        held = sum(node.held for node in self.genome.nodes)
        return max(MOST_BRED_NODES + held, len(self.draft.nodes))
