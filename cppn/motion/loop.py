"""A picture's own loop."""

from dataclasses import replace

from cppn.model.genome import Genome
from cppn.motion.choosing import motion_of
from cppn.motion.frame import Frame


class Loop:
    """Its stored motion, or if it has none, a flow that suits it."""

    loops = True

    def __init__(self, genome: Genome) -> None:
        self.motion = motion_of(genome)
        self.genome = replace(genome, motion=self.motion)
        self.seconds, self.bpm, self.aspect = self.motion.seconds, self.motion.bpm, genome.aspect

    def at(self, time: float) -> Frame:
        return Frame(self.genome, time)
