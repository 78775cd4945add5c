"""Children that differ in one part or one area alone. They are judged in a close-up of that."""

import random
from contextlib import suppress
from dataclasses import replace
from typing import Protocol

from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.children import areas, proposing
from cppn.evolution.children.parents import Parent
from cppn.evolution.growth import drawn
from cppn.evolution.growth.nursery import Nursery
from cppn.evolution.moves import look, motion, part
from cppn.evolution.options import Options, Region
from cppn.evolution.regions import centre_and_reach
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.view import View
from cppn.rendering.scene.picking import close_up, copy_under

_RESHAPING_ODDS, _RELAYING_ODDS = 0.7, 0.6
_RESTYLING_ODDS, _RECOLORING_ODDS = 0.15, 0.25  # at a distance of 1
_NEW_PATTERN_ODDS = 0.8  # likewise
_PART_ODDS, _PART_ODDS_ON_A_GROUND = 0.5, 0.8
_AREA_BOLDNESS = 1.5  # only some of the picture is free to change, and it is feathered


class Focus(Protocol):
    view: View | None
    """Where the difference shows."""

    def child(self, distance: float) -> Genome | None: ...


class PartFocus:
    def __init__(
        self, genome: Genome, path: tree.Path, options: Options, rng: random.Random
    ) -> None:
        self._genome, self._path, self._rng = genome, path, rng
        self._part = tree.part_at(genome, path)
        self.view: View | None = close_up(genome, path)
        # The palette is the whole picture's, so a part can only take its colours in another order.
        self._options = replace(options.for_a_part(), palette=genome.palette)
        if self._part.is_title and options.outline == "vary":
            self._options = replace(self._options, outline="hold")
        self._parent = Parent(self._part.genome, 0, replace(self._options, palette=None), rng)

    def _tries(self, change: str, odds: float) -> bool:
        wanted = self._options.change
        return wanted == change or (wanted == "both" and self._rng.random() < odds)

    def _varied(self, distance: float) -> Genome:
        parent, options, rng = self._parent, self._options, self._rng
        own = parent.genome
        if options.change == "motion":
            return motion.varied(own, rng, min(distance, 1), as_part=self._part)
        if own.is_plain and options.change != "color":
            style = drawn.style_among(self._genome, options, rng, own.outline)
            return drawn.patterned(own, style, rng, drawn.new_pattern(rng, options))
        is_drawn = options.changes_shape and drawn.is_placed_by_hand(self._part)
        if is_drawn and rng.random() < _NEW_PATTERN_ODDS * distance:  # all else is as it was drawn
            own = drawn.patterned(own, own.style, rng, drawn.new_pattern(rng, options))
        elif options.changes_shape and (is_drawn or rng.random() < _RESHAPING_ODDS):
            mutant = proposing.mutant(parent, distance)
            own = mutant.genome if mutant else own
        if self._tries("style", _RESTYLING_ODDS * distance):
            style = styling.random_style(rng, options, own.mode)
            own = styling.restyled(own, style, parent.probe.detail, rng)
        if self._tries("color", _RECOLORING_ODDS * distance) and own.style.uses_palette:
            own = look.rearranged(own, rng, options)
            if own.ink is not None and options.change == "color":
                own = own.but(ink=rng.randrange(1, len(self._genome.ink_stops)))
        is_new_look = own.look != parent.genome.look and own.style.uses_palette
        return styling.locked_to(own, self._genome.palette) if is_new_look else own

    def child(self, distance: float) -> Genome | None:
        with suppress(GenomeError):  # it has too many copies
            changed = replace(self._part, genome=self._varied(distance))
            is_unchanged = changed == self._part
            may_move = self._options.changes_shape and not drawn.is_placed_by_hand(changed)
            if may_move and (is_unchanged or self._rng.random() < _RELAYING_ODDS):
                changed = part.nudged(changed, self._rng, distance)
            return tree.with_part_at(self._genome, self._path, changed)
        return None


class _KeptFocus:
    view: View | None = None

    def __init__(
        self, genome: Genome, region: Region, options: Options, rng: random.Random
    ) -> None:
        genome, self._rng = areas.with_area(genome, region, kept=True), rng
        options = replace(options, change="shape", aspect=None)
        self._parent = Parent(genome, 0, options, rng)
        self._parts = [PartFocus(genome, path, options, rng) for path, _ in tree.free_parts(genome)]
        is_ground = genome.is_bare or not genome.figure
        self._part_odds = _PART_ODDS_ON_A_GROUND if is_ground else _PART_ODDS

    def child(self, distance: float) -> Genome | None:
        if self._parts and self._rng.random() < self._part_odds:
            return self._rng.choice(self._parts).child(distance)
        mutant = proposing.mutant(self._parent, _AREA_BOLDNESS * distance)
        return mutant.genome.but(look=self._parent.genome.look) if mutant else None


class _ChangedFocus:
    def __init__(
        self, genome: Genome, region: Region, options: Options, rng: random.Random
    ) -> None:
        self._genome = genome = areas.with_area(genome, region, kept=False)
        (centre, reach), frame = centre_and_reach(genome, region), genome.frame
        point = frame.point(centre)
        self.view: View | None = View(
            point.real, point.imag, min(frame.zoom / reach, 1e30), frame.rotation
        )
        own = genome.areas[-1].genome
        if not genome.symmetry.pattern:  # so that what is new has the area's own scale
            own = own.but(view=self.view)
        self._parent = Parent(own, 0, replace(options, change="shape", aspect=None), rng)

    def child(self, distance: float) -> Genome | None:
        if mutant := proposing.mutant(self._parent, _AREA_BOLDNESS * distance):
            *others, area = self._genome.areas
            with suppress(GenomeError):
                return self._genome.but(areas=(*others, replace(area, genome=mutant.genome)))
        return None


class _GrowingFocus:
    """The new part is within the one that is named, or within the area, or outside a kept one."""

    def __init__(self, genome: Genome, options: Options, rng: random.Random) -> None:
        self.view = close_up(genome, options.path) if options.path else None
        if options.keep:
            genome = areas.with_area(genome, options.keep, kept=True)
        self._nursery = Nursery(genome, options, rng)

    def child(self, distance: float) -> Genome | None:
        return self._nursery.settled(self._nursery.sprouter.any_child())


def focus_on(genome: Genome, options: Options, rng: random.Random) -> Focus:
    """For options that name a part or mark an area."""
    if options.change == "grow":
        return _GrowingFocus(genome, options, rng)
    if options.keep:
        return _KeptFocus(genome, options.keep, options, rng)
    if not options.only:
        return PartFocus(genome, options.path, options, rng)
    if copy := copy_under(genome, centre_and_reach(genome, options.only)[0]):
        return PartFocus(genome, copy.path, options, rng)
    return _ChangedFocus(genome, options.only, options, rng)
