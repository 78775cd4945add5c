"""The steps that a graph is made of."""

from enum import IntEnum

TAN_LIMIT = 10_000.0


class Op(IntEnum):
    """The first operand, t, is a weighted sum of any length. Angles are in turns."""

    # Of t alone.
    LOGISTIC = 0  # 1/(1 + 2^t)
    BELL = 1  # 2^(-t²)
    COSINE = 2
    SUM = 3  # t
    ABS = 4
    CLAMP = 5  # to [0, 1]; NaN becomes 0
    EASE = 6  # 3c² - 2c³ of the clamped t
    SAW = 7  # t - floor(t)
    SQUARE = 8  # 1 in the first half of each turn, and -1 in the second
    TRIANGLE = 9  # the distance to the nearest whole number
    FLOOR = 10
    SQRT = 11
    TANGENT = 12  # tan(πt), within ±TAN_LIMIT
    DECODE = 13  # from sRGB to linear light
    # Of t and a.
    MUL = 14
    DIV = 15
    MIN = 16  # where t is NaN, these two give a
    MAX = 17
    LENGTH = 18
    ANGLE = 19  # of t + ia, from 0 to 1
    # Of t, a and b, and c.
    SELECT = 20  # a where t < 0, else b
    MIX = 21  # a + t·(b - a)
    DOT = 22  # t·a + b·c
    # Fused: the kernel runs each as one step, and a shader spells out its definition.
    # These give three results.
    GRADIENT = 23
    HSB = 24
    SHADE = 25
    LAB = 26
    # These take two sums, a phasor's parts, and give two results.
    UNIT = 27
    SECTOR = 28
    SQUEEZE = 29
    HARMONIC = 30
    TWIST = 31
