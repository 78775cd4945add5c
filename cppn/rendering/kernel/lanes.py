"""A numba type for LANES float32 values that move together.

Code written with it is SIMD by construction, on any processor that LLVM knows, instead of by the
grace of the auto-vectoriser. Plain numbers mix in freely and are broadcast. Multiplies and adds may
fuse; no other fast-math liberty is taken, so comparisons with NaN keep their meaning.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import binding, ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    overload,
    register_jitable,
    register_model,
    type_callable,
)

from cppn.rendering.abi import CELL

LANES = 64 if binding.get_host_cpu_features().get("avx512f") else 32
"""Pixels held in processor registers at once: enough independent work to hide latency."""

Lanes: TypeAlias = Any

INLINE = {"forceinline": True, "error_model": "numpy", "_nrt": False}
inlined = register_jitable(**INLINE)

NOUGHT = 1e-12
"""As a limit, this takes one instruction where LLVM spends two on 0."""

INT = ir.IntType(32)
FLOATS = ir.VectorType(ir.FloatType(), LANES)
INTS = ir.VectorType(INT, LANES)
_FUSE = ("contract",)


class _LanesType(types.Type):
    def __init__(self, count: int) -> None:
        super().__init__(f"Lanes{count}")
        self.vector = ir.VectorType(ir.FloatType(), count)


lanes_type = _LanesType(LANES)
cell_type = _LanesType(CELL)
"""The compositor's fewer lanes. Any operation takes either kind, but not both at once."""


def _kind_of(*kinds: Any) -> Any:
    return cell_type if cell_type in kinds else lanes_type


def _typed(*kinds: Any) -> Any:
    return _kind_of(*kinds)(*kinds)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, kind.vector)


def shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(INT, len(order))(order))


def _broadcast(context: Any, builder: Any, value: Any, kind: Any, wanted: Any) -> Any:
    if kind == wanted:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(wanted.vector(None), number, INT(0))
    return shuffle(builder, first, first, [0] * wanted.vector.count)


def _lanewise(emit: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs, wanted = zip(values, signature.args, strict=True), _kind_of(*signature.args)
        return emit(builder, *(_broadcast(context, builder, *pair, wanted) for pair in pairs))

    return generate


def _define_operator(function: Callable[..., Any], instruction: str) -> None:
    type_callable(function)(
        lambda _: lambda a, b: _kind_of(a, b) if {a, b} & {lanes_type, cell_type} else None
    )
    generate = _lanewise(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE))
    for pair in ((_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)):
        lower_builtin(function, *pair)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _call(builder: Any, name: str, *values: Any, result: Any = None) -> Any:
    kind = ir.FunctionType(result or values[0].type, [value.type for value in values])
    suffix = f"v{values[0].type.count}{values[0].type.element.intrinsic_name}"
    return builder.call(
        cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.{suffix}"), values
    )


def _from_llvm(name: str) -> Any:
    generate = _lanewise(lambda builder, value: _call(builder, name, value))
    return intrinsic(lambda _, value: (_typed(value), generate))


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, fused even where LLVM would rather share the product."""
    return _typed(a, b, c), _lanewise(lambda builder, *values: _call(builder, "fmuladd", *values))


absolute = _from_llvm("fabs")
floor = _from_llvm("floor")
nearest = _from_llvm("rint")
sqrt = _from_llvm("sqrt")
overload(abs, INLINE)(
    lambda value: (lambda value: absolute(value)) if value == lanes_type else None
)


@intrinsic
def splat(_: Any, number: Any) -> Any:
    return lanes_type(number), _lanewise(lambda _, value: value)


@intrinsic
def lane_numbers(_: Any) -> Any:
    return lanes_type(), lambda *_: FLOATS([float(lane) for lane in range(LANES)])


@intrinsic
def splat_cell(_: Any, number: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return _broadcast(context, builder, values[0], number, cell_type)

    return cell_type(number), generate


@intrinsic
def cell_numbers(_: Any) -> Any:
    return cell_type(), lambda *_: cell_type.vector([float(lane) for lane in range(CELL)])


@intrinsic
def if_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` where a < b; `otherwise` elsewhere, and where either is NaN."""

    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)

    return _typed(a, b, then, otherwise), _lanewise(emit)


