"""One row for each op: its operands and results, its function, its GLSL and its rates of change.

The first operand is t, and the singles are a, b and c. The result is r. Angles are in turns.
"""

import math
from collections.abc import Callable, Sequence
from functools import partial
from typing import Any

import numpy as np

from cppn.maths import color_formulas, phasor_formulas, texture_formulas
from cppn.maths.graph import Value, graph_of
from cppn.maths.ops import MARK_COLORS, TAN_LIMIT, Family, Op, Row
from cppn.maths.phasor_formulas import TINY
from cppn.maths.primitives import (
    angle,
    clamp,
    cos,
    dot,
    ease,
    floor,
    frac,
    from_whole,
    gaussian,
    if_less,
    maximum,
    minimum,
    mix,
    sin,
    sqrt,
    square_wave,
    tan,
    tanh,
    to_linear,
)

_LN_2 = math.log(2)

_shape = partial(Row, Family.SHAPE)
_combination = partial(Row, Family.COMBINATION)
_formula = partial(Row, Family.FORMULA)
_color = partial(_formula, results=3)


def _phasor(formula: Callable[..., tuple[Value, Value]], **traits: Any) -> Row:
    """After its signal it gives its own sum, which a slope through it needs."""

    def function(re: Value, im: Value, *parameters: float) -> list[Value]:
        return [*formula(re, im, *parameters), re, im]

    return Row(Family.PHASOR, function, sums=2, results=4, parameters=2, **traits)


def _either(first_is_taken: Value) -> tuple[Value, Value]:
    return first_is_taken, 1 - first_is_taken


def over(divisor: Value, *values: Value) -> list[Value]:
    """Each value divided by a size that may be 0."""
    return [value / (divisor + TINY) for value in values]


def soft_abs_rates(along: Value, across: Value) -> tuple[Value, Value]:
    """From the direction of (t, a)."""
    square = along * along
    return along * (2.0 - square), (0.0 - across) * square


