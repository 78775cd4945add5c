"""The real functions. Each is NumPy's on numbers and arrays, and one step on an `Expr`."""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from cppn.maths.graph import Expr, Gate, Value, graph_of, stored
from cppn.maths.ops import TAN_LIMIT, Op

_LOG2_E = 1 / math.log(2)


def _shape(
    op: Op, t: Expr, scale: float, shift: float = 0.0, gain: float = 1.0, offset: float = 0.0
) -> Expr:
    """gain·op(scale·t + shift) + offset, without building the expressions in between."""
    terms = {slot: weight * scale for slot, weight in t.terms.items()}
    result = t.graph.apply(op, Expr(t.graph, terms, t.constant * scale + shift))
    result.terms, result.constant = dict.fromkeys(result.terms, gain), offset
    return result


def weighted_sum(pairs: Iterable[tuple[float, Value]]) -> Value:
    """Σ weight × value."""
    terms: dict[int, float] = {}
    rest: Value = 0.0
    graph = None
    for weight, value in pairs:
        if not weight:
            continue
        if type(value) is Expr:
            graph = value.graph
            rest += weight * value.constant
            for slot, factor in value.terms.items():
                terms[slot] = terms.get(slot, 0.0) + weight * factor
        else:
            rest = rest + weight * value
    return Expr(graph, terms, rest) if graph else rest


def sin(t: Value) -> Value:
    return _shape(Op.COSINE, t, 1 / math.tau, -0.25) if type(t) is Expr else np.sin(t)


def cos(t: Value) -> Value:
    return _shape(Op.COSINE, t, 1 / math.tau) if type(t) is Expr else np.cos(t)


def tan(t: Value) -> Value:
    """Within ±10,000, and 0 where it is not a number."""
    if type(t) is Expr:
        return _shape(Op.TANGENT, t, 1 / math.pi)
    return np.nan_to_num(np.clip(np.tan(t), -TAN_LIMIT, TAN_LIMIT))


def tanh(t: Value) -> Value:
    if type(t) is Expr:
        return _shape(Op.LOGISTIC, t, 2 * _LOG2_E, gain=-2.0, offset=1.0)
    return np.tanh(t)


def gaussian(t: Value) -> Value:
    """e^(-t²)."""
    return _shape(Op.BELL, t, _LOG2_E**0.5) if type(t) is Expr else np.exp(-t * t)


def floor(t: Value) -> Value:
    return t.graph.apply(Op.FLOOR, t) if type(t) is Expr else np.floor(t)


def frac(t: Value) -> Value:
    return t.graph.apply(Op.SAW, t) if type(t) is Expr else t - np.floor(t)


def from_whole(t: Value) -> Value:
    """The distance to the nearest whole number: a triangle wave from 0 to ½."""
    return t.graph.apply(Op.TRIANGLE, t) if type(t) is Expr else np.abs(t - np.rint(t))


def square_wave(t: Value) -> Value:
    """1 where floor(t) is even, else -1."""
    if type(t) is Expr:
        return _shape(Op.SQUARE, t, 0.5)
    return 1 - 2 * np.floor(2 * frac(np.floor(t) / 2))


def sqrt(t: Value) -> Value:
    return t.graph.apply(Op.SQRT, t) if type(t) is Expr else np.sqrt(t)


def minimum(t: Value, limit: Value) -> Value:
    """NaN becomes the limit."""
    graph = graph_of(t, limit)
    return graph.apply(Op.MIN, t, limit) if graph else np.fmin(t, limit)


def maximum(t: Value, limit: Value) -> Value:
    """NaN becomes the limit."""
    graph = graph_of(t, limit)
    return graph.apply(Op.MAX, t, limit) if graph else np.fmax(t, limit)


def clamp(t: Value, low: float = 0.0, high: float = 1.0) -> Value:
    """NaN becomes `low`."""
    if type(t) is Expr:
        return _shape(Op.CLAMP, t, 1 / (high - low), -low / (high - low), high - low, low)
    return np.fmin(np.fmax(t, low), high)


def ease(t: Value) -> Value:
    """Rises smoothly from 0, at t = 0 and below, to 1, at t = 1 and above."""
    if type(t) is Expr:
        return t.graph.apply(Op.EASE, t)
    t = clamp(t)
    return t * t * (3 - 2 * t)


def length(x: Value, y: Value) -> Value:
    graph = graph_of(x, y)
    return graph.apply(Op.LENGTH, x, y) if graph else np.hypot(x, y)


def soft_abs(t: Value, softness: float) -> Value:
    """|t|, with its crease rounded over about this distance."""
    if type(t) is Expr:
        return t.graph.apply(Op.SOFT_ABS, t, softness)
    return t * t / length(t, softness)


def angle(x: Value, y: Value) -> Value:
    """Of x + iy, in turns from 0 to 1, and 0 at the origin."""
    if graph := graph_of(x, y):
        return graph.apply(Op.ANGLE, x, y)
    turns = np.arctan2(y + 0.0, x + 0.0) / math.tau
    return turns + (turns < 0)


def if_less(a: Value, b: Value, then: Value, otherwise: Value) -> Value:
    """`then` where a < b; `otherwise` elsewhere, and where either is NaN."""
    difference = a - b
    if type(difference) is Expr:
        if graph_of(then, otherwise):
            return difference.graph.apply(Op.SELECT, difference, then, otherwise)
        return difference.graph.apply(Op.IS_NEGATIVE, difference) * (then - otherwise) + otherwise
    if np.ndim(difference) == 0:
        return then if difference < 0 else otherwise
    return np.where(difference < 0, then, otherwise)


def only_where(field: Value, values: Sequence[Value], otherwise: Sequence[Value]) -> list[Value]:
    """The values where the field is above 0. Elsewhere the kernel need not compute them."""
    pairs = [*zip(map(stored, values), map(stored, otherwise), strict=True)]
    if type(field) is not Expr:
        return [if_less(0.0, field, *pair) for pair in pairs]
    graph, is_open = field.graph, if_less(0.0, field, 1.0, 0.0)
    first_slot = graph.slots
    chosen = [if_less(0.5, is_open, *pair) for pair in pairs]
    graph.gate = Gate(next(iter(is_open.terms)), range(first_slot, graph.slots))
    return chosen


def mix(a: Value, b: Value, share: Value) -> Value:
    """a where the share is 0, and b where it is 1."""
    if type(share) is Expr and graph_of(a, b):
        return share.graph.apply(Op.MIX, share, a, b)
    return a + share * (b - a)


def dot(a: Value, b: Value, c: Value, d: Value) -> Value:
    """a·b + c·d."""
    if type(a) is type(b) is type(c) is type(d) is Expr:
        return a.graph.apply(Op.DOT, a, b, c, d)
    return a * b + c * d


def to_linear(srgb: Value) -> Value:
    if type(srgb) is Expr:
        return srgb.graph.apply(Op.DECODE, srgb)
    return if_less(srgb, 0.04045, srgb / 12.92, ((srgb + 0.055) / 1.055) ** 2.4)
