"""The step that reads marks: for each point, the pieces in its bin, from the front.

Points go in cells of 16, which seldom touch more than a bin or two. Each point heeds only its own
bin, so its value never depends on the others. `marks/covering.py` is the same in NumPy.
"""

from cppn.rendering.abi import (
    CELL,
    PIECE,
    QUARTER_PIECE,
    SMALLEST_DOT,
    STROKE_PIECE,
    TABLE_REALS,
)
from cppn.rendering.kernel.lanes import (
    NOUGHT,
    Lanes,
    any_less,
    at_least,
    at_most,
    clamp,
    floor,
    if_less,
    inlined,
    least_whole,
    multiply_add,
    splat_cell,
)
from cppn.rendering.kernel.memory import Pointer, advance, floats_at, integers_at, load_cell, store
from cppn.rendering.kernel.operands import other_operand, read_cell
from cppn.styles.kit.marks import WELLS, Kind

X, Y, KIND, _WELL, _OTHER, _SHARE = map(PIECE.index, ("x", "y", "kind", "well", "other", "share"))
U_X, U_Y, V_X, V_Y, _U_LOW, _U_HIGH = map(PIECE.index, STROKE_PIECE[:6])
_UPPER, _LOWER, _START, _END = map(PIECE.index, ("upper_0", "lower_0", "start_x", "end_x"))
_OUTER, _, _INNER, _, _AXIS_X, _AXIS_Y, _SIDE = range(U_X, U_X + len(QUARTER_PIECE))
LEFT, TOP, PER_WIDTH, PER_HEIGHT, COLUMNS, ROWS, _PIXEL, MARGIN, _EVENNESS = range(len(TABLE_REALS))
PIECE_SIZE = PIECE.index("left")
"""The rest of a record is only for binning."""
STROKE, RING = int(Kind.STROKE), int(Kind.RING)
_NO_BIN = 1e9
_FINEST = 1e-9


@inlined
def _between(first: Lanes, second: Lanes, sharpness: Lanes) -> Lanes:
    first = at_most(first * sharpness, 0.5)
    return at_least(first + at_most(second * sharpness, 0.5), 0.0)


@inlined
def _plane(piece: Pointer, at: int, x: Lanes, y: Lanes) -> Lanes:
    return multiply_add(x, piece[at], multiply_add(y, piece[at + 1], piece[at + 2]))


@inlined
def _side(piece: Pointer, at: int, u: Lanes) -> Lanes:
    return multiply_add(multiply_add(u, piece[at + 2], piece[at + 1]), u, piece[at])


@inlined
def _disc(piece: Pointer, at: int, square: Lanes, smallest: Lanes, sharpness: Lanes) -> Lanes:
    drawn, per_drawn = (
        at_least(smallest, piece[at]),
        at_most(sharpness * (1 / SMALLEST_DOT), piece[at + 1]),
    )
    share = per_drawn * piece[at]
    inside = (drawn * drawn - square) * (per_drawn * sharpness)
    return share * share * clamp(multiply_add(inside, 0.5, 0.5), 0.0, 1.0)


@inlined
def _cover(piece: Pointer, x: Lanes, y: Lanes, pixel: Lanes, sharpness: Lanes) -> Lanes:
    right, down = x - piece[X], y - piece[Y]
    if piece[KIND] == STROKE:
        u, v = right * piece[U_X] + down * piece[U_Y], right * piece[V_X] + down * piece[V_Y]
        u = clamp(u, piece[_U_LOW], piece[_U_HIGH])
        across = _between(_side(piece, _UPPER, u) - v, v - _side(piece, _LOWER, u), sharpness)
        return across * _between(_plane(piece, _START, x, y), _plane(piece, _END, x, y), sharpness)
    square, smallest = right * right + down * down, pixel * SMALLEST_DOT
    ring = _disc(piece, _OUTER, square, smallest, sharpness)
    if piece[_INNER] > 0:
        ring = at_least(ring - _disc(piece, _INNER, square, smallest, sharpness), 0.0)
    if piece[KIND] == RING:
        return ring
    u = right * piece[_AXIS_X] + down * piece[_AXIS_Y]
    v = right * piece[_AXIS_Y] - down * piece[_AXIS_X]
    return (
        ring * _between(u, piece[_SIDE] - u, sharpness) * _between(v, piece[_SIDE] - v, sharpness)
    )


@inlined
def _add(here: Pointer, target: int, amount: Lanes) -> None:
    store(here, target, load_cell(here, target) + amount)


@inlined
def marks_step(
    _: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> tuple[Pointer, Pointer]:
    """Its sum has one term. After its targets comes an address: see `Kernel.binned`."""
    others = advance(code, 4 + singles)
    addresses = integers_at(others, WELLS - 1)
    table, pieces = floats_at(addresses, 0), floats_at(addresses, 2)
    starts, entries = integers_at(addresses, 4), integers_at(addresses, 6)
    evenness = table[_EVENNESS]
    for lane in range(0, length, CELL):
        here = advance(registers, lane)
        x, y = (
            read_cell((code[3], numbers[1], numbers[0]), here),
            read_cell(other_operand(1, code, numbers, 0), here),
        )
        pixel = clamp(read_cell(other_operand(1, code, numbers, 1), here), _FINEST, table[_PIXEL])
        sharpness = 1.0 / pixel
        column = clamp(floor((x - table[LEFT]) * table[PER_WIDTH]), 0.0, table[COLUMNS] - 1)
        row = clamp(floor((y - table[TOP]) * table[PER_HEIGHT]), 0.0, table[ROWS] - 1)
        bins = row * table[COLUMNS] + column
        store(here, code[2], splat_cell(0.0))
        for well in range(WELLS - 1):
            store(here, others[well], splat_cell(0.0))
        number = least_whole(bins)
        while number < _NO_BIN:
            clear = if_less(number, bins, 0.0, 1.0)
            bins = if_less(number, bins, bins, _NO_BIN)
            first, number = int(number), least_whole(bins)
            for entry in range(starts[first], starts[first + 1]):
                piece = advance(pieces, entries[entry] * PIECE_SIZE)
                cover = _cover(piece, x, y, pixel, sharpness)
                shown = at_most(cover * multiply_add(clear, 1 - evenness, evenness), clear)
                clear = clear - shown
                mixed = shown * piece[_SHARE]
                for well, amount in (
                    (int(piece[_WELL]), shown - mixed),
                    (int(piece[_OTHER]), mixed),
                ):
                    _add(here, others[well - 1] if well else code[2], amount)
                if not any_less(NOUGHT, clear):
                    break
    return advance(others, WELLS + 1), advance(numbers, 2 + 2 * singles)
