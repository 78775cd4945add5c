"""The signed distance to an outline, from any point of the plane.

The plane is cut into bins, which grow larger away from the outline's box. Each lists the few arcs
that can be the nearest to any of its points, so the cost hardly depends on how many there are.
Each also has a landmark that is known to be inside or outside, from which crossings are counted.
"""

import hashlib
import math
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import NDArray

from cppn.maths.arcs import Arc, crossing, nearest_on
from cppn.maths.graph import Value, shared
from cppn.maths.ops import Op
from cppn.maths.primitives import clamp, floor, length
from cppn.maths.runs import places_in_runs
from cppn.maths.table import fused

Wholes = NDArray[np.intp]

BIN = ("first_entry", "landmark_x", "landmark_y", "side")

_FURTHEST = 3.0
"""In units from its box: further out, distances go by way of there. Stored pictures need it."""
_BINS_TO_AN_ARC = 12
_FEWEST_SPLITS, _MOST_SPLITS = 9, 17  # each doubles the number of bins
_FEWEST_EACH_WAY = 3
_SPREAD = 0.75  # in units: this far from the box, bins are four times as long
_SLACK = 1.02  # for a point that rounding puts in the next bin
_LEAST_LENGTH, _ROUNDING = 1e-30, 1e-9
_OFF_CENTRE = (0.037 + 0.051j, -0.619 + 0.473j, 0.411 - 0.733j)  # in a bin, for its landmark
_CLEAR = 1e-3  # of a bin: a landmark that is nearer to an arc might be rounded across it
_CHUNK = 20_000  # arcs that are tried together, and stay in the cache
_MOST_ENTRIES = 600_000  # curves that lie on one another are never parted, however small the bins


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
        return floor(clamp((1 + squeezed / self.span) * (self.bins / 2), 0.25, self.bins - 0.25))

    @property
    def edges(self) -> NDArray[np.float64]:
        squeezed, spread = np.linspace(-self.span, self.span, self.bins + 1), _SPREAD * self.unit
        within = squeezed.clip(-self.half, self.half)
        outer = squeezed - within
        return np.asarray(self.centre + within + spread * outer / (spread - np.abs(outer)))


def _least_in_runs(values: Any, firsts: Wholes, runs: Wholes) -> Wholes:
    """The place of the first of the least, in each run."""
    is_least = values == np.minimum.reduceat(values, firsts)[runs]
    return np.asarray(
        np.minimum.reduceat(np.where(is_least, np.arange(len(runs)), len(runs)), firsts)
    )


class _Bins(NamedTuple):
    starts: Wholes
    counts: Wholes
    entries: Wholes
    """The arcs of each in turn."""
    landmarks: Any
    sides: Any
    """1 where the landmark is inside, and -1 where it is outside."""


class _Found(NamedTuple):
    """The first three are for each point, and the rest for each arc that was tried."""

    distance: Any
    side: Any
    away: Any
    entries: Wholes
    runs: Wholes
    arcs: Arc
    squares: Any


