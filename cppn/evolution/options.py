"""What a user can ask of breeding."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

from cppn.errors import OptionError, require_range
from cppn.model.activations import FUNCTIONS
from cppn.model.color import Palette
from cppn.model.symmetry import Symmetry

MAX_COUNT = 1000
Change = Literal["both", "shape", "color"]


def _names(text: str) -> frozenset[str]:
    return frozenset(text.split())


PRESETS = {
    "Everything": frozenset(FUNCTIONS),
    "Smooth": _names("sin cos tanh bipolar_sigmoid gaussian bipolar_gaussian identity cdbp twist"),
    "Geometric": _names("ramp step spike abs identity inverse mvn harmonic"),
    "Phasor": _names("mvn cdbp harmonic twist tanh sin identity"),
    "Classic Picbreeder": _names("sin cos bipolar_sigmoid bipolar_gaussian identity"),
}


def functions_named(text: str) -> frozenset[str]:
    """All that a list of presets and functions names, such as `smooth,mvn`."""
    presets = {
        key.lower(): names for name, names in PRESETS.items() for key in (name, name.split()[0])
    }
    words = filter(None, (word.strip().lower() for word in text.split(",")))
    return frozenset(name for word in words for name in presets.get(word, [word]))


class Region(NamedTuple):
    """The ellipse that fits a box. Edges are fractions of the picture's width and height."""

    left: float
    top: float
    right: float
    bottom: float


@dataclass(frozen=True, kw_only=True)
class Options:
    strength: float = 0.5
    """How different children look from their parents: 0 is a touch-up, and 1 a leap."""
    change: Change = "both"
    functions: frozenset[str] = PRESETS["Everything"]
    """The functions that new nodes may have."""
    symmetry: str = "any"
    """`any` lets evolution choose. Otherwise see `Symmetry.parse`."""
    aspect: float = 1.0
    """Width over height of the final work."""
    palette: Palette | None = None
    """Lock every child to this palette."""
    keep: Region | None = None
    """Leave this part of the parent as it is."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "functions", frozenset(self.functions))
        require_range("strength", self.strength, 0, 1)
        require_range("aspect", self.aspect, 0.125, 8)
        if self.change not in ("both", "shape", "color"):
            raise OptionError(f"change must be both, shape or color, not {self.change!r}")
        if self.change == "color" and self.palette is not None:
            raise OptionError("colour cannot be the only change while the palette is locked")
        if unknown := self.functions - FUNCTIONS.keys():
            raise OptionError(f"unknown function {min(unknown)!r}: use {', '.join(FUNCTIONS)}")
        if not self.functions:
            raise OptionError("functions must name at least one function")
        if self.keep is not None:
            left, top, right, bottom = self.keep
            if not (0 <= left < right <= 1 and 0 <= top < bottom <= 1):
                raise OptionError("keep must be left, top, right, bottom, each from 0 to 1")
        self.chosen_symmetry()

    def chosen_symmetry(self) -> Symmetry | None:
        return None if self.symmetry == "any" else Symmetry.parse(self.symmetry, self.aspect)

    @property
    def changes_shape(self) -> bool:
        return self.change != "color"

    @property
    def changes_color(self) -> bool:
        return self.change != "shape" and self.palette is None


DEFAULTS = Options()
