"""Two networks as one, for morphs and blends."""

import math
from contextlib import suppress
from dataclasses import replace
from functools import lru_cache

from cppn.errors import GenomeError
from cppn.model.genome import Genome
from cppn.model.mixes import scaled, summed
from cppn.model.network import Node
from cppn.model.view import View


def view_between(first: View, second: View, share: float) -> View:
    centre = first.centre * (1 - share) + second.centre * share
    zoom = math.exp((1 - share) * math.log(first.zoom) + share * math.log(second.zoom))
    turn = (second.rotation % 360 - first.rotation % 360 + 180) % 360 - 180
    return View(centre.real, centre.imag, zoom, first.rotation + share * turn)


def _on_network(genome: Genome, nodes: dict[str, Node], names: dict[str, str]) -> Genome:
    figure = genome.figure and replace(
        genome.figure, node=names.get(genome.figure.node, genome.figure.node)
    )
    outputs = tuple(names.get(name, name) for name in genome.outputs)
    return genome.but(nodes=tuple(nodes.values()), outputs=outputs, figure=figure, motion=None)


class Joining:
    """Two networks as one. Where both have a node, its weights slide from one's to the other's."""

    def __init__(self, first: Genome, second: Genome) -> None:
        self._ends = first, second
        kin = [(name, name) for name in first.by_id if name in second.by_id]
        # Colour channels are squashed as they leave. Mixed before that, their edges travel.
        is_direct = first.style.direct and first.mode == second.mode
        outputs = list(zip(first.outputs, second.outputs, strict=False)) if is_direct else []
        self.is_joined = True
        for pairs in (kin + outputs, outputs, []):
            self._join(pairs)
            with suppress(GenomeError):  # joined this way, they make a cycle or too large a genome
                self.sides(0.5)
                return
        self.is_joined = False

    def _join(self, pairs: list[tuple[str, str]]) -> None:
        first, second = self._ends
        self._names = ours, theirs = [
            {node.id: f"{side}:{node.id}" for node in genome.live_nodes}
            for side, genome in zip("ab", self._ends, strict=True)
        ]
        for a, b in pairs:
            free = ours.get(a) == f"a:{a}" and theirs.get(b) == f"b:{b}"
            one, other = first.by_id.get(a), second.by_id.get(b)
            if free and one and other and (one.fn, one.parameters) == (other.fn, other.parameters):
                ours[a] = theirs[b] = f"both:{a}"
        self._networks = [
            {names[node.id]: node.renamed(names) for node in genome.live_nodes}
            for names, genome in zip(self._names, self._ends, strict=True)
        ]

    def sides(self, share: float) -> tuple[Genome, Genome]:
        """Each picture, with its own outputs on the joined network."""
        if not self.is_joined:
            return self._ends
        ours, theirs = self._networks
        nodes = ours | theirs
        for name in ours.keys() & theirs.keys():
            weights = summed(
                scaled(ours[name].weights, 1 - share), scaled(theirs[name].weights, share)
            )
            nodes[name] = nodes[name].with_weights(weights)
        first, second = (
            _on_network(g, nodes, names) for g, names in zip(self._ends, self._names, strict=True)
        )
        return first, second


_joining = lru_cache(maxsize=4)(Joining)


def joined_sides(first: Genome, second: Genome, share: float) -> tuple[Genome, Genome]:
    """For a morph, which asks about the same two in every frame."""
    return _joining(first, second).sides(share)
