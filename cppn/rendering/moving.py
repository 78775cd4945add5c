"""A picture at any time of its loop. Time may be symbolic, so one tape or shader plays it all.

Whatever can goes round a circle instead of to and fro, so that its speed stays even. The plane is
moved after it is folded, which keeps any symmetry.
"""

import cmath
import math
from collections.abc import Mapping, Sequence
from dataclasses import replace
from functools import partial

from cppn.maths import Phasor, Value, clamp, ease, frac, from_whole, mix, sin, sqrt, tanh, turn
from cppn.maths.colors import Color, Gradient
from cppn.maths.graph import shared
from cppn.model.genome import Genome
from cppn.model.inks import inks_of
from cppn.model.motion import RIGHT_ROUND, Motion, Movement
from cppn.model.network import Node
from cppn.model.symmetry import Plane
from cppn.model.view import half_size
from cppn.rendering import picture
from cppn.rendering.picture import Fields, Signals
from cppn.styles.kit import LIGHT, Inks

# How far each goes at an amount of 1. These are part of the file format.
_ORBIT, _WAVES_TO_A_UNIT = 0.8, 3.0  # the first is of a node's spread
_SWAY = 0.5  # in radians, and as much in the logarithm of the size
_SWELL, _SWELLS_TO_A_UNIT = 0.14, 3.2
_CIRCLE = 0.3
_LEAST_ZOOM, _MORE_ZOOM = 0.35, 0.9  # logarithms
_LIGHT_SWAY = 0.4  # in turns
_TRAVEL = 1.6

_OF_THE_PLANE = ("spin", "breathe", "drift", "zoom", "travel")


def _exp(t: Value) -> Value:
    half = tanh(t / 2)
    return (1 + half) / (1 - half)


def turns_of(movement: Movement, time: Value) -> Value:
    own = turns = movement.cycles * time
    for harmonic, (a, b) in enumerate(movement.timing, 1):
        circle = turn(harmonic * own)
        turns = turns + a * circle.imag + b * (1 - circle.real)
    return shared(turns)


def slide_of(genome: Genome, motion: Motion | None) -> Movement | None:
    """The drift, if it is one that slides a pattern along."""
    drift = motion.get("drift") if motion and genome.symmetry.pattern else None
    return drift if drift and drift.amount >= RIGHT_ROUND else None


class _CycledGradient(Gradient):
    def __init__(self, still: Gradient, shift: Value, amount: float) -> None:
        super().__init__(still.places, still.colors)
        self._still, self._shift, self._amount = still, shift, amount

    def lab_at(self, place: Value) -> Sequence[Value]:
        place = clamp(place)
        return self._still.lab_at(mix(place, 2 * from_whole(place / 2 + self._shift), self._amount))


