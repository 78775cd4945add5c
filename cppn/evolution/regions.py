"""Finds a marked area of the picture on the folded plane, where it takes in its twins too."""

import cmath
import math
from dataclasses import replace

import numpy as np

from cppn.evolution.options import Region
from cppn.maths import Phasor
from cppn.model.activations import Signal
from cppn.model.form import Patch
from cppn.model.genome import Genome
from cppn.model.symmetry import Plane
from cppn.model.view import half_size
from cppn.rendering.picture import plane_at

_RINGS, _SPOKES = 12, 48
_SLACK = 1.02  # for the points of the region that lie between those sampled
_THINNEST = 0.05  # of an ellipse, against its length: a fold can squash a region to a line
_FARTHEST, _SMALLEST = 1e6, 1e-4
_OFF_CENTRE = 0.2  # a rosette's area whose nearest radius is over this share of its furthest
_WIDEST_ARC = 2.1  # in radians each way: a patch's feathered edge must not meet itself


def centre_and_sides(genome: Genome, region: Region) -> tuple[complex, complex]:
    """Its centre as u + iv, and half its width and height."""
    half = half_size(genome.aspect)
    centre = region.left + region.right - 1, region.top + region.bottom - 1
    sides = region.right - region.left, region.bottom - region.top
    return (
        complex(centre[0] * half.real, centre[1] * half.imag),
        complex(sides[0] * half.real, sides[1] * half.imag),
    )


def points_in(genome: Genome, region: Region) -> Signal:
    """Points of the plane, in rings from the region's centre out to its edge."""
    centre, sides = centre_and_sides(genome, region)
    radii = np.linspace(0, 1, _RINGS)[:, None]
    disc = radii * np.exp(1j * math.tau * np.arange(_SPOKES) / _SPOKES)
    places = centre + sides.real * disc.real + 1j * sides.imag * disc.imag
    with np.errstate(all="ignore"):
        return np.asarray(genome.frame.centre + places * genome.frame.axis)


def _folded(genome: Genome, region: Region) -> Plane:
    points = points_in(genome, region).ravel()
    with np.errstate(all="ignore"):
        plane = plane_at(genome, Phasor(points.real, points.imag))
    return Plane(*np.nan_to_num(plane).clip(-_FARTHEST, _FARTHEST))


def _heading(genome: Genome, plane: Plane) -> complex | None:
    """A rosette's fold wraps an area round the centre, where an ellipse would take in all."""
    if genome.symmetry.folds == 1 or plane.d.min() <= _OFF_CENTRE * plane.d.max():
        return None
    return cmath.rect(1, math.atan2(plane.y.mean(), plane.x.mean()))


def ellipse_about(plane: Plane) -> Patch:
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
        return ellipse_about(plane)
    points = plane.x + 1j * plane.y
    radii, arc = np.abs(points), np.abs(np.angle(points / heading)).max()
    centre = heading * (radii.min() + radii.max()) / 2
    sides = np.maximum([np.ptp(radii) / 2, min(arc, _WIDEST_ARC)], _SMALLEST)
    x, y, width, height = np.round([centre.real, centre.imag, *sides], 6).tolist()
    return Patch(x, y, width, height, curved=True)


def centre_and_reach(genome: Genome, region: Region) -> tuple[complex, float]:
    """As u + iv."""
    centre, sides = centre_and_sides(genome, region)
    return centre, max(sides.real, sides.imag)


def region_about(genome: Genome, centre: complex, radius: float) -> Region:
    """A circle, given as u + iv. It may reach over the picture's edge."""
    half, corner = half_size(genome.aspect), complex(radius, radius)
    corners = centre - corner, centre + corner
    return Region(
        *(e for z in corners for e in ((1 + z.real / half.real) / 2, (1 + z.imag / half.imag) / 2))
    )


def folded_ellipse(genome: Genome, region: Region, *, enclosing: bool) -> Patch:
    """For an `Area`. Where a fold bends the region out of shape, it can be made to enclose it."""
    symmetry, frame = genome.symmetry, genome.frame
    if symmetry.folds == 1 and not symmetry.pattern:
        centre, sides = centre_and_sides(genome, region)
        point, turn = frame.point(centre), math.radians(frame.rotation)
        if symmetry.mirror and point.real < 0:
            point, turn = -point.conjugate(), -turn
        x, y = np.clip(np.nan_to_num([point.real, point.imag]), -_FARTHEST, _FARTHEST).tolist()
        width, height = (
            min(max(side / frame.zoom * (_SLACK if enclosing else 1), _SMALLEST), _FARTHEST)
            for side in (sides.real, sides.imag)
        )
        return Patch(*np.round([x, y, width, height, turn], 6).tolist())
    plain = genome.alone.but(pulls=(), view=frame, symmetry=replace(symmetry, softness=0))
    patch = enclosing_patch(plain, region)
    growth = max(_SLACK * abs(patch.within(_folded(plain, region))).max(), 1) if enclosing else 1
    return replace(
        patch, width=round(growth * patch.width, 6), height=round(growth * patch.height, 6)
    )
