"""Mutations of the network.

A move changes a draft by an `amount`. Given the same random numbers, a smaller amount makes a
smaller change of the same kind, which is how breeding aims for a visible distance.
"""

import cmath
import math
from dataclasses import replace

from cppn.evolution.draft import Draft
from cppn.evolution.finishes import any_finish
from cppn.evolution.seeding import SOFT_EDGES, WAVES, random_symmetry
from cppn.model.activations import FUNCTIONS
from cppn.model.genome import Node
from cppn.model.mixes import Mix, Spread, scaled, summed
from cppn.model.symmetry import NONE, Symmetry

_MOST_INPUTS = 8


def _sign(draft: Draft) -> int:
    return draft.rng.choice((-1, 1))


def _centred(draft: Draft, name: str, weight: complex) -> Mix:
    return {name: weight, "bias": -weight * draft.spreads[name].mean}


def _sum_spread(draft: Draft, name: str) -> Spread:
    node = draft.nodes[name]
    return Spread.of(draft.total(node.weights, phasor=node.function.phasor))


def fade(draft: Draft, name: str, share: float) -> None:
    """Scale a node's sum about its mean."""
    mean = _sum_spread(draft, name).mean
    mix = scaled(draft.nodes[name].weights, share)
    draft.rewire(name, summed(mix, {"bias": (1 - share) * mean}))


def reweigh(draft: Draft, amount: float) -> None:
    """Change the size and phase of a few weights, each in proportion to what its node can use."""
    rng = draft.rng
    for _ in range(rng.choice((1, 1, 2, 4))):
        node = draft.any_node()
        function, mix = node.function, node.weights
        for source, weight in node.inputs:
            if source == "bias" or rng.random() < 0.35:
                continue
            step = amount * rng.gauss(0, 0.5)
            if (function.phasor or draft.is_phasor(source)) and rng.random() < 0.5:
                change = weight * (cmath.rect(1, 1.5 * step) - 1)
            else:
                change = step * function.spread / max(draft.spreads[source].deviation, 0.2)
            mix = summed(mix, _centred(draft, source, change))
        shift = amount * rng.gauss(0, 0.5) * function.spread * draft.direction()
        draft.rewire(node.id, summed(mix, {"bias": shift}))


def rescale(draft: Draft, amount: float) -> None:
    """Make one node's pattern finer or broader, leaning towards its natural scale."""
    node = draft.any_node()
    excess = math.log(_sum_spread(draft, node.id).deviation / node.function.spread)
    step = draft.rng.gauss(-0.15 * max(-1.5, min(excess, 1.5)), 0.5)
    fade(draft, node.id, math.exp(max(-3, min(amount * step, 1.2))))


def move_plane(draft: Draft, amount: float) -> None:
    """Shift, scale, turn or stretch the whole picture, within its symmetry."""
    rng, (x, y, d) = draft.rng, draft.symmetry.plane
    step, kind = min(amount, 2.5) * _sign(draft), rng.random()
    if kind < 0.3:
        shift = 0.3 * step * draft.direction()
        draft.substitute({x: {x: 1, "bias": shift.real}, y: {y: 1, "bias": shift.imag}})
    elif kind < 0.65:
        draft.substitute({name: {name: math.exp(0.35 * step)} for name in (x, y, d)})
    elif kind < 0.85:
        cos, sin = math.cos(0.5 * step), math.sin(0.5 * step)
        draft.substitute({x: {x: cos, y: -sin}, y: {x: sin, y: cos}})
    else:
        draft.substitute({x: {x: math.exp(0.35 * step)}, y: {y: math.exp(-0.35 * step)}})


def push_plane(draft: Draft, signal: str, shift: complex, among: list[str]) -> None:
    """Displace what these nodes see of the plane by `shift` × the signal's real part."""
    x, y, d = draft.symmetry.plane
    pushes = {x: shift.real, y: shift.imag, d: 0.5 * shift.real}
    meanings = {name: summed({name: 1}, _centred(draft, signal, by)) for name, by in pushes.items()}
    draft.substitute(meanings, among)


