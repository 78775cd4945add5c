"""Complex values as pairs of real ones, and the functions that phasor neurons apply to them."""

import math
from collections.abc import Callable
from functools import partial

from cppn.maths.graph import Value, fused
from cppn.maths.ops import Op
from cppn.maths.primitives import angle, cos, dot, floor, if_less, length, maximum, minimum, sin

TINY = 1e-30


class Phasor:
    __slots__ = ("imag", "real")
    __array_ufunc__ = None

    def __init__(self, real: Value, imag: Value) -> None:
        self.real, self.imag = real, imag

    def __add__(self, other: "Phasor | complex") -> "Phasor":
        return Phasor(self.real + other.real, self.imag + other.imag)

    def __sub__(self, other: "Phasor | complex") -> "Phasor":
        return Phasor(self.real - other.real, self.imag - other.imag)

    def __mul__(self, other: Value) -> "Phasor":
        if not isinstance(other, Phasor | complex):
            return Phasor(self.real * other, self.imag * other)
        return Phasor(
            dot(self.real, other.real, self.imag, -other.imag),
            dot(self.real, other.imag, self.imag, other.real),
        )

    def __abs__(self) -> Value:
        return length(self.real, self.imag)

    def along(self, direction: "Phasor | complex") -> Value:
        """The dot product."""
        return dot(self.real, direction.real, self.imag, direction.imag)

    def across(self, direction: "Phasor | complex") -> Value:
        """The dot product with the direction turned a quarter."""
        return dot(self.imag, direction.real, self.real, -direction.imag)

    @property
    def turns(self) -> Value:
        return angle(self.real, self.imag)


def turn(turns: Value) -> Phasor:
    """The point of the unit circle."""
    return Phasor(cos(math.tau * turns), sin(math.tau * turns))


def _unit(re: Value, im: Value) -> tuple[Value, Value]:
    size = length(re, im)
    divisor = if_less(0.0, size, size, 1.0)
    return if_less(0.0, size, re / divisor, 1.0), im / divisor


def _sector(count: int, offset: float, re: Value, im: Value) -> tuple[Value, Value]:
    point = turn((minimum(floor(count * angle(re, im)), count - 1) + offset) / count)
    return point.real, point.imag


def _squeeze(c: float, per_radius: float, re: Value, im: Value) -> tuple[Value, Value]:
    scale = 1 / (c + length(re, im) * per_radius)
    return re * scale, im * scale


def _harmonic(n: int, re: Value, im: Value) -> tuple[Value, Value]:
    point = Phasor(re, im)
    direction, power = point * (1 / maximum(abs(point), TINY)), n - 1
    while power:  # by repeated squaring
        if power & 1:
            point = point * direction
        direction, power = direction * direction, power >> 1
    return point.real, point.imag


def _twist(turns: float, re: Value, im: Value) -> tuple[Value, Value]:
    point = Phasor(re, im) * turn(turns * length(re, im))
    return point.real, point.imag


def definition(op: Op, first: float, second: float) -> Callable[..., tuple[Value, Value]]:
    """A fused step as a function of a phasor's parts, given its two parameters."""
    if op is Op.SECTOR:
        return partial(_sector, int(first), second)
    if op is Op.SQUEEZE:
        return partial(_squeeze, first, second)
    if op is Op.HARMONIC:
        return partial(_harmonic, int(first))
    return partial(_twist, first) if op is Op.TWIST else _unit


def _apply(op: Op, s: Phasor, first: float = 0.0, second: float = 0.0) -> Phasor:
    return Phasor(*fused(op, definition(op, first, second), (s.real, s.imag), (first, second)))


def unit(s: Phasor) -> Phasor:
    """s/|s|, and 1 at 0."""
    return _apply(Op.UNIT, s)


def sector(s: Phasor, count: int, offset: float = 0.0) -> Phasor:
    """The unit point where the one of `count` sectors that holds s begins, plus `offset` of one."""
    return _apply(Op.SECTOR, s, count, offset)


def squeeze(s: Phasor, radius: float, softness: float) -> Phasor:
    """s/(softness + |s|/radius)."""
    return _apply(Op.SQUEEZE, s, softness, 1 / radius)


def harmonic(s: Phasor, n: int) -> Phasor:
    """|s|·e^(inθ)."""
    return _apply(Op.HARMONIC, s, n)


def twist(s: Phasor, rate: float) -> Phasor:
    """s·e^(i·rate·|s|)."""
    return _apply(Op.TWIST, s, rate / math.tau)
