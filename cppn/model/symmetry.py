"""Symmetry by construction: the plane is folded, and the network sees only the fold."""

import math
import re
from dataclasses import dataclass
from typing import NamedTuple

from cppn.errors import GenomeError, OptionError, require_range
from cppn.maths import Phasor, Value, cos, length, sin, soft_abs
from cppn.maths.phasors import harmonic, twist
from cppn.model.records import settle_numbers
from cppn.model.repeating import from_motif, motif_radius, waved
from cppn.model.view import half_size
from cppn.model.wallpaper import GROUPS, Group

MOST_FOLDS = 32
TILE = "tile"
"""A plain repeat, folded as release 0.1 folded it."""
PATTERNS = (*GROUPS, TILE)


class Plane(NamedTuple):
    """What the network reads as its inputs."""

    x: Value
    y: Value
    d: Value

    def moved_to(self, point: Phasor) -> "Plane":
        """d changes as much as the distance does. Under a soft mirror, the two are not equal."""
        return Plane(point.real, point.imag, self.d + abs(point) - length(self.x, self.y))


@dataclass(frozen=True)
class Symmetry:
    folds: int = 1
    """How many times the picture repeats around its centre."""
    mirror: bool = False
    twist: float = 0.0
    """Bends the repeats into a spiral."""
    softness: float = 0.0
    """Rounds the crease along a mirror, over about this distance."""
    pattern: str | None = None
    """For a picture that repeats, how. One repeat fills the picture, and the rest of these
    are the symmetry of its figure."""

    def __post_init__(self) -> None:
        settle_numbers("symmetry", self)
        if not 1 <= self.folds <= MOST_FOLDS:
            raise GenomeError(f"folds = {self.folds} is out of range: use 1 to {MOST_FOLDS}")
        if self.pattern not in (None, *PATTERNS):
            raise GenomeError(f"unknown pattern {str(self.pattern)[:40]!r}")

    @classmethod
    def parse(cls, name: str) -> "Symmetry":
        """`none`, `mirror`, a pattern's name, `6-fold`, or `6-mirror` for a kaleidoscope."""
        name = name.lower()
        if name in ("none", "mirror"):
            return cls(mirror=name == "mirror")
        if name in PATTERNS:
            return cls(pattern=name)
        if match := re.fullmatch(r"(\d{1,4})(?:-(fold|mirror))?", name):
            require_range("the number of folds", int(match[1]), 2, MOST_FOLDS)
            return cls(int(match[1]), match[2] == "mirror")
        raise OptionError(
            f"symmetry must be none, mirror, N-fold, N-mirror or one of {', '.join(PATTERNS)}, "
            f"not {name!r}"
        )

    @property
    def name(self) -> str:
        if self.pattern:
            return self.pattern
        if self.folds > 1:
            return f"{self.folds}-{'mirror' if self.mirror else 'fold'}"
        return "mirror" if self.mirror else "none"

    @property
    def group(self) -> Group | None:
        return GROUPS.get(self.pattern or "")

    @property
    def is_even(self) -> bool:
        """Whether x and -x fold to the same point."""
        return self.mirror and not (self.twist or self.pattern)

    def aspect_for(self, wanted: float | None, otherwise: float = 1.0) -> float:
        """The shape of a picture with this symmetry."""
        group = self.group
        return (group and group.aspect) or wanted or (group and group.usual_aspect) or otherwise

    def _mirrored(self, value: Value) -> Value:
        if not self.mirror:
            return value
        return soft_abs(value, self.softness) if self.softness else abs(value)

    def fold(self, point: Phasor, aspect: float, *, scattered: bool = False) -> Plane:
        """A `scattered` pattern's motifs each see a plane of their own, out to d = 1."""
        if group := self.group:
            half = half_size(aspect)
            if not scattered:
                return Plane(*waved(group, point, half))
            point = from_motif(group, point, half) * (1 / motif_radius(group, half))
        elif self.pattern:
            return _tile(point, aspect)
        if self.folds == 1:
            return Plane(self._mirrored(point.real), point.imag, abs(point))
        upright = Phasor(-point.imag, point.real)
        folded = harmonic(twist(upright, self.twist) if self.twist else upright, self.folds)
        return Plane(folded.real, self._mirrored(folded.imag), abs(point))


def _tile(point: Phasor, aspect: float) -> Plane:
    half = half_size(aspect)
    across, down = point.real * (math.pi / half.real), point.imag * (math.pi / half.imag)
    cos_across, cos_down = cos(across), cos(down)
    # Mixing the two axes keeps the tile from being a mere mirror image of its own half.
    return Plane(
        0.6 * sin(across) + 0.3 * cos_down,
        0.6 * sin(down) - 0.3 * cos_across,
        0.7 - 0.3 * cos_across - 0.3 * cos_down,
    )


NONE = Symmetry()
