"""Draws a scene's pixels, a batch at a time: finds the copies near them, composites, and packs.

A batch is a rectangle of square groups of square cells; or, of listed places, the next so many.
"""

from typing import Any

from numba import types

from cppn.rendering.abi import (
    BATCH_CELLS,
    BATCH_GROUPS,
    BLOCK,
    CELL,
    CELLS_IN_A_GROUP,
    MOST_LEVELS,
    WORK_REGISTERS,
    Output,
)
from cppn.rendering.kernel.compositing import (
    CELL_FLOATS,
    CELL_WHOLES,
    CHANNELS,
    Batch,
    CopyTables,
    begin_cell,
    composite,
)
from cppn.rendering.kernel.inputs import point_at
from cppn.rendering.kernel.interpreter import JOB_TYPE, finish_block
from cppn.rendering.kernel.lanes import (
    NOUGHT,
    Lanes,
    any_less,
    at_least,
    at_most,
    cell_numbers,
    floor,
    inlined,
    least,
    most,
    multiply_add,
    nearest,
    splat_cell,
    unit_clamp,
)
from cppn.rendering.kernel.memory import (
    Pointer,
    advance,
    copy_bytes,
    load_cell,
    store,
)

_SIDE = 4  # of a cell, in pixels, and of a group, in cells
_GROUP_SIDE = _SIDE * _SIDE
_GROUP = CELLS_IN_A_GROUP * CELL
_FAR = 3e38

Tile = tuple[int, int, int, int]
"""Left, top, width and height. Of listed places: the first, 0, how many, and 1."""


