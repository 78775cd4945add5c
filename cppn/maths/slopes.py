"""The slope of any field, by reverse-mode differentiation of the graph.

Going back from the field, each slot gets its *sway*: how fast the field changes with it. One pass
then gives the slope along both axes, where going forwards would take two.

Each point's slope comes from that point alone, so strips, clusters and shaders all agree. A jump,
as in `step`, has no slope.
"""

from collections import defaultdict
from collections.abc import Sequence

import numpy as np

from cppn.maths.graph import Expr, Graph, Instruction, Value, X, Y, shared
from cppn.maths.ops import Family, Op, Row
from cppn.maths.pairs import Phasor
from cppn.maths.primitives import length, weighted_sum
from cppn.maths.table import TABLE, fused

NUDGE = 1e-7
"""Arrays have no graph. They hold three layers: at the points, and this far along x and along y."""


def _results(graph: Graph, step: Instruction) -> list[Expr]:
    return [Expr(graph, {step.slot + index: 1.0}) for index in range(step.results)]


def _rates(graph: Graph, step: Instruction, row: Row) -> Sequence[Value]:
    assert row.rates is not None
    if row.family is Family.PHASOR:
        return row.rates(length(*_results(graph, step)[2:]), *step.parameters)
    if row.with_rates and graph.fuse:
        return _results(graph, graph.widen(step, row.with_rates, 2 + row.singles))[1:]
    return row.rates(*_results(graph, step), *map(graph.value, step.operands))


def _passed_back(graph: Graph, step: Instruction, row: Row, sways: list[Value]) -> list[Value]:
    """From the sway of each of a step's results, that of each of its operands."""
    if step.slot not in graph.rates:
        graph.rates[step.slot] = _rates(graph, step, row)
    rates = graph.rates[step.slot]
    if row.family is Family.PHASOR:
        re, im = fused(Op.PASS_BACK, [*sways[:2], *_results(graph, step), *rates])
        return [re + sways[2], im + sways[3]]
    sway = shared(sways[0]) if len(rates) > 1 else sways[0]
    return [sway * rate for rate in rates]


def _spell_out(graph: Graph, step: Instruction, row: Row) -> None:
    """Finds the slopes of a step that has no rates, from the plain steps that it stands for."""
    plain = row.function(*map(graph.value, step.operands), *step.parameters)
    graph.slopes.update(enumerate(((s.real, s.imag) for s in map(slope, plain)), step.slot))


def _traced_back(field: Expr) -> tuple[Value, Value]:
    graph = field.graph
    readers: dict[int, list[tuple[float, Value]]] = defaultdict(list)
    for slot, weight in field.terms.items():
        readers[slot].append((weight, 1.0))
    for step in reversed(graph.needed_for([field])):
        row, slots = TABLE[step.op], range(step.slot, step.slot + step.results)
        read = readers.keys() & slots
        if row.is_flat or read <= graph.slopes.keys():
            continue
        was_widened = step.slot in graph.rates and read == {step.slot}
        if row.rates is None and not was_widened:
            _spell_out(graph, step, row)
            continue
        sways = [weighted_sum(readers.pop(slot, ())) for slot in slots]
        passed = _passed_back(graph, step, row, sways)
        for (terms, _), sway in zip(step.operands, passed, strict=True):
            if len(terms) > 1:
                sway = shared(sway)
            for slot, weight in terms.items():
                readers[slot].append((weight, sway))
    # What is left is x and y, and any other slot whose slope was known.
    along_x = along_y = 0.0
    for slot in readers.keys() & graph.slopes.keys():
        sway, (its_x, its_y) = weighted_sum(readers[slot]), graph.slopes[slot]
        along_x, along_y = along_x + sway * its_x, along_y + sway * its_y
    return shared(along_x), shared(along_y)


def slope(field: Value) -> Phasor:
    """The gradient on the plane: it points uphill, and its size is the steepness."""
    if type(field) is not Expr:
        if np.ndim(field) == 0:
            return Phasor(0.0, 0.0)
        return Phasor((field[1:2] - field[:1]) / NUDGE, (field[2:3] - field[:1]) / NUDGE)
    graph = field.graph
    graph.slopes.update({X: (1.0, 0.0), Y: (0.0, 1.0)})
    if len(field.terms) != 1:
        return Phasor(*_traced_back(field))
    ((slot, weight),) = field.terms.items()
    graph.slopes[slot] = _traced_back(Expr(graph, {slot: 1.0}))  # a later slope stops there
    return Phasor(*graph.slopes[slot]) * weight
