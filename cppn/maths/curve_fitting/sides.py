"""A polygon of few sides that stays within a ring's tolerance."""

import numpy as np

from cppn.maths.curve_fitting.ring import ROUNDING, Floats, Indices, Ring, unit

_SHORTEST_JOINED = 8 * ROUNDING  # in steps
_SLIGHT_TURN = 0.5


def _farthest(ring: Ring, starts: Indices, ends: Indices) -> tuple[Indices, Floats]:
    """For each stretch, the point that is farthest from its chord, and how far that is."""
    counts = ends - starts
    firsts = counts.cumsum() - counts
    indices = np.arange(counts.sum()) + np.repeat(starts - firsts, counts)
    origins = ring.at(starts)
    chords = ring.at(ends) - origins
    offsets = (ring.at(indices) - origins.repeat(counts)) * unit(chords).conj().repeat(counts)
    misses = np.abs(offsets - offsets.real.clip(0, np.abs(chords).repeat(counts)))
    worst = np.maximum.reduceat(misses, firsts)
    is_worst = misses == worst.repeat(counts)
    return np.maximum.reduceat(np.where(is_worst, indices, starts.min()), firsts), worst


def _split(ring: Ring) -> Indices:
    """Douglas and Peucker's method, from the point that is most surely a corner."""
    starts = np.abs(ring.points - ring.points.mean()).argmax(keepdims=True)
    ends, found = starts + len(ring), [starts]
    while len(starts):
        middles, misses = _farthest(ring, starts, ends)
        is_far = misses > ring.tolerance
        found.append(middles[is_far])
        starts, ends = np.append(starts[is_far], found[-1]), np.append(found[-1], ends[is_far])
    return np.sort(np.concatenate(found))


def turns_at(ring: Ring, vertices: Indices) -> Floats:
    """In radians. The last vertex is the first again, and has none."""
    steps = np.diff(ring.at(vertices))
    return np.asarray(np.abs(np.angle(steps * np.roll(steps, 1).conj())))


def _needless(ring: Ring, vertices: Indices) -> Indices:
    """Some that lie along a side, once its rounded ends are left out. No two are neighbours."""
    before = np.append(vertices[-1] - len(ring), vertices[:-1])
    after = np.append(vertices[1:], vertices[0] + len(ring))
    is_clear = np.minimum(vertices - before, after - vertices) > ROUNDING
    is_clear &= turns_at(ring, np.append(vertices, after[-1])) < _SLIGHT_TURN
    misses = np.full(len(vertices), np.inf)
    if (tried := is_clear & (after - before >= _SHORTEST_JOINED)).any():
        _, misses[tried] = _farthest(ring, before[tried] + ROUNDING, after[tried] - ROUNDING)
    is_least = (misses < np.roll(misses, 1)) & (misses <= np.roll(misses, -1))
    return np.flatnonzero(is_least & (misses <= ring.tolerance))


def vertices_of(ring: Ring) -> Indices:
    """In order, and then the first again, one turn on."""
    vertices = _split(ring)
    while len(needless := _needless(ring, vertices)):
        vertices = np.delete(vertices, needless)
    return np.append(vertices, vertices[0] + len(ring))
