"""Lowers a genome to a tape of real operations.

Take `g = gaussian(2·x + c)`, where `c = cos(bias)`, with `inverse(g)` as the output.

1. Every signal is held as a weighted sum of slots. `c` needs no slot, being constant, and nor does
   `inverse(g)`, which is -1 × g's slot.
2. `gaussian` becomes the bare shape BELL(t) = 2^(-t²), and its scale √log₂e moves into the weights.
3. Slots get registers, and a register is handed on once its last reader has run.

    r3 = BELL(0.649 + 2.402·x)      output: -1·r3 + 0
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Collection, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from cppn.model.genome import Genome, Node
from cppn.rendering.abi import BLOCK, D, Mode, Op, X, Y

Sum = dict[int, complex]
"""A weight for each slot."""

_ONE = -1
"""The slot of the constant 1."""
_LOG2_E = 1 / math.log(2)
_FIRST_PHASOR = Op.UNIT
_LONGEST_FOLDED = 2
_LARGEST_WEIGHT = 1e30


class _Shape(NamedTuple):
    """f(t) = gain·op(scale·t + shift) + offset."""

    op: Op
    scale: float = 1.0
    shift: float = 0.0
    gain: float = 1.0
    offset: float = 0.0


_REAL = {
    "sin": _Shape(Op.COSINE, 1 / math.tau, shift=-0.25),
    "cos": _Shape(Op.COSINE, 1 / math.tau),
    "tan": _Shape(Op.TANGENT, 1 / math.pi),
    "tanh": _Shape(Op.LOGISTIC, 2 * _LOG2_E, gain=-2, offset=1),
    "bipolar_sigmoid": _Shape(Op.LOGISTIC, _LOG2_E, gain=-2, offset=1),
    "gaussian": _Shape(Op.BELL, math.sqrt(_LOG2_E)),
    "bipolar_gaussian": _Shape(Op.BELL, math.sqrt(_LOG2_E), gain=2, offset=-1),
    "ramp": _Shape(Op.SAW, gain=-2, offset=1),
    "step": _Shape(Op.SQUARE, 0.5),
    "spike": _Shape(Op.TRIANGLE, 0.5, gain=-4, offset=1),
    "abs": _Shape(Op.ABS),
    "identity": _Shape(Op.SUM),
    "inverse": _Shape(Op.SUM, -1.0),
}

_PHASOR: dict[str, Callable[..., tuple[Op, float, float]]] = {
    "mvn": lambda centered, k=0: (Op.SECTOR if k else Op.UNIT, k, 0.5 * centered),
    "cdbp": lambda r, c: (Op.SQUEEZE, c, 1 / r),
    "harmonic": lambda n: (Op.HARMONIC, n, 0),
    "twist": lambda rate: (Op.TWIST, rate / math.tau, 0),
}


class Tape(NamedTuple):
    code: bytes
    """int32: the operations, then the outputs' registers."""
    numbers: bytes
    """float32: the operations', each output's gain and offset, then the palette."""
    operations: int
    outputs: int
    mode: Mode
    segments: int
    registers: int


_Operation = tuple[Op, int, Collection[int], list[float]]
"""The op, the slot that it fills (a phasor also fills the next), its sources and its numbers."""
_Output = tuple[int, float, float]
"""A slot, a gain and an offset."""


