"""Steps that are compiled straight from their formulas in `maths`."""

from collections.abc import Callable
from typing import Any

from numba.extending import overload

from cppn.maths import graph, primitives, texture_formulas
from cppn.maths.ops import Op, Row
from cppn.rendering.kernel.lanes import INLINE, LANES, at_least, at_most, floor, inlined, unit_clamp
from cppn.rendering.kernel.memory import Pointer, advance, store
from cppn.rendering.kernel.operands import Single, other_operand, read, sum_of, summed
from cppn.rendering.kernel.shapes import combined, magnitude, real_shape

# What the primitives that those formulas call mean on lanes.
overload(primitives.minimum, INLINE)(lambda t, limit: lambda t, limit: at_most(t, limit))
overload(primitives.maximum, INLINE)(lambda t, limit: lambda t, limit: at_least(t, limit))
overload(primitives.clamp, INLINE)(lambda t: lambda t: unit_clamp(t))
overload(primitives.floor, INLINE)(lambda t: lambda t: floor(t))
overload(primitives.frac, INLINE)(lambda t: lambda t: real_shape(Op.SAW, t))
overload(primitives.from_whole, INLINE)(lambda t: lambda t: real_shape(Op.TRIANGLE, t))
overload(primitives.mix, INLINE)(
    lambda a, b, share: lambda a, b, share: combined(Op.MIX, share, a, b, b)
)
overload(primitives.length, INLINE)(lambda x, y: lambda x, y: magnitude(x, y))
overload(graph.shared, INLINE)(lambda value: lambda value: value)
for _helper in (texture_formulas.blurred, texture_formulas.remainder):
    inlined(_helper)


@inlined
def _single(count: int, code: Pointer, numbers: Pointer, index: int, singles: int) -> Single:
    return other_operand(count, code, numbers, min(index, singles - 1))


def step_of(row: Row, formula: Callable[..., Any] | None = None) -> Callable[..., Any]:
    """For a row with one sum, up to eight singles and up to three results.

    A row with fewer repeats its last, and LLVM drops the repeats.
    """
    function, operands = formula or inlined(row.function), 1 + row.singles
    second_result, third_result = min(1, row.results - 1), row.results - 1

    @inlined
    def step(
        _: int, singles: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
    ) -> tuple[Pointer, Pointer]:
        count = code[1]
        ready = sum_of(count, code, numbers)
        others = advance(code, count + 2 + singles)
        target = code[2]
        second_target = others[second_result] if second_result else target
        third_target = others[third_result] if third_result else target
        a, b = _single(count, code, numbers, 0, singles), _single(count, code, numbers, 1, singles)
        c, d = _single(count, code, numbers, 2, singles), _single(count, code, numbers, 3, singles)
        e, f = _single(count, code, numbers, 4, singles), _single(count, code, numbers, 5, singles)
        g, h = _single(count, code, numbers, 6, singles), _single(count, code, numbers, 7, singles)
        for lane in range(0, length, LANES):
            here = advance(registers, lane)
            t = summed(ready, here)
            first_four = read(a, here), read(b, here), read(c, here), read(d, here)
            last_four = read(e, here), read(f, here), read(g, here), read(h, here)
            found = function(*((t,) + first_four + last_four)[:operands])  # noqa: RUF005
            store(here, target, found[0])
            if second_result:
                store(here, second_target, found[second_result])
                store(here, third_target, found[third_result])
        return advance(others, third_result + 1), advance(numbers, count + 1 + 2 * singles)

    return step
