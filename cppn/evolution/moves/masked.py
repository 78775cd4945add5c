"""Moves that reach one side of a marked region, and exactly nothing on the other.

A `spot` node is the mask. A gate is a `product` of the mask and a wave, which it adds to some
node's sum. One region always gets the same few gates, so breeding on adds no more nodes.
"""

import hashlib
import itertools
import math
from typing import NamedTuple

from cppn.evolution.draft import PLANE, Draft
from cppn.evolution.options import Region
from cppn.evolution.regions import enclosing
from cppn.evolution.seeding import WAVES
from cppn.model.activations import SPOT_REACH
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.network import Node

_GATES = 4
NODES_ADDED = 1 + 2 * _GATES
_PREFIX = "keep."
_GATE_GAIN = 1.3  # of the target's spread
_OUTPUT_ODDS = 0.5
_WAVE_GAINS = (0.7, 1.5)
_WAVES_ACROSS_A_PART = (1.5, 3.5)  # in radians, from its centre to its edge


class Mask(NamedTuple):
    node: Node
    openness: Mix
    """1 where children may differ, and exactly 0 where they may not."""
    is_open_inside: bool

    def gate(self, number: int) -> tuple[str, str]:
        """The ids of a gate and of its wave."""
        return f"{self.node.id}.{number}", f"{self.node.id}.{number}.wave"


def _is_sound(draft: Draft, mask: Mask) -> bool:
    """Whether what the form already has under these names is still what they stand for."""
    if draft.nodes.get(mask.node.id, mask.node) != mask.node:
        return False
    for gate, wave in map(mask.gate, range(_GATES)):
        if gate in draft.nodes or wave in draft.nodes:
            expected = Node(gate, "product", {**mask.openness, wave: 1j}, held=True)
            if draft.nodes.get(gate) != expected or draft.is_phasor(wave):
                return False
    return True


def add_mask(draft: Draft, region: Region, *, open_inside: bool, margin: float = 1.0) -> Mask:
    """`margin` gives the closed side more room, for styles that read a field a little way off."""
    weights = scaled(
        enclosing(draft.base, region), SPOT_REACH * margin if open_inside else 1 / margin
    )
    masks = (
        Mask(
            Node(name, "spot", weights, held=True),
            {name: 1} if open_inside else {name: -1, "bias": 1},
            open_inside,
        )
        for attempt in itertools.count()
        for name in [_PREFIX + hashlib.sha256(repr((weights, attempt)).encode()).hexdigest()[:10]]
    )
    mask = next(each for each in masks if _is_sound(draft, each))
    draft.put(mask.node)
    return mask


def _wave_sum(draft: Draft, mask: Mask, sources: list[str]) -> Mix:
    rng = draft.rng
    bend = scaled(draft.unit(rng.choice(sources)), rng.uniform(0.3, 1))
    if mask.is_open_inside:  # fine enough to draw something within the part
        across = scaled(
            mask.node.weights, draft.direction() * rng.uniform(*_WAVES_ACROSS_A_PART) / SPOT_REACH
        )
        return summed(across, bend, {"bias": rng.uniform(0, math.tau)})
    mix = summed(scaled(PLANE, draft.direction()), bend)
    return draft.fitted(mix, 2 * rng.uniform(*_WAVE_GAINS), rng.uniform(0, math.tau))


def vary_through(draft: Draft, amount: float, *, mask: Mask) -> None:
    """Give one node a new pattern where the mask is open."""
    rng = draft.rng
    gate, wave = mask.gate(rng.randrange(_GATES))
    readers = [node for node in draft.nodes.values() if gate in node.weights]
    if readers:
        sources = draft.sources_for(wave)
        share = min(0.8 * amount, 1)
        old, new = draft.nodes[wave].weights, _wave_sum(draft, mask, sources)
        draft.rewire(wave, summed(scaled(old, 1 - share), scaled(new, share)))
        target = readers[0]
        wanted = _GATE_GAIN * min(amount, 2) * draft.sum_spread(target).deviation * draft.sign()
        draft.feed(target.id, {gate: share * (wanted - target.weights[gate])})
        return
    roots = [draft.outputs[draft.any_output()], *draft.roots[len(draft.outputs) :]]
    root = draft.nodes.get(rng.choice(roots)) if rng.random() < _OUTPUT_ODDS else None
    target = root or rng.choice(
        [n for n in draft.free if not n.id.startswith(_PREFIX)] or [draft.any_node()]
    )
    fn = next((name for name in WAVES if name in draft.options.functions), WAVES[0])
    draft.add(fn, _wave_sum(draft, mask, draft.sources_for(target.id)), wave)
    draft.put(Node(gate, "product", {**mask.openness, wave: 1j}, held=True))
    spread = max(draft.sum_spread(target).deviation, 0.5 * target.function.spread)
    draft.feed(target.id, {gate: _GATE_GAIN * min(amount, 2) * spread})
