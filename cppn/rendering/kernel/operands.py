"""Reads a step's operands from the registers."""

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
def summed(first: Single, count: int, code: Pointer, numbers: Pointer, here: Pointer) -> Lanes:
    """Most sums have one term, so the caller holds that one ready outside its loop."""
    total = read(first, here)
    for term in range(1, count):
        total = total + numbers[term + 1] * load(here, code[term + 3])
    return total


@inlined
def other_operand(code: Pointer, numbers: Pointer, index: int) -> Single:
    place = code[1] + 1 + 2 * index
    return code[code[1] + 3 + index], numbers[place], numbers[place + 1]
