"""Relatives of one picture that can hang beside it: the same style, colours and parts."""

import math
import random
from dataclasses import replace

import numpy as np

from cppn.errors import GenomeError, OptionError
from cppn.evolution.children import proposing
from cppn.evolution.children.parents import Parent
from cppn.evolution.grids.focusing import PartFocus
from cppn.evolution.judging.scoring import Candidate, contrast_of
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part

# A relative that strays this far from the original, in any one way, is at the limit.
_AMOUNT_FACTORS = {"contrast": 1.35, "busyness": 1.5, "edges": 1.6, "heart": 1.6}
_FEWER_HUES = 1.7
_COLOR_SHIFT = 0.6  # of the mean colour, in the original's contrasts
_EMPTIER = 0.16  # of the picture
_CUT_OFF = 0.015  # of a rim that was clear

_LEVEL = 0.03  # colours that differ less are one
_OFF_GROUND = 0.1
_FAINT = 0.01

_HOST_BOLDNESS = 0.8  # of a picture with parts, whose changes add to its own
_NEW_PARTS = 2  # in each relative. Its other parts are those of earlier ones, in a new mix
_PART_TRIES = 3
_LONGEST_STEP = 0.3  # of an arrangement's slider: any further, and a sea may become reeds
_WATCHED_PARTS = 4
_LEAST_SHOWING = 0.55  # of what a part adds to the original


class _Manner:
    """What a picture is like, wherever its shapes lie."""

    def __init__(self, candidate: Candidate) -> None:
        pixels = candidate.pixels
        across, down = pixels[1:, 1:] - pixels[1:, :-1], pixels[1:, 1:] - pixels[:-1, 1:]
        steps, margin = (np.abs(across) + np.abs(down)).sum(axis=2) / 3, len(pixels) // 6
        self.amounts = {
            "contrast": candidate.contrast + _FAINT,
            "busyness": float(steps.mean()) + _FAINT,
            "edges": float((steps > _LEVEL).mean()) + _FAINT,
            "heart": contrast_of(pixels[margin:-margin, margin:-margin]) + _FAINT,
        }
        colors = pixels.reshape(-1, 3)
        self.color = colors.mean(axis=0)
        # Two inks and all their mixes lie along one line. This is how far the colours leave it.
        self.hues = math.sqrt(max(np.linalg.eigvalsh(np.cov(colors.T))[1], 0)) + _FAINT
        rim = np.concatenate([pixels[0], pixels[-1], pixels[:, 0], pixels[:, -1]])
        self.rim = float((np.abs(rim - pixels[0, 0]).max(axis=1) > _OFF_GROUND).mean())


class Standard:
    """A dud is washed out, empty or cluttered, has lost a colour, or is newly cut by the frame."""

    def __init__(self, original: Candidate) -> None:
        self._own = _Manner(original)
        self._stands_clear = original.genome.is_figure and self._own.rim < _CUT_OFF

    def straying(self, candidate: Candidate) -> float:
        """0 for the original's manner. Above 1, it is a dud."""
        own, other = self._own, _Manner(candidate)
        shift = math.sqrt(np.mean((other.color - own.color) ** 2)) / own.amounts["contrast"]
        return max(
            *(
                abs(math.log(other.amounts[name] / own.amounts[name], factor))
                for name, factor in _AMOUNT_FACTORS.items()
            ),
            math.log(own.hues / other.hues, _FEWER_HUES),
            shift / _COLOR_SHIFT,
            (own.amounts["edges"] - other.amounts["edges"]) / _EMPTIER,
            other.rim / _CUT_OFF if self._stands_clear else 0,
        )


def _of_its_kind(changed: Genome, original: Genome) -> Genome:
    """With the original's parts, and its choices, such as whether marks fill a figure."""
    given = dict(original.parameters)
    choices = {each.name: given[each.name] for each in original.style.parameters if each.odds}
    return changed.but(parts=original.parts).with_parameters(**choices)


