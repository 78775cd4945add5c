"""Chooses motions that suit a picture: ones that clearly show, and never race."""

import math
import random
from dataclasses import replace
from functools import lru_cache

import numpy as np

from cppn.evolution.probing import Floats
from cppn.maths import Phasor, Value
from cppn.model.genome import Genome
from cppn.model.motion import Motion, Movement
from cppn.rendering import Raster
from cppn.rendering.compiler import lower_values
from cppn.rendering.moving import Moment
from cppn.rendering.renderer import draw_rows

_SIDE = 40
_MOMENTS = 8
_STEP = 1 / 96  # of a loop: about a frame and a half
_MOST_TRIED = 10
_TRIED_LINKS = 20_000  # nodes tried × the genome's links: bounds the search on a large genome
_MOST_FLOWING = 3
_PLEASANT_SPEED = 0.05  # how far the fields move in a step, in deviations
_UNEVENNESS_COST = 2.5
_EVEN_ENOUGH = 1.3
_WAVE_MERIT = 0.4  # travelling waves look like flow, where other nodes only wobble
_LEAST_AMOUNT = 0.05
_VISIBLE = 2.5  # deviations: no style tells further values apart
_JUMP = 0.6  # the most that one point's change counts for, so that a hard edge is not a race


def _speeds(genome: Genome, movements: list[Movement]) -> Floats:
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


def _unevenness(speeds: Floats) -> float:
    return float((speeds.max() + 1e-6) / (speeds.min() + 1e-6))


def paced(genome: Genome, movement: Movement, speed: float = _PLEASANT_SPEED) -> Movement:
    """With the amount that gives about this speed."""
    for _ in range(2):
        found = float(_speeds(genome, [movement]).mean())
        amount = min(max(movement.amount * speed / (found + 1e-6), _LEAST_AMOUNT), 1)
        movement = replace(movement, amount=round(amount, 3))
    return movement


def flow_for(genome: Genome, rng: random.Random | None = None) -> Movement:
    """A few nodes whose phases move it clearly and evenly. With `rng`, not always the best."""
    free = [
        node
        for node in genome.live_nodes
        if not node.held and node.fn not in ("identity", "inverse")
    ]
    free.sort(key=lambda node: not (node.function.period or node.function.phasor))
    ranked = []
    for node in free[: min(_MOST_TRIED, 1 + _TRIED_LINKS // (genome.link_count + 1))]:
        speeds = _speeds(genome, [Movement("flow", 1, nodes=(node.id,))])
        merit = min(math.log((speeds.mean() + 1e-5) / _PLEASANT_SPEED), 0)
        merit += _WAVE_MERIT * bool(node.function.period or node.function.phasor)
        merit -= _UNEVENNESS_COST * math.log(_unevenness(speeds))
        ranked.append((merit + (rng.gauss(0, 1) if rng else 0), float(speeds.mean()), node.id))
    chosen: list[str] = []
    energy = 0.0
    for _, speed, name in sorted(ranked, reverse=True)[:_MOST_FLOWING]:
        if energy < _PLEASANT_SPEED**2:
            chosen.append(name)
            energy += speed**2
    return paced(genome, Movement("flow", 1, nodes=tuple(chosen)))


@lru_cache(maxsize=256)
def _usual_motion(genome: Genome) -> Motion:
    flow = flow_for(genome)
    speeds = _speeds(genome, [flow])
    if speeds.mean() > _PLEASANT_SPEED / 2 and _unevenness(speeds) < _EVEN_ENOUGH:
        return Motion((flow,))
    # Its phases show too little, or in fits and starts. Moving the plane always shows.
    others = [paced(genome, Movement(kind, 0.45)) for kind in ("breathe", "drift")]
    choices = [[flow], *([each] for each in others), *([flow, each] for each in others)]

    def cost(movements: list[Movement]) -> float:
        found = _speeds(genome, movements)
        return math.log(_unevenness(found)) + max(
            math.log(_PLEASANT_SPEED / 2 / (found.mean() + 1e-6)), 0
        )

    return Motion(tuple(min(choices, key=cost)))


def motion_of(genome: Genome) -> Motion:
    """Its own, or else one that suits it. A flow whose nodes are all gone is given others."""
    if genome.motion is None:
        return _usual_motion(genome)
    flow = genome.motion.get("flow")
    if flow and flow.amount and genome.by_id.keys().isdisjoint(flow.nodes):
        return genome.motion.including([replace(flow, nodes=flow_for(genome).nodes)])
    return genome.motion
