"""Moves marks through a loop. They are placed once, and each point of them goes round an ellipse.

That depends only on where the point is, and changes slowly from place to place. So waves pass
through the marks, a leaf keeps its veins, and none crosses another.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any, NamedTuple

import numpy as np

from cppn.model.motion import STILL, Movement
from cppn.rendering.caching import remembered
from cppn.rendering.marks.marking import Marking
from cppn.rendering.marks.sectors import Sector
from cppn.rendering.marks.surveying import surveyed
from cppn.rendering.moving import turns_of
from cppn.styles.kit.charts import Chart
from cppn.styles.kit.exact import Box
from cppn.styles.kit.flows import flow_of
from cppn.styles.kit.marks import Kind, Marks
from cppn.styles.kit.placing import FLOW

FURTHEST = 0.1
"""That a mark is ever carried."""
CARRY_NOTHING = ("cycle", "light", "sway")

# These are part of the file format.
_STEP = 1 / 16
_WAVES = 4.0  # radians to a unit
_SIDEWAYS = 0.45  # an ellipse's width, for its length
_SLANT, _MEANDER = 30, 0.12  # of the crests: in degrees, and on the plane
_SWELL = 0.6
_CALM = 0.25  # near the centre, where outwards means nothing

_MARGIN = 6 * _STEP  # that softening uses up


class Shift(NamedTuple):
    """What is added to each piece."""

    spine: Any
    across: Any


def _carrying(marking: Marking) -> list[Movement]:
    return [each for each in marking.motion.moving.values() if each.kind not in CARRY_NOTHING]


def _size(chart: Chart) -> int:
    return int(chart.values.nbytes)


@remembered(_size)
def _current(marking: Marking, box: Box) -> Chart:
    """The flow that placed the marks, slowing where it turns sharply."""
    genome, lattice = marking.genome, Chart.over(box.grown(marking.placing.reach + _MARGIN), _STEP)
    survey, positions = surveyed(marking, Box.around(lattice.values)), dict(genome.parameters)
    own = {each.name: each.value(positions[each.name]) for each in FLOW if each.name in positions}
    is_rosette = genome.symmetry.folds > 1 and not genome.symmetry.pattern
    flow = flow_of(survey.f, survey.shore, is_rosette, **own)
    return lattice.holding(flow(lattice.values)).softened.softened


def _ellipses(current: Chart, movement: Movement, centre: complex) -> tuple[Any, Any, Any]:
    """Each point's two axes, and its phase."""
    points = current.points - centre
    if movement.kind == "drift":
        return 1.0, 1j, np.zeros(points.shape)
    if movement.kind in ("breathe", "zoom", "spin"):
        radius = np.abs(points)
        outward = points / np.hypot(radius, _CALM)
        axis = 1j * outward if movement.kind == "spin" else outward
        return axis, 1j * _SIDEWAYS * axis, _WAVES * radius
    points = points * np.exp(-1j * math.radians(movement.heading + _SLANT))
    phase = _WAVES * (points.real + _MEANDER * np.sin(_WAVES * points.imag))
    return current.values, 1j * _SIDEWAYS * current.values, phase


def _steps(marking: Marking, box: Box) -> Iterator[Chart]:
    """For each movement, how far a point goes with the cosine of its angle, and with the sine."""
    movements = _carrying(marking)
    figure = marking.genome.figure if marking.genome.is_figure else None
    centre = complex(figure.x, figure.y) / marking.coarseness if figure else 0j
    share = FURTHEST / 2 / max(sum(math.sqrt(each.amount) for each in movements), 1)
    current = _current(replace(marking, motion=STILL), box)
    for movement in movements:
        first, second, phase = _ellipses(current, movement, centre)
        cosine, sine = np.cos(phase), np.sin(phase)
        for step in (first * cosine + second * sine, first * sine - second * cosine):
            steps = step * (share * math.sqrt(movement.amount))
            yield replace(current, values=steps.astype(np.complex64))


def _swelling(marks: Marks, steps: Any) -> Any:
    """A quarter's square abuts others, so it stays, and its rings swell and shrink within it."""
    radii, diagonal = marks.across[:, :2], np.abs(marks.across[:, 2:])
    swell = _SWELL * (steps.real + steps.imag) / FURTHEST
    return radii * swell * np.maximum(1 - np.abs(radii) / diagonal, 0)


def _shift(marks: Marks, steps: Chart) -> Shift:
    """A stroke bends with its two edges, and a ring stays round."""
    spine, across = np.zeros_like(marks.spine), np.zeros_like(marks.across)
    for kind in map(Kind, np.unique(marks.kind)):
        own = marks.only(chosen := marks.kind == kind)
        if kind == Kind.STROKE:
            left, right = steps(own.spine + own.across), steps(own.spine - own.across)
            spine[chosen], across[chosen] = (left + right) / 2, (left - right) / 2
        elif kind == Kind.RING:
            spine[chosen] = steps(own.spine[:, :1])
        else:
            across[chosen, :2] = _swelling(own, steps(own.spine[:, :1]))
    return Shift(spine, across)


def shifts_of(marks: Marks, marking: Marking, sector: Sector, box: Box) -> list[Shift]:
    """Of marks in the box. Every frame of their loop is a weighted sum of these."""
    return [_shift(marks, sector.evened(steps)) for steps in _steps(marking, box)]


def carried(marks: Marks, shifts: Sequence[Shift], marking: Marking, time: float) -> Marks:
    angles = (math.tau * float(turns_of(each, time) % 1) for each in _carrying(marking))
    weights = (weight for angle in angles for weight in (math.cos(angle) - 1, math.sin(angle)))
    spine, across = marks.spine, marks.across
    for shift, weight in zip(shifts, weights, strict=True):
        spine, across = spine + weight * shift.spine, across + weight * shift.across
    return marks._replace(spine=spine, across=across)