class _PartStock:
    """Sound variations of one part."""

    def __init__(
        self, genome: Genome, path: tree.Path, options: Options, rng: random.Random
    ) -> None:
        self.path, self._rng = path, rng
        self._original = tree.part_at(genome, path)
        self._focus = PartFocus(genome, path, replace(options, change="shape"), rng)
        self._standard = Standard(Candidate(self._original.genome.alone))
        self._found = [self._original]

    def old(self) -> Part:
        return self._rng.choice(self._found)

    def _is_sound(self, part: Part) -> bool:
        original = self._original
        if (part.arrangement, part.genome.mode) != (original.arrangement, original.genome.mode):
            return False
        before = dict(original.parameters)
        step = max((abs(at - before[name]) for name, at in part.parameters), default=0)
        return step <= _LONGEST_STEP and self._standard.straying(Candidate(part.genome.alone)) <= 1

    def new(self, distance: float) -> Part:
        for _ in range(_PART_TRIES):
            child = self._focus.child(distance)
            if child is None or not tree.has_path(child, self.path):
                continue
            part = tree.part_at(child, self.path)
            if self._is_sound(part):
                own = _of_its_kind(part.genome, self._original.genome)
                self._found.append(replace(part, genome=own))
                return self._found[-1]
        return self.old()

    def showing_in(self, genome: Genome) -> float:
        """How much the part adds to a close-up of where it was."""
        hidden = replace(tree.part_at(genome, self.path), hidden=True)
        pair = genome, tree.with_part_at(genome, self.path, hidden)
        shown, without = (Candidate(each, close_up=self._focus.view) for each in pair)
        return shown.distance(without)


class Family:
    def __init__(self, genome: Genome, options: Options, rng: random.Random) -> None:
        if options.outline == "vary":  # a family keeps what was drawn
            options = replace(options, outline="hold")
        self._parent, self._options, self._rng = Parent(genome, 0, options, rng), options, rng
        self.original = Candidate(genome := self._parent.genome)
        """Under the options."""
        self.standard = Standard(self.original)
        paths = [options.path] if options.path else [path for path, _ in tree.free_parts(genome)]
        paths = [path for path in paths if not tree.genome_at(genome, path).is_plain]
        if not paths and (genome.is_bare or options.path):
            raise OptionError(
                "its parts are plain or held, so nothing can vary: make one Bred, or breed it"
            )
        self._stocks = [_PartStock(genome, path, options, rng) for path in paths]
        showing = {stock: stock.showing_in(genome) for stock in self._stocks}
        watched = sorted(showing, key=showing.__getitem__, reverse=True)[:_WATCHED_PARTS]
        self._watched = {stock: showing[stock] for stock in watched}

    def _with_other_parts(self, genome: Genome, distance: float) -> Genome:
        renewed = self._rng.sample(self._stocks, min(_NEW_PARTS, len(self._stocks)))
        for stock in self._stocks:  # each before its own parts
            part = stock.new(distance) if stock in renewed else stock.old()
            genome = tree.with_part_at(genome, stock.path, part)
        return genome

    def relative(self, distance: float) -> Candidate | None:
        """None if it outgrew a limit."""
        genome, merit = self.original.genome, 0.0
        try:
            if not (genome.is_bare or self._options.path):
                boldness = _HOST_BOLDNESS if self._stocks else 1
                if (host := proposing.mutant(self._parent, boldness * distance)) is None:
                    return None
                genome, merit = _of_its_kind(host.genome, genome), host.merit
            genome = self._with_other_parts(genome, distance)
        except GenomeError:
            return None
        fits = MEDIA[self._options.medium].has_room_for(genome)
        return Candidate(genome, merit=merit) if fits else None

    def shows_its_parts(self, genome: Genome) -> bool:
        """The main ones. This lays the picture out again for each, so ask it last."""
        return all(
            stock.showing_in(genome) >= _LEAST_SHOWING * before
            for stock, before in self._watched.items()
        )
