"""A field sampled on a lattice. The lattice is the plane's own, so any two charts of it agree."""

import math
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np

from cppn.styles.kit.exact import Box, Points, settled, size_of

_LEVEL = 0.05  # added to a steepness, so that it is safe to divide by


def _between(values: Any) -> Any:
    """With a row on the cubic between each two. It loses a row at each end."""
    middles = (9 * (values[1:-2] + values[2:-1]) - values[:-3] - values[3:]) / 16
    finer = np.empty((2 * len(middles) + 1, *values.shape[1:]))
    finer[0::2], finer[1::2] = values[1:-1], middles
    return finer


@dataclass(frozen=True, eq=False)
class Chart:
    values: Any
    """Real or complex, by row and column."""
    column: int
    row: int
    """Of the first value, on the lattice."""
    step: float

    @classmethod
    def over(cls, box: Box, step: float) -> "Chart":
        """Its values are the lattice's own points."""
        left, top = (math.floor(side / step) for side in box[:2])
        right, bottom = (math.ceil(side / step) + 1 for side in box[2:])
        points = np.arange(left, right) * step + 1j * step * np.arange(top, bottom)[:, None]
        return cls(points, left, top, step)

    @cached_property
    def points(self) -> Points:
        rows, columns = (np.arange(count) for count in self.values.shape)
        return np.asarray(
            (columns + self.column) * self.step + 1j * self.step * (rows[:, None] + self.row)
        )

    def holding(self, values: Any) -> "Chart":
        return replace(self, values=settled(values))

    def finer(self) -> "Chart":
        values = np.ascontiguousarray(_between(_between(self.values).T).T)
        return Chart(values, 2 * self.column + 2, 2 * self.row + 2, self.step / 2)

    @cached_property
    def softened(self) -> "Chart":
        values = self.values.copy()
        for lines in (values, values.T):
            lines[2:-2] = (lines[:-4] + lines[1:-3] + lines[2:-2] + lines[3:-1] + lines[4:]) / 5
        return replace(self, values=values)

    @cached_property
    def slope(self) -> "Chart":
        down, across = np.gradient(self.values, self.step)
        return replace(self, values=across + 1j * down)

    @cached_property
    def steepness(self) -> "Chart":
        return replace(self, values=size_of(self.slope.values) + _LEVEL)

    def __call__(self, points: Any) -> Any:
        columns = self.values.shape[1]
        across, down = points.real * (1 / self.step), points.imag * (1 / self.step)
        column, row = np.floor(across), np.floor(down)
        across -= column
        down -= row
        index = ((row - self.row) * columns + (column - self.column)).astype(np.intp)
        flat = self.values.reshape(-1)
        upper, right, lower, last = (
            flat[start:].take(index, mode="clip") for start in (0, 1, columns, columns + 1)
        )
        upper += (right - upper) * across
        lower += (last - lower) * across
        return upper + (lower - upper) * down
