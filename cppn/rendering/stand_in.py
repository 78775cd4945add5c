"""Runs a tape with NumPy, while the kernel is being compiled or where it cannot be.

It is far slower. Each step is the function from `cppn.maths` that the step was recorded from.
"""

import math
from collections.abc import Callable, Iterator, Sequence
from itertools import islice, product

import numpy as np

from cppn.maths import Value, colors, phasors, primitives
from cppn.maths.graph import PIXEL, TIME, X, Y
from cppn.maths.ops import Op
from cppn.rendering.abi import BLOCK, SEGMENT_LENGTH, Output
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.stand_in_scenes import composited
from cppn.rendering.tape import Tape

_CHUNK = 16_384  # pixels whose registers stay in the cache
_LN_2 = math.log(2)

# With how many operands each has besides its sum.
_STEPS: dict[int, tuple[int, Callable[..., Value]]] = {
    Op.LOGISTIC: (0, lambda t: 0.5 - 0.5 * primitives.tanh(t * (_LN_2 / 2))),
    Op.BELL: (0, lambda t: primitives.gaussian(primitives.clamp(t * _LN_2**0.5, -8, 8))),
    Op.COSINE: (0, lambda t: primitives.cos(math.tau * t)),
    Op.SUM: (0, lambda t: t),
    Op.ABS: (0, abs),
    Op.CLAMP: (0, primitives.clamp),
    Op.EASE: (0, primitives.ease),
    Op.SAW: (0, primitives.frac),
    Op.SQUARE: (0, lambda t: primitives.square_wave(2 * t)),
    Op.TRIANGLE: (0, primitives.from_whole),
    Op.FLOOR: (0, primitives.floor),
    Op.SQRT: (0, primitives.sqrt),
    Op.TANGENT: (0, lambda t: primitives.tan(math.pi * t)),
    Op.DECODE: (0, primitives.to_linear),
    Op.MUL: (1, np.multiply),
    Op.DIV: (1, np.divide),
    Op.MIN: (1, primitives.minimum),
    Op.MAX: (1, primitives.maximum),
    Op.LENGTH: (1, lambda t, a: primitives.sqrt(t * t + a * a)),
    Op.ANGLE: (1, primitives.angle),
    Op.SELECT: (2, lambda t, a, b: primitives.if_less(t, 0, a, b)),
    Op.MIX: (2, lambda t, a, b: primitives.mix(a, b, t)),
    Op.DOT: (3, primitives.dot),
    Op.HSB: (2, colors.hsb_channels),
    Op.SHADE: (5, colors.shaded_channels),
    Op.LAB: (2, colors.lab_channels),
}


def _singles(
    code: Iterator[int], numbers: Iterator[float], values: dict[int, Value], count: int
) -> list[Value]:
    return [values[next(code)] * next(numbers) + next(numbers) for _ in range(count)]


def _step(code: Iterator[int], numbers: Iterator[float], values: dict[int, Value]) -> None:
    op, count, target = islice(code, 3)
    sources = [values[register] for register in islice(code, count)]
    if op >= Op.UNIT:
        weights = [*islice(numbers, 2 * count + 2)]
        re, im = (
            sum(map(np.multiply, sources, weights[part + 2 :: 2]), weights[part]) for part in (0, 1)
        )
        results: Sequence[Value] = phasors.definition(Op(op), *islice(numbers, 2))(re, im)
    else:
        total: Value = next(numbers)
        for source in sources:
            total = total + next(numbers) * source
        if op == Op.GRADIENT:
            targets, length = [target, *islice(code, 2)], next(code)
            segments = [[*islice(numbers, SEGMENT_LENGTH)] for _ in range(length // SEGMENT_LENGTH)]
            values.update(zip(targets, colors.along_segments(segments, total), strict=True))
            return
        others, function = _STEPS[op]
        result = function(total, *_singles(code, numbers, values, others))
        results = result if op > Op.GRADIENT else [result]
    values.update(zip([target, *islice(code, len(results) - 1)], results, strict=True))


def _run_tape(tape: Tape, inputs: dict[int, Value]) -> Pixels:
    values = {slot * BLOCK: value for slot, value in inputs.items()}
    code = iter(np.frombuffer(tape.code, np.int32).tolist())
    numbers = iter(np.frombuffer(tape.numbers, np.float32).tolist())
    for _ in range(tape.steps):
        _step(code, numbers, values)
    outputs = _singles(code, numbers, values, tape.outputs)
    return np.array([np.broadcast_to(each, inputs[X].shape) for each in outputs])


def _outputs(tape: Drawable, raster: Raster, columns: Pixels, rows: Pixels) -> Pixels:
    u = (2 * columns + 1 - raster.width) / raster.spans[0]
    v = (2 * rows + 1 - raster.height) / raster.spans[1]
    point = (tape.view.centre + (u + 1j * v) * tape.view.axis).astype(np.complex64)
    pixel = np.float32(raster.between_samples / tape.view.zoom)
    if isinstance(tape, Composite):
        return composited(tape, point, float(pixel), _run_tape)
    return _run_tape(
        tape, {X: point.real, Y: point.imag, PIXEL: pixel, TIME: np.float32(tape.time)}
    )


def _colors(tape: Drawable, raster: Raster, columns: Pixels, rows: Pixels) -> Pixels:
    samples, light = raster.samples or 1, np.zeros(1, np.float32)
    offsets = (np.arange(samples) + 0.5) / samples - 0.5
    for across, down in product(offsets.tolist(), repeat=2):
        found = primitives.clamp(_outputs(tape, raster, columns + across, rows + down))
        light = light + (primitives.to_linear(found) if tape.kind == Output.SRGB else found)
    light /= samples**2
    light[:3] = colors.to_srgb(
        primitives.clamp(light[:3] / (light[3].clip(1e-6) if tape.outputs == 4 else 1))
    )
    return np.asarray(np.rint((2**raster.depth - 1) * light.T))


def run(
    tape: Drawable, raster: Raster, top: int, count: int, out: Pixels, places: Pixels | None
) -> None:
    """As `Kernel.run`, but it never dithers."""
    for start in range(0, count, _CHUNK):
        part = slice(start, min(start + _CHUNK, count))
        rows, columns = np.divmod(np.arange(part.start, part.stop), raster.columns)
        columns, rows = (columns, top + rows) if places is None else places[:, part]
        with np.errstate(all="ignore"):
            if tape.kind == Output.SIGNALS:
                out.reshape(tape.outputs, -1)[:, part] = _outputs(tape, raster, columns, rows)
            else:
                out.reshape(-1, tape.outputs)[part] = _colors(tape, raster, columns, rows)


def unfold(left: Pixels, out: Pixels) -> None:
    columns = np.arange(out.shape[1])
    out[:] = left[:, np.minimum(columns, columns[::-1])]
