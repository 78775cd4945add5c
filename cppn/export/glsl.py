"""The part of a shader that draws a picture, whichever host it is for."""

from collections.abc import Sequence

from cppn.errors import require_range
from cppn.maths.graph import Graph
from cppn.model.genome import Genome
from cppn.rendering.compiler import Painter, trace
from cppn.rendering.raster import MAX_SAMPLES
from cppn.rendering.source import literal, statements

_HELPERS = """\
const float TAU = 6.283185307179586;

// The angle of (x, y), from 0 to 1. One Newton step repairs a driver's rough atan.
float turns(float x, float y) {
    if (y == 0.0) return x < 0.0 ? 0.5 : 0.0;
    vec2 u = normalize(vec2(x, y));
    float angle = atan(u.y, u.x);
    angle += u.y * cos(angle) - u.x * sin(angle);
    return y < 0.0 ? 1.0 - abs(angle) / TAU : abs(angle) / TAU;
}

vec3 toSrgb(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
"""


def drawing_code(
    genome: Genome, painter: Painter, graph: Graph, samples: int, prelude: Sequence[str] = ()
) -> str:
    """Defines `vec3 picture(vec2 fragCoord, vec2 size, float time)`, in GLSL ES 1.00 and later."""
    require_range("samples", samples, 1, MAX_SAMPLES)
    color = trace(lambda *inputs: painter(*inputs).linear(), graph)
    lines, channels = statements(graph, color[:3])
    view, body = genome.frame, "".join(f"    {line}\n" for line in (*prelude, *lines))
    centre, axis = (f"vec2({literal(z.real)}, {literal(z.imag)})" for z in (view.centre, view.axis))
    return f"""\
const int SAMPLES = {samples};  // each way, for each pixel: raise it for smoother edges
{_HELPERS}
vec3 lightAt(float x, float y, float pixel, float time) {{
{body}\
    return clamp(vec3({", ".join(channels)}), 0.0, 1.0);
}}

vec3 picture(vec2 fragCoord, vec2 size, float time) {{
    vec2 axis = {axis};
    float side = min(size.x, size.y), count = float(SAMPLES);
    vec3 light = vec3(0.0);
    for (int i = 0; i < SAMPLES; i++) {{
        for (int j = 0; j < SAMPLES; j++) {{
            vec2 at = fragCoord + (vec2(i, j) + 0.5) / count - 0.5;
            vec2 uv = vec2(1.0, -1.0) * (2.0 * at - size) / side;
            vec2 p = {centre} + uv.x * axis + uv.y * vec2(-axis.y, axis.x);
            light += lightAt(p.x, p.y, 2.0 * length(axis) / (side * count), time);
        }}
    }}
    return toSrgb(light / (count * count));
}}
"""
