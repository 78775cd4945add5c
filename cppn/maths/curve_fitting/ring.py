"""A closed line as evenly spaced points, whose indices may run on round it."""

import numpy as np
from numpy.typing import NDArray

Points = NDArray[np.complex128]
Indices = NDArray[np.int64]
Floats = NDArray[np.float64]

STEP = 1.5
"""From one point to the next, in tolerances."""
ROUNDING = 2
"""How many steps from a corner the line may have been rounded off."""
_FEWEST_POINTS = 40


class Ring:
    def __init__(self, points: Points, tolerance: float) -> None:
        closed = np.append(points, points[0])
        along = np.append(0, np.abs(np.diff(closed)).cumsum())
        count = max(round(along[-1] / (STEP * tolerance)), _FEWEST_POINTS)
        self.step = float(along[-1] / count)
        self.tolerance = self.step / STEP
        self.points = np.interp(np.arange(count) * self.step, along, closed).astype(np.complex128)
        self._sums = np.append(0, self.points.cumsum())

    def __len__(self) -> int:
        return len(self.points)

    def at(self, indices: Indices) -> Points:
        return self.points.take(indices, mode="wrap")

    def _sums_before(self, indices: Indices) -> Points:
        turns, rest = np.divmod(indices, len(self))
        return np.asarray(self._sums[rest] + turns * self._sums[-1])

    def means(self, starts: Indices, ends: Indices) -> Points:
        """Of the points from each start to just before its end."""
        return (self._sums_before(ends) - self._sums_before(starts)) / (ends - starts)

    def lines(self, starts: Indices, ends: Indices) -> tuple[Points, Points]:
        """A point and a heading for the line along each stretch, both of whose ends count."""
        half = (ends - starts + 1) // 2
        early, late = self.means(starts, starts + half), self.means(ends + 1 - half, ends + 1)
        return (early + late) / 2, unit(late - early)


def unit(steps: Points) -> Points:
    return np.asarray(np.exp(1j * np.angle(steps)))
