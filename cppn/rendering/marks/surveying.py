"""Charts a form's fields for a style of marks.

It uses NumPy in float64, never the kernel, and rounds the fields coarsely. So every processor and
the stand-in start from the very same numbers.
"""

from typing import NamedTuple

import numpy as np

from cppn.maths import Phasor, Value
from cppn.model.motion import Motion
from cppn.rendering.areas import with_areas
from cppn.rendering.marks.marking import Marking
from cppn.rendering.moving import Moment
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Box, settled
from cppn.styles.kit.placing import AROUND

# These are part of the file format.
_STEP = 1 / 32
_MARGIN = 4  # steps that refining and softening a chart use up
_NUDGE = 1.37e-6 + 0.59e-6j  # off the lines on which a network's own edges are apt to lie
_LARGEST = 40.0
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
    if not genome.figure:
        return Survey(f, g, h, f.holding(np.full(f.values.shape, _OPEN)), None)
    figure = charted(outline)
    inside = (figure.values / figure.steepness.values).clip(-_OPEN, _OPEN)
    if marking.is_cut_out:
        return Survey(f, g, h, f.holding(inside + _OVERHANG), None)
    if flows_around(marking):
        shore = f.holding(np.maximum(-inside, -figure.values / 4))
        return Survey(f, g, h, f.holding(-inside - _BERTH), shore)
    return Survey(f, g, h, f.holding(inside), None)


def flows_around(marking: Marking) -> bool:
    genome = marking.genome
    is_wanted = AROUND.value(dict(genome.parameters)[AROUND.name])
    return bool(is_wanted and genome.figure and not (marking.is_cut_out or genome.is_bare))
