"""Fills a grid with ways to make one picture a part of another."""

import random
from dataclasses import replace
from itertools import cycle, islice
from threading import Event

import numpy as np

from cppn.arrangements import ARRANGEMENTS
from cppn.errors import GenomeError, require_range, stop_if_set
from cppn.evolution.breeding import generator
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.curation import Shortlist
from cppn.evolution.growing import as_figure, as_motif, grown, subject_of
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.evolution.parents import conformed
from cppn.evolution.scoring import Candidate
from cppn.evolution.styling import locked_to, with_style
from cppn.model.genome import Genome
from cppn.rendering import Raster
from cppn.rendering.scene.layout import cuts, is_cut
from cppn.rendering.scene.picking import mask_of

_FIRST = ("one", "pair", "strata", "ring", "one", "strata")  # the plainest lead, and come most
_TRIES_PER_TILE = 3
_VEIL_ODDS = 0.3
_LOOKED_AT, _LOOKED_AROUND = 64, 2.5  # pixels a side, and times the frame
_MARGIN = 1.06


def _framed_whole(genome: Genome) -> Genome:
    """A figure that has outgrown its frame is shown from further off."""
    part = genome.parts[-1]
    if not genome.is_figure or genome.is_bare or is_cut(part) or part.arrangement == "flock":
        return genome
    raster = Raster(_LOOKED_AT, _LOOKED_AT, aspect=genome.aspect, reach=_LOOKED_AROUND)
    rows, columns = np.nonzero(mask_of(genome, (len(genome.parts) - 1,), raster))
    furthest = np.abs(2 * np.r_[rows, columns] + 1 - _LOOKED_AT).max(initial=0) + 1
    reach = _MARGIN * _LOOKED_AROUND * furthest / _LOOKED_AT
    if reach <= 1:
        return genome
    return genome.but(view=replace(genome.view, zoom=round(genome.view.zoom / reach, 4)))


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
    refusal = None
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
        child = fitted_to_medium(_framed_whole(child), options.medium)
        if len(child.family) > len(genome.family):
            shortlist.offer(
                Candidate(locked_to(child, options.palette) if options.palette else child)
            )
    if refusal and not shortlist.chosen:
        raise refusal
    shortlist.fill_up(Candidate(genome))
    return [each.genome for each in shortlist.chosen]