class Moment:
    def __init__(
        self,
        genome: Genome,
        motion: Motion,
        time: Value,
        knobs: Mapping[tuple[str, str], Phasor] | None = None,
        pixel: Value = 0.0,
    ) -> None:
        """`knobs` are further weights to add, by source and target."""
        self.genome, self.motion, self.time, self.pixel = genome, motion, time, pixel
        self._knobs, self._slide = dict(knobs or {}), slide_of(genome, motion)
        self._moving = motion.moving
        if (knob := self._moving.get("knob")) and len(knob.nodes) == 2:
            link = knob.nodes[0], knob.nodes[1]
            swing = Phasor(*knob.reach) * (
                math.copysign(knob.amount, knob.cycles) * (1 - turn(self._turns(knob)).real) / 2
            )
            self._knobs[link] = swing + self._knobs.get(link, 0j)

    def _turns(self, movement: Movement) -> Value:
        return turns_of(movement, self.time)

    def _fire(self, node: Node, total: Phasor, signals: Signals) -> Phasor:
        for (source, target), weight in self._knobs.items():
            if target == node.id and source in signals:
                total = total + signals[source] * weight
        flow = self._moving.get("flow")
        if flow is None or node.id not in flow.nodes:
            return picture.fire(node, total, signals)
        function, turns = node.function, self._turns(flow)
        if function.phasor:
            laps = dict(zip(flow.nodes, flow.laps, strict=False)).get(node.id, 1)
            moved = total * turn(turns * (laps / function.winding(**node.options)))
        elif function.period:
            moved = Phasor(total.real + function.period * turns, 0.0)
        else:  # it has no phase, so a wave travels through its sum instead
            heading = turn(flow.nodes.index(node.id) / 3 + 0.1)
            along = _WAVES_TO_A_UNIT * Phasor(signals["x"].real, signals["y"].real).along(heading)
            wave = (sin(math.tau * turns + along) - sin(along)) * _ORBIT * function.spread
            return picture.fire(node, total + Phasor(wave * flow.amount, 0.0), signals)
        going = picture.fire(node, moved, signals)
        if flow.amount == 1:
            return going
        return picture.fire(node, total, signals) * (1 - flow.amount) + going * flow.amount

    def _moved(self, scale: Value, shift: Phasor | complex, plane: Plane) -> Plane:
        genome, point = self.genome, Phasor(plane.x, plane.y)
        figure = genome.figure
        pivot = complex(figure.x, figure.y) if figure else 0j
        point = (point - pivot) * scale
        if spin := self._moving.get("spin"):
            circle = turn(self._turns(spin))
            if spin.amount < RIGHT_ROUND:
                reach = _SWAY * spin.amount
                circle = turn(reach * circle.imag / math.tau) * _exp(reach * (1 - circle.real))
            point = point * circle
        if breath := self._moving.get("breathe"):
            along = _SWELLS_TO_A_UNIT * abs(point)
            swell = sin(math.tau * self._turns(breath) - along) + sin(along)
            point = point * (1 + _SWELL * breath.amount * swell)
        if (drift := self._moving.get("drift")) and not self._slide:
            point = point + (turn(self._turns(drift)) - 1) * (_CIRCLE * drift.amount)
        point = point + pivot + shift
        if genome.symmetry.pattern and not genome.is_scattered:
            return Plane(point.real, point.imag, plane.d * scale)
        return plane.moved_to(point)

    def _fields(self, scale: Value, shift: Phasor | complex, point: Phasor) -> Fields:
        moves_plane = not self._moving.keys().isdisjoint(_OF_THE_PLANE)
        move = partial(self._moved, scale, shift) if moves_plane else None
        return picture.fields_at(self.genome, point, move, self._fire, self.pixel)

    def _handed_over(self, leaving: Fields, arriving: Fields, share: Value) -> Fields:
        weight = ease(share)
        contrast = 1.0 if self.genome.style.direct else 1 / sqrt(1 - weight * (1 - weight))
        pairs = zip(leaving[0], arriving[0], strict=True)
        return [mix(a, b, weight) * contrast for a, b in pairs], mix(
            leaving[1], arriving[1], weight
        )

    def form(self, point: Phasor) -> Fields:
        travel = self._moving.get("travel")
        if travel is None:
            return self._zoomed(0j, point)
        # The fields move off, while others, which end where they began, take over from behind.
        share = frac(self._turns(travel))
        step = cmath.rect(_TRAVEL * travel.amount, math.radians(travel.heading))
        gone = Phasor(-step.real * share, -step.imag * share)
        fields, figure = self._handed_over(
            self._zoomed(gone, point), self._zoomed(gone + step, point), share
        )
        return fields, self._zoomed(0j, point)[1] if self.genome.figure else figure

    def _zoomed(self, shift: Phasor | complex, point: Phasor) -> Fields:
        zoom = self._moving.get("zoom")
        if zoom is None:
            return self._fields(1.0, shift, point)
        # The picture grows, while a smaller one, which ends where it began, takes over its fields.
        share, step = frac(self._turns(zoom)), _LEAST_ZOOM + _MORE_ZOOM * zoom.amount
        scale = _exp(-step * share)
        near, far = (self._fields(scale * each, shift, point) for each in (1, math.exp(step)))
        return self._handed_over(near, far, share)

    def cycled(self, inks: Inks) -> Inks:
        if (cycle := self._moving.get("cycle")) is None:
            return inks
        count, turns = len(inks.colors) - 1, self._turns(cycle)
        # How much of the ink that is so many places further on each one has now.
        shares = [clamp(1 - count * from_whole(turns - step / count)) for step in range(count)]
        shares = [mix(float(step == 0), share, cycle.amount) for step, share in enumerate(shares)]

        def passed(rows: Sequence[Sequence[Value]]) -> list[list[Value]]:
            ring = rows[1:]
            moved = [
                [
                    sum(ring[(ink + step) % count][part] * shares[step] for step in range(count))
                    for part in range(3)
                ]
                for ink in range(count)
            ]
            return [list(rows[0]), *(moved if count > 1 else map(list, ring))]

        return replace(
            inks,
            colors=[inks.ground, *(Color(*each) for each in passed(inks.colors)[1:])],
            srgb=passed(inks.srgb),
            gradient=_CycledGradient(inks.gradient, turns, cycle.amount),
        )

    def lit(self, positions: Mapping[str, Value]) -> Mapping[str, Value]:
        light = self._moving.get("light")
        if light is None or LIGHT not in self.genome.style.parameters:
            return positions
        turns = self._turns(light)
        if light.amount < RIGHT_ROUND:
            turns = _LIGHT_SWAY * light.amount * turn(turns).imag
        still = positions.get(LIGHT.name, dict(self.genome.parameters)[LIGHT.name])
        return {**positions, LIGHT.name: still + turns / (LIGHT.high - LIGHT.low)}

    def paint(self, point: Phasor, *, alpha: bool = False) -> Color:
        genome = self.genome
        if self._slide:
            point = point - Phasor(
                2 * half_size(genome.aspect).real * self._turns(self._slide), 0.0
            )
        inks = self.cycled(inks_of(genome.palette, genome.ink_stops, clear_ground=alpha))
        subject = picture.subject_of(genome, point, self.pixel, inks=inks, form=self.form)
        return picture.colored(genome, subject, self.lit({}))
