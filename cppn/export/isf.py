"""A picture and its loop in the Interactive Shader Format, which VJ tools read."""

import json
import re
from functools import partial
from typing import Any

from cppn.errors import require_range
from cppn.export.glsl import drawing_code
from cppn.inspection.knobs import Knob, find_knobs
from cppn.maths import Phasor, Value, turn
from cppn.maths.colors import Color, Gradient
from cppn.maths.graph import Graph
from cppn.model.color import TO_CONES, TO_LAB, Palette
from cppn.model.genome import Genome
from cppn.model.inks import inks_of
from cppn.model.motion import SECONDS_RANGE
from cppn.model.tree import shown
from cppn.motion import Loop
from cppn.rendering.scene.samples import Controls
from cppn.rendering.source import literal
from cppn.styles.kit import Inks

_FASTEST = 4


def _matrix(rows: Any) -> str:
    return f"mat3({', '.join(map(literal, rows.ravel().tolist()))})"


_COLOR_HELPERS = f"""\
vec3 toLinear(vec3 c) {{
    return mix(c / 12.92, pow((max(c, 0.0) + 0.055) / 1.055, vec3(2.4)), step(0.04045, c));
}}

vec3 toLab(vec3 light) {{
    vec3 cones = {_matrix(TO_CONES)} * light;
    return {_matrix(TO_LAB)} * pow(max(cones, 1e-12), vec3(1.0 / 3.0));
}}
"""

# Speed times TIME would jump whenever Speed moved. So a first pass adds up how far Speed has taken
# the loop ahead of TIME, in one pixel that the host keeps. At speed 1 that adds nothing, and the
# loop cannot drift off the beat. Some hosts have only 8-bit buffers, so it is held as three bytes.
_PASSES = [{"TARGET": "leadBuffer", "PERSISTENT": True, "WIDTH": "1", "HEIGHT": "1"}, {}]
_CLOCK = """\
const vec3 BYTE_WORTHS = vec3(65536.0, 256.0, 1.0);
const float STEPS_IN_A_LOOP = 16777216.0;

float storedLead() {
    vec4 stored = IMG_NORM_PIXEL(leadBuffer, vec2(0.5));
    return dot(floor(255.0 * stored.rgb + 0.5), BYTE_WORTHS) / STEPS_IN_A_LOOP;
}

vec4 nextLead() {
    float gain = (speed - 1.0) * TIMEDELTA / LOOP_SECONDS;
    gain = floor(gain * STEPS_IN_A_LOOP + 0.5) / STEPS_IN_A_LOOP;
    float lead = FRAMEINDEX == 0 ? 0.0 : fract(storedLead() + gain);
    return vec4(mod(floor(lead * STEPS_IN_A_LOOP / BYTE_WORTHS), 256.0) / 255.0, 1.0);
}
"""


def _slider(name: str, label: str, default: float, low: float, high: float) -> dict[str, Any]:
    return {
        "NAME": name,
        "LABEL": label,
        "TYPE": "float",
        "DEFAULT": default,
        "MIN": low,
        "MAX": high,
    }


class _Inputs:
    """The host's controls: their descriptions, and their values in any graph."""

    def __init__(self, genome: Genome) -> None:
        self._knobs = {
            "_".join(["knob", str(number), *re.findall("[a-z]+", knob.name.lower())]): knob
            for number, knob in enumerate(find_knobs(genome.alone), 1)
        }
        pairs = zip(genome.style.parameters, genome.parameters, strict=True)
        self._positions = {each: position for each, (_, position) in pairs if not each.whole}
        self._has_colors = any(each.style.uses_palette for each in shown(genome))
        self.prelude: list[str] = []
        self.described = [
            _slider("speed", "Speed", 1, -_FASTEST, _FASTEST),
            _slider("phase", "Phase", 0, 0, 1),
            *(_slider(name, knob.name, 0, -1, 1) for name, knob in self._knobs.items()),
            *(_slider(f"style_{p.name}", p.label, at, 0, 1) for p, at in self._positions.items()),
        ]
        if self._has_colors:
            self._describe_colors(genome)

    def _describe_colors(self, genome: Genome) -> None:
        for number, srgb in enumerate(genome.palette.srgb.round(6).tolist(), 1):
            is_ground = number == genome.ink_stops[0] + 1 and not genome.style.blends
            label = "Ground" if is_ground else f"Colour {number}"
            self.described.append(
                {"NAME": f"color_{number}", "LABEL": label, "TYPE": "color", "DEFAULT": [*srgb, 1]}
            )
            self.prelude.append(f"vec3 light_{number} = toLinear(color_{number}.rgb);")
            self.prelude.append(f"vec3 lab_{number} = toLab(light_{number});")

    def controls(self, graph: Graph) -> Controls:
        knobs = {(k.source, k.target): _added(k, graph.input(n)) for n, k in self._knobs.items()}
        positions = {each.name: graph.input(f"style_{each.name}") for each in self._positions}
        return Controls(partial(_inks, graph) if self._has_colors else inks_of, knobs, positions)


def _added(knob: Knob, position: Value) -> Phasor:
    """To its weight."""
    if knob.reach is None:
        return (turn(position / 2) - 1) * knob.rest
    return Phasor(position * knob.reach.real, position * knob.reach.imag)


def _inks(graph: Graph, palette: Palette, stops: tuple[int, ...]) -> Inks:
    srgb, light, lab = (
        [
            [graph.input(f"{kind}_{index + 1}.{part}") for part in "xyz"]
            for index in range(len(palette.stops))
        ]
        for kind in ("color", "light", "lab")
    )
    colors = [Color(red, green, blue) for red, green, blue in (light[stop] for stop in stops)]
    return Inks(
        colors,
        [srgb[stop] for stop in stops],
        [lab[stop] for stop in stops],
        palette.lab[list(stops), 0].tolist(),
        colors[0],
        Gradient(palette.curve.places, lab),
        palette.stops[stops[0]].at,
    )


def isf(genome: Genome, *, seconds: float | None = None, samples: int = 1) -> str:
    """With its inputs at their defaults it is the picture's loop."""
    loop = Loop(genome)
    seconds = loop.seconds if seconds is None else seconds
    require_range("seconds", seconds, *SECONDS_RANGE)
    inputs = _Inputs(genome)
    header = {
        "ISFVSN": "2",
        "DESCRIPTION": f"A picture bred with CPPN Studio. At speed 1 it loops every {seconds:g} s.",
        "CATEGORIES": ["Generator"],
        "INPUTS": inputs.described,
        "PASSES": _PASSES,
    }
    return f"""\
/*{json.dumps(header, indent=2)}*/

#ifdef GL_ES
precision highp float;
#endif

const float LOOP_SECONDS = {literal(seconds)};
{_CLOCK}
{_COLOR_HELPERS}
{drawing_code(loop.genome, samples, inputs.controls, inputs.prelude)}
void main() {{
    if (PASSINDEX == 0) {{
        gl_FragColor = nextLead();
    }} else {{
        float time = fract(phase + storedLead() + fract(TIME / LOOP_SECONDS));
        gl_FragColor = vec4(picture(isf_FragNormCoord * RENDERSIZE, RENDERSIZE, time), 1.0);
    }}
}}
"""
