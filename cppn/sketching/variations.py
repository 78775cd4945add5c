"""Readings of a sketch: its fitted shapes with new patterns, in many styles, faithful to loose."""

import math
import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from threading import Event

import numpy as np
from PIL import Image
from threadpoolctl import threadpool_limits

from cppn.errors import require_range, stop_if_set
from cppn.evolution import proposing, styling
from cppn.evolution.chance import fresh_palette, generator, styles_in_turn
from cppn.evolution.moves.pose import posed
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.evolution.parents import conformed
from cppn.evolution.probing import Probe
from cppn.evolution.scoring import THUMBNAIL_SIDE, Candidate
from cppn.files import PathLike
from cppn.model.color import Palette
from cppn.model.editing import new_id
from cppn.model.form import Level
from cppn.model.genome import Genome
from cppn.model.network import Node
from cppn.model.symmetry import Symmetry
from cppn.sketching.reading import Sketch, read_sketch
from cppn.sketching.targets import Fit, fit_sketch
from cppn.styles.kit import Style

_FITTING_SHARE = 0.7  # of the time
_PATTERNS_TRIED = 2
_COLORINGS_TRIED = 3
_FAINT = 0.16  # how far a figure's colours are from its ground, on average
_DRESSINGS_TRIED = 6
_FAITHFUL_SHARE = 0.4  # of the readings, whose shapes are not bent at all
_LOOSEST = 1.5
_FOLLOWS = (0.0, 0.25, 0.45, 0.6, 0.75)
# Of each field, in the most faithful reading and in the loosest.
_PATTERN_SHARES = ((0.05, 0.4), (0.25, 0.8), (0.4, 0.9))
_TONE_GAIN = 1.6
_OTHER_COLORS_FROM = 0.55  # of the way to the loosest
_FINEST_FOR_CELLS = 0.13  # a thinner shape is lost in a style that is made of cells


def _styles(rng: random.Random, options: Options, is_fine: bool) -> Iterator[Style]:
    """Those that show a drawing most clearly lead, and so take the most faithful readings."""
    turns = styles_in_turn(rng, options)
    while options.style == "any":
        batch = sorted((next(turns) for _ in styling.OFFERED), key=lambda style: -style.clarity)
        yield from (style for style in batch if style.clarity or not is_fine)
    yield from turns


