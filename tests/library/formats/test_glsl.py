import os
from dataclasses import replace

import pytest
from hypothesis import given, settings

import cppn
import gl
from cppn.formats.glsl import shader
from cppn.gallery import starters
from cppn.model.color import OUTPUT_COUNTS
from cppn.motion import Loop
from support import EXAMPLES, agreement, odd_genomes, showing, synthetic


@pytest.fixture(scope="module")
def context():
    try:
        made = gl.open_gl()
    except Exception as error:
        if os.environ.get("CI"):
            raise
        pytest.skip(f"no OpenGL through EGL (install Mesa): {error}")
    yield made
    made.release()


@pytest.mark.parametrize("mode", OUTPUT_COUNTS)
@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_every_function_in_every_mode(context, fn, parameters, mode):
    genome = replace(showing(fn, parameters, mode), view=cppn.View(0.1, -0.2, 1.3, 20))
    drawn = gl.build(context, shader(genome), 72, 48)()
    assert agreement(drawn, cppn.render(genome, 72, 48), levels=2) >= 0.98


def test_it_plays_the_same_loop(context):
    for genome in [*list(starters().values())[::3], synthetic(60, 1, "hsb", 0.4)]:
        draw, loop = gl.build(context, shader(genome, seconds=4, samples=2), 64, 64), Loop(genome)
        for time in (0, 1, 3, 5):
            assert agreement(draw(time), loop.at(time / 4).draw(64, 64, 2), levels=2) >= 0.98


@settings(max_examples=25)
@given(genome=odd_genomes())
def test_any_genome_compiles_and_its_ids_stay_out(context, genome):
    source = shader(genome)
    assert "é" not in source
    assert gl.build(context, source, 4, 4)().shape == (4, 4, 3)
