"""The part of a shader that draws a picture, whichever host it is for."""

from collections.abc import Callable, Sequence

import numpy as np

from cppn.errors import require_range
from cppn.export.glsl_outlines import outline_functions
from cppn.maths import Phasor, Value, floor, sqrt
from cppn.maths.graph import Graph
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.rendering.raster import MAX_SAMPLES
from cppn.rendering.scene import readings
from cppn.rendering.scene.bounds import Bounds, bounds_of, rows_that_show
from cppn.rendering.scene.flattening import Source, on_paper, scene_of
from cppn.rendering.scene.lowering import inverses
from cppn.rendering.scene.samples import Controls, Inputs
from cppn.rendering.source import indented, literal, statements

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

_ENDLESS = 1e9


def _shape(name: str, source: Source, controls: Controls, graph: Graph, prelude: str) -> str:
    inputs = Inputs(Phasor(graph.x, graph.y), graph.pixel, graph.time, graph.along)
    reading = readings.outline if source.is_clip else readings.light
    lines, (*color, cover) = statements(graph, reading(source.shape, inputs, 0.0, controls))
    return f"""\
vec4 {name}(float x, float y, float pixel, float time, float along, out float cover) {{
{prelude}{indented(lines)}\
    cover = clamp({cover}, 0.0, 1.0);
    return clamp(vec4({", ".join(color)}), 0.0, 1.0);
}}
"""


def _within(bounds: Bounds, x: str, y: str) -> str:
    if bounds.width > _ENDLESS:
        return ""
    sides = (x, bounds.x, bounds.width), (y, bounds.y, bounds.height)
    return "".join(f" && abs({at} - {literal(c)}) < {literal(half)}" for at, c, half in sides)


def _compositing(
    genome: Genome, controls: Controls, graph: Graph
) -> tuple[list[Source], list[str]]:
    """The shapes, and statements that lay their copies from the front to the back."""
    scene, still = (on_paper(scene_of(genome, time), genome) for time in (graph.time, 0.0))
    rows, (sources, numbers), bounds = scene.rows, scene.variants(), bounds_of(still)
    kept = rows_that_show(genome).tolist()
    x, y = graph.x - scene.slide, graph.y
    if half := scene.half_repeat:
        x, y = (
            at - 2 * side * floor(at / (2 * side) + 0.5)
            for at, side in ((x, half.real), (y, half.imag))
        )
    values: list[Value] = [*controls.inks(genome.palette, genome.ink_stops).paper[:3]]
    for row, (xx, xy, x0, yx, yy, y0) in zip(
        kept, zip(*inverses(rows.maps[kept]), strict=True), strict=True
    ):
        scale = sqrt(abs(xx * yy - xy * yx))
        values += x * xx + y * xy + x0, x * yx + y * yy + y0, graph.pixel * scale, rows.time[row]
    lines, texts = statements(graph, values)
    lines += [f"vec3 paper = vec3({', '.join(texts[:3])});", "vec4 sum = vec4(0.0), color;"]
    lines.append("float clear = 1.0, cover;")
    for place, row in enumerate(kept):
        inputs = texts[3 + 4 * place :][:4]
        call = f"shape{numbers[row]}({', '.join(inputs)}, {literal(rows.along[row])}, cover)"
        weight = f"mask{rows.clip[row]}" if rows.level[row] else "1.0"
        test = f"if (clear * {weight} > 0.0{_within(Bounds(*bounds[row]), *inputs[:2])})"
        if sources[numbers[row]].is_clip:
            lines.append(
                f"float mask{row} = 0.0; {test} {{ {call}; mask{row} = {weight} * cover; }}"
            )
        else:
            laid = f"sum += clear * {weight} * color; clear *= 1.0 - {weight} * cover;"
            lines.append(f"{test} {{ color = {call}; {laid} }}")
    return sources, [*lines, "return sum.rgb + (1.0 - sum.a) * paper;"]


def drawing_code(
    genome: Genome,
    samples: int,
    controls: Callable[[Graph], Controls] = lambda _: Controls(),
    prelude: Sequence[str] = (),
) -> str:
    """Defines `vec3 picture(vec2 fragCoord, vec2 size, float time)`, in GLSL ES 1.00 and later.

    It plays the stored motion. Each function has a graph of its own, and starts with the prelude.
    """
    require_range("samples", samples, 1, MAX_SAMPLES)
    MEDIA["shader"].require(genome, "a shader")
    start, shapes = indented(prelude), []
    with np.errstate(all="ignore"):
        sources, lines = _compositing(genome, controls(graph := Graph(fuse=False)), graph)
        graphs = [Graph(fuse=False) for _ in sources]
        for number, (source, graph) in enumerate(zip(sources, graphs, strict=True)):
            shapes.append(_shape(f"shape{number}", source, controls(graph), graph, start))
    view = genome.frame
    centre, axis = (f"vec2({literal(z.real)}, {literal(z.imag)})" for z in (view.centre, view.axis))
    return f"""\
const int SAMPLES = {samples};  // each way, for each pixel: raise it for smoother edges
{_HELPERS}
{outline_functions(graphs)}{"".join(shapes)}
vec3 lightAt(float x, float y, float pixel, float time) {{
{start}{indented(lines)}\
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
