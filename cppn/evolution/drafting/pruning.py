"""Keeps forms small, by removing what hardly shows."""

from collections import defaultdict

from cppn.evolution.drafting.draft import Draft
from cppn.model.network import ancestors

_LEAST_WEIGHT = 0.15  # an output that this style ignores may matter in the next
_REMOVED_AT_ONCE = 4  # a share of the excess, before influences are estimated again


def influences(draft: Draft) -> dict[str, float]:
    """A first-order estimate of how much each hidden node moves the picture."""
    leverage: defaultdict[str, float] = defaultdict(float)
    weights = [*draft.base.style.weights, 1.0]  # the last is the figure's
    for name, shown in zip(draft.roots, weights, strict=False):
        leverage[name] += max(shown, _LEAST_WEIGHT) / draft.spreads[name].deviation
    live = ancestors(draft.nodes, draft.roots)
    for node in reversed(live):
        reach = sum(
            [(abs(w.real) + abs(w.imag)) * draft.spreads[s].deviation for s, w in node.inputs]
        )
        gain = leverage[node.id] * draft.spreads[node.id].deviation / (reach or 1)
        for source, weight in node.inputs:
            leverage[source] += gain * (abs(weight.real) + abs(weight.imag))
    hidden = (node.id for node in live if node.id not in draft.roots)
    return {name: leverage[name] * draft.spreads[name].deviation for name in hidden}


def shrink(draft: Draft, size: int) -> None:
    """To at most `size` nodes, if that can be done without touching a held outline."""
    draft.drop_dead()
    while (excess := len(draft.nodes) - size) > 0:
        shown = influences(draft)
        spare = [n for n in shown if not draft.nodes[n].held]
        if not spare:
            return
        doomed = sorted(spare, key=shown.__getitem__)[: -(-excess // _REMOVED_AT_ONCE)]
        draft.substitute(
            {name: {"bias": draft.spreads[name].mean} for name in doomed}, draft.nodes.values()
        )
        draft.drop_dead()
