"""The picture in plain float64 NumPy: slow, and what the kernel and shaders are checked against.

It builds no graph. Slopes come from finite differences, so they check the differentiation too.
"""

import numpy as np

from cppn.maths import Phasor, clamp
from cppn.maths.colors import to_srgb
from cppn.maths.graph import Graph
from cppn.maths.slopes import NUDGE
from cppn.model.activations import Signal
from cppn.model.genome import Genome
from cppn.rendering.picture import paint


def with_neighbours(points: Signal) -> Phasor:
    """Complex points, in the three layers that `slope` needs of arrays."""
    layers = np.stack([points, points + NUDGE, points + 1j * NUDGE])
    return Phasor(layers.real, layers.imag)


def _needs_slopes(genome: Genome) -> bool:
    graph = Graph()
    paint(genome, Phasor(graph.x, graph.y), graph.pixel)
    return bool(graph.slopes)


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
        alone = Phasor(points.real[None], points.imag[None])
        point = with_neighbours(points) if _needs_slopes(genome) else alone
        color = paint(genome, point, np.float64(2 / span / view.zoom))
        as_given = color.encoded and samples == 1
        channels = color[:3] if as_given else color.linear()[:3]
        planes = [clamp(np.broadcast_to(each, point.real.shape)[0]) for each in channels]
    pixels = np.stack(planes, axis=-1)
    if as_given:
        return pixels
    return np.asarray(to_srgb(pixels.reshape(-1, samples, width, samples, 3).mean((1, 3))))
