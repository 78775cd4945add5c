"""Grids, dots, rulings and light for each kind of symmetry, so that no style can break it."""

import math
from dataclasses import dataclass
from functools import cached_property

from cppn.maths import (
    Phasor,
    Value,
    floor,
    from_whole,
    if_less,
    length,
    maximum,
    minimum,
    sin,
    slope,
    turn,
)
from cppn.model.repeating import from_motif, waved
from cppn.model.symmetry import Symmetry
from cppn.model.view import half_size
from cppn.model.wallpaper import HEXAGONAL, Group
from cppn.styles.kit import Screens

_SMOOTH = 0.12  # over this distance from a mirror or a centre, the light swings round
_LEVEL_WAVE = 0.35  # where a pattern's waves are flatter, its light fades instead of jumping
_HEXAGON_SPACING = 1.075  # of dots that are as dense as those of a unit square grid
# Reflected in these in turn, a quadrant comes to lie within a twelfth of a turn of the y axis.
_HEXAGON_MIRRORS = (complex(0.5, -HEXAGONAL / 2), complex(HEXAGONAL / 2, -0.5))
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


@dataclass
class _Papered(_Tiled):
    """A grid is folded as in a kaleidoscope whose mirrors hold all of the group's symmetries."""

    group: Group

    @cached_property
    def _corner(self) -> Phasor:
        """The point, folded into one corner of the repeat."""
        shifts = [each.shift for each in self.group.isometries]
        width = self.half.real * (1 if any(each.real for each in shifts) else 2)
        height = self.half.imag * (1 if any(each.imag for each in shifts) else 2)
        x, y = (
            width * from_whole(self.point.real / width),
            height * from_whole(self.point.imag / height),
        )
        if self.group.aspect == 1:
            return Phasor(maximum(x, y), minimum(x, y))
        return Phasor(x, y)

    def grid(self, count: Value) -> Phasor:
        corner = self._corner
        return Phasor(
            corner.real * self._cells(count, self.half.real / 2),
            corner.imag * self._cells(count, self.half.imag / 2),
        )

    def rulings(self, count: Value, turns: Value) -> Value:
        if self.group.only_shifts:  # an even number each way lets them join at half a repeat too
            return 2 * super().rulings(count / 2, turns)
        return self._corner.across(turn(turns)) * count

    def light(self, turns: Value) -> Phasor:
        if self.group.only_shifts:
            return _from_above(turns)
        x, y, _ = waved(self.group, self.point, self.half)
        lamp = turn(turns)
        uphill = slope(x) * lamp.real + slope(y) * lamp.imag
        return uphill * (1 / length(abs(uphill), _LEVEL_WAVE))


def _in_hexagons(x: Value, y: Value) -> Phasor:
    """From the nearest point of the lattice through 0, i and e^(iπ/6), folded into a quadrant."""
    x, y = HEXAGONAL * from_whole(x / HEXAGONAL), from_whole(y)
    past = HEXAGONAL * x + y - 1  # the line half way to the next point
    return Phasor(if_less(past, 0, x, HEXAGONAL / 2 - x), if_less(past, 0, y, 0.5 - y))


class _Honeycombed(_Papered):
    @cached_property
    def _corner(self) -> Phasor:
        side = 2 * self.half.imag
        corner = _in_hexagons(self.point.real / side, self.point.imag / side) * side
        for normal in _HEXAGON_MIRRORS:
            corner = corner - Phasor(normal.real, normal.imag) * (
                2 * maximum(corner.along(normal), 0.0)
            )
        return corner

    def grid(self, count: Value) -> Phasor:
        return self._corner * self._cells(count, self.half.imag)

    def dots(self, count: Value, *, second: bool = False) -> Value:
        spacing = 1 / self._cells(count / _HEXAGON_SPACING, 2 * self.half.imag)
        x, y = self.point.real / spacing, self.point.imag / spacing
        if second:  # turned a quarter, with as many rows as fit the repeat
            spacing = HEXAGONAL**-1 / self._cells(
                count / _HEXAGON_SPACING / HEXAGONAL, 2 * self.half.imag
            )
            x, y = self.point.imag / spacing, self.point.real / spacing
        return abs(_in_hexagons(x, y)) * _HEXAGON_SPACING

    def rulings(self, count: Value, turns: Value) -> Value:
        return self._corner.imag * count + 4 * turns


@dataclass
class _Scattered:
    """Each motif has its own screens, turned as it is."""

    own: Screens
    point: Phasor
    """Within the motif."""

    def grid(self, count: Value) -> Phasor:
        return self.own.grid(count)

    def dots(self, count: Value, *, second: bool = False) -> Value:
        return self.own.dots(count, second=second)

    def rulings(self, count: Value, turns: Value) -> Value:
        return self.own.rulings(count, turns)

    def light(self, turns: Value) -> Phasor:
        lamp = self.own.light(turns)
        return slope(self.point.real) * lamp.real + slope(self.point.imag) * lamp.imag


def _unrepeated(symmetry: Symmetry, point: Phasor) -> Screens:
    if symmetry.folds > 1:
        return _Rosette(point, symmetry)
    return _Mirrored(point) if symmetry.mirror else _Plain(point)


def screens_for(symmetry: Symmetry, point: Phasor, aspect: float, *, scattered: bool) -> Screens:
    group, half = symmetry.group, half_size(aspect)
    if group and scattered:
        point = from_motif(group, point, half)
        return _Scattered(
            _Mirrored(point) if group.motif_mirror else _unrepeated(symmetry, point), point
        )
    if group:
        return (_Honeycombed if group.aspect == HEXAGONAL else _Papered)(point, half, group)
    return _Tiled(point, half) if symmetry.pattern else _unrepeated(symmetry, point)
