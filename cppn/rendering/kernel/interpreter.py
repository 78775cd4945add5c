"""Draws rows of pixels, one block at a time: inputs, the tape, colour, and bytes.

A pixel's value depends on its column and row alone, never on its place in a block or on its
neighbours, so any split of a picture gives the same bytes. Every shortcut here keeps to that.
"""

from typing import Any

import numba
from numba import types

from cppn.rendering.abi import (
    BLOCK,
    JOB,
    LANES,
    SEGMENT_LENGTH,
    SPARE,
    WORK_REGISTERS,
    D,
    Mode,
    X,
    Y,
)
from cppn.rendering.kernel.coloring import (
    Color,
    direct_color,
    lab_to_linear,
    segment_lab,
    shaded,
    to_linear,
    to_srgb,
)
from cppn.rendering.kernel.lanes import (
    Lanes,
    all_under,
    any_less,
    floor,
    if_less,
    inlined,
    lane_numbers,
    multiply_add,
    splat,
    sqrt,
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
    store_pixels_8,
    store_pixels_16,
)
from cppn.rendering.kernel.operations import run_tape

# The work registers: three of colour, three of summed light, and a spare.
_LIGHT = 3 * BLOCK


@inlined
def _columns_and_rows(job: Any, column: int, row: int) -> tuple[Lanes, Lanes]:
    """A block runs on across the ends of rows, so that narrow pictures fill every lane."""
    columns = lane_numbers() + column
    wraps = floor((columns + 0.5) * (1.0 / job.width))
    return columns - wraps * job.width, wraps + row


@inlined
def _coordinate(index: Lanes, sample: int, samples: int, size: int, span: float) -> Lanes:
    """A product and one correction round as a division does, and leave the divider free."""
    top, bottom = 2 * samples * index + (2 * sample + 1 - samples * size), samples * span
    near = top * (1.0 / bottom)
    return multiply_add(multiply_add(near, -bottom, top), 1.0 / bottom, near)


@inlined
def _row_start(job: Any, rows: Lanes, down: int) -> tuple[Lanes, Lanes]:
    """x and y where u = 0."""
    v = _coordinate(rows, down, job.samples, job.height, job.v_span)
    return multiply_add(v, -job.axis_y, job.centre_x), multiply_add(v, job.axis_x, job.centre_y)


@inlined
def _put_inputs(here: Pointer, u: Lanes, start: Any, axis_x: Lanes, axis_y: Lanes) -> None:
    x, y = multiply_add(u, axis_x, start[0]), multiply_add(u, axis_y, start[1])
    store(here, X * BLOCK, x)
    store(here, Y * BLOCK, y)
    store(here, D * BLOCK, sqrt(multiply_add(x, x, y * y)))


@inlined
def _set_inputs(job: Any, registers: Pointer, column: int, row: int, sample: int) -> None:
    samples, width, span = job.samples, job.width, job.u_span
    across, down = sample % samples, sample // samples
    axis_x, axis_y = splat(job.axis_x), splat(job.axis_y)
    if column + BLOCK <= width:
        start, columns = _row_start(job, splat(row), down), lane_numbers() + column
        for lane in range(0, opaque(BLOCK), LANES):
            u = _coordinate(columns, across, samples, width, span)
            _put_inputs(advance(registers, lane), u, start, axis_x, axis_y)
            columns = columns + LANES
        return
    for lane in range(0, opaque(BLOCK), LANES):
        columns, rows = _columns_and_rows(job, column + lane, row)
        u = _coordinate(columns, across, samples, width, span)
        _put_inputs(advance(registers, lane), u, _row_start(job, rows, down), axis_x, axis_y)


@inlined
def _get(planes: Pointer, lane: int) -> Color:
    return load(planes, lane), load(planes, BLOCK + lane), load(planes, 2 * BLOCK + lane)


@inlined
def _put(planes: Pointer, lane: int, color: Color) -> None:
    store(planes, lane, color[0])
    store(planes, BLOCK + lane, color[1])
    store(planes, 2 * BLOCK + lane, color[2])


@inlined
def _output(code: Pointer, numbers: Pointer, registers: Pointer, index: int) -> Any:
    return advance(registers, code[index]), numbers[2 * index], numbers[2 * index + 1]


@inlined
def _value(output: Any, lane: int) -> Lanes:
    return multiply_add(load(output[0], lane), output[1], output[2])


@inlined
def _direct_loop(mode: int, outputs: Any, color: Pointer, pixels: Pointer, plain: bool) -> None:
    for lane in range(0, opaque(BLOCK), LANES):
        values = _value(outputs[0], lane), _value(outputs[1], lane), _value(outputs[2], lane)
        red, green, blue = direct_color(mode, values[0], values[1], values[2])
        if plain:
            store_pixels_8(pixels, lane, 255 * red + 0.5, 255 * green + 0.5, 255 * blue + 0.5)
        else:
            _put(color, lane, (red, green, blue))


