"""A picture's own loop."""

from cppn.model.genome import Genome
from cppn.model.motion import Motion
from cppn.motion.choosing import animated
from cppn.motion.frame import Frame


class Loop:
    """Its stored motion, or if it has none, a flow that suits it."""

    loops = True

    def __init__(self, genome: Genome) -> None:
        self.genome = animated(genome)
        self.motion = self.genome.motion or Motion()
        self.seconds, self.bpm, self.aspect = self.motion.seconds, self.motion.bpm, genome.aspect

    def at(self, time: float) -> Frame:
        return Frame(self.genome, time)
