"""Changes of how a part is laid out, which leave its genome as it is."""

import math
import random
from dataclasses import replace

from cppn.evolution.styling import reflected
from cppn.model.parts import Part, size_in_range

# At an amount of 1.
_PARAMETER_STEP = 0.16
_SIZE_STEP = 0.14  # a logarithm
_PLACE_STEP = 0.1  # of the host's radius
_TURN_STEP = 12.0
_CHANGED_SHARE = 0.45  # of the parameters
_MOVING_ODDS = 0.4
_RESEEDING_ODDS = 0.4


def nudged(part: Part, rng: random.Random, amount: float) -> Part:
    """What is upright, on its host's middle, or at the end of its range stays so."""
    positions = {
        name: reflected(at + rng.gauss(0, _PARAMETER_STEP * amount))
        for each, (name, at) in zip(part.rule.parameters, part.parameters, strict=True)
        if 0 < at < 1 and each.value(at) and rng.random() < _CHANGED_SHARE
    }
    size = part.size * math.exp(rng.gauss(0, _SIZE_STEP * amount))
    part = replace(part.with_parameters(**positions), size=size_in_range(size))
    if rng.random() < _MOVING_ODDS:
        step = _PLACE_STEP * amount * min(part.size, 1)
        x, y = (at and at + rng.gauss(0, step) for at in (part.x, part.y))
        turn = (
            round(part.turn + rng.gauss(0, _TURN_STEP * amount), 1)
            if part.turn % 180
            else part.turn
        )
        part = replace(part.at(complex(x, y)), turn=turn)
    if rng.random() < _RESEEDING_ODDS * amount:
        part = replace(part, seed=rng.getrandbits(32))
    return part
