"""The slope of any field, by forward-mode differentiation of the graph.

Each point's slope comes from that point alone, so strips, clusters and shaders all agree. A jump,
as in `step`, has no slope.
"""

from collections.abc import Sequence

import numpy as np

from cppn.maths.graph import Expr, Graph, Instruction, Operand, Value, X, Y, shared
from cppn.maths.ops import Family
from cppn.maths.pairs import Phasor
from cppn.maths.primitives import dot, weighted_sum
from cppn.maths.table import TABLE, over

NUDGE = 1e-7
"""Arrays have no graph. They hold three layers: at the points, and this far along x and along y."""

_FLAT = (0.0, 0.0)

Slope = tuple[Value, Value]


def _of_operand(graph: Graph, operand: Operand) -> Slope:
    known = [(weight, graph.slopes.get(slot, _FLAT)) for slot, weight in operand[0].items()]
    return (
        weighted_sum([(weight, slope[0]) for weight, slope in known]),
        weighted_sum([(weight, slope[1]) for weight, slope in known]),
    )


def _chained(rates: Sequence[Value], changes: Sequence[Value]) -> Value:
    if len(rates) == 1:
        return shared(changes[0] * rates[0])
    total = dot(changes[0], rates[0], changes[1], rates[1])
    return total + _chained(rates[2:], changes[2:]) if len(rates) > 2 else total


def _of_phasor(
    rates: Sequence[Value], s: Phasor, size: Value, slopes: list[Slope], result: Phasor
) -> list[Slope]:
    growth, spin, swirl = rates
    per_change = Phasor(*over(size * size, result.real, result.imag))
    changes = []
    for change in map(Phasor, *slopes):
        outward, around = change.along(s), change.across(s)
        changes.append(per_change * Phasor(growth * outward, spin * around + swirl * outward))
    return [(changes[0].real, changes[1].real), (changes[0].imag, changes[1].imag)]


def _of_step(graph: Graph, step: Instruction) -> list[Slope]:
    row = TABLE[step.op]
    if row.is_flat:
        return [_FLAT] * step.results
    slopes = [_of_operand(graph, operand) for operand in step.operands]
    if all(each == _FLAT for each in slopes):
        return [_FLAT] * step.results
    values = [graph.value(operand) for operand in step.operands]
    if row.rates is None:
        spelt_out = row.function(*values, *step.parameters)
        return [(each.real, each.imag) for each in map(slope, spelt_out)]
    results = [Expr(graph, {step.slot + index: 1.0}) for index in range(step.results)]
    if row.family is Family.PHASOR:
        s = Phasor(*values)
        size = abs(s)
        return _of_phasor(row.rates(size, *step.parameters), s, size, slopes, Phasor(*results))
    rates = row.rates(*results, *values)
    along_x, along_y = zip(*slopes, strict=True)
    return [(_chained(rates, along_x), _chained(rates, along_y)), *[_FLAT] * (step.results - 1)]


def slope(field: Value) -> Phasor:
    """The gradient on the plane: it points uphill, and its size is the steepness."""
    if type(field) is not Expr:
        if np.ndim(field) == 0:
            return Phasor(0.0, 0.0)
        return Phasor((field[1:2] - field[:1]) / NUDGE, (field[2:3] - field[:1]) / NUDGE)
    graph, first_slot = field.graph, field.graph.slots
    graph.slopes.update({X: (1.0, 0.0), Y: (0.0, 1.0)})
    for step in graph.needed_for([field]):
        if step.slot not in graph.slopes:
            graph.slopes.update(enumerate(_of_step(graph, step), step.slot))
    along_x, along_y = _of_operand(graph, (field.terms, field.constant))
    graph.slope_slots.update(range(first_slot, graph.slots))
    return Phasor(shared(along_x), shared(along_y))
