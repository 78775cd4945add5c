"""Draws pixels, one block at a time: points, the tape, light, and bytes.

A pixel's value depends on its column and row alone, never on its place in a block or on its
neighbours, so any split of a picture gives the same bytes. Every shortcut here keeps to that.
"""

from typing import Any

import numba
import numpy as np
from numba import types

from cppn.maths.graph import PIXEL, TIME
from cppn.rendering.abi import BLOCK, CLEAR, JOB_REALS, JOB_WHOLES, SPARE, WORK_REGISTERS, Output
from cppn.rendering.kernel.inputs import columns_and_rows, set_points
from cppn.rendering.kernel.lanes import (
    LANES,
    all_equal,
    any_less,
    floor,
    if_less,
    inlined,
    splat,
    unit_clamp,
)
from cppn.rendering.kernel.memory import (
    Pointer,
    advance,
    as_bytes,
    copy_bytes,
    load,
    opaque,
    store,
    store_rgb_8,
    store_rgb_16,
    store_rgba_8,
    store_rgba_16,
)
from cppn.rendering.kernel.operands import Single, read
from cppn.rendering.kernel.operations import run_tape
from cppn.rendering.kernel.shapes import to_linear, to_srgb

# The work registers: four of summed light, two that hold a short block's pixels, and a spare.
_ALPHA, _SHORT_BLOCK = 3 * BLOCK, 4 * BLOCK


@inlined
def _output(code: Pointer, numbers: Pointer, index: int) -> Single:
    return code[index], numbers[2 * index], numbers[2 * index + 1]


@inlined
def _repeats(output: Single, here: Pointer) -> bool:
    return all_equal(load(here, output[0]), load(here, output[0] - LANES))


@inlined
def _pack_directly(
    is_linear: bool, code: Pointer, numbers: Pointer, registers: Pointer, pixels: Pointer
) -> None:
    """One sample of eight bits needs no sum of light."""
    first, second, third = (
        _output(code, numbers, 0),
        _output(code, numbers, 1),
        _output(code, numbers, 2),
    )
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        # Flat ink is common, and encoding is slow.
        if lane and _repeats(first, here) and _repeats(second, here) and _repeats(third, here):
            copy_bytes(advance(pixels, 3 * lane), advance(pixels, 3 * (lane - LANES)), 3 * LANES)
            continue
        red, green = unit_clamp(read(first, here)), unit_clamp(read(second, here))
        blue = unit_clamp(read(third, here))
        if is_linear:
            red, green, blue = to_srgb(red, 8), to_srgb(green, 8), to_srgb(blue, 8)
        store_rgb_8(pixels, lane, (255 * red + 0.5, 255 * green + 0.5, 255 * blue + 0.5))


@inlined
def _gather(output: Single, registers: Pointer, light: Pointer, decode: bool, first: bool) -> None:
    for lane in range(0, opaque(BLOCK), LANES):
        value = unit_clamp(read(output, advance(registers, lane)))
        if decode:
            value = to_linear(value)
        store(light, lane, value if first else value + load(light, lane))


@inlined
def _encode(job: Any, depth: int, light: Pointer) -> None:
    """From summed light to sRGB, with any alpha taken out of the colour again."""
    share = 1.0 / (job.samples * job.samples)
    if job.outputs == 4:
        for lane in range(0, opaque(BLOCK), LANES):
            here = advance(light, lane)
            alpha = share * load(here, _ALPHA)
            store(here, _ALPHA, alpha)
            for plane in range(0, _ALPHA, BLOCK):
                store(here, plane, if_less(alpha, CLEAR, 0.0, load(here, plane) / alpha))
    for lane in range(0, opaque(3 * BLOCK), LANES):
        store(light, lane, to_srgb(share * load(light, lane), depth))


@inlined
def _quantize(
    job: Any, color: Pointer, pixels: Pointer, places: Pointer, column: int, row: int
) -> None:
    depth, dither, has_alpha = job.depth, job.dither, job.outputs == 4
    top = 255.0 if depth == 8 else 65535.0
    for lane in range(0, opaque(BLOCK), LANES):
        threshold, here = splat(0.5), advance(color, lane)
        if dither:
            # Jimenez's interleaved gradient noise: even, and a function of position alone.
            columns, rows = columns_and_rows(job, places, column, row, lane)
            noise = 0.06711056 * columns + 0.00583715 * rows
            noise = 52.9829189 * (noise - floor(noise))
            threshold = 0.02 + 0.96 * (noise - floor(noise))
        red, green = top * load(here, 0) + threshold, top * load(here, BLOCK) + threshold
        blue = top * load(here, 2 * BLOCK) + threshold
        if has_alpha:
            alpha = top * load(here, _ALPHA) + 0.5
            if depth == 8:
                store_rgba_8(pixels, lane, (red, green, blue, alpha))
            else:
                store_rgba_16(pixels, lane, (red, green, blue, alpha))
        elif depth == 8:
            store_rgb_8(pixels, lane, (red, green, blue))
        else:
            store_rgb_16(pixels, lane, (red, green, blue))


