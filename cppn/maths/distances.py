"""The signed distance to an outline, from any point of the plane.

The plane is cut into bins, which grow larger away from the outline's box. Each lists the few arcs
that can be the nearest to any of its points, so the cost hardly depends on how many there are.
"""

import hashlib
import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.arcs import Arc, nearest_on
from cppn.maths.graph import Value, shared
from cppn.maths.ops import Op
from cppn.maths.primitives import clamp, floor, length
from cppn.maths.table import fused

Wholes = NDArray[np.intp]

_FURTHEST = 3.0
"""In units from its box: further out, distances go by way of there. Stored pictures need it."""
_BINS_TO_AN_ARC = 12
_FEWEST_SPLITS, _MOST_SPLITS = 9, 17  # each doubles the number of bins
_FEWEST_EACH_WAY = 3
_SPREAD = 0.75  # in units: this far from the box, bins are four times as long
_SLACK = 1.02  # for a point that rounding puts in the next bin
_LEAST_LENGTH = 1e-30
_CHUNK = 8192  # points whose arcs stay in the cache


class _Axis(NamedTuple):
    centre: float
    half: float
    """Of the box."""
    unit: float
    bins: int = 1

    @property
    def limits(self) -> tuple[float, float]:
        reach = self.half + _FURTHEST * self.unit
        return self.centre - reach, self.centre + reach

    @property
    def span(self) -> float:
        """From the centre to a limit, once what lies outside the box is squeezed."""
        return self.half + self.unit * _SPREAD * _FURTHEST / (_FURTHEST + _SPREAD)

    def bin_of(self, at: Value) -> Value:
        within, spread = clamp(at - self.centre, -self.half, self.half), _SPREAD * self.unit
        past = shared(at - self.centre - within)
        squeezed = within + spread * past / (abs(past) + spread)
        return floor(clamp((1 + squeezed / self.span) * (self.bins / 2), 0.5, self.bins - 0.5))

    @property
    def edges(self) -> NDArray[np.float64]:
        squeezed, spread = np.linspace(-self.span, self.span, self.bins + 1), _SPREAD * self.unit
        within = squeezed.clip(-self.half, self.half)
        outer = squeezed - within
        return np.asarray(self.centre + within + spread * outer / (spread - np.abs(outer)))


def _runs(counts: Wholes) -> tuple[Wholes, Wholes]:
    """For runs of these lengths, end to end: where each begins, and which run each item is in."""
    return np.cumsum(counts) - counts, np.repeat(np.arange(len(counts)), counts)


def _least_in_runs(values: Any, firsts: Wholes, runs: Wholes) -> Wholes:
    """The place of the first of the least, in each run."""
    is_least = values == np.minimum.reduceat(values, firsts)[runs]
    return np.asarray(
        np.minimum.reduceat(np.where(is_least, np.arange(len(runs)), len(runs)), firsts)
    )


