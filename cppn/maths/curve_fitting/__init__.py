"""Fits a ring of many points with a few cubic Béziers.

`sides` finds a polygon that follows the ring, `joints` tells its true corners and straight sides
from those that only stand in for a curve, and `splines` fits what lies between them.
"""

import numpy as np
from numpy.typing import ArrayLike

from cppn.maths.curve_fitting.joints import Joint, joints_of
from cppn.maths.curve_fitting.ring import Indices, Points, Ring, unit
from cppn.maths.curve_fitting.sides import turns_at, vertices_of
from cppn.maths.curve_fitting.splines import closed_spline, open_spline

__all__ = ["fit_loop"]

_SAMPLES_PER_SIDE = 6
_TIP_TURN, _ROUND_A_TIP = 1.2, np.array([-9, -3, -1, 1, 3, 9])
_SPLINE_SHARE = 0.5  # of the tolerance. A sample is a mean, so it has little of the ring's noise


def _sample_edges(ring: Ring, vertices: Indices) -> Indices:
    """Bounds of stretches that are short where the ring bends sharply. They go round twice."""
    places = np.arange(_SAMPLES_PER_SIDE * (len(vertices) - 1)) / _SAMPLES_PER_SIDE
    even = np.interp(places, np.arange(len(vertices)), vertices).astype(int)
    tips = vertices[:-1][turns_at(ring, vertices) > _TIP_TURN, None] + _ROUND_A_TIP
    edges = np.union1d(even, vertices[0] + (tips - vertices[0]) % len(ring))
    return np.concatenate([edges, edges + len(ring)])


def _line(start: Joint, end: Joint) -> Points:
    return start.point + (end.point - start.point) * np.arange(3) / 3


def _is_straight(samples: Points, tolerance: float) -> bool:
    """Noise can put a vertex on a straight side."""
    chord = samples[-1] - samples[0]
    offsets = (samples - samples[0]) * unit(chord).conj()
    return bool(np.abs(offsets - offsets.real.clip(0, abs(chord))).max() < tolerance)


def _between(ring: Ring, edges: Indices, start: Joint, end: Joint) -> Points:
    first = edges[0] + (start.leaves_at - edges[0]) % len(ring)
    last = first + (end.arrives_at - start.leaves_at) % len(ring)
    edges = edges[(edges >= first) & (edges <= last)]
    samples = np.concatenate([[start.point], ring.means(edges[:-1], edges[1:]), [end.point]])
    if start.heading is None and end.heading is None and _is_straight(samples, ring.tolerance):
        return _line(start, end)
    return open_spline(samples, start.heading, end.heading, _SPLINE_SHARE * ring.tolerance)


def fit_loop(points: ArrayLike, tolerance: float) -> Points:
    """Three points for each curve: its start and its two handles. The last ends at the first.

    The points are complex, at any spacing. The curves stay within about `tolerance` of them, which
    should be no less than their noise from trough to peak. A corner that was rounded off within a
    few times the tolerance is made sharp again. A ring of no length gives no curves.
    """
    points = np.asarray(points, np.complex128)
    if len(points) == 0 or (points == points[0]).all():
        return np.empty(0, np.complex128)
    ring = Ring(points, tolerance)
    vertices = vertices_of(ring)
    edges, joints = _sample_edges(ring, vertices), joints_of(ring, vertices)
    if not joints:
        edges = edges[: len(edges) // 2 + 1]
        return closed_spline(ring.means(edges[:-1], edges[1:]), _SPLINE_SHARE * ring.tolerance)
    pieces = [
        _line(start, end) if start.leaves_straight else _between(ring, edges, start, end)
        for start, end in zip(joints, joints[1:] + joints[:1], strict=True)
    ]
    return np.concatenate(pieces)
