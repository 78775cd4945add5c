"""Traces pictures into graphs, and lowers those to tapes."""

from collections.abc import Callable, Sequence
from functools import lru_cache

import numpy as np

from cppn.maths import Phasor, Value
from cppn.maths.colors import Color
from cppn.maths.graph import Graph
from cppn.model.genome import Genome
from cppn.model.view import View
from cppn.rendering.abi import Output
from cppn.rendering.fineness import steepness
from cppn.rendering.moving import Moment
from cppn.rendering.picture import paint
from cppn.rendering.tape import Tape, assemble

Painter = Callable[[Phasor, Value, Value], Color]
"""From a point, the distance between samples and a loop's time, to a colour."""
Values = Callable[[Phasor, Value, Value], Sequence[Value]]
"""From the same, to any values."""

_REMEMBERED = 256  # a tile is drawn several times, ever more finely


def trace(painter: Painter, graph: Graph) -> Color:
    with np.errstate(all="ignore"):  # constants are folded as they are met, and may overflow
        return painter(Phasor(graph.x, graph.y), graph.pixel, graph.time)


def lower_painter(painter: Painter, genome: Genome, *, alpha: bool = False) -> Tape:
    """The genome gives the frame, and says how fine and how symmetric the picture is."""
    color = trace(painter, graph := Graph())
    if alpha:
        tape = assemble(graph, color.linear()[:4], Output.LINEAR, genome.frame)
    else:
        tape = assemble(
            graph, color[:3], Output.SRGB if color.encoded else Output.LINEAR, genome.frame
        )
    return tape._replace(steepness=steepness(genome), is_even=genome.symmetry.is_even)


@lru_cache(maxsize=_REMEMBERED)
def _lower_alone(genome: Genome, alpha: bool, moves: bool) -> Tape:
    inner = genome.canvas.within_repeat
    if genome.view != inner:  # so that panning and zooming trace nothing again
        return _lower_alone(genome.but(view=inner), alpha, moves)._replace(view=genome.frame)

    def painter(point: Phasor, pixel: Value, time: Value) -> Color:
        if moves and genome.motion:
            return Moment(genome, genome.motion, time, pixel=pixel).paint(point, alpha=alpha)
        return paint(genome, point, pixel, alpha=alpha)

    return lower_painter(painter, genome, alpha=alpha)


def lower_alone(genome: Genome, alpha: bool = False, time: float | None = None) -> Tape:
    """A picture with no parts needs no compositor: one tape draws it, or any time of its loop."""
    tape = _lower_alone(genome, alpha, time is not None)
    return tape if time is None else tape._replace(time=time)


def lower_values(values: Values, view: View) -> Tape:
    """The tape whose outputs are these values."""
    graph = Graph()
    with np.errstate(all="ignore"):
        return assemble(
            graph, values(Phasor(graph.x, graph.y), graph.pixel, graph.time), Output.SIGNALS, view
        )
