"""Mutations that cannot reach a marked region.

Networks have no product, but sin(δ + g) − sin(δ − g) = 2·cos δ·sin g. With g a smooth mask that is
zero over the region, that pair of nodes adds any pattern cos δ to the rest of the picture alone.
"""

import hashlib
import math

import numpy as np
from numpy.typing import NDArray

from cppn.evolution.draft import Draft
from cppn.evolution.options import Region
from cppn.model.genome import Genome, ancestors
from cppn.model.mixes import Mix, scaled, summed
from cppn.rendering import render_signals

_GATES = 5
NODES_ADDED = 4 + 2 * _GATES
_PREFIX = "keep."
_FLATNESS = 0.15  # a bell this wide is a parabola over the region, so the mask's edge is an ellipse
_EDGE = 1.1  # the squared radius at which the mask begins to open; the region's own edge is at 1
_STEEPNESS = 0.4
_OPEN = 1.5  # g where the mask is fully open: about π/2, and unchanged by rounding


def inside(region: Region, side: int) -> NDArray[np.bool_]:
    """Which cells of a side × side probe lie in the region. The nearest one always does."""
    centres = (np.arange(side) + 0.5) / side
    across = (2 * centres - region.left - region.right) / (region.right - region.left)
    down = (2 * centres - region.top - region.bottom) / (region.bottom - region.top)
    radius = across**2 + down[:, None] ** 2
    return np.asarray(radius <= max(1, radius.min()))


def add_mask(draft: Draft, region: Region) -> str:
    """A node that is exactly 1 over the region, and falls smoothly to 0 outside it.

    It is built on the folded plane, so a symmetric picture keeps the region's twins too.
    """
    x, y, _ = draft.symmetry.plane
    label = repr((region, draft.symmetry, draft.view, draft.options.aspect))
    name = _PREFIX + hashlib.sha256(label.encode()).hexdigest()[:10]
    if name in draft.nodes:
        return name
    side = 96
    fold = Genome(tuple(draft.symmetry.nodes.values()), (x,), "gray", view=draft.view)
    signals = render_signals(fold, side, side, aspect=draft.options.aspect)
    cells = inside(region, side)
    points = np.stack([signals[x][cells], signals[y][cells]]).astype(float)
    centre, cell = points.mean(axis=1), min(max(2 / side / draft.view.zoom, 1e-9), 1e9)
    points -= centre[:, None]
    variances, axes = np.linalg.eigh(points @ points.T / points.shape[1] + cell**2 * np.eye(2))
    whiten = axes.T / np.sqrt(variances.clip(cell**2))[:, None]
    whiten /= max(np.linalg.norm(whiten @ points, axis=0).max(), 2)
    bells = [
        draft.add(
            "gaussian", scaled({x: a, y: b, "bias": -a * centre[0] - b * centre[1]}, _FLATNESS)
        )
        for a, b in whiten.tolist()
    ]
    slope = _STEEPNESS / _FLATNESS**2
    beyond: Mix = {**dict.fromkeys(bells, -slope), "bias": 2 * slope - _STEEPNESS * _EDGE}
    return draft.add(
        "gaussian", beyond | {draft.add("abs", beyond): 1}, name
    )  # t + |t| is 0 inside


def _targets(draft: Draft, mask: str) -> list[str]:
    if not draft.options.changes_shape and draft.mode == "palette":
        return [draft.outputs[2]]
    masking = {node.id for node in ancestors(draft.symmetry.nodes | draft.nodes, [mask])}
    own = [name for name in draft.nodes if name not in masking and not name.startswith(_PREFIX)]
    return [draft.tone] * (1 + len(own) // 2) + own


def vary_outside(draft: Draft, amount: float, *, mask: str) -> None:
    """Give one node a new pattern outside the mask. The same few gates are reused for ever."""
    rng = draft.rng
    number = rng.randrange(_GATES)
    plus, minus = gates = f"{mask}.{number}+", f"{mask}.{number}-"
    readers = [name for name, node in draft.nodes.items() if plus in node.weights]
    target = rng.choice(readers or _targets(draft, mask))
    sources = [name for name in draft.sources_for(target, *gates) if not name.startswith(_PREFIX)]
    pattern = summed(*(draft.unit(rng.choice(sources)) for _ in range(rng.randint(1, 3))))
    if readers and minus in draft.nodes:
        change = draft.fitted(pattern, amount, rng.gauss(0, amount))
        for gate in gates:
            draft.feed(gate, change)
        growth = math.exp(min(amount, 1) * rng.gauss(0, 0.5))
        gain = draft.nodes[target].weights[plus] * (growth - 1)
    else:
        pattern = draft.fitted(pattern, rng.uniform(0.8, 3), rng.uniform(0, math.tau))
        for gate, angle in ((plus, _OPEN), (minus, -_OPEN)):
            draft.add("sin", summed(pattern, {mask: -angle, "bias": angle}), gate)
        gain = 0.6 * amount * draft.nodes[target].function.spread
    draft.feed(target, {plus: gain, minus: -gain})
