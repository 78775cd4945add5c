"""What a sketchbook holds. All of it is immutable, and safe to pass between threads."""

from dataclasses import dataclass, field
from datetime import UTC, datetime
from functools import cached_property
from typing import Literal, NamedTuple

from cppn.errors import require_range
from cppn.evolution.options import DEFAULTS, MAX_COUNT, Options
from cppn.formats import genome_json
from cppn.model.genome import Genome

Role = Literal["new", "parent", "opened", "edited", "blended"]
Action = Literal[
    "start", "breed", "explore", "open", "edit", "sketch", "blend", "styles", "colorways", "combine"
]

THIS_GRID = 0
"""In a `Step`, the generation of a parent that is stored nowhere but in that step."""


class Ref(NamedTuple):
    """Where a picture is stored."""

    generation: int
    place: int


class Picture(NamedTuple):
    genome: Genome
    parents: tuple[Ref, ...] = ()
    role: Role = "new"


@dataclass(frozen=True, kw_only=True)
class Step:
    """A grid that is not stored yet."""

    parent: int | None
    """The grid that was on screen before, to which Undo returns."""
    number: int
    """Rounds of breeding since the last new start, counting that as 1."""
    action: Action
    pictures: tuple[Picture, ...]
    picks: tuple[int, ...] = ()
    options: Options | None = None
    """Those that it was made with. Release 0.1 kept none."""


@dataclass(frozen=True, kw_only=True)
class Generation(Step):
    """A stored grid."""

    id: int

    def ref(self, place: int) -> Ref:
        return Ref(self.id, place)

    @property
    def genomes(self) -> list[Genome]:
        return [picture.genome for picture in self.pictures]


class TreeEntry(NamedTuple):
    """A generation's place in the family tree, without its pictures."""

    id: int
    parent: int | None
    number: int
    action: Action
    cover: int
    """The place of the picture that best stands for it."""
    created: str = ""
    """In UTC, as SQLite writes it."""
    name: str = ""

    @property
    def is_start(self) -> bool:
        """Whether it owes nothing to the grid before it."""
        return self.action in ("start", "sketch") or (self.action == "explore" and self.number == 1)

    @property
    def local_time(self) -> datetime | None:
        """When it was made, or None if the file does not say."""
        try:
            return datetime.fromisoformat(self.created).replace(tzinfo=UTC).astimezone()
        except (ValueError, OverflowError, OSError):
            return None


@dataclass(frozen=True)
class Favourite:
    id: int
    name: str
    source: Ref | None
    digest: bytes
    text: bytes = field(repr=False, compare=False)
    """Its genome's JSON. A long list is quick to read, since few of these are ever decoded."""

    @cached_property
    def genome(self) -> Genome:
        return genome_json.decode(self.text)


@dataclass(frozen=True)
class Settings:
    options: Options = DEFAULTS
    grid_size: int = 20

    def __post_init__(self) -> None:
        require_range("the grid size", self.grid_size, 1, MAX_COUNT)