def _can_be_nearest(found: _Found, points: Any, reach: Any) -> NDArray[np.bool_]:
    """Within reach of each point c. At c + s, q is nearer than p only if
    |c − q|² − |c − p|² ≤ 2s·(q − p)."""
    arc, reach, least = found.arcs, reach[found.runs], found.distance[found.runs]
    apart = arc.x + 1j * arc.y - (points - found.distance * found.away)[found.runs]
    run, rise = arc.end_u, np.abs(arc.end_v)
    right, down = np.abs(arc.along_x), np.abs(arc.along_y)
    gain = reach.real * (np.abs(apart.real) + run * right + rise * down)
    gain += reach.imag * (np.abs(apart.imag) + run * down + rise * right)
    gain = np.minimum(gain, np.abs(reach) * (np.sqrt(found.squares) + least))
    return np.asarray(found.squares - least * least <= 2 * gain + _ROUNDING)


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
        self._bins = bins = self._binned()
        first_entry = len(BIN) * (len(bins.counts) + 1)
        first_arc = first_entry + len(bins.entries)
        records = np.zeros((len(bins.counts) + 1, len(BIN)), np.float32)
        records[:-1, 1:] = np.column_stack([bins.landmarks.real, bins.landmarks.imag, bins.sides])
        records.view(np.int32)[:, 0] = first_entry + np.append(bins.starts, len(bins.entries))
        self._packed = np.concatenate(
            [
                records.ravel().view(np.int32),
                first_arc + len(Arc._fields) * bins.entries,
                self.arcs.T.astype(np.float32).ravel().view(np.int32),
            ],
            dtype=np.int32,
        )

    @property
    def address(self) -> int:
        """For the kernel: a `BIN` for each, then their entries, then the arcs, in one array."""
        return int(self._packed.ctypes.data)

    @property
    def outside(self) -> float:
        """An x beyond all of it."""
        return self._axes[0].limits[1]

    @cached_property
    def name(self) -> str:
        """For a shader."""
        return f"outline_{hashlib.sha256(self._packed.tobytes()).hexdigest()[:12]}"

    def _found(self, bins: _Bins, numbers: Wholes, points: Any) -> _Found:
        """For points that lie in the bins with these numbers."""
        runs, places = places_in_runs(bins.counts[numbers])
        firsts, entries = (
            np.flatnonzero(places == 0),
            bins.entries[bins.starts[numbers][runs] + places],
        )
        arc, at, landmarks = (
            Arc(*self.arcs[:, entries]),
            points[runs],
            bins.landmarks[numbers][runs],
        )
        nearest = nearest_on(arc, at.real, at.imag)
        # An arc that is further off than the landmark cannot lie between, and most are.
        near = np.flatnonzero(nearest.square <= (_SLACK * np.abs(at - landmarks)) ** 2)
        start, end, crossings = landmarks[near], at[near], np.ones(len(runs))
        near_arcs = Arc(*self.arcs[:, entries[near]])
        crossings[near] = crossing(near_arcs, start.real, start.imag, end.real, end.imag)
        best = _least_in_runs(nearest.square, firsts, runs)
        away = nearest.away_x[best] + 1j * nearest.away_y[best]
        return _Found(
            np.sqrt(nearest.square[best]),
            bins.sides[numbers] * np.multiply.reduceat(crossings, firsts),
            away / np.maximum(np.abs(away), _LEAST_LENGTH),
            *(entries, runs, arc, nearest.square),
        )

    def _halved(self, bins: _Bins, wholes: Wholes, middles: Any, halves: Any) -> _Bins:
        """Each lies in the bin whose number is in `wholes`, and has some of that one's arcs."""
        first, *others = (
            middles + halves.real * z.real + 1j * halves.imag * z.imag for z in _OFF_CENTRE
        )
        found = self._found(bins, wholes, first)
        reach = halves + np.abs((first - middles).real) + 1j * np.abs((first - middles).imag)
        kept = _can_be_nearest(found, first, _SLACK * reach)
        landmarks, sides, clear = first.copy(), found.side, found.distance.copy()
        for points in others:
            if (again := np.flatnonzero(clear < _CLEAR * np.abs(halves))).size:
                other = self._found(bins, wholes[again], points[again])
                landmarks[again], sides[again], clear[again] = (
                    points[again],
                    other.side,
                    other.distance,
                )
        counts = np.bincount(found.runs[kept])
        return _Bins(np.cumsum(counts) - counts, counts, found.entries[kept], landmarks, sides)

    def _binned(self) -> _Bins:
        """Row by row."""
        (across, down), count = self._axes, self.arcs.shape[1]
        far = np.array([complex(self.outside, down.centre + _OFF_CENTRE[0].imag * down.half)])
        bins = _Bins(np.array([0]), np.array([count]), np.arange(count), far, np.array([-1.0]))
        rows = columns = 1
        while rows * columns < across.bins * down.bins and len(bins.entries) < _MOST_ENTRIES:
            axis = 1 if across.bins // columns >= down.bins // rows else 0
            wholes = np.arange(rows * columns).reshape(rows, columns).repeat(2, axis)
            rows, columns = wholes.shape
            x, y = across.edges[:: across.bins // columns], down.edges[:: down.bins // rows]
            middles = (x[1:] + x[:-1] + 1j * (y[1:] + y[:-1])[:, None]).ravel() / 2
            halves = (np.diff(x) + 1j * np.diff(y)[:, None]).ravel() / 2
            bins = self._halved(bins, wholes.ravel(), middles, halves)
        self._axes = across._replace(bins=columns), down._replace(bins=rows)
        return bins

    def look_up(self, x: Value, y: Value, bins: Value) -> list[Value]:
        """On arrays: the distance, and its slope along x and along y."""
        x, y, bins = np.broadcast_arrays(x, y, bins)
        results = np.empty((3, x.size), np.result_type(x, np.float32))
        points, numbers = (x + 1j * y).ravel(), bins.ravel().astype(np.intp)
        step = math.ceil(_CHUNK / self._bins.counts.mean())
        for start in range(0, x.size, step):
            some = slice(start, start + step)
            distance, side, away, *_ = self._found(self._bins, numbers[some], points[some])
            results[:, some] = side * distance, side * away.real, side * away.imag
        return [*results.reshape(3, *x.shape)]

    def at(self, x: Value, y: Value) -> Value:
        """Above 0 inside."""
        across, down = self._axes
        near_x, near_y = clamp(x, *across.limits), clamp(y, *down.limits)
        bins = across.bin_of(near_x) + across.bins * down.bin_of(near_y)
        distance, *_ = fused(Op.DISTANCE, (near_x, near_y, bins), (self,))
        return distance - length(x - near_x, y - near_y)
