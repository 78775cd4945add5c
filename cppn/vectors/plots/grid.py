"""A fine grid over the page, which remembers what lies where."""

import math

import numpy as np

from cppn.styles.kit.exact import Points, Wholes, unit
from cppn.vectors.plots.lines import Lines

_CELLS_TO_A_PEN = 5
_MOST_CELLS = 24_000_000
_BORDER = 8  # cells

# In pen widths.
_SAME_LINE = 0.6
_ACROSS_AN_EDGE = 0.7  # from one shape's outline towards its neighbour's
CROSSING = 3.0
"""Lines that stay together for less than this are only crossing."""
SCRAP = 1.5
"""What is left of a line is not worth drawing if it is shorter."""


class Grid:
    def __init__(self, page: tuple[float, float], pen: float) -> None:
        self.pen = pen
        self.cell = max(pen / _CELLS_TO_A_PEN, math.sqrt(math.prod(page) / _MOST_CELLS))
        self.width, self.height = (math.ceil(side / self.cell) + 2 * _BORDER for side in page)
        self.step = max(pen / 2, self.cell)
        """Between the points at which a line is looked up."""

    def in_cells(self, points: Points) -> Points:
        return points / self.cell + _BORDER * (1 + 1j)

    def places(self, points: Points) -> Wholes:
        """In an array of its rows, end to end."""
        cells, edge = self.in_cells(points), _BORDER // 2
        columns = cells.real.clip(edge, self.width - edge - 1).astype(int)
        rows = cells.imag.clip(edge, self.height - edge - 1).astype(int)
        return np.asarray(rows * self.width + columns)


class Edges:
    """Lets each edge be drawn once, by the first line that runs along it."""

    def __init__(self, grid: Grid) -> None:
        self._grid, self._taken = grid, np.zeros(grid.width * grid.height, bool)
        rows, columns = np.mgrid[-_BORDER // 2 : _BORDER // 2, -_BORDER // 2 : _BORDER // 2]
        is_near = np.hypot(rows, columns) * grid.cell <= _SAME_LINE * grid.pen
        self._nib = (rows * grid.width + columns)[is_near]

    def claimed(self, lines: Lines, *, are_outlines: bool = False) -> Lines:
        """What is new of them. An outline runs clockwise on the page, just within its shape."""
        grid, lines = self._grid, lines.sampled(self._grid.step)
        places = looks = grid.places(lines.points)
        if are_outlines:
            headings = unit(lines.steps + np.roll(lines.steps, 1))
            looks = grid.places(lines.points - 1j * _ACROSS_AN_EDGE * grid.pen * headings)
        is_new, firsts = np.empty(len(places), bool), lines.firsts
        for number in np.argsort(-lines.sizes, kind="stable").tolist():
            own = slice(firsts[number], firsts[number] + lines.sizes[number])
            is_new[own] = ~self._taken[looks[own]]
            self._taken[places[own][is_new[own], None] + self._nib] = True
        return lines.where(is_new, bridge=CROSSING * grid.pen, shortest=SCRAP * grid.pen)