@inlined
def _store_signals(
    job: Any, code: Pointer, numbers: Pointer, registers: Pointer, out: Pointer, count: int
) -> None:
    spare = advance(registers, SPARE)
    for index in range(job.outputs):
        output = _output(code, numbers, index)
        for lane in range(0, opaque(BLOCK), LANES):
            store(spare, lane, read(output, advance(registers, lane)))
        copy_bytes(advance(out, 4 * index * job.count), spare, 4 * count)


@inlined
def _pixels_of(job: Any, work: Pointer, out: Pointer, start: int, count: int) -> Pointer:
    """Pixels are stored a whole block at a time, so a short one goes by way of spare room."""
    if count == BLOCK:
        return advance(out, job.outputs * job.depth // 8 * start)
    return as_bytes(advance(work, _SHORT_BLOCK))


@inlined
def _deliver(job: Any, work: Pointer, out: Pointer, start: int, count: int) -> None:
    if count < BLOCK:
        size = job.outputs * job.depth // 8
        copy_bytes(advance(out, size * start), advance(work, _SHORT_BLOCK), size * count)


@inlined
def finish_block(
    job: Any,
    is_light: bool,
    work: Pointer,
    places: Pointer,
    first: tuple[int, int],
    out: Pointer,
    start: int,
    count: int,
) -> None:
    """From the sums in the work registers to pixels. `first` is the first's column and row."""
    if is_light:
        _encode(job, job.depth, work)
    _quantize(job, work, _pixels_of(job, work, out, start, count), places, first[0], first[1])
    _deliver(job, work, out, start, count)


@inlined
def _open_span(opener: Pointer) -> tuple[int, int]:
    """The start and the length of the least run of whole `Lanes` that holds every 1."""
    start, end = 0, BLOCK
    while start < end and not any_less(0.0, load(opener, start)):
        start += LANES
    while start < end and not any_less(0.0, load(opener, end - LANES)):
        end -= LANES
    return start, end - start


@inlined
def _run_gated(job: Any, code: Pointer, numbers: Pointer, registers: Pointer) -> Any:
    """The steps before the gated ones, those, and the rest. A loop, so that it is inlined once."""
    stage = 0 if job.gated else 2
    while stage < 3:
        steps, start, length = job.first_gated, 0, BLOCK
        if stage == 1:
            steps, (start, length) = job.gated, _open_span(advance(registers, job.opener))
        elif stage == 2:
            steps = job.steps - job.first_gated - job.gated
        code, numbers = run_tape(steps, code, numbers, advance(registers, start), opaque(length))
        stage = opaque(stage + 1)
    return code, numbers


def draw(
    job: Any, code: Pointer, numbers: Pointer, work: Pointer, places: Pointer, out: Pointer
) -> None:
    registers = advance(work, WORK_REGISTERS * BLOCK)
    for lane in range(0, opaque(BLOCK), LANES):
        store(registers, PIXEL * BLOCK + lane, splat(job.pixel))
        store(registers, TIME * BLOCK + lane, splat(job.time))
    samples, is_srgb = job.samples, job.kind == Output.SRGB
    direct = samples == 1 and job.depth == 8 and not job.dither and job.outputs == 3
    column, row = 0, job.top
    for start in range(0, job.count, BLOCK):
        count, listed = min(BLOCK, job.count - start), advance(places, start)
        pixels = _pixels_of(job, work, out, start, count)
        for sample in range(samples * samples):
            set_points(job, registers, listed, column, row, sample)
            outputs, scales = _run_gated(job, code, numbers, registers)
            if job.kind == Output.SIGNALS:
                _store_signals(job, outputs, scales, registers, advance(out, 4 * start), count)
            elif direct and is_srgb:
                _pack_directly(False, outputs, scales, registers, pixels)
            elif direct:
                _pack_directly(True, outputs, scales, registers, pixels)
            else:
                for index in range(job.outputs):
                    output, light = _output(outputs, scales, index), advance(work, index * BLOCK)
                    _gather(output, registers, light, is_srgb and samples > 1, sample == 0)
        if job.kind != Output.SIGNALS:
            if direct:
                _deliver(job, work, out, start, count)
            else:
                is_light = samples > 1 or not is_srgb
                finish_block(job, is_light, work, listed, (column, row), out, start, count)
        wraps, column = divmod(column + BLOCK, job.columns)
        row += wraps


_FIELDS = [*((name, "i8") for name in JOB_WHOLES), *((name, "f8") for name in JOB_REALS)]
JOB_TYPE = numba.from_dtype(np.dtype(_FIELDS))
SIGNATURE = types.void(
    JOB_TYPE,
    types.CPointer(types.int32),
    *[types.CPointer(types.float32)] * 3,
    types.CPointer(types.uint8),
)
