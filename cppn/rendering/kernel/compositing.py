"""Composites one batch of points: the copies that cover each, from the front, until it is opaque.

Points go in cells of 16. Each cell walks the copies near it by itself, and waits in the queue of
the tape that it needs next. A tape runs when it has a block's worth of cells, whichever copies they
are of. So small copies fill the lanes as well as large ones do, and what is hidden is never run.

A point's value never depends on the others in its cell: outside a copy, its weight is exactly 0.
"""

from typing import Any, NamedTuple

from cppn.maths.graph import ALONG, PIXEL, TAG, TIME, X, Y
from cppn.rendering.abi import (
    BLOCK,
    CELL,
    CELLS_IN_A_GROUP,
    COPY_REALS,
    COPY_WHOLES,
    MOST_LEVELS,
    OPAQUE,
    Output,
)
from cppn.rendering.kernel.lanes import (
    LANES,
    Lanes,
    any_less,
    at_least,
    clamp,
    if_less,
    inlined,
    multiply_add,
    splat_cell,
)
from cppn.rendering.kernel.memory import Pointer, advance, load_cell, store
from cppn.rendering.kernel.operations import run_tape

# A cell's planes of floats. After `CLEAR`, the share of light that still gets through, come the
# four channels so far, and the weight of the copy that it is waiting for.
POINT_X, POINT_Y, CLEAR, CHANNELS, _WEIGHT, CELL_FLOATS = (CELL * n for n in (0, 1, 2, 3, 7, 8))
# And its integers: where it is in its list of copies, and the outline that is open at each level.
_CURSOR, _END, _OPEN = 0, 1, 1
CELL_WHOLES = 2 + MOST_LEVELS

_QUEUE = BLOCK // CELL
_REALS, _WHOLES = len(COPY_REALS), len(COPY_WHOLES)
_XX, _XY, _X0, _YX, _YY, _Y0 = map(COPY_REALS.index, ("xx", "xy", "x0", "yx", "yy", "y0"))
_CENTRE_X, _CENTRE_Y, _PER_WIDTH, _PER_HEIGHT, _ROUNDNESS = map(
    COPY_REALS.index, ("centre_x", "centre_y", "per_width", "per_height", "roundness")
)
_SCALE, _TIME, _ALONG, _TAG, _OPACITY = map(
    COPY_REALS.index, ("scale", "time", "along", "tag", "opacity")
)
_TAPE, _LEVEL, _CLIP, _IS_CLIP = map(COPY_WHOLES.index, ("tape", "level", "clip", "is_clip"))
_LARGEST = 1e9


class CopyTables(NamedTuple):
    starts: Pointer
    """For each tape: where its code and its numbers begin, and how many steps it has."""
    code: Pointer
    numbers: Pointer
    wholes: Pointer
    reals: Pointer
    boxes: Pointer


class Batch(NamedTuple):
    """Its working memory."""

    cells: Pointer
    masks: Pointer
    states: Pointer
    ready: Pointer
    """A stack of the cells that are to look for their next copy."""
    lists: Pointer
    """The copies near each group of cells, one group after another."""
    list_starts: Pointer
    queues: Pointer
    queued: Pointer


@inlined
def _local(copy: Pointer, cell: Pointer) -> tuple[Lanes, Lanes]:
    x, y = load_cell(cell, POINT_X), load_cell(cell, POINT_Y)
    return (
        multiply_add(x, copy[_XX], multiply_add(y, copy[_XY], copy[_X0])),
        multiply_add(x, copy[_YX], multiply_add(y, copy[_YY], copy[_Y0])),
    )


@inlined
def _mask(batch: Batch, number: int, level: int) -> Pointer:
    return advance(batch.masks, (number * MOST_LEVELS + level - 1) * CELL)


@inlined
def _next_copy(scene: CopyTables, batch: Batch, number: int) -> int:
    """The next that may show in this cell, whose cursor is left on it; or -1."""
    state = advance(batch.states, number * CELL_WHOLES)
    cell = advance(batch.cells, number * CELL_FLOATS)
    clear = load_cell(cell, CLEAR)
    for cursor in range(state[_CURSOR], state[_END]):
        index = batch.lists[cursor]
        wholes, copy = advance(scene.wholes, index * _WHOLES), advance(scene.reals, index * _REALS)
        level = wholes[_LEVEL]
        if level and state[_OPEN + level] != wholes[_CLIP]:
            continue
        x, y = _local(copy, cell)
        x, y = (x - copy[_CENTRE_X]) * copy[_PER_WIDTH], (y - copy[_CENTRE_Y]) * copy[_PER_HEIGHT]
        x, y = x * x, y * y
        reach = at_least(at_least(x, y), (x + y) * copy[_ROUNDNESS])
        weight = if_less(reach, 1.0, copy[_OPACITY], 0.0)
        if level:
            weight = weight * load_cell(_mask(batch, number, level), 0)
        if any_less(0.0, weight * clear):
            store(cell, _WEIGHT, weight)
            state[_CURSOR] = cursor
            return index
    return -1


