"""Bends a drawing as a whole. Its fitted weights depend on one another, so they stay put."""

import math
import random
from collections.abc import Sequence

from cppn.evolution.draft import Draft
from cppn.model.form import DRAWING_SIZE, MOST_PULLS, Pull
from cppn.model.genome import Genome

_JOINTS = 4
_RADII = (0.55, 0.9)  # of the drawing's size
_SWAY = 0.075  # the deviation of a joint's step, of its radius
_FREE_SWAY = 0.22
_LONGEST_STEP = 0.75  # of its radius: any further, and the picture folds over
_MOST_LOOSE_JOINTS = 12


def _joint(genome: Genome, rng: random.Random, sway: float) -> Pull:
    figure = genome.figure
    x, y, width, height = (
        (figure.x, figure.y, DRAWING_SIZE * figure.width, DRAWING_SIZE * figure.height)
        if figure
        else (0, 0, 1, 1)
    )
    angle, radius = rng.uniform(0, math.tau), rng.uniform(*_RADII) * math.sqrt(width * height)
    across = x + 0.8 * width * math.cos(angle)
    step = complex(rng.gauss(0, sway), rng.gauss(0, sway))
    step *= radius * _LONGEST_STEP / max(abs(step), _LONGEST_STEP)
    numbers = (
        abs(across) if genome.symmetry.mirror else across,
        y + 0.8 * height * math.sin(angle),
        step.real,
        step.imag,
        0.0,
        radius,
    )
    x, y, dx, dy, dd, radius = (round(each, 4) for each in numbers)
    return Pull(x, y, dx, dy, dd, max(radius, 1e-4), pose=True)


def posed(genome: Genome, rng: random.Random, looseness: float) -> Sequence[Pull]:
    """A looseness of 1 is as far as a lineage strays."""
    return [_joint(genome, rng, _SWAY * looseness) for _ in range(_JOINTS)]


def repose(draft: Draft, amount: float) -> None:
    """A new joint takes the oldest's place, so poses vary about the drawing and never wander.

    Once the outline is let go, joints are bolder and many more of them add up.
    """
    is_free = draft.options.outline == "free"
    own = [pull for pull in draft.pulls if not pull.pose]
    joints = [pull for pull in draft.pulls if pull.pose]
    room = min(_MOST_LOOSE_JOINTS if is_free else max(_JOINTS, len(joints)), MOST_PULLS - len(own))
    sway = (_FREE_SWAY if is_free else _SWAY) * min(max(amount, 0.6), 1.3)
    draft.pulls = (*own, *[_joint(draft.base, draft.rng, sway), *joints][:room])
