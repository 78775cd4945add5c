"""The bare shapes of `Op`, from range reduction and short polynomials.

Each is within a few float32 roundings of the true function. Angles are in turns, so reducing one
is a subtraction.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from cppn.maths.ops import TAN_LIMIT, Op
from cppn.maths.phasor_formulas import TINY
from cppn.maths.table import soft_abs_rates
from cppn.rendering.kernel.lanes import (
    Lanes,
    absolute,
    add_to_exponent,
    at_least,
    at_most,
    clamp,
    floor,
    if_less,
    inlined,
    multiply_add,
    nearest,
    polynomial,
    signed_by,
    size_at_most,
    sqrt,
    within,
    without_nan,
)


def fit(
    function: Callable[[np.ndarray], np.ndarray], low: float, high: float, degree: int
) -> tuple[float, ...]:
    """Coefficients of a near-minimax polynomial, constant term first."""
    series = Chebyshev.interpolate(function, degree, domain=[low, high])
    return tuple(float(each) for each in series.convert(kind=Polynomial).coef)


_LN_2 = math.log(2)
_UNDER_ONE = 1 - 1e-6  # a wave that touched 1 would draw hairlines through `step` and `ramp`
_LIFT = _UNDER_ONE**-3  # a whole sector sits at one value, so there the peaks must be exactly 1
_SINE = fit(lambda turns: _UNDER_ONE * np.sin(math.tau * turns), -0.25, 0.25, 8)[1::2]
# Factors are taken out of these fits so that the values which edges depend on come out exact.
_STEEPNESS = fit(lambda q: math.tau * np.cos(math.tau * q**0.5) / (0.0625 - q), 0, 0.0625, 3)
_TAN = fit(lambda q: np.tan(math.pi * q**0.5) * (0.25 - q) / q**0.5, 0, 0.25, 4)
_ATAN = fit(lambda q: (np.arctan(q**0.5) / (math.tau * q**0.5) - 0.125) / (1 - q), 0, 1, 5)
_HALVING = (1.0, *fit(lambda f: np.expm1(-math.log(2) * f) / f, -0.5, 0.501, 4))
# 2^f = (a + f² + bf)/(a + f² - bf) for |f| ≤ ½: three operations, where a polynomial needs five.
_HALF_RATIO = fit(lambda q: q**0.5 / np.tanh(q**0.5 * math.log(2) / 2), 0.03, 0.25, 1)
_EXP_A, _EXP_B = _HALF_RATIO[0] / _HALF_RATIO[1], 1 / _HALF_RATIO[1]
# Adding this leaves a whole number in a float's low bits. It is even, so ties go as in `nearest`.
_ROUNDER = 1.5 * 2**23
_EXPONENT_LIMIT = 60.0  # far below anything visible, and clear of slow subnormal numbers
# Each power is close to a polynomial in a root: to a tenth of a level at 8 bits, or one at 16.
_ENCODE_8 = fit(lambda root: 1.055 * root ** (5 / 6) - 0.055, 0.0559, 1, 6)
_ENCODE_16 = fit(lambda root: 1.055 * root ** (5 / 3) - 0.055, 0.236, 1, 6)
_DECODE = fit(lambda root: root**0.8, 0.3, 1, 6)


@inlined
def to_srgb(linear: Lanes, depth: int) -> Lanes:
    root = sqrt(linear)
    curve = polynomial(root, _ENCODE_8) if depth == 8 else polynomial(sqrt(root), _ENCODE_16)
    return if_less(linear, 0.0031308, 12.92 * linear, size_at_most(curve, 1.0))


@inlined
def to_linear(srgb: Lanes) -> Lanes:
    base = srgb * (1 / 1.055) + 0.055 / 1.055
    return if_less(srgb, 0.04045, srgb * (1 / 12.92), base * base * polynomial(sqrt(base), _DECODE))


@inlined
def _from_peak(turns: Lanes) -> Lanes:
    return absolute(turns - nearest(turns))


@inlined
def _wave(from_peak: Lanes) -> Lanes:
    f = 0.25 - from_peak
    return f * polynomial(f * f, _SINE)


@inlined
def phase(re: Lanes, im: Lanes) -> Lanes:
    """In turns, from 0 to 1, and exact on the axes and the diagonals."""
    across, up = absolute(re), absolute(im)
    ratio = at_most(across, up) / at_least(at_least(across, up), 1e-37)
    square = ratio * ratio
    turns = ratio * (0.125 + (1.0 - square) * polynomial(square, _ATAN))
    turns = if_less(across, up, 0.25 - turns, turns)
    turns = if_less(re, 0.0, 0.5 - turns, turns)
    return if_less(im, 0.0, 1.0 - turns, turns)


@inlined
def is_long(op: int) -> bool:
    return op == Op.LOGISTIC or op == Op.BELL or op == Op.COSINE


@inlined
def curve(op: int, t: Lanes) -> Lanes:
    """The second half of a long shape, on what `real_shape` gave."""
    if op == Op.COSINE:
        return _wave(t)
    f = t - nearest(t)
    if op == Op.BELL:  # 2^-t
        return add_to_exponent(polynomial(f, _HALVING), _ROUNDER - t)
    even = f * f + _EXP_A  # LOGISTIC: 1/(1 + 2^t)
    over, under = multiply_add(f, _EXP_B, even), multiply_add(f, -_EXP_B, even)
    return under / (add_to_exponent(1.0, t + _ROUNDER) * over + under)


@inlined
def real_shape(op: int, t: Lanes) -> Lanes:
    """All of a short shape. Of the three that `curve` finishes, the range reduction."""
    if op == Op.LOGISTIC:
        return within(t, _EXPONENT_LIMIT)
    if op == Op.BELL:
        return size_at_most(t * t, _EXPONENT_LIMIT)
    if op == Op.COSINE or op == Op.TRIANGLE:
        return _from_peak(t)
    if op == Op.ABS:
        return absolute(t)
    if op == Op.CLAMP:
        return clamp(t, 0.0, 1.0)
    if op == Op.EASE:
        t = clamp(t, 0.0, 1.0)
        return t * t * (3.0 - 2.0 * t)
    if op == Op.FLOOR:
        return floor(t)
    if op == Op.IS_NEGATIVE:
        return if_less(t, 0.0, 1.0, 0.0)
    if op == Op.SQRT:
        return sqrt(t)
    if op == Op.DECODE:
        return to_linear(t)
    if op == Op.SAW:
        return t - floor(t)
    if op == Op.SQUARE:
        return if_less(t - floor(t), 0.5, 1.0, -1.0)
    if op == Op.TANGENT:
        f = t - nearest(t)
        ratio = f * polynomial(f * f, _TAN) / multiply_add(f, 0.0 - f, 0.25)
        return clamp(without_nan(ratio), -TAN_LIMIT, TAN_LIMIT)
    return t


@inlined
def combined(op: int, t: Lanes, a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    if op == Op.MUL:
        return t * a
    if op == Op.DIV:
        return t / a
    if op == Op.MIN:
        return at_most(t, a)
    if op == Op.MAX:
        return at_least(t, a)
    if op == Op.LENGTH:
        return magnitude(t, a)
    if op == Op.SOFT_ABS:
        return t * t / magnitude(t, a)
    if op == Op.ANGLE:
        return phase(t, a)
    if op == Op.SELECT:
        return if_less(t, 0.0, a, b)
    if op == Op.MIX:
        return multiply_add(t, b - a, a)
    return multiply_add(t, a, b * c)


@inlined
def times(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> tuple[Lanes, Lanes]:
    return a * c - b * d, a * d + b * c


@inlined
def turned(re: Lanes, im: Lanes, along: Lanes, across: Lanes, power: int) -> tuple[Lanes, Lanes]:
    """(re + i·im) × (along + i·across)^power, by repeated squaring."""
    while power:
        if power & 1:
            re, im = times(re, im, along, across)
        power >>= 1
        if power:
            along, across = times(along, across, along, across)
    return re, im


@inlined
def magnitude(re: Lanes, im: Lanes) -> Lanes:
    return sqrt(re * re + im * im)


@inlined
def unit(re: Lanes, im: Lanes) -> tuple[Lanes, Lanes]:
    size = at_least(magnitude(re, im), 1e-37)
    # Dividing, not scaling, makes a real s give exactly ±1.
    return if_less(1e-37, size, re / size, 1.0), im / size


@inlined
def circle(turns: Lanes) -> tuple[Lanes, Lanes]:
    return _wave(_from_peak(turns)), _wave(_from_peak(turns - 0.25))


@inlined
def sector_point(turns: Lanes, sectors: float, offset: float) -> tuple[Lanes, Lanes]:
    re, im = circle((at_most(floor(sectors * turns), sectors - 1.0) + offset) / sectors)
    return clamp(_LIFT * re, -1.0, 1.0), clamp(_LIFT * im, -1.0, 1.0)


@inlined
def _logistic_and_rate(t: Lanes) -> tuple[Lanes, Lanes]:
    r = curve(Op.LOGISTIC, real_shape(Op.LOGISTIC, t))
    return r, r * multiply_add(r, _LN_2, -_LN_2)


@inlined
def _bell_and_rate(t: Lanes) -> tuple[Lanes, Lanes]:
    r = curve(Op.BELL, real_shape(Op.BELL, t))
    return r, (-2 * _LN_2 * t) * r


@inlined
def _cosine_and_rate(t: Lanes) -> tuple[Lanes, Lanes]:
    turns = t - nearest(t)
    f = 0.25 - absolute(turns)
    square = f * f
    steepness = (square - 0.0625) * polynomial(square, _STEEPNESS)
    return f * polynomial(square, _SINE), signed_by(steepness, turns)


@inlined
def _length_and_rates(t: Lanes, a: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    r = magnitude(t, a)
    share = 1.0 / (r + TINY)
    return r, t * share, a * share


_soft_abs_rates = inlined(soft_abs_rates)


@inlined
def _soft_abs_and_rates(t: Lanes, a: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    _, along, across = _length_and_rates(t, a)
    by_t, by_a = _soft_abs_rates(along, across)
    return t * along, by_t, by_a


WITH_RATES = {
    Op.SOFT_ABS_AND_RATES: _soft_abs_and_rates,
    Op.LOGISTIC_AND_RATE: _logistic_and_rate,
    Op.BELL_AND_RATE: _bell_and_rate,
    Op.COSINE_AND_RATE: _cosine_and_rate,
    Op.LENGTH_AND_RATES: _length_and_rates,
}
