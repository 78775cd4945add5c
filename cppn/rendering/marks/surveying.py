"""Charts a form's fields for a style of marks.

It uses NumPy in float64, never the kernel, and rounds the fields coarsely. So every processor and
the stand-in start from the very same numbers.
"""

from typing import NamedTuple

import numpy as np

from cppn.maths import Phasor, Value
from cppn.model.motion import Motion
from cppn.rendering.areas import with_areas
from cppn.rendering.marks.marking import Clearing, Marking
from cppn.rendering.moving import Moment
from cppn.rendering.picture import distance_to_outline
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Box, Floats, Points, settled
from cppn.styles.kit.placing import AROUND

# These are part of the file format.
_STEP = 1 / 32
_MARGIN = 4  # steps that refining and softening a chart use up
_NUDGE = 1.37e-6 + 0.59e-6j  # off the lines on which a network's own edges are apt to lie
_LARGEST, _LEAST = 40.0, 1e-9
_OPEN = 1.0  # room enough for any mark
_OVERHANG, _BERTH = 0.07, 0.012  # past an outline that cuts them, and short of one they pass


class Survey(NamedTuple):
    f: Chart
    g: Chart
    h: Chart
    room: Chart
    shore: Chart | None


def surveyed(marking: Marking, box: Box) -> Survey:
    """The box and the charts are in the marks' own units."""
    genome, coarseness = marking.genome, marking.coarseness
    step = _STEP / (1, 1, 2, 2)[round(coarseness).bit_length() - 1]
    lattice = Chart.over(box.grown(_MARGIN * step), step)
    points = lattice.values * coarseness + _NUDGE
    with np.errstate(all="ignore"):
        fields, outline = with_areas(
            Moment(genome, Motion(), 0.0, pixel=step * coarseness), Phasor(points.real, points.imag)
        )

    def charted(values: Value) -> Chart:
        values = np.fmin(np.fmax(np.broadcast_to(values, points.shape), -_LARGEST), _LARGEST)
        return Chart(settled(values), lattice.column, lattice.row, step).finer()

    f, g, h = map(charted, fields)
    room, shore = _room_and_shore(marking, charted(outline))
    for clearing in marking.clearings:
        away = charted(_distance_from(clearing, points) / coarseness).values
        room, shore = np.minimum(room, away), away if shore is None else np.minimum(shore, away)
    return Survey(f, g, h, f.holding(room), None if shore is None else f.holding(shore))


def _room_and_shore(marking: Marking, figure: Chart) -> tuple[Floats, Floats | None]:
    genome = marking.genome
    if not genome.figure:
        return np.full(figure.values.shape, _OPEN), None
    if genome.outline:  # its field is a true distance already
        inside = figure.values * (genome.outline.depth / marking.coarseness)
        shore = -inside
    else:
        inside = (figure.values / figure.steepness.values).clip(-_OPEN, _OPEN)
        shore = np.maximum(-inside, -figure.values / 4)
    if marking.is_cut_out:
        return inside + _OVERHANG, None
    return (-inside - _BERTH, shore) if flows_around(marking) else (inside, None)


def _distance_from(clearing: Clearing, points: Points) -> Value:
    """From its edge, on the marks' plane."""
    (xx, xy, x0, yx, yy, y0), x, y = clearing.onto, points.real, points.imag
    inside = distance_to_outline(
        clearing.genome, Phasor(xx * x + xy * y + x0, yx * x + yy * y + y0)
    )
    return -(inside + clearing.berth) / max(abs(xx * yy - xy * yx) ** 0.5, _LEAST)


def flows_around(marking: Marking) -> bool:
    genome = marking.genome
    is_wanted = AROUND.value(dict(genome.parameters)[AROUND.name])
    return bool(is_wanted and genome.figure and not (marking.is_cut_out or genome.is_bare))
