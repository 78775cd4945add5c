"""Grids, dots, rulings and light for each kind of symmetry, so that no style can break it."""

import math
from dataclasses import dataclass

from cppn.maths import Phasor, Value, floor, from_whole, length, maximum, sin, turn
from cppn.model.canvas import half_size
from cppn.model.symmetry import Symmetry
from cppn.styles.kit import Screens

_SMOOTH = 0.12  # over this distance from a mirror or a centre, the light swings round
_SCREEN_TURNS = (0.125, 0.045)  # the angles at which a printer sets two screens


def _from_above(turns: Value) -> Phasor:
    return turn(turns - 0.25)


def _to_dot(grid: Phasor) -> Value:
    return length(from_whole(grid.real), from_whole(grid.imag))


@dataclass
class _Plain:
    point: Phasor

    def grid(self, count: Value) -> Phasor:
        return self.point * count

    def dots(self, count: Value, *, second: bool = False) -> Value:
        return _to_dot(self.grid(count) * turn(_SCREEN_TURNS[second]))

    def rulings(self, count: Value, turns: Value) -> Value:
        return self.point.across(turn(turns)) * count

    def light(self, turns: Value) -> Phasor:
        return _from_above(turns)


class _Square(_Plain):
    """For grids that must not be turned freely."""

    def dots(self, count: Value, *, second: bool = False) -> Value:
        grid = self.grid(count if second else count / math.sqrt(2))
        return _to_dot(grid if second else Phasor(grid.real + grid.imag, grid.real - grid.imag))


class _Mirrored(_Square):
    def grid(self, count: Value) -> Phasor:
        return Phasor(abs(self.point.real), self.point.imag) * count

    def rulings(self, count: Value, turns: Value) -> Value:
        return Phasor(length(self.point.real, _SMOOTH), self.point.imag).across(turn(turns)) * count

    def light(self, turns: Value) -> Phasor:
        lamp, x = _from_above(turns), self.point.real
        return Phasor(lamp.real * (x / length(x, _SMOOTH)), lamp.imag)


@dataclass
class _Rosette:
    point: Phasor
    symmetry: Symmetry

    @property
    def _petals(self) -> Value:
        """Whole on the line from the centre to the top, and on each of its repeats."""
        return Phasor(-self.point.imag, abs(self.point.real)).turns * self.symmetry.folds

    def grid(self, count: Value) -> Phasor:
        return turn(from_whole(self._petals) / self.symmetry.folds) * (abs(self.point) * count)

    def dots(self, count: Value, *, second: bool = False) -> Value:
        """In rings, each with as many dots in a repeat as have room."""
        radius = abs(self.point) * count
        ring = floor(radius + 0.5 * (not second)) + 0.5 * second
        arc = math.tau / self.symmetry.folds
        in_repeat = maximum(floor(ring * arc + 0.5), 1.0)
        along = from_whole(self._petals * in_repeat) / in_repeat * (arc * ring)
        return length(radius - ring, along)

    def rulings(self, count: Value, turns: Value) -> Value:
        return abs(self.point) * count + 4 * turns

    def light(self, turns: Value) -> Phasor:
        lamp, point = turn(turns), self.point
        if self.symmetry.mirror:
            petals = Phasor(-point.imag, point.real).turns * self.symmetry.folds
            lamp = Phasor(lamp.real, lamp.imag * sin(math.tau * petals))
        return point * lamp * (1 / length(abs(point), _SMOOTH))


@dataclass
class _Tiled(_Square):
    half: complex

    def _cells(self, count: Value, half_side: float) -> Value:
        """To a unit, so that a whole number fit in half a repeat."""
        return maximum(floor(count * half_side + 0.5), 1.0) / half_side

    def grid(self, count: Value) -> Phasor:
        sides = (self.point.real, self.half.real), (self.point.imag, self.half.imag)
        # Folding the numbers back keeps what depends on them, such as grain, joined too.
        folded = (
            2 * half * from_whole(at / (2 * half)) * self._cells(count, half) for at, half in sides
        )
        return Phasor(*folded)

    def rulings(self, count: Value, turns: Value) -> Value:
        heading = turn(turns)
        across = floor(2 * self.half.real * count * heading.imag + 0.5) / (2 * self.half.real)
        down = floor(2 * self.half.imag * count * heading.real + 0.5) / (2 * self.half.imag)
        return self.point.imag * down - self.point.real * across


def screens_for(symmetry: Symmetry, point: Phasor, aspect: float) -> Screens:
    if symmetry.pattern:
        return _Tiled(point, half_size(aspect))
    if symmetry.folds > 1:
        return _Rosette(point, symmetry)
    return _Mirrored(point) if symmetry.mirror else _Plain(point)
