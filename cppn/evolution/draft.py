"""A genome under construction, which knows what each of its nodes sees on a small probe grid."""

import cmath
import copy
import math
import random
from collections.abc import Iterable, Mapping

import numpy as np

from cppn.evolution.options import Options
from cppn.model.activations import FUNCTIONS, Signal
from cppn.model.editing import new_id
from cppn.model.genome import INPUTS, Genome, Node, ancestors
from cppn.model.mixes import FLAT, Mix, Spread, scaled, summed
from cppn.model.symmetry import symmetry_of
from cppn.rendering import render_signals

PROBE_SIDE = 16
_LARGEST = 1e9


class Draft:
    """Copies are cheap: they share their nodes and signals until they change them.

    Signals are those of the original and of added nodes. They are not refreshed after an edit,
    since they only serve to choose sensible scales.
    """

    def __init__(self, genome: Genome, options: Options, rng: random.Random) -> None:
        self.options, self.rng = options, rng
        self.symmetry = symmetry_of(genome)
        self.nodes = {n.id: n for n in genome.live_nodes if n.id not in self.symmetry.nodes}
        self.outputs = list(genome.outputs)
        self.mode, self.palette, self.view = genome.mode, genome.palette, genome.view
        self.enabled = [name for name in FUNCTIONS if name in options.functions]
        whole = Genome(
            (*self.symmetry.nodes.values(), *self.nodes.values()),
            genome.outputs,
            genome.mode,
            view=genome.view,
        )
        planes = render_signals(whole, PROBE_SIDE, PROBE_SIDE, aspect=options.aspect)
        self.signals = {name: plane.ravel() for name, plane in planes.items()}
        self.spreads = {name: Spread.of(signal) for name, signal in self.signals.items()}
        for index, name in enumerate(self.outputs):
            if name not in self.nodes:  # an input as an output: give moves something to change
                self.outputs[index] = self.add("identity", {name: 1})

    def copy(self, rng: random.Random) -> "Draft":
        twin = copy.copy(self)
        twin.rng, twin.outputs, twin.nodes = rng, self.outputs.copy(), self.nodes.copy()
        twin.signals, twin.spreads = self.signals.copy(), self.spreads.copy()
        return twin

    def finish(self) -> Genome:
        """The genome, without dead nodes."""
        live = ancestors(self.symmetry.nodes | self.nodes, self.outputs)
        return Genome(tuple(live), tuple(self.outputs), self.mode, self.palette, self.view)

    # What there is to choose from.

    @property
    def plane(self) -> Mix:
        """The point x + iy, as the symmetry folds it."""
        x, y, _ = self.symmetry.plane
        return {x: 1, y: 1j}

    @property
    def radius(self) -> str:
        return self.symmetry.plane[2]

    @property
    def tone(self) -> str:
        """The output that carries most of the picture's form."""
        return self.outputs[{"hsb": 2, "rgb": 1}.get(self.mode, 0)]

    def is_phasor(self, name: str) -> bool:
        return name in self.signals and self.signals[name].dtype.kind == "c"

    def any_node(self) -> Node:
        return self.rng.choice(list(self.nodes.values()))

    def sources_for(self, *targets: str) -> list[str]:
        """The signals that may feed all of these without making a cycle."""
        barred = set(targets)
        for node in ancestors(self.symmetry.nodes | self.nodes, self.nodes):
            if not barred.isdisjoint([source for source, _ in node.inputs]):
                barred.add(node.id)
        varied = (name for name in self.nodes if self.spreads[name].deviation > 10 * FLAT)
        return [*self.symmetry.plane, *(name for name in varied if name not in barred)]

    def function(self, wanted: Iterable[str] = ()) -> str:
        """An enabled function, and one of those wanted if any is enabled."""
        names = [name for name in wanted if name in self.options.functions] or self.enabled
        return self.rng.choices(names, [FUNCTIONS[name].share for name in names])[0]

    def parameters(self, fn: str) -> dict[str, float]:
        values: dict[str, float] = {}
        for spec in FUNCTIONS[fn].parameters:
            low, high = spec.usual
            if spec.kind is float:
                values[spec.name] = round(self.rng.uniform(low, high), 3)
            elif spec.required or self.rng.random() < 0.6:
                values[spec.name] = spec.kind(self.rng.randint(int(low), int(high)))
        return values

    def direction(self) -> complex:
        return cmath.rect(1, self.rng.uniform(0, math.tau))

    # Sums.

    def total(self, mix: Mapping[str, complex], *, phasor: bool = False) -> Signal:
        total = np.zeros(PROBE_SIDE**2, complex if phasor else float)
        for name, weight in mix.items():
            signal = self.signals[name]
            if not abs(weight.real) + abs(weight.imag) < _LARGEST:
                weight = complex(_short(weight.real), _short(weight.imag))
            if phasor:
                total += weight * signal
            else:
                total += (
                    (weight * signal).real if signal.dtype.kind == "c" else weight.real * signal
                )
        return total

    def fitted(self, mix: Mix, deviation: float, mean: complex = 0, *, phasor: bool = False) -> Mix:
        """The mix, scaled and shifted to have this spread over the picture."""
        found = Spread.of(self.total(mix, phasor=phasor))
        scale = deviation / max(found.deviation, 0.02)
        return summed(scaled(mix, scale), {"bias": mean - scale * found.mean})

    def unit(self, name: str, *, phasor: bool = False) -> Mix:
        """One signal with no mean, a deviation near one, and a random sign or phase."""
        mean, deviation = self.spreads[name]
        turn = self.direction() if phasor or self.is_phasor(name) else self.rng.choice((-1, 1))
        weight = turn / max(deviation, 0.05)
        return {name: weight, "bias": -weight * mean}

    # Changes.

    def add(self, fn: str, mix: Mapping[str, complex], name: str | None = None) -> str:
        """A new node with exactly these weights, and any parameters left to chance."""
        parameters = self.parameters(fn)
        node = self._tidy(name or new_id(self.rng), fn, mix, parameters)
        signal = node.function(self.total(mix, phasor=node.function.phasor), **parameters)
        self.nodes[node.id], self.signals[node.id] = node, signal
        self.spreads[node.id] = Spread.of(signal)
        return node.id

    def grow(self, fn: str, mix: Mix, gain: float = 1.0) -> str:
        """A new node whose sum is fitted to the range where its function does something."""
        function = FUNCTIONS[fn]
        if function.period:
            mean: complex = self.rng.uniform(0, function.period)
        else:
            mean = self.rng.gauss(0, 0.45 * function.spread) * self.direction()
        mix = self.fitted(mix, gain * function.spread, mean, phasor=function.phasor)
        return self.add(fn, mix)

    def rewire(self, name: str, mix: Mapping[str, complex]) -> None:
        node = self.nodes[name]
        self.nodes[name] = self._tidy(name, node.fn, mix, dict(node.parameters))

    def feed(self, name: str, mix: Mapping[str, complex]) -> None:
        self.rewire(name, summed(self.nodes[name].weights, mix))

    def substitute(self, meanings: Mapping[str, Mix], among: Iterable[str] | None = None) -> None:
        """Wherever a node reads one of these signals, make it read the given mix instead."""
        for name in list(self.nodes if among is None else among):
            inputs = self.nodes[name].inputs
            if any(source in meanings for source, _ in inputs):
                mixes = (scaled(meanings.get(s) or {s: 1}, weight) for s, weight in inputs)
                self.rewire(name, summed(*mixes))

    def _tidy(
        self, name: str, fn: str, mix: Mapping[str, complex], parameters: Mapping[str, float]
    ) -> Node:
        """Short numbers keep files small, and a phase that nothing can see is dropped."""
        phasor = FUNCTIONS[fn].phasor
        weights = {}
        for source, weight in mix.items():
            seen = weight.imag and (phasor or (source not in INPUTS and self.is_phasor(source)))
            if short := complex(_short(weight.real), _short(weight.imag) if seen else 0):
                weights[source] = short
        return Node(name, fn, weights, **parameters)


def _short(number: float) -> float:
    return round(number * 1e4) / 1e4 if abs(number) < _LARGEST else math.copysign(_LARGEST, number)
