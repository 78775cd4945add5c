"""Completes rows of pixels from their left halves."""

from numba import types

from cppn.rendering.abi import CELL
from cppn.rendering.kernel.lanes import inlined
from cppn.rendering.kernel.memory import Pointer, advance, copy_bytes, reflect_rgb_8

SIGNATURE = types.void(*[types.intp] * 4, *[types.CPointer(types.uint8)] * 2)


@inlined
def _reverse(size: int, count: int, source: Pointer, target: Pointer) -> None:
    for index in range(count):
        copy_bytes(advance(target, size * index), advance(source, size * (count - 1 - index)), size)


def unfold(rows: int, columns: int, width: int, size: int, left: Pointer, out: Pointer) -> None:
    """`left` has `columns` pixels of `size` bytes in each row, and `out` has `width`."""
    reflected = width // 2
    own_bytes = size * (width - reflected)
    for row in range(rows):
        source, target = advance(left, row * columns * size), advance(out, row * width * size)
        copy_bytes(target, source, own_bytes)
        target = advance(target, own_bytes)
        # A constant size makes each copy a move or two instead of a call.
        if size == 3:
            rest = reflected % CELL
            for done in range(0, reflected - rest, CELL):
                first = reflected - done - CELL
                reflect_rgb_8(advance(target, 3 * done), advance(source, 3 * first))
            _reverse(3, rest, source, advance(target, 3 * (reflected - rest)))
        elif size == 4:
            _reverse(4, reflected, source, target)
        elif size == 6:
            _reverse(6, reflected, source, target)
        else:
            _reverse(8, reflected, source, target)
