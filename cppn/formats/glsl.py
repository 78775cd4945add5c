"""Writes a genome's loop as a self-contained shader in Shadertoy's form.

Ids are the user's text, so they never reach the shader: signals are numbered instead.
"""

from collections.abc import Iterable

from cppn.errors import require_range
from cppn.model import color
from cppn.model.activations import GLSL_HELPERS, Activation
from cppn.model.genome import Genome, Node
from cppn.motion.loop import Loop, Orbit
from cppn.rendering.renderer import MAX_SAMPLES

_LARGEST = 1e30

_DIRECT_COLOR = {
    "rgb": "return clamp(0.5 * o + 0.5, 0.0, 1.0);",
    "gray": "return vec3(min(abs(o.x), 1.0));",
    "hsb": """\
vec3 away = abs(6.0 * fract(o.x) - vec3(3.0, 2.0, 4.0));
    vec3 dip = vec3(2.0 - away.r, away.gb - 1.0);
    return min(abs(o.z), 1.0) * (1.0 - clamp(o.y, 0.0, 1.0) * clamp(dip, 0.0, 1.0));""",
}

_TRANSFER = """\
vec3 toLinear(vec3 c) {
    return mix(c / 12.92, pow((c + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}
vec3 toSrgb(vec3 c) {
    return mix(12.92 * c, 1.055 * pow(max(c, 1e-6), vec3(1.0 / 2.4)) - 0.055, step(0.0031308, c));
}
"""


def _float(number: float) -> str:
    text = f"{max(-_LARGEST, min(number, _LARGEST)):.9g}"
    return text if "." in text or "e" in text else f"{text}.0"


def _floats(numbers: Iterable[float]) -> str:
    return ", ".join(map(_float, numbers))


def _vec2(number: complex) -> str:
    return f"vec2({_floats((number.real, number.imag))})"


def _definition(function: Activation) -> str:
    if not function.phasor:
        return f"float f_{function.name}(float t) {{ return {function.glsl}; }}\n"
    parameters = "".join(f", float {parameter.name}" for parameter in function.parameters)
    return f"vec2 f_{function.name}(vec2 s{parameters}) {{ return {function.glsl}; }}\n"


def _term(weight: complex, orbit: Orbit | None, source: str, phasors: tuple[bool, bool]) -> str:
    """One link's share of a sum. `phasors` says whether its source is one, and its target."""
    if orbit is None and not any(phasors):
        return f"{_float(weight.real)} * {source}"
    factor = _vec2(weight)
    if orbit:
        paths = zip(orbit, ("swing", "sway", "phase"), strict=True)
        factor += "".join(f" + {_vec2(size)} * {name}" for size, name in paths if size)
    product = f"times({factor}, {source})" if phasors[0] else f"({factor}) * {source}"
    return product if phasors[1] else f"({product}).x"


def _statement(loop: Loop, node: Node, names: dict[str, str]) -> str:
    function, genome = node.function, loop.genome
    terms = [
        _term(
            weight,
            loop.orbits.get((source, node.id)),
            names[source],
            (genome.is_phasor(source), function.phasor),
        )
        for source, weight in node.inputs
    ]
    total = " + ".join(terms) or ("vec2(0.0)" if function.phasor else "0.0")
    values = "".join(f", {_float(node.options.get(p.name, 0))}" for p in function.parameters)
    kind = "vec2" if function.phasor else "float"
    return f"    {kind} {names[node.id]} = f_{node.fn}({total}{values});\n"


