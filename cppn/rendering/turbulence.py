"""Pushes the plane sideways by ever finer waves, so that edges have detail at every scale."""

import cmath

from cppn.maths import Phasor, Value, clamp, ease, sin
from cppn.maths.graph import shared

# These are part of the file format.
_WAVES, _FIRST, _FINER, _TURN = 14, 5.0, 1.56, 2.1  # in radians, and radians to a unit
_STEEPNESS = (0.6, 1.0)  # of a wave, at the least turbulence and at the most
_MILDER = 0.95  # each than the last, or lit styles would glitter like sand
_GENTLE_WAVES = 3  # the broadest are weaker, so that the picture keeps its composition
_CALM, _SPREAD, _SUDDEN = -0.45, 1.25, 0.62
_FADES_FROM, _GONE_AT = 1.2, 2.6  # in radians to a sample

FURTHEST = _STEEPNESS[1] / _FIRST / (1 - 1 / _FINER)
"""That it can push a point."""


def churned(point: Phasor, turbulence: float, field: Value, pixel: Value) -> Phasor:
    """Where the field is low, it leaves the point alone."""
    steepness = _STEEPNESS[0] + (_STEEPNESS[1] - _STEEPNESS[0]) * turbulence
    strength = ease(_CALM + _SPREAD * turbulence + _SUDDEN * field) * min(4 * turbulence, 1)
    for number in range(_WAVES):
        frequency, heading = _FIRST * _FINER**number, cmath.rect(1, _TURN * number + 0.4)
        reach = steepness * _MILDER**number / frequency * min((number + 1) / (_GENTLE_WAVES + 1), 1)
        seen = clamp((_GONE_AT - frequency * pixel) / (_GONE_AT - _FADES_FROM))
        push = sin(frequency * point.along(heading) + number * number) * (strength * seen) * reach
        point = Phasor(
            shared(point.real - heading.imag * push), shared(point.imag + heading.real * push)
        )
    return point
