"""Lists, for each bin of a grid, the pieces of marks that may show in it. They keep their order."""

import math

from numba import types

from cppn.rendering.abi import PIECE
from cppn.rendering.kernel.lanes import inlined
from cppn.rendering.kernel.marking import (
    COLUMNS,
    KIND,
    LEFT,
    MARGIN,
    PER_HEIGHT,
    PER_WIDTH,
    PIECE_SIZE,
    ROWS,
    STROKE,
    TOP,
    V_X,
    V_Y,
    X,
    Y,
)
from cppn.rendering.kernel.memory import Pointer, advance

_FLOATS, _INTEGERS = types.CPointer(types.float32), types.CPointer(types.int32)
SIGNATURE = types.void(types.intp, types.intp, _FLOATS, _FLOATS, _FLOATS, _INTEGERS, _INTEGERS)
_BOX_LEFT, _BOX_TOP, _BOX_RIGHT, _BOX_BOTTOM, _LOW, _HIGH = range(PIECE_SIZE, len(PIECE))
_SHARPER = 0.62  # a stroke's soft edge, against a dot's
_LEVEL = 1e-4


@inlined
def _span(low: float, high: float, count: float) -> tuple[int, int]:
    """In bins. A piece that is not a number has none."""
    if not (low < count and high >= 0):
        return 0, 0
    return int(max(low, 0.0)), int(min(high + 1, count))


@inlined
def _enter(
    number: int,
    own: Pointer,
    count: int,
    table: Pointer,
    cursors: Pointer,
    entries: Pointer,
    is_filling: int,
) -> None:
    """A stroke lies in a slanting strip, and a ring in a circle. Lengths here are in bins."""
    per_width, per_height, is_stroke = (
        table[PER_WIDTH],
        table[PER_HEIGHT],
        own[KIND * count] == STROKE,
    )
    margin = table[MARGIN] * (_SHARPER if is_stroke else 1.0)
    # Along v, a climbing piece's soft edge is as much wider as v is shorter.
    v_x, v_y = own[V_X * count], own[V_Y * count]
    wider = 1 / math.sqrt(v_x * v_x + v_y * v_y) if is_stroke else 1.0
    around = margin * wider
    x, y = (own[X * count] - table[LEFT]) * per_width, (own[Y * count] - table[TOP]) * per_height
    left = (own[_BOX_LEFT * count] - around - table[LEFT]) * per_width
    right = (own[_BOX_RIGHT * count] + around - table[LEFT]) * per_width
    top, bottom = _span(
        (own[_BOX_TOP * count] - around - table[TOP]) * per_height,
        (own[_BOX_BOTTOM * count] + around - table[TOP]) * per_height,
        table[ROWS],
    )
    low, high = own[_LOW * count] - margin, own[_HIGH * count] + margin
    height = 1 / per_height
    per_v = per_width / (v_x if abs(v_x) > _LEVEL else _LEVEL)
    slant = -v_y * height * per_v
    middle, half = x + (low + high) / 2 * per_v, abs((high - low) * per_v) / 2 + abs(slant) / 2
    for row in range(top, bottom):
        down = row + 0.5 - y
        if is_stroke:
            centre = middle + slant * down
        else:
            nearest = max(abs(down) - 0.5, 0.0) * height
            centre, half = x, math.sqrt(max(high * high - nearest * nearest, 0.0)) * per_width
        first, stop = _span(max(centre - half, left), min(centre + half, right), table[COLUMNS])
        line = advance(cursors, row * int(table[COLUMNS]))
        if is_filling:
            for column in range(first, stop):
                entries[line[column]] = number
                line[column] += 1
        elif first < stop:
            line[first] += 1
            line[stop] -= 1


def sort_into_bins(
    count: int,
    is_filling: int,
    table: Pointer,
    records: Pointer,
    pieces: Pointer,
    cursors: Pointer,
    entries: Pointer,
) -> None:
    """It is called twice. First each cursor is left with how many more entries its bin has than
    the one before. Then, with each at its bin's start, they are filled in."""
    for number in range(count):
        own = advance(records, number)
        _enter(number, own, count, table, cursors, entries, is_filling)
        if is_filling:
            for part in range(PIECE_SIZE):
                pieces[number * PIECE_SIZE + part] = own[part * count]