@inlined
def _put_inputs(job: Any, copy: Pointer, cell: Pointer, here: Pointer) -> None:
    x, y = _local(copy, cell)
    store(here, X * BLOCK, x)
    store(here, Y * BLOCK, y)
    store(here, PIXEL * BLOCK, splat_cell(job.pixel * copy[_SCALE]))
    store(here, TIME * BLOCK, splat_cell(copy[_TIME]))
    store(here, ALONG * BLOCK, splat_cell(copy[_ALONG]))
    store(here, TAG * BLOCK, splat_cell(copy[_TAG]))


@inlined
def _output(code: Pointer, numbers: Pointer, here: Pointer, index: int) -> Lanes:
    return multiply_add(load_cell(here, code[index]), numbers[2 * index], numbers[2 * index + 1])


@inlined
def _blend(job: Any, code: Pointer, numbers: Pointer, here: Pointer, cell: Pointer) -> bool:
    """Lays a tape's result behind what the cell has. Gives whether anything more could show."""
    low, high = (-_LARGEST, _LARGEST) if job.kind == Output.SIGNALS else (0.0, 1.0)
    clear = load_cell(cell, CLEAR)
    share = clear * load_cell(cell, _WEIGHT)
    for channel in range(4):
        value, place = clamp(_output(code, numbers, here, channel), low, high), channel * CELL
        store(cell, CHANNELS + place, multiply_add(share, value, load_cell(cell, CHANNELS + place)))
    clear = multiply_add(0.0 - share, clamp(_output(code, numbers, here, 4), 0.0, 1.0), clear)
    store(cell, CLEAR, if_less(clear, OPAQUE, 0.0, clear))
    return any_less(0.0, if_less(clear, OPAQUE, 0.0, clear))


@inlined
def _run_queue(
    job: Any, scene: CopyTables, batch: Batch, registers: Pointer, tape: int, ready: int
) -> int:
    """Gives the new height of the stack of ready cells."""
    queue, count = advance(batch.queues, tape * _QUEUE), batch.queued[tape]
    batch.queued[tape] = 0
    for slot in range(count):
        index = batch.lists[batch.states[queue[slot] * CELL_WHOLES + _CURSOR]]
        copy = advance(scene.reals, index * _REALS)
        cell = advance(batch.cells, queue[slot] * CELL_FLOATS)
        _put_inputs(job, copy, cell, advance(registers, slot * CELL))
    start = advance(scene.starts, 3 * tape)
    code, numbers = advance(scene.code, start[0]), advance(scene.numbers, start[1])
    code, numbers = run_tape(start[2], code, numbers, registers, -(-count * CELL // LANES) * LANES)
    for slot in range(count):
        number, here = queue[slot], advance(registers, slot * CELL)
        state = advance(batch.states, number * CELL_WHOLES)
        cell, index = advance(batch.cells, number * CELL_FLOATS), batch.lists[state[_CURSOR]]
        state[_CURSOR] += 1
        if scene.wholes[index * _WHOLES + _IS_CLIP]:
            level = scene.wholes[index * _WHOLES + _LEVEL] + 1
            within = clamp(_output(code, numbers, here, 4), 0.0, 1.0)
            store(_mask(batch, number, level), 0, within * load_cell(cell, _WEIGHT))
            state[_OPEN + level] = index
        elif not _blend(job, code, numbers, here, cell):
            continue
        batch.ready[ready] = number
        ready += 1
    return ready


@inlined
def begin_cell(batch: Batch, number: int, x: Lanes, y: Lanes) -> None:
    cell, group = advance(batch.cells, number * CELL_FLOATS), number // CELLS_IN_A_GROUP
    store(cell, POINT_X, x)
    store(cell, POINT_Y, y)
    store(cell, CLEAR, splat_cell(1.0))
    for channel in range(4):
        store(cell, CHANNELS + channel * CELL, splat_cell(0.0))
    state = advance(batch.states, number * CELL_WHOLES)
    state[_CURSOR], state[_END] = batch.list_starts[group], batch.list_starts[group + 1]
    for level in range(1, MOST_LEVELS + 1):
        state[_OPEN + level] = -1


@inlined
def composite(job: Any, scene: CopyTables, batch: Batch, registers: Pointer, ready: int) -> None:
    """Until no cell is ready and none is queued."""
    while True:
        tape = -1
        while ready and tape < 0:
            ready -= 1
            number = batch.ready[ready]
            index = _next_copy(scene, batch, number)
            if index >= 0:
                wanted = scene.wholes[index * _WHOLES + _TAPE]
                batch.queues[wanted * _QUEUE + batch.queued[wanted]] = number
                batch.queued[wanted] += 1
                if batch.queued[wanted] == _QUEUE:
                    tape = wanted
        if tape < 0:
            tape = 0
            for other in range(job.tapes):
                if batch.queued[other] > batch.queued[tape]:
                    tape = other
            if not batch.queued[tape]:
                return
        ready = _run_queue(job, scene, batch, registers, tape, ready)
