"""A host's fields, eased into those of its areas."""

from dataclasses import replace

from cppn.maths import Phasor, Value, ease, mix
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.motion import Motion
from cppn.model.parts import Area
from cppn.rendering.moving import Moment
from cppn.rendering.picture import Fields


def from_heart(ellipse: Patch, genome: Genome, point: Phasor) -> Value:
    """0 at the centre of an area's ellipse, and 1 on its edge. A mirror is never soft for it."""
    symmetry = replace(genome.symmetry, softness=0)
    return abs(ellipse.within(symmetry.fold(point, genome.aspect, scattered=genome.is_scattered)))


def with_areas(moment: Moment, point: Phasor) -> Fields:
    genome = moment.genome
    fields, figure = moment.form(point)
    for area in genome.areas:
        if area.genome.mode == genome.mode:
            motion = Motion() if area.held else moment.motion
            own_moment = Moment(area.genome, motion, moment.time, pixel=moment.pixel)
            theirs, their_figure = with_areas(own_moment, point)
            away = from_heart(area.ellipse, genome, point) * (Area.FEATHER if area.is_inset else 1)
            share = ease((Area.FEATHER - away) / (Area.FEATHER - 1))
            fields = [mix(own, other, share) for own, other in zip(fields, theirs, strict=True)]
            figure = mix(figure, their_figure, share)
    return fields, figure
