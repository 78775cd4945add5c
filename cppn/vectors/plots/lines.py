"""Very many polylines, held in three arrays."""

from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np
import shapely

from cppn.maths.runs import places_in_runs
from cppn.styles.kit.exact import Floats, Mask, Points, Wholes

DOT = 0.15
"""In pen widths: a stroke that only puts the pen down. Programs drop one of no length."""


class Lines(NamedTuple):
    points: Points
    sizes: Wholes
    """How many of the points each line has."""
    tags: Wholes
    """What each line is of. Its pieces keep this when it is cut."""

    @classmethod
    def of(cls, lines: Sequence[Points]) -> "Lines":
        sizes = np.array([len(each) for each in lines], int)
        return cls(np.concatenate([np.zeros(0, complex), *lines]), sizes, np.zeros_like(sizes))

    @classmethod
    def joined(cls, parts: Sequence["Lines"]) -> "Lines":
        return cls._make(map(np.concatenate, zip(cls.of([]), *parts, strict=True)))

    @classmethod
    def along(cls, geometries: Any) -> "Lines":
        """From an array of shapely's lines or rings."""
        points = shapely.get_coordinates(geometries).view(complex).ravel()
        sizes = shapely.get_num_coordinates(geometries).astype(int)
        return cls(points, sizes, np.zeros_like(sizes))

    @classmethod
    def straight(cls, starts: Points, ends: Points) -> "Lines":
        count = len(starts)
        return cls(np.column_stack([starts, ends]).ravel(), np.full(count, 2), np.zeros(count, int))

    @property
    def owners(self) -> Wholes:
        """For each point, the number of its line."""
        return np.repeat(np.arange(len(self.sizes)), self.sizes)

    @property
    def firsts(self) -> Wholes:
        return np.asarray(self.sizes.cumsum() - self.sizes)

    @property
    def steps(self) -> Points:
        """From each point to the next of its line."""
        steps = np.diff(self.points, append=0)
        steps[self.sizes.cumsum() - 1] = 0
        return steps

    def totals(self, values: Any) -> Floats:
        """For each line, the sum of a value at each point."""
        return np.asarray(np.bincount(self.owners, values, len(self.sizes)), float)

    @property
    def lengths(self) -> Floats:
        return self.totals(np.abs(self.steps))

    def apart(self) -> list[Points]:
        return np.split(self.points, self.sizes.cumsum())[:-1]

    def only(self, chosen: Mask) -> "Lines":
        return Lines(self.points[chosen.repeat(self.sizes)], self.sizes[chosen], self.tags[chosen])

    def sampled(self, step: float) -> "Lines":
        """With more points, so that none is further than this from the next."""
        steps = self.steps
        counts = np.ceil(np.abs(steps) / step).clip(1).astype(int)
        own, place = places_in_runs(counts)
        points = self.points[own] + steps[own] * (place / counts[own])
        return Lines(points, self.totals(counts).astype(int), self.tags)

    def _stretches(self, kept: Mask) -> "Lines":
        """Cut wherever `kept` changes. Each is tagged with the number of its line."""
        opens = np.diff(kept, prepend=False)
        opens[self.firsts] = True
        (firsts,) = np.nonzero(opens)
        return Lines(self.points, np.diff(firsts, append=len(kept)), self.owners[firsts])

    def where(self, kept: Mask, *, bridge: Any = 0.0, shortest: float = 0.0) -> "Lines":
        """Only at these points.

        It goes on over a gap that is shorter than `bridge`, which may differ from line to line.
        A scrap under `shortest` is dropped, unless it is a whole line.
        """
        parts = self._stretches(kept)
        is_within = (np.diff(parts.tags, prepend=-1) == 0) & (np.diff(parts.tags, append=-1) == 0)
        is_short = parts.lengths < np.broadcast_to(bridge, self.sizes.shape)[parts.tags]
        kept = kept | (is_within & is_short).repeat(parts.sizes)
        parts = self._stretches(kept)
        is_long = (parts.lengths >= shortest) | (parts.sizes == self.sizes[parts.tags])
        parts = parts.only(kept[parts.firsts] & is_long & (parts.sizes > 1))
        return parts._replace(tags=self.tags[parts.tags])

    def simplified(self, tolerance: float) -> "Lines":
        if not len(self.sizes):
            return self
        lines = shapely.linestrings(self.points.real, self.points.imag, indices=self.owners)
        fewer = shapely.simplify(lines, tolerance, preserve_topology=False)
        return Lines.along(fewer)._replace(tags=self.tags)