def ripple(draft: Draft, amount: float) -> None:
    """Bend the whole picture with a new wave."""
    readers, across = list(draft.nodes), draft.direction()
    mix = summed(scaled(draft.plane, 1 / across), {draft.radius: draft.rng.gauss(0, 0.8)})
    gain = draft.rng.uniform(0.7, 2.5)
    wave = draft.grow(draft.function(WAVES), mix, gain)
    push_plane(draft, wave, 0.3j * across * min(amount, 2) / gain, readers)


def add_node(draft: Draft, amount: float) -> None:
    """A new path beside an old link, which stays."""
    rng, target = draft.rng, draft.any_node()
    fn, sources = draft.function(), draft.sources_for(target.id)
    beside = [source for source, _ in target.inputs if source in sources] or sources
    phasor = FUNCTIONS[fn].phasor
    units = (draft.unit(rng.choice(names), phasor=phasor) for names in (beside, sources))
    grown = draft.grow(fn, summed(*units), rng.uniform(0.8, 1.8))
    unit = draft.unit(grown, phasor=target.function.phasor)
    draft.feed(target.id, scaled(unit, 0.4 * amount * target.function.spread))


def add_link(draft: Draft, amount: float) -> None:
    target = draft.any_node()
    if len(target.inputs) < _MOST_INPUTS:
        source = draft.rng.choice(draft.sources_for(target.id))
        unit = draft.unit(source, phasor=target.function.phasor)
        draft.feed(target.id, scaled(unit, 0.5 * amount * target.function.spread))


def cut_link(draft: Draft, amount: float) -> None:
    node = draft.any_node()
    if links := [link for link in node.inputs if link[0] != "bias"]:
        source, weight = draft.rng.choice(links)
        draft.feed(node.id, _centred(draft, source, -min(1.5 * amount, 1) * weight))


def swap_function(draft: Draft, amount: float) -> None:
    """Readers pass gradually from a node to its twin with another function."""
    hidden = [name for name in draft.nodes if name not in draft.outputs]
    old = draft.nodes[draft.rng.choice(hidden or draft.outputs)]
    fn, share = draft.function(), min(1.5 * amount, 1)
    mix = scaled(old.weights, FUNCTIONS[fn].spread / old.function.spread)
    whole = share == 1 or not hidden
    before, readers = draft.spreads[old.id], list(draft.nodes)
    new = draft.add(fn, mix, old.id if whole else None)
    gain = share * min(before.deviation / draft.spreads[new].deviation, 3)
    blend = summed({old.id: 1 - share, "bias": share * before.mean}, _centred(draft, new, gain))
    draft.substitute({old.id: blend}, readers)


def retune(draft: Draft, amount: float) -> None:
    """Change a phasor's parameter, or the symmetry's twist or its number of folds."""
    rng, symmetry = draft.rng, draft.symmetry
    if symmetry.folds > 1 and rng.random() < 0.7:
        if draft.options.symmetry == "any" and rng.random() < 0.4:
            folds = max(2, min(symmetry.folds + _sign(draft), 32))
            draft.symmetry = replace(symmetry, folds=folds)
        elif not symmetry.mirror and "twist" in draft.options.functions:
            twist = max(-4, min(symmetry.twist + 0.6 * amount * _sign(draft), 4))
            draft.symmetry = replace(symmetry, twist=round(twist, 3))
    elif tunable := [node for node in draft.nodes.values() if node.function.parameters]:
        node = rng.choice(tunable)
        values, share = node.options, min(amount, 1)
        for name, value in draft.parameters(node.fn).items():
            blended = isinstance(value, float)
            values[name] = (
                round((1 - share) * values[name] + share * value, 4) if blended else value
            )
        draft.nodes[node.id] = Node(node.id, node.fn, node.weights, **values)
    else:
        reweigh(draft, amount)


def refold(draft: Draft, amount: float) -> None:
    """The same network under another symmetry."""
    new = random_symmetry(draft.rng, draft.options)
    if new == draft.symmetry:
        move_plane(draft, amount)
    elif new.nodes.keys().isdisjoint(draft.nodes):
        change_symmetry(draft, new)


def change_symmetry(draft: Draft, symmetry: Symmetry) -> None:
    names = dict(zip(draft.symmetry.plane, symmetry.plane, strict=True))
    draft.nodes = {name: node.renamed(names) for name, node in draft.nodes.items()}
    draft.symmetry = symmetry


