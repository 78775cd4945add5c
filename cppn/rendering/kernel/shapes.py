"""The bare shapes of `Op`, from range reduction and short polynomials.

Each is within a few float32 roundings of the true function. Angles are in turns, so reducing one
is a subtraction.
"""

import math
from collections.abc import Callable

import numpy as np
from numpy.polynomial import Chebyshev, Polynomial

from cppn.activations import TAN_LIMIT, Signal
from cppn.rendering.abi import Op
from cppn.rendering.kernel.lanes import (
    Lanes,
    absolute,
    at_least,
    at_most,
    clamp,
    floor,
    if_less,
    inlined,
    low_bits_as_exponent,
    multiply_add,
    nearest,
    polynomial,
    sqrt,
    without_nan,
)


def fit(
    function: Callable[[Signal], Signal], low: float, high: float, degree: int
) -> tuple[float, ...]:
    """Coefficients of a near-minimax polynomial, constant term first."""
    series = Chebyshev.interpolate(function, degree, domain=[low, high])
    return tuple(float(each) for each in series.convert(kind=Polynomial).coef)


# Factors are taken out of each fit so that the values which edges depend on come out exact.
_UNDER_ONE = 1 - 6e-7  # a sine that touched 1 would draw hairlines through `step` and `ramp`
_SINE = fit(lambda q: _UNDER_ONE * np.sin(math.tau * q**0.5) / (q**0.5 * (0.25 - q)), 0, 0.25, 4)
_ATAN = fit(lambda q: (np.arctan(q**0.5) / (math.tau * q**0.5) - 0.125) / (1 - q), 0, 1, 7)
# Adding this leaves the nearest whole number, with an exponent's bias, in a float's low bits.
_ROUNDER = 1.5 * 2**23 + 127
_EXPONENT_LIMIT = 60.0  # far below anything visible, and clear of slow subnormal numbers


# 2^f = (a + f² + bf)/(a + f² - bf) for |f| ≤ ½: three operations, where a polynomial needs five.
_HALF_RATIO = fit(lambda q: q**0.5 / np.tanh(q**0.5 * math.log(2) / 2), 0.03, 0.25, 1)
_EXP_A, _EXP_B = _HALF_RATIO[0] / _HALF_RATIO[1], 1 / _HALF_RATIO[1]


@inlined
def exp2_parts(t: Lanes) -> tuple[Lanes, Lanes, Lanes]:
    """2^t = power × over / under."""
    shifted = t + _ROUNDER
    f = t - (shifted - _ROUNDER)
    even = f * f + _EXP_A
    over, under = multiply_add(f, _EXP_B, even), multiply_add(f, -_EXP_B, even)
    return low_bits_as_exponent(shifted), over, under


@inlined
def sine(turns: Lanes) -> Lanes:
    f = turns - nearest(turns)
    square = f * f
    return f * (0.25 - square) * polynomial(square, _SINE)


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
def real_shape(op: int, t: Lanes) -> Lanes:
    if op == Op.LOGISTIC:  # 1/(1 + 2^t)
        power, over, under = exp2_parts(clamp(t, -_EXPONENT_LIMIT, _EXPONENT_LIMIT))
        return under / (power * over + under)
    if op == Op.BELL:
        power, over, under = exp2_parts(at_most(t * t, _EXPONENT_LIMIT))
        return under / (power * over)
    if op == Op.SINE:
        return sine(t)
    if op == Op.ABS:
        return absolute(t)
    if op == Op.SAW:
        return t - floor(t)
    if op == Op.SQUARE:
        return if_less(t - floor(t), 0.5, 1.0, -1.0)
    if op == Op.TRIANGLE:
        return absolute(t - nearest(t))
    if op == Op.TANGENT:
        turns = 0.5 * (t - nearest(t))
        ratio = sine(turns) / sine(0.25 - absolute(turns))
        return clamp(without_nan(ratio), -TAN_LIMIT, TAN_LIMIT)
    return t


@inlined
def _times(a: Lanes, b: Lanes, c: Lanes, d: Lanes) -> tuple[Lanes, Lanes]:
    return a * c - b * d, a * d + b * c


@inlined
def phasor_shape(op: int, re: Lanes, im: Lanes, first: float, second: float) -> tuple[Lanes, Lanes]:
    if op == Op.SECTOR:
        turns = (at_most(floor(first * phase(re, im)), first - 1.0) + second) / first
        # A whole sector sits at one value, so here the peaks must be exactly 1.
        lift = 2.0 - _UNDER_ONE * _UNDER_ONE
        return clamp(lift * sine(turns + 0.25), -1.0, 1.0), clamp(lift * sine(turns), -1.0, 1.0)
    size = sqrt(re * re + im * im)
    if op == Op.SQUEEZE:
        scale = 1.0 / at_least(first + second * size, 1e-37)
        return re * scale, im * scale
    if op == Op.TWIST:
        turns = first * size
        return _times(re, im, sine(turns + 0.25), sine(turns))  # type: ignore[no-any-return]
    size = at_least(size, 1e-37)
    if op == Op.UNIT:
        # Dividing, not scaling, makes a real s give exactly ±1.
        return if_less(1e-37, size, re / size, 1.0), im / size
    # HARMONIC: s × unit^(n - 1), by repeated squaring.
    scale = 1.0 / size
    unit_re, unit_im = re * scale, im * scale
    remaining = int(first) - 1
    while remaining:
        if remaining & 1:
            re, im = _times(re, im, unit_re, unit_im)
        remaining >>= 1
        if remaining:
            unit_re, unit_im = _times(unit_re, unit_im, unit_re, unit_im)
    return re, im
