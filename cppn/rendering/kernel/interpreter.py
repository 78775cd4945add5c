"""Runs a tape over rows of pixels, one block at a time.

A pixel's value depends on its column and row alone, never on its place in a block, so any split of
a picture gives the same bytes. Each stage is a short loop of its own: the processor overlaps the
passes of a short loop, but stalls on one long chain.
"""

from typing import Any

import numba
from numba import types

from cppn.rendering.abi import (
    BLOCK,
    CODE_LENGTH,
    JOB,
    LANES,
    NUMBERS_LENGTH,
    TERMS,
    WORK_REGISTERS,
    D,
    Mode,
    Op,
    X,
    Y,
)
from cppn.rendering.kernel.coloring import (
    direct_color,
    lab_to_linear,
    palette_lab,
    shaded,
    to_linear,
    to_srgb,
)
from cppn.rendering.kernel.lanes import (
    Lanes,
    Pointer,
    advance,
    clamp,
    copy_bytes,
    floor,
    inlined,
    lane_numbers,
    load,
    opaque,
    splat,
    sqrt,
    store,
    store_pixels_8,
    store_pixels_16,
)
from cppn.rendering.kernel.shapes import phasor_shape, real_shape


@inlined
def _columns_and_rows(job: Any, column: int, row: int) -> tuple[Lanes, Lanes]:
    """A block runs on across the ends of rows, so that narrow pictures fill every lane."""
    columns = lane_numbers() + column
    wraps = floor((columns + 0.5) * (1.0 / job.width))
    return columns - wraps * job.width, wraps + row


@inlined
def _set_inputs(
    job: Any, registers: Pointer, column: int, row: int, across: int, down: int
) -> None:
    samples = job.samples
    for lane in range(0, opaque(BLOCK), LANES):
        columns, rows = _columns_and_rows(job, column + lane, row)
        u = (2 * samples * columns + (2 * across + 1 - samples * job.width)) / (
            samples * job.u_span
        )
        v = (2 * samples * rows + (2 * down + 1 - samples * job.height)) / (samples * job.v_span)
        x = job.centre_x + job.axis_x * u - job.axis_y * v
        y = job.centre_y + job.axis_x * v + job.axis_y * u
        store(registers, X * BLOCK + lane, x)
        store(registers, Y * BLOCK + lane, y)
        store(registers, D * BLOCK + lane, sqrt(x * x + y * y))


