"""Smooth runs of cubics, fitted by least squares to all of their samples at once.

Each knot has one point and one velocity, so no join can kink. A miss along the line costs little,
which lets the samples slide to where they fit best.
"""

from math import ceil, pi

import numpy as np
from scipy.linalg import solve_banded

from cppn.maths.curve_fitting.ring import Floats, Indices, Points, unit

_FIRST_TURN = 0.55 * pi  # the most that a curve is asked to turn
_FEWEST_SAMPLES = 3  # to a curve
_SLIDING = 0.2  # the weight of a miss along the line, against one across it
_STIFFNESS = 0.02  # keeps a curve with few samples from being wild
_SLOWEST = 0.3
_PINNED = 1e4
_BAND = 11  # how far apart the unknowns of one curve can be


def _weights(t: Floats, spans: Floats) -> Floats:
    """Hermite's: of the point and the velocity at a curve's start, and then at its end."""
    rise = t * t * (3 - 2 * t)
    return np.column_stack([1 - rise, spans * t * (1 - t) ** 2, rise, spans * t * t * (t - 1)])


def _solved(size: int, *parts: tuple[Indices, Floats, Floats]) -> Floats:
    """The system is a sum of small ones, each given as its unknowns, its matrix and its sums."""
    bands, sums = np.zeros((2 * _BAND + 1, size)), np.zeros(size)
    for unknowns, blocks, wanted in parts:
        rows, columns = unknowns[:, :, None], unknowns[:, None]
        np.add.at(bands, (_BAND + rows - columns, columns), blocks)
        np.add.at(sums, unknowns, wanted)
    return np.asarray(solve_banded((_BAND, _BAND), bands, sums, check_finite=False))


class _Run:
    def __init__(self, samples: Points, headings: tuple[complex | None, ...] | None) -> None:
        """A closed one has no headings, and ends with its first sample."""
        self.origin = samples[0]
        self.samples, self.end_headings = samples - self.origin, headings
        self.along = np.append(0, (np.abs(np.diff(samples)) + 1e-12).cumsum())
        self.headings = unit(np.gradient(samples))

    def first_knots(self) -> Indices:
        coarse = self.headings[::_FEWEST_SAMPLES]
        turning = np.abs(np.angle(coarse[1:] * coarse[:-1].conj())).sum()
        last = len(self.samples) - 1
        count = max(min(ceil(turning / _FIRST_TURN), last // _FEWEST_SAMPLES), 1)
        return np.linspace(0, last, count + 1).astype(np.int64)

    def _holds(self, knots: Indices, count: int) -> tuple[Floats, Floats]:
        """What is asked of each knot alone. Ends are pinned, and so are any of their headings."""
        blocks, wanted = np.zeros((count, 4, 4)), np.zeros((count, 4))
        pulls = (_STIFFNESS * np.gradient(self.along[knots])[:count]) ** 2
        blocks[:, 2, 2] = blocks[:, 3, 3] = pulls
        wanted[:, 2:] = (pulls * self.headings[knots[:count]])[:, None].view(float)
        scale = self.along[-1] / (len(knots) - 1)
        for at, heading in zip((0, -1), self.end_headings or (), strict=False):
            blocks[at, :2, :2] = _PINNED**2 * np.eye(2)
            wanted[at, :2] = _PINNED**2 * np.array([self.samples[at].real, self.samples[at].imag])
            if heading is not None:
                across = _PINNED * scale * np.array([-heading.imag, heading.real])
                blocks[at, 2:, 2:] += np.outer(across, across)
        return blocks, wanted

    def fit(self, knots: Indices) -> tuple[Points, Floats]:
        """A point and a velocity for each knot, and how far each curve misses."""
        count = len(knots) if self.end_headings else len(knots) - 1
        spans = np.diff(self.along[knots])
        curve = np.append(np.repeat(np.arange(len(spans)), np.diff(knots)), len(spans) - 1)
        weights = _weights((self.along - self.along[knots][curve]) / spans[curve], spans[curve])
        # Each sample makes two equations, in the eight real numbers of its curve.
        axes = self.headings[:, None] * (1j, _SLIDING)
        rows = (axes[:, :, None] * weights[:, None]).view(float)
        targets = (self.samples[:, None] * axes.conj()).real
        # Knots are numbered from both ends by turns, so that even a ring's neighbours are near.
        order = np.arange(count)
        own = 4 * np.minimum(2 * order, 2 * (count - order) - 1)[:, None] + np.arange(4)
        unknowns = np.hstack([own, np.roll(own, -1, axis=0)])[: len(spans)]
        blocks = np.add.reduceat(rows.transpose(0, 2, 1) @ rows, knots[:-1])
        wanted = np.add.reduceat((targets[:, None] @ rows)[:, 0], knots[:-1])
        solved = _solved(4 * count, (unknowns, blocks, wanted), (own, *self._holds(knots, count)))
        misses = np.linalg.norm((rows @ solved[unknowns][curve, :, None])[..., 0] - targets, axis=1)
        return solved[own].view(complex), np.maximum.reduceat(misses, knots[:-1])

    def _forwards(self, velocities: Points, knots: Indices) -> Points:
        """A curve that stalled or set off backwards would have a hook."""
        headings = self.headings[knots]
        for end, heading in zip((0, -1), self.end_headings or (headings[0],) * 2, strict=True):
            headings[end] = heading or headings[end]
        is_stalled = (velocities * headings.conj()).real < _SLOWEST
        return np.where(is_stalled, _SLOWEST * headings, velocities)

    def curves(self, tolerance: float) -> Points:
        knots = self.first_knots()
        while True:
            states, misses = self.fit(knots)
            is_split = (misses > tolerance) & (np.diff(knots) >= 2 * _FEWEST_SAMPLES)
            if not is_split.any():
                break
            knots = np.union1d(knots, (knots[:-1] + knots[1:])[is_split] // 2)
        points, velocities = states[np.arange(len(knots)) % len(states)].T
        velocities = self._forwards(velocities, knots)
        thirds = np.diff(self.along[knots]) / 3
        leaving, arriving = velocities[:-1] * thirds, velocities[1:] * thirds
        loop = np.column_stack([points[:-1], points[:-1] + leaving, points[1:] - arriving])
        return np.asarray(self.origin + loop.ravel())


def open_spline(
    samples: Points, leaving: complex | None, arriving: complex | None, tolerance: float
) -> Points:
    """From the first sample to the last, which is left out."""
    return np.append(samples[0], _Run(samples, (leaving, arriving)).curves(tolerance)[1:])


def closed_spline(samples: Points, tolerance: float) -> Points:
    return _Run(np.append(samples, samples[0]), None).curves(tolerance)
