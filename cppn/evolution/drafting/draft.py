"""A form under construction, which knows what each of its nodes sees on a small grid."""

import cmath
import copy
import math
import random
from collections.abc import Iterable, Mapping, Sequence

import numpy as np

from cppn.evolution.odds import chosen
from cppn.evolution.options import Options
from cppn.model.activations import FUNCTIONS, Signal
from cppn.model.editing import new_id
from cppn.model.genome import Genome
from cppn.model.mixes import FLAT, Mix, Spread, scaled, summed
from cppn.model.network import INPUTS, Node, ancestors
from cppn.rendering import render_signals

SIGNAL_SIDE = 16
PLANE: Mix = {"x": 1, "y": 1j}
"""The point x + iy."""
PLANE_INPUTS = ("x", "y", "d")

_LARGEST = 1e9
_WEIGHT_STEPS = 1e4  # to a unit: short numbers keep files small
_LEAST_DEVIATION = 0.03  # a flatter signal is not magnified any further
_OFF_CENTRE = 0.45  # of its spread: how far from 0 a node's sum tends to lie
_OPTIONAL_PARAMETER_ODDS = 0.5
_KINDRED_ODDS = 0.5  # of a new node taking a function that the form has, so it keeps its character


class Draft:
    """Copies are cheap: they share their nodes and signals until they change them.

    Signals are those of the original and of added nodes. They are not refreshed after an edit,
    since they only serve to choose sensible scales.
    """

    def __init__(self, genome: Genome, options: Options, rng: random.Random) -> None:
        self.base, self.options, self.rng = genome, options, rng
        self.nodes = {node.id: node for node in genome.live_nodes}
        self.outputs, self.figure, self.pulls = list(genome.outputs), genome.figure, genome.pulls
        self.symmetry = genome.symmetry
        self.enabled = [name for name in FUNCTIONS if name in options.functions]
        planes = render_signals(genome, SIGNAL_SIDE, SIGNAL_SIDE, aspect=genome.aspect)
        self.signals = {name: plane.ravel() for name, plane in planes.items()}
        self.spreads = dict(zip(planes, Spread.of_each(self.signals.values()), strict=True))

    def copy(self, rng: random.Random) -> "Draft":
        twin = copy.copy(self)
        twin.rng, twin.outputs, twin.nodes = rng, self.outputs.copy(), self.nodes.copy()
        twin.signals, twin.spreads = self.signals.copy(), self.spreads.copy()
        return twin

    @property
    def roots(self) -> list[str]:
        return [*self.outputs, self.figure.node] if self.figure else self.outputs

    def drop_dead(self) -> None:
        self.nodes = {node.id: node for node in ancestors(self.nodes, self.roots)}

    def finish(self) -> Genome:
        """The genome, without dead nodes. Its levels are still the original's."""
        return self.base.but(
            nodes=tuple(ancestors(self.nodes, self.roots)),
            outputs=tuple(self.outputs),
            figure=self.figure,
            pulls=self.pulls,
            symmetry=self.symmetry,
        )

    # What there is to choose from.

    def sign(self) -> int:
        return self.rng.choice((-1, 1))

    def direction(self) -> complex:
        return cmath.rect(1, self.rng.uniform(0, math.tau))

    def is_phasor(self, name: str) -> bool:
        return name in self.signals and self.signals[name].dtype.kind == "c"

    @property
    def free(self) -> list[Node]:
        """The nodes that moves may change."""
        return [node for node in self.nodes.values() if not node.held]

    def leave_room_to_move(self) -> None:
        """Outputs that are inputs get nodes of their own. So do all, if every node is held."""
        is_stuck = not self.free
        for index, name in enumerate(self.outputs):
            if is_stuck or name not in self.nodes:
                self.outputs[index] = self.add("identity", {name: 1})

    def any_output(self) -> int:
        """More often one that shows more."""
        return chosen(dict(enumerate(self.base.style.weights)), self.rng)

    def any_node(self) -> Node:
        """One that an output depends on, and more often an output that shows more."""
        feeding = ancestors(self.nodes, [self.outputs[self.any_output()]])
        return self.rng.choice([node for node in feeding if not node.held] or self.free)

    def sources_for(self, *targets: str) -> list[str]:
        """The signals that may feed all of these without making a cycle."""
        barred = set(targets)
        for node in ancestors(self.nodes, self.nodes):
            if not barred.isdisjoint([source for source, _ in node.inputs]):
                barred.add(node.id)
        varied = (node.id for node in self.free if self.spreads[node.id].deviation > 10 * FLAT)
        return [*PLANE_INPUTS, *(name for name in varied if name not in barred)]

    def function(self, wanted: Iterable[str] = ()) -> str:
        """An enabled function, and one of those wanted if any is enabled."""
        names = [name for name in self.enabled if name in wanted] or self.enabled
        return chosen({name: FUNCTIONS[name].share for name in names}, self.rng)

    def kindred_function(self) -> str:
        own = [node.fn for node in self.free if node.fn in self.enabled and node.fn != "identity"]
        return (
            self.rng.choice(own) if own and self.rng.random() < _KINDRED_ODDS else self.function()
        )

    def parameters(self, fn: str) -> dict[str, float]:
        values: dict[str, float] = {}
        for spec in FUNCTIONS[fn].parameters:
            low, high = spec.usual
            if spec.kind is float:
                values[spec.name] = round(self.rng.uniform(low, high), 3)
            elif spec.required or self.rng.random() < _OPTIONAL_PARAMETER_ODDS:
                values[spec.name] = spec.kind(self.rng.randint(int(low), int(high)))
        return values

    def natural_mean(self, fn: str) -> complex:
        """Where a new node's sum is centred."""
        function = FUNCTIONS[fn]
        if function.period:
            return self.rng.uniform(0, function.period)
        return self.rng.gauss(0, _OFF_CENTRE * function.spread) * self.direction()

    # Sums.

    def total(self, mix: Mapping[str, complex], *, phasor: bool = False) -> Signal:
        weights = np.fromiter(map(_bounded, mix.values()), complex, len(mix))
        signals = np.array([self.signals[name] for name in mix], complex)
        total = np.einsum("i,ij->j", weights, signals.reshape(len(mix), SIGNAL_SIDE**2))
        return np.asarray(total if phasor else total.real)

    def sum_spread(self, node: Node) -> Spread:
        return Spread.of(self.total(node.weights, phasor=node.function.phasor))

    def fitted(self, mix: Mix, deviation: float, mean: complex = 0, *, phasor: bool = False) -> Mix:
        """The mix, scaled and shifted to have this spread over the picture."""
        found = Spread.of(self.total(mix, phasor=phasor))
        scale = deviation / max(found.deviation, _LEAST_DEVIATION)
        return summed(scaled(mix, scale), {"bias": mean - scale * found.mean})

    def centred(self, name: str, weight: complex) -> Mix:
        return {name: weight, "bias": -weight * self.spreads[name].mean}

    def unit(self, name: str, *, phasor: bool = False) -> Mix:
        """One signal with no mean, a deviation near one, and a random sign or phase."""
        turn = self.direction() if phasor or self.is_phasor(name) else self.sign()
        return self.centred(name, turn / max(self.spreads[name].deviation, _LEAST_DEVIATION))

    # Changes.

    def put(self, node: Node) -> str:
        total = self.total(node.weights, phasor=node.function.phasor)
        signal = node.function(total, **node.options)
        self.nodes[node.id], self.signals[node.id] = node, signal
        self.spreads[node.id] = Spread.of(signal)
        return node.id

    def add(self, fn: str, mix: Mapping[str, complex], name: str | None = None) -> str:
        """A new node with exactly these weights, and any parameters left to chance."""
        weights = self._tidy(mix, FUNCTIONS[fn].phasor)
        return self.put(
            Node(name or new_id(self.rng), fn, weights, held=False, **self.parameters(fn))
        )

    def grow(self, fn: str, mix: Mix, gain: float = 1.0, name: str | None = None) -> str:
        """A new node whose sum is fitted to the range where its function does something."""
        function, mean = FUNCTIONS[fn], self.natural_mean(fn)
        return self.add(
            fn, self.fitted(mix, gain * function.spread, mean, phasor=function.phasor), name
        )

    def gather(self, mixes: Sequence[Mix]) -> str:
        """A node that adds these up, or comes as near to it as the enabled functions allow."""
        if "identity" in self.options.functions:
            return self.add("identity", self.fitted(summed(*mixes), 1))
        gentle = self.function(("inverse", "tanh", "bipolar_sigmoid", "sin", "cdbp"))
        return self.grow(gentle, summed(*mixes), 0.5)

    def rewire(self, name: str, mix: Mapping[str, complex]) -> None:
        node = self.nodes[name]
        self.nodes[name] = node.with_weights(self._tidy(mix, node.function.phasor))

    def reshape(self, name: str, mix: Mix) -> None:
        """Give a node another sum of the same spread, so that its pattern gets no finer."""
        node = self.nodes[name]
        mean, deviation = self.sum_spread(node)
        self.rewire(name, self.fitted(mix, deviation, mean, phasor=node.function.phasor))

    def feed(self, name: str, mix: Mapping[str, complex]) -> None:
        self.rewire(name, summed(self.nodes[name].weights, mix))

    def substitute(self, meanings: Mapping[str, Mix], among: Iterable[Node]) -> None:
        """Wherever one of these nodes reads one of those signals, make it read the mix instead."""
        for node in list(among):
            if any(source in meanings for source, _ in node.inputs):
                mixes = (scaled(meanings.get(s) or {s: 1}, weight) for s, weight in node.inputs)
                self.rewire(node.id, summed(*mixes))

    def _tidy(self, mix: Mapping[str, complex], phasor: bool) -> Mix:
        """Weights are rounded, and a phase that nothing can see is dropped."""
        weights = {}
        for source, weight in mix.items():
            seen = weight.imag and (phasor or (source not in INPUTS and self.is_phasor(source)))
            if short := complex(_short(weight.real), _short(weight.imag) if seen else 0):
                weights[source] = short
        return weights


def _bounded(weight: complex) -> complex:
    if abs(weight.real) + abs(weight.imag) < _LARGEST:
        return weight
    return complex(_short(weight.real), _short(weight.imag))


def _short(number: float) -> float:
    if abs(number) < _LARGEST:
        return round(number * _WEIGHT_STEPS) / _WEIGHT_STEPS
    return math.copysign(_LARGEST, number)