@inlined
def _look_up(palette: Pointer, segments: int, tone: Any, color: Pointer) -> None:
    """Neighbouring tones nearly always share a segment, and then it alone is evaluated."""
    segment, width = palette, 0.0
    for lane in range(0, opaque(BLOCK), LANES):
        place = unit_clamp(_value(tone, lane))
        if all_under(place - segment[0], width):
            _put(color, lane, segment_lab(segment, place))
            continue
        segment, left = palette, segments - 1
        while left and not any_less(place, segment[SEGMENT_LENGTH]):
            segment, left = advance(segment, SEGMENT_LENGTH), left - 1
        _put(color, lane, segment_lab(segment, place))
        while left and not all_under(place, segment[SEGMENT_LENGTH]):
            segment, left = advance(segment, SEGMENT_LENGTH), left - 1
            old, new = _get(color, lane), segment_lab(segment, place)
            light = if_less(place, segment[0], old[0], new[0])
            a = if_less(place, segment[0], old[1], new[1])
            _put(color, lane, (light, a, if_less(place, segment[0], old[2], new[2])))
        width = segment[SEGMENT_LENGTH] - segment[0] if left else 2.0


@inlined
def _color(
    job: Any, code: Pointer, numbers: Pointer, work: Pointer, pixels: Pointer, plain: bool
) -> None:
    """Leaves linear light for a palette, and sRGB for the other modes, or pixels if `plain`."""
    registers = advance(work, WORK_REGISTERS * BLOCK)
    outputs = (
        _output(code, numbers, registers, 0),
        _output(code, numbers, registers, job.outputs // 2),
        _output(code, numbers, registers, job.outputs - 1),
    )
    if job.mode == Mode.RGB:
        _direct_loop(Mode.RGB.value, outputs, work, pixels, plain)
    elif job.mode == Mode.HSB:
        _direct_loop(Mode.HSB.value, outputs, work, pixels, plain)
    elif job.mode == Mode.GRAY:
        _direct_loop(Mode.GRAY.value, outputs, work, pixels, plain)
    else:
        _look_up(advance(numbers, 6), job.segments, outputs[0], work)
        # Short loops, since the processor overlaps their passes but stalls on one long chain.
        for lane in range(0, opaque(BLOCK), LANES):
            light, a, b = _get(work, lane)
            _put(
                work, lane, shaded(light, a, b, _value(outputs[1], lane), _value(outputs[2], lane))
            )
        for lane in range(0, opaque(BLOCK), LANES):
            light, a, b = _get(work, lane)
            _put(work, lane, lab_to_linear(light, a, b))


@inlined
def _gather_light(color: Pointer, light: Pointer, is_srgb: bool, first: bool) -> None:
    for lane in range(0, opaque(3 * BLOCK), LANES):
        value = to_linear(load(color, lane)) if is_srgb else load(color, lane)
        store(light, lane, value if first else value + load(light, lane))


@inlined
def _quantize(job: Any, depth: int, color: Pointer, pixels: Pointer, column: int, row: int) -> None:
    top, dither = 255.0 if depth == 8 else 65535.0, job.dither
    for lane in range(0, opaque(BLOCK), LANES):
        threshold = splat(0.5)
        if dither:
            # Jimenez's interleaved gradient noise: even, and a function of position alone.
            columns, rows = _columns_and_rows(job, column + lane, row)
            noise = 0.06711056 * columns + 0.00583715 * rows
            noise = 52.9829189 * (noise - floor(noise))
            threshold = 0.02 + 0.96 * (noise - floor(noise))
        red, green, blue = _get(color, lane)
        red, green, blue = top * red + threshold, top * green + threshold, top * blue + threshold
        if depth == 8:
            store_pixels_8(pixels, lane, red, green, blue)
        else:
            store_pixels_16(pixels, lane, red, green, blue)


@inlined
def _finish(job: Any, depth: int, work: Pointer, out: Pointer, column: int, row: int) -> None:
    samples = job.samples
    if samples > 1 or job.mode == Mode.PALETTE:
        summed, share = advance(work, _LIGHT if samples > 1 else 0), 1.0 / (samples * samples)
        for lane in range(0, opaque(3 * BLOCK), LANES):
            store(work, lane, to_srgb(share * load(summed, lane), depth))
    _quantize(job, depth, work, out, column, row)


def _draw(job: Any, code: Pointer, numbers: Pointer, work: Pointer, out: Pointer) -> None:
    registers = advance(work, WORK_REGISTERS * BLOCK)
    light, spare = advance(work, _LIGHT), advance(registers, SPARE)
    total, samples = job.width * job.rows, job.samples
    plain = samples == 1 and job.depth == 8 and not job.dither and job.mode != Mode.PALETTE
    pixel_bytes, column, row = 3 * job.depth // 8, 0, job.top
    for start in range(0, total, BLOCK):
        count = min(BLOCK, total - start)
        # A short last block is packed over the light, which has been read by then.
        pixels = advance(out, pixel_bytes * start) if count == BLOCK else as_bytes(light)
        for sample in range(samples * samples):
            _set_inputs(job, registers, column, row, sample)
            outputs, scales = run_tape(job.operations, code, numbers, registers)
            if job.mode == Mode.SIGNALS:
                for index in range(job.outputs):
                    output = _output(outputs, scales, registers, index)
                    for lane in range(0, opaque(BLOCK), LANES):
                        store(spare, lane, _value(output, lane))
                    copy_bytes(advance(out, 4 * (index * total + start)), spare, 4 * count)
                break
            _color(job, outputs, scales, work, pixels, plain)
            if samples > 1:
                _gather_light(work, light, job.mode != Mode.PALETTE, sample == 0)
        if job.mode != Mode.SIGNALS:
            if job.depth == 16:
                _finish(job, 16, work, pixels, column, row)
            elif not plain:
                _finish(job, 8, work, pixels, column, row)
            if count < BLOCK:
                copy_bytes(advance(out, pixel_bytes * start), light, pixel_bytes * count)
        wraps, column = divmod(column + BLOCK, job.width)
        row += wraps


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
