"""GLSL for the distance to an outline.

Its arcs are a table, since a driver is slow to compile a call for each. Where GLSL is too old for
tables, or the arcs are too many for one, the same rows are calls.
"""

from collections.abc import Iterable, Iterator

import numpy as np

from cppn.maths.arcs import Arc, crossing, nearest_on
from cppn.maths.distances import Distances
from cppn.maths.graph import Graph
from cppn.maths.ops import Op
from cppn.rendering import Pixels
from cppn.rendering.source import indented, literal, statements

_ARCS_TOGETHER, _DISC_SLACK = 8, 1.01
_MATRIX = 4  # an arc's numbers fill a matrix of so many rows and columns, but for a few
_MOST_ROWS = 1000  # drivers have room for 4,096 vectors of constants
_HELPERS = """\
#if HAS_TABLES
#define DISC(disc) mat4(vec4(disc, 0.0), vec4(0.0), vec4(0.0), vec4(0.0)),
#define ARC(arc) arc,
#else
#define DISC(disc) isNear = matters(disc, vec2(x, y), found.x);
#define ARC(arc) if (isNear) tryArc(found, x, y, outside, arc);
#endif

// Whether any arc within a disc can be nearer, or can cross the line to the right.
bool matters(vec3 disc, vec2 at, float square) {
    vec2 apart = disc.xy - at;
    return length(apart) - disc.z < sqrt(square) || (abs(apart.y) < disc.z && apart.x > -disc.z);
}
"""


def _arc_function() -> str:
    """`found` is a `Nearest` and the side, which is counted along a line from the right."""
    graph, places = Graph(fuse=False), (divmod(at, _MATRIX) for at in range(len(Arc._fields)))
    arc, x, y = Arc(*(graph.input(f"arc[{a}][{b}]") for a, b in places)), graph.x, graph.y
    values = [*nearest_on(arc, x, y), crossing(arc, graph.input("outside"), y, x, y)]
    lines, (*nearest, crossed) = statements(graph, values)
    lines += (
        f"vec3 nearest = vec3({', '.join(nearest)});",
        f"found = vec4(nearest.x < found.x ? nearest : found.xyz, found.w * ({crossed}));",
    )
    given = "inout vec4 found, float x, float y, float outside, mat4 arc"
    return f"void tryArc({given}) {{\n{indented(lines)}}}\n"


def _rows(arcs: Pixels) -> Iterator[str]:
    """A disc round each group of arcs, and then those."""
    for start in range(0, arcs.shape[1], _ARCS_TOGETHER):
        some = arcs[:, start : start + _ARCS_TOGETHER]
        arc = Arc(*some)
        x, y = arc.x.mean(), arc.y.mean()
        radius = (np.hypot(arc.x - x, arc.y - y) + np.hypot(arc.end_u, arc.end_v)).max()
        yield f"DISC(vec3({', '.join(map(literal, (x, y, _DISC_SLACK * radius)))}))"
        for each in np.pad(some, ((0, _MATRIX**2 - len(some)), (0, 0))).T:
            yield f"ARC(mat4({', '.join(map(literal, each))}))"


def _outline_function(distances: Distances, rows: list[str]) -> str:
    name, step = distances.name, _ARCS_TOGETHER + 1
    opening = f"""\
vec3 {name}(float x, float y) {{
    vec4 found = vec4(1e30, 0.0, 0.0, -1.0);
    float outside = {literal(distances.outside)};"""
    return f"""\
#if HAS_TABLES
const mat4 {name}Rows[{len(rows) + 1}] = mat4[{len(rows) + 1}](
#else
{opening}
    bool isNear;
#endif
{indented(rows)}\
#if HAS_TABLES
    mat4(0.0));
{opening}
    for (int disc = 0; disc < {len(rows)}; disc += {step}) {{
        if (!matters({name}Rows[disc][0].xyz, vec2(x, y), found.x)) continue;
        for (int row = disc + 1; row < min(disc + {step}, {len(rows)}); row++) {{
            tryArc(found, x, y, outside, {name}Rows[row]);
        }}
    }}
#endif
    return found.w * vec3(sqrt(found.x), found.yz / max(length(found.yz), 1e-15));
}}
"""


def outline_functions(graphs: Iterable[Graph]) -> str:
    """For each outline whose distance these graphs find."""
    steps = (step for graph in graphs for step in graph.steps if step.op is Op.DISTANCE)
    outlines = {step.parameters[0].name: step.parameters[0] for step in steps}
    if not outlines:
        return ""
    tables = [list(_rows(each.arcs)) for each in outlines.values()]
    has_tables = "(__VERSION__ >= 130)" if sum(map(len, tables)) <= _MOST_ROWS else "0"
    functions = "".join(map(_outline_function, outlines.values(), tables))
    return f"#define HAS_TABLES {has_tables}\n{_HELPERS}{_arc_function()}{functions}"
