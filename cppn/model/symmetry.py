"""Symmetry by construction: a few ordinary nodes fold the plane, and the rest see only the fold.

No change to the rest of the network can then break the symmetry, and files need nothing special.
"""

import math
import re
from dataclasses import dataclass, replace
from functools import cached_property

from cppn.errors import OptionError, require_range
from cppn.model.genome import Genome, Node, View, ancestors

_PREFIX = "fold."
_RAW = ("x", "y", "d")


@dataclass(frozen=True)
class Symmetry:
    folds: int = 1
    """How many times the picture repeats around its centre."""
    mirror: bool = False
    twist: float = 0.0
    """Bends the repeats into a spiral."""
    tile: float | None = None
    """For a seamless tile, its width over its height."""

    @classmethod
    def parse(cls, name: str, aspect: float = 1.0) -> "Symmetry":
        """`none`, `mirror`, `tile`, `6-fold`, or `6-mirror` for a kaleidoscope."""
        plain = {"none": cls(), "mirror": cls(mirror=True), "tile": cls(tile=aspect)}
        if name.lower() in plain:
            return plain[name.lower()]
        if match := re.fullmatch(r"(\d{1,4})(?:-(fold|mirror))?", name.lower()):
            require_range("the number of folds", int(match[1]), 2, 32)
            return cls(int(match[1]), match[2] == "mirror")
        raise OptionError(f"symmetry must be none, mirror, tile, N-fold or N-mirror, not {name!r}")

    @cached_property
    def nodes(self) -> dict[str, Node]:
        return {node.id: node for node in self._build()}

    @cached_property
    def plane(self) -> tuple[str, ...]:
        """What the rest of the network reads in place of x, y and d."""
        return tuple(_PREFIX + name if _PREFIX + name in self.nodes else name for name in _RAW)

    def _build(self) -> list[Node]:
        if self.tile is not None:
            across, down = math.pi / max(self.tile, 1), math.pi * min(self.tile, 1)
            # Mixing the two axes keeps the tile from being a mere mirror image of its own half.
            return [
                Node("fold.sin-x", "sin", {"x": across}),
                Node("fold.cos-x", "cos", {"x": across}),
                Node("fold.sin-y", "sin", {"y": down}),
                Node("fold.cos-y", "cos", {"y": down}),
                Node("fold.x", "identity", {"fold.sin-x": 0.6, "fold.cos-y": 0.3}),
                Node("fold.y", "identity", {"fold.sin-y": 0.6, "fold.cos-x": -0.3}),
                Node("fold.d", "identity", {"bias": 0.7, "fold.cos-x": -0.3, "fold.cos-y": -0.3}),
            ]
        if self.folds == 1:
            return [Node("fold.x", "abs", {"x": 1})] if self.mirror else []
        upright: dict[str, complex] = {"y": -1, "x": 1j}
        twisted = [Node("fold.twist", "twist", upright, rate=self.twist)] if self.twist else []
        return [
            *twisted,
            Node("fold.z", "harmonic", {"fold.twist": 1} if twisted else upright, n=self.folds),
            Node("fold.x", "identity", {"fold.z": 1}),
            Node("fold.y", "abs" if self.mirror else "identity", {"fold.z": -1j}),
        ]


NONE = Symmetry()


def _claimed(genome: Genome) -> Symmetry:
    nodes = genome.by_id
    rates = [
        abs(nodes[name].weights.get(axis, 0)) if name in nodes else 0
        for axis in "xy"
        for name in (f"fold.sin-{axis}", f"fold.cos-{axis}")
    ]
    if any(rates):
        return Symmetry(tile=(max(rates[2:]) or math.pi) / (max(rates[:2]) or math.pi))
    if "fold.z" in nodes:
        twist = nodes["fold.twist"].options.get("rate", 0) if "fold.twist" in nodes else 0
        mirror = "fold.y" in nodes and nodes["fold.y"].fn == "abs"
        return Symmetry(int(nodes["fold.z"].options.get("n", 1)), mirror, twist)
    return Symmetry(mirror="fold.x" in nodes)


def _alike(first: Node, second: Node) -> bool:
    """Equal, but for the rounding in a tile's aspect."""
    theirs = second.weights
    return (
        (first.fn, first.parameters) == (second.fn, second.parameters)
        and first.weights.keys() == theirs.keys()
        and all(abs(weight - theirs[source]) < 1e-9 for source, weight in first.inputs)
    )


def symmetry_of(genome: Genome) -> Symmetry:
    """The symmetry that the genome's structure guarantees."""
    claimed = _claimed(genome)
    hidden = (set(_RAW) | claimed.nodes.keys()) - set(claimed.plane)
    for node in genome.live_nodes:
        if node.id in claimed.nodes:
            if not _alike(node, claimed.nodes[node.id]):
                return NONE
        elif not hidden.isdisjoint(node.weights):
            return NONE
    return claimed if hidden.isdisjoint(genome.outputs) else NONE


def with_symmetry(genome: Genome, symmetry: Symmetry) -> Genome:
    """The same network on a differently folded plane, framed so that the symmetry shows."""
    old = symmetry_of(genome)
    if not symmetry.twist and (symmetry.folds, symmetry.mirror) == (old.folds, old.mirror):
        symmetry = replace(symmetry, twist=old.twist)
    names = dict(zip(old.plane, symmetry.plane, strict=True))
    kept = [node for node in genome.live_nodes if node.id not in old.nodes]
    for node in kept:  # what is left of a fold that an edit broke is ordinary network now
        if node.id in symmetry.nodes:
            name = node.id
            while name in genome.by_id:
                name += "'"
            names[node.id] = name
    nodes = symmetry.nodes | {new.id: new for new in (node.renamed(names) for node in kept)}
    outputs = tuple(names.get(name, name) for name in genome.outputs)
    view = genome.view
    if symmetry.tile is not None:
        view = View()
    elif symmetry not in (old, NONE):
        view = View(zoom=view.zoom)
    return replace(genome, nodes=tuple(ancestors(nodes, outputs)), outputs=outputs, view=view)
