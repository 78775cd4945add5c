"""How a style describes itself."""

import math
from collections.abc import Callable
from dataclasses import KW_ONLY, dataclass
from enum import Enum
from typing import Literal, NamedTuple

from cppn.maths import Value
from cppn.maths.colors import Color
from cppn.styles.kit.marks import Marks
from cppn.styles.kit.subject import Flat, Inks, Surface

TURN, RADIAN = 360.0, math.degrees(1)
"""In degrees."""


@dataclass(frozen=True)
class StyleParameter:
    """A genome stores its position, from 0 to 1. The style is given a value from low to high."""

    name: str
    tip: str
    """One sentence, for an artist, on what raising it does. The docs repeat it."""
    low: float
    high: float
    usual: float
    _: KW_ONLY
    title: str = ""
    """For the window, where its name would mislead."""
    whole: bool = False
    choices: tuple[str, ...] = ()
    """For a choice among whole values, what each is called."""
    degrees: float | None = None
    """For an angle, how many degrees a value of 1 is."""
    needs: tuple[str, str] | None = None
    """A choice, and which of its `choices` must be taken for this to have any effect."""
    odds: tuple[float, ...] = ()
    """For a choice among whole values, how often evolution takes each."""
    recolors: bool = False
    """Whether it changes the colours, and not the marks."""
    locked: float | None = None
    """The value at which it adds no hue to the palette's, if others do."""
    per_detail: bool = False
    """Whether it counts contours, of which a busy form wants fewer."""

    @property
    def label(self) -> str:
        return self.title or self.name.replace("_", " ").capitalize()

    def position(self, value: float) -> float:
        return round(min(max((value - self.low) / (self.high - self.low), 0.0), 1.0), 4)

    def value(self, position: Value) -> Value:
        value = self.low + position * (self.high - self.low)
        return round(value) if self.whole else value


GROUND = StyleParameter(
    "ground",
    "Chooses the colour that the rest lies on",
    0,
    2,
    0,
    whole=True,
    odds=(6, 3, 1),
    recolors=True,
)
ACCENTS = StyleParameter(
    "accents",
    "Chooses which of the other colours comes first",
    0,
    5,
    0,
    whole=True,
    odds=(1,) * 6,
    recolors=True,
)
LIGHT = StyleParameter(
    "light",
    "Swings the light from the left, over the top, to the right",
    -0.2,
    0.2,
    -0.08,
    degrees=TURN,
)


class Placing(NamedTuple):
    """What a style of marks has besides."""

    place: Callable[..., Marks]
    """Takes a `Sheet`, and by name each of the style's own parameters."""
    tones: Callable[[Inks], list[int]]
    """Which ink is in each tone's well."""
    reach: float
    """The furthest that a mark goes from where it starts, or is changed by what lies there."""
    packs: bool
    """Whether it uses `Sheet.pack`, so that each mark depends on those before it."""
    overlaps: bool
    """Otherwise marks at most abut, and their order does not matter."""
    evenness: float
    """Of marks that share a pixel: at 0 they cover one another by chance, and at 1 they add up."""


class StyleGroup(Enum):
    """The headings under which styles are offered, in order."""

    PRINT = "Print"
    PAINT = "Paint"
    STROKES = "Strokes"
    TILES = "Tiles"
    SURFACES = "Surfaces"
    RAW = "Raw colour"


@dataclass(frozen=True)
class Style:
    name: str
    summary: str
    paint: Callable[..., Color | Flat | Surface]
    """Takes a `Subject`, and by name each parameter but `ground` and `accents`."""
    parameters: tuple[StyleParameter, ...] = ()
    _: KW_ONLY
    group: StyleGroup
    outputs: tuple[str, ...] = ("shape", "second", "third")
    direct: bool = False
    """Whether the outputs are colour channels as they stand, as in files from release 0.1. Other
    styles expect fields that are centred on 0, with a deviation near 1."""
    uses_palette: bool = True
    blends: bool = False
    """Whether it runs along the palette as a gradient, instead of taking its colours singly."""
    flat: bool = False
    """Whether it paints a `Flat`, and so can be printed ink by ink."""
    is_bold: bool = False
    """Whether its shapes are large and few enough to be cut from a sheet."""
    has_strokes: bool = False
    """Whether its `Flat` says where a pen should go."""
    has_surface: bool = False
    """Whether it paints a rounded `Surface`, and so has height and normal maps."""
    has_sheets: bool = False
    """Whether its `Surface` is a stack of level sheets, each of which can be cut or printed."""
    nearest_flat: str = "inks"
    ground: Literal["any", "light", "dark"] = "any"
    draws_figure: bool = False
    """Whether it ends the figure in its own way. Otherwise it is cut out along the outline."""
    overhang: float | None = None
    """If it does: how far outside it may paint, in the figure's field. Beyond is only ground."""
    detail: float = 1.0
    """How busy its new pictures' forms are, relative to the usual."""
    weights: tuple[float, ...] = (1.0, 0.5, 0.3)
    """How much each output shows."""
    clarity: int = 2
    """How well it shows a drawing: 2 fills a shape, 1 leaves gaps, and 0 cuts it into cells."""
    share: float = 1.0
    """How often evolution chooses it."""
    suits_turbulence: bool = False
    placing: Placing | None = None

    @property
    def has_marks(self) -> bool:
        return self.placing is not None

    def parameter(self, name: str) -> StyleParameter | None:
        return next((each for each in self.parameters if each.name == name), None)
