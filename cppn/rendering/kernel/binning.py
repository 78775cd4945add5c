"""Lists, for each bin of a grid, the pieces of marks that may show in it. They keep their order."""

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


@inlined
def _span(low: float, high: float, count: float) -> tuple[int, int]:
    """In bins. A piece that is not a number has none."""
    if not (low < count and high >= 0):
        return 0, 0
    return int(max(low, 0.0)), int(min(high + 1, count))


@inlined
def _touches(
    own: Pointer, count: int, table: Pointer, margin: float, column: int, row: int
) -> bool:
    """A stroke lies in a strip, and a ring between two circles."""
    width, height = 1 / table[PER_WIDTH], 1 / table[PER_HEIGHT]
    right = table[LEFT] + (column + 0.5) * width - own[X * count]
    down = table[TOP] + (row + 0.5) * height - own[Y * count]
    low, high = own[_LOW * count] - margin, own[_HIGH * count] + margin
    if own[KIND * count] == STROKE:
        v_x, v_y = own[V_X * count], own[V_Y * count]
        v, slack = right * v_x + down * v_y, (abs(v_x) * width + abs(v_y) * height) / 2
        return (v + slack >= low) & (v - slack <= high)
    near_x, near_y = max(abs(right) - width / 2, 0.0), max(abs(down) - height / 2, 0.0)
    far_x, far_y = abs(right) + width / 2, abs(down) + height / 2
    is_past_hole = far_x * far_x + far_y * far_y >= low * abs(low)
    return is_past_hole & (near_x * near_x + near_y * near_y <= high * high)


def sort_into_bins(
    count: int,
    is_filling: int,
    table: Pointer,
    records: Pointer,
    pieces: Pointer,
    cursors: Pointer,
    entries: Pointer,
) -> None:
    """It is called twice: to count each bin's entries at its cursor, and then to fill them in."""
    columns = int(table[COLUMNS])
    for number in range(count):
        own = advance(records, number)
        margin = table[MARGIN] * (_SHARPER if own[KIND * count] == STROKE else 1.0)
        left, right = _span(
            (own[_BOX_LEFT * count] - margin - table[LEFT]) * table[PER_WIDTH],
            (own[_BOX_RIGHT * count] + margin - table[LEFT]) * table[PER_WIDTH],
            table[COLUMNS],
        )
        top, bottom = _span(
            (own[_BOX_TOP * count] - margin - table[TOP]) * table[PER_HEIGHT],
            (own[_BOX_BOTTOM * count] + margin - table[TOP]) * table[PER_HEIGHT],
            table[ROWS],
        )
        is_thin = right - left == 1 or bottom - top == 1
        for row in range(top, bottom):
            for column in range(left, right):
                if is_thin or _touches(own, count, table, margin, column, row):
                    if is_filling:
                        entries[cursors[row * columns + column]] = number
                    cursors[row * columns + column] += 1
        if is_filling:
            for part in range(PIECE_SIZE):
                pieces[number * PIECE_SIZE + part] = own[part * count]
