"""Measures how fast a motion shows, and sets its amount and its timing by that.

Marks need no pacing: they are carried at an even speed, whatever the network.
"""

from dataclasses import replace
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cppn.maths import Phasor, Value
from cppn.maths.colors import Color
from cppn.model.genome import Genome
from cppn.model.motion import Motion, Movement
from cppn.rendering import Raster
from cppn.rendering.compiler import lower_painter, lower_values
from cppn.rendering.moving import Moment
from cppn.rendering.renderer import draw_rows

Floats = NDArray[np.float32]

PLEASANT_SPEED = 0.05
"""How far the fields move in a step, in deviations."""

_SIDE = 40
_MOMENTS = 8
_STEP = 1 / 96  # of a loop: about a frame and a half
_LEAST_AMOUNT = 0.05
_VISIBLE = 2.5  # deviations: no style tells further values apart
_JUMP = 0.6  # the most that one point's change counts for, so that a hard edge is not a race
_WATCHED_SIDE, _WATCHED_FRAMES = 48, 64
_GLANCES = (0.137, 0.382, 0.709)  # no few whole cycles bring all of these back to the start
_STRAY_PIXELS = 1e-4
_HARMONICS = 8
_FASTEST_SEEN = 11.0  # in levels, from one watched frame to the next
_EVEN = 1.15
_MOST_HURRY = 3.0  # times the mean speed, either way


def speeds_of(genome: Genome, movements: list[Movement]) -> Floats:
    """How far the fields move in a step, at times all round the loop."""
    motion = Motion(tuple(movements))

    def values(point: Phasor, _: Value, time: Value) -> list[Value]:
        fields, figure = Moment(genome, motion, time).form(point)
        return [*fields, figure]

    tape, raster = lower_values(values, genome.frame), Raster(_SIDE, _SIDE, aspect=genome.aspect)
    times = [(index + 0.5) / _MOMENTS + step for index in range(_MOMENTS) for step in (0, _STEP)]
    with np.errstate(all="ignore"):
        film = np.nan_to_num(
            [draw_rows(tape._replace(time=time), raster, 0, _SIDE) for time in times]
        )
    fields, figure = film[:, :-1].clip(-_VISIBLE, _VISIBLE), film[:, -1:]
    weights = np.array(genome.style.weights)[:, None, None] / max(genome.style.weights)
    within = (figure > 0)[0::2]
    moved = (
        np.abs(fields[1::2] - fields[0::2]) * weights * within * (2 if genome.style.direct else 1)
    )
    outline = (figure > 0)[1::2] != within
    changes = np.minimum(moved, _JUMP).sum(axis=(1, 2, 3)) + outline.sum(axis=(1, 2, 3)) * _JUMP
    return np.asarray(changes / max(within.sum() / _MOMENTS, 1))


def unevenness(speeds: Floats) -> float:
    return float((speeds.max() + 1e-6) / (speeds.min() + 1e-6))


def paced(genome: Genome, movement: Movement, speed: float = PLEASANT_SPEED) -> Movement:
    """With the amount that gives about this speed."""
    for _ in range(2):
        found = float(speeds_of(genome, [movement]).mean())
        amount = min(max(movement.amount * speed / (found + 1e-6), _LEAST_AMOUNT), 1)
        movement = replace(movement, amount=round(amount, 3))
    return movement


def _film(genome: Genome, motion: Motion, times: list[float]) -> NDArray[np.int16]:
    def painter(point: Phasor, pixel: Value, time: Value) -> Color:
        return Moment(genome, motion, time, pixel=pixel).paint(point)

    tape = lower_painter(painter, genome)
    raster = Raster(_WATCHED_SIDE, _WATCHED_SIDE, 2, aspect=genome.aspect)
    frames = [draw_rows(tape._replace(time=time), raster, 0, _WATCHED_SIDE) for time in times]
    return np.array(frames, np.int16)


@lru_cache(maxsize=256)
def shows(genome: Genome, motion: Motion) -> bool:
    """Whether it changes the picture by more than rounding does."""
    still, *others = _film(genome, motion, [0, *_GLANCES])
    return bool((np.abs(np.subtract(others, still)) > 1).mean() > _STRAY_PIXELS)


def seen_speeds(genome: Genome, movement: Movement) -> Floats:
    """How much the picture itself changes from each frame of one cycle to the next."""
    times = np.linspace(0, 1, _WATCHED_FRAMES + 1).tolist()
    film = _film(genome, Motion((replace(movement, cycles=1),)), times)
    return np.asarray(np.abs(np.diff(film, axis=0)).reshape(_WATCHED_FRAMES, -1).mean(axis=1))


def _evened(movement: Movement, seen: Floats) -> Movement:
    """With the timing that makes each frame's change about the same."""
    usual = seen.mean() + 1e-6
    travelled = np.append(0, np.cumsum(seen.clip(usual / _MOST_HURRY, usual * _MOST_HURRY)))
    times = np.linspace(0, 1, len(travelled))
    ahead = np.interp(times, travelled / travelled[-1], times) - times
    terms = np.fft.rfft(ahead[:-1])[1 : _HARMONICS + 1] * (-2 / len(seen))
    return replace(
        movement, timing=tuple((round(z.imag, 4), round(z.real, 4)) for z in terms.tolist())
    )


def steadied(genome: Genome, movement: Movement) -> tuple[Movement, Floats]:
    """As even as it can be made, and slow enough that no marks strobe. Also its `seen_speeds`."""
    seen = seen_speeds(genome, movement)
    marked = max(genome.style.clarity, 1) / 2  # sparse marks move far for little change
    if (excess := float(seen.mean()) / (_FASTEST_SEEN * marked)) > 1:
        movement = replace(movement, amount=round(max(movement.amount / excess, _LEAST_AMOUNT), 3))
        seen = seen_speeds(genome, movement)
    if unevenness(seen) < _EVEN or not genome.style.clarity:
        return movement, seen
    movement = _evened(movement, seen)
    return movement, seen_speeds(genome, movement)
