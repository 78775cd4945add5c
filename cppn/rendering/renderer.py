"""Draws genomes: splits a picture into bands, and runs the kernel on all cores.

Any thread may call these, and several at once.
"""

import operator
import os
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from threading import Event
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.errors import OptionError, require_range, stop_if_set
from cppn.maths import Phasor, Value
from cppn.model.canvas import half_size
from cppn.model.genome import Genome
from cppn.model.network import INPUTS
from cppn.rendering.abi import BLOCK, JOB, WORK_REGISTERS, Output
from cppn.rendering.compiler import Values, lower, lower_values
from cppn.rendering.machine_code import kernel
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.tape import Tape

Pixels = NDArray[Any]

MAX_SIDE = 100_000
MAX_SAMPLES = 16
MAX_PIXELS_IN_MEMORY = 1_000_000_000
# In pixel-steps. The least is worth a thread's hand-over; the most keeps a cancel prompt.
_LEAST_BAND, _MOST_BAND = 1_000_000, 16_000_000
_PACKING_WORK = 4  # what finding a point and packing its pixel cost, in steps
_CACHE_LINE = 64
_LARGEST_SIGNAL = 1e9


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(core_count(), thread_name_prefix="cppn-render")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_helpers.cache_clear)


class Raster(NamedTuple):
    """A grid of pixels, and how each is sampled and stored."""

    width: int
    height: int
    samples: int = 1
    depth: int = 8
    dither: bool = False
    aspect: float | None = None
    """The shape of the region shown, where pixels are not to be square."""

    def check(self) -> None:
        require_range("width", operator.index(self.width), 1, MAX_SIDE)
        require_range("height", operator.index(self.height), 1, MAX_SIDE)
        require_range("samples", operator.index(self.samples), 1, MAX_SAMPLES)
        if self.depth not in (8, 16):
            raise OptionError(f"depth must be 8 or 16, not {self.depth}")

    @property
    def spans(self) -> tuple[float, float]:
        """Twice the pixels to a unit, across and down."""
        if self.aspect is None:
            return min(self.width, self.height), min(self.width, self.height)
        half = half_size(self.aspect)
        return self.width / half.real, self.height / half.imag


def _empty(tape: Tape, raster: Raster, *shape: int) -> Pixels:
    if tape.kind == Output.SIGNALS:
        return np.empty((tape.outputs, *shape), np.float32)
    return np.empty((*shape, tape.outputs), np.uint8 if raster.depth == 8 else np.uint16)


def _run(
    tape: Tape, raster: Raster, top: int, count: int, out: Pixels, places: Pixels | None = None
) -> None:
    view, spans = tape.view, raster.spans
    axis, listed = view.axis, 0 if places is None else places.shape[1]
    job = JOB.pack(
        *(tape.steps, tape.outputs, tape.kind, *raster[:5], top, count, listed),
        *(*spans, view.x, view.y, axis.real, axis.imag),
        *(2 / (raster.samples * min(spans)) / view.zoom, tape.time),
    )
    work = np.empty((WORK_REGISTERS + tape.registers + 1) * BLOCK, np.float32)
    aligned = -(-work.ctypes.data // _CACHE_LINE) * _CACHE_LINE
    address = aligned if places is None else places.ctypes.data
    kernel()(job, tape.code, tape.numbers, aligned, address, out.ctypes.data)


def draw_rows(tape: Tape, raster: Raster, top: int, rows: int) -> Pixels:
    """Some rows of a picture, or a plane for each of a tape's values, on the calling thread."""
    out = _empty(tape, raster, rows, raster.width)
    _run(tape, raster, top, rows * raster.width, out)
    return out


def draw_places(tape: Tape, raster: Raster, columns: Pixels, rows: Pixels) -> Pixels:
    """The same, at any places, whole or not."""
    count = len(columns)
    places = np.zeros((2, count + BLOCK), np.float32)  # the kernel reads whole blocks
    places[0, :count], places[1, :count] = columns, rows
    out = _empty(tape, raster, count)
    _run(tape, raster, 0, count, out, places)
    return out


def work_per_row(tape: Tape, raster: Raster) -> int:
    return raster.width * raster.samples**2 * (tape.steps + _PACKING_WORK)


def _bands(height: int, row_work: int, threads: int) -> list[tuple[int, int]]:
    """(top, rows). Large at first and then smaller, so that few calls keep the cores level."""
    bands, top = [], 0
    least, most = -(-_LEAST_BAND // row_work), max(1, _MOST_BAND // row_work)
    while left := height - top:
        rows = min(max(left // (2 * threads), least), most)
        bands.append((top, left if left < rows + least // 2 else rows))
        top += bands[-1][1]
    return bands


def _share(task: Callable[[], None], threads: int) -> None:
    """The caller works too, so a busy pool can slow a picture but never block it."""
    helpers = [_helpers().submit(task) for _ in range(threads - 1)]
    try:
        task()
    finally:
        for helper in helpers:
            if not helper.cancel():
                helper.result()


def draw(
    tape: Tape, raster: Raster, *, threads: int | None = None, cancel: Event | None = None
) -> Pixels:
    raster.check()
    require_range("width × height", raster.width * raster.height, 1, MAX_PIXELS_IN_MEMORY)
    out, threads = _empty(tape, raster, raster.height, raster.width), threads or core_count()
    bands = _bands(raster.height, work_per_row(tape, raster), threads)[::-1]

    def draw_bands() -> None:
        try:
            while True:
                stop_if_set(cancel)
                try:
                    top, rows = bands.pop()
                except IndexError:
                    return
                _run(tape, raster, top, rows * raster.width, out[top:])
        finally:
            bands.clear()  # an interrupt in one thread stops the others

    _share(draw_bands, min(threads, len(bands)))
    return out


def render(
    genome: Genome,
    width: int,
    height: int,
    samples: int = 1,
    *,
    depth: int = 8,
    dither: bool = False,
    alpha: bool = False,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Pixels:
    """Draw a picture as a (height, width, 3) array, averaging `samples`² points for each pixel.

    With `alpha` there is a fourth channel, straight, and the ground is clear.
    """
    raster = Raster(width, height, samples, depth, dither)
    return draw(lower(genome, alpha), raster, threads=threads, cancel=cancel)


def draw_values(genome: Genome, values: Values, raster: Raster) -> Pixels:
    """A finite float32 plane for each of the values, over the genome's picture."""
    raster.check()
    planes = draw_rows(lower_values(values, genome.frame), raster, 0, raster.height)
    if not np.abs(planes).max() < _LARGEST_SIGNAL:
        planes = np.nan_to_num(planes).clip(-_LARGEST_SIGNAL, _LARGEST_SIGNAL)
    return planes


def render_signals(
    genome: Genome, width: int, height: int, *, aspect: float | None = None
) -> dict[str, NDArray[Any]]:
    """What every input and node computes, from one pass: float32 planes, complex for phasors."""
    names = [*INPUTS, *genome.by_id]
    phasors = [name for name in names if genome.is_phasor(name)]

    def parts(point: Phasor, *_: Value) -> list[Value]:
        found = evaluate(genome.nodes, plane_at(genome, point))
        return [found[name].real for name in names] + [found[name].imag for name in phasors]

    planes = draw_values(genome, parts, Raster(width, height, aspect=aspect))
    signals = dict(zip(names, planes, strict=False))
    for name, imaginary in zip(phasors, planes[len(names) :], strict=True):
        signals[name] = signals[name] + 1j * imaginary
    return signals