def _palette_color(palette: color.Palette) -> str:
    segments = "".join(
        f"    if (at >= {_float(start if index else -1)}) {{\n"
        f"        float s = clamp((at - {_float(start)}) * {_float(scale)}, 0.0, 1.0);\n"
        f"        lab = vec4(1.0, s, s * s, s * s * s) * mat3x4({_floats(cubics)});\n"
        "    }\n"
        for index, (start, scale, *cubics) in enumerate(palette.segments)
    )
    return f"""\
float at = clamp(0.5 * o.x + 0.5, 0.0, 1.0);
    vec3 lab = vec3(0.0);
{segments}\
    float shade = clamp(o.y, -1.0, 1.0), dusk = min(shade, 0.0);
    float gain = 1.0 + {color.SHADE_LIFT} * shade * (1.0 - lab.x);
    gain -= {color.SHADOW_DEPTH} * dusk * dusk;
    lab.y += {color.SHADOW_WARMTH} * max(1.0 - gain, 0.0) * max(lab.z, 0.0);
    float hue = {color.HUE_TURN} * clamp(o.z, -1.0, 1.0);
    lab = gain * vec3(lab.x, times(lab.yz, vec2(1.0 - 0.5 * hue * hue, hue)));
    vec3 cones = lab * mat3({_floats(v for row in color.LAB_TO_CONES for v in row)});
    float light = clamp(lab.x, 0.0, 1.0), grey = light * light * light;
    mat3 toRgb = mat3({_floats(v for row in color.CONES_TO_RGB for v in row)});
    vec3 c = (cones * cones * cones) * toRgb - grey;
    float above = max(max(max(c.r, c.g), c.b), 1e-9), below = max(-min(min(c.r, c.g), c.b), 1e-9);
    return toSrgb(clamp(grey + c * min(min((1.0 - grey) / above, grey / below), 1.0), 0.0, 1.0));"""


def shader(genome: Genome, *, seconds: float = 6.0, samples: int = 1) -> str:
    """At iTime = 0 it draws the still picture, and every `seconds` it comes round to it again."""
    require_range("seconds", seconds, 0.01, 86_400)
    require_range("samples", samples, 1, MAX_SAMPLES)
    loop = Loop(genome)
    nodes, view = loop.genome.live_nodes, genome.view
    names = {"x": "p.x", "y": "p.y", "d": "d", "bias": "1.0"}
    names |= {node.id: f"n{index}" for index, node in enumerate(nodes)}
    outputs = (names[name] + ".x" * genome.is_phasor(name) for name in genome.outputs)
    definitions = "".join(map(_definition, {node.fn: node.function for node in nodes}.values()))
    return f"""\
// A picture bred with CPPN Studio.
const float LOOP_SECONDS = {_float(seconds)};
const int SAMPLES = {samples};  // each way, for each pixel: raise it for smoother edges

{GLSL_HELPERS}{_TRANSFER}{definitions}
vec3 network(vec2 p, float phase) {{
    float d = length(p), swing = cos(phase) - 1.0, sway = sin(phase);
{"".join(_statement(loop, node, names) for node in nodes)}\
    return vec3({", ".join(outputs)});
}}

vec3 colour(vec3 o) {{
    {_DIRECT_COLOR.get(genome.mode) or _palette_color(genome.palette)}
}}

void mainImage(out vec4 fragColor, in vec2 fragCoord) {{
    float phase = TAU * fract(iTime / LOOP_SECONDS);
    phase = {_float(loop.direction)} * (phase - {loop.ease} * sin(phase));
    vec3 light = vec3(0.0);
    for (int i = 0; i < SAMPLES * SAMPLES; i++) {{
        vec2 at = fragCoord + (vec2(i % SAMPLES, i / SAMPLES) + 0.5) / float(SAMPLES) - 0.5;
        vec2 uv = vec2(1.0, -1.0) * (2.0 * at - iResolution.xy) / min(iResolution.x, iResolution.y);
        vec2 p = {_vec2(view.centre)} + times(uv, {_vec2(view.axis)});
        vec3 c = colour(network(p, phase));
        light += SAMPLES > 1 ? toLinear(c) : c;
    }}
    fragColor = vec4(SAMPLES > 1 ? toSrgb(light / float(SAMPLES * SAMPLES)) : light, 1.0);
}}
"""
