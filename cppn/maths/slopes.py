"""The slope of any field, by forward-mode differentiation of the graph.

Each point's slope comes from that point alone, so strips, clusters and shaders all agree. A jump,
as in `step`, has no slope.
"""

import math
from collections.abc import Callable, Sequence

import numpy as np

from cppn.maths.graph import Expr, Graph, Instruction, Operand, Value, X, Y, shared
from cppn.maths.ops import Op
from cppn.maths.phasors import TINY, Phasor
from cppn.maths.primitives import clamp, dot, if_less, maximum, square_wave, weighted_sum

NUDGE = 1e-7
"""Arrays have no graph. They hold three layers: at the points, and this far along x and along y."""

_FLAT = (0.0, 0.0)
_LN_2 = math.log(2)

Slope = tuple[Value, Value]


def _either(first_is_taken: Value) -> tuple[Value, Value]:
    return first_is_taken, 1 - first_is_taken


def _over(divisor: Value, *values: Value) -> list[Value]:
    share = 1 / maximum(divisor, TINY)
    return [value * share for value in values]


# From a step's result and operands, how fast the result changes with each operand.
_RATES: dict[Op, Callable[..., Sequence[Value]]] = {
    Op.LOGISTIC: lambda r, t: [-_LN_2 * (r * (1 - r))],
    Op.BELL: lambda r, t: [-2 * _LN_2 * (t * r)],
    Op.COSINE: lambda r, t: [-math.tau * t.graph.apply(Op.COSINE, t - 0.25)],
    Op.SUM: lambda r, t: [1.0],
    Op.ABS: lambda r, t: [if_less(t, 0, -1.0, 1.0)],
    Op.CLAMP: lambda r, t: [if_less(abs(t - 0.5), 0.5, 1.0, 0.0)],
    Op.EASE: lambda r, t: [6 * ((c := clamp(t)) * (1 - c))],
    Op.SAW: lambda r, t: [1.0],
    Op.SQUARE: lambda r, t: [0.0],
    Op.TRIANGLE: lambda r, t: [square_wave(2 * t)],
    Op.FLOOR: lambda r, t: [0.0],
    Op.SQRT: lambda r, t: _over(r, 0.5),
    Op.TANGENT: lambda r, t: [math.pi * (1 + r * r)],
    Op.DECODE: lambda r, t: [if_less(t, 0.04045, 1 / 12.92, 2.4 * r / (t + 0.055))],
    Op.MUL: lambda r, t, a: [a, t],
    Op.DIV: lambda r, t, a: [share := 1 / a, -r * share],
    Op.MIN: lambda r, t, a: _either(if_less(t, a, 1.0, 0.0)),
    Op.MAX: lambda r, t, a: _either(if_less(a, t, 1.0, 0.0)),
    Op.LENGTH: lambda r, t, a: _over(r, t, a),
    Op.ANGLE: lambda r, t, a: _over(math.tau * dot(t, t, a, a), -a, t),
    Op.SELECT: lambda r, t, a, b: [0.0, *_either(if_less(t, 0, 1.0, 0.0))],
    Op.MIX: lambda r, t, a, b: [b - a, 1 - t, t],
    Op.DOT: lambda r, t, a, b, c: [a, t, c, b],
}

# A phasor function changes only size and phase. From |s| and its parameters: how the result's
# log-size changes with s's, how its phase changes with s's, and how it changes with log-size.
_POLAR_RATES: dict[Op, Callable[..., tuple[Value, Value, Value]]] = {
    Op.UNIT: lambda size, _, __: (0.0, 1.0, 0.0),
    Op.SECTOR: lambda size, _, __: (0.0, 0.0, 0.0),
    Op.SQUEEZE: lambda size, c, per_radius: (c / (c + size * per_radius), 1.0, 0.0),
    Op.HARMONIC: lambda size, n, _: (1.0, n, 0.0),
    Op.TWIST: lambda size, turns, _: (1.0, 1.0, math.tau * turns * size),
}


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
    step: Instruction, values: list[Value], slopes: list[Slope], result: Phasor
) -> list[Slope]:
    s = Phasor(*values)
    size = abs(s)
    growth, spin, swirl = _POLAR_RATES[step.op](size, *step.parameters)
    per_change = Phasor(*_over(size * size, result.real, result.imag))
    changes = []
    for change in map(Phasor, *slopes):
        outward, around = change.along(s), change.across(s)
        changes.append(per_change * Phasor(growth * outward, spin * around + swirl * outward))
    return [(changes[0].real, changes[1].real), (changes[0].imag, changes[1].imag)]


def _of_step(graph: Graph, step: Instruction) -> list[Slope]:
    if step.op in (Op.SQUARE, Op.FLOOR, Op.SECTOR):
        return [_FLAT] * step.results
    slopes = [_of_operand(graph, operand) for operand in step.operands]
    if all(each == _FLAT for each in slopes):
        return [_FLAT] * step.results
    values = [graph.value(operand) for operand in step.operands]
    results = [Expr(graph, {step.slot + index: 1.0}) for index in range(step.results)]
    if step.op in _POLAR_RATES:
        return _of_phasor(step, values, slopes, Phasor(*results))
    if step.definition:
        return [(each.real, each.imag) for each in map(slope, step.definition(*values))]
    rates = _RATES[step.op](*results, *values)
    along_x, along_y = zip(*slopes, strict=True)
    return [(_chained(rates, along_x), _chained(rates, along_y))]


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
