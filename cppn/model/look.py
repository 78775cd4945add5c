"""How a form's fields become colour: a style, its parameters and a palette."""

from dataclasses import dataclass
from functools import cached_property

from cppn.errors import GenomeError, quoted
from cppn.model.color import DEFAULT_PALETTE, Palette
from cppn.model.inks import MOST_INKS, nearest_stops, roles, roles_around, stop_of
from cppn.model.records import settled_positions, settled_share
from cppn.styles import STYLES
from cppn.styles.kit import ACCENTS, GROUND, Style, StyleParameter


@dataclass(frozen=True)
class Look:
    mode: str = "palette"
    """The style's name."""
    parameters: tuple[tuple[str, float], ...] = ()
    """Positions from 0 to 1, by name. Any that the style lacks are dropped, and the rest added."""
    palette: Palette = DEFAULT_PALETTE
    material: float = 0.0
    """From 0 to 1: how much the paper and the press show. Only the whole picture's counts."""
    ink: int | None = None
    """For a part with a colour of its own, in any style: that one of the picture's inks."""

    def __post_init__(self) -> None:
        if self.mode not in STYLES:
            raise GenomeError(f"unknown style {quoted(self.mode)}")
        positions = settled_positions(self.style.parameters, self.parameters)
        object.__setattr__(self, "parameters", positions)
        object.__setattr__(self, "material", settled_share("material", self.material))
        if self.ink is not None and self.ink not in range(MOST_INKS):
            raise GenomeError(f"ink = {self.ink} is out of range: use 0 to {MOST_INKS - 1}")

    @property
    def style(self) -> Style:
        return STYLES[self.mode]

    def _choice(self, role: StyleParameter) -> int:
        return int(role.value(dict(self.parameters).get(role.name, 0)))

    @cached_property
    def ink_stops(self) -> tuple[int, ...]:
        """Which of the palette's stops are the ground, the main ink and the accents."""
        return roles(self.palette, self.style.ground, self._choice(GROUND), self._choice(ACCENTS))

    def stops_among(self, pictures: tuple[int, ...]) -> tuple[int, ...]:
        """The same, for a part. It can only take the stops that its picture does."""
        if self.ink is None:
            return nearest_stops(self.palette, self.ink_stops, pictures)
        own = stop_of(self.ink, pictures)
        return roles_around(self.palette, own, pictures, self.style, self._choice(ACCENTS))
