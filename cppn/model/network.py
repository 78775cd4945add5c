"""Nodes and the links between them."""

import cmath
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple

from cppn.errors import GenomeError, quoted
from cppn.model.activations import FUNCTIONS, Activation

INPUTS = ("x", "y", "d", "bias")
MAX_NODES = 10_000
MAX_LINKS = 100_000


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
    held: bool
    """Whether breeding and the knobs leave it alone, as they must a fitted drawing."""

    def __init__(
        self,
        id: str,
        fn: str,
        inputs: Mapping[str, complex] | None = None,
        /,
        *,
        held: bool = False,
        **parameters: object,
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
        assign(self, "held", held)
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
        return Node(self.id, self.fn, weights, held=self.held, **dict(self.parameters))

    def renamed(self, names: Mapping[str, str]) -> "Node":
        """Rename the node and its sources. Links that come to share a source add up."""
        weights: dict[str, complex] = {}
        for source, weight in self.inputs:
            name = names.get(source, source)
            weights[name] = weights.get(name, 0) + weight
        return Node(
            names.get(self.id, self.id), self.fn, weights, held=self.held, **dict(self.parameters)
        )


def index_of(nodes: Iterable[Node]) -> dict[str, Node]:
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
