"""Moves `Lanes` to and from memory, through raw pointers."""

from typing import Any, TypeAlias

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

from cppn.rendering.abi import CELL
from cppn.rendering.kernel.lanes import INT, INTS, LANES, cell_type, lanes_type, shuffle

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


def _follower(item: Any) -> Any:
    """Takes the address that is stored in two integers."""
    kind = types.CPointer(item)

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        holder = context.get_value_type(kind).as_pointer()
        return builder.load(builder.bitcast(builder.gep(values[0], [values[1]]), holder), align=4)

    return intrinsic(lambda _, pointer, index: (kind(pointer, types.intp), generate))


floats_at, integers_at = _follower(types.float32), _follower(types.int32)


def _loader(kind: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(values[0], [values[1]]), kind.vector.as_pointer())
        return builder.load(address, align=4)

    return intrinsic(lambda _, pointer, index: (kind(pointer, types.intp), generate))


load, load_cell = _loader(lanes_type), _loader(cell_type)


@intrinsic
def store(_: Any, pointer: Any, index: Any, value: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        address = builder.bitcast(builder.gep(values[0], [values[1]]), value.vector.as_pointer())
        builder.store(values[2], address, align=4)

    return types.void(pointer, types.intp, value), generate


def _pixel_store(bits: int, channels: int) -> Any:
    """An intrinsic that truncates a tuple of channels to integers and stores them interleaved."""
    group = 16 if LANES == 64 else 4  # LLVM finds far better shuffles for one register at a time
    per_word = 32 // bits

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        pointer, first_pixel, planes = values
        narrow = ir.VectorType(ir.IntType(bits), LANES * per_word)
        words = [INTS(None), INTS(None)]
        for channel, plane in enumerate(cgutils.unpack_tuple(builder, planes)):
            word, place = divmod(channel, per_word)
            level = builder.shl(builder.fptosi(plane, INTS), INTS([bits * place] * LANES))
            words[word] = builder.or_(words[word], level)
        low, high = (builder.bitcast(word, narrow) for word in words)
        offsets = [c // per_word * narrow.count + c % per_word for c in range(channels)]
        start = builder.bitcast(pointer, narrow.element.as_pointer())
        start = builder.gep(start, [builder.mul(first_pixel, first_pixel.type(channels))])
        for first in range(0, LANES, group):
            order = [per_word * i + c for i in range(first, first + group) for c in offsets]
            if channels == 3 and first + group < LANES:
                order += order[:group]  # one whole store, whose tail the next one overwrites
            pixels = shuffle(builder, low, high, order)
            address = builder.gep(start, [INT(channels * first)])
            builder.store(pixels, builder.bitcast(address, pixels.type.as_pointer()), align=1)

    def typed(_: Any, pointer: Any, first_pixel: Any, planes: Any) -> Any:
        return types.void(pointer, types.intp, planes), generate

    return intrinsic(typed)


store_rgb_8, store_rgb_16 = _pixel_store(8, 3), _pixel_store(16, 3)
store_rgba_8, store_rgba_16 = _pixel_store(8, 4), _pixel_store(16, 4)


@intrinsic
def reflect_rgb_8(_: Any, target: Any, source: Any) -> Any:
    """Copies `CELL` pixels, with the last first."""
    order = [3 * pixel + channel for pixel in reversed(range(CELL)) for channel in range(3)]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        kind = ir.VectorType(ir.IntType(8), len(order)).as_pointer()
        pixels = builder.load(builder.bitcast(values[1], kind), align=1)
        reversed_pixels = shuffle(builder, pixels, pixels, order)
        builder.store(reversed_pixels, builder.bitcast(values[0], kind), align=1)

    return types.void(target, source), generate


@intrinsic
def copy_bytes(_: Any, target: Any, source: Any, count: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> None:
        cgutils.raw_memcpy(builder, *values, itemsize=1)

    return types.void(target, source, types.intp), generate


@intrinsic
def any_of_eight(_: Any, pointer: Any, index: Any) -> Any:
    """Whether any of the eight bytes from here on is set."""

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        word = ir.IntType(64)
        address = builder.bitcast(builder.gep(values[0], [values[1]]), word.as_pointer())
        return builder.icmp_unsigned("!=", builder.load(address, align=1), word(0))

    return types.boolean(pointer, types.intp), generate
