"""Finds what lies within a distance of an area's true edge, to a fraction of a cell."""

import math

import numpy as np
from scipy.spatial import KDTree

from cppn.maths.runs import places_in_runs
from cppn.vectors.borders import Cells, Steps, Within
from cppn.vectors.curves import Points
from cppn.vectors.outlines import edge_between


class Spread:
    """Points are column + i·row of the cells."""

    def __init__(self, cells: Cells, is_in: Within, width: float) -> None:
        self._shape, self._width = cells.shape, width
        self._edge = edge_between(*Steps.out_of(cells).ends, is_in)
        self._tree = KDTree(self._edge[:, None].view(float), balanced_tree=False)

    def reaches(self, points: Points) -> Cells:
        apart, _ = self._tree.query(points[:, None].view(float), distance_upper_bound=self._width)
        return np.asarray(np.isfinite(apart))

    def cells(self) -> Cells:
        """Those that it reaches. Each point of the edge reaches a run of cells in each near row."""
        (height, width), x, y = self._shape, self._edge.real, self._edge.imag
        reached, reach = np.zeros(height * width, bool), math.ceil(self._width)
        for step in range(1 - reach, reach + 1):
            rows = np.floor(y) + step
            room = self._width**2 - (rows - y) ** 2
            near = (room > 0) & (rows >= 0) & (rows < height)
            half, starts = np.sqrt(room[near]), rows[near] * width
            firsts = (starts + np.ceil(x[near] - half).clip(min=0)).astype(int)
            ends = (starts + np.ceil(x[near] + half).clip(max=width)).astype(int)
            # In order, each run need only go on from where those before it ended.
            order = np.argsort(firsts, kind="stable")
            firsts, ends = firsts[order], np.maximum.accumulate(ends[order])
            firsts[1:] = np.maximum(firsts[1:], ends[:-1])
            run, place = places_in_runs(ends - firsts)
            reached[firsts[run] + place] = True
        return reached.reshape(height, width)
