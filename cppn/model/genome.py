"""Immutable genomes. One that exists is valid, and can be drawn."""

import cmath
import math
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, Self

from cppn.errors import GenomeError
from cppn.model.activations import FUNCTIONS, Activation
from cppn.model.color import DEFAULT_PALETTE, OUTPUT_COUNTS, Palette

INPUTS = ("x", "y", "d", "bias")
MAX_NODES = 10_000
MAX_LINKS = 100_000


def quoted(name: str) -> str:
    """A user's text, short enough for a message."""
    return repr(name if len(name) <= 40 else name[:40] + "…")


def check_size(nodes: int, links: int) -> None:
    if nodes > MAX_NODES:
        raise GenomeError(f"too many nodes: {nodes:,}, and the limit is {MAX_NODES:,}")
    if links > MAX_LINKS:
        raise GenomeError(f"too many links: {links:,}, and the limit is {MAX_LINKS:,}")


class Link(NamedTuple):
    source: str
    target: str
    weight: complex


@dataclass(frozen=True, slots=True, init=False)
class Node:
    """A function and the links that feed it, so a child shares its parent's unchanged nodes."""

    id: str
    fn: str
    inputs: tuple[tuple[str, complex], ...]
    """(source, weight), sorted so that the order of links in a file cannot change a sum."""
    parameters: tuple[tuple[str, float], ...]

    def __init__(
        self, id: str, fn: str, inputs: Mapping[str, complex] | None = None, /, **parameters: object
    ) -> None:
        function = FUNCTIONS.get(fn)
        if function is None:
            raise GenomeError(f"node {quoted(id)} has the unknown function {quoted(fn)}")
        weights = inputs or {}
        if not all(map(cmath.isfinite, weights.values())):
            raise GenomeError(f"a weight into node {quoted(id)} is not a finite number")
        try:
            checked = function.checked(parameters) if parameters or function.parameters else {}
        except GenomeError as error:
            raise GenomeError(f"node {quoted(id)}: {error}") from None
        assign = object.__setattr__
        assign(self, "id", id)
        assign(self, "fn", fn)
        # Adding 0j also turns -0.0 into 0.0, so equal nodes are written as equal text.
        assign(
            self, "inputs", tuple([(key, complex(weights[key]) + 0j) for key in sorted(weights)])
        )
        assign(self, "parameters", tuple(checked.items()))

    @property
    def function(self) -> Activation:
        return FUNCTIONS[self.fn]

    @property
    def weights(self) -> dict[str, complex]:
        return dict(self.inputs)

    @property
    def options(self) -> dict[str, float]:
        """The parameters, defaults included."""
        return self.function.defaults | dict(self.parameters)

    def with_weights(self, weights: Mapping[str, complex]) -> "Node":
        return Node(self.id, self.fn, weights, **dict(self.parameters))

    def renamed(self, names: Mapping[str, str]) -> "Node":
        """Rename the node and its sources. Links that come to share a source add up."""
        weights: dict[str, complex] = {}
        for source, weight in self.inputs:
            name = names.get(source, source)
            weights[name] = weights.get(name, 0) + weight
        return Node(names.get(self.id, self.id), self.fn, weights, **dict(self.parameters))


@dataclass(frozen=True)
class View:
    """Which part of the plane a picture shows. Rotation is in degrees."""

    x: float = 0.0
    y: float = 0.0
    zoom: float = 1.0
    rotation: float = 0.0

    def __post_init__(self) -> None:
        for name, value in vars(self).items():
            if not math.isfinite(value):
                raise GenomeError(f"the view's {name} is not a finite number")
        if self.zoom <= 0:
            raise GenomeError(f"the view's zoom = {self.zoom} is out of range: it must be above 0")

    @property
    def centre(self) -> complex:
        return complex(self.x, self.y)

    @property
    def axis(self) -> complex:
        """What one unit of u moves on the plane."""
        return cmath.rect(1, math.radians(self.rotation % 360)) / self.zoom

    def point(self, uv: complex) -> complex:
        return self.centre + uv * self.axis

    def holding(self, point: complex, at: complex) -> Self:
        """The same zoom and rotation, moved so that `point` of the plane appears at u + iv."""
        centre = point - at * self.axis
        return type(self)(centre.real, centre.imag, self.zoom, self.rotation)


@dataclass(frozen=True)
class Genome:
    """A network, its colouring and its framing.

    Nodes are kept in one canonical order, sources first and dead nodes last, so that equal
    networks compare equal and draw the same bytes.
    """

    nodes: tuple[Node, ...]
    outputs: tuple[str, ...]
    mode: str = "palette"
    palette: Palette = DEFAULT_PALETTE
    view: View = View()
    live_count: int = field(init=False, compare=False, repr=False)

    def __post_init__(self) -> None:
        check_size(len(self.nodes), self.link_count)
        if self.mode not in OUTPUT_COUNTS:
            raise GenomeError(f"unknown colour mode {quoted(self.mode)}")
        if len(self.outputs) != (needed := OUTPUT_COUNTS[self.mode]):
            raise GenomeError(
                f"the colour mode {self.mode} needs {needed} outputs, not {len(self.outputs)}"
            )
        by_id = _index(self.nodes)
        order = ancestors(by_id, self.outputs)
        object.__setattr__(self, "live_count", len(order))
        if len(order) < len(by_id):
            order = ancestors(by_id, (*self.outputs, *sorted(by_id)))
        object.__setattr__(self, "nodes", tuple(order))
        object.__setattr__(self, "outputs", tuple(self.outputs))

    def __repr__(self) -> str:
        return f"<Genome: {len(self.nodes)} nodes, {self.link_count} links, {self.mode}>"

    @cached_property
    def by_id(self) -> Mapping[str, Node]:
        return {node.id: node for node in self.nodes}

    @property
    def live_nodes(self) -> tuple[Node, ...]:
        """The nodes that an output depends on."""
        return self.nodes[: self.live_count]

    @property
    def link_count(self) -> int:
        return sum([len(node.inputs) for node in self.nodes])

    @property
    def links(self) -> Iterator[Link]:
        for node in self.nodes:
            for source, weight in node.inputs:
                yield Link(source, node.id, weight)

    def is_phasor(self, name: str) -> bool:
        return name in self.by_id and self.by_id[name].function.phasor


def _index(nodes: Iterable[Node]) -> dict[str, Node]:
    by_id: dict[str, Node] = {}
    for node in nodes:
        if node.id in by_id or node.id in INPUTS:
            raise GenomeError(f"repeated id {quoted(node.id)}: a node or an input already has it")
        by_id[node.id] = node
    return by_id


def ancestors(by_id: Mapping[str, Node], roots: Iterable[str]) -> list[Node]:
    """The roots and all that feeds them, sources first. Iterative, as chains can be very long."""
    order: list[Node] = []
    done, entered = set(INPUTS), set()
    stack = list(roots)[::-1]
    while stack:
        name = stack[-1]
        if name in done:
            stack.pop()
            continue
        node = by_id.get(name)
        if node is None:
            raise GenomeError(f"unknown id {quoted(name)}")
        if name not in entered:
            entered.add(name)
            if waiting := [source for source, _ in node.inputs if source not in done]:
                if not entered.isdisjoint(waiting):
                    raise GenomeError(f"the links form a cycle through node {quoted(name)}")
                stack += waiting
                continue
        done.add(stack.pop())
        order.append(node)
    return order
