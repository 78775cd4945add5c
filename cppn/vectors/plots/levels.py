"""The lines of a style that says where its lines run, each as one stroke however wide it is."""

from collections.abc import Iterator
from copy import copy
from dataclasses import dataclass, replace
from itertools import chain

import contourpy
import numpy as np

from cppn.maths import Value
from cppn.rendering import Pixels
from cppn.rendering.abi import Output
from cppn.rendering.scene import readings
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import composite
from cppn.rendering.scene.samples import Controls, Inputs, Sample
from cppn.rendering.scene.shapes import Body, FormAt, Shape
from cppn.styles.kit import MAIN_INK, Flat, inside
from cppn.styles.kit.exact import Mask, Points
from cppn.vectors.plots.lines import Lines
from cppn.vectors.survey import Survey

_MARGIN = 5.0  # in cells: how far beyond its outline a shape still tells where that is
_MOST_LEVELS = 150  # on either side of the middle one
_LEVELS_SEEN_EVERY = 97  # cells
_ON_ITS_LEVEL, _NOISE = 0.4, 1e-3
_ON_ITS_OUTLINE = 0.5  # any further, and one copy only gives way to another there
_SHORTEST, _KINK = 4, 3  # in cells


def _is_lined(shape: Shape) -> bool:
    return isinstance(shape, Body) and shape.genome.style.has_strokes


@dataclass(frozen=True)
class _Unlined(Body):
    def sample(self, inputs: Inputs, controls: Controls, form: FormAt | None = None) -> Sample:
        sample = super().sample(inputs, controls, form)
        flat = sample.painting
        assert isinstance(flat, Flat)
        return sample._replace(painting=flat._replace(layers=flat.layers[:-1]), rim=None)


def without_lines(inking: Inking) -> Inking:
    """What is left to be traced as areas."""
    rest, sources = copy(inking), []
    for source in inking.scene.sources:
        shape = _Unlined(**vars(source.shape)) if _is_lined(source.shape) else source.shape
        sources.append(source._replace(shape=shape))
    rest.scene = replace(inking.scene, sources=sources)
    return rest


def _reading(shape: Shape, inputs: Inputs, tag: Value) -> readings.Channels:
    """The level whose whole numbers are lines; the outline, in cells, plus the margin; the ink."""
    if not _is_lined(shape):
        return readings.Channels(cover=readings.Labels(())(shape, inputs, tag).cover)
    sample = shape.sample(inputs._replace(pixel=readings.POINT), Controls())
    assert isinstance(sample.painting, Flat) and sample.painting.strokes is not None
    near = sample.outline / inputs.pixel + _MARGIN
    cover = inside(near)
    level, ink = sample.painting.strokes, float(sample.numbers[MAIN_INK])
    return readings.Channels(level * cover, near * cover, ink * cover, cover=cover)


def _contours(plane: Pixels, levels: list[float]) -> Iterator[list[Points]]:
    generator = contourpy.contour_generator(z=plane, line_type="Separate")
    for level in levels:
        yield [np.asarray(each).view(complex).ravel() for each in generator.lines(level)]


def _is_on_level(level: Pixels, whole: float, points: Points, there: Pixels) -> Mask:
    """A true contour is much nearer its level than the cells on either side. A jump is not."""
    x, y = points.real.round(6), points.imag.round(6)
    sides = (level[snap(y).astype(int), snap(x).astype(int)] for snap in (np.floor, np.ceil))
    nearer = np.minimum(*(np.abs(each - whole) for each in sides)).clip(max=0.5)
    return np.asarray(np.abs(there - whole) < _ON_ITS_LEVEL * nearer + _NOISE)


def level_lines(inking: Inking, survey: Survey) -> Lines:
    """In cells of the page. Each is tagged with its ink."""
    scene = inking.scene
    if not any(_is_lined(each.shape) and not each.is_clip for each in scene.sources):
        return Lines.of([])
    tape = composite(scene, _reading, Output.SIGNALS, 3)._replace(hides_marks=True)
    level, near = survey.planes(tape._replace(outputs=2))
    seen = level[near > _MARGIN][::_LEVELS_SEEN_EVERY]
    low, middle, high = np.percentile(seen, (0, 50, 100)).round() if len(seen) else (0, 0, 0)
    wholes = np.arange(
        max(low - 1, middle - _MOST_LEVELS), min(high + 1, middle + _MOST_LEVELS) + 1
    ).tolist()
    found = []
    for whole, traced in zip(
        [None, *wholes], chain(_contours(near, [_MARGIN]), _contours(level, wholes)), strict=True
    ):
        if not traced:
            continue
        lines = Lines.of(traced)
        there, within, inks = survey.at(tape, lines.points)
        if whole is None:
            kept = (np.abs(within - _MARGIN) < _ON_ITS_OUTLINE) | (len(scene) == 1)
        else:
            kept = _is_on_level(level, whole, lines.points, there) & (within > _MARGIN)
        inks = np.rint(inks).astype(int)
        for ink in np.unique(inks[kept & (inks > 0)]):
            own = lines.where(kept & (inks == ink), bridge=_KINK)
            own = own.only(own.lengths > _SHORTEST)
            found.append(Lines(survey.on_page(own.points), own.sizes, own.tags + ink))
    return Lines.joined(found)
