"""Edges, lines and grain that know how far apart the samples are, and so never shimmer."""

import math

from cppn.maths import (
    Phasor,
    Value,
    clamp,
    floor,
    from_whole,
    if_less,
    maximum,
    minimum,
    mix,
    sin,
    slope,
)
from cppn.maths.graph import shared
from cppn.styles.kit.subject import Subject

_LEVEL = 1e-4  # added to a steepness, so that it is safe to divide by
_NEAR_OUTLINE = 0.25  # of the figure's field
_GRAINS = 457.3  # to a unit: fine on a screen, and like sand on a poster
_PRIME = 509  # its square is exact in a 32-bit float, so every back end finds the same noise


def inside(field: Value) -> Value:
    return if_less(0.0, field, 1.0, 0.0)


def edge(distance: Value, pixel: Value) -> Value:
    """How much of a sample lies within an edge that it is `distance` inside."""
    return clamp(distance / pixel + 0.5)


def line(distance: Value, width: Value, pixel: Value) -> Value:
    """A line thinner than a sample grows faint instead of breaking up."""
    return minimum(edge(0.5 * width - distance, pixel), width / pixel)


def blurred(cover: Value, mean: Value, repeats_per_sample: Value) -> Value:
    """A texture too fine to sample gives way to its mean."""
    return mix(cover, mean, clamp(5 * repeats_per_sample - 1.5))


def steepness(field: Value) -> Value:
    return abs(slope(field)) + _LEVEL


def stripes(phase: Value, share: Value, pixel: Value) -> Value:
    """Bands around each whole `phase`, which cover this share of the surface."""
    step = steepness(phase) * pixel
    return blurred(line(from_whole(phase), share, step), share, step)


def contours(level: Value, width: Value, pixel: Value, most_cover: float = 0.45) -> Value:
    """Lines of even width along each whole `level`. Where they crowd, they thin."""
    steep = steepness(level)
    step, share = steep * pixel, minimum(steep * width, most_cover)
    return blurred(line(from_whole(level), share, step), share, step)


def from_outline(subject: Subject) -> Value:
    """The distance to the figure's edge. Far from it, a steep slope would only seem near."""
    size = abs(subject.figure)
    return size / steepness(subject.figure) + maximum(size - _NEAR_OUTLINE, 0.0)


def _remainder(whole: Value) -> Value:
    whole = shared(whole)
    return shared(whole - _PRIME * floor((whole + 0.5) / _PRIME))


def noise(column: Value, row: Value) -> Value:
    """From 0 to 1, and unrelated from one pair of whole numbers to the next."""
    first = _remainder(193 * column + 71 * row + 11)
    second = _remainder(first * first + 113 * column + 17 * row)
    return (_remainder(second * second + 59 * row + first) + 0.5) / _PRIME


def specks(subject: Subject) -> Value:
    """From -½ to ½, and fainter where a sample spans many grains."""
    cell: Phasor = subject.screens.grid(_GRAINS)
    speck = noise(floor(cell.real), floor(cell.imag)) - 0.5
    # Where a grain spans several samples it is rounded, or a poster would seem made of pixels.
    rounded = 2 * sin(math.pi * cell.real) * sin(math.pi * cell.imag)
    speck = speck * blurred(rounded, 1.0, _GRAINS * subject.pixel)
    return speck * minimum(1 / (_GRAINS * subject.pixel), 1.0)
