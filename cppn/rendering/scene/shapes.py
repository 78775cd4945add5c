"""What one copy draws, on its own plane. Written with `cppn.maths`, as a whole picture is."""

import math
from collections.abc import Callable
from dataclasses import dataclass, replace
from functools import cache, partial
from itertools import cycle, islice

from cppn.arrangements import ARRANGEMENTS
from cppn.arrangements.kit import Cut
from cppn.maths import Phasor, Value, clamp, ease, length, minimum, mix
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.motion import Motion
from cppn.rendering import picture
from cppn.rendering.areas import from_heart, with_areas
from cppn.rendering.marks.marking import EVERYWHERE, Clearing, Marking, coarseness_at, essence_of
from cppn.rendering.marks.tables import wells_of
from cppn.rendering.moving import Moment
from cppn.rendering.picture import Fields
from cppn.rendering.scene.hosts import extent_of
from cppn.rendering.scene.material import Paper
from cppn.rendering.scene.samples import Controls, Inkset, Inputs, Sample
from cppn.styles.kit import MAIN_INK, Flat, Inks, Layer, edge, inside
from cppn.styles.kit.exact import Box

# These are part of the file format.
_FIELD_SHIFT = 2.0  # in deviations, from the first copy to the last, at a variety of 1
_OUTLINE_SLOPE = 0.8  # of a typical figure's field, over one radius
_STEM_TAPER = 0.05
_PAST_A_DISC = 1.3

FormAt = Callable[[Phasor], Fields]


@dataclass(frozen=True)
class Finish:
    """What an arrangement does to each copy."""

    rim: float
    variety: float
    cut: tuple[str, tuple[tuple[str, float], ...]] | None
    """For a picture with no figure, the arrangement that cuts it, and its values."""
    scale: float = 1.0
    """Roughly how large the copies' plane is drawn, in the steps of `stepped_scale`."""


