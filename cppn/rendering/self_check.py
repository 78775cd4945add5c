"""Compilers, emulators and processors have faults. So a kernel must first agree with NumPy."""

from functools import partial

import numpy as np

from cppn.maths import (
    Phasor,
    Value,
    angle,
    ease,
    floor,
    from_whole,
    gaussian,
    if_less,
    length,
    maximum,
    minimum,
    mix,
    only_where,
    sin,
    slope,
    soft_abs,
    sqrt,
    tanh,
)
from cppn.maths.arcs import arcs_along
from cppn.maths.colors import Color, from_hsb, from_lab, shaded
from cppn.maths.distances import Distances
from cppn.maths.graph import Graph
from cppn.maths.ops import Op
from cppn.maths.phasors import unit
from cppn.maths.table import fused
from cppn.model.activations import FUNCTIONS
from cppn.model.color import DEFAULT_PALETTE
from cppn.model.view import View
from cppn.rendering import stand_in
from cppn.rendering.abi import BLOCK, COPY_REALS, COPY_WHOLES, Output
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.machine_code import Kernel
from cppn.rendering.marks.covering import wells_at
from cppn.rendering.marks.pieces import records_of
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.tape import assemble
from cppn.styles.kit import packing
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.edges import contours, line, noise, stripes
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import Paint, joined, quarters, rings, strokes
from cppn.styles.kit.seeds import Seeds
from cppn.styles.kit.trails import Sowing, packed

_WIDTH, _HEIGHT = 29, 19  # a whole block and a short one
_VIEW = View(0.1, -0.2, 0.9, 20)
_AGREEING = 0.98  # rounding may put a point on the other side of an edge
_CLOSE = 0.006
_SIDES = ("left", "top", "right", "bottom")


def _every_step(x: Value, y: Value) -> list[Value]:
    s, values = Phasor(1.3 * x + 0.4 * y, y - 0.2), []
    for each in FUNCTIONS.values():
        given = each.defaults | dict(each.example)
        signal = each.definition(s, **given) if each.phasor else Phasor(each.definition(s.real), 0)
        values.append(signal.real + signal.imag)
    lab = shaded(DEFAULT_PALETTE.curve.lab_at(0.5 + 0.5 * x), y, x, 0.5)
    uphill = slope(sum(values) + length(x, y) + soft_abs(x, 0.2))
    return [
        *values,
        uphill.real + uphill.imag,
        # No slope is taken of these, so they give no rates.
        tanh(x) + gaussian(y) + sin(x) + length(x, 2 * y) + soft_abs(y, 0.2),
        contours(3 * x * y, 0.1, 0.05) + stripes(4 * x, 0.5, 0.05) + line(abs(y), 0.4, 0.1),
        noise(floor(9 * x), floor(9 * y)) + if_less(x, y, 1.0, 0.0),
        *Color(x, y, 0.2).towards(Color(y, 0.7, x), y)[:3],
        unit(s).real,
        *from_lab(lab)[:3],
        *from_hsb(x, y, x).linear()[:3],
        angle(x, y) + floor(3 * x) + from_whole(y) + sqrt(abs(x)) + ease(y) + x / (y + 4),
        if_less(x, y, minimum(x, 0.3), maximum(y, 0.1)) + mix(x, y, x) + s.along(s),
    ]


def _gated() -> Drawable:
    """Only about half of the rows need its gated step."""
    graph = Graph()
    values = only_where(graph.y, [ease(graph.x)], [0.3])
    return assemble(graph, values, Output.SIGNALS, _VIEW)


def _copy(tape: int, x: float, y: float, size: float, **others: float) -> dict[str, float]:
    """A square, a little slanted, unless `others` say otherwise."""
    reach = 1.5 * size  # with room for the slant
    return {
        **{"tape": tape, "level": 0, "clip": -1, "is_clip": 0},
        **{"xx": 1.0, "xy": 0.2, "x0": -x, "yx": -0.1, "yy": 1.0, "y0": -y},
        **{"centre_x": 0.1, "centre_y": -0.1, "per_width": 1 / size, "per_height": 1 / size},
        **{"roundness": 0.0, "scale": 2.0, "time": 0.3, "along": 0.6, "tag": 0.9, "opacity": 1.0},
        **dict(zip(_SIDES, (x - reach, y - reach, x + reach, y + reach), strict=True)),
        **others,
    }


def _small_scene() -> Composite:
    """A veil, in front of a disc that cuts out a square, in front of another square, on paper."""
    graph = Graph()
    x, y = graph.x, graph.y
    # Each tape gives a colour with its alpha, and then how much it hides of what is behind.
    solid = [0.5 + 0.4 * x, 0.5 + 0.4 * y, graph.tag, 1.0, 1.0]
    cover = 0.7 + 0.2 * x
    sheer = [cover * graph.time, cover * graph.along, cover * graph.pixel, cover, cover]
    copies = [
        _copy(1, -0.5, -0.4, 0.6, opacity=0.8),
        _copy(1, 0.1, 0.0, 0.7, is_clip=1, roundness=1.0),
        _copy(0, 0.5, 0.1, 0.7, level=1, clip=1, tag=0.1),
        _copy(0, -0.3, -0.1, 0.7),
    ]
    return Composite(
        tuple(assemble(graph, each, Output.LINEAR, _VIEW) for each in (solid, sheer)),
        np.array([[each[name] for name in COPY_WHOLES] for each in copies], np.int32),
        np.array([[each[name] for name in COPY_REALS] for each in copies], np.float32),
        np.array([[each[side] for each in copies] for side in _SIDES], np.float32),
        outputs=3,
        kind=Output.LINEAR,
        view=_VIEW,
        paper=(0.9, 0.6, 0.3),
        half_repeat=0j,
        steepness=0.0,
        is_even=False,
    )


