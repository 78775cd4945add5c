"""For choosing somewhere that suits a new part."""

import cmath
import math
import random

import numpy as np

from cppn.arrangements.kit.site import Host


def heading(turn: float) -> complex:
    """A unit step, this many degrees clockwise from straight up."""
    step = cmath.rect(1, math.radians(turn - 90))
    return complex(round(step.real, 9), round(step.imag, 9))


def edge(host: Host, turn: float) -> complex:
    """The place at which the host's outline lies that way."""
    (end,) = host.outline(np.array([heading(turn)]))
    return heading(turn) * float(abs(end - host.centre)) / host.radius


def in_ratio(rng: random.Random, low: float, high: float) -> float:
    """As likely to be doubled as halved, which is how sizes are seen."""
    return math.exp(rng.uniform(math.log(low), math.log(high)))