@inlined
def _real_loop(op: int, count: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    target, a, b, c, d = code[2], code[3], code[4], code[5], code[6]
    start, of_a, of_b, of_c, of_d = numbers[0], numbers[1], numbers[2], numbers[3], numbers[4]
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        total = start + of_a * load(here, a)
        if count > 1:
            total = total + of_b * load(here, b)
        if count > 2:
            total = total + of_c * load(here, c)
        if count > 3:
            total = total + of_d * load(here, d)
        store(here, target, real_shape(op, total))


@inlined
def _real(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    if code[1] <= 1:
        _real_loop(op, 1, code, numbers, registers)
    elif code[1] == 2:
        _real_loop(op, 2, code, numbers, registers)
    elif code[1] == 3:
        _real_loop(op, 3, code, numbers, registers)
    else:
        _real_loop(op, 4, code, numbers, registers)


@inlined
def _phasor(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    re_target, re_source, im_source, im_target = code[2], code[3], code[4], code[5]
    first, second = numbers[0], numbers[1]
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        re, im = phasor_shape(op, load(here, re_source), load(here, im_source), first, second)
        store(here, re_target, re)
        store(here, im_target, im)


@inlined
def _operate(code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    """Naming a constant op and count gives each common case a loop with no branch inside."""
    op = code[0]
    if op == Op.TANH:
        _real(Op.TANH.value, code, numbers, registers)
    elif op == Op.BELL:
        _real(Op.BELL.value, code, numbers, registers)
    elif op == Op.SINE:
        _real(Op.SINE.value, code, numbers, registers)
    elif op == Op.SUM:
        _real(Op.SUM.value, code, numbers, registers)
    elif op < Op.UNIT:
        _real_loop(op, TERMS, code, numbers, registers)
    elif op == Op.UNIT:
        _phasor(Op.UNIT.value, code, numbers, registers)
    elif op == Op.SQUEEZE:
        _phasor(Op.SQUEEZE.value, code, numbers, registers)
    else:
        _phasor(op, code, numbers, registers)


@inlined
def _get(planes: Pointer, lane: int) -> tuple[Lanes, Lanes, Lanes]:
    return load(planes, lane), load(planes, BLOCK + lane), load(planes, 2 * BLOCK + lane)


@inlined
def _put(planes: Pointer, lane: int, color: tuple[Lanes, Lanes, Lanes]) -> None:
    store(planes, lane, color[0])
    store(planes, BLOCK + lane, color[1])
    store(planes, 2 * BLOCK + lane, color[2])


@inlined
def _color(
    job: Any, outputs: Pointer, palette: Pointer, registers: Pointer, color: Pointer
) -> None:
    """Linear light for a palette, and sRGB for the other modes."""
    first = advance(registers, outputs[0])
    second = advance(registers, outputs[job.outputs // 2])
    third = advance(registers, outputs[job.outputs - 1])
    if job.mode != Mode.PALETTE:
        for lane in range(0, opaque(BLOCK), LANES):
            values = load(first, lane), load(second, lane), load(third, lane)
            _put(color, lane, direct_color(job.mode, values[0], values[1], values[2]))
        return
    for lane in range(0, opaque(BLOCK), LANES):
        _put(color, lane, palette_lab(palette, job.segments, load(first, lane)))
    for lane in range(0, opaque(BLOCK), LANES):
        light, a, b = _get(color, lane)
        _put(color, lane, shaded(light, a, b, load(second, lane), load(third, lane)))
    for lane in range(0, opaque(BLOCK), LANES):
        light, a, b = _get(color, lane)
        _put(color, lane, lab_to_linear(light, a, b))


@inlined
def _quantize(job: Any, color: Pointer, pixels: Pointer, column: int, row: int) -> None:
    top = 255.0 if job.depth == 8 else 65535.0
    for lane in range(0, opaque(BLOCK), LANES):
        threshold = splat(0.5)
        if job.dither:
            # Jimenez's interleaved gradient noise: even, and a function of position alone.
            columns, rows = _columns_and_rows(job, column + lane, row)
            noise = 0.06711056 * columns + 0.00583715 * rows
            noise = 52.9829189 * (noise - floor(noise))
            threshold = 0.01 + 0.98 * (noise - floor(noise))
        red, green, blue = _get(color, lane)
        red = clamp(top * red + threshold, 0.0, top)
        green = clamp(top * green + threshold, 0.0, top)
        blue = clamp(top * blue + threshold, 0.0, top)
        if job.depth == 8:
            store_pixels_8(pixels, lane, red, green, blue)
        else:
            store_pixels_16(pixels, lane, red, green, blue)


def _draw(job: Any, code: Pointer, numbers: Pointer, work: Pointer, out: Pointer) -> None:
    color, light = work, advance(work, 3 * BLOCK)
    pixels = light  # packed only once the light has been summed and read
    registers = advance(work, WORK_REGISTERS * BLOCK)
    outputs = advance(code, job.operations * CODE_LENGTH)
    palette = advance(numbers, job.operations * NUMBERS_LENGTH)
    total, samples = job.width * job.rows, job.samples
    for start in range(0, total, BLOCK):
        count = min(BLOCK, total - start)
        column, row = start % job.width, job.top + start // job.width
        for sample in range(samples * samples):
            _set_inputs(job, registers, column, row, sample % samples, sample // samples)
            for index in range(job.operations):
                step = advance(code, index * CODE_LENGTH)
                _operate(step, advance(numbers, index * NUMBERS_LENGTH), registers)
            if job.mode == Mode.SIGNALS:
                for index in range(job.outputs):
                    plane = advance(out, 4 * (index * total + start))
                    copy_bytes(plane, advance(registers, outputs[index]), 4 * count)
                break
            _color(job, outputs, palette, registers, color)
            if samples > 1:
                for lane in range(0, opaque(3 * BLOCK), LANES):
                    value = load(color, lane)
                    if job.mode != Mode.PALETTE:
                        value = to_linear(value)
                    store(light, lane, value + load(light, lane) if sample else value)
        if job.mode == Mode.SIGNALS:
            continue
        if samples > 1 or job.mode == Mode.PALETTE:
            summed, share = light if samples > 1 else color, 1.0 / (samples * samples)
            for lane in range(0, opaque(3 * BLOCK), LANES):
                store(color, lane, to_srgb(share * load(summed, lane)))
        _quantize(job, color, pixels, column, row)
        pixel_bytes = 3 * job.depth // 8
        copy_bytes(advance(out, pixel_bytes * start), pixels, pixel_bytes * count)


def compile_to_llvm() -> tuple[str, str]:
    """The optimised LLVM module, and the name of its C entry point."""
    floats = types.CPointer(types.float32)
    signature = types.void(
        numba.from_dtype(JOB),
        types.CPointer(types.int32),
        floats,
        floats,
        types.CPointer(types.uint8),
    )
    compiled = numba.cfunc(signature, error_model="numpy", _nrt=False)(_draw)
    return compiled.inspect_llvm(), compiled.native_name
