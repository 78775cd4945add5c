"""Surveys a host for its arrangements.

It is done with NumPy in float64, and never by the kernel, so that every processor and every
cluster worker puts each copy in the same place.
"""

import math
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from cppn.arrangements.kit import Floats, Points
from cppn.maths import Phasor
from cppn.model.form import DRAWING_SIZE, Figure
from cppn.model.genome import Genome
from cppn.model.twins import mapped, motif_frames, room_of
from cppn.model.view import half_size
from cppn.rendering.picture import fields_at

# These are part of the file format.
_BRED_SIZE = 1.1  # a bred figure is about this much larger than its ellipse
_CHART_SIDE = 49
_RAY_STEPS = np.linspace(0, 2.2, 34)  # in radii
_WREATH, _WREATH_SWELL = 0.62, 0.1
_VISIBLE = 3.0  # deviations

_LARGEST = 1e9


def extent_of(figure: Figure, genome: Genome) -> tuple[complex, float]:
    """The centre and the radius of the figure, with all of its own symmetry's copies."""
    size = DRAWING_SIZE if figure.is_drawn else _BRED_SIZE
    width, height, symmetry = size * figure.width, size * figure.height, genome.symmetry
    if symmetry.folds > 1:
        return 0j, math.hypot(figure.x, figure.y) + max(width, height)
    if symmetry.mirror:
        return 1j * figure.y, max(abs(figure.x) + width, height)
    return complex(figure.x, figure.y), max(width, height)


class _Chart:
    def __init__(self, host: "SurveyedHost", centre: complex, reach: float) -> None:
        self._corner, self._step = centre - reach * (1 + 1j), 2 * reach / (_CHART_SIDE - 1)
        steps = self._step * np.arange(_CHART_SIDE)
        fields, _ = host.fields(self._corner + steps + 1j * steps[:, None])
        centred = fields - np.median(fields, axis=(1, 2), keepdims=True)
        deviations = np.sqrt(np.square(centred).mean(axis=(1, 2), keepdims=True))
        self._fields = (centred / (deviations + 1e-6)).clip(-_VISIBLE, _VISIBLE)

    def field(self, number: int, points: Points) -> Floats:
        field, cells = (
            self._fields[number % len(self._fields)],
            (points - self._corner) / self._step,
        )
        (right, column), (down, row) = (
            np.modf(np.nan_to_num(each).clip(0, _CHART_SIDE - 1.001))
            for each in (cells.real, cells.imag)
        )
        column, row = column.astype(int), row.astype(int)
        upper, lower = (
            field[each, column] * (1 - right) + field[each, column + 1] * right
            for each in (row, row + 1)
        )
        return np.asarray(upper * (1 - down) + lower * down)


class SurveyedHost:
    """A `Host`. In a pattern of motifs, its plane is one motif's own."""

    def __init__(self, genome: Genome) -> None:
        self._genome, symmetry, group = genome, genome.symmetry, genome.symmetry.group
        self.has_outline = (genome.is_scattered or genome.is_figure) and not genome.is_bare
        self.centre, self.radius = 0j, 1.0
        if genome.figure and self.has_outline:
            inner = genome.canvas.within_repeat
            centre, radius = extent_of(genome.figure, genome)
            self.centre, self.radius = centre / inner.axis, radius * inner.zoom
        self.folds, self.is_mirrored = symmetry.folds, symmetry.mirror and not symmetry.twist
        self.is_tiled = bool(symmetry.pattern) and not genome.is_scattered
        self.room = room_of(genome.canvas)
        self.motifs = None
        """From its plane to each motif of a repeat."""
        if group and genome.is_scattered:
            self.motifs = motif_frames(group, half_size(genome.aspect))
            self.is_mirrored = self.is_mirrored or bool(group.motif_mirror)

    def fields(self, points: Points) -> tuple[Floats, Floats]:
        """And the figure."""
        with np.errstate(all="ignore"):
            on_plane = points if self.motifs is None else mapped(self.motifs[0], points)
            fields, figure = fields_at(self._genome, Phasor(on_plane.real, on_plane.imag))
            planes = np.array([np.broadcast_to(each, points.shape) for each in (*fields, figure)])
        planes = np.nan_to_num(planes).clip(-_LARGEST, _LARGEST)
        if self.motifs is not None:  # further out lie its neighbours
            planes[-1, np.abs(points) > 1] = -1
        return planes[:-1], planes[-1]

    def chart(self, centre: complex, reach: float) -> _Chart:
        return _Chart(self, centre, reach)

    def contains(self, points: Points) -> NDArray[np.bool_]:
        return self.fields(points)[1] > 0 if self.has_outline else np.ones(points.shape, bool)

    def outline(self, headings: Points) -> Points:
        if not self.has_outline:
            first = self.fields(_WREATH * headings)[0][0]
            return np.asarray(headings * (_WREATH + _WREATH_SWELL * np.tanh(first / 2)))
        figure = self.fields(self.centre + self.radius * headings[:, None] * _RAY_STEPS)[1]
        is_inside, rays = figure[:, :-1] > 0, np.arange(len(headings))
        last = is_inside.shape[1] - 1 - is_inside[:, ::-1].argmax(axis=1)
        inner, outer = figure[rays, last], figure[rays, last + 1]
        beyond = (inner / np.maximum(inner - outer, 1e-9)).clip(0, 1)
        radii = np.where(is_inside.any(axis=1), (last + beyond) * _RAY_STEPS[1], 1)
        return np.asarray(self.centre + self.radius * radii * headings)

    def _unit(self, heading: complex, clings: bool) -> float:
        if not (clings and self.has_outline and heading):
            return self.radius
        (end,) = self.outline(np.array([heading / abs(heading)]))
        return float(max(abs(end - self.centre), _RAY_STEPS[1] * self.radius))

    def point_at(self, place: complex, *, clings: bool) -> complex:
        """Where a part's place is on the plane."""
        return self.centre + place * self._unit(place, clings)

    def place_of(self, point: complex, *, clings: bool) -> complex:
        return (point - self.centre) / self._unit(point - self.centre, clings)


_surveyed = lru_cache(maxsize=256)(SurveyedHost)


def survey(genome: Genome) -> SurveyedHost:
    return _surveyed(genome.unpainted)
