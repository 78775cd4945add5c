"""The step that finds the distance to an outline: for each point, the arcs in its bin.

Points go in cells, as they do for marks. `maths/arcs.py` is the same for arrays and shaders.
"""

from cppn.maths.arcs import DOUBT, Arc
from cppn.rendering.abi import BLOCK, CELL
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
_AT_START, _AT_END = map(Arc._fields.index, ("start_inward_u", "end_inward_u"))
_NO_BIN, _NO_ARC = 1e9, 1e30
_LEAST_SQUARE = 1e-30


@inlined
def _nearest_on(arc: Pointer, x: Lanes, y: Lanes) -> tuple[Lanes, Lanes, Lanes, Lanes]:
    right, down = x - arc[_X], y - arc[_Y]
    u = right * arc[_ALONG_X] + down * arc[_ALONG_Y]
    v = down * arc[_ALONG_X] - right * arc[_ALONG_Y]
    normal_u, normal_v = u * -arc[_CURVATURE], 1 - v * arc[_CURVATURE]
    depth = (v + v * normal_v + u * normal_u) / (
        1 + sqrt(normal_u * normal_u + normal_v * normal_v)
    )
    past_u, past_v = u - if_less(u, 0.0, -arc[_END_U], arc[_END_U]), v - arc[_END_V]
    beyond = (absolute(u) - arc[_END_U]) * arc[_ONWARD_U] + past_v * arc[_ONWARD_V]
    inward = if_less(
        u,
        0.0,
        past_u * arc[_AT_START] + past_v * arc[_AT_START + 1],
        past_u * arc[_AT_END] + past_v * arc[_AT_END + 1],
    )
    side = if_less(if_less(0.0, beyond, inward, depth), 0.0, -1.0, 1.0)
    uphill_u = if_less(0.0, beyond, side * past_u, normal_u)
    uphill_v = if_less(0.0, beyond, side * past_v, normal_v)
    to_end = past_u * past_u + past_v * past_v
    to_end = if_less(inward * inward, to_end, to_end * DOUBT, to_end)
    return (
        if_less(0.0, beyond, to_end, depth * depth),
        side,
        uphill_u * arc[_ALONG_X] - uphill_v * arc[_ALONG_Y],
        uphill_u * arc[_ALONG_Y] + uphill_v * arc[_ALONG_X],
    )


@inlined
def distance_step(
    _: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer
) -> tuple[Pointer, Pointer]:
    """Its sum has one term. After its targets comes an address: see `Distances.address`."""
    others = advance(code, 4 + singles)
    places, reals = integers_at(others, 2), floats_at(others, 2)
    for lane in range(0, BLOCK, CELL):
        here = advance(registers, lane)
        x = read_cell((code[3], numbers[1], numbers[0]), here)
        y = read_cell(other_operand(code, numbers, 0), here)
        bins = read_cell(other_operand(code, numbers, 1), here)
        least, side = splat_cell(_NO_ARC), splat_cell(0.0)
        uphill_x, uphill_y = splat_cell(0.0), splat_cell(0.0)
        number = least_whole(bins)
        while number < _NO_BIN:
            # Each point heeds only its own bin, so its value never depends on the others.
            barred = if_less(number, bins, _NO_ARC, 0.0)
            bins = if_less(number, bins, bins, _NO_BIN)
            first, number = int(number), least_whole(bins)
            for entry in range(places[first], places[first + 1]):
                square, its_side, right, down = _nearest_on(advance(reals, places[entry]), x, y)
                square = square + barred
                side = if_less(square, least, its_side, side)
                uphill_x = if_less(square, least, right, uphill_x)
                uphill_y = if_less(square, least, down, uphill_y)
                least = if_less(square, least, square, least)
        share = 1.0 / sqrt(at_least(uphill_x * uphill_x + uphill_y * uphill_y, _LEAST_SQUARE))
        store(here, code[2], side * sqrt(least))
        store(here, others[0], uphill_x * share)
        store(here, others[1], uphill_y * share)
    return advance(others, 4), advance(numbers, 2 + 2 * singles)