class _FewMarks:
    """A `Table` of a disc, on a stroke, on a quarter ring."""

    def __init__(self, kernel: Kernel) -> None:
        arc, corner = np.exp(1j * np.linspace(0, 2, 5))[None], np.array([-0.8 - 0.7j])
        marks = [
            rings(np.array([0.3 + 0.4j]), 0.3, Paint(3, 4, 0.3), 0),
            strokes(0.7 * arc, 1j * arc, 0.3, Paint(0), 0),
            quarters(corner, np.array([1.2 + 1.2j]), 1.3, 0.5, Paint(8), 0),
        ]
        self._records = records_of(joined(marks))
        self._bins = kernel.binned(self._records, Box(-2, -2, 2, 2), 0.2, 0.5, 0.3, 0.25, 0.3)
        self.address = int(self._bins[0].ctypes.data)

    def wells_at(self, x: Value, y: Value, pixel: Value) -> Pixels:
        return np.asarray(wells_at(self._records, 0.3, x, y, pixel))


def _reading_marks(kernel: Kernel) -> Drawable:
    graph = Graph()
    graph.markings.append(None)
    wells = fused(Op.MARKS, (graph.x, graph.y, graph.pixel), (0,))
    return assemble(graph, wells, Output.SIGNALS, _VIEW)._replace(tables=(_FewMarks(kernel),))


def _finding_distances() -> Drawable:
    """To a leaf, which has a straight side, a curved one and two corners."""
    curves = np.array([[-0.6, -0.2, 0.2, 0.6], [0.6, 0.5 + 0.9j, -0.2 + 0.4j, -0.6]])
    graph, distances = Graph(), Distances(arcs_along([curves], 1e-2), 0.25j, 0.6 + 0.25j, 0.2)
    distance = distances.at(graph.x, graph.y)
    uphill = slope(distance)
    return assemble(graph, [distance, uphill.real, uphill.imag], Output.SIGNALS, _VIEW)


def _agrees(kernel: Kernel, tape: Drawable, raster: Raster, places: Pixels | None = None) -> bool:
    count, results = _WIDTH * _HEIGHT, []
    top = 1 if tape.kind == Output.SIGNALS else 2**raster.depth - 1
    for run in (kernel.run, stand_in.run):
        out = tape.empty(raster, count)
        run(tape, raster, 0, count, out, places)
        results.append((out if tape.kind == Output.SIGNALS else out.T) / top)
    close = np.isclose(results[0], results[1], rtol=_CLOSE, atol=_CLOSE)
    return bool(close.mean(axis=1).min() > _AGREEING)


def _unfolds(kernel: Kernel) -> bool:
    left = np.arange(2 * _WIDTH * 3, dtype=np.uint8).reshape(2, _WIDTH, 3)
    ours, theirs = np.zeros((2, 2, 2 * _WIDTH - 1, 3), np.uint8)
    kernel.unfold(left, ours)
    stand_in.unfold(left, theirs)
    return np.array_equal(ours, theirs)


def _packs(kernel: Kernel) -> bool:
    """To the last bit, or stored pictures would have other marks here."""
    flow = Chart.over(Box(-0.3, -0.3, 0.3, 0.3), 0.1)
    flow, room = flow.holding(1 + 2j * flow.values), flow.holding(np.ones(flow.values.shape))
    numbers = np.arange(4)
    seeds = Seeds(0.03 + (0.01 + 0.045j) * numbers, numbers.astype(np.uint64), numbers, numbers)
    mirror, nothing = np.array([[[-1.0, 0, 0], [0, 1, 0]]]), np.zeros((0, packing.BEAD_SIZE))
    pack = partial(packed, [Sowing(seeds, 0.02, 0.005, 0.02, 3)], flow, room, gap=0.004, snug=1)
    ours, theirs = (
        pack(twins=mirror, obstacles=nothing, packer=packer).beads
        for packer in (kernel.pack, packing.pack_slowly)
    )
    return len(ours) > len(numbers) and np.array_equal(ours, theirs)


def is_sound(kernel: Kernel) -> bool:
    graph, plain = Graph(), Raster(_WIDTH, _HEIGHT)
    color = Color(
        0.3 + 0.15 * graph.x, 0.3 + 0.15 * graph.y, 0.2 - 0.1 * graph.x, 0.8 + 0.1 * graph.y
    )
    opaque, clear = (assemble(graph, color[:count], Output.LINEAR, _VIEW) for count in (3, 4))
    order = np.arange(_WIDTH * _HEIGHT + BLOCK, dtype=np.float32)
    places = np.array([order % _WIDTH, order % _HEIGHT])  # every pixel, along diagonals
    scene = _small_scene()
    one_dot = np.zeros((3, 40, 3), np.uint8)
    one_dot[1, 30, 1] = 10
    return (
        _agrees(
            kernel, assemble(graph, _every_step(graph.x, graph.y), Output.SIGNALS, _VIEW), plain
        )
        and _agrees(kernel, opaque, plain)
        and _agrees(kernel, opaque._replace(kind=Output.SRGB), plain._replace(samples=2, depth=16))
        and _agrees(kernel, clear, plain, places)
        and _agrees(kernel, _gated(), plain)
        and _agrees(kernel, scene, plain)
        and _agrees(kernel, scene._replace(outputs=4), plain, places)
        and _agrees(kernel, _reading_marks(kernel), plain)
        and _agrees(kernel, _finding_distances(), plain)
        and _packs(kernel)
        and _unfolds(kernel)
        and [sorted(each) for each in kernel.find_rough(one_dot, 5, 15)] == [[29, 31], [0, 30, 39]]
    )
