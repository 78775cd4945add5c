"""Lets through only those changes of parts that show, and that keep the picture whole."""

import random
from collections.abc import Iterator
from functools import cached_property

from cppn.evolution.growth import framing, scenery
from cppn.evolution.growth.evenness import EVEN, unevenness
from cppn.evolution.growth.growing import showing
from cppn.evolution.growth.scenes import FEWEST_PARTS
from cppn.evolution.growth.sprouting import Sprouter
from cppn.evolution.growth.tending import Tender
from cppn.evolution.growth.terrain import Terrain, can_be_mapped
from cppn.evolution.judging.scoring import Candidate
from cppn.evolution.options import Options
from cppn.media import MEDIA
from cppn.model.genome import Genome

_PLAIN_CHANGE = 0.065  # between thumbnails
_FAINTEST = 0.55  # of that, for a child that is taken for want of a better
_FEW_PARTS = 8
_BOLDER = 1.4
_DIN = 0.3  # see `Terrain.busyness`
_BARELY_SHOWN = 0.07  # see `showing`


class Nursery:
    """For the children of one picture."""

    def __init__(
        self, genome: Genome, options: Options, rng: random.Random, parents: tuple[int, ...] = ()
    ) -> None:
        self.genome, self._options, self._rng, self._parents = genome, options, rng, parents

    @cached_property
    def _reframes(self) -> bool:
        return not self._options.is_focused and framing.can_reframe(self.genome)

    @cached_property
    def sprouter(self) -> Sprouter:
        return Sprouter(self.genome, self._options, self._rng, keeps_frame=not self._reframes)

    @cached_property
    def tender(self) -> Tender:
        return Tender(self.sprouter, self._options, self._rng)

    @cached_property
    def _most_uneven(self) -> float:
        return unevenness(self.genome) + EVEN

    def settled(self, child: Genome | None, *, nearer: bool = False) -> Genome | None:
        """In its frame. None if it has broken the chosen symmetry, or outgrown the medium."""
        if child is None or not MEDIA[self._options.medium].has_room_for(child):
            return None
        if self._options.symmetry != "any" and unevenness(child) > self._most_uneven:
            return None
        if (child.parts or self.genome.parts) and child.is_figure and self._reframes:
            return framing.reframed(child, nearer=nearer)
        return child

    def _candidate(self, child: Genome | None, *, nearer: bool = False) -> Candidate | None:
        settled = self.settled(child, nearer=nearer)
        return Candidate(settled, self._parents) if settled else None

    def grown(self) -> Candidate | None:
        """With a merit of 1 if its new part shows well, and under 0 if that hardly shows."""
        if child := self._candidate(self.sprouter.any_child()):
            before = Candidate(self.genome, close_up=child.genome.frame)
            child.merit = (showing(child, before) - _BARELY_SHOWN) / (1 - _BARELY_SHOWN)
        return child

    def grown_anywhere(self) -> Candidate | None:
        return self._candidate(self.sprouter.anywhere_in_view())

    def varied(self, boldness: float) -> Iterator[Candidate]:
        """One or two. The second is only made if the first changes less than was asked for."""
        wanted, faint = _PLAIN_CHANGE * min(boldness, 1), []
        wanted /= max(len(self.genome.family) / _FEW_PARTS, 1)  # each is then less of the picture
        for bolder in (1, _BOLDER):
            if child := self._candidate(self.tender.varied(bolder * boldness), nearer=True):
                child.merit = child.distance(Candidate(self.genome, close_up=child.genome.frame))
                if child.merit > wanted:
                    yield child
                    return
                faint.append(child)
        yield from (each for each in faint if each.merit > _FAINTEST * wanted)

    @cached_property
    def din(self) -> float:
        """From 0 to 1: how loudly a picture that fills its frame competes with its parts."""
        genome = self.genome
        if not genome.parts or genome.figure or genome.symmetry.pattern or genome.style.direct:
            return 0.0
        if not can_be_mapped(genome):
            return 0.0
        return min(Terrain(genome.alone, keeps_frame=True).busyness / _DIN, 1)

    def hushed(self) -> Candidate | None:
        """Or if its ground is bare already, with its own network showing again."""
        if self.genome.is_bare:
            return self._candidate(scenery.awakened(self.genome, self._options, self._rng))
        return self._candidate(scenery.hushed(self.genome, self._options, self._rng))

    @property
    def own_share(self) -> float:
        """How much of what shows of a figure is its own network."""
        perches = self.sprouter.perches
        return perches[0].terrain.own_share if perches else 1.0

    def simplified(self) -> Candidate | None:
        fewest = FEWEST_PARTS if self._options.layout == "scene" else 0
        return self._candidate(self.tender.simplified(fewest), nearer=True)
