"""Arithmetic that gives the same bits on every processor, for placing marks.

Adding, multiplying, dividing and square roots are exact by standard. A sine is not, and nor is the
product of two complex arrays, which may be fused. Whatever comes of those must be `settled`.
"""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Floats = NDArray[np.float64]
Wholes = NDArray[np.int_]
Mask = NDArray[np.bool_]

_TINY = 1e-12


def settled(values: Any, steps: float = 2.0**12) -> Any:
    """Rounded so coarsely that processors' last digits are lost."""
    return np.rint(values * steps) * (1 / steps)


def dot(first: Any, second: Any) -> Any:
    return first.real * second.real + first.imag * second.imag


def size_of(vectors: Any) -> Any:
    return np.sqrt(dot(vectors, vectors))


def unit(vectors: Any) -> Any:
    return vectors * (1 / (size_of(vectors) + _TINY))


def heading(turns: Any) -> Any:
    return settled(np.exp(2j * np.pi * turns), 2.0**20)


def turned(vectors: Any, by: Any) -> Any:
    """The complex product."""
    return vectors * by.real + 1j * vectors * by.imag


def squashed(values: Any) -> Any:
    """From 0 to 1, and about evenly spread for a field of the usual range."""
    return 0.5 + 0.56 * (values / np.sqrt(1.3 + values * values)).clip(-0.89, 0.89)


class Box(NamedTuple):
    left: float
    top: float
    right: float
    bottom: float

    @classmethod
    def around(cls, points: Any) -> "Box":
        x, y = np.real(points), np.imag(points)
        return cls(*(float(end(each)) for end in (np.min, np.max) for each in (x, y)))

    @classmethod
    def centred(cls, half: complex) -> "Box":
        return cls(-half.real, -half.imag, half.real, half.imag)

    @property
    def corners(self) -> Points:
        return np.array([complex(x, y) for x in self[0::2] for y in self[1::2]])

    @property
    def is_empty(self) -> bool:
        return not (self.left < self.right and self.top < self.bottom)

    @property
    def area(self) -> float:
        return (self.right - self.left) * (self.bottom - self.top)

    def grown(self, margin: float) -> "Box":
        return Box(self.left - margin, self.top - margin, self.right + margin, self.bottom + margin)

    def scaled(self, factor: float) -> "Box":
        return Box(*(factor * side for side in self))

    def within(self, other: "Box") -> "Box":
        return Box(*map(max, self[:2], other[:2]), *map(min, self[2:], other[2:]))

    def depth_of(self, points: Any) -> Any:
        """How far inside each is."""
        across = np.minimum(points.real - self.left, self.right - points.real)
        return np.minimum(across, np.minimum(points.imag - self.top, self.bottom - points.imag))
