"""Where a part's copies are at any time of the loop. They are placed once, and then carried."""

import cmath
import math

import numpy as np

from cppn.arrangements.kit import Copies
from cppn.maths import Phasor, Value, ease, frac, maximum, sin, turn
from cppn.maths.graph import Expr
from cppn.model.motion import Motion
from cppn.model.twins import Maps, mapping
from cppn.rendering.moving import turns_of

# These are part of the file format.
_SWAY = 0.09  # in turns, at an amount of 1
_ROOT = 0.8  # of a half-length, below a copy's centre
_JOURNEY = 2.6  # times the root of its half-length, so that small copies go further for their size
_OWN_WAY = 1.5  # how much a copy's own heading counts, against the chosen one
_ENDS = 0.14  # of a journey, over which a copy grows from nothing or shrinks to it
_HURRY = 0.95
_GOLDEN = (math.sqrt(5) - 1) / 2

_LEAST_SIZE = 1e-3


def _lagging(turns: Value, lag: Value) -> Value:
    """A wave that comes this much of a turn late, and is 0 at the start all the same."""
    return sin(math.tau * (turns - lag)) + np.sin(math.tau * lag)


def own_times(along: Value, motion: Motion, time: Value) -> Value:
    """Each copy hurries while it is its turn, and then waits for the others."""
    return time + _lagging(time, along) * (_HURRY * motion.stagger / math.tau)


def _pose(
    centre: Value, up: Value, along: Value, start: Value, motion: Motion, time: Value
) -> list[Value]:
    """A copy's map, row by row. The first four are numbers or arrays. The time may be symbolic."""
    moved, upward = Phasor(centre.real, centre.imag), Phasor(up.real, up.imag)
    if sway := motion.moving.get("sway"):
        wave = _lagging(turns_of(sway, time), motion.stagger * along)
        swung = upward * turn(_SWAY * sway.amount * wave)
        moved, upward = moved + (swung - upward) * _ROOT, swung
    if travel := motion.moving.get("travel"):
        chosen, own = cmath.rect(1, math.radians(travel.heading)), np.exp(1j * np.angle(up))
        way = np.exp(1j * np.angle(chosen + _OWN_WAY * own * (own / chosen).real))
        way = way * _JOURNEY * travel.amount * np.sqrt(np.abs(up))
        gone = frac(turns_of(travel, time) + start)
        moved = moved + Phasor(way.real, way.imag) * (gone - start)
        upward = upward * maximum(ease(gone / _ENDS) * ease((1 - gone) / _ENDS), _LEAST_SIZE)
    return [-upward.imag, -upward.real, moved.real, upward.real, -upward.imag, moved.imag]


def posed(copies: Copies, motion: Motion, time: Value) -> tuple[Maps, np.ndarray]:
    """Each copy's map from its own frame, and its own time. With a symbolic time, they are too."""
    count = len(copies.up)
    maps = mapping(copies.centre, 1j * copies.up, -copies.up)
    starts = _ENDS + (1 - 2 * _ENDS) * ((0.5 + _GOLDEN * np.arange(count)) % 1)
    if type(time) is not Expr:
        if motion.movements:
            rows = _pose(*copies[:3], starts, motion, time)
            maps[:, :2] = np.stack(rows, axis=-1).reshape(count, 2, 3)
        return maps, own_times(copies.along, motion, time)
    maps, times = maps.astype(object), np.empty(count, object)
    each_copy = zip(*(each.tolist() for each in (*copies[:3], starts)), strict=True)
    for index, (centre, up, along, start) in enumerate(each_copy):
        entries = _pose(centre, up, along, start, motion, time)
        maps[index, 0], maps[index, 1] = entries[:3], entries[3:]
        times[index] = own_times(along, motion, time)
    return maps, times
