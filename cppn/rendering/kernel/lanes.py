"""A numba type for LANES float32 values that move together.

Code written with it is SIMD by construction, on any processor that LLVM knows, instead of by the
grace of the auto-vectoriser. Plain numbers mix in freely and are broadcast. Multiplies and adds may
fuse; no other fast-math liberty is taken, so comparisons with NaN keep their meaning.
"""

import operator
from collections.abc import Callable
from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import (
    intrinsic,
    lower_builtin,
    models,
    register_jitable,
    register_model,
    type_callable,
)

from cppn.rendering.abi import LANES

Lanes: TypeAlias = Any
Pointer: TypeAlias = Any

inlined = register_jitable(forceinline=True, error_model="numpy", _nrt=False)

_INT = ir.IntType(32)
_FLOATS = ir.VectorType(ir.FloatType(), LANES)
_INTS = ir.VectorType(_INT, LANES)
_MASK = ir.IntType(LANES)
_FUSE = ("contract",)


class _LanesType(types.Type):
    pass


_lanes = _LanesType("Lanes")


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):
    def __init__(self, manager: Any, lanes_type: Any) -> None:
        super().__init__(manager, lanes_type, _FLOATS)


def _shuffle(builder: Any, first: Any, second: Any, order: list[int]) -> Any:
    return builder.shuffle_vector(first, second, ir.VectorType(_INT, len(order))(order))


def _broadcast(context: Any, builder: Any, value: Any, kind: Any) -> Any:
    if kind == _lanes:
        return value
    number = context.cast(builder, value, kind, types.float32)
    first = builder.insert_element(_FLOATS(None), number, _INT(0))
    return _shuffle(builder, first, first, [0] * LANES)


def _lanewise(emit: Callable[..., Any]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pairs = zip(values, signature.args, strict=True)
        return emit(builder, *(_broadcast(context, builder, *pair) for pair in pairs))

    return generate


def _define_operator(function: Callable[..., Any], instruction: str) -> None:
    type_callable(function)(lambda _: lambda a, b: _lanes if _lanes in (a, b) else None)
    generate = _lanewise(lambda builder, a, b: getattr(builder, instruction)(a, b, flags=_FUSE))
    for pair in ((_LanesType, _LanesType), (_LanesType, types.Number), (types.Number, _LanesType)):
        lower_builtin(function, *pair)(generate)


_define_operator(operator.add, "fadd")
_define_operator(operator.sub, "fsub")
_define_operator(operator.mul, "fmul")
_define_operator(operator.truediv, "fdiv")


def _call(builder: Any, name: str, *values: Any) -> Any:
    kind = ir.FunctionType(_FLOATS, [_FLOATS] * len(values))
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, values)


def _from_llvm(name: str) -> Any:
    generate = _lanewise(lambda builder, value: _call(builder, name, value))
    return intrinsic(lambda _, value: (_lanes(value), generate))


@intrinsic
def multiply_add(_: Any, a: Any, b: Any, c: Any) -> Any:
    """a·b + c, fused even where LLVM would rather share the product."""
    return _lanes(a, b, c), _lanewise(lambda builder, *values: _call(builder, "fmuladd", *values))


absolute = _from_llvm("fabs")
floor = _from_llvm("floor")
nearest = _from_llvm("rint")
sqrt = _from_llvm("sqrt")


@intrinsic
def splat(_: Any, number: Any) -> Any:
    return _lanes(number), _lanewise(lambda _, value: value)


@intrinsic
def lane_numbers(_: Any) -> Any:
    return _lanes(), lambda *_: _FLOATS([float(lane) for lane in range(LANES)])


