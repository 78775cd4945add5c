"""Runs a tape with NumPy, while the kernel is being compiled or where it cannot be.

It is far slower. Each step is the function in its op's row of the table.
"""

from collections.abc import Iterable, Iterator
from itertools import islice, product

import numpy as np

from cppn.maths import Value, colors, primitives
from cppn.maths.graph import PIXEL, TIME, X, Y
from cppn.maths.ops import Op
from cppn.maths.table import TABLE
from cppn.rendering.abi import BLOCK, CLEAR, Output
from cppn.rendering.composite import Composite, Drawable
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.stand_in_scenes import composited
from cppn.rendering.tape import Tape

_CHUNK = 16_384  # pixels whose registers stay in the cache


def _singles(
    code: Iterator[int], numbers: Iterator[float], values: dict[int, Value], count: int
) -> list[Value]:
    return [values[next(code)] * next(numbers) + next(numbers) for _ in range(count)]


def _step(
    code: Iterator[int], numbers: Iterator[float], values: dict[int, Value], tape: Tape
) -> None:
    op, count, target = islice(code, 3)
    row = TABLE[Op(op)]
    sums: list[Value] = [*islice(numbers, row.sums)]
    for register in islice(code, count):
        sums = [total + next(numbers) * values[register] for total in sums]
    singles = _singles(code, numbers, values, row.singles)
    targets = [target, *islice(code, row.results - 1)]
    parameters: Iterable[object]
    if op == Op.MARKS:
        place, _ = islice(code, 2)
        parameters = [tape.tables[place]]
    elif op == Op.DISTANCE:
        place, _ = islice(code, 2)
        parameters = [tape.outlines[place][1]]
    else:
        parameters = islice(numbers, next(code) if row.parameters is None else row.parameters)
    found = row.function(*sums, *singles, *parameters)
    values.update(zip(targets, [found] if row.glsl else found, strict=True))


def _run_tape(tape: Tape, inputs: dict[int, Value]) -> Pixels:
    values = {slot * BLOCK: value for slot, value in inputs.items()}
    code = iter(np.frombuffer(tape.code, np.int32).tolist())
    numbers = iter(np.frombuffer(tape.numbers, np.float32).tolist())
    for _ in range(tape.steps):
        _step(code, numbers, values, tape)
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
    if tape.outputs == 4:
        light[:3] = np.where(light[3] < CLEAR, 0, light[:3] / light[3].clip(CLEAR))
    light[:3] = colors.to_srgb(primitives.clamp(light[:3]))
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