class Distances:
    """It can be sent to another machine."""

    def __init__(self, arcs: Arc, centre: complex, half_size: complex, unit: float) -> None:
        """The unit is about the size of one of its shapes."""
        self.arcs = np.array(arcs)
        """A row for each of an `Arc`'s fields."""
        x, y = _Axis(centre.real, half_size.real, unit), _Axis(centre.imag, half_size.imag, unit)
        splits = round(math.log2(_BINS_TO_AN_ARC * len(arcs.x)))
        splits = min(max(splits, _FEWEST_SPLITS), _MOST_SPLITS)
        across = round((splits + math.log2(x.span / y.span)) / 2)
        across = min(max(across, _FEWEST_EACH_WAY), splits - _FEWEST_EACH_WAY)
        self._axes = x._replace(bins=2**across), y._replace(bins=2 ** (splits - across))
        self._counts, self._entries = self._binned()
        self._starts = np.cumsum(self._counts) - self._counts
        first_entry = len(self._counts) + 1
        first_arc = first_entry + len(self._entries)
        self._packed = np.concatenate(
            [
                first_entry + np.append(self._starts, len(self._entries)),
                first_arc + len(Arc._fields) * self._entries,
                self.arcs.T.astype(np.float32).ravel().view(np.int32),
            ],
            dtype=np.int32,
        )

    @property
    def address(self) -> int:
        """For the kernel: each bin's start, then the entries, then the arcs, in one array."""
        return int(self._packed.ctypes.data)

    @cached_property
    def name(self) -> str:
        """For a shader."""
        return f"outline_{hashlib.sha256(self._packed.tobytes()).hexdigest()[:12]}"

    def _listed(self, starts: Wholes, counts: Wholes, entries: Wholes) -> tuple[Wholes, ...]:
        """Runs of entries, end to end, and then `_runs` of them."""
        firsts, runs = _runs(counts)
        return entries[np.arange(len(runs)) + (starts - firsts)[runs]], firsts, runs

    def _binned(self) -> tuple[Wholes, Wholes]:
        """How many arcs each bin has, row by row, and which. Each half has some of its whole's."""
        counts, entries = np.array([[self.arcs.shape[1]]]), np.arange(self.arcs.shape[1])
        across, down = self._axes
        while counts.size < across.bins * down.bins:
            rows, columns = counts.shape
            starts = (np.cumsum(counts) - counts.ravel()).reshape(counts.shape)
            axis = 1 if across.bins // columns >= down.bins // rows else 0
            starts, counts = starts.repeat(2, axis), counts.repeat(2, axis)
            rows, columns = counts.shape
            x, y = across.edges[:: across.bins // columns], down.edges[:: down.bins // rows]
            middles = (x[1:] + x[:-1] + 1j * (y[1:] + y[:-1])[:, None]).ravel() / 2
            halves = (np.diff(x) + 1j * np.diff(y)[:, None]).ravel() * (_SLACK / 2)
            entries, firsts, runs = self._listed(starts.ravel(), counts.ravel(), entries)
            kept = self._can_be_nearest(entries, firsts, runs, middles[runs], halves[runs])
            counts, entries = np.bincount(runs[kept]).reshape(counts.shape), entries[kept]
        return counts.ravel(), entries

    def _can_be_nearest(
        self, entries: Wholes, firsts: Wholes, runs: Wholes, middles: Any, halves: Any
    ) -> NDArray[np.bool_]:
        """At c + s, q is nearer than p only if |c − q|² − |c − p|² ≤ 2s·(q − p)."""
        arc = Arc(*self.arcs[:, entries])
        found = nearest_on(arc, middles.real, middles.imag, doubt=1)
        best, away = _least_in_runs(found.square, firsts, runs), np.sqrt(found.square)
        uphill = found.uphill_x[best] + 1j * found.uphill_y[best]
        steps = uphill * (found.side * away)[best] / np.maximum(np.abs(uphill), _LEAST_LENGTH)
        apart = arc.x + 1j * arc.y - (middles[best] - steps)[runs]
        run, rise = arc.end_u, np.abs(arc.end_v)
        right, down = np.abs(arc.along_x), np.abs(arc.along_y)
        gain = halves.real * (np.abs(apart.real) + run * right + rise * down)
        gain += halves.imag * (np.abs(apart.imag) + run * down + rise * right)
        gain = np.minimum(gain, np.abs(halves) * (away + away[best][runs]))
        return np.asarray(found.square - found.square[best][runs] <= 2 * gain)

    def look_up(self, x: Value, y: Value, bins: Value) -> list[Value]:
        """On arrays: the distance, and its slope along x and along y."""
        x, y, bins = np.broadcast_arrays(x, y, bins)
        results = np.empty((3, x.size), np.result_type(x, np.float32))
        flat = x.ravel(), y.ravel(), bins.ravel().astype(np.intp)
        for start in range(0, x.size, _CHUNK):
            some_x, some_y, own = (each[start : start + _CHUNK] for each in flat)
            entries, firsts, runs = self._listed(
                self._starts[own], self._counts[own], self._entries
            )
            found = nearest_on(Arc(*self.arcs[:, entries]), some_x[runs], some_y[runs])
            best = _least_in_runs(found.square, firsts, runs)
            square, side, right, down = (each[best] for each in found)
            size = np.maximum(np.hypot(right, down), _LEAST_LENGTH)
            results[:, start : start + _CHUNK] = side * np.sqrt(square), right / size, down / size
        return [*results.reshape(3, *x.shape)]

    def at(self, x: Value, y: Value) -> Value:
        """Above 0 inside."""
        across, down = self._axes
        near_x, near_y = clamp(x, *across.limits), clamp(y, *down.limits)
        bins = across.bin_of(near_x) + across.bins * down.bin_of(near_y)
        distance, *_ = fused(Op.DISTANCE, (near_x, near_y, bins), (self,))
        return distance - length(x - near_x, y - near_y)
