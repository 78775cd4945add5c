"""What the phasor ops compute, in plain steps, from a phasor's parts and two parameters."""

from cppn.maths.graph import Value
from cppn.maths.pairs import Phasor, turn
from cppn.maths.primitives import angle, floor, if_less, length, maximum, minimum

TINY = 1e-30


def unit_parts(re: Value, im: Value, *_: float) -> tuple[Value, Value]:
    size = length(re, im)
    divisor = if_less(0.0, size, size, 1.0)
    return if_less(0.0, size, re / divisor, 1.0), im / divisor


def sector_parts(re: Value, im: Value, count: float, offset: float) -> tuple[Value, Value]:
    point = turn((minimum(floor(count * angle(re, im)), count - 1) + offset) / count)
    return point.real, point.imag


def squeezed_parts(re: Value, im: Value, c: float, per_radius: float) -> tuple[Value, Value]:
    scale = 1 / (c + length(re, im) * per_radius)
    return re * scale, im * scale


def harmonic_parts(re: Value, im: Value, n: float, _: float) -> tuple[Value, Value]:
    point = Phasor(re, im)
    direction, power = point * (1 / maximum(abs(point), TINY)), int(n) - 1
    while power:  # by repeated squaring
        if power & 1:
            point = point * direction
        direction, power = direction * direction, power >> 1
    return point.real, point.imag


def twisted_parts(re: Value, im: Value, turns: float, _: float) -> tuple[Value, Value]:
    point = Phasor(re, im) * turn(turns * length(re, im))
    return point.real, point.imag


def passed_back(
    sway_re: Value,
    sway_im: Value,
    re: Value,
    im: Value,
    s_re: Value,
    s_im: Value,
    growth: Value,
    spin: Value,
    swirl: Value,
) -> tuple[Value, Value]:
    """From how fast a field changes with a phasor op's result, how fast it does with the sum s.

    The last three are the op's rates.
    """
    outward, around = sway_re * re + sway_im * im, sway_im * re - sway_re * im
    per_square = 1.0 / (s_re * s_re + s_im * s_im + TINY)
    along, across = growth * outward + swirl * around, spin * around
    return (along * s_re - across * s_im) * per_square, (along * s_im + across * s_re) * per_square
