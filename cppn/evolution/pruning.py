"""Keeps genomes small, by removing what hardly shows."""

from collections import defaultdict
from collections.abc import Iterable

from cppn.evolution.draft import Draft
from cppn.evolution.judging import Candidate
from cppn.model.genome import ancestors
from cppn.model.mixes import Spread

_TRIALS = 6
_CROWDED = 32


def _influences(draft: Draft) -> tuple[dict[str, float], dict[tuple[str, str], float]]:
    """A first-order estimate of how much each hidden node, and each link, moves the outputs."""
    leverage: defaultdict[str, float] = defaultdict(float)
    for name in draft.outputs:
        leverage[name] += 1 if name == draft.tone or draft.mode != "palette" else 0.35
    links = {}
    for node in reversed(ancestors(draft.symmetry.nodes | draft.nodes, draft.outputs)):
        if node.id in draft.nodes:
            total = Spread.of(draft.total(node.weights, phasor=node.function.phasor))
            gain = leverage[node.id] * draft.spreads[node.id].deviation / total.deviation
            for source, weight in node.inputs:
                leverage[source] += gain * abs(weight)
                if source != "bias":
                    links[source, node.id] = gain * abs(weight) * draft.spreads[source].deviation
    hidden = (name for name in draft.nodes if name not in draft.outputs)
    return {name: leverage[name] * draft.spreads[name].deviation for name in hidden}, links


def _flatten(draft: Draft, name: str, readers: Iterable[str] | None = None) -> None:
    draft.substitute({name: {"bias": draft.spreads[name].mean}}, readers)


def _drop_dead(draft: Draft) -> None:
    live = draft.finish().by_id
    draft.nodes = {name: node for name, node in draft.nodes.items() if name in live}


def trimmed(draft: Draft, original: Candidate, tolerance: float) -> Draft:
    """Remove a few nodes and links, each only if the picture stays within `tolerance`."""
    nodes, links = _influences(draft)
    weakest = sorted(links, key=links.__getitem__)[: len(links) // 10]
    trials: list[list[tuple[str, list[str] | None]]] = [
        [(name, None)] for name in sorted(nodes, key=nodes.__getitem__)[: _TRIALS - 2]
    ]
    if len(nodes) > _CROWDED:
        trials.insert(0, [cut for cuts in trials for cut in cuts])
    trials += [[(source, [target]) for source, target in weakest[:count]] for count in (3, 12)]
    for cuts in trials:
        trial = draft.copy(draft.rng)
        for name, readers in cuts:
            _flatten(trial, name, readers)
        if Candidate(trial.finish(), original.aspect).distance(original) <= tolerance:
            draft = trial
    _drop_dead(draft)
    return draft


def shrunk(draft: Draft, size: int) -> Draft:
    """At most `size` nodes, whatever that costs the picture."""
    draft = draft.copy(draft.rng)
    if len(draft.nodes) > size:
        nodes, _ = _influences(draft)
        doomed = sorted(nodes, key=nodes.__getitem__)[: len(draft.nodes) - size]
        draft.substitute({name: {"bias": draft.spreads[name].mean} for name in doomed})
        _drop_dead(draft)
    return draft
