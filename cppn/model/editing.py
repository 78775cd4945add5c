"""Edits made by hand. Each returns a new genome, or raises GenomeError with the reason."""

import random
from dataclasses import replace

from cppn.errors import GenomeError, quoted
from cppn.model.activations import FUNCTIONS
from cppn.model.color import Palette
from cppn.model.form import Figure, Level
from cppn.model.genome import Genome
from cppn.model.inks import stop_of
from cppn.model.mixes import scaled, summed
from cppn.model.network import INPUTS, Node, ancestors
from cppn.model.symmetry import NONE, Symmetry
from cppn.model.tree import genome_at, part_at, throughout, walk, with_part_at
from cppn.model.view import View
from cppn.styles.kit import GROUND_INK

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
_MOTIF_FILLS = 0.97
_LUMA = (0.4, 0.8, 0.2)  # of red, green and blue, and a little over, to use the whole palette


def new_id(rng: random.Random) -> str:
    """Fifty random bits, so that ids from different lineages and files never meet."""
    return "".join(rng.choices(_ID_LETTERS, k=10))


def _node(genome: Genome, name: str) -> Node:
    if name in INPUTS:
        raise GenomeError(f"{name} is an input: nothing can feed, change or remove it")
    if name not in genome.by_id:
        raise GenomeError(f"unknown id {quoted(name)}")
    return genome.by_id[name]


def with_nodes(genome: Genome, *nodes: Node) -> Genome:
    """Add these nodes, replacing any with the same ids."""
    return genome.but(nodes=tuple({**genome.by_id, **{n.id: n for n in nodes}}.values()))


def set_weight(genome: Genome, source: str, target: str, weight: complex) -> Genome:
    """Change a link's weight, adding the link if need be."""
    node = _node(genome, target)
    if source not in node.weights and node in ancestors(genome.by_id, [source]):
        reason = "a node cannot feed itself" if source == target else "its target feeds its source"
        raise GenomeError(f"that link would make a cycle: {reason}")
    return with_nodes(genome, node.with_weights(node.weights | {source: weight}))


def remove_link(genome: Genome, source: str, target: str) -> Genome:
    node = _node(genome, target)
    return with_nodes(genome, node.with_weights({s: w for s, w in node.inputs if s != source}))


def set_function(genome: Genome, name: str, fn: str, **parameters: object) -> Genome:
    """A required parameter that is not given takes the top of its usual range."""
    specs = FUNCTIONS[fn].parameters if fn in FUNCTIONS else ()
    old = _node(genome, name)
    needed = {spec.name: spec.usual[1] for spec in specs if spec.required}
    return with_nodes(genome, Node(name, fn, old.weights, held=old.held, **needed | parameters))


def add_node(genome: Genome, source: str, target: str, fn: str = "sin") -> tuple[Genome, str]:
    """Open a weak second path from `source` to `target` through a new node, and give its id."""
    name = new_id(random.Random())
    genome = set_function(with_nodes(genome, Node(name, "identity", {source: 2})), name, fn)
    return set_weight(genome, name, target, 0.2), name


def remove_node(genome: Genome, name: str) -> Genome:
    _node(genome, name)
    if name in genome.roots:
        raise GenomeError("an output cannot be removed: make another node the output first")
    nodes = (
        node.with_weights({s: w for s, w in node.inputs if s != name})
        for node in genome.nodes
        if node.id != name
    )
    return genome.but(nodes=tuple(nodes))


def set_output(genome: Genome, index: int, name: str) -> Genome:
    return genome.but(outputs=(*genome.outputs[:index], name, *genome.outputs[index + 1 :]))


