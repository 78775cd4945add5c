"""Runs a tape's steps over one block of registers.

The longer shapes take two passes: the processor overlaps short chains of work, but not long ones.
The dispatch passes each op as a constant, which gives it a loop of its own with no branch inside.
"""

from collections.abc import Callable

from numba import types

from cppn.maths.ops import Family, Op
from cppn.maths.table import TABLE
from cppn.rendering.abi import BLOCK, SPARE
from cppn.rendering.kernel.calling import by_name, switch
from cppn.rendering.kernel.coloring import color_step, look_up
from cppn.rendering.kernel.lanes import LANES, at_least, inlined, splat
from cppn.rendering.kernel.marking import marks_step
from cppn.rendering.kernel.memory import Pointer, advance, load, opaque, store
from cppn.rendering.kernel.operands import other_operand, read, summed
from cppn.rendering.kernel.outlining import distance_step
from cppn.rendering.kernel.shapes import (
    circle,
    combined,
    curve,
    is_long,
    magnitude,
    phase,
    real_shape,
    sector_point,
    times,
    turned,
    unit,
)

Position = tuple[Pointer, Pointer]
"""In a tape's integers and in its floats."""


@inlined
def _short_sum(op: int, count: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    """Up to four terms, whose weights stay in the processor's registers."""
    target, a, start, of_a = code[2], code[3], numbers[0], numbers[1]
    b, of_b = code[2 + min(count, 2)], numbers[min(count, 2)]
    c, of_c = code[2 + min(count, 3)], numbers[min(count, 3)]
    d, of_d = code[2 + count], numbers[count]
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
def _any_sum(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    target, count, first = code[2], code[1], (code[3], numbers[1], numbers[0])
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        store(here, target, real_shape(op, summed(first, count, code, numbers, here)))


@inlined
def _finish_shape(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    if is_long(op):
        target = advance(registers, code[2])
        for lane in range(0, opaque(BLOCK), LANES):
            store(target, lane, curve(op, load(target, lane)))
    return advance(code, code[1] + 3), advance(numbers, code[1] + 1)


@inlined
def _shape(op: int, _: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    _any_sum(op, code, numbers, registers)
    return _finish_shape(op, code, numbers, registers)


@inlined
def _common_shape(op: int, _: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    count = code[1]
    if count == 2:
        _short_sum(op, 2, code, numbers, registers)
    elif count == 3:
        _short_sum(op, 3, code, numbers, registers)
    elif count == 4:
        _short_sum(op, 4, code, numbers, registers)
    else:
        _any_sum(op, code, numbers, registers)
    return _finish_shape(op, code, numbers, registers)


@inlined
def _combine(
    op: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer
) -> Position:
    target, count, first = code[2], code[1], (code[3], numbers[1], numbers[0])
    a = other_operand(code, numbers, 0)
    b, c = (
        other_operand(code, numbers, min(1, singles - 1)),
        other_operand(code, numbers, singles - 1),
    )
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        total = summed(first, count, code, numbers, here)
        store(here, target, combined(op, total, read(a, here), read(b, here), read(c, here)))
    return advance(code, count + 3 + singles), advance(numbers, count + 1 + 2 * singles)


@inlined
def _phasor(op: int, _: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    count = code[1]
    after = advance(code, count + 4), advance(numbers, 2 * count + 4)
    re_target, im_target = code[2], code[count + 3]
    first, second = numbers[2 * count + 2], numbers[2 * count + 3]
    for lane in range(0, opaque(BLOCK), LANES):
        here, re, im = advance(registers, lane), splat(numbers[0]), splat(numbers[1])
        for term in range(count):
            source = load(here, code[term + 3])
            re = re + numbers[2 * term + 2] * source
            im = im + numbers[2 * term + 3] * source
        if op == Op.UNIT:
            re, im = unit(re, im)
        elif op == Op.SQUEEZE:
            scale = 1.0 / at_least(first + second * magnitude(re, im), 1e-37)
            re, im = re * scale, im * scale
        elif op == Op.TWIST:
            store(here, SPARE, first * magnitude(re, im))
        elif op == Op.HARMONIC:
            store(here, SPARE, 1.0 / at_least(magnitude(re, im), 1e-37))
        store(here, re_target, re)
        store(here, im_target, im)
    if op == Op.UNIT or op == Op.SQUEEZE:
        return after
    if op == Op.SECTOR:
        for lane in range(0, opaque(BLOCK), LANES):
            here = advance(registers, lane)
            store(here, SPARE, phase(load(here, re_target), load(here, im_target)))
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        re, im, spare = load(here, re_target), load(here, im_target), load(here, SPARE)
        if op == Op.SECTOR:
            re, im = sector_point(spare, first, second)
        elif op == Op.TWIST:
            along, across = circle(spare)
            re, im = times(re, im, along, across)
        else:
            re, im = turned(re, im, re * spare, im * spare, int(first) - 1)
        store(here, re_target, re)
        store(here, im_target, im)
    return after


_OF_FAMILY = {
    Family.SHAPE: _shape,
    Family.COMBINATION: _combine,
    Family.COLOR: color_step,
    Family.PHASOR: _phasor,
    Family.MARKS: marks_step,
    Family.DISTANCE: distance_step,
}
_OF_OP: dict[Op, Callable[..., Position]] = {
    **dict.fromkeys((Op.LOGISTIC, Op.BELL, Op.COSINE, Op.SUM), _common_shape),
    Op.GRADIENT: look_up,
}
_INTEGERS, _FLOATS = types.CPointer(types.int32), types.CPointer(types.float32)
SIGNATURE = types.Tuple((_INTEGERS, _FLOATS))(types.intp, _INTEGERS, _FLOATS, _FLOATS)
_run_step = switch(
    {op: (_OF_OP.get(op, _OF_FAMILY[row.family]), row.singles) for op, row in TABLE.items()},
    SIGNATURE,
)


def run_steps(steps: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    """Returns where the tape's outputs begin."""
    for _ in range(steps):
        code, numbers = _run_step(code[0], code, numbers, registers)
    return code, numbers


RUN_TAPE = "cppn_run_tape"
run_tape = by_name(RUN_TAPE, SIGNATURE)
"""`run_steps`, called by name. It is most of the kernel, and numba would compile it per caller."""
