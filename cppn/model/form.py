"""What gives a picture its fields: a network, with its levels, pulls, patches and figure."""

import cmath
import math
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from functools import cached_property
from typing import NamedTuple, Self

import numpy as np

from cppn.errors import GenomeError
from cppn.maths import Phasor, Value, gaussian, length, minimum, mix, tanh
from cppn.maths.graph import shared
from cppn.model.network import Node, ancestors, check_size, index_of
from cppn.model.outline import Outline
from cppn.model.records import Record, settle_numbers, settled_share
from cppn.model.symmetry import Plane

MOST_PULLS = 32
MOST_PATCHES = 128
FIGURE_REACH = 2.0
"""No figure goes beyond its ellipse made this many times larger."""
DRAWING_SIZE = 1.55
"""A drawn figure just fits its ellipse made this many times larger."""
_LEAST_SIZE = 1e-6
_STRAYING = 0.4  # of a drawing's shorter half-side, at a freedom of 1
_FIGURE_MEAN, _FIGURE_DEVIATION = 0.3, 0.22  # over the inside of a typical figure


class Level(NamedTuple):
    """An output's field is gain × its node's real part + offset."""

    gain: float = 1.0
    offset: float = 0.0

    def settled(self) -> "Level":
        if not all(map(math.isfinite, self)):
            raise GenomeError("an output's gain or offset is not a finite number")
        return Level(float(self.gain) + 0.0, float(self.offset) + 0.0)


@dataclass(frozen=True)
class Pull:
    """Around (x, y) on the folded plane, the network is shown what lies (dx, dy, dd) away."""

    x: float
    y: float
    dx: float
    dy: float
    dd: float
    radius: float
    pose: bool = False
    """Whether breeding made it, and so may change it."""

    def __post_init__(self) -> None:
        settle_numbers("pull", self)
        if self.radius < _LEAST_SIZE:
            raise GenomeError("a pull's radius is out of range: it must be above 0")

    def faded(self, share: float) -> Self:
        return replace(self, dx=share * self.dx, dy=share * self.dy, dd=share * self.dd)

    def applied(self, plane: Plane) -> Plane:
        x, y = shared(plane.x), shared(plane.y)
        share = gaussian(length(x - self.x, y - self.y) / self.radius)
        return Plane(x + self.dx * share, y + self.dy * share, plane.d + self.dd * share)


@dataclass(frozen=True)
class Patch:
    """An ellipse of the network's plane, across which the fields run smoothly from rim to rim."""

    x: float
    y: float
    width: float
    """Half the ellipse's, as is the height."""
    height: float
    turn: float = 0.0
    """In radians."""
    dd: float = 0.0
    """How far d is from the distance to the centre there, as it is in a pattern."""
    curved: bool = False
    """Whether it bends round the centre, as in a rosette. Its height is then in radians."""
    strength: float = 1.0
    link: bool = False
    """Whether it is one of a chain along a streak, which runs out through the ends of its width."""

    def __post_init__(self) -> None:
        settle_numbers("patch", self)
        if not 0 <= self.strength <= 1:
            raise GenomeError("a patch's strength is out of range: use 0 to 1")
        if min(self.width, self.height) < _LEAST_SIZE:
            raise GenomeError("a patch's size is out of range: it must be above 0")

    def faded(self, share: float) -> Self:
        return replace(self, strength=share * self.strength)

    def within(self, plane: Plane) -> Phasor:
        """Coordinates in which it is the unit disc."""
        if self.curved:
            centre, point = complex(self.x, self.y), Phasor(plane.x, plane.y)
            around = math.tau * ((point * -centre.conjugate()).turns - 0.5)
            return Phasor((abs(point) - abs(centre)) / self.width, around / self.height)
        turned = Phasor(plane.x - self.x, plane.y - self.y) * cmath.rect(1, -self.turn)
        return Phasor(shared(turned.real / self.width), shared(turned.imag / self.height))

    def plane_at(self, within: Value) -> Plane:
        """The other way, for complex numbers."""
        centre, along, across = (
            complex(self.x, self.y),
            self.width * within.real,
            self.height * within.imag,
        )
        if self.curved:
            point = np.maximum(abs(centre) + along, 0) * np.exp(1j * (cmath.phase(centre) + across))
        else:
            point = centre + (along + 1j * across) * cmath.rect(1, self.turn)
        return Plane(point.real, point.imag, abs(point) + self.dd)