def retone(draft: Draft, amount: float) -> None:
    """More or less contrast, a lighter or darker key, or calmer shading."""
    kind, step = draft.rng.random(), min(amount, 2) * _sign(draft)
    if kind < 0.45:
        draft.feed(draft.tone, {"bias": 0.5 * step})
    elif kind < 0.85:
        steep = _sum_spread(draft, draft.tone).deviation > 4
        fade(draft, draft.tone, math.exp(0.8 * (-abs(step) if steep else step)))
    else:
        fade(draft, draft.rng.choice(draft.outputs), math.exp(-1.5 * abs(step)))


def relevel(draft: Draft, amount: float) -> None:
    """Spread the tones over the whole palette again, and the shading over its useful range."""
    share = min(1.2 * amount, 1)
    for name in dict.fromkeys(draft.outputs):
        node = draft.nodes[name]
        deviation = (0.8 if name == draft.tone else 0.35) * node.function.spread / 1.3
        level = draft.fitted(node.weights, deviation)
        draft.rewire(name, summed(scaled(node.weights, 1 - share), scaled(level, share)))


def refinish(draft: Draft, amount: float) -> None:
    """Terraces, folds, threads or lines that follow the picture's own contours."""
    source, other = draft.rng.choices(draft.sources_for(draft.tone), k=2)
    own = draft.nodes[draft.tone].weights
    field = draft.fitted(own if draft.rng.random() < 0.7 else {source: 1}, 1)
    if "identity" in draft.options.functions:
        field = {draft.add("identity", field): 1}
    tone, shade = any_finish(draft, field, draft.unit(other))
    share = min(1.3 * amount, 1)
    draft.feed(draft.tone, scaled(tone, 0.8 * share))
    if draft.mode == "palette" and set(shade) <= {"bias", *draft.sources_for(draft.outputs[1])}:
        fade(draft, draft.outputs[1], 1 - 0.8 * share)
        draft.feed(draft.outputs[1], scaled(shade, share))


def outline(draft: Draft) -> Mix:
    """A sum that is zero along a simple curve: a circle, a line, a diamond, a box or a spot."""
    rng, kind = draft.rng, draft.rng.random()
    options = draft.options
    free = draft.symmetry != NONE and options.symmetry == "any" and rng.random() < 0.25
    x, y, d = NONE.plane if free else draft.symmetry.plane
    if kind < 0.4:
        mix: Mix = {d: 1}
    elif kind < 0.68:
        across = draft.direction() if rng.random() < 0.4 else rng.choice((1, 1j, 1j))
        mix = {x: across.real, y: across.imag}
    else:
        fn = draft.function(["abs" if kind < 0.8 else "gaussian"])
        if FUNCTIONS[fn].phasor:
            return draft.unit(draft.grow(fn, draft.plane))
        offset = rng.choice((0, 0.3, 0.5)) * draft.direction() * draft.spreads[d].mean / 0.77
        offset += complex(draft.spreads[x].mean.real, draft.spreads[y].mean.real)
        sides = ({x: 1, "bias": -offset.real}, {y: 1, "bias": -offset.imag})
        mix = {draft.add(fn, side): 1 if fn == "abs" else -1 for side in sides}
    values = draft.total(mix)
    values.sort()
    return summed(mix, {"bias": -values[int(len(values) * rng.uniform(0.08, 0.62))]})


def add_figure(draft: Draft, amount: float) -> None:
    """Lighten or darken a simple figure, or the band along its outline."""
    rng = draft.rng
    # Bent a little by what is there, a figure belongs to the picture instead of lying on top.
    bend = draft.unit(rng.choice(draft.sources_for(draft.tone)))
    edge = summed(outline(draft), scaled(bend, rng.uniform(0.01, 0.06)))
    if rng.random() < 0.3:
        fn, sharpness = draft.function(["gaussian", "bipolar_gaussian"]), rng.uniform(3.5, 7)
    else:
        fn, sharpness = draft.function(SOFT_EDGES), rng.choice((3, 8, 20, 45))
    figure = draft.add(fn, scaled(edge, sharpness))
    reach = max(_sum_spread(draft, draft.tone).deviation, 0.6)
    fade(draft, draft.tone, 1 / (1 + amount * rng.uniform(0, 0.8)))
    draft.feed(draft.tone, scaled(draft.unit(figure), 0.55 * min(amount, 3) * reach))