def stepped_scale(scale: float) -> float:
    """So that a small change of a part's size moves none of its marks, and traces nothing again."""
    halves = round(2 * math.log2(max(scale, 1e-6)))
    return float(2.0 ** (halves // 2) * (1.5 if halves % 2 else 1))


def own_frame(genome: Genome) -> tuple[complex, float]:
    """The centre and the radius of what a part shows of its plane."""
    if genome.figure and genome.is_figure:
        return extent_of(genome.figure, genome)
    return genome.frame.centre, 1 / genome.frame.zoom


@dataclass(frozen=True)
class Body:
    """One genome's own picture."""

    genome: Genome
    inkset: Inkset
    motion: Motion
    finish: Finish | None = None
    """None for the picture's own genome."""
    slip: float = 0.0
    """How far out of register its accents are printed, on its own plane."""
    clearings: tuple[Clearing, ...] = ()
    """In its marks."""

    def turned(self, steps: int) -> "Body":
        style = self.genome.style
        if not steps or style.blends or style.direct:
            return self
        return replace(self, inkset=self.inkset.turned(steps, keep_ground=style.ground != "any"))

    def _moment(self, inputs: Inputs, controls: Controls) -> Moment:
        knobs = None if self.finish else controls.knobs
        return Moment(self.genome, self.motion, inputs.time, knobs, inputs.pixel)

    def form(self, inputs: Inputs, controls: Controls) -> FormAt:
        """Marks are carried through a loop, and the form that placed them stays still."""
        if self.genome.style.has_marks:
            return cache(
                partial(with_areas, Moment(self.genome, Motion(), 0.0, None, inputs.pixel))
            )
        return cache(partial(with_areas, self._moment(inputs, controls)))

    @property
    def is_cut_out(self) -> bool:
        """Whether it ends at its figure's outline, and not in its style's own way."""
        style = self.genome.style
        is_exact = self.finish and (style.has_marks or self.genome.ink is not None)
        ends_itself = style.draws_figure and not is_exact
        return bool(self.genome.figure) and not ends_itself

    @property
    def marking(self) -> Marking:
        genome, finish = self.genome, self.finish
        if finish is None:
            return Marking(essence_of(genome), motion=self.motion, clearings=self.clearings)
        bounds = EVERYWHERE
        if not (finish.cut or genome.is_figure):  # it is cut to a disc
            centre, radius = own_frame(genome)
            bounds = Box.around(centre).grown(_PAST_A_DISC * radius)
        coarseness = coarseness_at(finish.scale)
        return Marking(
            essence_of(genome), coarseness, bounds, genome.is_figure, self.motion, self.clearings
        )

    def _cut(self, inputs: Inputs, form: FormAt) -> Cut | None:
        """With its point on the genome's plane."""
        if self.finish is None or self.genome.is_figure:
            return None
        centre, radius = own_frame(self.genome)
        local = (inputs.point - centre) * (1 / radius)
        if not self.finish.cut:
            return Cut(inputs.point, _OUTLINE_SLOPE * (1 - abs(local)))
        name, values = self.finish.cut
        on_plane = cache(lambda at: inputs.point if at is local else at * radius + centre)
        rule = ARRANGEMENTS[name].cut
        assert rule is not None
        cut = rule(lambda at: form(on_plane(at))[0], local, inputs.along, **dict(values))
        return cut._replace(point=on_plane(cut.point))

    def _rim(self, outline: Value, body: Value, inputs: Inputs, inks: Inks) -> Layer | None:
        if not (self.finish and self.finish.rim):
            return None
        step = inputs.pixel * (_OUTLINE_SLOPE / own_frame(self.genome)[1])
        cover = minimum(edge(self.finish.rim - outline, step), self.finish.rim / step)
        return Layer(cover * body, [inks.darkest])

    def sample(self, inputs: Inputs, controls: Controls, form: FormAt | None = None) -> Sample:
        genome, style = self.genome, self.genome.style
        moment, form = self._moment(inputs, controls), form or self.form(inputs, controls)
        within: Value
        body: Value
        cut, within, haze = self._cut(inputs, form), 1.0, 0.0
        point = cut.point if cut and not style.has_marks else inputs.point
        if cut is None:
            outline = form(point)[1]
            has_edge = self.is_cut_out or (genome.figure and not style.blends)
            body = inside(outline) if has_edge else 0.0
        else:
            outline, within, body = cut.outline, inside(cut.outline), 0.0 if cut.softness else 1.0
            if not style.flat:
                haze = cut.haze
                within = ease(0.5 + outline / cut.softness) if cut.softness else within
        shift = _FIELD_SHIFT * self.finish.variety * (inputs.along - 0.5) if self.finish else 0.0

        def varied(at: Phasor) -> Fields:
            (first, *others), figure = form(at)
            return [first + shift, *others], figure

        # Most styles are cut along the outline anyway, and a constant ground is far quicker.
        is_cut_out = cut is None and self.is_cut_out
        if is_cut_out:
            within, body = body, 1.0
        inks = moment.cycled(self.inkset.inks(controls, body))
        subject = picture.subject_of(
            genome,
            point,
            inputs.pixel,
            inks=inks,
            form=varied,
            wells=lambda: wells_of(self.marking, point, inputs.pixel),
        )
        positions = moment.lit({} if self.finish else controls.positions)
        painting = (picture.painted if is_cut_out else picture.painting_of)(
            genome, subject, positions
        )
        rim = self._rim(outline, body, inputs, inks)
        return Sample(painting, inks, self.inkset.numbers, body, within, outline, rim, haze)


@dataclass(frozen=True)
class Between:
    """In a morph, both styles paint the same fields, which lie between the two. So edges travel."""

    first: Body
    second: Body
    share: float

    def samples(self, inputs: Inputs, controls: Controls) -> tuple[Sample, Sample]:
        forms = [each.form(inputs, controls) for each in (self.first, self.second)]

        @cache
        def between(at: Phasor) -> Fields:
            (ours, our_figure), (theirs, their_figure) = (form(at) for form in forms)
            pairs = islice(zip(cycle(ours), cycle(theirs)), max(len(ours), len(theirs)))
            fields = [mix(a, b, self.share) for a, b in pairs]
            return fields, mix(our_figure, their_figure, self.share)

        def sample(body: Body) -> Sample:
            count = len(body.genome.outputs)
            return body.sample(
                inputs, controls, lambda at: (between(at)[0][:count], between(at)[1])
            )

        return sample(self.first), sample(self.second)

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        """The nearer one's."""
        return self.samples(inputs, controls)[round(self.share)]


@dataclass(frozen=True)
class _Plain:
    """A shape with no network of its own."""

    inkset: Inkset

    def _filled(self, controls: Controls, outline: Value, layers: list[Layer]) -> Sample:
        inks, numbers = self.inkset.inks(controls, 1.0), self.inkset.numbers
        return Sample(Flat(layers), inks, numbers, 1.0, inside(outline), outline)


@dataclass(frozen=True)
class Stem(_Plain):
    """A round-ended stroke from i to -i, whose half-width is the copy's `along`."""

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        x, y = inputs.point.real, inputs.point.imag
        nearest = clamp(y, -1, 1)
        outline = inputs.along * (1 - _STEM_TAPER + _STEM_TAPER * nearest) - length(x, y - nearest)
        return self._filled(controls, outline, [Layer(1.0, [MAIN_INK])])


@dataclass(frozen=True)
class Window(_Plain):
    """Bare ground within an ellipse, of the genome's folded plane if there is one."""

    ellipse: Patch
    genome: Genome | None = None

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        point = inputs.point
        if self.genome:
            return self._filled(controls, 1 - from_heart(self.ellipse, self.genome, point), [])
        away = abs(point - complex(self.ellipse.x, self.ellipse.y)) / self.ellipse.width
        return self._filled(controls, 1 - away, [])


@dataclass(frozen=True)
class Halo(_Plain):
    """A drawn outline, made so much bolder, in one of the picture's inks."""

    genome: Genome
    width: float
    ink: int

    def sample(self, inputs: Inputs, controls: Controls) -> Sample:
        outline = picture.distance_to_outline(self.genome, inputs.point) + self.width
        return self._filled(controls, outline, [Layer(1.0, [self.ink])] if self.ink else [])


Shape = Body | Between | Stem | Window | Halo | Paper


def turned(shape: Shape, first: int, last: int, share: float) -> Shape:
    """With its inks moved round, by as many steps as at the start of a morph and at its end."""
    if isinstance(shape, Between):
        return Between(shape.first.turned(first), shape.second.turned(last), shape.share)
    if not isinstance(shape, Body):
        return shape
    ends = shape.turned(first), shape.turned(last)
    return ends[0] if ends[0] == ends[1] else Between(*ends, share)
