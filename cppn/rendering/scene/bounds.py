"""Finds where on its own plane a shape can show, so that it is run nowhere else."""

from functools import lru_cache
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements import ARRANGEMENTS
from cppn.maths import Phasor, Value, maximum
from cppn.model.genome import Genome
from cppn.model.view import View
from cppn.rendering.compiler import Values, lower_values
from cppn.rendering.picture import fields_at, outline_alone
from cppn.rendering.raster import Raster
from cppn.rendering.running import draw_evenly
from cppn.rendering.scene.flattening import Scene, on_paper, scene_of
from cppn.rendering.scene.readings import light
from cppn.rendering.scene.samples import Controls, Inputs
from cppn.rendering.scene.shapes import Between, Body, Halo, Shape, Stem, Window, own_frame
from cppn.styles.kit import inside

_SIDE = 80
_WINDOWS = (2.0, 5.0, 15.0)  # in radii, tried in turn until the shape fits
_SLACK, _MOVING_SLACK = 1.3, 2.5  # in samples, for what lies between them
_TIMES = np.arange(16) / 16
_FAINTEST = 1e-3
_WIDE = 4000.0  # in radii: far enough for any view, and near enough for float32 to find its top
_CUT_SLACK = 0.02


class Bounds(NamedTuple):
    """A box, less the corners that lie outside an ellipse of the same shape."""

    x: float = 0.0
    y: float = 0.0
    width: float = 1e18
    """Half the box's, as is the height."""
    height: float = 1e18
    roundness: float = 0.5
    """1 where the ellipse fits inside the box, and ½ where it cuts nothing off."""


def _enclosing(points: NDArray[np.complex128], slack: float) -> Bounds:
    if not len(points):
        return Bounds(width=1e-9, height=1e-9)
    x, y = points.real, points.imag
    middle = complex(x.min() + x.max(), y.min() + y.max()) / 2
    width, height = np.ptp(x) / 2 + slack, np.ptp(y) / 2 + slack
    reach = np.hypot((x - middle.real) / width, (y - middle.imag) / height).max()
    reach += slack / min(width, height)
    return Bounds(middle.real, middle.imag, width, height, max(reach**-2, 0.5))


def _near(genome: Genome, figure: Value, pixel: Value) -> Value:
    """A drawn hairline may lie between samples, but its distance says that it is there."""
    return inside(figure + pixel / genome.outline.depth if genome.outline else figure)


def _sampled(body: Body) -> Bounds:
    genome = body.genome
    is_still = genome.style.has_marks or not body.motion.movements
    if genome.is_figure and body.is_cut_out and is_still and not genome.areas:
        if genome.outline and genome.figure and not (genome.figure.freedom or genome.patches):
            genome = outline_alone(genome)  # which all of its children share
        return _of_figure(genome.unpainted)

    def cover(point: Phasor, pixel: Value, time: Value) -> list[Value]:
        inputs = Inputs(point, pixel, time)
        shown = light(body, inputs, 0.0).cover
        if not (genome.outline and genome.is_figure):
            return [shown]
        return [maximum(shown, _near(genome, body.form(inputs, Controls())(point)[1], pixel))]

    return _where_it_shows(cover, genome, moves=bool(body.motion.movements))


@lru_cache(maxsize=512)
def _of_figure(genome: Genome) -> Bounds:
    """Of an unpainted genome, so that no new colour or style samples it again."""

    def cover(point: Phasor, pixel: Value, _: Value) -> list[Value]:
        return [_near(genome, fields_at(genome, point, pixel=pixel)[1], pixel)]

    return _where_it_shows(cover, genome, moves=False)


