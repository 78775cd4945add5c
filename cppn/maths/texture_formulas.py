"""What the ops for lines and grain compute, in plain steps."""

from cppn.maths.graph import Value, shared
from cppn.maths.primitives import clamp, floor, from_whole, length, minimum, mix

LEVEL = 1e-4
"""Added to a steepness, so that it is safe to divide by."""
_PRIME = 509  # its square is exact in a 32-bit float, so every back end finds the same noise


def blurred(cover: Value, mean: Value, repeats_per_sample: Value) -> Value:
    """A texture too fine to sample gives way to its mean."""
    return mix(cover, mean, clamp(5.0 * repeats_per_sample - 1.5))


def line_cover(distance: Value, width: Value, pixel: Value) -> tuple[Value]:
    sharpness = 1.0 / pixel
    return (minimum(clamp((0.5 * width - distance) * sharpness + 0.5), width * sharpness),)


def stripe_cover(phase: Value, share: Value, step: Value) -> tuple[Value]:
    return (blurred(line_cover(from_whole(phase), share, step)[0], share, step),)


def contour_cover(
    level: Value, along_x: Value, along_y: Value, width: Value, pixel: Value, most_cover: Value
) -> tuple[Value]:
    steep = length(along_x, along_y) + LEVEL
    return stripe_cover(level, minimum(steep * width, most_cover), steep * pixel)


def remainder(whole: Value) -> Value:
    whole = shared(whole)
    return shared(whole - _PRIME * floor((whole + 0.5) * (1 / _PRIME)))


def noise_level(column: Value, row: Value) -> tuple[Value]:
    first = remainder(193.0 * column + 71.0 * row + 11.0)
    second = remainder(first * first + 113.0 * column + 17.0 * row)
    return ((remainder(second * second + 59.0 * row + first) + 0.5) * (1 / _PRIME),)
