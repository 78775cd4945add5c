"""Turns output values into colours. `rendering.reference` says the same in plain NumPy."""

from cppn.model.color import (
    CONES_TO_RGB,
    HUE_TURN,
    LAB_TO_CONES,
    SHADE_LIFT,
    SHADOW_DEPTH,
    SHADOW_WARMTH,
)
from cppn.rendering.abi import Mode
from cppn.rendering.kernel.lanes import (
    NOUGHT,
    Lanes,
    absolute,
    all_under,
    at_least,
    at_most,
    floor,
    if_less,
    inlined,
    multiply_add,
    polynomial,
    signed_least,
    size_at_most,
    sqrt,
    unit_clamp,
    unsigned_most,
)
from cppn.rendering.kernel.memory import Pointer, advance
from cppn.rendering.kernel.shapes import fit

Color = tuple[Lanes, Lanes, Lanes]

# Each power is close to a polynomial in a root: to a tenth of a level at 8 bits, or one at 16.
_ENCODE_8 = fit(lambda root: 1.055 * root ** (5 / 6) - 0.055, 0.0559, 1, 6)
_ENCODE_16 = fit(lambda root: 1.055 * root ** (5 / 3) - 0.055, 0.236, 1, 6)
_DECODE = fit(lambda root: root**0.8, 0.3, 1, 6)


@inlined
def to_srgb(linear: Lanes, depth: int) -> Lanes:
    root = sqrt(linear)
    curve = polynomial(root, _ENCODE_8) if depth == 8 else polynomial(sqrt(root), _ENCODE_16)
    return if_less(linear, 0.0031308, 12.92 * linear, size_at_most(curve, 1.0))


@inlined
def to_linear(srgb: Lanes) -> Lanes:
    base = srgb * (1 / 1.055) + 0.055 / 1.055
    return if_less(srgb, 0.04045, srgb * (1 / 12.92), base * base * polynomial(sqrt(base), _DECODE))


@inlined
def _signed(value: Lanes) -> Lanes:
    return signed_least(at_least(value, -1.0), 1.0)


@inlined
def direct_color(mode: int, first: Lanes, second: Lanes, third: Lanes) -> Color:
    """sRGB for the modes that have no palette. For RGB, the tape has mapped ±1 to [0, 1]."""
    if mode == Mode.GRAY:
        grey = unit_clamp(absolute(first))
        return grey, grey, grey
    if mode == Mode.RGB:
        return unit_clamp(first), unit_clamp(second), unit_clamp(third)
    sixths = 6.0 * at_least(first - floor(first), NOUGHT)
    brightness = unit_clamp(absolute(third))
    chroma = brightness * unit_clamp(second)
    return (
        brightness - chroma * unit_clamp(2.0 - absolute(sixths - 3.0)),
        brightness - chroma * unit_clamp(absolute(sixths - 2.0) - 1.0),
        brightness - chroma * unit_clamp(absolute(sixths - 4.0) - 1.0),
    )


@inlined
def _dot(row: tuple[float, float, float], a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return row[0] * a + row[1] * b + row[2] * c


@inlined
def _cube(value: Lanes) -> Lanes:
    return value * value * value


@inlined
def _cubic(s: Lanes, c: Pointer) -> Lanes:
    return c[0] + s * (c[1] + s * (c[2] + s * c[3]))


@inlined
def segment_lab(segment: Pointer, position: Lanes) -> Color:
    s = unit_clamp((position - segment[0]) * segment[1])
    return (
        _cubic(s, advance(segment, 2)),
        _cubic(s, advance(segment, 6)),
        _cubic(s, advance(segment, 10)),
    )


@inlined
def shaded(light: Lanes, a: Lanes, b: Lanes, shade: Lanes, hue: Lanes) -> Color:
    shade = _signed(shade)
    dusk = at_most(shade, NOUGHT)
    gain = 1.0 + SHADE_LIFT * shade * (1.0 - light) - SHADOW_DEPTH * dusk * dusk
    a = a + SHADOW_WARMTH * at_least(1.0 - gain, NOUGHT) * at_least(b, NOUGHT)
    turn = HUE_TURN * _signed(hue)
    along = 1.0 - 0.5 * turn * turn
    return gain * light, gain * (along * a - turn * b), gain * (along * b + turn * a)


@inlined
def lab_to_linear(light: Lanes, a: Lanes, b: Lanes) -> Color:
    long = _cube(_dot(LAB_TO_CONES[0], light, a, b))
    medium = _cube(_dot(LAB_TO_CONES[1], light, a, b))
    short = _cube(_dot(LAB_TO_CONES[2], light, a, b))
    red = _dot(CONES_TO_RGB[0], long, medium, short)
    green = _dot(CONES_TO_RGB[1], long, medium, short)
    blue = _dot(CONES_TO_RGB[2], long, medium, short)
    if all_under(unsigned_most(unsigned_most(red, green), blue), 1.0):
        return red, green, blue
    grey = _cube(unit_clamp(light))
    most, least = at_least(at_least(red, green), blue), at_most(at_most(red, green), blue)
    # The share of chroma to give up is exactly 0 inside the gamut, so the shortcut changes nothing.
    lost = at_least(
        at_least(most - 1.0, 0.0) / at_least(most - grey, 1e-9),
        at_least(0.0 - least, 0.0) / at_least(grey - least, 1e-9),
    )
    return (
        multiply_add(lost, grey - red, red),
        multiply_add(lost, grey - green, green),
        multiply_add(lost, grey - blue, blue),
    )
