"""What an arrangement knows of its host, and of where its user has put it."""

from dataclasses import dataclass
from typing import Protocol

import numpy as np
from numpy.typing import ArrayLike, NDArray

from cppn.arrangements.kit.copies import Floats, Points
from cppn.maths.dice import dice

_ON_MIRROR = 5e-5


class Chart(Protocol):
    """A host's fields, coarsely sampled, each centred on 0 with a deviation of 1."""

    def field(self, number: int, points: Points) -> Floats: ...


class Host(Protocol):
    centre: complex
    radius: float
    """Of its figure, or 1 if it fills the frame."""
    has_outline: bool
    folds: int
    is_mirrored: bool
    is_tiled: bool
    """Whether it is a pattern that fills its frame."""
    room: complex
    """How far across and down a part must reach, in radii, to fill any usual frame."""

    def chart(self, centre: complex, reach: float) -> Chart: ...

    def contains(self, points: Points) -> NDArray[np.bool_]: ...

    def outline(self, headings: Points) -> Points:
        """Where the host ends along these unit steps from its centre. With no figure, a wreath."""


@dataclass(frozen=True)
class Site:
    host: Host
    anchor: complex
    scale: float
    """The part's size, in the host's radii."""
    up: complex
    """A unit step."""
    seed: int

    @property
    def size(self) -> float:
        return self.scale * self.host.radius

    @property
    def is_on_mirror(self) -> bool:
        """Whether it has no twin, and so must be its own reflection."""
        return self.host.is_mirrored and abs((self.anchor - self.host.centre).real) < _ON_MIRROR

    def step(self, local: ArrayLike) -> Points:
        """From the part's own frame, in which it is a unit in size and its top is at -i."""
        return np.asarray(np.asarray(local) * (1j * self.up * self.size))

    def at(self, local: ArrayLike) -> Points:
        return self.anchor + self.step(local)

    def dice(self, *keys: ArrayLike) -> Floats:
        """From 0 to 1. It depends on the seed and these whole numbers alone, on any machine."""
        return dice(self.seed, *keys)
