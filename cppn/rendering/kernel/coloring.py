"""The colour steps that take shortcuts where neighbouring points allow."""

from typing import Any

from cppn.maths.color_formulas import (
    CONES_TO_RGB,
    LAB_TO_CONES,
    SEGMENT_LENGTH,
)
from cppn.rendering.kernel.lanes import (
    LANES,
    Lanes,
    all_under,
    any_less,
    at_least,
    at_most,
    if_less,
    inlined,
    multiply_add,
    unit_clamp,
    unsigned_most,
)
from cppn.rendering.kernel.memory import Pointer, advance, load, store
from cppn.rendering.kernel.operands import sum_of, summed

Color = tuple[Lanes, Lanes, Lanes]


@inlined
def _dot(row: tuple[float, float, float], a: Lanes, b: Lanes, c: Lanes) -> Lanes:
    return row[0] * a + row[1] * b + row[2] * c


@inlined
def _cube(value: Lanes) -> Lanes:
    return value * value * value


@inlined
def lab_to_linear(light: Lanes, a: Lanes, b: Lanes) -> Color:
    """`lab_channels`, with a shortcut for lanes that all lie inside sRGB."""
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


@inlined
def _put(here: Pointer, targets: Any, color: Color) -> None:
    store(here, targets[0], color[0])
    store(here, targets[1], color[1])
    store(here, targets[2], color[2])


@inlined
def _cubic(s: Lanes, c: Pointer) -> Lanes:
    return c[0] + s * (c[1] + s * (c[2] + s * c[3]))


@inlined
def _segment_lab(segment: Pointer, place: Lanes) -> Color:
    s = unit_clamp((place - segment[0]) * segment[1])
    return (
        _cubic(s, advance(segment, 2)),
        _cubic(s, advance(segment, 6)),
        _cubic(s, advance(segment, 10)),
    )


@inlined
def look_up(
    _: int, __: int, code: Pointer, numbers: Pointer, registers: Pointer, length: int
) -> Any:
    """Neighbouring places nearly always share a segment, and then it alone is evaluated."""
    count = code[1]
    ready = sum_of(count, code, numbers)
    targets, size = (code[2], code[count + 3], code[count + 4]), code[count + 5]
    table = advance(numbers, count + 1)
    segment, width = table, 0.0
    for lane in range(0, length, LANES):
        here = advance(registers, lane)
        place = unit_clamp(summed(ready, here))
        if all_under(place - segment[0], width):
            _put(here, targets, _segment_lab(segment, place))
            continue
        segment, left = table, size // SEGMENT_LENGTH - 1
        while left and not any_less(place, segment[SEGMENT_LENGTH]):
            segment, left = advance(segment, SEGMENT_LENGTH), left - 1
        _put(here, targets, _segment_lab(segment, place))
        while left and not all_under(place, segment[SEGMENT_LENGTH]):
            segment, left = advance(segment, SEGMENT_LENGTH), left - 1
            new = _segment_lab(segment, place)
            light = if_less(place, segment[0], load(here, targets[0]), new[0])
            a = if_less(place, segment[0], load(here, targets[1]), new[1])
            b = if_less(place, segment[0], load(here, targets[2]), new[2])
            _put(here, targets, (light, a, b))
        width = segment[SEGMENT_LENGTH] - segment[0] if left else 2.0
    return advance(code, count + 6), advance(table, size)
