"""Very many closed shapes, held in three arrays."""

from collections.abc import Iterator, Sequence
from enum import IntEnum
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

_SEGMENTS_AT_ONCE = 30_000


class Verb(IntEnum):
    MOVE = 0
    """It starts a ring, which a straight line closes."""
    LINE = 1
    QUADRATIC = 2
    CUBIC = 3
    CIRCLE = 4
    """A ring of its own. Its first handle is its radius, which is negative for a hole."""


class Paths(NamedTuple):
    """Each array has an item for each segment. Paths are filled by the non-zero rule.

    All rings but holes run clockwise, so any paths can be made into one.
    """

    path: NDArray[np.int_]
    """They are numbered from 0, in order."""
    verb: NDArray[np.int_]
    points: NDArray[np.complex128]
    """Two handles, and then its end or a circle's centre."""

    def only(self, chosen: Any) -> "Paths":
        return Paths._make(each[chosen] for each in self)

    def regrouped(self, numbers: NDArray[np.int_]) -> "Paths":
        """With a new number for each path. Those that share one become one."""
        path = numbers[self.path]
        return self._replace(path=path).only(np.argsort(path, kind="stable"))

    def scaled(self, origin: complex, factor: float) -> "Paths":
        points = self.points - origin
        is_circle = self.verb == Verb.CIRCLE
        points[is_circle, 0] = self.points[is_circle, 0]
        return self._replace(points=points * factor)

    def batches(self) -> Iterator["Paths"]:
        """Of whole paths."""
        starts = np.unique(np.searchsorted(self.path, self.path[::_SEGMENTS_AT_ONCE])).tolist()
        for start, stop in zip(starts, [*starts[1:], None], strict=False):
            yield self.only(slice(start, stop))


def spelled(paths: Paths, forms: Sequence[str], numbers: NDArray[Any]) -> Iterator[tuple[int, str]]:
    """Each path's number and text. A verb's form takes as many of a row of numbers as it needs."""
    counts = np.array([form.count("%") for form in forms])[paths.verb]
    is_last = np.diff(paths.path, append=-1) != 0
    endings = np.array([*forms, *(f"{form}\0" for form in forms)], object)
    text = "".join(endings[paths.verb + len(forms) * is_last]) % (
        *numbers[np.arange(numbers.shape[1]) < counts[:, None]].astype(np.int64).tolist(),
    )
    return zip(paths.path[is_last].tolist(), text.split("\0"), strict=False)
