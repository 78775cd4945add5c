"""One moment of a moving picture."""

from functools import lru_cache
from threading import Event
from typing import NamedTuple, Protocol

from cppn.maths import Phasor, Value, mix
from cppn.maths.colors import Color
from cppn.model.genome import Genome
from cppn.model.inks import inks_of
from cppn.model.joining import view_between
from cppn.model.motion import Motion
from cppn.rendering import Pixels, Raster, picture
from cppn.rendering.compiler import lower, lower_painter
from cppn.rendering.moving import Moment
from cppn.rendering.renderer import draw
from cppn.rendering.tape import Tape

_REMEMBERED = 128  # more than a grid holds


@lru_cache(maxsize=_REMEMBERED)
def _lower_loop(genome: Genome, alpha: bool) -> Tape:
    def painter(point: Phasor, pixel: Value, time: Value) -> Color:
        return Moment(genome, genome.motion or Motion(), time).paint(point, pixel, alpha=alpha)

    return lower_painter(painter, genome, alpha=alpha)


def _lower_between(first: Genome, second: Genome, share: float, alpha: bool) -> Tape:
    """Both styles paint the same fields, which lie between the two, so edges travel."""

    def painter(point: Phasor, pixel: Value, _: Value) -> Color:
        @lru_cache
        def between(at: Phasor) -> picture.Fields:
            (ours, our_figure), (theirs, their_figure) = (
                picture.fields_at(g, at) for g in (first, second)
            )
            pairs = zip([*ours] * 3, [*theirs] * 3, strict=False)
            return [mix(a, b, share) for a, b in pairs][:3], mix(our_figure, their_figure, share)

        def painted(genome: Genome) -> Color:
            def form(at: Phasor) -> picture.Fields:
                fields, figure = between(at)
                return fields[: len(genome.outputs)], figure

            inks = inks_of(genome.palette, genome.ink_stops, clear_ground=alpha)
            subject = picture.subject_of(genome, point, pixel, inks=inks, form=form)
            return picture.color_of(picture.marks_of(genome, subject), inks)

        return painted(first).towards(painted(second), share)

    tape = lower_painter(painter, first, alpha=alpha)
    view = view_between(first.frame, second.frame, share)
    return tape._replace(view=view, is_even=tape.is_even and second.symmetry.is_even)


class Frame(NamedTuple):
    genome: Genome
    time: float = 0.0
    """In the genome's own loop, from 0 to 1."""
    other: Genome | None = None
    """In a morph, the picture that it is `share` of the way to."""
    share: float = 0.0

    def tape(self, *, alpha: bool = False) -> Tape:
        if self.other is not None:
            return _lower_between(self.genome, self.other, self.share, alpha)
        if self.time % 1:
            return _lower_loop(self.genome, alpha)._replace(time=self.time % 1)
        return lower(self.genome, alpha)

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
