"""Pictures that move: a `Loop` of one genome, or a `Morph` through several."""

from cppn.motion.frame import Frame, Motion
from cppn.motion.loop import Loop
from cppn.motion.morph import Morph

__all__ = ["Frame", "Loop", "Morph", "Motion"]