TABLE: dict[Op, Row] = {
    Op.LOGISTIC: _shape(  # 1/(1 + 2^t)
        lambda t: 0.5 - 0.5 * tanh(t * (_LN_2 / 2)),
        "1.0 / (1.0 + exp2(clamp(t, -60.0, 60.0)))",
        lambda r, t: [-_LN_2 * (r * (1 - r))],
        Op.LOGISTIC_AND_RATE,
    ),
    Op.BELL: _shape(  # 2^(-t²)
        lambda t: gaussian(clamp(t * _LN_2**0.5, -8, 8)),
        "exp2(-min(t * t, 60.0))",
        lambda r, t: [-2 * _LN_2 * (t * r)],
        Op.BELL_AND_RATE,
    ),
    Op.COSINE: _shape(
        lambda t: cos(math.tau * t),
        "sin(TAU * (0.25 - abs(t - floor(t + 0.5))))",
        lambda r, t: [-math.tau * sin(math.tau * t)],
        Op.COSINE_AND_RATE,
    ),
    Op.SUM: _shape(lambda t: t, "t", lambda r, t: [1.0]),
    Op.ABS: _shape(abs, "abs(t)", lambda r, t: [if_less(t, 0, -1.0, 1.0)]),
    Op.CLAMP: _shape(
        clamp, "clamp(t, 0.0, 1.0)", lambda r, t: [if_less(abs(t - 0.5), 0.5, 1.0, 0.0)]
    ),
    Op.EASE: _shape(
        ease, "smoothstep(0.0, 1.0, t)", lambda r, t: [6 * ((c := clamp(t)) * (1 - c))]
    ),
    Op.SAW: _shape(frac, "fract(t)", lambda r, t: [1.0]),
    Op.SQUARE: _shape(lambda t: square_wave(2 * t), "fract(t) < 0.5 ? 1.0 : -1.0", is_flat=True),
    Op.TRIANGLE: _shape(from_whole, "abs(t - floor(t + 0.5))", lambda r, t: [square_wave(2 * t)]),
    Op.FLOOR: _shape(floor, "floor(t)", is_flat=True),
    Op.IS_NEGATIVE: _shape(lambda t: if_less(t, 0, 1.0, 0.0), "t < 0.0 ? 1.0 : 0.0", is_flat=True),
    Op.SQRT: _shape(sqrt, "sqrt(t)", lambda r, t: over(r, 0.5)),
    Op.TANGENT: _shape(
        lambda t: tan(math.pi * t),
        f"clamp(tan(0.5 * TAU * (t - floor(t + 0.5))), -{TAN_LIMIT}, {TAN_LIMIT})",
        lambda r, t: [math.pi * (1 + r * r)],
    ),
    Op.DECODE: _shape(
        to_linear,
        "t < 0.04045 ? t / 12.92 : pow((max(t, 0.0) + 0.055) / 1.055, 2.4)",
        lambda r, t: [if_less(t, 0.04045, 1 / 12.92, 2.4 * r / (t + 0.055))],
    ),
    Op.MUL: _combination(np.multiply, "t * {0}", lambda r, t, a: [a, t], singles=1),
    Op.DIV: _combination(
        np.divide, "t / {0}", lambda r, t, a: [share := 1 / a, -r * share], singles=1
    ),
    Op.MIN: _combination(
        minimum, "min(t, {0})", lambda r, t, a: _either(if_less(t, a, 1.0, 0.0)), singles=1
    ),
    Op.MAX: _combination(
        maximum, "max(t, {0})", lambda r, t, a: _either(if_less(a, t, 1.0, 0.0)), singles=1
    ),
    Op.LENGTH: _combination(
        lambda t, a: sqrt(dot(t, t, a, a)),
        "sqrt(t * t + {0} * {0})",
        lambda r, t, a: over(r, t, a),
        Op.LENGTH_AND_RATES,
        singles=1,
    ),
    Op.SOFT_ABS: _combination(
        lambda t, a: t * t / sqrt(dot(t, t, a, a)),
        "t * t / sqrt(t * t + {0} * {0})",
        lambda r, t, a: soft_abs_rates(*over(sqrt(dot(t, t, a, a)), t, a)),
        Op.SOFT_ABS_AND_RATES,
        singles=1,
    ),
    Op.ANGLE: _combination(
        angle, "turns(t, {0})", lambda r, t, a: over(math.tau * dot(t, t, a, a), -a, t), singles=1
    ),
    Op.SELECT: _combination(
        lambda t, a, b: if_less(t, 0, a, b),
        "t < 0.0 ? {0} : {1}",
        lambda r, t, a, b: [0.0, *_either(if_less(t, 0, 1.0, 0.0))],
        singles=2,
    ),
    Op.MIX: _combination(
        lambda t, a, b: mix(a, b, t),
        "{0} + t * ({1} - {0})",
        lambda r, t, a, b: [b - a, 1 - t, t],
        singles=2,
    ),
    Op.DOT: _combination(dot, "t * {0} + {1} * {2}", lambda r, t, a, b, c: [a, t, c, b], singles=3),
    Op.GRADIENT: _color(color_formulas.gradient_channels, parameters=None),
    Op.HSB: _color(color_formulas.hsb_channels, singles=2),
    Op.SHADE: _color(color_formulas.shaded_channels, singles=5),
    Op.LAB: _color(color_formulas.lab_channels, singles=2),
    Op.BLEND: _color(color_formulas.blended_channels, singles=6),
    Op.LINE: _formula(texture_formulas.line_cover, singles=2),
    Op.STRIPES: _formula(texture_formulas.stripe_cover, singles=2),
    Op.CONTOURS: _formula(texture_formulas.contour_cover, singles=5),
    Op.NOISE: _formula(texture_formulas.noise_level, singles=1, is_flat=True),
    Op.PASS_BACK: _formula(phasor_formulas.passed_back, singles=8, results=2),
    Op.UNIT: _phasor(
        phasor_formulas.unit_parts, rates=lambda size, _, __: (0.0, 1.0, 0.0), is_scale_free=True
    ),
    Op.SECTOR: _phasor(phasor_formulas.sector_parts, is_flat=True, is_scale_free=True),
    Op.SQUEEZE: _phasor(
        phasor_formulas.squeezed_parts,
        rates=lambda size, c, per_radius: (c / (c + size * per_radius), 1.0, 0.0),
    ),
    Op.HARMONIC: _phasor(phasor_formulas.harmonic_parts, rates=lambda size, n, _: (1.0, n, 0.0)),
    Op.TWIST: _phasor(
        phasor_formulas.twisted_parts,
        rates=lambda size, turns, _: (1.0, 1.0, math.tau * turns * size),
    ),
    Op.MARKS: Row(  # of x, y and the pixel: how much shows of each of the marks' colours
        Family.MARKS,
        lambda x, y, pixel, table: table.wells_at(x, y, pixel),
        singles=2,
        results=MARK_COLORS,
        is_flat=True,
    ),
    Op.DISTANCE: Row(  # of x, y and their bin: the distance to an outline, and its slope
        Family.DISTANCE,
        lambda x, y, bins, distances: distances.look_up(x, y, bins),
        rates=lambda _, along_x, along_y, *operands: [along_x, along_y, 0.0],
        singles=2,
        results=3,
    ),
}


def _with_rates(row: Row) -> Row:
    def function(*operands: Value) -> list[Value]:
        assert row.rates is not None
        result = row.function(*operands)
        return [result, *row.rates(result, *operands)]

    return _formula(function, singles=row.singles, results=2 + row.singles)


TABLE.update({row.with_rates: _with_rates(row) for row in TABLE.values() if row.with_rates})


def fused(op: Op, values: Sequence[Value], parameters: Sequence[Any] = ()) -> Sequence[Value]:
    """A fused op's results: computed from numbers and arrays, or else recorded."""
    row = TABLE[op]
    if graph := graph_of(*values):
        return graph.apply_fused(op, row, values, parameters)
    return [*row.function(*values, *parameters)]
