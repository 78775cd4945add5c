"""Finds a marked part of the picture on the folded plane, where it takes in its twins too."""

import cmath
import math

import numpy as np
from numpy.typing import NDArray

from cppn.evolution.options import Region
from cppn.maths import Phasor
from cppn.model.activations import Signal
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.mixes import Mix
from cppn.model.symmetry import Plane
from cppn.model.view import half_size
from cppn.rendering.picture import plane_at

_RINGS, _SPOKES = 8, 48
_SLACK = 1.02  # for the points of the region that lie between those sampled
_THINNEST = 0.05  # of an ellipse, against its length: a fold can squash a region to a line
_FARTHEST, _SMALLEST = 1e6, 1e-4
_OFF_CENTRE = 0.2  # a rosette's part whose nearest radius is over this share of its furthest
_WIDEST_ARC = 2.1  # in radians each way: a patch's feathered edge must not meet itself


def cells_in(region: Region, side: int) -> NDArray[np.bool_]:
    """Which cells of a side × side grid lie in the region. The nearest one always does."""
    centres = (np.arange(side) + 0.5) / side
    across = (2 * centres - region.left - region.right) / (region.right - region.left)
    down = (2 * centres - region.top - region.bottom) / (region.bottom - region.top)
    radius = across**2 + down[:, None] ** 2
    return np.asarray(radius <= max(1, radius.min()))


def points_in(genome: Genome, region: Region) -> Signal:
    """Points of the plane, in rings from near the region's centre out to its edge."""
    half = half_size(genome.aspect)
    disc = np.sqrt(np.arange(1, _RINGS + 1) / _RINGS)[:, None] * np.exp(
        1j * math.tau * np.arange(_SPOKES) / _SPOKES
    )
    u = (region.left + region.right - 1 + (region.right - region.left) * disc.real) * half.real
    v = (region.top + region.bottom - 1 + (region.bottom - region.top) * disc.imag) * half.imag
    with np.errstate(all="ignore"):
        return np.asarray(genome.frame.centre + (u + 1j * v) * genome.frame.axis)


def _folded(genome: Genome, region: Region) -> Plane:
    points = points_in(genome, region).ravel()
    with np.errstate(all="ignore"):
        plane = plane_at(genome, Phasor(points.real, points.imag))
    return Plane(*np.nan_to_num(plane).clip(-_FARTHEST, _FARTHEST))


def _heading(genome: Genome, plane: Plane) -> complex | None:
    """A rosette's fold wraps a part round the centre, where an ellipse would take in everything."""
    if genome.symmetry.folds == 1 or plane.d.min() <= _OFF_CENTRE * plane.d.max():
        return None
    return cmath.rect(1, math.atan2(plane.y.mean(), plane.x.mean()))


def _ellipse(plane: Plane) -> Patch:
    x, y, d = plane
    centre = np.array([x.min() + x.max(), y.min() + y.max()]) / 2
    offsets = np.array([x, y]) - centre[:, None]
    variances, axes = np.linalg.eigh(offsets @ offsets.T / len(x))
    sides = np.sqrt(variances.clip(max(_THINNEST**2 * variances.max(), _SMALLEST**2)))
    sides *= max(_SLACK * np.linalg.norm(axes.T @ offsets / sides[:, None], axis=0).max(), 1)
    turn, excess = math.atan2(axes[1, 0], axes[0, 0]), (d - np.hypot(x, y)).mean()
    return Patch(*np.round([*centre, *sides, turn, excess], 6).tolist())


def enclosing_patch(genome: Genome, region: Region) -> Patch:
    plane = _folded(genome, region)
    if (heading := _heading(genome, plane)) is None:
        return _ellipse(plane)
    points = plane.x + 1j * plane.y
    radii, arc = np.abs(points), np.abs(np.angle(points / heading)).max()
    centre = heading * (radii.min() + radii.max()) / 2
    sides = np.maximum([np.ptp(radii) / 2, min(arc, _WIDEST_ARC)], _SMALLEST)
    x, y, width, height = np.round([centre.real, centre.imag, *sides], 6).tolist()
    return Patch(x, y, width, height, curved=True)


def enclosing(genome: Genome, region: Region) -> Mix:
    """A phasor of the inputs whose size is at most 1 over the region."""
    plane = _folded(genome, region)
    if (heading := _heading(genome, plane)) is None:
        within = _ellipse(plane).within(Plane(np.array([0.0, 1, 0]), np.array([0.0, 0, 1]), 0.0))
        origin, right, down = within.real + 1j * within.imag
        weights = np.array([right - origin, down - origin, 0, origin])
    else:  # the real part says how far out a point is, and the imaginary part how far round
        outward = np.array([0, 0, 1, -(plane.d.min() + plane.d.max()) / 2])
        around = np.array([-heading.real, -heading.imag, 1, 0])
        inputs = np.array([*plane, np.ones_like(plane.d)])
        outward, around = (
            row / max(np.abs(row @ inputs).max(), _SMALLEST) for row in (outward, around)
        )
        weights = outward + 0.6j * around
        weights /= max(_SLACK * np.abs(weights @ inputs).max(), 1)
    named = zip(("x", "y", "d", "bias"), np.round(weights, 6).tolist(), strict=True)
    return {name: weight for name, weight in named if weight}
