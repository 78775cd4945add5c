"""Pictures that move: a `Loop` of one genome, or a `Morph` through several."""

from cppn.model.motion import Motion, Movement
from cppn.motion.frame import Film, Frame
from cppn.motion.loop import Loop
from cppn.motion.morph import Morph

__all__ = ["Film", "Frame", "Loop", "Morph", "Motion", "Movement"]
