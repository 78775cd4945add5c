"""What a user can ask of breeding."""

from dataclasses import dataclass, replace
from typing import Literal, NamedTuple, get_args

from cppn.errors import OptionError, quoted, require_range
from cppn.media import MEDIA
from cppn.model.activations import FUNCTIONS
from cppn.model.color import Palette
from cppn.model.symmetry import Symmetry
from cppn.model.tree import as_path
from cppn.model.view import ASPECT_RANGE
from cppn.styles import STYLES

MAX_COUNT = 1000
Change = Literal["both", "shape", "color", "style", "motion", "grow"]
Layout = Literal["any", "full", "figure", "scene"]
Detail = Literal["simpler", "same", "busier"]
Outline = Literal["hold", "vary", "free"]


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

    def check(self, name: str) -> None:
        if not (0 <= self.left < self.right <= 1 and 0 <= self.top < self.bottom <= 1):
            raise OptionError(f"{name} must be left, top, right, bottom, each from 0 to 1")


def _require_one_of(name: str, value: str, choices: tuple[str, ...]) -> None:
    if value not in choices:
        raise OptionError(f"{name} must be one of {', '.join(choices)}, not {quoted(str(value))}")


@dataclass(frozen=True, kw_only=True)
class Options:
    strength: float = 0.5
    """How different children look from their parents: 0 is a touch-up, and 1 a leap."""
    change: Change = "both"
    """`both` lets everything change. With `grow`, each child is its parent with one more part."""
    style: str = "any"
    layout: Layout = "any"
    """`full` fills the frame, and `figure` is one motif on a clean ground. Both start with no
    parts, and a `scene` with several."""
    detail: Detail = "same"
    outline: Outline = "vary"
    """Whether a sketch's shapes stay exactly, vary about the drawing, or drift away from it."""
    functions: frozenset[str] = PRESETS["Everything"]
    """The functions that new nodes may have."""
    symmetry: str = "any"
    """`any` lets evolution choose. Otherwise see `Symmetry.parse`."""
    aspect: float | None = None
    """Width over height of the final work. With none, children keep their parent's."""
    palette: Palette | None = None
    """Lock every child to this palette."""
    keep: Region | None = None
    """Leave this area of the parent as it is."""
    only: Region | None = None
    """Change this area of the parent, and nothing else."""
    part: int | tuple[int, ...] | None = None
    """Change this one of the parent's parts, and nothing else. A tuple leads to a part's part."""
    medium: str = "any"
    """Only pictures that can go there. See `cppn.media.MEDIA`."""

    def __post_init__(self) -> None:
        object.__setattr__(self, "functions", frozenset(self.functions))
        require_range("strength", self.strength, 0, 1)
        if self.aspect is not None:
            require_range("aspect", self.aspect, *ASPECT_RANGE)
        _require_one_of("change", self.change, get_args(Change))
        _require_one_of("style", self.style, ("any", *STYLES))
        _require_one_of("layout", self.layout, get_args(Layout))
        _require_one_of("detail", self.detail, get_args(Detail))
        _require_one_of("outline", self.outline, get_args(Outline))
        if unknown := self.functions - FUNCTIONS.keys():
            raise OptionError(f"unknown function {min(unknown)!r}: use {', '.join(FUNCTIONS)}")
        if not self.functions:
            raise OptionError("functions must name at least one function")
        for name in ("keep", "only"):
            if (edges := getattr(self, name)) is not None:
                object.__setattr__(self, name, Region(*edges))
                Region(*edges).check(name)
        if self.part is not None and not isinstance(self.part, int):
            object.__setattr__(self, "part", as_path(self.part))
        if self.part is not None and not (self.path and min(self.path) >= 0):
            raise OptionError(f"part must count from 0, not be {self.part}")
        if sum(each is not None for each in (self.keep, self.only, self.part)) > 1:
            raise OptionError("only one of keep, only and part can be given")
        _require_one_of("medium", self.medium, tuple(MEDIA))
        if self.style != "any" and not (medium := MEDIA[self.medium]).takes(STYLES[self.style]):
            raise OptionError(
                f"{medium.title.lower()} needs {medium.needs}, and {self.style} is not"
            )
        self.chosen_symmetry()

    def chosen_symmetry(self) -> Symmetry | None:
        return None if self.symmetry == "any" else Symmetry.parse(self.symmetry)

    @property
    def region(self) -> Region | None:
        """The marked area, whichever way it is meant."""
        return self.keep or self.only

    @property
    def path(self) -> tuple[int, ...]:
        """To the part that is being bred."""
        return (self.part,) if isinstance(self.part, int) else self.part or ()

    @property
    def is_focused(self) -> bool:
        """Whether some of the parent must stay exactly as it is."""
        return bool(self.region or self.path)

    def unfocused(self) -> "Options":
        return replace(self, keep=None, only=None, part=None)

    def for_a_part(self) -> "Options":
        """For breeding one as a picture of its own."""
        return replace(self.unfocused(), aspect=None, layout="any", symmetry="any")

    @property
    def changes_shape(self) -> bool:
        return self.change in ("both", "shape")


DEFAULTS = Options()
