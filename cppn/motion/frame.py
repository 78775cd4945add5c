"""One moment of a moving picture."""

from threading import Event
from typing import NamedTuple, Protocol

from cppn.maths import mix
from cppn.model.genome import Genome
from cppn.rendering import Pixels, Raster
from cppn.rendering.composite import Drawable
from cppn.rendering.renderer import draw
from cppn.rendering.scene.flattening import on_paper, scene_between
from cppn.rendering.scene.lowering import lower, lower_scene


class Frame(NamedTuple):
    genome: Genome
    time: float = 0.0
    """In the genome's own loop, from 0 to 1."""
    other: Genome | None = None
    """In a morph, the picture that it is `share` of the way to."""
    share: float = 0.0

    def tape(self, *, alpha: bool = False) -> Drawable:
        if self.other is not None:
            scene = scene_between(self.genome, self.other, self.share)
            material = mix(self.genome.material, self.other.material, self.share)
            sheet = self.genome.alone.but(material=material)
            return lower_scene(on_paper(scene, sheet, alpha=alpha), alpha)
        return lower(self.genome, alpha, self.time % 1 or None)

    def draw(
        self,
        width: int,
        height: int,
        samples: int | None = 1,
        *,
        alpha: bool = False,
        threads: int | None = None,
        cancel: Event | None = None,
    ) -> Pixels:
        return draw(
            self.tape(alpha=alpha),
            Raster(width, height, samples),
            threads=threads,
            cancel=cancel,
        )


class Film(Protocol):
    @property
    def loops(self) -> bool:
        """Whether time 1 is time 0 again."""

    @property
    def seconds(self) -> float:
        """How long it should last, unless the user says otherwise."""

    @property
    def bpm(self) -> float | None:
        """If its length is counted in beats."""

    @property
    def aspect(self) -> float: ...

    def at(self, time: float) -> Frame:
        """`time` runs from 0 to 1."""
