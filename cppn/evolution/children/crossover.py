"""Children of two parents. Each takes whole parts from both, so that it is one picture."""

from collections.abc import Callable
from dataclasses import replace

from cppn.errors import GenomeError
from cppn.evolution import styling
from cppn.evolution.children.parents import Parent
from cppn.evolution.drafting.draft import Draft
from cppn.evolution.drafting.pruning import shrink
from cppn.evolution.judging import scoring
from cppn.evolution.judging.probing import Probe
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.moves import figure, plane
from cppn.evolution.odds import chosen
from cppn.model.editing import new_id, with_palette
from cppn.model.genome import Genome
from cppn.model.mixes import scaled, summed
from cppn.model.network import ancestors
from cppn.palettes import of_genome

_KINSHIP = 0.5  # of the smaller parent's nodes, that the other must have too
_NODES_GAINED = 5  # at most, over the larger parent
_BETWEEN, _BEYOND = (0.35, 0.65), (-0.6, -0.3)  # shares of the way towards the other parent
_BENDS = (0.15, 0.35)
_BLENDS = (0.5, 0.9)
_OTHERS_LOOK_ODDS = 0.5

Crossing = Callable[[Draft, Draft], None]


def _are_kin(first: Draft, second: Draft) -> bool:
    """Files from elsewhere may all number their nodes alike, so functions must agree as well."""
    shared = first.nodes.keys() & second.nodes.keys()
    agreeing = sum(first.nodes[name].fn == second.nodes[name].fn for name in shared)
    least = max(0.7 * len(shared), _KINSHIP * min(len(first.nodes), len(second.nodes)))
    return first.outputs[0] == second.outputs[0] and agreeing >= least


def _aligned(child: Draft, other: Draft) -> None:
    """Kin: each node that both have comes from one or the other, or lies between or beyond them."""
    rng, own = child.rng, child.nodes
    child.nodes = other.nodes | own
    child.signals, child.spreads = other.signals | child.signals, other.spreads | child.spreads
    share = rng.choice((None, rng.uniform(*_BETWEEN), rng.uniform(*_BEYOND)))
    for name, mine in own.items():
        theirs = other.nodes.get(name)
        if theirs is None or theirs == mine or mine.held:
            continue
        if share is not None and theirs.fn == mine.fn:
            child.reshape(
                name, summed(scaled(mine.weights, 1 - share), scaled(theirs.weights, share))
            )
        elif rng.random() < 0.5:
            child.nodes[name] = theirs
    child.drop_dead()  # which raises if the two lines linked the same nodes in opposite directions


def _adopted(child: Draft, donor: Draft, roots: list[str]) -> list[str]:
    """Copy in these nodes and all that feeds them, under fresh ids, and give their new names."""
    nodes = ancestors(donor.nodes, roots)
    names = {node.id: new_id(child.rng) for node in nodes}
    for node in nodes:
        name = names[node.id]
        child.nodes[name] = node.renamed(names)
        child.signals[name], child.spreads[name] = donor.signals[node.id], donor.spreads[node.id]
    return [names.get(root, root) for root in roots]


def _leading(draft: Draft) -> int:
    weights = draft.base.style.weights
    return weights.index(max(weights))


def _filled_with(child: Draft, donor: Draft) -> None:
    """This one's outline and symmetry, with that one's pattern."""
    own = set(child.nodes)
    child.outputs = _adopted(child, donor, donor.outputs)
    if child.figure and not donor.figure:  # it has less room than it had
        plane.zoom(
            child, styling.FIGURE_DETAIL, [node for node in child.free if node.id not in own]
        )


def _cut_by(child: Draft, donor: Draft) -> None:
    """This one's pattern, within an outline that follows that one's shapes."""
    figure.give_figure(child)
    assert child.figure is not None
    (outline,) = _adopted(child, donor, [donor.outputs[_leading(donor)]])
    child.figure = replace(child.figure, node=outline)


def _decorated_with(child: Draft, donor: Draft) -> None:
    """This one's shapes, with that one's as the second field."""
    (child.outputs[1],) = _adopted(child, donor, [donor.outputs[_leading(donor)]])


def _bent_by(child: Draft, donor: Draft) -> None:
    """This one's pattern, flowing around that one's shapes."""
    readers = child.free
    (bender,) = _adopted(child, donor, [donor.outputs[_leading(donor)]])
    step = child.rng.uniform(*_BENDS) * child.direction() / child.spreads[bender].deviation
    plane.push(child, bender, step, readers)


