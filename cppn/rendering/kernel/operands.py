"""Reads a step's operands from the registers."""

from typing import Any

from cppn.rendering.abi import HELD_TERMS
from cppn.rendering.kernel.lanes import Lanes, inlined, multiply_add
from cppn.rendering.kernel.memory import Pointer, load, load_cell

FEW_TERMS = 4

Single = tuple[int, float, float]
"""A register, a gain and an offset."""


@inlined
def read(single: Single, here: Pointer) -> Lanes:
    return multiply_add(load(here, single[0]), single[1], single[2])


@inlined
def read_cell(single: Single, here: Pointer) -> Lanes:
    return multiply_add(load_cell(here, single[0]), single[1], single[2])


@inlined
def _term(code: Pointer, numbers: Pointer, index: int) -> tuple[int, float]:
    return code[3 + index], numbers[1 + index]


@inlined
def sum_of(count: int, code: Pointer, numbers: Pointer, held: int = FEW_TERMS) -> Any:
    """A step's sum, with some terms read beforehand: a few, or `HELD_TERMS`. Any that it lacks
    are never used."""
    few = _term(code, numbers, 1), _term(code, numbers, 2), _term(code, numbers, 3)
    more = _term(code, numbers, 4), _term(code, numbers, 5), _term(code, numbers, 6)
    first, last = (code[3], numbers[1], numbers[0]), _term(code, numbers, 7)
    return first, few, more, last, held, count, code, numbers


@inlined
def _plus(total: Lanes, term: tuple[int, float], here: Pointer) -> Lanes:
    return total + term[1] * load(here, term[0])


@inlined
def _plus_some(total: Lanes, three: Any, count: int, here: Pointer) -> Lanes:
    if count > 0:
        total = _plus(total, three[0], here)
        if count > 1:
            total = _plus(total, three[1], here)
            if count > 2:
                total = _plus(total, three[2], here)
    return total


@inlined
def summed(ready: Any, here: Pointer) -> Lanes:
    first, few, more, last, held, count, code, numbers = ready
    total = _plus_some(read(first, here), few, count - 1, here)
    if count > FEW_TERMS:
        if held == HELD_TERMS:
            total = _plus_some(total, more, count - FEW_TERMS, here)
            if count >= HELD_TERMS:
                total = _plus(total, last, here)
        for index in range(held, count):
            total = _plus(total, _term(code, numbers, index), here)
    return total


@inlined
def other_operand(count: int, code: Pointer, numbers: Pointer, index: int) -> Single:
    place = count + 1 + 2 * index
    return code[count + 3 + index], numbers[place], numbers[place + 1]
