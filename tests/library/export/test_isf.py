import json
import re
import shutil
import subprocess
from dataclasses import replace

import numpy as np
import pytest

import cppn
import gl
from cppn.export import export_shader
from cppn.export.isf import isf
from cppn.export.shaders import shader
from cppn.inspection.knobs import find_knobs
from cppn.motion import Loop
from cppn.motion.choosing import kinds_for
from support import agreement

TYPES = {"float": "float", "color": "vec4"}


def inputs_of(text):
    return {
        each["NAME"]: each for each in json.loads(re.match(r"/\*(.*?)\*/", text, re.S)[1])["INPUTS"]
    }


def as_a_host_would(text):
    uniforms = [f"uniform {TYPES[each['TYPE']]} {name};" for name, each in inputs_of(text).items()]
    return "\n".join([*uniforms, "uniform float TIME; uniform vec2 RENDERSIZE;", text])


def player(context, text, width=96, height=64):
    source = "#version 120\n#define isf_FragNormCoord (gl_FragCoord.xy / RENDERSIZE)\n"
    draw = gl.compiled(context, source + as_a_host_would(text), width, height)
    defaults = {name: each["DEFAULT"] for name, each in inputs_of(text).items()}
    return lambda time, **given: draw(**defaults | given, TIME=time, RENDERSIZE=(width, height))


def moving(style):
    layout = "figure" if len(style) % 2 else "full"
    genome = cppn.first_generation(1, seed=2, options=cppn.Options(style=style, layout=layout))[0]
    return cppn.with_motion(genome, [kind for kind in kinds_for(genome) if kind != "zoom"], 0.3)


@pytest.mark.skipif(not shutil.which("glslangValidator"), reason="glslang is not installed")
@pytest.mark.parametrize("style", cppn.STYLES)
def test_glslang_accepts_it_as_glsl_120_and_es_100(tmp_path, style):
    genome = moving(style)
    texts = (
        f"varying vec2 isf_FragNormCoord;\n{as_a_host_would(isf(genome))}",
        f"uniform vec3 iResolution; uniform float iTime;\n{shader(genome)}"
        "void main() { mainImage(gl_FragColor, gl_FragCoord.xy); }",
    )
    for version in ("#version 120\n", "#version 100\nprecision highp float;\n"):
        for text in texts:
            (tmp_path / "a.frag").write_text(version + text)
            run = subprocess.run(["glslangValidator", tmp_path / "a.frag"], capture_output=True)
            assert run.returncode == 0, run.stdout


@pytest.mark.parametrize("style", cppn.STYLES)
def test_a_real_gl_draws_it_as_we_do(context, style):
    loop = Loop(genome := moving(style))
    draw = player(context, isf(genome))
    for time in (0, 0.23, 0.71):
        assert agreement(draw(time * loop.seconds), loop.at(time).draw(96, 64), levels=2) > 0.97


@pytest.mark.parametrize("style", ["relief", "gloss", "overprint"])
def test_each_input_does_what_the_same_edit_would(context, tmp_path, style):
    export_shader(genome := moving(style), tmp_path / "a.FS")
    text = (tmp_path / "a.FS").read_text()
    draw, names = player(context, text), list(inputs_of(text))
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
    for given, edited in edits:
        assert agreement(draw(0, **given), cppn.render(edited, 96, 64), levels=2) > 0.97
        assert not np.array_equal(draw(0, **given), draw(0))
    assert agreement(draw(0.75, speed=2, phase=0.25), draw(3)) > 0.99
