"""Gives a picture one more part of its own making, anywhere in its tree."""

import math
import random
from contextlib import suppress
from dataclasses import replace
from functools import cached_property

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Arrangement, Lies
from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.conforming import thinnings, with_part_fitted
from cppn.evolution.growth import dressing, growing, motifs, scenery, siting
from cppn.evolution.growth.briefing import ROUND, brief_for, must_fold
from cppn.evolution.growth.perches import Perch, odds_of, perches_of
from cppn.evolution.growth.terrain import Footprint
from cppn.evolution.odds import chosen
from cppn.evolution.options import Options
from cppn.media import MEDIA, Medium
from cppn.model import tree
from cppn.model.canvas import Canvas
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.rendering.scene.layout import is_cut

_TURN_TAKEN = 0.11  # of a genome's odds, spent each time that a grid tries an arrangement on it
_LEAST_KEPT, _NEVER_NONE = 0.2, 0.002
_PLAIN_ARRANGEMENTS = ("one", "pair", "ring")
_SHARE_OF_COPIES = 0.15  # of those that a medium takes
_SKY_ODDS = 0.035
_SHARED_MOTIF_ODDS = 0.25
_RIM, _RIMS = 0.009, (0.012, 0.13)  # where the picture's half-height is 1; and of a copy's length
_VARIETIES = (0, 0, 0.19, 0.19, 0.38)  # each 0.2 is one more turn of the inks, to be traced


def with_values(part: Part, **values: float) -> Part:
    """Any that its arrangement lacks are left out."""
    given = (each for each in part.rule.parameters if each.name in values)
    return part.with_parameters(**{each.name: each.position(values[each.name]) for each in given})


def with_rim(part: Part, length: float) -> Part:
    """About as thick on a large copy as on a small one."""
    return with_values(part, rim=min(max(_RIM / max(length, _RIM), _RIMS[0]), _RIMS[1]))


def _modest(part: Part, medium: Medium) -> Part:
    """With few enough copies to leave the medium room for more parts, or else as few as can be."""
    most = _SHARE_OF_COPIES * (medium.most_copies or math.inf)
    for each in thinnings(part):
        if each.most_copies(Canvas()) <= most:
            break
    return each


class Sprouter:
    """Makes any number of children of one picture, and varies where and what they grow."""

    def __init__(
        self, genome: Genome, options: Options, rng: random.Random, *, keeps_frame: bool = False
    ) -> None:
        self.genome, self._options, self._rng = growing.with_own_palette(genome), options, rng
        self.keeps_frame, self._sky_odds = keeps_frame, _SKY_ODDS

    @cached_property
    def perches(self) -> list[Perch]:
        return perches_of(self.genome, self._options.path, keeps_frame=self.keeps_frame)

    @cached_property
    def _odds(self) -> dict[tuple[Perch, str], float]:
        return odds_of(self.perches[:1] if self._options.only else self.perches, self._options)

    def _next_way(self) -> tuple[Perch, Arrangement]:
        perch, name = way = chosen(self._odds, self._rng)
        # A figure has room for many pairs. Open ground has room for one horizon.
        left = self._odds[way] - _TURN_TAKEN if perch.terrain.host.has_outline else 0
        self._odds[way] = max(left, _LEAST_KEPT * self._odds[way], _NEVER_NONE)
        return perch, ARRANGEMENTS[name]

    def motif_for(self, perch: Perch, footprint: Footprint, position: int) -> Genome:
        terrain, options, rng = perch.terrain, self._options, self._rng
        if footprint.part.rule.cuts_figures:
            return scenery.new_bands(self.genome, options, rng)
        kin = [
            each.part.genome.alone
            for each in terrain.footprints
            if each.part.genome.is_figure
            and each.part.genome.symmetry.mirror
            and each.part != footprint.part
            and max(each.width, footprint.width) < ROUND
        ]
        if kin and not must_fold(footprint) and rng.random() < _SHARED_MOTIF_ODDS:
            return rng.choice(kin)
        backdrop, parts = terrain.backdrop(footprint, position), len(self.genome.family) - 1
        brief = brief_for(footprint, footprint.length * perch.scale, backdrop, parts, rng)
        host = tree.genome_at(self.genome, perch.path)
        return motifs.new_motif(host, self.genome, brief, options, rng)

    def _finished(self, perch: Perch, placing: siting.Placing, motif: Genome | None) -> Part:
        footprint = placing.footprint
        motif = motif or self.motif_for(perch, footprint, placing.position)
        part = replace(footprint.part, genome=motif)
        if part.rule.cuts_figures:
            return part
        if footprint.count == 1 and not perch.terrain.host.has_outline:
            return with_values(part, rim=0)
        part = with_rim(part, footprint.length * perch.scale)
        return with_values(part, variety=self._rng.choice(_VARIETIES))

    def _holding(self, path: tree.Path, position: int, part: Part) -> Genome | None:
        medium = MEDIA[self._options.medium]
        with suppress(GenomeError):
            return with_part_fitted(self.genome, path, position, _modest(part, medium), medium)
        return None

    def _can_have_a_sky(self) -> bool:
        genome, options = self.genome, self._options
        has_one = any(is_cut(part) and not part.rule.is_endless for part in genome.parts)
        is_wanted = options.layout != "figure" and not options.is_focused
        return is_wanted and genome.is_figure and not (genome.is_bare or has_one)

    def any_child(self, motif: Genome | None = None) -> Genome | None:
        """None if no good place was found."""
        options, rng = self._options, self._rng
        if not self.perches:
            return None
        if motif is None and self._can_have_a_sky() and rng.random() < self._sky_odds:
            self._sky_odds *= _LEAST_KEPT
            return self._holding((), 0, scenery.new_sky(self.genome, options, rng))
        perch, rule = self._next_way()
        return self.child(rule, within=perch.path, motif=motif)

    def anywhere_in_view(self) -> Genome | None:
        """For a picture that is framed too oddly for any good place to be found."""
        options, rng = self._options, self._rng
        style = dressing.style_for(self.genome, options)
        rule = ARRANGEMENTS[rng.choice(_PLAIN_ARRANGEMENTS)]
        motif = styling.restyled(growing.as_motif(self.genome, rule).alone.but(motion=None), style)
        with suppress(GenomeError):
            grown = growing.grown(self.genome, growing.as_figure(motif), rule, rng)
            return grown if MEDIA[options.medium].has_room_for(grown) else None
        return None

    def child(
        self,
        rule: Arrangement,
        *,
        within: tree.Path = (),
        lies: Lies | None = None,
        motif: Genome | None = None,
    ) -> Genome | None:
        """Likewise, in this arrangement."""
        options, rng = self._options, self._rng
        if (perch := next((each for each in self.perches if each.path == within), None)) is None:
            return None
        if options.only:
            placing = siting.placing_in(self.genome, perch, rule, options.only, rng)
        else:
            placing = siting.placing_on(self.genome, perch, rule, options, rng, lies)
        if placing is None:
            return None
        return self._holding(within, placing.position, self._finished(perch, placing, motif))
