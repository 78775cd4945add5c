"""Records arithmetic instead of doing it.

An `Expr` is a weighted sum of slots, each of which is an input or a step's result. Adding and
scaling only change the weights, so they cost the kernel nothing, and what is constant stays a
plain number.
"""

from bisect import bisect_left
from collections.abc import Sequence
from operator import attrgetter
from typing import Any, NamedTuple, TypeAlias

from cppn.maths.ops import Op, Row

Value: TypeAlias = Any
"""A number, a NumPy array or an `Expr`."""

X, Y, PIXEL, TIME, ALONG, TAG = range(6)
"""The slots of the inputs: the point, the distance between samples, a loop's time, and for a copy
of a part, its place along the arrangement and any number that an output gives it."""
INPUT_COUNT = 6
_ROOM = 3  # slots for each plain step, so that it can be widened
_LONGEST_REPEATED = 2  # a longer sum is cheaper computed once than repeated in each reader


class Expr:
    __slots__ = ("constant", "graph", "terms")
    __array_ufunc__ = None  # so that a NumPy number on the left defers to these operators

    def __init__(self, graph: "Graph", terms: dict[int, float], constant: float = 0.0) -> None:
        self.graph, self.terms, self.constant = graph, terms, constant

    def __add__(self, other: Value) -> "Expr":
        if type(other) is not Expr:
            return Expr(self.graph, self.terms, self.constant + other)
        terms = self.terms.copy()
        for slot, weight in other.terms.items():
            terms[slot] = terms.get(slot, 0.0) + weight
        return Expr(self.graph, terms, self.constant + other.constant)

    def __mul__(self, other: Value) -> Value:
        if type(other) is Expr:
            longer_first = (self, other) if len(self.terms) >= len(other.terms) else (other, self)
            return self.graph.apply(Op.MUL, *longer_first)
        if other == 1:
            return self
        if other == 0:
            return 0.0
        terms = {slot: weight * other for slot, weight in self.terms.items()}
        return Expr(self.graph, terms, self.constant * other)

    def __truediv__(self, other: Value) -> Value:
        return self.graph.apply(Op.DIV, self, other) if type(other) is Expr else self * (1 / other)

    def __rtruediv__(self, other: float) -> Value:
        return other and self.graph.apply(Op.DIV, other, self)

    def __neg__(self) -> Value:
        return self * -1.0

    def __sub__(self, other: Value) -> Value:
        return self + -other

    def __rsub__(self, other: float) -> Value:
        return -self + other

    def __abs__(self) -> "Expr":
        return self.graph.apply(Op.ABS, self)

    __radd__, __rmul__ = __add__, __mul__

    def stored(self) -> "Expr":
        """The same value in one slot, which every later use of this expression shares."""
        if len(self.terms) > 1:
            whole = self.graph.apply(Op.SUM, Expr(self.graph, self.terms, self.constant))
            self.terms, self.constant = whole.terms, 0.0
        return self


def stored(value: Value) -> Value:
    return value.stored() if type(value) is Expr else value


def shared(value: Value) -> Value:
    """Say that a value will have several readers."""
    if type(value) is Expr and len(value.terms) > _LONGEST_REPEATED:
        return value.stored()
    return value


Operand = tuple[dict[int, float], float]
"""An expression's terms and its constant, as they were when a step read them."""


class Instruction(NamedTuple):
    op: Op
    operands: Sequence[Operand]
    slot: int
    """Of its first result. Any others follow."""
    results: int = 1
    parameters: Sequence[Any] = ()


class Gate(NamedTuple):
    """Steps that select, whose first choice matters only where one slot is 1 and not 0."""

    opener: int
    selections: range
    """Their slots."""


class _Input:
    """Made each time that it is read: a graph that held one would be a cycle, and linger."""

    def __init__(self, slot: int) -> None:
        self._slot = slot

    def __get__(self, graph: "Graph", _: type) -> Expr:
        return Expr(graph, {self._slot: 1.0})


class Graph:
    x, y, pixel, time = _Input(X), _Input(Y), _Input(PIXEL), _Input(TIME)
    along, tag = _Input(ALONG), _Input(TAG)

    def __init__(self, *, fuse: bool = True) -> None:
        """Without `fuse`, fused steps are spelled out in plain ones."""
        self.fuse = fuse
        self.steps: list[Instruction] = []
        self.slots = INPUT_COUNT
        self.named: dict[int, str] = {}
        """Further inputs, which a shader's user can set."""
        self.slopes: dict[int, tuple[Value, Value]] = {}
        """Along x and along y, for each slot whose slope has been needed."""
        self.rates: dict[int, Sequence[Value]] = {}
        """For each step that a slope has been traced through."""
        self.gate: Gate | None = None
        self.markings: list[Any] = []
        """What each step that reads marks is to read. Its one parameter is a place in this."""

    def forget_slopes(self) -> None:
        """Once it is finished. They refer back to it, so it would linger as a cycle."""
        self.slopes.clear()
        self.rates.clear()

    def input(self, name: str) -> Expr:
        self.named[self.slots] = name
        self.slots += 1
        return Expr(self, {self.slots - 1: 1.0})

    def value(self, operand: Operand) -> Value:
        return Expr(self, *operand) if operand[0] else operand[1]

    def apply(self, op: Op, first: Value, *others: Value) -> Expr:
        operands = [operand(first)]
        for other in others:
            operands.append(operand(stored(other)))
        slot = self.slots
        self.slots += _ROOM
        self.steps.append(Instruction(op, operands, slot))
        return Expr(self, {slot: 1.0})

    def widen(self, step: Instruction, op: Op, results: int) -> Instruction:
        """Makes a plain step into one that gives the same result, and others after it."""
        place = bisect_left(self.steps, step.slot, key=attrgetter("slot"))
        self.steps[place] = step._replace(op=op, results=results)
        return self.steps[place]

    def apply_fused(
        self, op: Op, row: Row, values: Sequence[Value], parameters: Sequence[Any]
    ) -> Sequence[Value]:
        if not (self.fuse or op is Op.DISTANCE):
            return [*row.function(*map(shared, values), *parameters)]
        for value in values[row.sums :]:
            stored(value)
        slot = self.slots
        self.slots += row.results
        self.steps.append(Instruction(op, [*map(operand, values)], slot, row.results, parameters))
        return [Expr(self, {each: 1.0}) for each in range(slot, self.slots)]

    def needed_for(self, values: Sequence[Value]) -> list[Instruction]:
        """The steps that these values depend on, in order."""
        needed: set[int] = set()
        for value in values:
            needed.update(operand(value)[0])
        found = []
        for step in reversed(self.steps):
            slot = step.slot
            if slot in needed or (
                step.results > 1 and not needed.isdisjoint(range(slot, slot + step.results))
            ):
                found.append(step)
                for terms, _ in step.operands:
                    needed.update(terms)
        return found[::-1]


def operand(value: Value) -> Operand:
    return (value.terms, value.constant) if type(value) is Expr else ({}, value)


def graph_of(*values: Value) -> Graph | None:
    for value in values:
        if type(value) is Expr:
            return value.graph
    return None
