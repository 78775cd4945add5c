"""What a shape is given at a point, and what it gives back."""

from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from cppn.maths import Phasor, Value
from cppn.maths.colors import CLEAR, Color
from cppn.model.color import Palette
from cppn.model.inks import inks_of, shades_of
from cppn.styles.kit import Flat, Inks, Layer, Surface


class Inputs(NamedTuple):
    point: Phasor
    pixel: Value
    time: Value = 0.0
    along: Value = 0.5


@dataclass(frozen=True)
class Controls:
    """What a shader's user may set. The knobs and positions are the picture's own genome's."""

    inks: Callable[[Palette, tuple[int, ...]], Inks] = inks_of
    knobs: Mapping[tuple[str, str], Phasor] = field(default_factory=dict)
    positions: Mapping[str, Value] = field(default_factory=dict)


class Sample(NamedTuple):
    painting: Color | Flat | Surface
    inks: Inks
    numbers: tuple[int, ...]
    """For each of its own inks, the picture's number for it."""
    body: Value = 0.0
    """1 where even its ground hides what lies behind."""
    within: Value = 1.0
    """All of it is cut to this."""
    outline: Value = 1.0
    rim: Layer | None = None
    haze: Value = 0.0


@dataclass(frozen=True)
class Inkset:
    """Which stops of the palette a shape takes as its ground, its main ink and its accents."""

    palette: Palette
    own: tuple[int, ...]
    pictures: tuple[int, ...]
    """The whole picture's, which hold all of `own`. Its ground is left clear."""
    is_shaded: bool = False
    """Whether its gradient is the shades of its own ground, and not the palette."""

    @property
    def numbers(self) -> tuple[int, ...]:
        return tuple(map(self.pictures.index, self.own))

    def inks(self, controls: Controls, body: Value) -> Inks:
        inks = controls.inks(self.palette, self.own)
        pairs = zip(inks.colors, self.numbers, strict=True)
        ground, *others = (color if number else CLEAR for color, number in pairs)
        inks = replace(inks, colors=[ground.scaled(body), *others])
        if self.is_shaded:
            return replace(inks, gradient=shades_of(self.palette, self.own[0]), ground_place=0.5)
        return inks

    def turned(self, steps: int, *, keep_ground: bool) -> "Inkset":
        """Each ink moves on round the picture's. The picture's ground stays what it is."""
        fixed = {self.pictures[0], self.own[0]} if keep_ground else {self.pictures[0]}
        ring = [stop for stop in self.pictures if stop not in fixed]
        own = (
            ring[(ring.index(stop) + steps) % len(ring)] if stop in ring else stop
            for stop in self.own
        )
        return replace(self, own=tuple(own))
