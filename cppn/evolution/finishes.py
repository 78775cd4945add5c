"""Ways to turn a smooth field into tone and shade, so that it reads as a lit surface.

Each takes the field and some other signal, both of unit spread, and returns what to add to the
tone's sum and to the shade's.
"""

import math
from collections.abc import Callable
from typing import NamedTuple

from cppn.evolution.draft import Draft
from cppn.model.mixes import Mix, scaled, summed


def _terraces(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Layers of cut paper, each casting a shadow on the next."""
    rng = draft.rng
    count = rng.uniform(1.3, 3.6) * rng.choice((-1, 1))
    edge = draft.add("ramp", summed(scaled(field, count), {"bias": rng.random()}))
    shade: Mix = {edge: rng.uniform(0.25, 0.5)}
    if "gaussian" in draft.options.functions:
        shade = {draft.add("gaussian", {edge: 1.1, "bias": 1.4}): -1.1, edge: 0.1, "bias": 0.2}
    return {edge: rng.uniform(0.7, 1.3) / (2 * count)}, shade


def _folds(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Silk: shade a quarter turn out of step with tone looks like light from one side."""
    rng = draft.rng
    rate = rng.uniform(3, 8)
    angle = summed(scaled(field, rate), {"bias": rng.uniform(0, math.tau)})
    wave = draft.add("sin", angle)
    light = draft.add("sin", summed(angle, {"bias": math.pi / 2, wave: rng.uniform(0.3, 0.9)}))
    return {wave: rng.uniform(0.6, 1.6) / rate}, {light: rng.uniform(0.4, 0.8)}


def _glow(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Bright threads that swell and thin across a darker ground."""
    rng = draft.rng
    wave = draft.add("sin", summed(scaled(field, rng.uniform(1.5, 4)), {"bias": rng.random() * 6}))
    other = scaled(other, rng.uniform(0.2, 0.6))
    core = draft.add("gaussian", scaled(summed({wave: 1}, other), rng.uniform(4, 8)))
    halo = draft.add("gaussian", scaled(summed({wave: 1}, other), 1.5))
    return summed(scaled(field, -0.55), {core: 0.9, halo: 0.8, "bias": -0.9}), {core: 0.4}


def _inlay(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Crisp shapes laid over the field, with a soft shadow at their edge."""
    rng = draft.rng
    angle = draft.fitted(summed(other, scaled(field, 0.5)), rng.uniform(1.8, 4), rng.random() * 6)
    wave = draft.add("sin", angle)
    crisp = draft.add("tanh", {wave: rng.uniform(25, 50)})
    soft = draft.add("tanh", {wave: rng.uniform(1.5, 3)})
    tone = summed(scaled(field, -0.2), {crisp: rng.uniform(0.3, 0.6) * rng.choice((-1, 1))})
    return tone, {crisp: 0.7, soft: -0.7}


def _pleats(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Folded card: flat facets, alternately lit and in shade."""
    rng = draft.rng
    rate = rng.uniform(1.5, 4)
    crease = summed(scaled(field, rate), {"bias": rng.random()})
    return {draft.add("spike", crease): 0.5 / rate}, {draft.add("step", crease): 0.4}


def _engraving(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """Fine contour lines that fade in and out."""
    rng = draft.rng
    lines = draft.add("sin", scaled(field, rng.uniform(12, 22)))
    ink = draft.add("tanh", summed({lines: 1.6, "bias": 1.3}, other))
    return {ink: 0.15}, {ink: 0.55, "bias": -0.35}


class Finish(NamedTuple):
    apply: Callable[[Draft, Mix, Mix], tuple[Mix, Mix]]
    needs: set[str]
    share: float


_FINISHES = (
    Finish(_terraces, {"ramp"}, 2.2),
    Finish(_folds, {"sin"}, 2.2),
    Finish(_glow, {"sin", "gaussian"}, 1.3),
    Finish(_inlay, {"sin", "tanh"}, 2),
    Finish(_pleats, {"spike", "step"}, 0.6),
    Finish(_engraving, {"sin", "tanh"}, 0.9),
)


def any_finish(draft: Draft, field: Mix, other: Mix) -> tuple[Mix, Mix]:
    """One that the enabled functions allow, or nothing."""
    usable = [each for each in _FINISHES if each.needs <= draft.options.functions]
    if not usable:
        return {}, {}
    return draft.rng.choices(usable, [each.share for each in usable])[0].apply(draft, field, other)
