"""Edits made by hand. Each returns a new genome, or raises GenomeError with the reason."""

import random
from dataclasses import replace

from cppn.errors import GenomeError
from cppn.model.activations import FUNCTIONS
from cppn.model.color import OUTPUT_COUNTS, Palette
from cppn.model.genome import INPUTS, Genome, Node, ancestors, quoted

_ID_LETTERS = "abcdefghijklmnopqrstuvwxyz234567"
_SPARES = ("spare.second-output", "spare.third-output")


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
    return replace(genome, nodes=tuple({**genome.by_id, **{n.id: n for n in nodes}}.values()))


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
    needed = {spec.name: spec.usual[1] for spec in specs if spec.required}
    return with_nodes(genome, Node(name, fn, _node(genome, name).weights, **needed | parameters))


def add_node(genome: Genome, source: str, target: str, fn: str = "sin") -> tuple[Genome, str]:
    """Open a weak second path from `source` to `target` through a new node, and give its id."""
    name = new_id(random.Random())
    genome = set_function(with_nodes(genome, Node(name, "identity", {source: 2})), name, fn)
    return set_weight(genome, name, target, 0.2), name


def remove_node(genome: Genome, name: str) -> Genome:
    _node(genome, name)
    if name in genome.outputs:
        raise GenomeError("an output cannot be removed: make another node the output first")
    nodes = (
        node.with_weights({s: w for s, w in node.inputs if s != name})
        for node in genome.nodes
        if node.id != name
    )
    return replace(genome, nodes=tuple(nodes))


def set_output(genome: Genome, index: int, name: str) -> Genome:
    return replace(genome, outputs=(*genome.outputs[:index], name, *genome.outputs[index + 1 :]))


def set_mode(genome: Genome, mode: str) -> Genome:
    """Switch colour mode. Grey has one output, so two dead nodes remember the others for later."""
    nodes, outputs = dict(genome.by_id), genome.outputs
    if mode == "gray":
        for spare, name in zip(_SPARES, outputs[1:], strict=False):
            nodes.setdefault(spare, Node(spare, "identity", {name: 1}))
    elif len(outputs) == 1:
        used = {*outputs, *(link.source for link in genome.links)}
        for spare in _SPARES:
            kept = nodes.pop(spare).weights if spare in nodes and spare not in used else {}
            outputs += (next(iter(kept), outputs[0]),)
    count = OUTPUT_COUNTS.get(mode, 3)
    return replace(genome, nodes=tuple(nodes.values()), mode=mode, outputs=outputs[:count])


def with_palette(genome: Genome, palette: Palette) -> Genome:
    """The same shapes in these colours. In another mode, its brightness runs along the palette."""
    if genome.mode == "palette":
        return replace(genome, palette=palette)
    rng = random.Random(repr(genome.nodes))
    size, tone, shade, hue = (new_id(rng) for _ in range(4))
    added = [Node(shade, "tanh"), Node(hue, "tanh")]
    if genome.mode == "rgb":
        luma: dict[str, complex] = {}
        for name, share in zip(genome.outputs, (0.4, 0.8, 0.2), strict=True):
            luma[name] = luma.get(name, 0) + share
        added.append(Node(tone, "identity", luma))
    else:
        added.append(Node(size, "abs", {genome.outputs[-1]: 1}))
        added.append(Node(tone, "identity", {size: 2, "bias": -1}))
    nodes = ancestors({**genome.by_id, **{n.id: n for n in added}}, (tone, shade, hue))
    return Genome(tuple(nodes), (tone, shade, hue), "palette", palette, genome.view)
