"""Two ways to fold the plane for a wallpaper group. Both are part of the file format.

A picture that fills its frame must have no cut anywhere, so the network is shown waves that have
the group's symmetry. A figure has clear ground around it, where a cut cannot show, so it is copied
whole and keeps its shape.
"""

import cmath
import math
from collections import defaultdict
from functools import cache, lru_cache
from itertools import product

from cppn.maths import Phasor, Value, cos, frac, if_less, weighted_sum
from cppn.maths.graph import shared
from cppn.model.wallpaper import Group

Waves = dict[tuple[int, int], complex]
"""Amplitude and phase, by how many crests there are across a repeat and down it."""

_MOST_CRESTS = 6
_WAVE_WEIGHTS = (0.42, 0.42, 0.3, 0.2, 0.2, 0.13)  # dealt to x, y and d in turn
_MIDDLE_D = 0.75


def _symmetrised(group: Group, across: int, down: int, phase: float) -> Waves:
    """The sum of one wave's copies, at a deviation of 1. Empty where they cancel."""
    waves: Waves = defaultdict(complex)
    for each in group.isometries:
        start, right, below = (
            across * (place := group.moved(each, at)).real + down * place.imag for at in (0j, 1, 1j)
        )
        crests = round(right - start), round(below - start)
        amplitude = cmath.rect(1, math.tau * start + phase)
        if crests < (0, 0):
            waves[-crests[0], -crests[1]] += amplitude.conjugate()
        else:
            waves[crests] += amplitude
    waves = {crests: each for crests, each in waves.items() if abs(each) > 1e-6}
    deviation = math.sqrt(sum(abs(each) ** 2 for each in waves.values()) / 2)
    return {crests: each / deviation for crests, each in waves.items()}


def _overlap(first: Waves, second: Waves) -> float:
    return (
        sum((each * second.get(crests, 0).conjugate()).real for crests, each in first.items()) / 2
    )


@cache
def _broadest_waves(group: Group) -> list[Waves]:
    aspect = group.aspect or group.usual_aspect or 1
    crests = (
        each
        for each in product(range(_MOST_CRESTS), range(-_MOST_CRESTS, _MOST_CRESTS))
        if each > (0, 0)
    )
    by_breadth = sorted(
        product((0, math.pi / 2), crests),
        key=lambda each: round(math.hypot(each[1][0] / aspect, each[1][1]), 6),
    )
    found: list[Waves] = []
    for phase, (across, down) in by_breadth:
        waves = _symmetrised(group, across, down, phase)
        if waves and all(abs(_overlap(waves, other)) < 0.01 for other in found):
            found.append(waves)
        if len(found) == len(_WAVE_WEIGHTS):
            break
    return found


def waved(group: Group, point: Phasor, half: complex) -> tuple[Value, Value, Value]:
    """x, y and d, for a repeat that reaches from -half to half."""
    across, down = point.real * (math.pi / half.real), point.imag * (math.pi / half.imag)
    terms = [
        [
            (weight * abs(each), cos(h * across + k * down + cmath.phase(each)))
            for (h, k), each in waves.items()
        ]
        for weight, waves in zip(_WAVE_WEIGHTS, _broadest_waves(group), strict=True)
    ]
    x, y, d = (shared(weighted_sum([*terms[index], *terms[index + 3]])) for index in range(3))
    return x, y, d + _MIDDLE_D


@lru_cache(maxsize=256)
def motif_radius(group: Group, half: complex) -> float:
    """Half the way from a motif to the nearest of its copies."""
    home, *_ = group.copies
    steps = (
        place - home + complex(*whole)
        for place in group.copies
        for whole in product((-1, 0, 1), repeat=2)
    )
    return min(math.hypot(step.real * half.real, step.imag * half.imag) for step in steps if step)


def from_motif(group: Group, point: Phasor, half: complex) -> Phasor:
    """From the centre of the nearest motif, and the same way up as that is."""

    @cache
    def offset(axis: str, centre: float) -> Value:
        side = 2 * getattr(half, axis)
        return side * (frac(getattr(point, axis) / side - centre + 0.5) - 0.5)

    mirror = group.motif_mirror
    upright = cmath.rect(1, math.pi * (6 - mirror.twelfths) / 12) if mirror else 1 + 0j
    best: list[Value] = []
    for place, isometry in group.copies.items():
        step = Phasor(offset("real", place.real), offset("imag", place.imag))
        turned = step * isometry.rotation.conjugate()
        turned = Phasor(turned.real, -turned.imag if isometry.flips else turned.imag) * upright
        found = [step.along(step), turned.real, turned.imag]
        best = (
            [if_less(found[0], best[0], *pair) for pair in zip(found, best, strict=True)]
            if best
            else found
        )
    return Phasor(abs(best[1]) if mirror else best[1], best[2])
