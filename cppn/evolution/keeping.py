"""Mutations that cannot reach a marked region.

Networks have no product, but sin(δ + g) − sin(δ − g) = 2·cos δ·sin g. With g a smooth mask that is
zero over the region, that pair of nodes adds any pattern cos δ to the rest of the picture alone.
"""

import hashlib
import math

import numpy as np
from numpy.typing import NDArray

from cppn.evolution.draft import Draft, Mix, scaled, summed
from cppn.evolution.options import Region
from cppn.genome import Genome
from cppn.rendering import render_signals

_GATES = 6
_FLATNESS = 0.15  # a bell this wide is a parabola over the region, so the mask's edge is an ellipse
_STEEPNESS, _HALFWAY = 3.2, 2.0  # against the squared radius, which is 1 at the region's edge


def inside(region: Region, side: int) -> NDArray[np.bool_]:
    """Which cells of a side × side probe lie in the region. The nearest one always does."""
    centres = (np.arange(side) + 0.5) / side
    across = (2 * centres - region.left - region.right) / (region.right - region.left)
    down = (2 * centres - region.top - region.bottom) / (region.bottom - region.top)
    radius = across**2 + down[:, None] ** 2
    return np.asarray(radius <= max(1, radius.min()))


def add_mask(draft: Draft, region: Region) -> str:
    """A node that is -1 over the region and 1 far from it.

    It is built on the folded plane, so a symmetric picture keeps the region's twins too.
    """
    x, y, _ = draft.symmetry.plane
    label = repr((region, draft.symmetry, draft.view, draft.options.aspect))
    name = "keep." + hashlib.sha256(label.encode()).hexdigest()[:10]
    if name in draft.nodes:
        return name
    side = 96
    fold = Genome(tuple(draft.symmetry.nodes.values()), (x,), "gray", view=draft.view)
    signals = render_signals(fold, side, side, aspect=draft.options.aspect)
    cells = inside(region, side)
    points = np.stack([signals[x][cells], signals[y][cells]]).astype(float)
    centre, cell = points.mean(axis=1), 2 / side / draft.view.zoom
    points -= centre[:, None]
    variances, axes = np.linalg.eigh(points @ points.T / points.shape[1] + cell**2 * np.eye(2))
    whiten = axes.T / np.sqrt(variances)[:, None]
    whiten /= max(np.linalg.norm(whiten @ points, axis=0).max(), 2)
    bells = [
        draft.add(
            "gaussian", scaled({x: a, y: b, "bias": -a * centre[0] - b * centre[1]}, _FLATNESS)
        )
        for a, b in whiten.tolist()
    ]
    slope = _STEEPNESS / _FLATNESS**2
    mix: Mix = {**dict.fromkeys(bells, -slope), "bias": 2 * slope - _STEEPNESS * _HALFWAY}
    return draft.add("tanh", mix, name)


def vary_outside(draft: Draft, amount: float, *, mask: str) -> None:
    """Give one node a new pattern outside the mask. The same few gates are reused for ever."""
    rng = draft.rng
    plus, minus = (f"{mask}.{number}{sign}" for number in [rng.randrange(_GATES)] for sign in "+-")
    readers = [name for name, node in draft.nodes.items() if plus in node.weights]
    if not draft.options.changes_shape:
        targets = [draft.outputs[0 if draft.mode != "palette" else 2]]
    else:
        upstream = set(draft.nodes[mask].weights)
        own = [
            name for name in draft.nodes if not name.startswith("keep.") and name not in upstream
        ]
        targets = readers or [draft.tone, draft.tone, *rng.sample(own, min(len(own), 4))]
    target = rng.choice(targets)
    sources = [s for s in draft.sources_for(target) if not s.startswith("keep.")]
    pattern = summed(*(draft.unit(rng.choice(sources)) for _ in range(rng.randint(1, 3))))
    if readers == [target] and minus in draft.nodes:
        change = draft.fitted(pattern, amount, rng.gauss(0, amount))
        for gate in (plus, minus):
            draft.feed(gate, change)
        gain = draft.nodes[target].weights[plus] * (
            math.exp(min(amount, 1) * rng.gauss(0, 0.5)) - 1
        )
    elif readers:
        return
    else:
        pattern = draft.fitted(pattern, rng.uniform(0.8, 3), rng.uniform(0, math.tau))
        for gate, quarter in ((plus, math.pi / 4), (minus, -math.pi / 4)):
            draft.add("sin", summed(pattern, {mask: quarter, "bias": quarter}), gate)
        gain = 0.6 * amount * draft.nodes[target].function.spread
    draft.feed(target, {plus: gain, minus: -gain})
