"""Reads a step's operands from the registers."""

from typing import Any

from cppn.rendering.abi import HELD_TERMS
from cppn.rendering.kernel.lanes import Lanes, inlined, multiply_add
from cppn.rendering.kernel.memory import Pointer, load, load_cell

Single = tuple[int, float, float]
"""A register, a gain and an offset."""


@inlined
def read(single: Single, here: Pointer) -> Lanes:
    return multiply_add(load(here, single[0]), single[1], single[2])


@inlined
def read_cell(single: Single, here: Pointer) -> Lanes:
    return multiply_add(load_cell(here, single[0]), single[1], single[2])


@inlined
def sum_of(count: int, code: Pointer, numbers: Pointer) -> Any:
    """A step's sum, with its first `HELD_TERMS` ready. A shorter sum never uses the extra ones."""
    held = (code[4], numbers[2]), (code[5], numbers[3]), (code[6], numbers[4])
    return (code[3], numbers[1], numbers[0]), held, count, code, numbers


@inlined
def summed(ready: Any, here: Pointer) -> Lanes:
    first, (second, third, fourth), count, code, numbers = ready
    total = read(first, here)
    if count > 1:
        total = total + second[1] * load(here, second[0])
        if count > 2:
            total = total + third[1] * load(here, third[0])
            if count > 3:
                total = total + fourth[1] * load(here, fourth[0])
                for term in range(HELD_TERMS, count):
                    total = total + numbers[term + 1] * load(here, code[term + 3])
    return total


@inlined
def other_operand(count: int, code: Pointer, numbers: Pointer, index: int) -> Single:
    place = count + 1 + 2 * index
    return code[count + 3 + index], numbers[place], numbers[place + 1]
