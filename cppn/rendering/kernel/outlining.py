"""The step that finds the distance to an outline: for each point, the arcs in its bin.

Points go in cells, as they do for marks. `maths/arcs.py` is the same for arrays and shaders.
"""

from cppn.maths.arcs import Arc
from cppn.maths.distances import BIN
from cppn.rendering.abi import CELL
from cppn.rendering.kernel.lanes import (
    Lanes,
    absolute,
    at_least,
    if_less,
    inlined,
    least_whole,
    splat_cell,
    sqrt,
)
from cppn.rendering.kernel.memory import Pointer, advance, floats_at, integers_at, store
from cppn.rendering.kernel.operands import other_operand, read_cell

_X, _Y, _ALONG_X, _ALONG_Y, _CURVATURE, _END_U, _END_V, _ONWARD_U, _ONWARD_V = range(9)
_START, _END = map(Arc._fields.index, ("start_x", "end_x"))
_FIRST_ENTRY, _LANDMARK_X, _LANDMARK_Y, _SIDE = range(len(BIN))
_BIN_SIZE = len(BIN)
_NO_BIN, _NO_ARC = 1e9, 1e30
_LEAST_SQUARE = 1e-30


@inlined
def _within(arc: Pointer, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """u, v and the power."""
    right, down = x - arc[_X], y - arc[_Y]
    u = right * arc[_ALONG_X] + down * arc[_ALONG_Y]
    v = down * arc[_ALONG_X] - right * arc[_ALONG_Y]
    return u, v, v + v - (u * u + v * v) * arc[_CURVATURE]


@inlined
def _sign(a: Lanes, b: Lanes) -> Lanes:
    return if_less(a, b, -1.0, 1.0)


@inlined
def _nearest_on(arc: Pointer, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    u, v, power = _within(arc, x, y)
    normal_u, normal_v = u * -arc[_CURVATURE], 1 - v * arc[_CURVATURE]
    aside = power / (1 + sqrt(normal_u * normal_u + normal_v * normal_v))
    past_u, past_v = u - _sign(u, 0.0) * arc[_END_U], v - arc[_END_V]
    beyond = (absolute(u) - arc[_END_U]) * arc[_ONWARD_U] + past_v * arc[_ONWARD_V]
    away_u = if_less(0.0, beyond, past_u, _sign(aside, 0.0) * normal_u)
    away_v = if_less(0.0, beyond, past_v, _sign(aside, 0.0) * normal_v)
    return (
        if_less(0.0, beyond, past_u * past_u + past_v * past_v, aside * aside),
        away_u * arc[_ALONG_X] - away_v * arc[_ALONG_Y],
        away_u * arc[_ALONG_Y] + away_v * arc[_ALONG_X],
    )


@inlined
def _sides(arc: Pointer, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes]:
    _, v, power = _within(arc, x, y)
    side = _sign(v, arc[_END_V])
    return side, _sign(at_least(side * arc[_CURVATURE], power * -arc[_CURVATURE]), 0.0)


@inlined
def _crossing(arc: Pointer, from_x: Lanes, from_y: Lanes, x: Lanes, y: Lanes) -> Lanes:
    first, first_in_bow = _sides(arc, from_x, from_y)
    last, last_in_bow = _sides(arc, x, y)
    right, down = x - from_x, y - from_y
    # Products are compared, and not subtracted, so that none is fused for only one of two arcs.
    start = _sign(right * (arc[_START + 1] - from_y), down * (arc[_START] - from_x))
    end = _sign(right * (arc[_END + 1] - from_y), down * (arc[_END] - from_x))
    return at_least(first * last, start * end) * first_in_bow * last_in_bow


@inlined
def distance_step(
    _: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> tuple[Pointer, Pointer]:
    """Its sum has one term. After its targets comes an address: see `Distances.address`."""
    others = advance(code, 4 + singles)
    places, reals = integers_at(others, 2), floats_at(others, 2)
    for lane in range(0, length, CELL):
        here = advance(registers, lane)
        x = read_cell((code[3], numbers[1], numbers[0]), here)
        y = read_cell(other_operand(1, code, numbers, 0), here)
        bins = read_cell(other_operand(1, code, numbers, 1), here)
        least, side = splat_cell(_NO_ARC), splat_cell(0.0)
        away_x, away_y = splat_cell(0.0), splat_cell(0.0)
        number = least_whole(bins)
        while number < _NO_BIN:
            # Each point heeds only its own bin, so its value never depends on the others.
            barred = if_less(number, bins, _NO_ARC, 0.0)
            bins = if_less(number, bins, bins, _NO_BIN)
            at, number = int(number) * _BIN_SIZE, least_whole(bins)
            from_x, from_y = (
                splat_cell(reals[at + _LANDMARK_X]),
                splat_cell(reals[at + _LANDMARK_Y]),
            )
            own_side = splat_cell(reals[at + _SIDE])
            for entry in range(places[at + _FIRST_ENTRY], places[at + _FIRST_ENTRY + _BIN_SIZE]):
                arc = advance(reals, places[entry])
                own_side = own_side * _crossing(arc, from_x, from_y, x, y)
                square, right, down = _nearest_on(arc, x, y)
                square = square + barred
                away_x = if_less(square, least, right, away_x)
                away_y = if_less(square, least, down, away_y)
                least = if_less(square, least, square, least)
            side = if_less(0.0, barred, side, own_side)
        share = side / sqrt(at_least(away_x * away_x + away_y * away_y, _LEAST_SQUARE))
        store(here, code[2], side * sqrt(least))
        store(here, others[0], away_x * share)
        store(here, others[1], away_y * share)
    return advance(others, 4), advance(numbers, 2 + 2 * singles)
