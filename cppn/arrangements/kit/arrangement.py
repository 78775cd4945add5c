"""How an arrangement describes itself."""

import math
import random
from collections.abc import Callable, Mapping
from dataclasses import KW_ONLY, dataclass, field
from enum import Enum
from typing import Literal, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit.copies import Copies, Points
from cppn.arrangements.kit.site import Host
from cppn.maths import Phasor, Value
from cppn.styles.kit import StyleParameter

Lies = Literal["behind", "inside", "before"]
FINISH = ("width", "rim", "variety")
"""The parameters that say how each copy looks. The rest say where copies go."""


def finish(*, width: float, rim: float, variety: float | None) -> tuple[StyleParameter, ...]:
    """With these usual values. Copies that must match have no variety."""
    parameters = [
        StyleParameter("width", "Makes each copy wider, without lengthening it", 0.15, 1.5, width),
        StyleParameter(
            "rim", "Thickens the dark edge that parts one copy from the next", 0, 0.2, rim
        ),
    ]
    if variety is not None:
        parameters.append(
            StyleParameter(
                "variety", "Makes the copies differ more in pattern and colour", 0, 1, variety
            )
        )
    return tuple(parameters)


def lattice(
    spacing: complex, reach: complex, turned: complex = 1
) -> tuple[Points, NDArray[np.int_], NDArray[np.int_]]:
    """Points in offset rows that lie within ±reach once turned, and their columns and rows."""
    across, down = (math.ceil(abs(reach) / each) for each in (spacing.real, spacing.imag))
    rows, columns = (each.ravel() for each in np.mgrid[-down : down + 1, -across : across + 1])
    points = (columns + rows % 2 / 2) * spacing.real + 1j * rows * spacing.imag
    lying = points * turned
    within = (np.abs(lying.real) <= reach.real) & (np.abs(lying.imag) <= reach.imag)
    return points[within], columns[within], rows[within]


def lattice_count(spacing: complex, reach: complex) -> int:
    """At least as many as `lattice` gives."""
    slack = abs(spacing)
    return math.ceil(4 * (reach.real + slack) * (reach.imag + slack) / spacing.real / spacing.imag)


class Cut(NamedTuple):
    """A shape that an arrangement cuts from a picture that has no figure."""

    point: Phasor
    """Where the picture is read, in the copy's own frame."""
    outline: Value
    """Above 0 inside the shape, and about the distance to its edge."""
    softness: float = 0.0
    """In a shaded style, over how much of `outline` it fades out."""
    haze: Value = 0.0
    """In a shaded style, how far it has faded into the ground."""


@dataclass(frozen=True)
class Suggestion:
    """Somewhere that suits a new part, in the terms of `Part`."""

    place: complex = 0j
    size: float = 1.0
    turn: float = 0.0
    lies: Lies = "before"
    values: Mapping[str, float] = field(default_factory=dict)
    """For any parameters that are not to be left to chance."""


class Odds(NamedTuple):
    """How often growth tries an arrangement, on each kind of host."""

    figure: float = 1.0
    rosette: float = 1.0
    """One that has folds."""
    field: float = 1.0
    """One that has no outline."""

    def on(self, host: Host) -> float:
        if host.folds > 1:
            return self.rosette
        return self.figure if host.has_outline else self.field


class ArrangementGroup(Enum):
    """The headings under which arrangements are offered, in order."""

    FEW = "One or a few"
    ROUND = "Round a centre"
    SPROUTING = "Sprouting"
    ALL_OVER = "All over"


@dataclass(frozen=True)
class Arrangement:
    name: str
    summary: str
    place: Callable[..., Copies]
    """Takes a `Site`, and by name each parameter but those of `finish`."""
    parameters: tuple[StyleParameter, ...]
    _: KW_ONLY
    group: ArrangementGroup
    most: Callable[..., int]
    """The most copies and stems that it can give. It takes the host's `room`, and the same."""
    suggest: Callable[[Host, random.Random], Suggestion]
    odds: Odds = field(default_factory=Odds)
    twins: Literal["none", "whole", "spread"] = "whole"
    """Under a symmetric host: it stands alone; or is repeated whole; or its copies are spread over
    the host, so those in one sector are repeated. A pattern repeats every part."""
    is_endless: bool = False
    """Whether its copies go on as far as its host does."""
    is_rooted: bool = False
    """Whether its place is its foot, and not its heart."""
    is_paired: bool = False
    """Whether it is mirrored about its host's middle, whatever the host's symmetry."""
    clings: bool = False
    """Whether its place is measured to the host's outline, so that it stays on that."""
    cut: Callable[..., Cut] | None = None
    """For a picture with no figure, which is otherwise cut to a disc. It takes a function from a
    point to the fields, a point, the copy's `along`, and the parameters."""
    cut_top: Callable[..., float] | None = None
    """From the parameters, the highest that the cut shape reaches. Above it, nothing is run."""
    cuts_figures: bool = False
    """Whether a picture that has a figure is cut too, as if it had none."""
    motion: str = "sway"
    """The kind that suits it."""

    def values(self, positions: tuple[tuple[str, float], ...]) -> dict[str, float]:
        """Of the parameters that say where copies go."""
        pairs = zip(self.parameters, positions, strict=True)
        return {each.name: each.value(at) for each, (name, at) in pairs if name not in FINISH}

    def finish(self, positions: tuple[tuple[str, float], ...]) -> dict[str, float]:
        pairs = zip(self.parameters, positions, strict=True)
        given = {each.name: each.value(at) for each, (name, at) in pairs if name in FINISH}
        return {"width": 1.0, "rim": 0.0, "variety": 0.0} | given
