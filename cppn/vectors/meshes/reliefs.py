"""A grid of heights as a closed mesh, with small triangles only where it bends.

Right triangles are halved across their longest side. Each grid point knows the worst miss of all
that depend on it, so two neighbours always split together, and no crack opens between them.
"""

import numpy as np
from numpy.typing import NDArray

from cppn.formats.stl import Triangles
from cppn.vectors.curves import Points
from cppn.vectors.meshes.walls import facing_up, raised, underside, wall

Heights = NDArray[np.float32]

TILE = 32
"""Each side of the grid is a whole number of these, and one point more."""


def _misses(z: Heights) -> Heights:
    """How far off the surface would be without each point."""
    misses, step = np.zeros_like(z), 2
    while step <= TILE:
        half, corners = step // 2, z[::step, ::step]
        across = abs(z[::step, half::step] - (corners[:, 1:] + corners[:, :-1]) / 2)
        down = abs(z[half::step, ::step] - (corners[1:] + corners[:-1]) / 2)
        if quarter := half // 2:
            finer = np.pad(misses[quarter::half, quarter::half], 1)
            pairs = np.maximum(finer[1:], finer[:-1])
            around = np.maximum(pairs[:, 1:], pairs[:, :-1])
            across, down = (
                np.maximum(across, around[::2, 1::2]),
                np.maximum(down, around[1::2, ::2]),
            )
        misses[::step, half::step], misses[half::step, ::step] = across, down
        diagonals = corners[1:, 1:] + corners[:-1, :-1], corners[1:, :-1] + corners[:-1, 1:]
        own = (abs(z[half::step, half::step] - each / 2) for each in diagonals)
        sides = across[1:], across[:-1], down[:, 1:], down[:, :-1]
        misses[half::step, half::step] = np.max([*own, *sides], axis=0)
        step *= 2
    return misses


def _at(grid: NDArray[np.generic], points: Points) -> NDArray[np.generic]:
    return np.asarray(grid[points.imag.astype(int), points.real.astype(int)])


def _triangles(is_needed: NDArray[np.bool_]) -> Points:
    """Rows of grid points: the ends of the longest side, and then the right angle."""
    rows, columns = (np.arange(0, side - 1, TILE) for side in is_needed.shape)
    tiles = (columns + 1j * rows[:, None]).reshape(-1, 1, 1)
    waiting = (tiles + TILE * np.array([[0, 1 + 1j, 1], [1 + 1j, 0, 1j]])).reshape(-1, 3)
    done = []
    for _ in range(2 * (TILE.bit_length() - 1)):
        splits = _at(is_needed, (waiting[:, 0] + waiting[:, 1]) / 2).astype(bool)
        done.append(waiting[~splits])
        start, end, corner = waiting[splits].T
        middle = (start + end) / 2
        halves = (corner, start, middle), (end, corner, middle)
        waiting = np.concatenate([np.column_stack(each) for each in halves])
    return np.concatenate([*done, waiting])


def relief(z: Heights, size: tuple[float, float], tolerance: float, most: int) -> Triangles:
    """Row 0 is at y = 0. It misses by more than the tolerance only to keep to `most` triangles."""
    misses, (last_row, last_column) = _misses(z), np.subtract(z.shape, 1)
    points = min(most // 2, misses.size)  # each adds two triangles
    tolerance = max(tolerance, float(np.partition(misses, -points, axis=None)[-points]))
    top = facing_up(_triangles(misses > tolerance))
    used = np.unique(top)
    edge = used[(used.real % last_column == 0) | (used.imag % last_row == 0)]
    edge = edge[np.argsort(np.angle(edge - complex(last_column, last_row) / 2))]
    edge = np.append(edge, edge[0])

    def placed(points: Points) -> Points:
        return np.asarray(
            points.real * size[0] / last_column + 1j * points.imag * size[1] / last_row
        )

    sides = wall(placed(edge), 0.0, _at(z, edge).astype(np.float32))
    return np.concatenate([raised(placed(top), _at(z, top)), sides, underside(placed(edge))])
