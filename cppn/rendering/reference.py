"""The picture in plain float64 NumPy: slow, and what the kernel and shaders are checked against.

It builds no graph. Slopes come from finite differences, so they check the differentiation too.
"""

import numpy as np

from cppn.maths import Phasor, Value, clamp
from cppn.maths.colors import Color, to_srgb
from cppn.maths.graph import Graph
from cppn.maths.slopes import NUDGE
from cppn.model.activations import Signal
from cppn.model.genome import Genome
from cppn.model.twins import mapped, repeats_to
from cppn.rendering.picture import paint
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import UNCLIPPED, Scene, on_paper, scene_of
from cppn.rendering.scene.samples import Inputs


def with_neighbours(points: Signal) -> Phasor:
    """Complex points, in the three layers that `slope` needs of arrays."""
    layers = np.stack([points, points + NUDGE, points + 1j * NUDGE])
    return Phasor(layers.real, layers.imag)


def _needs_slopes(genome: Genome) -> bool:
    graph = Graph()
    paint(genome, Phasor(graph.x, graph.y), graph.pixel)
    return bool(graph.slopes)


def _at(points: Signal, value: Value) -> Signal:
    """Without the layers that only served for slopes."""
    return np.asarray(np.broadcast_to(value, (3, *points.shape))[0])


def _composited(scene: Scene, points: Signal, pixel: float) -> Color:
    """Every copy at every point, with no bounds and no stopping early."""
    if scene.half_repeat:
        points = points - repeats_to(points, scene.half_repeat)
    rows, (variants, numbers) = scene.rows, scene.variants()
    light, clear, masks = np.zeros((4, *points.shape)), 1.0, {UNCLIPPED: np.ones(points.shape)}
    for row, (shape, _, is_clip) in enumerate(variants[number] for number in numbers):
        inverse = np.linalg.inv(rows.maps[row])
        scale = abs(np.linalg.det(inverse)) ** 0.5
        inputs = Inputs(
            with_neighbours(mapped(inverse, points)), pixel * scale, 0.0, rows.along[row]
        )
        found = (readings.outline if is_clip else readings.light)(shape, inputs, 0.0)
        *channels, cover = (masks[rows.clip[row]] * clamp(_at(points, each)) for each in found)
        if is_clip:
            masks[row] = cover
        else:
            light, clear = light + clear * np.array(channels), clear * (1 - cover)
    return Color(*(light[part] + (1 - light[3]) * scene.paper[part] for part in range(3)))


def _color(genome: Genome, points: Signal, pixel: float) -> Color:
    if not genome.is_one_formula:
        return _composited(on_paper(scene_of(genome), genome), points, pixel)
    alone = Phasor(points.real[None], points.imag[None])
    return paint(genome, with_neighbours(points) if _needs_slopes(genome) else alone, pixel)


def render_reference(
    genome: Genome, width: int, height: int, samples: int = 1, *, rows: slice = slice(None)
) -> Signal:
    """The picture, or some of its rows, as sRGB in [0, 1]."""
    span, view = samples * min(width, height), genome.frame
    u = (2 * np.arange(samples * width) + 1 - samples * width) / span
    v = (2 * np.arange(samples * height) + 1 - samples * height) / span
    v = v.reshape(height, samples)[rows].reshape(-1, 1)
    with np.errstate(all="ignore"):
        points = view.centre + (u + 1j * v) * view.axis
        color = _color(genome, points, np.float64(2 / span / view.zoom))
        as_given = color.encoded and samples == 1
        channels = color[:3] if as_given else color.linear()[:3]
        planes = [clamp(_at(points, each)) for each in channels]
    pixels = np.stack(planes, axis=-1)
    if as_given:
        return pixels
    return np.asarray(to_srgb(pixels.reshape(-1, samples, width, samples, 3).mean((1, 3))))
