"""What a genome holds besides its own form: parts, and the areas that were kept or changed."""

import math
from collections.abc import Iterable
from dataclasses import KW_ONLY, dataclass, replace
from functools import lru_cache
from numbers import Integral
from typing import TYPE_CHECKING, Self, get_args

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Arrangement, Lies
from cppn.errors import GenomeError, quoted
from cppn.model.canvas import Canvas
from cppn.model.form import Patch
from cppn.model.records import settle_numbers, settled_positions
from cppn.model.twins import room_of

if TYPE_CHECKING:
    from cppn.model.genome import Genome

MOST_PARTS = 64
"""In a whole picture, areas included."""
MOST_DEPTH = 6
MOST_COPIES = 250_000
MOST_WITH_AREAS = 600_000
"""An area draws parts a second time, and the fullest picture must have room for one."""
SIZE_RANGE = (1e-4, 1e4)
FARTHEST = 1e6
MOST_CLEARING = 1.0


def size_in_range(size: float) -> float:
    return min(max(round(float(size), 4), SIZE_RANGE[0]), SIZE_RANGE[1])


def check_tree(parts: int, depth: int) -> None:
    if parts > MOST_PARTS:
        raise GenomeError(f"too many parts: the limit is {MOST_PARTS}")
    if depth > MOST_DEPTH:
        raise GenomeError(f"parts lie too deep within parts: the limit is {MOST_DEPTH} levels")


def check_copies(of_parts: int, with_areas: int) -> None:
    for copies, most in ((of_parts, MOST_COPIES), (with_areas, MOST_WITH_AREAS)):
        if copies > most:
            raise GenomeError(
                f"too many copies: there could be {copies:,}, and the limit is {most:,}"
            )


@lru_cache(maxsize=1024)
def _most_copies(name: str, positions: tuple[tuple[str, float], ...], room: complex) -> int:
    return ARRANGEMENTS[name].most(room, **ARRANGEMENTS[name].values(positions))


@dataclass(frozen=True)
class Part:
    genome: "Genome"
    arrangement: str = "one"
    """Its name."""
    _: KW_ONLY
    parameters: tuple[tuple[str, float], ...] = ()
    """The arrangement's, as positions from 0 to 1."""
    x: float = 0.0
    y: float = 0.0
    """From the centre of the host's figure, in its radii. With no figure, on the host's plane."""
    size: float = 1.0
    turn: float = 0.0
    """Clockwise, in degrees."""
    lies: Lies = "before"
    seed: int = 0
    """For what the arrangement leaves to chance. It also tells a part's kin, in any child."""
    held: bool = False
    """Whether it neither breeds nor moves."""
    hidden: bool = False
    clearing: float = 0.0
    """For a drawn outline: how wide a berth the marks behind it give it, on its own plane."""
    halo: float = 0.0
    """Likewise: how wide a band of bare ground lies round it, over whatever is behind."""

    def __post_init__(self) -> None:
        if self.arrangement not in ARRANGEMENTS:
            known = ", ".join(ARRANGEMENTS)
            raise GenomeError(f"unknown arrangement {quoted(str(self.arrangement))}: use {known}")
        settle_numbers("part", self)
        if not SIZE_RANGE[0] <= self.size <= SIZE_RANGE[1]:
            raise GenomeError(f"a part's size = {self.size} is out of range: use 0.0001 to 10,000")
        if math.hypot(self.x, self.y) > FARTHEST:
            raise GenomeError("a part's place is out of range: it is too far from its host")
        for name, width in (("clearing", self.clearing), ("halo", self.halo)):
            if not 0 <= width <= MOST_CLEARING:
                raise GenomeError(f"a part's {name} is out of range: use 0 to {MOST_CLEARING:g}")
        if self.lies not in get_args(Lies):
            raise GenomeError(f"a part lies behind, inside or before, not {quoted(str(self.lies))}")
        if not (isinstance(self.seed, Integral) and 0 <= self.seed < 2**32):
            raise GenomeError("a part's seed is out of range: use a whole number under 2³²")
        object.__setattr__(self, "seed", int(self.seed))
        # Another arrangement's are dropped, so that a part can be given a new one.
        positions = settled_positions(self.rule.parameters, self.parameters)
        if others := dict(self.parameters).keys() - dict(positions).keys():
            self._check_names(others, ARRANGEMENTS.values())
        object.__setattr__(self, "parameters", positions)

    def _check_names(self, names: Iterable[str], rules: Iterable[Arrangement]) -> None:
        if unknown := set(names) - {each.name for rule in rules for each in rule.parameters}:
            raise GenomeError(
                f"the arrangement {self.arrangement} has no parameter {quoted(min(unknown))}"
            )

    @property
    def rule(self) -> Arrangement:
        return ARRANGEMENTS[self.arrangement]

    @property
    def is_title(self) -> bool:
        return bool(self.genome.outline and self.genome.outline.lettering)

    @property
    def is_fixed(self) -> bool:
        """Whether breeding and motion leave it as it is, as they do plain lettering."""
        return self.held or (self.is_title and self.genome.is_plain)

    @property
    def place(self) -> complex:
        return complex(self.x, self.y)

    def most_copies(self, canvas: Canvas) -> int:
        """On a host that has this canvas, before its symmetry repeats them."""
        return _most_copies(self.arrangement, self.parameters, room_of(canvas))

    def at(self, place: complex) -> Self:
        return replace(self, x=round(place.real, 5), y=round(place.imag, 5))

    def with_parameters(self, **positions: float) -> Self:
        self._check_names(positions, [self.rule])
        return replace(self, parameters=(*self.parameters, *positions.items()))


@dataclass(frozen=True)
class Area:
    """An ellipse of the folded plane, in which the host's fields give way to another genome's.

    One eases into the other, so no edge shows. Keep and Change This Area both work by these.
    """

    genome: "Genome"
    ellipse: Patch
    held: bool = False
    """Whether it is being kept. All of that genome's still picture, parts too, is then drawn in
    the ellipse, so nothing that the host does can show there."""
    is_inset: bool = False
    """Whether it eases in within the ellipse, and not around it. It then shows nowhere else."""

    FEATHER = 1.5
    """How many times further out it ends than it begins to fade."""
