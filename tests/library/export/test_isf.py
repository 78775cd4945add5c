import json
import re
import shutil
import subprocess
from dataclasses import replace
from functools import cache
from itertools import product

import numpy as np
import pytest

import cppn
import gl
from cppn.export import export_shader
from cppn.export.isf import isf
from cppn.export.shaders import shader
from cppn.inspection.knobs import find_knobs
from cppn.model.form import Figure
from cppn.model.symmetry import NONE
from cppn.motion import Loop
from cppn.motion.choosing import kinds_for
from outlines import KEYHOLE, bars
from support import FORMULAS, agreement

SIZE = 48, 32
TYPES = {"float": "float", "color": "vec4"}
HOST = """uniform float TIME, TIMEDELTA; uniform int PASSINDEX, FRAMEINDEX; uniform vec2 RENDERSIZE;
#define IMG_NORM_PIXEL texture2D"""


def header_of(text):
    return json.loads(re.match(r"/\*(.*?)\*/", text, re.S)[1])


def inputs_of(text):
    return {each["NAME"]: each for each in header_of(text)["INPUTS"]}


def as_a_host_would(text):
    uniforms = [f"uniform {TYPES[each['TYPE']]} {name};" for name, each in inputs_of(text).items()]
    buffers = [f"uniform sampler2D {each['TARGET']};" for each in header_of(text)["PASSES"][:-1]]
    return "\n".join([*uniforms, *buffers, HOST, text])


class Host:
    """Runs the passes of each frame, and keeps the persistent buffer from one to the next."""

    def __init__(self, context, text, buffer_type="f1"):
        source = "#version 120\n#define isf_FragNormCoord (gl_FragCoord.xy / RENDERSIZE)\n"
        self.program = context.program(gl.VERTEX, source + as_a_host_would(text))
        self.triangle = context.vertex_array(self.program, [])
        self.defaults = {name: each["DEFAULT"] for name, each in inputs_of(text).items()}
        kept, _ = header_of(text)["PASSES"]
        assert kept["PERSISTENT"]
        size = int(kept["WIDTH"]), int(kept["HEIGHT"])
        self.buffers = [
            context.framebuffer(context.texture(size, 4, dtype=buffer_type)) for _ in range(2)
        ]
        for buffer in self.buffers:
            buffer.clear(0.3, 0.6, 0.9)  # a new one may hold anything
        self.screen = context.simple_framebuffer(SIZE)
        self.time, self.frames = 0, 0

    def _pass(self, index, target, uniforms):
        for name, value in (uniforms | {"PASSINDEX": index, "RENDERSIZE": target.size}).items():
            if name in self.program:
                self.program[name] = tuple(value) if isinstance(value, list) else value
        self.buffers[0].color_attachments[0].use()
        target.use()
        self.triangle.render(vertices=3)

    def advance(self, time, **given):
        delta = time - self.time if self.frames else 0
        clock = {"TIME": time, "TIMEDELTA": delta, "FRAMEINDEX": self.frames}
        self._pass(0, self.buffers[1], uniforms := self.defaults | given | clock)
        self.buffers.reverse()
        self.time, self.frames = time, self.frames + 1
        return uniforms

    def draw(self, time, **given):
        self._pass(1, self.screen, self.advance(time, **given))
        return np.frombuffer(self.screen.read(), np.uint8).reshape(*SIZE[::-1], 3)[::-1]


