"""For styles that give each cell of a grid one mark."""

from collections.abc import Sequence
from typing import NamedTuple

from cppn.maths import Phasor, Value, floor, slope
from cppn.styles.kit.subject import Subject


class Cell(NamedTuple):
    column: Value
    row: Value
    offset: Phasor
    """From the cell's centre, each way from -½ to ½."""
    fields: Sequence[Value]
    """At the centre, as is the figure."""
    figure: Value


def cell_of(subject: Subject, count: Value, sag: Value = 0.0) -> Cell:
    """`sag` bends the rows down by that many cells."""
    grid = subject.screens.grid(count)
    column, row = floor(grid.real), floor(grid.imag - sag)
    offset = grid - Phasor(column + 0.5, row + 0.5)
    # A symmetry may have turned or flipped the grid here. Its slopes say how.
    across, down = slope(grid.real), slope(grid.imag)
    back = across * (offset.real / across.along(across)) + down * (offset.imag / down.along(down))
    return Cell(column, row, offset - Phasor(0.0, sag), *subject.form(subject.point - back))