def leading_with_brightness(genome: Genome) -> Genome:
    """A picture whose network paints directly, in the `palette` style: brightness is its tone."""
    if genome.style.uses_palette:
        return genome
    tone = new_id(random.Random(repr(genome.nodes)))
    channels = [
        {name: gain, "bias": offset} if name != "bias" else {name: gain + offset}
        for name, (gain, offset) in zip(genome.outputs, genome.levels, strict=True)
    ]
    if genome.mode == "rgb":
        shares = zip(channels, _LUMA, strict=True)
        node, level = Node(tone, "identity", summed(*(scaled(*pair) for pair in shares))), Level()
    else:
        node, level = Node(tone, "abs", channels[-1]), Level(2, -1)
    # The other channels stay as outputs, turned right down, for a later style to use.
    others = (*genome.outputs[:-1], "bias", "bias")[:2]
    return genome.but(
        nodes=(*genome.nodes, node),
        mode="palette",
        outputs=(tone, *others),
        levels=(level, Level(0, 0), Level(0, 0)),
    )


def with_palette(genome: Genome, palette: Palette) -> Genome:
    """The same shapes in these colours. Where the network paints, its brightness picks them."""

    def recolored(one: Genome) -> Genome:
        one = leading_with_brightness(one).but(palette=palette)
        return one.with_parameters(own_hues=0) if one.style.parameter("own_hues") else one

    return with_inks_matched(throughout(genome, recolored), genome)


def _by_tone(genome: Genome) -> tuple[list[int], int]:
    """Its inks' stops from dark to light; and 1 on the darkest ground, or -1 on the lightest."""
    (ground, *inks), tones = genome.ink_stops, genome.palette.lab[:, 0]
    inks.sort(key=tones.__getitem__)
    return inks, int(tones[ground] <= tones[inks[0]]) - int(tones[ground] >= tones[inks[-1]])


def _matching_ink(ink: int, original: Genome, recolored: Genome) -> int:
    if ink == GROUND_INK:
        return ink
    old, new = original.palette.colors, recolored.palette.colors
    ours, theirs = original.ink_stops, recolored.ink_stops
    stop = stop_of(ink, ours)
    is_edit = len(old) == len(new) and sum(map(str.__ne__, old, new)) <= 1
    color, offered = new[stop] if is_edit else old[stop], [new[each] for each in theirs[1:]]
    if color in offered:
        return 1 + offered.index(color)
    (before, way), (after, new_way) = _by_tone(original), _by_tone(recolored)
    rank = before.index(stop) / max(len(before) - 1, 1)
    rank = rank if way * new_way >= 0 else 1 - rank  # so that what stood out still does
    return theirs.index(after[round(rank * (len(after) - 1))])


def with_inks_matched(recolored: Genome, original: Genome) -> Genome:
    """A part's own ink stays its colour, or what that was edited into, or the nearest in tone."""
    for path, part in walk(original):
        if part.genome.ink is not None:
            own = genome_at(recolored, path).but(
                ink=_matching_ink(part.genome.ink, original, recolored)
            )
            recolored = with_part_at(recolored, path, replace(part_at(recolored, path), genome=own))
    return recolored


def _scattered(genome: Genome, figure: Figure, pattern: str | None) -> Genome:
    """The figure as it is, its own symmetry and all, made to fit the room that a motif has."""
    figure = figure if figure.is_drawn else replace(figure, x=0.0, y=0.0)
    zoom = genome.view.zoom if genome.is_scattered else round(_MOTIF_FILLS / figure.extent, 4)
    symmetry = replace(genome.symmetry, pattern=pattern)
    return genome.but(symmetry=symmetry, figure=figure, view=View(zoom=zoom or 1))


def with_symmetry(genome: Genome, symmetry: Symmetry) -> Genome:
    """The same network on a differently folded plane, framed so that the symmetry shows."""
    genome, old = genome.but(areas=()), genome.symmetry.group  # areas lie on the old fold
    is_own_shape = old is None or genome.aspect not in (old.aspect, old.usual_aspect)
    aspect = symmetry.aspect_for(None, genome.aspect if is_own_shape else 1)
    if genome.figure and symmetry.group:
        return _scattered(genome, genome.figure, symmetry.pattern).but(aspect=aspect)
    view = genome.view if symmetry == NONE else View(zoom=genome.view.zoom)
    return genome.but(symmetry=symmetry, aspect=aspect, view=view, pulls=(), patches=())
