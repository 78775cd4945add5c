"""Moves that change weights, links and nodes, after NEAT's."""

import cmath
import math

from cppn.evolution.drafting.draft import PLANE, Draft
from cppn.evolution.drafting.pruning import influences
from cppn.model.activations import FUNCTIONS
from cppn.model.mixes import Mix, scaled, summed
from cppn.model.network import Node

_MOST_INPUTS = 6  # a node that reads more sums them to mush
_WEIGHT_STEP = 0.45  # of a node's spread, for each link
_PHASE_STEP = 0.9  # in radians
_SLIDE = 0.7  # of a node's spread
_GAIN_STEP, _GAIN_PULL = 0.25, 0.5  # the pull is towards the function's natural spread
_WIDEST_GAIN_ERROR = 0.6  # so that a deliberately steep node, such as a hard edge, stays steep
_NEW_SHARE = 0.55  # of a node's sum that a new source takes over
_NEW_GAINS = (0.7, 1.25)
_SPOT_RADII, _SPOT_HEIGHT = (0.14, 0.4), 2.6  # the height is in deviations
_WEAKEST = 3  # nodes, among which one is chosen to go


def _share(amount: float) -> float:
    return min(_NEW_SHARE * amount, 1.0)


def _blend_in(draft: Draft, target: Node, source: str, share: float) -> None:
    """The source takes over this share of the target's sum."""
    newcomer = draft.unit(source, phasor=target.function.phasor)
    size = share * draft.sum_spread(target).deviation
    kept = math.sqrt(1 - 0.9 * share**2)
    draft.reshape(target.id, summed(scaled(target.weights, kept), scaled(newcomer, size)))


def reweigh(draft: Draft, amount: float) -> None:
    """Change the size and phase of one node's weights."""
    rng, node = draft.rng, draft.any_node()
    mix, spread = node.weights, draft.sum_spread(node).deviation
    for source, weight in node.inputs:
        step = amount * rng.gauss(0, 1)
        if source == "bias":
            continue
        if (node.function.phasor or draft.is_phasor(source)) and rng.random() < 0.5:
            mix[source] = weight * cmath.rect(1, _PHASE_STEP * step)
        else:
            mix[source] += _WEIGHT_STEP * step * spread / max(draft.spreads[source].deviation, 0.2)
    draft.reshape(node.id, mix)


def slide(draft: Draft, amount: float) -> None:
    """Move one node's pattern along, but never so far that it leaves the picture."""
    hidden = [node for node in draft.free if node.id not in draft.roots]
    node = draft.rng.choice(hidden or draft.free)
    if node.function.period:
        shift: complex = _SLIDE * amount * node.function.spread * draft.sign()
    else:
        shift = min(amount, 1) * (draft.natural_mean(node.fn) - draft.sum_spread(node).mean)
    draft.feed(node.id, {"bias": shift})


def rescale(draft: Draft, amount: float) -> None:
    """Make one node's pattern finer or broader."""
    node = draft.any_node()
    mean, deviation = draft.sum_spread(node)
    error = min(
        max(math.log(deviation / node.function.spread), -_WIDEST_GAIN_ERROR), _WIDEST_GAIN_ERROR
    )
    factor = math.exp(min(amount, 2) * draft.rng.gauss(-_GAIN_PULL * error, _GAIN_STEP))
    draft.rewire(node.id, summed(scaled(node.weights, factor), {"bias": (1 - factor) * mean}))


def add_link(draft: Draft, amount: float) -> None:
    """A node that has enough links gives its weakest up for the new one."""
    target = draft.any_node()
    if len(target.inputs) > _MOST_INPUTS:
        weakest = min(
            target.inputs,
            key=lambda link: abs(link[1]) * draft.spreads[link[0]].deviation + (link[0] == "bias"),
        )
        draft.feed(target.id, draft.centred(weakest[0], -weakest[1]))
    source = draft.rng.choice(draft.sources_for(target.id))
    _blend_in(draft, draft.nodes[target.id], source, _share(amount))