def _on_bits(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """Integer instructions leave the multipliers free, which are what the kernel runs out of."""

    def on_floats(builder: Any, *values: Any) -> Any:
        integers = ir.VectorType(INT, values[0].type.count)
        bits = emit(builder, *(builder.bitcast(value, integers) for value in values))
        return builder.bitcast(bits, values[0].type)

    return intrinsic(lambda _, a, b: (_typed(a, b), _lanewise(on_floats)))


add_to_exponent = _on_bits(lambda to, a, b: to.add(a, to.shl(b, INTS([23] * LANES))))
"""a × 2^n, where n is the whole number in b's low bits."""
signed_by = _on_bits(lambda to, a, b: to.xor(a, to.and_(b, INTS([-(2**31)] * LANES))))
"""a, negated where b is negative."""
signed_least = _on_bits(lambda to, a, b: to.select(to.icmp_signed("<", a, b), a, b))
size_at_most = _on_bits(lambda to, a, b: to.select(to.icmp_unsigned("<", a, b), a, b))
"""For values with the limit's sign."""
unsigned_most = _on_bits(lambda to, a, b: to.select(to.icmp_unsigned(">", a, b), a, b))


@intrinsic
def any_less(_: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        return _call(
            builder, "vector.reduce.or", builder.fcmp_ordered("<", a, b), result=ir.IntType(1)
        )

    return types.boolean(a, b), _lanewise(emit)


@intrinsic
def all_equal(_: Any, a: Any, b: Any) -> Any:
    """Bit for bit."""

    def emit(builder: Any, a: Any, b: Any) -> Any:
        differences = builder.xor(builder.bitcast(a, INTS), builder.bitcast(b, INTS))
        found = _call(builder, "vector.reduce.or", differences, result=INT)
        return builder.icmp_unsigned("==", found, INT(0))

    return types.boolean(a, b), _lanewise(emit)


def _over_all_lanes(name: str) -> Any:
    def emit(builder: Any, value: Any) -> Any:
        return _call(builder, f"vector.reduce.{name}", value, result=ir.FloatType())

    return intrinsic(lambda _, value: (types.float32(value), _lanewise(emit)))


least, most = _over_all_lanes("fmin"), _over_all_lanes("fmax")


@intrinsic
def least_whole(_: Any, value: Any) -> Any:
    """Of numbers that are not negative. Their bits, which are quicker, keep their order."""

    def emit(builder: Any, value: Any) -> Any:
        bits = builder.bitcast(value, ir.VectorType(INT, value.type.count))
        return builder.bitcast(
            _call(builder, "vector.reduce.umin", bits, result=INT), ir.FloatType()
        )

    return types.float32(value), _lanewise(emit)


@intrinsic
def all_under(_: Any, value: Any, limit: Any) -> Any:
    """Whether 0 ≤ value < limit in every lane. Read as unsigned, negative floats are largest."""

    def emit(builder: Any, value: Any, limit: Any) -> Any:
        bits, top = builder.bitcast(value, INTS), builder.bitcast(limit, INTS)
        largest = _call(builder, "vector.reduce.umax", bits, result=INT)
        return builder.icmp_unsigned("<", largest, builder.extract_element(top, INT(0)))

    return types.boolean(value, limit), _lanewise(emit)


@intrinsic
def polynomial(_: Any, x: Any, coefficients: Any) -> Any:
    """Horner's rule, with the constant term first in the tuple."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = cgutils.unpack_tuple(builder, values[1])
        *lower, total = (
            _broadcast(context, builder, each, coefficients.dtype, x) for each in numbers
        )
        for term in reversed(lower):
            total = builder.fadd(builder.fmul(total, values[0], flags=_FUSE), term, flags=_FUSE)
        return total

    return lanes_type(x, coefficients), generate


@inlined
def at_most(value: Lanes, limit: Lanes) -> Lanes:
    """NaN becomes the limit."""
    return if_less(value, limit, value, limit)


@inlined
def at_least(value: Lanes, limit: Lanes) -> Lanes:
    """NaN becomes the limit."""
    return if_less(limit, value, value, limit)


@inlined
def clamp(value: Lanes, low: float, high: float) -> Lanes:
    """NaN becomes `low`."""
    return at_most(at_least(value, low), high)


@inlined
def unit_clamp(value: Lanes) -> Lanes:
    """NaN becomes 0."""
    return size_at_most(at_least(value, NOUGHT), 1.0)


@inlined
def within(value: Lanes, limit: float) -> Lanes:
    """Clamped to ±limit. NaN becomes either."""
    return size_at_most(signed_least(value, limit), -limit)


@inlined
def without_nan(value: Lanes) -> Lanes:
    return if_less(-1.0, absolute(value), value, 0.0)
