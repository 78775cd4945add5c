"""Finds what lies within a distance of an area's true edge, to a fraction of a cell."""

from collections.abc import Callable

import numpy as np
from scipy import ndimage
from scipy.spatial import KDTree

from cppn.vectors.curves import Floats, Points
from cppn.vectors.outlines import Cells, edge_between

_DOUBT = 2  # in cells: how far the distance to a cell's middle may be from that to the edge


def _as_rows(points: Points) -> Floats:
    return np.column_stack([points.real, points.imag])


class Spread:
    """Points are column + i·row of the cells."""

    def __init__(self, cells: Cells, is_in: Callable[[Points], Cells], width: float) -> None:
        self._cells, self._width = cells, width
        inner, outer = [], []
        for step, first, second in ((1, cells[:, :-1], cells[:, 1:]), (1j, cells[:-1], cells[1:])):
            rows, columns = np.nonzero(first != second)
            starts, starts_in = columns + 1j * rows, first[rows, columns]
            inner.append(np.where(starts_in, starts, starts + step))
            outer.append(np.where(starts_in, starts + step, starts))
        edge = edge_between(np.concatenate(inner), np.concatenate(outer), is_in)
        self._edge = KDTree(_as_rows(edge), balanced_tree=False)

    def reaches(self, points: Points) -> Cells:
        distances, _ = self._edge.query(_as_rows(points), distance_upper_bound=self._width)
        return np.asarray(np.isfinite(distances))

    def cells(self, allowed: Cells) -> Cells:
        """The area's own, and those of the allowed ones that it reaches."""
        if not self._edge.n:
            return self._cells
        distances = ndimage.distance_transform_edt(~self._cells)
        near = allowed & (distances <= self._width + _DOUBT) & ~self._cells
        rows, columns = np.nonzero(near & (distances > self._width - _DOUBT))
        near[rows, columns] = self.reaches(columns + 1j * rows)
        return np.asarray(self._cells | near)
