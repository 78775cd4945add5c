"""Tells from a network's weights whether it may draw lines that fall between samples."""

import math
from itertools import combinations

from cppn.model.genome import Genome
from cppn.model.network import Node

_TYPICAL_SLOPE = 0.6  # of a function, over the spread at which it is used
_PARALLEL = 0.98  # the cosine between two nodes' weights
_MOST_COMPARED = 30


def _run_together(first: Node, second: Node) -> bool:
    ours, theirs = ({s: w for s, w in node.inputs if s != "bias"} for node in (first, second))
    along = sum(weight * theirs.get(source, 0j).conjugate() for source, weight in ours.items())
    sizes = (
        math.hypot(*(p for w in each.values() for p in (w.real, w.imag))) for each in (ours, theirs)
    )
    return math.hypot(along.real, along.imag) >= _PARALLEL * math.prod(sizes)


def _has_slivers(genome: Genome) -> bool:
    """Two hard edges side by side can be any distance apart, however gentle their sums."""
    edges = [node for node in genome.live_nodes if node.function.jumps]
    if len(edges) > (1 if genome.style.direct else _MOST_COMPARED):
        return True
    return any(_run_together(*pair) for pair in combinations(edges, 2))


def steepness(genome: Genome) -> float:
    """Of its steepest sum, as if each node's sources were unrelated."""
    if genome.style.has_marks:  # they read the network from a chart
        return 0.0
    if _has_slivers(genome):
        return math.inf
    zoom = genome.canvas.within_repeat.zoom
    slopes = dict.fromkeys(("x", "y", "d"), genome.symmetry.folds**0.5 / zoom) | {"bias": 0.0}
    steepest = 0.0
    for node in genome.live_nodes:
        total = math.hypot(
            *[part * slopes[name] for name, w in node.inputs for part in (w.real, w.imag)]
        )
        slopes[node.id] = total * _TYPICAL_SLOPE / node.function.spread
        steepest = max(steepest, total / node.function.spread)
    return steepest
