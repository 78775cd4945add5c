"""Seamless loops: some weights go once round a closed path.

A phasor node's whole sum turns through a circle. The real equivalent is for a periodic node to
advance by one period, and for any other to have its offset and its tilt circle about each other.
"""

import math
from collections.abc import Mapping
from typing import NamedTuple

import numpy as np

from cppn.model.editing import with_nodes
from cppn.model.genome import INPUTS, Genome, Node
from cppn.model.symmetry import symmetry_of
from cppn.motion.frame import Frame
from cppn.rendering import render

_EASES = (0.1, 0.3, 0.5, 0.7)
_SEAM_FRAMES = 24
_PROBE_SIDE = 40
_PROBE_STEP = math.tau / 72
_MOST_TRIED = 24
_MOST_MOVERS = 3
_PLEASANT_SPEED = 0.035  # how much the picture changes in one probe step


class Orbit(NamedTuple):
    """At phase φ, a weight has gained swing·(cos φ - 1) + sway·sin φ + drift·φ."""

    swing: complex = 0
    sway: complex = 0
    drift: complex = 0


Orbits = Mapping[tuple[str, str], Orbit]
"""By source and target."""


def _orbits(node: Node, tilt: str) -> Orbits:
    function = node.function
    if function.phasor:
        return {(source, node.id): Orbit(weight, 1j * weight) for source, weight in node.inputs}
    if function.period:
        return {("bias", node.id): Orbit(drift=function.period / math.tau)}
    radius = 0.45 * function.spread
    return {(tilt, node.id): Orbit(swing=radius), ("bias", node.id): Orbit(sway=radius)}


def _moved(genome: Genome, orbits: Orbits, phase: float) -> Genome:
    weights = {target: genome.by_id[target].weights for _, target in orbits}
    for (source, target), (swing, sway, drift) in orbits.items():
        step = swing * (math.cos(phase) - 1) + sway * math.sin(phase) + drift * phase
        moved = weights[target].get(source, 0) + step
        weights[target][source] = moved if abs(moved.real) + abs(moved.imag) < 1e308 else 0
    return with_nodes(genome, *(genome.by_id[n].with_weights(w) for n, w in weights.items()))


class Loop:
    loops = True
    seconds = 6.0

    def __init__(self, genome: Genome) -> None:
        self.genome = genome
        self._still = self._probe({}, 0)
        self.orbits = self._choose_movers()
        # The seam is the step that arrives at the start. Let it be the gentler of the two there,
        # and slow the loop around it until some other step is clearly larger.
        forwards, backwards = (self._speed(self.orbits, sign * _PROBE_STEP) for sign in (1, -1))
        self.direction = 1.0 if backwards <= forwards else -1.0
        self.ease = next(filter(self._hides_seam, _EASES[:-1]), _EASES[-1])
        self.genome = _moved(genome, self.orbits, 0)  # now it has every link that moves

    def _probe(self, orbits: Orbits, phase: float) -> np.ndarray:
        return render(_moved(self.genome, orbits, phase), _PROBE_SIDE, _PROBE_SIDE) / 255

    def _speed(self, orbits: Orbits, phase: float = _PROBE_STEP) -> float:
        return float(np.sqrt(np.mean((self._probe(orbits, phase) - self._still) ** 2)))

    def _choose_movers(self) -> Orbits:
        """A few nodes whose turning shows clearly, without making the picture frantic."""
        symmetry = symmetry_of(self.genome)
        present = [name for name in symmetry.plane if name in (*INPUTS, *self.genome.by_id)]
        nodes = [node for node in self.genome.live_nodes if node.id not in symmetry.nodes]
        nodes = nodes[:: len(nodes) // (_MOST_TRIED if len(nodes) < 1000 else _MOST_MOVERS) + 1]
        ranked = []
        for node in nodes:
            orbits = _orbits(node, present[len(present) // 2] if present else "bias")
            speed = self._speed(orbits)
            natural = node.function.phasor + 0.8 * bool(node.function.period)
            misfit = abs(math.log((speed + 1e-4) / (0.7 * _PLEASANT_SPEED)))
            ranked.append((misfit - natural + 2 * (node.id in self.genome.outputs), speed, orbits))
        chosen: dict[tuple[str, str], Orbit] = {}
        energy = 0.0
        for _, speed, orbits in sorted(ranked, key=lambda entry: entry[0])[:_MOST_MOVERS]:
            if energy < 1e-5 or energy + speed**2 <= (1.2 * _PLEASANT_SPEED) ** 2:
                chosen |= orbits
                energy += speed**2
        return chosen

    def _phase(self, time: float, ease: float) -> float:
        angle = math.tau * (time % 1)
        return self.direction * (angle - ease * math.sin(angle))

    def _hides_seam(self, ease: float) -> bool:
        phases = (self._phase(index / _SEAM_FRAMES, ease) for index in range(_SEAM_FRAMES))
        film = np.array([self._probe(self.orbits, phase) for phase in phases])
        for stride in (1, 2, 3):
            changes = np.roll(film[::stride], -1, axis=0) - film[::stride]
            *steps, seam = np.sqrt((changes**2).mean(axis=(1, 2, 3)))
            if seam > 0.92 * max(steps):
                return False
        return True

    def at(self, time: float) -> Frame:
        return Frame(_moved(self.genome, self.orbits, self._phase(time, self.ease)))
