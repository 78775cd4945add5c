"""Runs a tape's steps over one block of registers.

The longer shapes take two passes: the processor overlaps short chains of work, but not long ones.
The dispatch passes each op as a constant, which gives it a loop of its own with no branch inside.
"""

from collections.abc import Callable

from numba import types

from cppn.maths.ops import Family, Op, Row
from cppn.maths.table import TABLE
from cppn.rendering.abi import HELD_TERMS, SPARE
from cppn.rendering.kernel.calling import by_name, switch
from cppn.rendering.kernel.coloring import lab_to_linear, look_up
from cppn.rendering.kernel.formulas import step_of
from cppn.rendering.kernel.lanes import LANES, at_least, inlined, splat
from cppn.rendering.kernel.marking import marks_step
from cppn.rendering.kernel.memory import Pointer, advance, load, store
from cppn.rendering.kernel.operands import FEW_TERMS, other_operand, read, sum_of, summed
from cppn.rendering.kernel.outlining import distance_step
from cppn.rendering.kernel.shapes import (
    WITH_RATES,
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
def _held(op: int) -> int:
    """Most of a network's long sums go to these few ops."""
    return HELD_TERMS if is_long(op) or op == Op.SUM or op == Op.MUL else FEW_TERMS


@inlined
def _shape(
    op: int, _: int, count: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> Position:
    target, ready = code[2], sum_of(count, code, numbers, _held(op))
    for lane in range(0, length, LANES):
        here = advance(registers, lane)
        store(here, target, real_shape(op, summed(ready, here)))
    return advance(code, count + 3), advance(numbers, count + 1)


@inlined
def _combine(
    op: int,
    singles: int,
    count: int,
    code: Pointer,
    numbers: Pointer,
    registers: Pointer,
    length: int,
) -> Position:
    target, ready = code[2], sum_of(count, code, numbers, _held(op))
    a = other_operand(count, code, numbers, 0)
    b = other_operand(count, code, numbers, min(1, singles - 1))
    c = other_operand(count, code, numbers, singles - 1)
    for lane in range(0, length, LANES):
        here = advance(registers, lane)
        total = summed(ready, here)
        store(here, target, combined(op, total, read(a, here), read(b, here), read(c, here)))
    return advance(code, count + 3 + singles), advance(numbers, count + 1 + 2 * singles)


def _by_terms(body: Callable[..., Position], most: int) -> Callable[..., Position]:
    """Each count of terms up to the most gets a loop of its own, with no branch inside.

    The cases are spelled out because LLVM drops those branches only for a literal count.
    """

    @inlined
    def step(
        op: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
    ) -> Position:
        count = code[1]
        if count == 1:
            return body(op, singles, 1, code, numbers, registers, length)
        if count == 2 <= most:
            return body(op, singles, 2, code, numbers, registers, length)
        if count == 3 <= most:
            return body(op, singles, 3, code, numbers, registers, length)
        if count == 4 <= most:
            return body(op, singles, 4, code, numbers, registers, length)
        if count == 5 <= most:
            return body(op, singles, 5, code, numbers, registers, length)
        if count == 6 <= most:
            return body(op, singles, 6, code, numbers, registers, length)
        if count == 7 <= most:
            return body(op, singles, 7, code, numbers, registers, length)
        if count == 8 <= most:
            return body(op, singles, 8, code, numbers, registers, length)
        return body(op, singles, count, code, numbers, registers, length)

    return step


_common_shape = _by_terms(_shape, HELD_TERMS)


@inlined
def _long_shape(
    op: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> Position:
    after, target = _common_shape(op, singles, code, numbers, registers, length), code[2]
    for lane in range(0, length, LANES):
        here = advance(registers, lane)
        store(here, target, curve(op, load(here, target)))
    return after


@inlined
def _phasor(
    op: int, _: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> Position:
    count = code[1]
    after = advance(code, count + 6), advance(numbers, 2 * count + 4)
    re_target, im_target = code[2], code[count + 3]
    re_sum, im_sum = code[count + 4], code[count + 5]
    first, second = numbers[2 * count + 2], numbers[2 * count + 3]
    for lane in range(0, length, LANES):
        here, re, im = advance(registers, lane), splat(numbers[0]), splat(numbers[1])
        for term in range(count):
            source = load(here, code[term + 3])
            re = re + numbers[2 * term + 2] * source
            im = im + numbers[2 * term + 3] * source
        store(here, re_sum, re)
        store(here, im_sum, im)
        if op == Op.UNIT:
            re, im = unit(re, im)
        elif op == Op.SQUEEZE:
            scale = 1.0 / at_least(first + second * magnitude(re, im), 1e-37)
            re, im = re * scale, im * scale
        elif op == Op.TWIST:
            store(here, SPARE, first * magnitude(re, im))
        elif op == Op.HARMONIC:
            store(here, SPARE, 1.0 / at_least(magnitude(re, im), 1e-37))
        if op == Op.UNIT or op == Op.SQUEEZE:
            store(here, re_target, re)
            store(here, im_target, im)
    if op == Op.UNIT or op == Op.SQUEEZE:
        return after
    if op == Op.SECTOR:
        for lane in range(0, length, LANES):
            here = advance(registers, lane)
            store(here, SPARE, phase(load(here, re_sum), load(here, im_sum)))
    for lane in range(0, length, LANES):
        here = advance(registers, lane)
        re, im, spare = load(here, re_sum), load(here, im_sum), load(here, SPARE)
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
    Family.SHAPE: _by_terms(_shape, 1),
    Family.COMBINATION: _by_terms(_combine, 1),
    Family.PHASOR: _phasor,
    Family.MARKS: marks_step,
    Family.DISTANCE: distance_step,
}
_OF_OP: dict[Op, Callable[..., Position]] = {
    **dict.fromkeys((Op.LOGISTIC, Op.BELL, Op.COSINE), _long_shape),
    Op.SUM: _common_shape,
    Op.MUL: _by_terms(_combine, HELD_TERMS),
    Op.GRADIENT: look_up,
    Op.LAB: step_of(TABLE[Op.LAB], lab_to_linear),
    **{op: step_of(TABLE[op], formula) for op, formula in WITH_RATES.items()},
}
_INTEGERS, _FLOATS = types.CPointer(types.int32), types.CPointer(types.float32)
SIGNATURE = types.Tuple((_INTEGERS, _FLOATS))(types.intp, _INTEGERS, _FLOATS, _FLOATS, types.intp)


def _body(op: Op, row: Row) -> Callable[..., Position]:
    return _OF_OP.get(op) or _OF_FAMILY.get(row.family) or step_of(row)


_run_step = switch({op: (_body(op, row), row.singles) for op, row in TABLE.items()}, SIGNATURE)


def run_steps(
    steps: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> Position:
    """Over so many points, which fill whole `Lanes`. Returns where the tape goes on."""
    for _ in range(steps):
        code, numbers = _run_step(code[0], code, numbers, registers, length)
    return code, numbers


RUN_TAPE = "cppn_run_tape"
run_tape = by_name(RUN_TAPE, SIGNATURE)
"""`run_steps`, called by name. It is most of the kernel, and numba would compile it per caller."""
