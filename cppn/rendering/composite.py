"""A scene as the compositor takes it: a few tapes, and many copies that each run one of them."""

from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.model.view import View
from cppn.rendering.abi import Output
from cppn.rendering.raster import Pixels, Raster
from cppn.rendering.tape import Tape, room_for

_USUAL_OVERDRAW = 2
_WORK_PER_COPY_TESTED = 0.002  # in steps for each pixel
_OWN_WORK = 20


class Composite(NamedTuple):
    """It stands in for a `Tape` anywhere, and can be sent to another machine too."""

    tapes: tuple[Tape, ...]
    wholes: NDArray[np.int32]
    """`COPY_WHOLES` for each copy, the foremost first."""
    reals: NDArray[np.float32]
    boxes: NDArray[np.float32]
    """On the plane: every copy's left, then top, right and bottom."""
    outputs: int
    kind: Output
    view: View
    paper: tuple[float, ...]
    half_repeat: complex
    steepness: float
    is_even: bool
    time: float = 0.0
    """Of the loop. Marks are carried by this, and not by each copy's own."""
    hides_marks: bool = False
    blots_marks: bool = False
    """Whether each part's marks give way to one even tint, so that only its outline shows."""

    @property
    def steps(self) -> int:
        """About what a pixel costs."""
        longest = max(tape.steps for tape in self.tapes)
        return _USUAL_OVERDRAW * longest + _OWN_WORK + int(_WORK_PER_COPY_TESTED * len(self.wholes))

    @property
    def is_mirrored(self) -> bool:
        return self.is_even and self.view.is_upright

    @property
    def markings(self) -> tuple[Any, ...]:
        return tuple(marking for tape in self.tapes for marking in tape.markings)

    def empty(self, raster: Raster, *shape: int) -> Pixels:
        return room_for(self.kind, self.outputs, raster, shape)


Drawable = Tape | Composite
