"""Follows the border of some cells. All but one glance at each cell is spent on the border."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.runs import Wholes, places_in_runs
from cppn.vectors.chains import Chains
from cppn.vectors.curves import Points

Cells = NDArray[np.bool_]
Within = Callable[[Points], Cells]

_WAYS = np.array([1, 1j, -1, -1j])
_FEWEST_POINTS = 7  # a smaller ring is one stray cell or two


class Steps(NamedTuple):
    """From cells that are inside to neighbours that are not."""

    places: Wholes
    """In the rows, end to end."""
    ways: Wholes
    """In quarter turns from the right."""
    width: int

    @classmethod
    def out_of(cls, cells: Cells) -> "Steps":
        """In the order of their `keys`."""
        width, flat, keys = cells.shape[1], cells.ravel(), []
        for way, stride in enumerate((1, width)):
            firsts = np.flatnonzero(flat[:-stride] != flat[stride:])
            if stride == 1:  # the end of a row is not beside the start of the next
                firsts = firsts[firsts % width < width - 1]
            keys.append(np.where(flat[firsts], 4 * firsts + way, 4 * (firsts + stride) + way + 2))
        places, ways = np.divmod(np.sort(np.concatenate(keys)), 4)
        return cls(places, ways, width)

    @property
    def keys(self) -> Wholes:
        return 4 * self.places + self.ways

    @property
    def ends(self) -> tuple[Points, Points]:
        """The inner and the outer cell of each, as column + i·row."""
        rows, columns = np.divmod(self.places, self.width)
        inner = columns + 1j * rows
        return inner, inner + _WAYS[self.ways]


def _following(steps: Steps, cells: Cells, is_within: Within) -> Wholes:
    """For each, the next along the border; or itself, where that leaves the cells."""
    (height, width), (places, ways, _), (inner, outer) = cells.shape, steps, steps.ends
    strides, headings = np.array([1, width, -1, -width]), (ways + 1) % 4
    front = inner + _WAYS[headings]
    goes_on = (front.real >= 0) & (front.real < width) & (front.imag >= 0) & (front.imag < height)
    ahead = places + strides[headings]
    across = ahead + strides[ways]
    is_ahead, is_across = (cells.take(each, mode="clip") for each in (ahead, across))
    # Two cells that touch only at a corner are joined if the corner itself is within.
    if (in_doubt := goes_on & is_across & ~is_ahead).any():
        is_across[in_doubt] = is_within((front[in_doubt] + outer[in_doubt]) / 2)
    keys = np.select(
        [~goes_on, is_across, is_ahead],
        [steps.keys, 4 * across + (ways - 1) % 4, 4 * ahead + ways],
        4 * places + headings,
    )
    return np.asarray(np.searchsorted(steps.keys, keys))


def borders_in(cells: Cells, is_within: Within) -> tuple[Points, Points, Wholes]:
    """The cells inside and outside each point of some lines, and how many points each line has.

    They run clockwise round the cells. A ring ends where it began.
    """
    steps = Steps.out_of(cells)
    following = _following(steps, cells, is_within)
    order, sizes = Chains.of(following).in_order()
    firsts = sizes.cumsum() - sizes
    is_ring = following[order[firsts + sizes - 1]] == order[firsts]
    kept = ~is_ring | (sizes >= _FEWEST_POINTS)
    firsts, sizes, counts = firsts[kept], sizes[kept], np.where(is_ring, sizes + 1, sizes)[kept]
    line, place = places_in_runs(counts)
    chosen = order[firsts[line] + place % sizes[line]]
    return *Steps(steps.places[chosen], steps.ways[chosen], steps.width).ends, counts