def _merged_with(child: Draft, donor: Draft) -> None:
    """One field that has the hills of both. The style then draws one set of contours on it."""
    own, (theirs,) = child.outputs[0], _adopted(child, donor, [donor.outputs[_leading(donor)]])
    shares = {own: 1.0, theirs: child.rng.uniform(*_BLENDS)}
    child.outputs[0] = child.gather(
        [child.centred(n, s / child.spreads[n].deviation) for n, s in shares.items()]
    )


def _crossings(first: Parent, second: Parent) -> dict[Crossing, float]:
    ours, theirs = first.genome, second.genome
    if _are_kin(first.draft, second.draft):
        return {_aligned: 1.0, _bent_by: 0.25}
    odds: dict[Crossing, float] = {_bent_by: 1.0}
    same_outputs = ours.mode == theirs.mode or not (ours.style.direct or theirs.style.direct)
    if same_outputs and (ours.figure or ours.symmetry.name not in ("none", theirs.symmetry.name)):
        odds[_filled_with] = 3.0
    if not ours.style.direct:
        odds |= {_merged_with: 1.2, _decorated_with: 2 * ours.style.weights[1]}
    if (
        first.options.layout == "any"
        and not ours.figure
        and not theirs.figure
        and not ours.style.direct
    ):
        odds[_cut_by] = 0.4
    return odds


def in_the_look_of(genome: Genome, other: Genome, *, style: bool, colors: bool) -> Genome:
    """This form in that one's style, its colours, or both."""
    original = genome
    is_lost = other.style.has_marks and genome.parts  # its parts would be adrift among them
    if style and not (other.style.direct or is_lost):
        positions = [
            (p.name, at)
            for p, (_, at) in zip(other.style.parameters, other.parameters, strict=True)
            if colors or not p.recolors
        ]
        genome = styling.restyled(genome, other.style).with_parameters(**dict(positions))
    if colors:
        genome = with_palette(genome, of_genome(other))
        shared = (
            p for p in genome.style.parameters if p.recolors and other.style.parameter(p.name) is p
        )
        genome = genome.with_parameters(**{p.name: dict(other.parameters)[p.name] for p in shared})
    return styling.on_one_ground(genome, original)


def exchanges(first: Parent, second: Parent) -> list[Candidate]:
    """The first's form as it is, in the second's look, as far as the options allow."""
    change, palette = first.options.change, first.options.palette
    style, colors = change in ("both", "style"), change in ("both", "color") and not palette
    if not (style or colors):
        return []
    genome = in_the_look_of(first.genome, second.genome, style=style, colors=colors)
    return [
        Candidate(
            styling.locked_to(genome, palette) if palette else genome, (first.place, second.place)
        )
    ]


def cross(first: Parent, second: Parent, *, typical: bool = False) -> Candidate | None:
    """A form made of both. None if the two cannot be joined in the way that was chosen.

    That is the likeliest way if `typical`, and otherwise left to chance.
    """
    rng, options = first.rng, first.options
    child = first.draft.copy(rng)
    odds = _crossings(first, second)
    crossing = max(odds, key=odds.__getitem__) if typical else chosen(odds, rng)
    try:
        crossing(child, second.draft)
        held = sum(node.held for node in child.nodes.values())
        largest = max(len(first.draft.free), len(second.draft.free)) + held
        gains: dict[Crossing, int] = {_filled_with: largest, _aligned: 0}
        shrink(child, min(largest + gains.get(crossing, _NODES_GAINED), first.node_limit))
        probe = Probe(child.finish())
        genome = probe.levelled((second if crossing is _filled_with else first).probe.ranges)
    except GenomeError:
        return None
    if options.change == "both" and (crossing is _filled_with or rng.random() < _OTHERS_LOOK_ODDS):
        takes_colors = not options.palette and (crossing is _filled_with or rng.random() < 0.5)
        genome = in_the_look_of(genome, second.genome, style=True, colors=takes_colors)
    if options.palette:
        genome = styling.locked_to(genome, options.palette)
    detail = (first.probe.detail * second.probe.detail) ** 0.5
    roughness = min(first.probe.roughness, second.probe.roughness)
    return Candidate(genome, (first.place, second.place), -scoring.flaws(probe, detail, roughness))
