"""Fills a grid with ways to make one picture a part of another."""

import random
from dataclasses import replace
from itertools import cycle, islice
from threading import Event

from cppn.arrangements import ARRANGEMENTS
from cppn.errors import GenomeError, require_range, stop_if_set
from cppn.evolution.chance import generator
from cppn.evolution.children.parents import conformed
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.growth import framing
from cppn.evolution.growth.growing import as_figure, as_motif, grown, subject_of
from cppn.evolution.judging.curation import Shortlist
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.evolution.styling import locked_to, with_style
from cppn.model.genome import Genome
from cppn.rendering.scene.layout import cuts

_FIRST = ("one", "pair", "strata", "ring", "one", "strata")  # the plainest lead, and come most
_TRIES_PER_TILE = 3
_VEIL_ODDS = 0.3


def _ways(rng: random.Random) -> list[str]:
    others = [name for name in ARRANGEMENTS if name not in _FIRST]
    rng.shuffle(others)
    return [*_FIRST, *others]


def combine(
    genome: Genome,
    motif: Genome,
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    cancel: Event | None = None,
) -> list[Genome]:
    """`count` pictures of the genome with the motif as one more part, in many arrangements."""
    require_range("count", count, 1, MAX_COUNT)
    rng = generator(seed, [genome, motif])
    genome = conformed(genome, replace(options.unfocused(), change="both"), rng)
    if options.style != "any":
        motif = with_style(motif, options.style)
    shortlist = Shortlist(count, [Candidate(genome)])
    refusal, reframes = None, framing.can_reframe(genome)
    for name in islice(cycle(_ways(rng)), max(_TRIES_PER_TILE * count, len(ARRANGEMENTS))):
        stop_if_set(cancel)
        if not shortlist.missing:
            break
        rule = ARRANGEMENTS[name]
        shaped = as_motif(motif, rule)
        if not rule.cuts_figures and rng.random() >= _VEIL_ODDS:
            shaped = as_figure(shaped)
        is_scenery = cuts(rule, shaped)
        try:
            child = grown(genome, shaped, rule, rng, () if is_scenery else subject_of(genome))
        except GenomeError as error:
            refusal = error
            continue
        child = fitted_to_medium(framing.reframed(child) if reframes else child, options.medium)
        if len(child.family) > len(genome.family):
            shortlist.offer(
                Candidate(locked_to(child, options.palette) if options.palette else child)
            )
    if refusal and not shortlist.chosen:
        raise refusal
    shortlist.fill_up(Candidate(genome))
    return [each.genome for each in shortlist.chosen]
