"""Films that pass from one picture to the next at an even pace."""

from collections.abc import Sequence

from cppn.errors import OptionError, require_range
from cppn.model.genome import Genome
from cppn.motion.frame import Frame

MOST_HOLD = 0.9
_SECONDS_A_LEG, _QUICKEST_LEG = 2.5, 0.7
_COMFORTABLE_SECONDS, _MOST_SECONDS = 15.0, 120.0


class Morph:
    """Passes through each genome in turn, and if it `loops`, returns to the first."""

    def __init__(self, genomes: Sequence[Genome], *, loops: bool = True, hold: float = 0.0) -> None:
        """`hold` is the share of the time for which it rests on the pictures."""
        if len(genomes) < 2:
            raise OptionError("a morph needs at least two pictures")
        require_range("hold", hold, 0, MOST_HOLD)
        self.genomes, self.loops, self.hold = genomes, loops, hold
        self.aspect = genomes[0 if loops else -1].aspect
        self.bpm: float | None = None
        self._stops = stops = [*genomes, genomes[0]] if loops else list(genomes)
        unhurried = min(_SECONDS_A_LEG * (len(stops) - 1), _COMFORTABLE_SECONDS)
        self.seconds = min(max(unhurried, _QUICKEST_LEG * len(stops)), _MOST_SECONDS)

    def at(self, time: float) -> Frame:
        place = time * (len(self._stops) - 1)
        index = min(int(place), len(self._stops) - 2)
        share = (place - index - self.hold / 2) / (1 - self.hold)
        if not 0 < share < 1:
            return Frame(self._stops[index + (share >= 1)])
        if self.hold:  # having stopped, it must gather speed again
            share = share * share * (3 - 2 * share)
        return Frame(self._stops[index], other=self._stops[index + 1], share=share)
