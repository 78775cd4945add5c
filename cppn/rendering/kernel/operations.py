"""Runs a tape's operations over one block of registers.

The longer shapes take two passes: the processor overlaps short chains of work, but not long ones.
"""

from cppn.rendering.abi import BLOCK, LANES, SPARE, Op
from cppn.rendering.kernel.lanes import at_least, inlined, splat
from cppn.rendering.kernel.memory import Pointer, advance, load, opaque, store
from cppn.rendering.kernel.shapes import (
    circle,
    curve,
    magnitude,
    phase,
    real_shape,
    sector_point,
    times,
    turned,
    unit,
)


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
    count, target = code[1], code[2]
    for lane in range(0, opaque(BLOCK), LANES):
        here, total = advance(registers, lane), splat(numbers[0])
        for term in range(count):
            total = total + numbers[term + 1] * load(here, code[term + 3])
        store(here, target, real_shape(op, total))


@inlined
def _real(op: int, code: Pointer, numbers: Pointer, registers: Pointer) -> None:
    count = code[1]
    if count == 1:
        _short_sum(op, 1, code, numbers, registers)
    elif count == 2:
        _short_sum(op, 2, code, numbers, registers)
    elif count == 3:
        _short_sum(op, 3, code, numbers, registers)
    elif count == 4:
        _short_sum(op, 4, code, numbers, registers)
    else:
        _any_sum(op, code, numbers, registers)
    if op < Op.SUM:
        target = advance(registers, code[2])
        for lane in range(0, opaque(BLOCK), LANES):
            store(target, lane, curve(op, load(target, lane)))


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
def run_tape(
    operations: int, code: Pointer, numbers: Pointer, registers: Pointer
) -> tuple[Pointer, Pointer]:
    """Returns where the tape's outputs begin.

    Naming a constant op and count gives each common case a loop of its own, with no branch inside.
    """
    for _ in range(operations):
        op, count = code[0], code[1]
        if op == Op.LOGISTIC:
            _real(Op.LOGISTIC.value, code, numbers, registers)
        elif op == Op.BELL:
            _real(Op.BELL.value, code, numbers, registers)
        elif op == Op.COSINE:
            _real(Op.COSINE.value, code, numbers, registers)
        elif op == Op.SUM:
            _real(Op.SUM.value, code, numbers, registers)
        elif op == Op.ABS:
            _real(Op.ABS.value, code, numbers, registers)
        elif op < Op.UNIT:
            _any_sum(op, code, numbers, registers)
        elif op == Op.UNIT:
            _phasor(Op.UNIT.value, code, numbers, registers)
        elif op == Op.SQUEEZE:
            _phasor(Op.SQUEEZE.value, code, numbers, registers)
        elif op == Op.TWIST:
            _phasor(Op.TWIST.value, code, numbers, registers)
        elif op == Op.SECTOR:
            _phasor(Op.SECTOR.value, code, numbers, registers)
        else:
            _phasor(Op.HARMONIC.value, code, numbers, registers)
        if op < Op.UNIT:
            code, numbers = advance(code, count + 3), advance(numbers, count + 1)
        else:
            code, numbers = advance(code, count + 4), advance(numbers, 2 * count + 4)
    return code, numbers