@inlined
def _groups(job: Any, tile: Tile) -> tuple[int, int]:
    """Across and down."""
    if job.listed:
        return -(-tile[2] // _GROUP), 1
    return -(-tile[2] // _GROUP_SIDE), -(-tile[3] // _GROUP_SIDE)


@inlined
def _corner(job: Any, across: int, down: int, within: int) -> tuple[int, int]:
    """Of one of a group's cells, in its tile."""
    if job.listed:
        return across * _GROUP + within * CELL, 0
    return (
        across * _GROUP_SIDE + (within & 3) * _SIDE,
        down * _GROUP_SIDE + (within >> 2) * _SIDE,
    )


@inlined
def _points(job: Any, places: Pointer, column: int, row: int, sample: tuple[int, int]) -> Any:
    if job.listed:
        columns, rows = load_cell(places, column), load_cell(places, job.listed + column)
    else:
        down = floor(cell_numbers() * (1 / _SIDE))
        columns, rows = cell_numbers() - _SIDE * down + column, down + row
    x, y = point_at(job, columns, rows, sample[0], sample[1])
    if job.repeat_x:  # by its first sample, so that all of a pixel's samples stay together
        first_x, first_y = point_at(job, columns, rows, 0, 0)
        x = multiply_add(nearest(first_x * (1 / job.repeat_x)), -job.repeat_x, x)
        y = multiply_add(nearest(first_y * (1 / job.repeat_y)), -job.repeat_y, y)
    return x, y


@inlined
def _overlaps(boxes: Pointer, count: int, index: int, box: Any) -> bool:
    return (
        (boxes[index] <= box[2])
        & (boxes[count + index] <= box[3])
        & (boxes[2 * count + index] >= box[0])
        & (boxes[3 * count + index] >= box[1])
    )


@inlined
def _any_overlaps(boxes: Pointer, count: int, box: Any) -> bool:
    """Of the next 16. Most copies are far from any one batch, and this passes over them quickly."""
    across = at_least(load_cell(boxes, 0) - box[2], box[0] - load_cell(boxes, 2 * count))
    down = at_least(load_cell(boxes, count) - box[3], box[1] - load_cell(boxes, 3 * count))
    return any_less(at_least(across, down), NOUGHT)


@inlined
def _list_copies(
    job: Any, scene: CopyTables, batch: Batch, tile: Tile, places: Pointer, boxes: Pointer
) -> None:
    """Those near the whole batch first, and then from those, the ones near each group."""
    (across, down), pad = _groups(job, tile), job.pixel_reach
    whole = _FAR, _FAR, -_FAR, -_FAR
    for group in range(across * down):
        left = top = splat_cell(_FAR)
        right = bottom = splat_cell(-_FAR)
        for within in range(CELLS_IN_A_GROUP):
            column, row = _corner(job, group % across, group // across, within)
            if column < tile[2] and row < tile[3]:
                x, y = _points(job, places, tile[0] + column, tile[1] + row, (0, 0))
                left, top = at_most(x, left), at_most(y, top)
                right, bottom = at_least(x, right), at_least(y, bottom)
        box = advance(boxes, 4 * group)
        box[0], box[1] = least(left) - pad, least(top) - pad
        box[2], box[3] = most(right) + pad, most(bottom) + pad
        whole = (
            min(whole[0], box[0]),
            min(whole[1], box[1]),
            max(whole[2], box[2]),
            max(whole[3], box[3]),
        )
    near, copies, lists = 0, job.copies, batch.lists
    for first in range(0, copies, CELL):
        if first + CELL > copies or _any_overlaps(advance(scene.boxes, first), copies, whole):
            for index in range(first, min(first + CELL, copies)):
                lists[near] = index
                near += _overlaps(scene.boxes, copies, index, whole)
    end = near
    for group in range(across * down):
        batch.list_starts[group] = end
        box = advance(boxes, 4 * group)
        edges = box[0], box[1], box[2], box[3]
        for place in range(near):
            lists[end] = lists[place]
            end += _overlaps(scene.boxes, copies, lists[place], edges)
    batch.list_starts[across * down] = end


@inlined
def _begin(job: Any, batch: Batch, tile: Tile, places: Pointer, sample: int) -> int:
    (across, down), ready = _groups(job, tile), 0
    offset = sample % job.samples, sample // job.samples
    for group in range(across * down):
        group_across, group_down = group % across, group // across
        for within in range(CELLS_IN_A_GROUP):
            column, row = _corner(job, group_across, group_down, within)
            if column < tile[2] and row < tile[3]:
                x, y = _points(job, places, tile[0] + column, tile[1] + row, offset)
                batch.ready[ready] = group * CELLS_IN_A_GROUP + within
                begin_cell(batch, batch.ready[ready], x, y)
                ready += 1
    return ready


@inlined
def _paper(job: Any, channel: int) -> float:
    if channel < 2:
        return job.paper_green if channel else job.paper_red
    return job.paper_blue if channel == 2 else 0.0


@inlined
def _add_sample(job: Any, batch: Batch, cells: int, sums: Pointer, is_first: bool) -> None:
    """Behind everything lies the paper, unless the ground is to be clear."""
    is_light = job.kind != Output.SIGNALS
    for number in range(cells):
        channels = advance(batch.cells, number * CELL_FLOATS + CHANNELS)
        total, bare = advance(sums, number * 4 * CELL), 1.0 - load_cell(channels, 3 * CELL)
        for channel in range(job.outputs):
            value: Lanes = load_cell(channels, channel * CELL)
            if is_light:
                value = unit_clamp(multiply_add(bare, _paper(job, channel), value))
            store(
                total,
                channel * CELL,
                value if is_first else value + load_cell(total, channel * CELL),
            )


@inlined
def _pack(
    job: Any, tile: Tile, sums: Pointer, work: Pointer, places: Pointer, out: Pointer
) -> None:
    """Each row of the tile is one block, as is each stretch of listed places."""
    across = _groups(job, tile)[0]
    for line in range(-(-tile[2] // BLOCK) if job.listed else tile[3]):
        if job.listed:
            start, count = tile[0] + line * BLOCK, min(tile[2] - line * BLOCK, BLOCK)
        else:
            start, count = (tile[1] + line - job.top) * job.columns + tile[0], tile[2]
        first_cell = line // _GROUP_SIDE * across * CELLS_IN_A_GROUP + (line // _SIDE & 3) * _SIDE
        for run in range(-(-count // _SIDE)):  # four pixels lie side by side in a cell
            if job.listed:
                number, within = line * (BLOCK // CELL) + (run >> 2), run & 3
            else:
                number, within = first_cell + (run >> 2) * CELLS_IN_A_GROUP + (run & 3), line & 3
            source = advance(sums, number * 4 * CELL + within * _SIDE)
            for channel in range(4):
                target = advance(work, channel * BLOCK + run * _SIDE)
                copy_bytes(target, advance(source, channel * CELL), 4 * _SIDE)
        if job.kind == Output.SIGNALS:
            for channel in range(job.outputs):
                target = advance(out, 4 * (channel * job.count + start))
                copy_bytes(target, advance(work, channel * BLOCK), 4 * count)
        else:
            listed = advance(places, start)
            finish_block(job, True, work, listed, (tile[0], tile[1] + line), out, start, count)


def compose(
    job: Any,
    starts: Pointer,
    code: Pointer,
    numbers: Pointer,
    wholes: Pointer,
    reals: Pointer,
    boxes: Pointer,
    work: Pointer,
    floats: Pointer,
    integers: Pointer,
    places: Pointer,
    out: Pointer,
) -> None:
    """`abi.BATCH_FLOATS` and `abi.batch_integers` say how much working memory this takes."""
    scene = CopyTables(starts, code, numbers, wholes, reals, boxes)
    sums = advance(floats, BATCH_CELLS * CELL_FLOATS)
    masks = advance(sums, BATCH_CELLS * 4 * CELL)
    group_boxes = advance(masks, BATCH_CELLS * MOST_LEVELS * CELL)
    ready = advance(integers, BATCH_CELLS * CELL_WHOLES)
    list_starts = advance(ready, BATCH_CELLS)
    queued = advance(list_starts, BATCH_GROUPS + 1)
    queues = advance(queued, job.tapes)
    lists = advance(queues, job.tapes * (BLOCK // CELL))
    batch = Batch(floats, masks, integers, ready, lists, list_starts, queues, queued)
    for tape in range(job.tapes):
        queued[tape] = 0

    if job.listed:
        columns, top, rows, width, height = job.count, 0, 1, BATCH_CELLS * CELL, 1
    else:
        columns, top, rows, width = job.columns, job.top, job.count // job.columns, BLOCK
        height = BATCH_GROUPS // -(-min(columns, width) // _GROUP_SIDE) * _GROUP_SIDE
    for tile_row in range(-(-rows // height)):  # a range with a variable step could raise
        for tile_column in range(-(-columns // width)):
            column, row = tile_column * width, tile_row * height
            tile = column, top + row, min(width, columns - column), min(height, rows - row)
            _list_copies(job, scene, batch, tile, places, group_boxes)
            across, down = _groups(job, tile)
            for sample in range(job.samples * job.samples):
                waiting = _begin(job, batch, tile, places, sample)
                composite(job, scene, batch, advance(work, WORK_REGISTERS * BLOCK), waiting)
                _add_sample(job, batch, across * down * CELLS_IN_A_GROUP, sums, sample == 0)
            _pack(job, tile, sums, work, places, out)


_INTEGERS, _FLOATS = types.CPointer(types.int32), types.CPointer(types.float32)
SIGNATURE = types.void(
    JOB_TYPE,
    *(_INTEGERS, _INTEGERS, _FLOATS, _INTEGERS, _FLOATS, _FLOATS),
    *(_FLOATS, _FLOATS, _INTEGERS, _FLOATS),
    types.CPointer(types.uint8),
)
