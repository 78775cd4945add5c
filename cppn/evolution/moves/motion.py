"""Changes of motion, which leave the still picture as it is."""

import math
import random
from dataclasses import replace

from cppn.evolution.odds import chosen, rounded
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.motion import RIGHT_ROUND, Motion, Movement
from cppn.model.parts import Part
from cppn.motion.choosing import animated, kinds_for, motion_of, movement_for, usual_motion_of_part

_ODDS = {
    "flow": 4.0,
    "spin": 1.2,
    "breathe": 1.5,
    "drift": 1.2,
    "zoom": 1.2,
    "cycle": 1.0,
    "light": 2.0,
    "knob": 1.0,
    "travel": 1.2,
    "sway": 3.0,
}
_MOST_AT_ONCE, _NEW_AT_BOLDEST = 3, 2.2
_AMOUNT_STEP = 0.45  # a logarithm
_LEAST_AMOUNT = 0.08
_CYCLES = (1, 1, 1, -1, -1, 2, -2)
_HEADINGS = (0, 0, 90, 45, -45)
_WITH_TWO_MODES = ("spin", "drift", "light")


def nudged(motion: Motion, rng: random.Random, size: float) -> Motion:
    """A little more of each movement, or a little less. What went right round still does."""

    def nudge(movement: Movement) -> Movement:
        if movement.kind in _WITH_TWO_MODES and movement.amount >= RIGHT_ROUND:
            return movement
        amount = movement.amount * math.exp(rng.gauss(0, _AMOUNT_STEP * size))
        most = 0.98 * RIGHT_ROUND if movement.kind in _WITH_TWO_MODES else 1
        return replace(
            movement, amount=round(min(max(amount, min(_LEAST_AMOUNT, movement.amount)), most), 3)
        )

    return replace(motion, movements=tuple(map(nudge, motion.movements)))


def _new_movement(genome: Genome, rng: random.Random, kinds: list[str]) -> Movement:
    movement = movement_for(genome, chosen({kind: _ODDS[kind] for kind in kinds}, rng), rng)
    if movement.kind == "travel":
        movement = replace(movement, heading=rng.choice(_HEADINGS))
    if movement.kind not in ("flow", "knob"):
        return replace(movement, amount=round(rng.uniform(0.25, 1), 2), cycles=rng.choice((1, -1)))
    return replace(movement, cycles=rng.choice(_CYCLES))


def varied(
    genome: Genome,
    rng: random.Random,
    boldness: float,
    lender: Genome | None = None,
    as_part: Part | None = None,
) -> Genome:
    """At a boldness of 0 only amounts differ, and at 1 hardly a movement is kept."""
    own = genome.motion or usual_motion_of_part(as_part) if as_part else motion_of(genome)
    motion, kinds = nudged(own, rng, 0.6 + boldness), kinds_for(genome, is_part=bool(as_part))
    kept = [each for each in motion.movements if rng.random() > boldness**2]
    if lender:
        lent = (each for each in motion_of(lender).movements if each.kind in kinds)
        kept += [
            each
            for each in lent
            if each.kind not in ("flow", "knob") or set(each.nodes) & genome.by_id.keys()
        ]
    count = 0 if lender else rounded(_NEW_AT_BOLDEST * boldness, rng)
    count = count if kept else max(count, 1)
    new = [_new_movement(genome.alone, rng, kinds) for _ in range(count)]
    movements = [*kept, *new][-_MOST_AT_ONCE:]
    return replace(genome, motion=replace(motion, movements=tuple(movements)))


def varied_anywhere(
    genome: Genome, rng: random.Random, boldness: float, lender: Genome | None = None
) -> Genome:
    """Its own motion varies, or that of one of its parts."""
    paths = [path for path, _ in tree.free_parts(genome)]
    if not paths:
        return varied(genome, rng, boldness, lender)
    genome, path = animated(genome), rng.choice([(), *paths])
    part = tree.part_at(genome, path) if path else None
    return tree.changed_at(genome, path, lambda own: varied(own, rng, boldness, lender, part))
