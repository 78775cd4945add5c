"""Writes a graph as statements in GLSL, which with a few macros are C as well.

Slots are numbered, so no id or other text of the user's reaches the source.
"""

import math
from collections.abc import Sequence

from cppn.maths.graph import ALONG, PIXEL, TIME, Graph, Operand, Value, X, Y, operand
from cppn.maths.ops import TAN_LIMIT, Op

_LARGEST = 1e30

# Only what GLSL ES 1.00 has. `t` is the first operand, and the others are in braces.
_EXPRESSIONS = {
    Op.LOGISTIC: "1.0 / (1.0 + exp2(clamp(t, -60.0, 60.0)))",
    Op.BELL: "exp2(-min(t * t, 60.0))",
    Op.COSINE: "sin(TAU * (0.25 - abs(t - floor(t + 0.5))))",
    Op.SUM: "t",
    Op.ABS: "abs(t)",
    Op.CLAMP: "clamp(t, 0.0, 1.0)",
    Op.EASE: "smoothstep(0.0, 1.0, t)",
    Op.SAW: "fract(t)",
    Op.SQUARE: "fract(t) < 0.5 ? 1.0 : -1.0",
    Op.TRIANGLE: "abs(t - floor(t + 0.5))",
    Op.FLOOR: "floor(t)",
    Op.SQRT: "sqrt(t)",
    Op.TANGENT: f"clamp(tan(0.5 * TAU * (t - floor(t + 0.5))), -{TAN_LIMIT}, {TAN_LIMIT})",
    Op.DECODE: "t < 0.04045 ? t / 12.92 : pow((max(t, 0.0) + 0.055) / 1.055, 2.4)",
    Op.MUL: "t * {0}",
    Op.DIV: "t / {0}",
    Op.MIN: "min(t, {0})",
    Op.MAX: "max(t, {0})",
    Op.LENGTH: "sqrt(t * t + {0} * {0})",
    Op.ANGLE: "turns(t, {0})",
    Op.SELECT: "t < 0.0 ? {0} : {1}",
    Op.MIX: "{0} + t * ({1} - {0})",
    Op.DOT: "t * {0} + {1} * {2}",
}
INPUT_NAMES = {X: "x", Y: "y", PIXEL: "pixel", TIME: "time", ALONG: "along"}


def literal(number: float) -> str:
    text = f"{0 if math.isnan(number) else max(-_LARGEST, min(number, _LARGEST)):.9g}"
    return text if "." in text or "e" in text else f"{text}.0"


def _sum(graph: Graph, value: Operand) -> str:
    terms, constant = value
    parts = []
    for slot, weight in terms.items():
        name = INPUT_NAMES.get(slot) or graph.named.get(slot, f"v{slot}")
        parts.append(name if weight == 1 else f"{literal(weight)} * {name}")
    return " + ".join([*parts, literal(constant)] if constant or not parts else parts)


def statements(graph: Graph, values: Sequence[Value]) -> tuple[list[str], list[str]]:
    """Of a graph with no fused steps: its statements, and then an expression for each value.

    They read the inputs by name, and need `TAU` and `turns(x, y)`.
    """
    lines = ["float t;"]
    for step in graph.needed_for(values):
        first, *others = (_sum(graph, each) for each in step.operands)
        expression = _EXPRESSIONS[step.op].format(*(f"({each})" for each in others))
        lines.append(f"t = {first}; float v{step.slot} = {expression};")
    return lines, [_sum(graph, operand(value)) for value in values]
