"""Lowers a graph to the tape that the kernel runs.

Take `g = gaussian(2·x + c)`, where `c = cos(bias)`, with `inverse(g)` as the output.

1. In the graph, every signal is a weighted sum of slots. `c` needs no slot, being constant, and nor
   does `inverse(g)`, which is -1 × g's slot. `gaussian` is the bare shape BELL(t) = 2^(-t²), whose
   scale √log₂e has moved into the weights.
2. Steps that no output needs are dropped.
3. Slots get registers, and a register is handed on once its last reader has run.

    r6 = BELL(0.649 + 2.402·x)      output: -1·r6 + 0
"""

import itertools
import struct
from array import array
from collections import defaultdict
from collections.abc import Sequence
from itertools import chain
from typing import Any, NamedTuple, Protocol

import numpy as np

from cppn.maths.distances import Distances
from cppn.maths.graph import (
    INPUT_COUNT,
    PIXEL,
    Expr,
    Graph,
    Instruction,
    Operand,
    Value,
    operand,
    stored,
)
from cppn.maths.ops import Op
from cppn.maths.table import TABLE
from cppn.model.view import View
from cppn.rendering.abi import BLOCK, HELD_TERMS, Output
from cppn.rendering.raster import Pixels, Raster

UNGATED = (0, 0, 0)

_ADDRESS = struct.Struct("=Q")
_LARGEST_WEIGHT = 1e30
_NO_TERMS = {PIXEL: 0.0}  # a constant reads this register, which is always finite
_COMFORTABLE_WEIGHTS = (1e-3, 1e6)


class Table(Protocol):
    """Some marks, ready to be read."""

    @property
    def address(self) -> int:
        """For the kernel."""

    def wells_at(self, x: Value, y: Value, pixel: Value) -> Pixels:
        """For the stand-in."""


class Tape(NamedTuple):
    """All that it takes to draw a picture. It can be sent to another machine."""

    code: bytes
    """int32: the steps, then the outputs' registers."""
    numbers: bytes
    """float32: the steps', then each output's gain and offset."""
    steps: int
    outputs: int
    kind: Output
    registers: int
    view: View
    time: float = 0.0
    steepness: float = 0.0
    """About how fast the steepest of its network's sums changes over the plane."""
    is_even: bool = False
    """Whether it gives the same colour at x and at -x."""
    markings: tuple[Any, ...] = ()
    """What each step that reads marks is to read. Its last two integers are its place in this."""
    blanks: tuple[int, ...] = ()
    """Where those integers are in the code, in bytes."""
    tables: tuple[Table, ...] = ()
    """One for each marking, once it is known what is to be drawn."""
    outlines: tuple[tuple[int, Distances], ...] = ()
    """Likewise for each step that finds a distance: its blank, and what it reads."""
    gated: tuple[int, int, int] = UNGATED
    """The first of some steps, their count, and a register. They matter only where that is 1."""

    @property
    def linked_code(self) -> bytes:
        """With each table's address in its blank."""
        code = self.code
        tables: list[tuple[int, Table | Distances]] = [*self.outlines]
        for at, table in chain(tables, zip(self.blanks, self.tables, strict=True)):
            code = code[:at] + _ADDRESS.pack(table.address) + code[at + _ADDRESS.size :]
        return code

    @property
    def is_mirrored(self) -> bool:
        """Whether the right half of its picture is the reflection of the left."""
        return self.is_even and self.view.is_upright

    def empty(self, raster: Raster, *shape: int) -> Pixels:
        return room_for(self.kind, self.outputs, raster, shape)


def room_for(kind: Output, outputs: int, raster: Raster, shape: tuple[int, ...]) -> Pixels:
    if kind == Output.SIGNALS:
        return np.empty((outputs, *shape), np.float32)
    return np.empty((*shape, outputs), np.uint8 if raster.depth == 8 else np.uint16)


