"""Runs a tape's steps over one block of registers.

The longer shapes take two passes: the processor overlaps short chains of work, but not long ones.
Naming a constant op at each call gives that op a loop of its own, with no branch inside.
"""

from cppn.maths.ops import Op
from cppn.rendering.abi import BLOCK, SPARE
from cppn.rendering.kernel.coloring import color_step, look_up
from cppn.rendering.kernel.lanes import LANES, at_least, inlined, splat
from cppn.rendering.kernel.memory import Pointer, advance, load, opaque, store
from cppn.rendering.kernel.operands import other_operand, read, summed
from cppn.rendering.kernel.shapes import (
    circle,
    combined,
    curve,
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
def _shape(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    target, count, first = code[2], code[1], (code[3], numbers[1], numbers[0])
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        store(here, target, real_shape(op, summed(first, count, code, numbers, here)))


@inlined
def _common_shape(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    count = code[1]
    if count == 2:
        _short_sum(op, 2, code, numbers, registers)
    elif count == 3:
        _short_sum(op, 3, code, numbers, registers)
    elif count == 4:
        _short_sum(op, 4, code, numbers, registers)
    else:
        _shape(op, code, numbers, registers)
    if op < Op.SUM:
        target = advance(registers, code[2])
        for lane in range(0, opaque(BLOCK), LANES):
            store(target, lane, curve(op, load(target, lane)))


@inlined
def _any_shape(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    if op == Op.LOGISTIC:
        _common_shape(Op.LOGISTIC.value, code, numbers, registers)
    elif op == Op.BELL:
        _common_shape(Op.BELL.value, code, numbers, registers)
    elif op == Op.COSINE:
        _common_shape(Op.COSINE.value, code, numbers, registers)
    elif op == Op.SUM:
        _common_shape(Op.SUM.value, code, numbers, registers)
    elif op == Op.ABS:
        _shape(Op.ABS.value, code, numbers, registers)
    elif op == Op.CLAMP:
        _shape(Op.CLAMP.value, code, numbers, registers)
    elif op == Op.EASE:
        _shape(Op.EASE.value, code, numbers, registers)
    elif op == Op.SAW:
        _shape(Op.SAW.value, code, numbers, registers)
    elif op == Op.TRIANGLE:
        _shape(Op.TRIANGLE.value, code, numbers, registers)
    else:
        _shape(op, code, numbers, registers)
    return advance(code, code[1] + 3), advance(numbers, code[1] + 1)


@inlined
def _combine(op: int, others: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    target, count, first = code[2], code[1], (code[3], numbers[1], numbers[0])
    a = other_operand(code, numbers, 0)
    b, c = (
        other_operand(code, numbers, min(1, others - 1)),
        other_operand(code, numbers, others - 1),
    )
    for lane in range(0, opaque(BLOCK), LANES):
        here = advance(registers, lane)
        total = summed(first, count, code, numbers, here)
        store(here, target, combined(op, total, read(a, here), read(b, here), read(c, here)))
    return advance(code, count + 3 + others), advance(numbers, count + 1 + 2 * others)


@inlined
def _any_combination(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    if op == Op.MUL:
        return _combine(Op.MUL.value, 1, code, numbers, registers)
    if op == Op.DOT:
        return _combine(Op.DOT.value, 3, code, numbers, registers)
    if op == Op.MIX:
        return _combine(Op.MIX.value, 2, code, numbers, registers)
    if op == Op.SELECT:
        return _combine(Op.SELECT.value, 2, code, numbers, registers)
    if op == Op.LENGTH:
        return _combine(Op.LENGTH.value, 1, code, numbers, registers)
    if op == Op.MIN:
        return _combine(Op.MIN.value, 1, code, numbers, registers)
    if op == Op.MAX:
        return _combine(Op.MAX.value, 1, code, numbers, registers)
    if op == Op.DIV:
        return _combine(Op.DIV.value, 1, code, numbers, registers)
    return _combine(Op.ANGLE.value, 1, code, numbers, registers)


@inlined
def _any_color(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    if op == Op.GRADIENT:
        return look_up(code, numbers, registers)
    if op == Op.LAB:
        return color_step(Op.LAB.value, 2, code, numbers, registers)
    if op == Op.SHADE:
        return color_step(Op.SHADE.value, 5, code, numbers, registers)
    return color_step(Op.HSB.value, 2, code, numbers, registers)


@inlined
def _phasor(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    count = code[1]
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
        return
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


@inlined
def _any_phasor(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    if op == Op.UNIT:
        _phasor(Op.UNIT.value, code, numbers, registers)
    elif op == Op.SQUEEZE:
        _phasor(Op.SQUEEZE.value, code, numbers, registers)
    elif op == Op.TWIST:
        _phasor(Op.TWIST.value, code, numbers, registers)
    elif op == Op.SECTOR:
        _phasor(Op.SECTOR.value, code, numbers, registers)
    else:
        _phasor(Op.HARMONIC.value, code, numbers, registers)
    return advance(code, code[1] + 4), advance(numbers, 2 * code[1] + 4)


@inlined
def run_tape(steps: int, code: Pointer, numbers: Pointer, registers: Pointer) -> Position:
    """Returns where the tape's outputs begin."""
    for _ in range(steps):
        op = code[0]
        if op < Op.MUL:
            code, numbers = _any_shape(op, code, numbers, registers)
        elif op < Op.GRADIENT:
            code, numbers = _any_combination(op, code, numbers, registers)
        elif op < Op.UNIT:
            code, numbers = _any_color(op, code, numbers, registers)
        else:
            code, numbers = _any_phasor(op, code, numbers, registers)
    return code, numbers
