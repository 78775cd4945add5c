"""Children of two parents. Kin are aligned by id; strangers are grafted together."""

import numpy as np

from cppn.errors import GenomeError
from cppn.evolution.draft import Draft
from cppn.evolution.shape_moves import fade, push_plane
from cppn.model.color import Palette, gradient
from cppn.model.editing import new_id
from cppn.model.genome import ancestors
from cppn.model.mixes import Spread, scaled, summed


def are_kin(first: Draft, second: Draft) -> bool:
    """Files from elsewhere may all number their nodes alike, so functions must agree as well."""
    shared = first.nodes.keys() & second.nodes.keys()
    agreeing = sum(first.nodes[name].fn == second.nodes[name].fn for name in shared)
    return (
        first.symmetry.plane == second.symmetry.plane
        and first.tone == second.tone
        and (agreeing >= max(0.7 * len(shared), 0.4 * min(len(first.nodes), len(second.nodes))))
    )


def align(child: Draft, other: Draft) -> None:
    """Each node that both have comes from one or the other, or lies between them."""
    rng, own = child.rng, child.nodes
    child.nodes = other.nodes | own
    child.signals, child.spreads = other.signals | child.signals, other.spreads | child.spreads
    between = rng.uniform(0.35, 0.65) if rng.random() < 0.4 else None
    for name in own:
        theirs = other.nodes.get(name)
        if theirs is None or theirs == own[name]:
            continue
        if between is not None and theirs.fn == own[name].fn:
            mixes = scaled(own[name].weights, 1 - between), scaled(theirs.weights, between)
            child.rewire(name, summed(*mixes))
        elif rng.random() < 0.5:
            child.nodes[name] = theirs
    try:
        live = ancestors(child.symmetry.nodes | child.nodes, child.outputs)
        child.nodes = {node.id: node for node in live if node.id in child.nodes}
    except GenomeError:  # the two lines linked the same nodes in opposite directions
        child.nodes = own


def _adopt(child: Draft, donor: Draft) -> dict[str, str]:
    """Copy the donor's network in under fresh ids, and give the new name of each node."""
    nodes = donor.symmetry.nodes | donor.nodes
    names = {name: new_id(child.rng) for name in nodes}
    share_plane = child.options.symmetry != "any" or child.symmetry == donor.symmetry
    if share_plane or (not donor.symmetry.nodes and child.rng.random() < 0.3):
        nodes = donor.nodes
        names |= dict(zip(donor.symmetry.plane, child.symmetry.plane, strict=True))
    for name, node in nodes.items():
        child.nodes[names[name]] = node.renamed(names)
        child.signals[names[name]] = donor.signals[name]
        child.spreads[names[name]] = donor.spreads[name]
    return names


def graft(child: Draft, donor: Draft) -> None:
    """The donor's forms blend with the child's, light them, or bend them."""
    rng, own = child.rng, list(child.nodes)
    names = _adopt(child, donor)
    tone, kind = names[donor.tone], rng.random()
    reach = Spread.of(child.total(child.nodes[child.tone].weights)).deviation
    weight = max(reach, 0.5) / max(child.spreads[tone].deviation, 0.1)
    share = rng.uniform(0.35, 0.6)
    if kind < 0.3 and not child.is_phasor(tone):
        push_plane(child, tone, rng.uniform(0.15, 0.45) * child.direction(), own)
        share *= 0.6
    weight *= 1.25 * share * rng.choice((1, 1, -1))
    fade(child, child.tone, 1.25 * (1 - share))
    child.feed(child.tone, {tone: weight, "bias": -weight * child.spreads[tone].mean})
    if kind > 0.15:
        fade(child, child.outputs[1], rng.uniform(0.3, 1))
        child.feed(child.outputs[1], {names[donor.outputs[1]]: rng.uniform(0.6, 1.1)})


def _spliced(first: Palette, second: Palette) -> Palette:
    """The shadows of one and the lights of the other, joined where they are most alike."""
    darks, lights = (Palette.even(gradient(palette, 6)) for palette in (first, second))
    cut = 2 + int(np.linalg.norm(darks.lab[1:4] - lights.lab[2:5], axis=1).argmin())
    return Palette.even([stop.color for stop in darks.stops[:cut] + lights.stops[cut:]])


def cross_palettes(child: Draft, other: Palette) -> None:
    kind = child.rng.random()
    if kind < 0.5:
        child.palette = other
    elif kind < 0.75:
        child.palette = _spliced(*child.rng.sample([child.palette, other], 2))
