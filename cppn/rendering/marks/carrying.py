"""Moves marks through a loop. They are placed once, and each point of them goes round an ellipse.

Neighbours go nearly in step, so waves pass through them and none crosses another.
"""

import math
from typing import Any

import numpy as np

from cppn.model.motion import Movement
from cppn.rendering.marks.marking import Marking
from cppn.rendering.moving import turns_of
from cppn.styles.kit.exact import unit
from cppn.styles.kit.marks import Kind, Marks

FURTHEST = 0.1
"""That a mark is ever carried."""
CARRY_NOTHING = ("cycle", "light", "sway")

# These are part of the file format.
_WAVES = 4.5  # radians to a unit
_SIDEWAYS = 0.3  # of the way along a stroke
_CALM = 0.25  # near the centre, where outwards means nothing


def _ellipse(marks: Marks, movement: Movement, centre: complex) -> tuple[Any, Any, Any]:
    """Each point's two axes, and its phase."""
    points = marks.spine - centre
    if movement.kind == "drift":
        return 1.0, 1j, 0.0
    if movement.kind in ("breathe", "zoom", "spin"):
        radius = np.abs(points)
        outward = points / np.sqrt(radius * radius + _CALM**2)
        axis = 1j * outward if movement.kind == "spin" else outward
        return axis, 1j * _SIDEWAYS * axis, _WAVES * radius
    heading = complex(np.exp(1j * math.radians(movement.heading + 30)))
    along = np.where((marks.kind == Kind.STROKE)[:, None], -1j * unit(marks.across), heading)
    phase = points.real * heading.real + points.imag * heading.imag
    phase += 0.12 * np.sin(_WAVES * (points.imag * heading.real - points.real * heading.imag))
    return along, 1j * _SIDEWAYS * along, _WAVES * phase


def carried(marks: Marks, marking: Marking, time: float) -> Marks:
    movements = [each for each in marking.motion.moving.values() if each.kind not in CARRY_NOTHING]
    figure = marking.genome.figure if marking.genome.is_figure else None
    centre = complex(figure.x, figure.y) / marking.coarseness if figure else 0j
    share = FURTHEST / 2 / max(sum(math.sqrt(each.amount) for each in movements), 1)
    spine = marks.spine.copy()
    for movement in movements:
        first, second, phase = _ellipse(marks, movement, centre)
        now = phase - math.tau * float(turns_of(movement, time) % 1)
        step = first * (np.cos(now) - np.cos(phase)) + second * (np.sin(now) - np.sin(phase))
        spine += step * (share * math.sqrt(movement.amount))
    return marks._replace(spine=spine)
