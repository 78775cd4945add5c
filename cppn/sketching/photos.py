"""Readings of a photo: its light and dark are fitted with hills, and mixed with new patterns."""

import math
import random
from collections.abc import Callable
from dataclasses import replace
from operator import itemgetter

import numpy as np
from PIL import Image
from scipy import ndimage
from threadpoolctl import threadpool_limits

from cppn.evolution import styling
from cppn.evolution.chance import fresh_palette
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import THUMBNAIL_SIDE, smooth
from cppn.evolution.moves.pose import posed
from cppn.evolution.options import Options
from cppn.maths import Phasor, clamp
from cppn.maths.colors import to_srgb
from cppn.model.color import Palette
from cppn.model.editing import new_id
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.network import Node
from cppn.model.outline import Outline
from cppn.model.symmetry import NONE
from cppn.model.view import half_size
from cppn.rendering import picture
from cppn.rendering.picture import Fields
from cppn.rendering.reference import with_neighbours
from cppn.sketching.dressing import OTHER_COLORS_FROM, bend_at, new_pattern
from cppn.sketching.fitting import Floats, Hills, Points, fits
from cppn.sketching.sketch import Sketch
from cppn.styles.kit import Style

Report = Callable[[float], None]

_HILLS = (10, 24, 42, 64, 90, 120)  # in each round
_HILLS_IN_A_SHAPE = (8, 18, 32, 48, 64)
_GOOD_FIT = 0.03  # in deviations
_USUAL_ODDS, _MOST_EDGE_ODDS = 0.6, 4  # of a point's being in a round's sample
_SUBJECT_SIZE, _SUBJECT_WEIGHTS = 0.67, (0.4, 1.6)  # a photo's subject is mostly near its middle
_BLUR, _EDGE_BLUR, _MARGIN = 1.6, 3.0, 12  # in pixels; the tone runs on past the frame by the last

# Of each field, in the most faithful reading and in the loosest.
_PATTERN_SHARES = ((0.05, 0.4), (0.25, 0.8), (0.4, 0.9))
_TONE_GAIN = 1.6
_DRESSINGS_TRIED = 6


def _fitted(
    tone: Floats, outline: Outline | None, rng: np.random.Generator, report: Report
) -> Hills:
    """The field runs from -1 to 1 along the palette. With an outline, only its inside counts."""
    pixel = 2 / min(tone.shape)
    y, x = np.meshgrid(
        *(pixel * (np.arange(-_MARGIN, side + _MARGIN) + (1 - side) / 2) for side in tone.shape),
        indexing="ij",
    )
    value = ndimage.gaussian_filter(2 * np.pad(tone, _MARGIN, "edge") - 1, _BLUR)
    edges = ndimage.gaussian_filter(np.hypot(*np.gradient(value)), _EDGE_BLUR)
    edges = (edges / (edges.mean() + 1e-9)).clip(0, _MOST_EDGE_ODDS)
    interest = np.interp(np.exp(-(x * x + y * y) / _SUBJECT_SIZE**2), (0, 1), _SUBJECT_WEIGHTS)
    planes = np.array([x, y, value, interest, (_USUAL_ODDS + edges) * interest], np.float32)
    planes = planes[:, ::2, ::2].reshape(len(planes), -1)
    if outline:
        planes = planes[:, outline.distance_at(planes[0], planes[1]) > -_MARGIN / 2 * pixel]
    points, counts = Points(*planes[:-1]), _HILLS_IN_A_SHAPE if outline else _HILLS
    rounds = fits(points, planes[-1], float(np.median(points.value)), counts, rng)
    for done, (hills, errors) in enumerate(rounds, 1):  # noqa: B007
        report((done / len(counts)) ** 2)
        if errors.std() < _GOOD_FIT * points.value.std():
            break
    return hills