@dataclass(frozen=True)
class Figure:
    """One motif on the ground: an ellipse or a drawn outline, which a node reshapes."""

    node: str
    level: Level = Level()
    x: float = 0.0
    y: float = 0.0
    width: float = 0.6
    """Half the ellipse's, as is the height."""
    height: float = 0.6
    freedom: float = 0.35
    """At 0 it is the ellipse, or the drawn outline exactly. At 1, an ellipse has given way to where
    the node's field is above 0, and a drawn outline is far astray."""
    follow: float = 0.0
    """How much the first field gives way to the figure, so that its contours echo the outline."""
    is_drawn: bool = False
    """Whether it came of a sketch, so that breeding leaves its size and place alone."""
    outline: Outline | None = None
    """On the folded plane. The ellipse then only says where it is, and how large."""

    @classmethod
    def of(cls, outline: Outline, follow: float = 0.0) -> Self:
        figure = cls("bias", is_drawn=True, outline=outline).exact(follow)
        return figure.around(outline.centre, outline.half_size)

    def exact(self, follow: float = 0.0) -> Self:
        """Just its outline or its ellipse, which no node reshapes."""
        return replace(self, node="bias", level=Level(0, 0), freedom=0, follow=follow)

    def around(self, centre: complex, half_size: complex) -> Self:
        """For a drawing that fills this box."""
        half = half_size / DRAWING_SIZE
        x, y, width, height = (round(n, 6) for z in (centre, half) for n in (z.real, z.imag))
        return replace(self, x=x, y=y, width=width, height=height)

    def __post_init__(self) -> None:
        settle_numbers("figure", self)
        object.__setattr__(self, "level", Level(*self.level).settled())
        if min(self.width, self.height) < _LEAST_SIZE:
            raise GenomeError("the figure's size is out of range: it must be above 0")
        if not (0 <= self.freedom <= 1 and 0 <= self.follow <= 1):
            raise GenomeError("the figure's freedom or follow is out of range: use 0 to 1")

    @property
    def extent(self) -> float:
        """How far from the plane's centre it is likely to go."""
        if self.outline:
            return abs(self.outline.centre) + abs(self.outline.half_size) + self.straying
        growth = DRAWING_SIZE if self.is_drawn else min(1 / (1 - self.freedom), FIGURE_REACH)
        return math.hypot(self.x, self.y) + growth * max(self.width, self.height)

    @property
    def straying(self) -> float:
        """How far its node can move a drawn outline."""
        return _STRAYING * self.freedom * DRAWING_SIZE * min(self.width, self.height)

    def reach(self, plane: Plane) -> Value:
        """0 at the ellipse's centre, and 1 on its edge."""
        return length((plane.x - self.x) / self.width, (plane.y - self.y) / self.height)

    def field(self, signal: Value, plane: Plane) -> Value:
        """Above 0 inside the figure, given its node's signal."""
        swell = tanh(self.level.gain * signal + self.level.offset)
        if self.outline:
            distance = self.outline.distance_at(plane.x, plane.y)
            return (distance + self.straying * swell) / self.outline.depth
        reach = self.reach(plane)
        field = mix(1 - reach, swell, self.freedom)
        return minimum(field, FIGURE_REACH - reach) if self.freedom > 0.5 else field

    def followed(self, first_field: Value, figure: Value) -> Value:
        return shared(mix(first_field, (figure - _FIGURE_MEAN) / _FIGURE_DEVIATION, self.follow))


NOWHERE = Figure("bias", Level(0, -9), freedom=1, is_drawn=True)
"""A figure with no inside, which every style leaves as ground."""


@dataclass(frozen=True, eq=False)
class Form(Record):
    """Nodes are kept in one canonical order, sources first and dead nodes last, so that equal
    networks compare equal and draw the same bytes."""

    nodes: tuple[Node, ...]
    outputs: tuple[str, ...]
    levels: tuple[Level, ...] = ()
    pulls: tuple[Pull, ...] = ()
    patches: tuple[Patch, ...] = ()
    figure: Figure | None = None
    turbulence: float = 0.0
    """From 0 to 1: how much of it is churned into fine detail, and how strongly."""
    live_count: int = field(init=False, repr=False)
    link_count: int = field(init=False, repr=False)

    def __post_init__(self) -> None:
        link_count = sum([len(node.inputs) for node in self.nodes])
        check_size(len(self.nodes), link_count)
        if len(self.pulls) > MOST_PULLS:
            raise GenomeError(f"too many pulls: the limit is {MOST_PULLS}")
        if len(self.patches) > MOST_PATCHES:
            raise GenomeError(f"too many erasures: they can take {MOST_PATCHES} ellipses")
        by_id = index_of(self.nodes)
        live = nodes = ancestors(by_id, self.roots)
        if len(live) < len(by_id):
            nodes = ancestors(by_id, (*self.roots, *sorted(by_id)))
        levels = [Level(*each).settled() for each in self.levels[: len(self.outputs)]]
        self.settle(
            nodes=tuple(nodes),
            outputs=tuple(self.outputs),
            levels=(*levels, *[Level()] * (len(self.outputs) - len(levels))),
            pulls=tuple(self.pulls),
            patches=tuple(self.patches),
            turbulence=settled_share("turbulence", self.turbulence),
            live_count=len(live),
            link_count=link_count,
        )

    @cached_property
    def by_id(self) -> Mapping[str, Node]:
        return {node.id: node for node in self.nodes}

    @property
    def roots(self) -> tuple[str, ...]:
        """The outputs, and then the figure's node if there is one."""
        return (*self.outputs, self.figure.node) if self.figure else tuple(self.outputs)