@cache
def moving(style):
    if style == "drawn":
        keyhole = moving("metal").but(figure=Figure.of(KEYHOLE, 0.5), symmetry=NONE)
        return cppn.with_title(keyhole, bars(5), seed=1)
    layout = "figure" if len(style) % 2 else "full"
    genome = cppn.first_generation(1, seed=2, options=cppn.Options(style=style, layout=layout))[0]
    return cppn.with_motion(genome, [kind for kind in kinds_for(genome) if kind != "zoom"], 0.3)


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="glslang is not installed")
@pytest.mark.parametrize("style", [*FORMULAS, "drawn"])
def test_glslang_accepts_it_as_glsl_120_and_es_100(tmp_path, style):
    genome = moving(style)
    texts = (
        f"varying vec2 isf_FragNormCoord;\n{as_a_host_would(isf(genome))}",
        f"uniform vec3 iResolution; uniform float iTime;\n{shader(genome)}"
        "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
    )
    versions = "#version 120\n", "#version 100\nprecision highp float;\n"
    for number, (version, text) in enumerate(product(versions, texts)):
        (tmp_path / f"{number}.frag").write_text(version + text)
    run = subprocess.run(["glslangValidator", *tmp_path.iterdir()], capture_output=True)
    assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("style", [*FORMULAS, "drawn"])
def test_a_real_gl_draws_it_as_we_do(context, style):
    loop = Loop(genome := moving(style))
    draw = Host(context, isf(genome)).draw
    for time in (0, 0.23, 0.71):
        assert agreement(draw(time * loop.seconds), loop.at(time).draw(*SIZE), levels=2) > 0.97


@pytest.mark.parametrize("style", ["relief", "gloss", "overprint"])
def test_each_input_does_what_the_same_edit_would(context, tmp_path, style):
    export_shader(genome := moving(style), tmp_path / "a.FS")
    text = (tmp_path / "a.FS").read_text()
    draw, names = Host(context, text).draw, list(inputs_of(text))
    stop, parameter = (
        genome.ink_stops[2],
        next(p.name for p in genome.style.parameters if not p.whole),
    )
    colors = [*genome.palette.colors]
    colors[stop] = colors[stop][:-1] + ("f" if colors[stop][-1] < "8" else "0")
    recolored = replace(genome, palette=genome.palette.recolored(colors))
    edits = [
        ({f"color_{stop + 1}": [*recolored.palette.srgb[stop], 1]}, recolored),
        ({f"style_{parameter}": 0.9}, genome.with_parameters(**{parameter: 0.9})),
        *(
            ({name: 0.6}, knob.turned(genome, 0.6))
            for name, knob in zip(
                [n for n in names if n.startswith("knob")], find_knobs(genome), strict=True
            )
        ),
    ]
    unedited = draw(0)
    for given, edited in edits:
        shown = draw(0, **given)
        assert agreement(shown, cppn.render(edited, *SIZE), levels=2) > 0.97
        assert not np.array_equal(shown, unedited)
    assert agreement(draw(0.75, speed=2, phase=0.25), Host(context, text).draw(3)) > 0.99


@pytest.mark.parametrize("buffer_type", ["f1", "f2", "f4"])
def test_speed_changes_the_pace_and_never_the_place(context, buffer_type):
    loop = Loop(genome := moving("relief"))
    host, time, played = Host(context, isf(genome), buffer_type), 301.0, 301.0
    host.draw(0)
    host.draw(time)
    for speed, frames in [(1.01, 1), (4, 40), (0, 25), (-2.5, 200), (0.37, 3000), (1, 10)]:
        for _ in range(frames - 1):
            host.advance(time := time + 1 / 60, speed=speed)
        shown = host.draw(time := time + 1 / 60, speed=speed)
        played += speed * frames / 60
        assert agreement(shown, loop.at(played / loop.seconds % 1).draw(*SIZE), levels=2) > 0.97


def test_an_outline_is_the_same_as_a_table_and_as_calls(context, monkeypatch):
    genome = moving("drawn")
    as_a_table = shader(genome)
    monkeypatch.setattr("cppn.export.glsl_outlines._MOST_ROWS", 1)
    as_calls = shader(genome)
    assert as_a_table != as_calls
    first, second = (gl.build(context, each, *SIZE)() for each in (as_a_table, as_calls))
    assert first.std() > 5 and agreement(first, second, levels=1) > 0.999
