"""The language that activations, symmetries and styles are written in, once.

Each function takes plain numbers, NumPy arrays or an `Expr`. On arrays it computes, which is the
reference. On an `Expr` it adds to a graph, from which come the kernel's tape and shaders.
"""

from cppn.maths.graph import Value
from cppn.maths.pairs import Phasor, turn
from cppn.maths.primitives import (
    angle,
    clamp,
    cos,
    ease,
    floor,
    frac,
    from_whole,
    gaussian,
    if_less,
    length,
    maximum,
    minimum,
    mix,
    only_where,
    sin,
    soft_abs,
    sqrt,
    square_wave,
    tan,
    tanh,
    weighted_sum,
)
from cppn.maths.slopes import slope

__all__ = [
    "Phasor",
    "Value",
    "angle",
    "clamp",
    "cos",
    "ease",
    "floor",
    "frac",
    "from_whole",
    "gaussian",
    "if_less",
    "length",
    "maximum",
    "minimum",
    "mix",
    "only_where",
    "sin",
    "slope",
    "soft_abs",
    "sqrt",
    "square_wave",
    "tan",
    "tanh",
    "turn",
    "weighted_sum",
]
