"""Smooth morphs. Two networks become one, whose weights slide from the first's to the second's."""

import math
from collections.abc import Sequence
from contextlib import suppress
from functools import lru_cache

from cppn.errors import GenomeError, OptionError
from cppn.model.genome import Genome, Node, View
from cppn.model.mixes import Mix, scaled, summed
from cppn.motion.frame import Frame


def _between(first: Mix, second: Mix, share: float) -> Mix:
    return summed(scaled(first, 1 - share), scaled(second, share))


def _view_between(first: View, second: View, share: float) -> View:
    centre = first.centre * (1 - share) + second.centre * share
    zoom = math.exp((1 - share) * math.log(first.zoom) + share * math.log(second.zoom))
    turn = (second.rotation % 360 - first.rotation % 360 + 180) % 360 - 180
    return View(centre.real, centre.imag, zoom, first.rotation + share * turn)


def _renamed(
    genome: Genome, shared: dict[str, str], side: str
) -> tuple[dict[str, Node], list[str]]:
    names = {node.id: shared.get(node.id, f"{side}:{node.id}") for node in genome.live_nodes}
    nodes = {names[node.id]: node.renamed(names) for node in genome.live_nodes}
    return nodes, [names.get(name, name) for name in (genome.outputs * 3)[:3]]


class _Leg:
    """From one genome to the next."""

    def __init__(self, first: Genome, second: Genome) -> None:
        self.ends = first, second
        # Sharing the outputs makes edges travel, where separate ones would only fade.
        outputs = list(zip(first.outputs, second.outputs, strict=False))
        kin = [(name, name) for name in first.by_id if name in second.by_id]
        self._joined = True
        for pairs in (kin + outputs, outputs, []):
            self._join(pairs)
            with suppress(GenomeError):  # joined this way, they make a cycle or too large a genome
                self.at(0.5)
                return
        self._joined = False

    def _join(self, pairs: list[tuple[str, str]]) -> None:
        first, second = self.ends
        ours: dict[str, str] = {}
        theirs: dict[str, str] = {}
        for a, b in pairs:
            one, other = first.by_id.get(a), second.by_id.get(b)
            free = a not in ours and b not in theirs
            if free and one and other and (one.fn, one.parameters) == (other.fn, other.parameters):
                ours[a] = theirs[b] = f"both:{a}"
        self._first, first_outputs = _renamed(first, ours, "first")
        self._second, second_outputs = _renamed(second, theirs, "second")
        self._outputs = list(zip(first_outputs, second_outputs, strict=True))

    def at(self, share: float) -> Frame:
        first, second = self.ends
        if share <= 0 or share >= 1:
            return Frame(second if share >= 1 else first)
        if not self._joined:
            return Frame(first, second, share)
        nodes = self._first | self._second
        for name in self._first.keys() & self._second.keys():
            weights = _between(self._first[name].weights, self._second[name].weights, share)
            nodes[name] = nodes[name].with_weights(weights)
        outputs = [
            Node(f"out:{index}", "identity", _between({a: 1}, {b: 1}, share))
            for index, (a, b) in enumerate(self._outputs)
        ]
        names = tuple(node.id for node in outputs)
        view = _view_between(first.view, second.view, share)
        network = (*nodes.values(), *outputs)
        genome = Genome(network, names[: len(first.outputs)], first.mode, first.palette, view)
        if (first.mode, first.palette) == (second.mode, second.palette):
            return Frame(genome)
        overlay = Genome(network, names[: len(second.outputs)], second.mode, second.palette, view)
        return Frame(genome, overlay, share)


class Morph:
    """Passes through each genome in turn, and if it `loops`, returns to the first."""

    def __init__(self, genomes: Sequence[Genome], *, loops: bool = True) -> None:
        if len(genomes) < 2:
            raise OptionError("a morph needs at least two pictures")
        self.loops = loops
        self._stops = stops = [*genomes, genomes[0]] if loops else list(genomes)
        self.seconds = min(max(2.5, 0.7 * len(stops), min(2.5 * (len(stops) - 1), 15)), 120.0)
        self._leg = lru_cache(maxsize=4)(lambda index: _Leg(stops[index], stops[index + 1]))

    def at(self, time: float) -> Frame:
        place = time * (len(self._stops) - 1)
        index = min(int(place), len(self._stops) - 2)
        share = place - index
        return self._leg(index).at(share * share * (3 - 2 * share))