class PhotoDresser:
    def __init__(
        self, sketch: Sketch, options: Options, rng: random.Random, report: Report
    ) -> None:
        assert sketch.tone is not None
        self._sketch, self._options, self._rng = sketch, options, rng
        self._used: set[Palette] = set()
        outline = sketch.shapes[0].outline if sketch.shapes else None
        self._figure = Figure.of(outline) if outline and options.layout != "full" else None
        dice = np.random.default_rng(rng.getrandbits(64))
        # With more threads, BLAS rounds differently on each machine, and crawls on a busy core.
        with threadpool_limits(1, "blas"):
            hills = _fitted(sketch.tone, outline if self._figure else None, dice, report)
        self._nodes = hills.nodes(new_id(rng))
        side = THUMBNAIL_SIDE
        small = Image.fromarray(sketch.picture()).resize((side, side), Image.Resampling.BOX)
        self._thumbnail = np.asarray(small)[..., :3] / 255
        steps, half = (2 * np.arange(side) + 1) / side - 1, half_size(sketch.aspect)
        self._points = with_neighbours(half.real * steps + 1j * half.imag * steps[:, None])
        self._pixel = 2 / side

    def shows(self, style: Style) -> bool:
        """Cells would hide it, and so would most marks."""
        return style.clarity == 2 or (style.clarity == 1 and not style.has_marks)

    def _over_the_tone(self, genome: Genome, looseness: float) -> Genome:
        """Each field is mostly the photo's, with some of the pattern."""
        fields = []
        for name, (gain, offset), shares in zip(
            genome.outputs, genome.levels, _PATTERN_SHARES, strict=True
        ):
            share = float(np.interp(looseness, (0, 1), shares))
            weights = {name: share * gain, "bias": share * offset}
            weights[self._nodes[-1].id] = _TONE_GAIN * math.sqrt(1 - share**2)
            fields.append(Node(new_id(self._rng), "identity", weights, held=True))
        return genome.but(
            nodes=(*genome.nodes, *self._nodes, *fields),
            outputs=tuple(field.id for field in fields),
            levels=(),
            figure=self._figure,
        )

    def _unlikeness(self, genome: Genome, fields: Fields) -> float:
        """From its fields at the thumbnail's points: tracing the hills again would take longer."""
        genome = smooth(genome)

        def form(point: Phasor) -> Fields:
            return fields if point is self._points else picture.fields_at(genome, point)

        subject = picture.subject_of(genome, self._points, self._pixel, form=form)
        with np.errstate(all="ignore"):
            color = picture.color_of(picture.painting_of(genome, subject), subject.inks).linear()
        planes = [np.broadcast_to(each, self._points.real.shape)[0] for each in color[:3]]
        return float(np.abs(to_srgb(clamp(np.stack(planes, axis=-1))) - self._thumbnail).mean())

    def _nearest_dressing(self, genome: Genome, tries: int) -> tuple[float, Genome]:
        """Styles give colours roles of their own. Some land where the photo has them."""
        with np.errstate(all="ignore"):
            fields, figure = picture.fields_at(genome, self._points)
        detail, choices = Probe(genome).detail, []
        for index in range(tries):
            styled = styling.locked_to(styling.suited(genome, detail, self._rng), genome.palette)
            gain = -1.0 if index % 2 and not genome.style.blends else 1.0
            styled = styled.but(levels=(Level(gain),) * len(fields))
            choices.append((self._unlikeness(styled, ([gain * f for f in fields], figure)), styled))
        return min(choices, key=itemgetter(0))

    def reading(self, style: Style, looseness: float) -> tuple[float, Genome]:
        """With how unlike the photo it is."""
        options, rng = replace(self._options, aspect=self._sketch.aspect), self._rng
        own = self._sketch.palette if looseness < OTHER_COLORS_FROM else None
        palette = options.palette or own or fresh_palette(rng, style, options, self._used)
        pattern = new_pattern(rng, options, style, palette, NONE, finer=bool(self._figure))
        genome = self._over_the_tone(pattern, looseness)
        unlikeness, genome = self._nearest_dressing(genome, _DRESSINGS_TRIED if own else 2)
        bend = bend_at(looseness, options)
        return unlikeness, genome.but(pulls=tuple(posed(genome, rng, bend))) if bend else genome
