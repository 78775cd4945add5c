"""Writes a graph as statements in GLSL, which with a few macros are C as well.

Slots are numbered, so no id or other text of the user's reaches the source.
"""

import math
from collections.abc import Iterable, Sequence

import numpy as np

from cppn.maths.arcs import Arc, crossing, nearest_on
from cppn.maths.distances import Distances
from cppn.maths.graph import ALONG, PIXEL, TIME, Graph, Operand, Value, X, Y, operand
from cppn.maths.ops import Op
from cppn.maths.table import TABLE

_LARGEST = 1e30
_ARCS_TOGETHER, _DISC_SLACK = 8, 1.01
_MATTERS = """\
// Whether any arc within a disc can be nearer, or can cross the line to the right.
bool matters(vec3 disc, vec2 at, float square) {
    vec2 apart = disc.xy - at;
    return length(apart) - disc.z < sqrt(square) || (abs(apart.y) < disc.z && apart.x > -disc.z);
}
"""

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

    They read the inputs by name, and need `TAU`, `turns(x, y)` and any `outline_functions`.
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


def _arc_function() -> str:
    """`found` is a `Nearest` and the side, which is counted along a line from the right."""
    graph, names = Graph(fuse=False), [f"its_{name}" for name in Arc._fields]
    arc, x, y = Arc(*map(graph.input, names)), graph.x, graph.y
    values = [*nearest_on(arc, x, y), crossing(arc, graph.input("outside"), y, x, y)]
    lines, (*nearest, crossed) = statements(graph, values)
    lines += (
        f"vec3 nearest = vec3({', '.join(nearest)});",
        f"found = vec4(nearest.x < found.x ? nearest : found.xyz, found.w * ({crossed}));",
    )
    given = ", ".join(f"float {name}" for name in ("x", "y", "outside", *names))
    return f"void tryArc(inout vec4 found, {given}) {{\n{indented(lines)}}}\n"


def _outline_function(distances: Distances) -> str:
    lines = [
        f"vec4 found = vec4({literal(_LARGEST)}, 0.0, 0.0, -1.0);",
        f"float outside = {literal(distances.outside)};",
    ]
    for start in range(0, distances.arcs.shape[1], _ARCS_TOGETHER):
        some = distances.arcs[:, start : start + _ARCS_TOGETHER]
        arc = Arc(*some)
        x, y = arc.x.mean(), arc.y.mean()
        radius = (np.hypot(arc.x - x, arc.y - y) + np.hypot(arc.end_u, arc.end_v)).max()
        disc = ", ".join(map(literal, (x, y, _DISC_SLACK * radius)))
        lines.append(f"if (matters(vec3({disc}), vec2(x, y), found.x)) {{")
        calls = (", ".join(["found, x, y, outside", *map(literal, each)]) for each in some.T)
        lines += [*(f"    tryArc({each});" for each in calls), "}"]
    lines.append("return found.w * vec3(sqrt(found.x), found.yz / max(length(found.yz), 1e-15));")
    return f"vec3 {distances.name}(float x, float y) {{\n{indented(lines)}}}\n"


def outline_functions(graphs: Iterable[Graph]) -> str:
    """GLSL for each outline whose distance these graphs find."""
    steps = (step for graph in graphs for step in graph.steps if step.op is Op.DISTANCE)
    outlines = {step.parameters[0].name: step.parameters[0] for step in steps}
    return "".join(
        [_MATTERS, _arc_function(), *map(_outline_function, outlines.values())] if outlines else []
    )
