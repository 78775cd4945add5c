"""Smooth runs of cubics, fitted by least squares to all of their samples at once.

Each knot has one point and one velocity, so no join can kink. A miss along the line costs little,
which lets the samples slide to where they fit best.
"""

from math import ceil, pi

import numpy as np

from cppn.maths.curve_fitting.ring import Floats, Indices, Points, unit

_FIRST_TURN = 0.55 * pi  # the most that a curve is asked to turn
_FEWEST_SAMPLES = 3  # to a curve
_SLIDING = 0.2  # the weight of a miss along the line, against one across it
_STIFFNESS = 0.02  # keeps a curve with few samples from being wild
_SLOWEST = 0.3
_PINNED = 1e4


def _weights(t: Floats, spans: Floats) -> Floats:
    """Hermite's: of the point and the velocity at a curve's start, and then at its end."""
    rise = t * t * (3 - 2 * t)
    return np.column_stack([1 - rise, spans * t * (1 - t) ** 2, rise, spans * t * t * (t - 1)])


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

    def _pin_ends(self, system: Floats, wanted: Floats, scale: float) -> None:
        """Where they are, and to their headings if they have any."""
        ends = zip(
            (0, len(wanted) - 4), self.samples[[0, -1]], self.end_headings or (), strict=False
        )
        for at, point, heading in ends:
            system[at : at + 2, at : at + 2] += _PINNED**2 * np.eye(2)
            wanted[at : at + 2] += _PINNED**2 * np.array([point.real, point.imag])
            if heading is not None:
                across = _PINNED * scale * np.array([-heading.imag, heading.real])
                system[at + 2 : at + 4, at + 2 : at + 4] += np.outer(across, across)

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
        unknowns = (4 * np.arange(len(spans))[:, None] + np.arange(8)) % (4 * count)
        system, wanted = np.zeros((4 * count, 4 * count)), np.zeros(4 * count)
        blocks = np.add.reduceat(rows.transpose(0, 2, 1) @ rows, knots[:-1])
        np.add.at(system, (unknowns[:, :, None], unknowns[:, None]), blocks)
        np.add.at(wanted, unknowns, np.add.reduceat((targets[:, None] @ rows)[:, 0], knots[:-1]))
        pulls = (_STIFFNESS * np.gradient(self.along[knots])[:count]) ** 2
        velocities = 4 * np.arange(count)[:, None] + (2, 3)
        system[velocities, velocities] += pulls[:, None]
        wanted[velocities] += (pulls * self.headings[knots[:count]])[:, None].view(float)
        self._pin_ends(system, wanted, spans.mean())
        solved = np.linalg.solve(system, wanted)
        misses = np.linalg.norm((rows @ solved[unknowns][curve, :, None])[..., 0] - targets, axis=1)
        return solved.view(complex).reshape(-1, 2), np.maximum.reduceat(misses, knots[:-1])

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
