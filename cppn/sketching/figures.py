"""Readings of one shape: it is the picture's own figure, with a pattern in it or around it."""

import random
from dataclasses import replace

import numpy as np

from cppn.evolution.chance import fresh_palette
from cppn.evolution.growth.drawn import FOLLOWS, plain_part
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.moves.pose import posed
from cppn.evolution.options import Options
from cppn.model.color import Palette
from cppn.model.form import Figure
from cppn.model.genome import Genome
from cppn.model.outline import Outline
from cppn.model.symmetry import Symmetry
from cppn.model.view import half_size
from cppn.sketching.dressing import bend_at, new_pattern
from cppn.styles.kit import MAIN_INK, Style
from cppn.styles.kit.placing import CONTOURS

_FINEST_FOR_CELLS = 0.16  # a depth: a thinner shape is lost among cells or marks
_USUAL_MISMATCH, _WORST_MISMATCH = 0.005, 0.02  # of its halves: in depths, and on the plane
_COLORINGS_TRIED = 3
_FAINT = 0.16  # how far its colours are from its ground, on average
_AROUND_ODDS, _ECHO_ODDS, _ECHO = 0.4, 0.6, 0.55
_CLEARING = 0.05
_LOOKS = 48


def _is_mirrored(outline: Outline) -> bool:
    edge = np.concatenate(outline.polygons(3))
    strays = np.abs(outline.distance_at(-edge.real, edge.imag))
    return bool(strays.mean() < _USUAL_MISMATCH * outline.depth and strays.max() < _WORST_MISMATCH)


class FigureDresser:
    def __init__(
        self, outline: Outline, aspect: float, options: Options, rng: random.Random
    ) -> None:
        self._outline, self._options, self._rng = outline, replace(options, aspect=aspect), rng
        self._symmetry = Symmetry(mirror=options.symmetry != "none" and _is_mirrored(outline))
        self._used: set[Palette] = set()
        self._is_fine = outline.depth < _FINEST_FOR_CELLS
        steps, half = np.linspace(-1, 1, _LOOKS), half_size(aspect)
        inside = outline.distance_at(half.real * steps, half.imag * steps[:, None]) > 0
        self._share = max(float(inside.mean()), 1 / _LOOKS**2)

    def shows(self, style: Style) -> bool:
        """A thin shape is lost in cells or a screen, unless they go around it."""
        if not self._is_fine:
            return True
        if style.has_marks:
            return self._options.layout == "any"
        return style.clarity == 2 or (style.clarity == 1 and style.draws_figure)

    def _stands_out(self, genome: Genome) -> bool:
        if genome.style.has_marks:  # they are slow to place, and are in the strongest inks anyway
            return True
        ground = genome.palette.srgb[genome.ink_stops[0]]
        inked = np.abs(Candidate(genome).pixels - ground).mean() / self._share
        return bool(inked > _FAINT * max(genome.style.clarity, 1) / 2)

    def _with_marks(self, genome: Genome) -> Genome:
        """They fill it, or else leave it bare and flow around it."""
        rng = self._rng
        if rng.random() > _AROUND_ODDS or self._options.layout == "figure":
            return genome.with_parameters(around=0)
        is_echoed = rng.random() < _ECHO_ODDS
        if CONTOURS in genome.style.parameters:
            genome = genome.with_parameters(contours=float(is_echoed))
        follow = _ECHO if is_echoed else 0
        return genome.but(figure=Figure.of(self._outline, follow)).with_parameters(around=1)

    def _in_a_clearing(self, marks: Genome) -> Genome:
        part = plain_part(Figure.of(self._outline), marks, MAIN_INK, self._rng.getrandbits(32))
        return marks.but(parts=(replace(part, clearing=_CLEARING),))

    def _dressed(self, style: Style) -> Genome:
        options, rng = self._options, self._rng
        palette = options.palette or fresh_palette(rng, style, options, self._used)
        pattern = new_pattern(rng, options, style, palette, self._symmetry, finer=True)
        figure = Figure.of(self._outline, 0.0 if style.direct else rng.choice(FOLLOWS))
        if style.has_marks and self._is_fine and options.layout == "any":
            return self._in_a_clearing(pattern)
        if style.has_marks:
            pattern = self._with_marks(pattern.but(figure=figure))
            is_around = dict(pattern.parameters)["around"]
            return pattern if is_around else Probe(pattern).levelled()
        return Probe(pattern.but(figure=figure)).levelled()

    def reading(self, style: Style, looseness: float) -> Genome:
        for _ in range(_COLORINGS_TRIED):
            if self._stands_out(genome := self._dressed(style)):
                break
        bend = bend_at(looseness, self._options)
        if bend and genome.figure:
            return genome.but(pulls=tuple(posed(genome, self._rng, bend)))
        return genome
