"""Moves `Lanes` to and from memory, through raw pointers."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cppn.rendering.abi import LANES
from cppn.rendering.kernel.lanes import FLOATS, INT, INTS, lanes_type, shuffle

Pointer: TypeAlias = Any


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
        address = builder.bitcast(builder.gep(values[0], [values[1]]), FLOATS.as_pointer())
        return builder.load(address, align=4)

    return lanes_type(pointer, types.intp), generate


@intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(values[0], [values[1]]), FLOATS.as_pointer())
        builder.store(values[2], address, align=4)

    return types.void(pointer, types.intp, lanes_type), generate


def _pixel_store(bits: int) -> Any:
    """An intrinsic that truncates red, green and blue to integers and stores them interleaved."""
    group = 4  # LLVM finds far better shuffles for a few pixels at a time
    words = 32 // bits

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, first_pixel, *channels = values
        red, green, blue = (builder.fptosi(channel, INTS) for channel in channels)
        low = builder.or_(red, builder.shl(green, INTS([bits] * LANES)))
        if bits == 8:
            low = builder.or_(low, builder.shl(blue, INTS([16] * LANES)))
        narrow = ir.VectorType(ir.IntType(bits), LANES * words)
        low, blue = builder.bitcast(low, narrow), builder.bitcast(blue, narrow)
        start = builder.bitcast(pointer, narrow.element.as_pointer())
        start = builder.gep(start, [builder.mul(first_pixel, first_pixel.type(3))])
        third = 2 if bits == 8 else narrow.count
        for first in range(0, LANES, group):
            order = [words * i + c for i in range(first, first + group) for c in (0, 1, third)]
            if first + group < LANES:  # one whole store, whose tail the next one overwrites
                order += order[:group]
            pixels = shuffle(builder, low, blue, order)
            address = builder.gep(start, [INT(3 * first)])
            builder.store(pixels, builder.bitcast(address, pixels.type.as_pointer()), align=1)

    def typed(_: Any, pointer: Any, first_pixel: Any, red: Any, green: Any, blue: Any) -> Any:
        return types.void(pointer, types.intp, lanes_type, lanes_type, lanes_type), generate

    return intrinsic(typed)


store_pixels_8 = _pixel_store(8)
store_pixels_16 = _pixel_store(16)


@intrinsic
def copy_bytes(_: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *values, itemsize=1)

    return types.void(target, source, types.intp), generate
