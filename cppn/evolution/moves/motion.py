"""Changes of motion, which leave the still picture as it is."""

import math
import random
from dataclasses import replace

from cppn.model.genome import Genome
from cppn.model.motion import RIGHT_ROUND, Motion, Movement
from cppn.motion.choosing import kinds_for, motion_of, movement_for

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
_MOST_AT_ONCE = 3
_AMOUNT_STEP = 0.45  # a logarithm
_LEAST_AMOUNT = 0.08
_CYCLES = (1, 1, 1, -1, -1, 2, -2)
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


def _new_movement(genome: Genome, rng: random.Random) -> Movement:
    kinds = kinds_for(genome)
    movement = movement_for(genome, rng.choices(kinds, [_ODDS[kind] for kind in kinds])[0], rng)
    if movement.kind not in ("flow", "knob"):
        return replace(movement, amount=round(rng.uniform(0.25, 1), 2), cycles=rng.choice((1, -1)))
    return replace(movement, cycles=rng.choice(_CYCLES))


def varied(
    genome: Genome, rng: random.Random, boldness: float, lender: Genome | None = None
) -> Genome:
    """At a boldness of 0 only amounts differ, and at 1 hardly a movement is kept."""
    motion = nudged(motion_of(genome), rng, 0.6 + boldness)
    kept = [each for each in motion.movements if rng.random() > boldness**2]
    if lender:
        lent = (each for each in motion_of(lender).movements if each.kind in kinds_for(genome))
        kept += [
            each
            for each in lent
            if each.kind not in ("flow", "knob") or set(each.nodes) & genome.by_id.keys()
        ]
    count = max(not kept, int(2.2 * boldness * (not lender) + rng.random()))
    movements = [*kept, *(_new_movement(genome, rng) for _ in range(count))][-_MOST_AT_ONCE:]
    return replace(genome, motion=replace(motion, movements=tuple(movements)))
