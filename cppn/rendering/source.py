"""Writes a graph as statements in GLSL, which with a few macros are C as well.

Slots are numbered, so no id or other text of the user's reaches the source.
"""

import math
from collections.abc import Sequence

from cppn.maths.graph import ALONG, PIXEL, TIME, Graph, Operand, Value, X, Y, operand
from cppn.maths.ops import Op
from cppn.maths.table import TABLE

_LARGEST = 1e30

INPUT_NAMES = {X: "x", Y: "y", PIXEL: "pixel", TIME: "time", ALONG: "along"}


def literal(number: float) -> str:
    text = f"{0 if math.isnan(number) else max(-_LARGEST, min(number, _LARGEST)):.9g}"
    return text if "." in text or "e" in text else f"{text}.0"


def indented(lines: Sequence[str]) -> str:
    return "".join(f"    {line}\n" for line in lines)


def _sum(graph: Graph, value: Operand) -> str:
    terms, constant = value
    parts = []
    for slot, weight in terms.items():
        name = INPUT_NAMES.get(slot) or graph.named.get(slot, f"v{slot}")
        parts.append(name if weight == 1 else f"{literal(weight)} * {name}")
    return " + ".join([*parts, literal(constant)] if constant or not parts else parts)


def statements(graph: Graph, values: Sequence[Value]) -> tuple[list[str], list[str]]:
    """Of a graph with no fused steps: its statements, and then an expression for each value.

    They read the inputs by name, and need `TAU`, `turns(x, y)` and a function for each outline.
    """
    lines = ["float t;"]
    for step in graph.needed_for(values):
        first, *others = (_sum(graph, each) for each in step.operands)
        if step.op is Op.DISTANCE:
            found = f"found{step.slot}"
            results = (f"v{step.slot + at} = {found}.{part}" for at, part in enumerate("xyz"))
            call = f"{step.parameters[0].name}({first}, {others[0]})"
            lines.append(f"vec3 {found} = {call}; float {', '.join(results)};")
            continue
        expression = TABLE[step.op].glsl.format(*(f"({each})" for each in others))
        lines.append(f"t = {first}; float v{step.slot} = {expression};")
    return lines, [_sum(graph, operand(value)) for value in values]