class _Lowering:
    def __init__(self, nodes: Sequence[Node]) -> None:
        self.operations: list[_Operation] = []
        self.slots = D + 1
        self.signals: dict[str, Sum] = {"x": {X: 1}, "y": {Y: 1}, "d": {D: 1}, "bias": {_ONE: 1}}
        signals = self.signals
        for node in nodes:
            total: Sum = {}
            for source, weight in node.inputs:
                for slot, factor in signals[source].items():
                    total[slot] = (
                        total[slot] + weight * factor if slot in total else weight * factor
                    )
            constant = total.pop(_ONE, 0j)
            if not total:
                signals[node.id] = {_ONE: complex(node.function(constant, **node.options))}
            elif shape := _REAL.get(node.fn):
                signals[node.id] = self._real(shape, constant, total)
            else:
                signals[node.id] = self._phasor(node, constant, total)

    def _emit(self, op: Op, sources: Collection[int], numbers: list[float]) -> int:
        slot = self.slots
        self.slots += 1 if op < _FIRST_PHASOR else 2
        self.operations.append((op, slot, sources, numbers))
        return slot

    def _real(self, shape: _Shape, constant: complex, total: Sum) -> Sum:
        op, scale, shift, gain, offset = shape
        terms = {slot: scale * weight.real for slot, weight in total.items() if weight.real}
        start = scale * constant.real + shift
        # A long sum is cheaper computed once than repeated in each reader.
        if op is Op.SUM and len(terms) <= _LONGEST_FOLDED:
            return {**terms, _ONE: start}
        slot = self._emit(op, terms, [start, *terms.values()])
        return {slot: gain, _ONE: offset} if offset else {slot: gain}

    def _phasor(self, node: Node, constant: complex, total: Sum) -> Sum:
        op, *parameters = _PHASOR[node.fn](**node.options)
        numbers = [part for w in (constant, *total.values()) for part in (w.real, w.imag)]
        # Where only the phase counts, extreme weights can be brought into float32's range.
        if op in (Op.UNIT, Op.SECTOR) and not 1e-3 < (largest := max(map(abs, numbers)) or 1) < 1e6:
            numbers = [number / largest for number in numbers]
        slot = self._emit(op, total, numbers + parameters)
        return {slot: 1, slot + 1: 1j}

    def output(self, name: str, projection: complex = 1) -> _Output:
        """Where to find Re(projection × signal)."""
        terms = {slot: (projection * w).real for slot, w in self.signals[name].items()}
        start = terms.pop(_ONE, 0.0)
        terms = {slot: weight for slot, weight in terms.items() if weight}
        if len(terms) == 1:
            return *terms.popitem(), start
        return self._emit(Op.SUM, terms, [start, *terms.values()]), 1.0, 0.0

    def assemble(
        self, outputs: list[_Output], mode: Mode, colors: list[float], segments: int
    ) -> Tape:
        # Walking backwards, a slot takes a register at its last reader and frees it at its writer.
        free = list(range(self.slots * BLOCK, D * BLOCK, -BLOCK))
        offsets = defaultdict(free.pop, {X: X * BLOCK, Y: Y * BLOCK, D: D * BLOCK})
        offset = offsets.__getitem__
        steps = [[offsets[slot] for slot, _, _ in outputs]]
        for op, slot, sources, _ in reversed(self.operations):
            target, second = offsets[slot], () if op < _FIRST_PHASOR else (offsets[slot + 1],)
            free += target, *second
            steps.append([op, len(sources), target, *map(offset, sources), *second])
        numbers = [*chain.from_iterable([operation[3] for operation in self.operations])]
        numbers += chain.from_iterable([output[1:] for output in outputs])
        packed = np.frombuffer(array("d", numbers + colors))
        packed = np.maximum(np.minimum(packed, _LARGEST_WEIGHT), -_LARGEST_WEIGHT)
        return Tape(
            array("i", [*chain.from_iterable(reversed(steps))]).tobytes(),
            packed.astype(np.float32).tobytes(),
            len(self.operations),
            len(outputs),
            mode,
            segments,
            max(offsets.values()) // BLOCK + 1,
        )


def lower(genome: Genome) -> Tape:
    """The tape that draws the genome's picture."""
    lowering = _Lowering(genome.live_nodes)
    outputs = [lowering.output(name) for name in genome.outputs]
    for index in range({"rgb": 3, "palette": 1}.get(genome.mode, 0)):  # from ±1 to [0, 1]
        slot, gain, offset = outputs[index]
        outputs[index] = slot, gain / 2, (offset + 1) / 2
    if genome.mode != "palette":
        return lowering.assemble(outputs, Mode[genome.mode.upper()], [], 0)
    colors = [*chain.from_iterable(genome.palette.segments)]
    return lowering.assemble(outputs, Mode.PALETTE, colors, len(genome.palette.segments))


def lower_signals(genome: Genome, parts: Sequence[tuple[str, complex]]) -> Tape:
    """The tape whose outputs are Re(projection × signal) for each (id, projection)."""
    lowering = _Lowering(genome.nodes)
    return lowering.assemble([lowering.output(*part) for part in parts], Mode.SIGNALS, [], 0)
