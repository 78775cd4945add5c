"""Edges, lines and grain that know how far apart the samples are, and so never shimmer."""

import math

from cppn.maths import (
    Phasor,
    Value,
    clamp,
    floor,
    if_less,
    maximum,
    minimum,
    sin,
    slope,
)
from cppn.maths.ops import Op
from cppn.maths.table import fused
from cppn.maths.texture_formulas import LEVEL, blurred
from cppn.styles.kit.subject import Subject

_NEAR_OUTLINE = 0.25  # of the figure's field
_GRAINS = 457.3  # to a unit: fine on a screen, and like sand on a poster


def inside(field: Value) -> Value:
    return if_less(0.0, field, 1.0, 0.0)


def edge(distance: Value, pixel: Value) -> Value:
    """How much of a sample lies within an edge that it is `distance` inside."""
    return clamp(distance / pixel + 0.5)


def line(distance: Value, width: Value, pixel: Value) -> Value:
    """A line thinner than a sample grows faint instead of breaking up."""
    return fused(Op.LINE, (distance, width, pixel))[0]


def steepness(field: Value) -> Value:
    return abs(slope(field)) + LEVEL


def stripes(phase: Value, share: Value, pixel: Value) -> Value:
    """Bands around each whole `phase`, which cover this share of the surface."""
    return fused(Op.STRIPES, (phase, share, steepness(phase) * pixel))[0]


def contours(level: Value, width: Value, pixel: Value, most_cover: float = 0.45) -> Value:
    """Lines of even width along each whole `level`. Where they crowd, they thin."""
    uphill = slope(level)
    return fused(Op.CONTOURS, (level, uphill.real, uphill.imag, width, pixel, most_cover))[0]


def from_outline(subject: Subject) -> Value:
    """The distance to the figure's edge. Far from it, a steep slope would only seem near."""
    size = abs(subject.figure)
    return size / steepness(subject.figure) + maximum(size - _NEAR_OUTLINE, 0.0)


def noise(column: Value, row: Value) -> Value:
    """From 0 to 1, and unrelated from one pair of whole numbers to the next."""
    return fused(Op.NOISE, (column, row))[0]


def specks(subject: Subject) -> Value:
    """From -½ to ½, and fainter where a sample spans many grains."""
    cell: Phasor = subject.screens.grid(_GRAINS)
    speck = noise(floor(cell.real), floor(cell.imag)) - 0.5
    # Where a grain spans several samples it is rounded, or a poster would seem made of pixels.
    rounded = 2 * sin(math.pi * cell.real) * sin(math.pi * cell.imag)
    speck = speck * blurred(rounded, 1.0, _GRAINS * subject.pixel)
    return speck * minimum(1 / (_GRAINS * subject.pixel), 1.0)
