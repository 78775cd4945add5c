"""Puts strokes in an order that keeps a pen's travel short."""

from collections.abc import Callable, Sequence
from threading import Event

import numpy as np
from scipy.spatial import KDTree

from cppn.errors import stop_if_set
from cppn.styles.kit.exact import Points

_ENTRIES_TO_A_RING = 6
_NEIGHBOURS = 8


def _entries(line: Points) -> Sequence[int]:
    last = len(line) - 1
    return range(0, last, -(-last // _ENTRIES_TO_A_RING)) if line[0] == line[last] else (0, last)


def _entered_at(line: Points, place: int) -> Points:
    if line[0] == line[-1]:
        return np.concatenate([line[place:-1], line[: place + 1]])
    return line[::-1] if place else line


class _Waiting:
    """The places at which lines that are still to be drawn can be entered."""

    def __init__(self, lines: Sequence[Points]) -> None:
        entries = [(number, place) for number, line in enumerate(lines) for place in _entries(line)]
        self._entries, self._is_done = np.array(entries), np.zeros(len(lines), bool)
        points = np.array([lines[number][place] for number, place in entries], complex)
        self._tree, self._passed = KDTree(points.view(float).reshape(-1, 2)), 0

    def _forget_those_done(self) -> None:
        left = ~self._is_done[self._entries[:, 0]]
        self._entries, self._tree = self._entries[left], KDTree(self._tree.data[left])
        self._passed = 0

    def take_nearest(self, pen: complex) -> tuple[int, int]:
        if self._passed > 4 * len(self._entries):
            self._forget_those_done()
        count = _NEIGHBOURS
        while True:
            found = self._tree.query((pen.real, pen.imag), min(count, len(self._entries)))[1]
            near = self._entries[np.atleast_1d(found)]
            is_done = self._is_done[near[:, 0]]
            if not is_done[first := is_done.argmin()]:
                number, place = near[first].tolist()
                self._is_done[number] = True
                self._passed += count
                return number, place
            count *= 4


def in_short_order(
    lines: Sequence[Points],
    stays_down: Callable[[complex, complex], bool],
    cancel: Event | None = None,
) -> list[Points]:
    """The nearest line is always next. It is entered at either end, or anywhere on a ring.

    Two become one where the pen `stays_down` from the end of one to the start of the next.
    """
    if len(lines) < 2:
        return list(lines)
    waiting, pen = _Waiting(lines), 0j
    strokes: list[list[Points]] = []
    for _ in lines:
        stop_if_set(cancel)
        number, place = waiting.take_nearest(pen)
        line = _entered_at(lines[number], place)
        if not (strokes and stays_down(pen, complex(line[0]))):
            strokes.append([])
        strokes[-1].append(line)
        pen = complex(line[-1])
    return [np.concatenate(parts) for parts in strokes]
