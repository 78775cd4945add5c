"""What a style is given, and what it may give back besides a plain colour."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple, Protocol

from cppn.maths import Phasor, Value, clamp, if_less, weighted_sum
from cppn.maths.colors import Color, Gradient, from_lab
from cppn.maths.graph import stored

GROUND_INK, MAIN_INK = 0, 1
_GROUND_CLEARANCE = 0.22  # of the gradient


@dataclass(frozen=True)
class Inks:
    """A palette's colours by role. They are numbered: the ground, the main ink, then accents."""

    colors: Sequence[Color]
    srgb: Sequence[Sequence[Value]]
    lab: Sequence[Sequence[Value]]
    lightness: Sequence[float]
    paper: Color
    """The ground's colour, even where the ground itself is to be left clear."""
    gradient: Gradient
    ground_place: float
    """Along the gradient."""

    @property
    def ground(self) -> Color:
        return self.colors[GROUND_INK]

    def accent(self, number: int) -> int:
        """With too few colours they come round again, and with none the main ink stands in."""
        count = len(self.colors) - 2
        return 2 + number % count if count else MAIN_INK

    @property
    def darkest(self) -> int:
        return self.lightness.index(min(self.lightness))

    def cycle(self, length: int, *, with_ground: bool) -> list[int]:
        """Numbers of inks, no two neighbours the same."""
        ring = [*range(2, len(self.colors))]
        ring.insert(1, MAIN_INK)
        if with_ground or len(ring) < 2:
            ring.insert(0, GROUND_INK)
        return [ring[index % len(ring)] for index in range(length)]

    def pick(self, numbers: Sequence[int], level: Value = 0.0, *, opaque: bool = False) -> Color:
        """The ink at numbers[floor(level)]; beyond either end, that end's."""
        colors = [self.paper if opaque and n == GROUND_INK else self.colors[n] for n in numbers]
        channels = zip(*(color[:4] for color in colors), strict=True)
        reached = _reached(level, len(numbers))
        return Color(*(_stepped(values, reached) for values in channels))


def _reached(level: Value, count: int) -> list[Value]:
    level = stored(level) if count > 2 else level
    return [if_less(level, step, 0.0, 1.0) for step in range(1, count)]


def _stepped(values: Sequence[Value], reached: Sequence[Value]) -> Value:
    rises = (after - before for before, after in pairwise(values))
    return values[0] + weighted_sum(
        (1.0, rise * each) for rise, each in zip(rises, reached, strict=True)
    )


class Screens(Protocol):
    """Regular textures and light, arranged so that they keep the picture's symmetry."""

    def grid(self, count: Value) -> Phasor:
        """Coordinates in which cells, about `count` to a unit, are unit squares."""

    def dots(self, count: Value, *, second: bool = False) -> Value:
        """The distance to the nearest dot's centre, in cells. A second screen misses the first."""

    def rulings(self, count: Value, turns: Value) -> Value:
        """Whole along each line."""

    def light(self, turns: Value) -> Phasor:
        """Towards the light, which is `turns` clockwise from the top."""


@dataclass(frozen=True)
class Subject:
    point: Phasor
    pixel: Value
    """The distance between samples, on the plane."""
    inks: Inks
    screens: Screens
    form: Callable[[Phasor], tuple[Sequence[Value], Value]]
    """The fields and the figure at any point."""
    has_figure: bool
    wells: Callable[[], Sequence[Value]] = tuple
    """For a style of marks: how much of this sample shows each well's colour."""

    @cached_property
    def _here(self) -> tuple[Sequence[Value], Value]:
        return self.form(self.point)

    def lab_at(self, place: Value) -> Sequence[Value]:
        """Along the palette. A figure keeps clear of the ground's end, so its outline shows."""
        if self.has_figure and self.inks.ground_place in (0, 1):
            place = clamp(place) * (1 - _GROUND_CLEARANCE)
            place = place + _GROUND_CLEARANCE * (self.inks.ground_place == 0)
        return self.inks.gradient.lab_at(place)

    def color_at(self, place: Value) -> Color:
        return from_lab(self.lab_at(place))

    @property
    def fields(self) -> Sequence[Value]:
        return self._here[0]

    @property
    def figure(self) -> Value:
        """Above 0 inside the figure, and near 1 at its heart. With no figure, 1 everywhere."""
        return self._here[1]


class Layer(NamedTuple):
    cover: Value
    """From 0 to 1, and between them only at an edge."""
    inks: Sequence[int]
    level: Value = 0.0
    """Which of the inks, as in `Inks.pick`."""

    def among(self, values: Sequence[Value]) -> Value:
        """Of a value for each ink, the one for the ink that it lays."""
        return _stepped([values[ink] for ink in self.inks], _reached(self.level, len(self.inks)))


class Flat(NamedTuple):
    """Inks laid on the ground, the last on top."""

    layers: Sequence[Layer]
    translucent: bool = False
    """Whether inks multiply where they overlap, in sRGB. Each layer is then one ink."""
    strokes: Value | None = None
    """For a pen: the last layer's lines run where this is a whole number."""
    apart: bool = False
    """Whether the layers lie side by side, so that their covers add up. Each is then one ink."""


class Surface(NamedTuple):
    color: Color
    height: Value
    """From 0 to 1."""
    tilt: Phasor
    """The normal's part in the picture's plane."""
