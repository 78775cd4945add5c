"""Lowers a genome to a tape of real operations.

Take `g = gaussian(2·x + c)`, where `c = cos(bias)`, with `inverse(g)` as the output.

1. Every signal is held as a weighted sum of slots. `c` needs no slot, being constant, and nor does
   `inverse(g)`, which is -1 × g's slot.
2. `gaussian` becomes the bare shape BELL(t) = 2^(-t²), and its scale √log₂e moves into the weights:
   BELL(0.649 + 2.402·x).
3. Slots get registers, and a register is handed on once its last reader has run.

    op    sources  target  source registers    constant  weights
    BELL  1        r3      x                   0.649     2.402
    SUM   1        r3      r3                  0         -1         and the output is r3
"""

import math
from array import array
from collections import defaultdict
from collections.abc import Callable, Sequence
from itertools import chain
from typing import NamedTuple

import numpy as np

from cppn.genome import Genome, Node
from cppn.rendering.abi import BLOCK, TERMS, D, Mode, Op, X, Y

Sum = dict[int, complex]
"""A weight for each slot."""
Terms = dict[int, float]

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
    "sin": _Shape(Op.SINE, 1 / math.tau),
    "cos": _Shape(Op.SINE, 1 / math.tau, shift=0.25),
    "tan": _Shape(Op.TANGENT, 1 / math.pi),
    "tanh": _Shape(Op.TANH, 2 * _LOG2_E),
    "bipolar_sigmoid": _Shape(Op.TANH, _LOG2_E),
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
    """float32: the operations', then the palette."""
    operations: int
    outputs: int
    mode: Mode
    segments: int
    registers: int


_Operation = tuple[Op, int, tuple[int, ...], tuple[float, ...]]
"""The op, the slot that it fills (a phasor also fills the next), its sources and its numbers."""
# Unused terms read x with a weight of zero.
_NO_SOURCES = [(X,) * (TERMS - count) for count in range(TERMS + 1)]
_NO_WEIGHTS = [(0.0,) * (TERMS - count) for count in range(TERMS + 1)]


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
                    total[slot] = total.get(slot, 0) + weight * factor
            constant = total.pop(_ONE, 0j)
            if not total:
                signals[node.id] = {_ONE: complex(node.function(constant, **node.options))}
            elif shape := _REAL.get(node.fn):
                signals[node.id] = self._real(shape, constant, total)
            else:
                signals[node.id] = self._phasor(node, constant, total)

    def _emit(self, op: Op, start: float, terms: Terms) -> int:
        """A new slot that holds op(start + the terms). Uses up `terms`."""
        while len(terms) > TERMS:
            some = dict([terms.popitem() for _ in range(min(TERMS, len(terms) - TERMS + 1))])
            terms[self._emit(Op.SUM, 0.0, some)] = 1.0
        numbers = (start, *terms.values(), *_NO_WEIGHTS[len(terms)])
        self.operations.append((op, self.slots, tuple(terms), numbers))
        self.slots += 1
        return self.slots - 1

    def _sum(self, start: float, terms: Terms) -> int:
        if not start and list(terms.values()) == [1]:
            return next(iter(terms))
        return self._emit(Op.SUM, start, terms)

    def _real(self, shape: _Shape, constant: complex, total: Sum) -> Sum:
        op, scale, shift, gain, offset = shape
        terms = {slot: scale * weight.real for slot, weight in total.items() if weight.real}
        start = scale * constant.real + shift
        # A long sum is cheaper computed once than repeated in each reader.
        if op is Op.SUM and len(terms) <= _LONGEST_FOLDED:
            return {**terms, _ONE: start}
        slot = self._emit(op, start, terms)
        return {slot: gain, _ONE: offset} if offset else {slot: gain}

    def _phasor(self, node: Node, constant: complex, total: Sum) -> Sum:
        op, *parameters = _PHASOR[node.fn](**node.options)
        if op in (Op.UNIT, Op.SECTOR):
            # Only the phase counts, so bring extreme weights into float32's range.
            largest = max(max(abs(w.real), abs(w.imag)) for w in (constant, *total.values()))
            if largest and not 1e-3 < largest < 1e6:
                constant /= largest
                total = {slot: weight / largest for slot, weight in total.items()}
        real = {slot: weight.real for slot, weight in total.items() if weight.real}
        imaginary = {slot: weight.imag for slot, weight in total.items() if weight.imag}
        sources = self._sum(constant.real, real), self._sum(constant.imag, imaginary)
        slot, self.slots = self.slots, self.slots + 2
        self.operations.append((op, slot, sources, (*parameters, *_NO_WEIGHTS[1])))
        return {slot: 1, slot + 1: 1j}

    def slot_of(self, name: str, projection: complex = 1) -> int:
        """A slot that holds Re(projection × signal)."""
        terms = {slot: (projection * w).real for slot, w in self.signals[name].items()}
        start = terms.pop(_ONE, 0.0)
        return self._sum(start, {slot: weight for slot, weight in terms.items() if weight})

    def assemble(self, outputs: list[int], mode: Mode, colors: list[float], segments: int) -> Tape:
        # Walking backwards, a slot takes a register at its last reader and frees it at its writer.
        free = list(range(self.slots * BLOCK, D * BLOCK, -BLOCK))
        offsets = defaultdict(free.pop, {X: X * BLOCK, Y: Y * BLOCK, D: D * BLOCK})
        offset = offsets.__getitem__
        steps = [tuple(map(offset, outputs))]
        for op, slot, sources, _ in reversed(self.operations):
            if op < _FIRST_PHASOR:
                target, count = offsets[slot], len(sources)
                free.append(target)
                steps.append((op, count, target, *map(offset, sources), *_NO_SOURCES[count]))
            else:
                re, im = offsets[slot], offsets[slot + 1]
                free += re, im
                steps.append((op, 3, re, *map(offset, sources), im, *_NO_SOURCES[3]))
        code = list(chain.from_iterable(reversed(steps)))
        numbers = list(chain.from_iterable([operation[3] for operation in self.operations]))
        packed = np.array(numbers + colors)
        packed = np.maximum(np.minimum(packed, _LARGEST_WEIGHT), -_LARGEST_WEIGHT)
        return Tape(
            array("i", code).tobytes(),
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
    outputs = [lowering.slot_of(name) for name in genome.outputs]
    if genome.mode != "palette":
        return lowering.assemble(outputs, Mode[genome.mode.upper()], [], 0)
    colors = genome.palette.lab[0].tolist()
    for segment in genome.palette.segments:
        colors += segment
    return lowering.assemble(outputs, Mode.PALETTE, colors, len(genome.palette.segments))


def lower_signals(genome: Genome, parts: Sequence[tuple[str, complex]]) -> Tape:
    """The tape whose outputs are Re(projection × signal) for each (id, projection)."""
    lowering = _Lowering(genome.nodes)
    return lowering.assemble([lowering.slot_of(*part) for part in parts], Mode.SIGNALS, [], 0)
