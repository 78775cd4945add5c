"""All that a picture's marks depend on. A tape holds this, and not the marks."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from cppn.model.color import DEFAULT_PALETTE
from cppn.model.genome import Genome
from cppn.model.motion import STILL, Motion
from cppn.model.twins import Maps
from cppn.rendering.picture import outline_alone
from cppn.styles.kit import ACCENTS, GROUND, Placing
from cppn.styles.kit.exact import Box

EVERYWHERE = Box(-1e4, -1e4, 1e4, 1e4)
"""Further out, a 32-bit float cannot tell one mark from the next."""

# These are part of the file format.
_BRUSH_KEPT, _BRUSH_SHRUNK, _COARSEST = 0.5, 0.25, 8.0
_DIGITS = 6


class Clearing(NamedTuple):
    """Where marks give way to a drawn outline that lies in front of them."""

    genome: Genome
    """Nothing but that outline, as it is posed."""
    onto: tuple[float, ...]
    """From the marks' plane to its own: the map's top two rows."""
    berth: float
    """On its own plane."""

    @classmethod
    def of(cls, genome: Genome, onto: Maps, berth: float) -> "Clearing":
        return cls(outline_alone(genome), tuple(onto[:2].ravel().round(_DIGITS).tolist()), berth)

    @property
    def map(self) -> Maps:
        return np.array([*self.onto, 0, 0, 1]).reshape(3, 3)

    def seen_from(self, to_plane: Maps) -> "Clearing":
        return self.of(self.genome, self.map @ to_plane, self.berth)


@dataclass(frozen=True)
class Marking:
    genome: Genome
    coarseness: float = 1.0
    """How many times larger than usual its marks are, on its own plane."""
    bounds: Box = EVERYWHERE
    is_cut_out: bool = False
    """Whether they are cut along the outline, as a part's are. Otherwise they stop short of it."""
    motion: Motion = STILL
    clearings: tuple[Clearing, ...] = ()

    @property
    def placing(self) -> Placing:
        placing = self.genome.style.placing
        assert placing is not None
        return placing


def essence_of(genome: Genome) -> Genome:
    """Without what moves no mark, so that a colourway or a new framing places none again."""
    usual = {each.name: 0.0 for each in (GROUND, ACCENTS)}
    return genome.but(
        palette=DEFAULT_PALETTE,
        material=0,
        ink=None,
        view=genome.canvas.within_repeat,
        aspect=genome.aspect if genome.symmetry.pattern else 1.0,
        parameters=tuple((dict(genome.parameters) | usual).items()),
    )


def coarseness_at(scale: float) -> float:
    """A small part is drawn with nearly the same brush as the whole picture."""
    return min(max(_BRUSH_KEPT / scale + _BRUSH_SHRUNK, 1.0), _COARSEST)
