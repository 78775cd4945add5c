"""Readings of a drawing in several colours. Each shape is a part, in an ink of its own."""

import random
from dataclasses import replace
from itertools import product

import numpy as np
from scipy.optimize import linear_sum_assignment

from cppn.evolution import styling
from cppn.evolution.chance import fresh_palette
from cppn.evolution.growth import drawn
from cppn.evolution.moves.pose import posed, with_joints
from cppn.evolution.options import Options
from cppn.model.color import Palette, hex_to_srgb, lab_to_hex, srgb_to_lab
from cppn.model.form import NOWHERE, Figure
from cppn.model.genome import Genome
from cppn.model.inks import MOST_INKS
from cppn.model.outline import Outline, straight_loop
from cppn.model.parts import Part
from cppn.model.view import half_size
from cppn.sketching.dressing import OTHER_COLORS_FROM, bend_at
from cppn.sketching.sketch import Shape, Sketch
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style

_PAPERS = ("#fbf8f1", "#16161a", "#8a8f98")
_CLEAR_OF_PAPER = 0.15  # in OKLab
_BACKDROP = 8.5 + 8.5j  # so that no wider export finds its edge
_SLIVER = 1e-3
_LEAST_SCALE = 0.4  # a smaller shape has less of a pattern, and not a finer one
_PATTERNS = 8  # which the parts of all the readings share
_PALETTES_TRIED = 4
_SHADE, _DARK = 0.2, 0.58  # in lightness
_SHARING_COST = 0.5  # in OKLab, for two colours that are given one ink
_FINEST_PATTERNED = 0.035  # a depth
_MOST_WITH_MARKS = 2  # parts of one reading
_PLAIN_ODDS, _QUIET_BACKDROP_ODDS, _OTHER_STYLE_ODDS = 0.25, 0.5, 0.3


def _lab(colors: list[str]) -> np.ndarray:
    return srgb_to_lab(hex_to_srgb(colors))


def _paper_for(colors: list[str]) -> str:
    """The first that none of them is lost on."""
    apart = np.linalg.norm(_lab(list(_PAPERS))[:, None] - _lab(colors), axis=2).min(axis=1)
    return _PAPERS[int(np.minimum(apart, _CLEAR_OF_PAPER).argmax())]


def _backdrop() -> Outline:
    half = _BACKDROP
    return Outline((tuple(straight_loop([-half, half.conjugate(), half, -half.conjugate()])),))


def _as_a_part(outline: Outline, frame: complex, pattern: Genome, seed: int) -> Part:
    """Its own plane is about what shows of it, since that is where its network is bred."""
    corners = [outline.centre + way * outline.half_size for way in (-1, 1)]
    least, most = (
        complex(np.clip(z.real, -frame.real, frame.real), np.clip(z.imag, -frame.imag, frame.imag))
        for z in corners
    )
    middle, half = (least + most) / 2, (most - least) / 2
    scale = min(max(half.real, half.imag, _LEAST_SCALE), 1)
    figure = Figure.of(outline.placed(1 / scale, -middle / scale))
    if min(half.real, half.imag) > _SLIVER:
        figure = figure.around(0j, half / scale)
    part = drawn.plain_part(figure, pattern, 0, seed)
    return replace(part, size=round(scale * part.size, 6)).at(middle + scale * part.place)


