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
from cppn.model.genome import INPUTS, Genome, View
from cppn.rendering.abi import BLOCK, JOB, WORK_REGISTERS
from cppn.rendering.machine_code import kernel
from cppn.rendering.tape import Tape, lower, lower_signals

Pixels = NDArray[Any]

MAX_SIDE = 100_000
MAX_SAMPLES = 16
MAX_PIXELS_IN_MEMORY = 1_000_000_000
# In pixel-operations. The least is worth a thread's hand-over; the most keeps a cancel prompt.
_LEAST_BAND, _MOST_BAND = 1_000_000, 16_000_000
_COLOR_WORK = 6  # what colouring a pixel costs, in operations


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

    def empty(self, rows: int) -> Pixels:
        return np.empty((rows, self.width, 3), np.uint8 if self.depth == 8 else np.uint16)


def _run(tape: Tape, view: View, raster: Raster, top: int, rows: int, out: Pixels) -> None:
    width, height, samples, depth, dither, aspect = raster
    if aspect is None:
        spans: tuple[float, float] = (min(width, height), min(width, height))
    else:
        spans = (width / max(aspect, 1), height * min(aspect, 1))
    axis = view.axis
    program = (tape.operations, tape.outputs, tape.mode, tape.segments)
    region = (width, height, top, rows, samples, depth, dither)
    job = np.array((*program, *region, *spans, view.x, view.y, axis.real, axis.imag), JOB)
    work = np.empty((WORK_REGISTERS + tape.registers + 1) * BLOCK, np.float32)
    aligned = -(-work.ctypes.data // 64) * 64
    kernel()(job.tobytes(), tape.code, tape.numbers, aligned, out.ctypes.data)


def draw_rows(tape: Tape, view: View, raster: Raster, top: int, rows: int) -> Pixels:
    """Some rows of a picture, on the calling thread alone."""
    out = raster.empty(rows)
    _run(tape, view, raster, top, rows, out)
    return out


def work_per_row(tape: Tape, raster: Raster) -> int:
    return raster.width * raster.samples**2 * (tape.operations + _COLOR_WORK)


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


def render(
    genome: Genome,
    width: int,
    height: int,
    samples: int = 1,
    *,
    depth: int = 8,
    dither: bool = False,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Pixels:
    """Draw a picture as a (height, width, 3) array, averaging `samples`² points for each pixel."""
    raster = Raster(width, height, samples, depth, dither)
    raster.check()
    require_range("width × height", width * height, 1, MAX_PIXELS_IN_MEMORY)
    tape, out = lower(genome), raster.empty(height)
    threads = threads or core_count()
    bands = _bands(height, work_per_row(tape, raster), threads)[::-1]

    def draw_bands() -> None:
        try:
            while True:
                stop_if_set(cancel)
                try:
                    top, rows = bands.pop()
                except IndexError:
                    return
                _run(tape, genome.view, raster, top, rows, out[top:])
        finally:
            bands.clear()  # an interrupt in one thread stops the others

    _share(draw_bands, min(threads, len(bands)))
    return out


def render_signals(
    genome: Genome, width: int, height: int, *, aspect: float | None = None
) -> dict[str, NDArray[Any]]:
    """What every input and node computes, from one pass: float32 planes, complex for phasors."""
    raster = Raster(width, height, aspect=aspect)
    raster.check()
    names = [*INPUTS, *genome.by_id]
    phasors = [name for name in names if genome.is_phasor(name)]
    parts = [(name, 1 + 0j) for name in names] + [(name, -1j) for name in phasors]
    planes = np.empty((len(parts), height, width), np.float32)
    _run(lower_signals(genome, parts), genome.view, raster, 0, height, planes)
    planes = np.nan_to_num(planes, copy=False).clip(-1e9, 1e9)
    signals = dict(zip(names, planes, strict=False))
    for name, imaginary in zip(phasors, planes[len(names) :], strict=True):
        signals[name] = signals[name] + 1j * imaginary
    return signals