def cut_link(draft: Draft, amount: float) -> None:
    node = draft.any_node()
    links = [link for link in node.inputs if link[0] != "bias"]
    if len(links) > 2:
        source, weight = draft.rng.choice(links)
        draft.reshape(node.id, summed(node.weights, {source: -min(1.5 * amount, 1) * weight}))
    else:
        reweigh(draft, amount)


def add_node(draft: Draft, amount: float) -> None:
    """A new pattern over the plane, bent by one that is there, joins a node's sum."""
    rng = draft.rng
    leading = draft.nodes.get(draft.outputs[draft.any_output()])
    target = leading if leading and not leading.held and rng.random() < 0.5 else draft.any_node()
    fn = draft.kindred_function()
    bend = draft.unit(rng.choice(draft.sources_for(target.id)), phasor=FUNCTIONS[fn].phasor)
    mix: Mix = summed(scaled(PLANE, draft.direction()), scaled(bend, rng.uniform(0.2, 0.8)))
    _blend_in(draft, target, draft.grow(fn, mix, rng.uniform(*_NEW_GAINS)), _share(amount))


def add_spot(draft: Draft, amount: float) -> None:
    """A hill or a hollow rises in one place of the leading field, and the rest stays as it is."""
    rng, target = draft.rng, draft.nodes.get(draft.outputs[0])
    if "bump" not in draft.options.functions or target is None or target.held:
        add_node(draft, amount)
        return
    points = draft.signals["x"] + 1j * draft.signals["y"]
    middle = draft.figure and complex(draft.figure.x, draft.figure.y)
    centre = min(rng.choices(points.tolist(), k=3), key=lambda each: abs(each - (middle or 0)))
    radius = rng.uniform(*_SPOT_RADII) / draft.base.frame.zoom
    spot = draft.add("bump", scaled(summed(PLANE, {"bias": -centre}), 1 / radius))
    height = _SPOT_HEIGHT * min(amount, 1.5) * draft.sum_spread(target).deviation
    draft.feed(target.id, {spot: height * draft.sign()})


def remove_node(draft: Draft, amount: float) -> None:
    """One of those that show least."""
    shown = influences(draft)
    weakest = sorted((name for name in shown if not draft.nodes[name].held), key=shown.__getitem__)
    if weakest:
        name = draft.rng.choice(weakest[:_WEAKEST])
        draft.substitute({name: {"bias": draft.spreads[name].mean}}, draft.nodes.values())
        draft.drop_dead()


def swap_function(draft: Draft, amount: float) -> None:
    """A node takes another function. For a small amount, its readers only lean towards a twin."""
    hidden = [node for node in draft.free if node.id not in draft.roots]
    old, fn = draft.rng.choice(hidden or draft.free), draft.kindred_function()
    share = min(1.6 * amount, 1) if hidden else 1
    before, readers = draft.spreads[old.id], list(draft.nodes.values())
    mix = old.weights
    if FUNCTIONS[fn].phasor and not old.function.phasor:  # or it would see a line, not a plane
        sideways = 1j * draft.direction().real * draft.sum_spread(old).deviation
        mix = summed(mix, {"x": sideways, "y": 1j * draft.sum_spread(old).deviation})
    new = draft.grow(fn, mix, draft.rng.uniform(*_NEW_GAINS), old.id if share == 1 else None)
    gain = share * min(before.deviation / draft.spreads[new].deviation, 3)
    blend = summed({old.id: 1 - share, "bias": share * before.mean}, draft.centred(new, gain))
    draft.substitute({old.id: blend}, readers)


def retune(draft: Draft, amount: float) -> None:
    """Change a phasor's parameters."""
    tunable = [node for node in draft.free if node.function.parameters]
    if not tunable:
        reweigh(draft, amount)
        return
    node = draft.rng.choice(tunable)
    values, share = node.options, min(amount, 1)
    for name, value in draft.parameters(node.fn).items():
        is_blended = isinstance(value, float)
        values[name] = round((1 - share) * values[name] + share * value, 4) if is_blended else value
    draft.nodes[node.id] = Node(node.id, node.fn, node.weights, held=False, **values)