class DrawingDresser:
    def __init__(self, sketch: Sketch, options: Options, rng: random.Random) -> None:
        self._aspect, self._options, self._rng = sketch.aspect, options, rng
        paper = sketch.ground or _paper_for([each.color for each in sketch.shapes])
        self._has_backdrop = options.layout == "full" or (
            sketch.kind == "scene" and options.layout != "figure"
        )
        shapes = [Shape(_backdrop(), paper)] if self._has_backdrop else []
        self._shapes = [*shapes, *sketch.shapes]
        self._colors = list(dict.fromkeys([paper, *(each.color for each in self._shapes)]))
        self._lab = _lab(self._colors)
        self._patterns = [drawn.new_pattern(rng, options) for _ in range(_PATTERNS)]
        self._parts = [
            _as_a_part(
                each.outline, half_size(sketch.aspect), self._patterns[0], rng.getrandbits(32)
            )
            for each in self._shapes
        ]
        self._used: set[Palette] = set()

    def shows(self, style: Style) -> bool:
        return style in drawn.part_styles(self._options)

    def _own_palette(self, *, with_shades: bool) -> Palette:
        """A pattern in a shade of its own ink leaves every colour in its place."""
        colors = self._colors
        if with_shades or len(colors) == 1:
            shown = [*dict.fromkeys(each.color for each in self._shapes)]
            lab = _lab(self._rng.sample(shown, len(shown)))
            lab[:, 0] += np.where(lab[:, 0] > _DARK, -_SHADE, _SHADE)
            colors = [*dict.fromkeys([*colors, *lab_to_hex(lab)])][: max(MOST_INKS, len(colors))]
        by_tone = [colors[index] for index in np.argsort(_lab(colors)[:, 0])]
        return Palette(Palette.even(by_tone).stops, colors[0])

    def _inks_on(self, ground: Genome) -> tuple[float, list[int]]:
        """How far they are from the drawing's colours; and the picture's ink for each of those."""
        lab = ground.palette.lab[list(ground.ink_stops)]
        apart = np.linalg.norm(self._lab[:, None] - lab, axis=2)
        count = len(lab) - 1
        rounds = range(-(-len(self._lab) // count))
        costs = np.hstack([apart[1:, 1:] + _SHARING_COST * each for each in rounds])
        rows, columns = linear_sum_assignment(costs)
        return apart[0, 0] + costs[rows, columns].sum(), [0, *(1 + columns % count).tolist()]

    def _ground(self, palettes: list[Palette]) -> Genome:
        """Bare, in the palette and with the roles that come nearest to the drawing's colours."""
        style = STYLES[self._options.style] if self._options.style != "any" else STYLES["inks"]
        style = style if style.ground == "any" and not style.direct else STYLES["inks"]
        bare = self._patterns[0].but(figure=NOWHERE, aspect=self._aspect, mode=style.name)
        roles = product(range(len(GROUND.odds)), range(len(ACCENTS.odds)))
        positions = [
            ((GROUND.name, GROUND.position(ground)), (ACCENTS.name, ACCENTS.position(turn)))
            for ground, turn in roles
            if ground == 2 or not turn
        ]
        grounds = (bare.but(palette=p, parameters=at) for p, at in product(palettes, positions))
        return min(grounds, key=lambda each: self._inks_on(each)[0])

    def _styles(self, lead: Style) -> list[Style | None]:
        """For each part. None is plain."""
        rng, options = self._rng, self._options
        if options.style != "any":
            return [lead] * len(self._parts)
        others = [each for each in drawn.part_styles(options) if each.flat == lead.flat]
        second = rng.choice([each for each in others if not each.has_marks] or [lead])
        wide = [
            at for at, each in enumerate(self._shapes) if each.outline.depth > _FINEST_PATTERNED
        ]
        order = rng.sample(wide, len(wide))
        if self._has_backdrop and len(order) > 1 and rng.random() < _QUIET_BACKDROP_ODDS:
            order.remove(0)
        styles: list[Style | None] = [None] * len(self._parts)
        for rank, index in enumerate(order or range(len(styles))):
            is_crowded = lead.has_marks and rank >= _MOST_WITH_MARKS
            if not rank or rng.random() > _PLAIN_ODDS:
                is_other = is_crowded or (rank and rng.random() < _OTHER_STYLE_ODDS)
                styles[index] = second if is_other else lead
        return styles

    def reading(self, style: Style, looseness: float) -> Genome:
        """The most faithful is the drawing itself, unless a style has been chosen."""
        options, rng = self._options, self._rng
        palettes = [options.palette or self._own_palette(with_shades=bool(looseness))]
        if looseness >= OTHER_COLORS_FROM and not options.palette:
            flat = STYLES["inks"]
            palettes = [
                fresh_palette(rng, flat, options, self._used) for _ in range(_PALETTES_TRIED)
            ]
        ground = self._ground(palettes)
        inks, parts = self._inks_on(ground)[1], []
        is_plain = not looseness and options.style == "any"
        styles = [None] * len(self._parts) if is_plain else self._styles(style)
        for part, shape, own_style in zip(self._parts, self._shapes, styles, strict=True):
            own = part.genome.but(palette=ground.palette, ink=inks[self._colors.index(shape.color)])
            if own_style:
                own = drawn.patterned(own, own_style, rng, rng.choice(self._patterns))
            parts.append(replace(part, genome=own))
        genome = styling.locked_to(ground, ground.palette).but(parts=tuple(parts))
        bend = bend_at(looseness, options)
        return with_joints(genome, posed(genome, rng, bend)) if bend else genome
