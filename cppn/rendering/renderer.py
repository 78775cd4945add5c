"""Draws genomes: splits a picture into bands, and runs the kernel on all cores.

Any thread may call these, and several at once.
"""

import math
import os
from collections import deque
from collections.abc import Callable, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from operator import itemgetter
from threading import Event
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from cppn.errors import require_range, stop_if_set
from cppn.maths import Phasor, Value
from cppn.model.genome import Genome
from cppn.model.network import INPUTS
from cppn.rendering.compiler import Values, lower_values
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.running import draw_evenly, run, unfold
from cppn.rendering.scene.lowering import lower
from cppn.rendering.smoothing import draw_smoothly

Item = TypeVar("Item")
Result = TypeVar("Result")

MAX_PIXELS_IN_MEMORY = 1_000_000_000
# In pixel-steps. The least is worth a thread's hand-over; the most keeps a cancel prompt.
_LEAST_BAND, _MOST_BAND = 1_000_000, 16_000_000
_PACKING_WORK = 4  # what finding a point and packing its pixel cost, in steps
_FEWEST_ROWS = 32  # smoothing draws a row on either side as well, and a scene is drawn in tiles
_ADAPTIVE_WORK = 2  # in samples
_COARSEST_FOR_MARKS, _MOST_FOR_MARKS = 0.011, 4  # between samples on the plane; samples each way
_LARGEST_SIGNAL = 1e9


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


@cache
def _helpers() -> ThreadPoolExecutor:
    return ThreadPoolExecutor(core_count(), thread_name_prefix="cppn-render")


if hasattr(os, "register_at_fork"):
    os.register_at_fork(after_in_child=_helpers.cache_clear)


def _sampled(tape: Drawable, raster: Raster) -> Raster:
    """Marks find their own share of each pixel, so only a small picture needs more samples."""
    if raster.samples is not None or not tape.markings:
        return raster
    wanted = raster.between_samples / tape.view.zoom / _COARSEST_FOR_MARKS
    if wanted > 1:
        return raster._replace(samples=math.ceil(min(wanted, _MOST_FOR_MARKS)))
    return raster if isinstance(tape, Composite) else raster._replace(samples=1)


def _draw_columns(tape: Drawable, raster: Raster, top: int, rows: int) -> Pixels:
    return (draw_evenly if raster.samples else draw_smoothly)(tape, raster, top, rows)


def _draw_into(out: Pixels, tape: Drawable, raster: Raster, top: int) -> None:
    if tape.is_mirrored:
        # One column past the middle tells the smoothing what lies across the mirror.
        beyond = 0 if raster.samples else 1
        half = raster._replace(left_out=max(raster.width // 2 - beyond, 0))
        unfold(_draw_columns(tape, half, top, len(out)), out)
    elif raster.samples:
        run(tape, raster, top, len(out) * raster.width, out)
    else:
        out[:] = draw_smoothly(tape, raster, top, len(out))


def draw_rows(tape: Drawable, raster: Raster, top: int, rows: int) -> Pixels:
    """Some rows of a picture, or a plane for each of a tape's values, on the calling thread."""
    raster = _sampled(tape, raster)
    if not tape.is_mirrored:
        return _draw_columns(tape, raster, top, rows)
    out = tape.empty(raster, rows, raster.width)
    _draw_into(out, tape, raster, top)
    return out


def work_per_row(tape: Drawable, raster: Raster) -> int:
    return (
        (raster.width // 2 + 1 if tape.is_mirrored else raster.width)
        * (raster.samples**2 if raster.samples else _ADAPTIVE_WORK)
        * (tape.steps + _PACKING_WORK)
    )


def _bands(height: int, row_work: int, threads: int, fewest: int) -> list[tuple[int, int]]:
    """(top, rows). Large at first and then smaller, so that few calls keep the cores level."""
    bands, top = [], 0
    least, most = max(-(-_LEAST_BAND // row_work), fewest), max(_MOST_BAND // row_work, fewest)
    while left := height - top:
        rows = min(max(left // (2 * threads - 1), least), most)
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


def on_all_cores(work: Callable[[Item], Result], items: Sequence[Item]) -> list[Result]:
    """Like `map`. It is for work that mostly releases the GIL."""
    waiting, results = deque(enumerate(items)), {}

    def work_some() -> None:
        while True:
            try:
                place, item = waiting.popleft()
            except IndexError:
                return
            results[place] = work(item)

    _share(work_some, min(core_count(), len(items)))
    return [results[place] for place in range(len(items))]


def draw(
    tape: Drawable, raster: Raster, *, threads: int | None = None, cancel: Event | None = None
) -> Pixels:
    raster.check()
    require_range("width × height", raster.width * raster.height, 1, MAX_PIXELS_IN_MEMORY)
    raster = _sampled(tape, raster)
    out, threads = tape.empty(raster, raster.height, raster.width), threads or core_count()
    bands = _bands(
        raster.height,
        work_per_row(tape, raster),
        threads,
        1 if raster.samples and not isinstance(tape, Composite) else _FEWEST_ROWS,
    )[::-1]

    def draw_bands() -> None:
        try:
            while True:
                stop_if_set(cancel)
                try:
                    top, rows = bands.pop()
                except IndexError:
                    return
                _draw_into(out[top : top + rows], tape, raster, top)
        finally:
            bands.clear()  # an interrupt in one thread stops the others

    _share(draw_bands, min(threads, len(bands)))
    return out


def render(
    genome: Genome,
    width: int,
    height: int,
    samples: int | None = 1,
    *,
    depth: int = 8,
    dither: bool = False,
    alpha: bool = False,
    threads: int | None = None,
    cancel: Event | None = None,
) -> Pixels:
    """Draw a picture as a (height, width, 3) array, averaging `samples`² points for each pixel.

    With `samples=None`, as in exports, only the pixels that need it get more than one.
    With `alpha` there is a fourth channel, straight, and the ground is clear.
    """
    raster = Raster(width, height, samples, depth, dither)
    return draw(lower(genome, alpha), raster, threads=threads, cancel=cancel)


def render_many(
    genomes: Sequence[Genome], width: int, height: int, samples: int | None = 1
) -> list[Pixels]:
    """Small pictures, each whole on one core. That is far quicker than sharing each one out."""
    raster = Raster(width, height, samples)
    raster.check()
    require_range(
        "width × height × pictures", width * height * len(genomes), 0, MAX_PIXELS_IN_MEMORY
    )
    tapes = [*map(lower, genomes)]
    # The heaviest first, so that the cores finish together.
    order = sorted(range(len(tapes)), key=lambda place: -tapes[place].steps)
    drawn = on_all_cores(lambda place: draw_rows(tapes[place], raster, 0, height), order)
    return [pixels for _, pixels in sorted(zip(order, drawn, strict=True), key=itemgetter(0))]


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
