"""One moment of a moving picture."""

from threading import Event
from typing import NamedTuple, Protocol

import numpy as np

from cppn.model.genome import Genome
from cppn.rendering import Pixels, render


class Frame(NamedTuple):
    genome: Genome
    overlay: Genome | None = None
    """Mixed in by `share`. Usually the same forms in another colouring."""
    share: float = 0.0

    def draw(
        self,
        width: int,
        height: int,
        samples: int = 1,
        *,
        threads: int | None = None,
        cancel: Event | None = None,
    ) -> Pixels:
        pixels = render(self.genome, width, height, samples, threads=threads, cancel=cancel)
        if self.overlay is None:
            return pixels
        over = render(self.overlay, width, height, samples, threads=threads, cancel=cancel)
        share = np.uint16(round(256 * self.share))
        return ((pixels * (256 - share) + over * share + 128) // 256).astype(np.uint8)


class Motion(Protocol):
    @property
    def loops(self) -> bool:
        """Whether time 1 is time 0 again."""

    @property
    def seconds(self) -> float:
        """How long it should last, unless the user says otherwise."""

    def at(self, time: float) -> Frame:
        """`time` runs from 0 to 1."""