def _gated(
    graph: Graph, steps: list[Instruction], values: Sequence[Value]
) -> list[list[Instruction]]:
    """The steps before those that matter only within the graph's gate, those, and the rest."""
    selections = graph.gate.selections if graph.gate else range(0)
    end = next((place for place, step in enumerate(steps) if step.slot in selections), 0)
    if not end:
        return [[], [], steps]
    read = [*map(operand, values)]
    for step in steps[end:]:
        is_selection = step.op is Op.SELECT and step.slot in selections
        read += step.operands[::2] if is_selection else step.operands
    sources = (slot for terms, _ in read for slot in terms if slot < selections.start)
    needed = {step.slot for step in graph.needed_for([Expr(graph, dict.fromkeys(sources, 1.0))])}
    return [
        [step for step in steps[:end] if step.slot in needed],
        [step for step in steps[:end] if step.slot not in needed],
        steps[end:],
    ]


def _phasor_sum(step: Instruction) -> tuple[list[int], list[float]]:
    (real, real_start), (imaginary, imaginary_start) = step.operands
    slots, numbers = [*(real | imaginary)], [real_start, imaginary_start]
    for slot in slots:
        numbers += real.get(slot, 0.0), imaginary.get(slot, 0.0)
    if TABLE[step.op].is_scale_free:  # only the phase counts, so extreme weights can be tamed
        largest = max(map(abs, numbers)) or 1
        if not _COMFORTABLE_WEIGHTS[0] < largest < _COMFORTABLE_WEIGHTS[1]:
            numbers = [number / largest for number in numbers]
    return slots, numbers


def _singles(operands: Sequence[Operand], slots: list[int], numbers: list[float]) -> None:
    for terms, offset in operands:
        ((slot, gain),) = (terms or _NO_TERMS).items()
        slots.append(slot)
        numbers += gain, offset


def assemble(graph: Graph, values: Sequence[Value], kind: Output, view: View) -> Tape:
    graph.forget_slopes()
    values = [*map(stored, values)]
    steps = graph.needed_for(values)
    before, within, after = _gated(graph, steps, values)
    steps = [*before, *within, *after]
    # Walking backwards, a slot takes a register at its last reader and frees it at its writer.
    free: list[int] = []
    fresh = itertools.count(INPUT_COUNT * BLOCK, BLOCK)
    registers = defaultdict(
        lambda: free.pop() if free else next(fresh),
        {slot: slot * BLOCK for slot in range(INPUT_COUNT)},
    )
    register = registers.__getitem__
    slots: list[int] = []
    numbers: list[float] = []
    _singles([*map(operand, values)], slots, numbers)
    spare = [0] * HELD_TERMS
    all_code, all_numbers = [[*map(register, slots), *spare]], [[*numbers, *spare]]
    markings: list[Any] = []
    outlines: list[tuple[int, Distances]] = []
    from_the_end = []
    for step in reversed(steps):
        op, operands, slot, results, parameters = step
        row = TABLE[op]
        targets = [*map(register, range(slot, slot + results))]
        free += targets
        if row.sums == 2:
            slots, numbers = _phasor_sum(step)
            count = len(slots)
        else:
            terms, constant = operands[0]
            terms = terms or _NO_TERMS
            slots, numbers, count = [*terms], [constant, *terms.values()], len(terms)
        if row.singles:
            _singles(operands[row.sums :], slots, numbers)
        code = [op, count, targets[0], *map(register, slots), *targets[1:]]
        if row.parameters is None:
            code.append(len(parameters))
        if op is Op.MARKS:
            code += len(markings), 0
            markings.append(graph.markings[int(parameters[0])])
            from_the_end.append(2 + sum(map(len, all_code)))
        elif op is Op.DISTANCE:
            code += len(outlines), 0
            outlines.append((2 + sum(map(len, all_code)), parameters[0]))
        else:
            numbers += parameters
        all_code.append(code)
        all_numbers.append(numbers)
    floats = np.frombuffer(array("d", [*chain.from_iterable(reversed(all_numbers))]))
    integers = array("i", [*chain.from_iterable(reversed(all_code))])
    return Tape(
        integers.tobytes(),
        np.maximum(np.minimum(floats, _LARGEST_WEIGHT), -_LARGEST_WEIGHT).astype("f").tobytes(),
        len(steps),
        len(values),
        kind,
        max(registers.values()) // BLOCK + 1,
        view,
        markings=tuple(markings),
        blanks=tuple(integers.itemsize * (len(integers) - each) for each in from_the_end),
        outlines=tuple((integers.itemsize * (len(integers) - at), each) for at, each in outlines),
        gated=(len(before), len(within), register(graph.gate.opener))
        if graph.gate and within
        else UNGATED,
    )