class _Dresser:
    """Makes any number of pictures from one fit."""

    def __init__(self, sketch: Sketch, fit: Fit, options: Options, rng: random.Random) -> None:
        self._sketch, self._options, self._rng = sketch, options, rng
        self._outline, self._tone, mirrored = fit
        self._symmetry = Symmetry(mirror=mirrored)
        self._used: set[Palette] = set()
        self._outline_nodes, self._tone_nodes = (
            each.hills.nodes(new_id(rng), mirrored=mirrored) if each else []
            for each in (self._outline, self._tone)
        )
        small = Image.fromarray(sketch.picture()).resize(
            (THUMBNAIL_SIDE,) * 2, Image.Resampling.BOX
        )
        self._thumbnail = np.asarray(small) / 255

    @property
    def is_fine(self) -> bool:
        if self._outline:
            return self._outline.thickness < _FINEST_FOR_CELLS
        return self._sketch.tone is not None and not self._sketch.is_flat

    def _pattern(self, style: Style, palette: Palette) -> Genome:
        options = replace(self._options, aspect=self._sketch.aspect)
        tries = (
            proposing.new_picture(
                self._rng,
                options,
                style,
                palette,
                self._symmetry,
                with_a_figure=False,
                finer=bool(self._outline),
            )
            for _ in range(_PATTERNS_TRIED)
        )
        return max(tries, key=lambda each: each.merit).genome

    def _in_the_outline(self, genome: Genome) -> Genome:
        if not (self._outline and self._outline.figure):
            return genome
        follow = 0.0 if self._tone or genome.style.direct else self._rng.choice(_FOLLOWS)
        figure = replace(self._outline.figure, node=self._outline_nodes[-1].id, follow=follow)
        return genome.but(nodes=(*genome.nodes, *self._outline_nodes), figure=figure)

    def _over_the_tone(self, genome: Genome, looseness: float) -> Genome:
        """Each field is mostly the sketch's, with some of the pattern."""
        if not self._tone:
            return genome
        fields = []
        for name, (gain, offset), shares in zip(
            genome.outputs, genome.levels, _PATTERN_SHARES, strict=True
        ):
            share = float(np.interp(looseness, (0, 1), shares))
            weights = {name: share * gain, "bias": share * offset}
            weights[self._tone_nodes[-1].id] = _TONE_GAIN * math.sqrt(1 - share**2)
            fields.append(Node(new_id(self._rng), "identity", weights, held=True))
        return genome.but(
            nodes=(*genome.nodes, *self._tone_nodes, *fields),
            outputs=tuple(field.id for field in fields),
            levels=(),
        )

    def unlikeness(self, genome: Genome) -> float:
        return float(np.abs(Candidate(genome).true_pixels - self._thumbnail).mean())

    def stands_out(self, genome: Genome) -> bool:
        if self._sketch.shape is None or self._tone:
            return True
        ground = genome.palette.srgb[genome.ink_stops[0]]
        inked = np.abs(Candidate(genome).true_pixels - ground).mean() / self._sketch.shape.mean()
        return bool(inked > _FAINT * max(genome.style.clarity, 1) / 2)

    def _nearest_dressing(self, genome: Genome, tries: int) -> Genome:
        """Styles give colours roles of their own. Some land where the sketch has them."""
        detail, choices = Probe(genome).detail, []
        for index in range(tries):
            styled = styling.locked_to(styling.suited(genome, detail, self._rng), genome.palette)
            is_negative = index % 2 and not genome.style.blends
            choices.append(styled.but(levels=(Level(-1.0 if is_negative else 1.0),) * 3))
        return min(choices, key=self.unlikeness)

    def reading(self, style: Style, looseness: float) -> Genome:
        options, rng = self._options, self._rng
        own = self._sketch.palette if looseness < _OTHER_COLORS_FROM else None
        palette = options.palette or own or fresh_palette(rng, style, options, self._used)
        painter = styling.OFFERED[0] if style.direct else style
        genome = self._in_the_outline(self._pattern(painter, palette))
        if self._outline:
            genome = Probe(genome).levelled()
        genome = self._over_the_tone(genome, looseness)
        if self._sketch.palette and self._tone:
            genome = self._nearest_dressing(genome, _DRESSINGS_TRIED if own else 2)
        if (bend := looseness - _FAITHFUL_SHARE) > 0 and options.outline != "hold":
            pulls = posed(genome, rng, _LOOSEST * bend / (1 - _FAITHFUL_SHARE))
            genome = genome.but(pulls=tuple(pulls))
        wanted = replace(options.unfocused(), change="both")
        return conformed(genome, wanted, rng)


def from_sketch(
    sketch: PathLike | bytes | Sketch,
    count: int = 20,
    *,
    seed: int | None = None,
    options: Options = DEFAULTS,
    progress: Callable[[float], None] | None = None,
    cancel: Event | None = None,
) -> list[Genome]:
    """Pictures of a drawing or a photo, at its own shape, from the most faithful to the loosest."""
    require_range("count", count, 1, MAX_COUNT)

    def report(done: float) -> None:
        stop_if_set(cancel)
        if progress:
            progress(done)

    rng = generator(seed)
    sketch = sketch if isinstance(sketch, Sketch) else read_sketch(sketch)
    # With more threads, BLAS rounds differently on each machine, and crawls when a core is busy.
    with threadpool_limits(1, "blas"):
        dice = np.random.default_rng(rng.getrandbits(64))
        fit = fit_sketch(sketch, options, dice, lambda done: report(_FITTING_SHARE * done))
    dresser = _Dresser(sketch, fit, options, rng)
    styles, readings = _styles(rng, options, dresser.is_fine), []
    for index in range(count):
        style = next(styles)
        for _ in range(_COLORINGS_TRIED):
            if dresser.stands_out(reading := dresser.reading(style, index / count)):
                break
        readings.append(reading)
        report(_FITTING_SHARE + (1 - _FITTING_SHARE) * (index + 1) / count)
    return sorted(readings, key=dresser.unlikeness) if sketch.palette else readings