@intrinsic
def if_less(_: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
    """`then` where a < b; `otherwise` elsewhere, and where either is NaN."""

    def emit(builder: Any, a: Any, b: Any, then: Any, otherwise: Any) -> Any:
        return builder.select(builder.fcmp_ordered("<", a, b), then, otherwise)

    return _lanes(a, b, then, otherwise), _lanewise(emit)


def _on_bits(emit: Callable[[Any, Any, Any], Any]) -> Any:
    """Integer instructions leave the multipliers free, which are what the kernel runs out of."""

    def on_floats(builder: Any, *values: Any) -> Any:
        bits = emit(builder, *(builder.bitcast(value, _INTS) for value in values))
        return builder.bitcast(bits, _FLOATS)

    return intrinsic(lambda _, a, b: (_lanes(a, b), _lanewise(on_floats)))


add_to_exponent = _on_bits(lambda to, a, b: to.add(a, to.shl(b, _INTS([23] * LANES))))
"""a × 2^n, where n is the whole number in b's low bits."""
_signed_least = _on_bits(lambda to, a, b: to.select(to.icmp_signed("<", a, b), a, b))
size_at_most = _on_bits(lambda to, a, b: to.select(to.icmp_unsigned("<", a, b), a, b))
"""For values with the limit's sign."""


@intrinsic
def any_less(_: Any, a: Any, b: Any) -> Any:
    def emit(builder: Any, a: Any, b: Any) -> Any:
        less = builder.fcmp_ordered("<", a, b)
        return builder.icmp_unsigned("!=", builder.bitcast(less, _MASK), _MASK(0))

    return types.boolean(a, b), _lanewise(emit)


@intrinsic
def any_outside_unit(_: Any, a: Any, b: Any, c: Any) -> Any:
    """Whether any value is beyond [0, 1]. As unsigned integers, negative floats are the largest."""

    def emit(builder: Any, *values: Any) -> Any:
        largest, *others = (builder.bitcast(value, _INTS) for value in values)
        for bits in others:
            largest = builder.select(builder.icmp_unsigned(">", bits, largest), bits, largest)
        over = builder.icmp_unsigned(">", largest, builder.bitcast(_FLOATS([1.0] * LANES), _INTS))
        return builder.icmp_unsigned("!=", builder.bitcast(over, _MASK), _MASK(0))

    return types.boolean(a, b, c), _lanewise(emit)


@intrinsic
def polynomial(_: Any, x: Any, coefficients: Any) -> Any:
    """Horner's rule, with the constant term first in the tuple."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        numbers = cgutils.unpack_tuple(builder, values[1])
        *lower, total = (_broadcast(context, builder, each, coefficients.dtype) for each in numbers)
        for term in reversed(lower):
            total = builder.fadd(builder.fmul(total, values[0], flags=_FUSE), term, flags=_FUSE)
        return total

    return _lanes(x, coefficients), generate


@intrinsic
def opaque(_: Any, count: Any) -> Any:
    """Hides a loop's length. Unrolled in full, the kernel outgrows the instruction cache."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        kind = values[0].type
        return builder.asm(ir.FunctionType(kind, [kind]), "", "=r,0", values, side_effect=False)

    return types.intp(types.intp), generate


@intrinsic
def advance(_: Any, pointer: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.gep(values[0], [values[1]])

    return pointer(pointer, types.intp), generate


@intrinsic
def as_bytes(_: Any, pointer: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.bitcast(values[0], ir.IntType(8).as_pointer())

    return types.CPointer(types.uint8)(pointer), generate


@intrinsic
def load(_: Any, pointer: Any, index: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(values[0], [values[1]]), _FLOATS.as_pointer())
        return builder.load(address, align=4)

    return _lanes(pointer, types.intp), generate


@intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(values[0], [values[1]]), _FLOATS.as_pointer())
        builder.store(values[2], address, align=4)

    return types.void(pointer, types.intp, _lanes), generate


def _pixel_store(bits: int) -> Any:
    """An intrinsic that truncates red, green and blue to integers and stores them interleaved."""
    group = 4  # LLVM finds far better shuffles for a few pixels at a time
    words = 32 // bits

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, first_pixel, *channels = values
        red, green, blue = (builder.fptosi(channel, _INTS) for channel in channels)
        low = builder.or_(red, builder.shl(green, _INTS([bits] * LANES)))
        if bits == 8:
            low = builder.or_(low, builder.shl(blue, _INTS([16] * LANES)))
        narrow = ir.VectorType(ir.IntType(bits), LANES * words)
        low, blue = builder.bitcast(low, narrow), builder.bitcast(blue, narrow)
        start = builder.bitcast(pointer, narrow.element.as_pointer())
        start = builder.gep(start, [builder.mul(first_pixel, first_pixel.type(3))])
        third = 2 if bits == 8 else narrow.count
        for first in range(0, LANES, group):
            order = [words * i + c for i in range(first, first + group) for c in (0, 1, third)]
            if first + group < LANES:  # one whole store, whose tail the next one overwrites
                order += order[:group]
            pixels = _shuffle(builder, low, blue, order)
            address = builder.gep(start, [_INT(3 * first)])
            builder.store(pixels, builder.bitcast(address, pixels.type.as_pointer()), align=1)

    def typed(_: Any, pointer: Any, first_pixel: Any, red: Any, green: Any, blue: Any) -> Any:
        return types.void(pointer, types.intp, _lanes, _lanes, _lanes), generate

    return intrinsic(typed)


store_pixels_8 = _pixel_store(8)
store_pixels_16 = _pixel_store(16)


@intrinsic
def copy_bytes(_: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *values, itemsize=1)

    return types.void(target, source, types.intp), generate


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
    return size_at_most(at_least(value, 0.0), 1.0)


@inlined
def within(value: Lanes, limit: float) -> Lanes:
    """Clamped to ±limit. NaN becomes either."""
    return size_at_most(_signed_least(value, limit), -limit)


@inlined
def without_nan(value: Lanes) -> Lanes:
    return if_less(-1.0, absolute(value), value, 0.0)
