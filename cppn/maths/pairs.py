"""Complex values as pairs of real ones."""

import math

from cppn.maths.graph import Value
from cppn.maths.primitives import angle, cos, dot, length, sin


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