def _where_it_shows(cover: Values, genome: Genome, *, moves: bool) -> Bounds:
    tape, (centre, radius) = lower_values(cover, View()), own_frame(genome)
    times, slack = (_TIMES, _MOVING_SLACK) if moves else ([0.0], _SLACK)
    for window in _WINDOWS:
        view = View(centre.real, centre.imag, 1 / min(window * radius, 1e30))
        frames = (tape._replace(view=view, time=time) for time in times)
        seen = np.any(
            [draw_evenly(f, Raster(_SIDE, _SIDE), 0, _SIDE)[0] > _FAINTEST for f in frames], 0
        )
        if not (seen[[0, -1]].any() or seen[:, [0, -1]].any()):
            break
    rows, columns = np.nonzero(seen)
    step = 2 / view.zoom / _SIDE
    return _enclosing(
        centre + step * (columns + 1j * rows - (_SIDE - 1) / 2 * (1 + 1j)), slack * step
    )


@lru_cache(maxsize=512)
def _of_shape(shape: Shape) -> Bounds:
    if isinstance(shape, Window) and shape.genome is None:
        return Bounds(shape.ellipse.x, shape.ellipse.y, shape.ellipse.width, shape.ellipse.width)
    if isinstance(shape, Halo):
        own = _of_figure(shape.genome.unpainted)
        return Bounds(own.x, own.y, own.width + shape.width, own.height + shape.width)
    if isinstance(shape, Between):
        ends = [_of_shape(each) for each in (shape.first, shape.second)]
        corners = [
            complex(b.x + way * b.width, b.y + way * b.height) for b in ends for way in (-1, 1)
        ]
        return _enclosing(np.array(corners), 0.0)._replace(roundness=0.5)
    if not isinstance(shape, Body) or shape.finish is None:
        return Bounds()
    if not shape.finish.cut:
        return _sampled(shape)
    name, values = shape.finish.cut
    if (top := ARRANGEMENTS[name].cut_top) is None:
        return Bounds()
    (centre, radius), highest = own_frame(shape.genome), top(**dict(values)) - _CUT_SLACK
    return Bounds(centre.real, centre.imag + radius * (highest + _WIDE), *[radius * _WIDE] * 2)


def bounds_of(scene: Scene) -> NDArray[np.float64]:
    """A `Bounds` for each row."""
    rows = scene.rows
    bounds = np.array([_of_shape(each.shape) for each in scene.sources])[rows.source]
    is_stem = np.array([isinstance(each.shape, Stem) for each in scene.sources])[rows.source]
    bounds[is_stem, 2:4] = rows.along[is_stem, None] + (0, 1)
    return np.asarray(bounds)


def boxes_of(scene: Scene, bounds: NDArray[np.float64]) -> NDArray[np.float64]:
    """On the picture's plane: every row's left, then top, right and bottom."""
    maps = scene.rows.maps[:, :2]
    centres = maps[..., 0] * bounds[:, :1] + maps[..., 1] * bounds[:, 1:2] + maps[..., 2]
    sides = np.abs(maps[..., :2]) * bounds[:, None, 2:4]
    halves = np.minimum(sides.sum(axis=2), np.sqrt(np.square(sides).sum(axis=2) / bounds[:, 4:]))
    halves += 1e-5 * (halves + np.abs(centres))  # more than float32 can lose
    return np.concatenate([centres - halves, centres + halves], axis=1).T


def rows_that_show(genome: Genome) -> NDArray[np.int_]:
    """Of its moving scene. A pattern's has many that never reach into the repeat."""
    scene = on_paper(scene_of(genome, 0.0), genome)
    half, shows = scene.half_repeat, np.zeros(len(scene), bool)
    if not half:
        return np.arange(len(scene))
    for time in _TIMES.tolist():
        scene = on_paper(scene_of(genome, time), genome)
        left, top, right, bottom = boxes_of(scene, bounds_of(scene))
        shows |= (
            (left < half.real) & (right > -half.real) & (top < half.imag) & (bottom > -half.imag)
        )
    for row in np.flatnonzero(scene.rows.level).tolist():
        shows[row] &= shows[scene.rows.clip[row]]
    return np.flatnonzero(shows)
