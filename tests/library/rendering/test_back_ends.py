"""Every activation and every style, on every back end, against the NumPy reference."""

import shutil
import sys
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import assume, given, settings

import c_peer
import cppn
import gl
from cppn import Options
from cppn.export.shaders import shader
from cppn.maths import Phasor, colors, primitives, slope
from cppn.maths.graph import Expr, Graph
from cppn.maths.ops import Op
from cppn.maths.table import TABLE, fused
from cppn.motion import Loop
from cppn.rendering import Raster
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.renderer import draw_values
from cppn.styles.kit import edges
from support import EXAMPLES, FORMULAS, MODES, agreement, odd_genomes, reference_bytes, showing

SIDE = 60
VIEW = cppn.View(0.1, -0.2, 1.3, 20)


@pytest.fixture(params=["kernel", "glsl", "c"])
def draw(request):
    if request.param == "kernel":
        return lambda genome: cppn.render(genome, SIDE, SIDE)
    if request.param == "glsl":
        context = request.getfixturevalue("context")
        return lambda genome: gl.build(context, shader(genome), SIDE, SIDE)()
    if sys.platform != "linux" or not shutil.which("gcc"):
        pytest.skip("the yardstick needs gcc and glibc")
    return lambda genome: c_peer.build(genome, vectorised=False)(SIDE)


@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_every_activation(draw, fn, parameters):
    """In `metal`, what shows is its slope."""
    for mode in ("rgb", "metal"):
        genome = replace(showing(fn, parameters), mode=mode, view=VIEW)
        assert agreement(draw(genome), reference_bytes(genome, SIDE, SIDE), levels=2) >= 0.99


@pytest.mark.parametrize(("layout", "symmetry"), [("full", "tile"), ("figure", "5-mirror")])
@pytest.mark.parametrize("style", FORMULAS)
def test_every_style(draw, style, layout, symmetry):
    (genome,) = cppn.first_generation(
        1, seed=1, options=Options(style=style, layout=layout, symmetry=symmetry)
    )
    genome = replace(genome, view=replace(VIEW, x=0.0137))
    expected = reference_bytes(genome, SIDE, SIDE)
    assert genome.mode == style and expected.std() > 5
    assert agreement(draw(genome), expected, levels=2) >= 0.99


def assert_slope_is_the_finite_difference(field):
    """The kernel differentiates the graph. NumPy only evaluates the field, in float64."""

    def values(point, *_):
        found = slope(field(point))
        return point.real, point.imag, found.real, found.imag

    x, y, *found = draw_values(showing("sin", {}), values, Raster(24, 22)).astype(float)
    step = 1e-6
    for ours, (dx, dy) in zip(found, ((step, 0), (0, step)), strict=True):
        expected = (field(Phasor(x + dx, y + dy)) - field(Phasor(x - dx, y - dy))) / (2 * step)
        assert np.isclose(ours, expected, rtol=5e-3, atol=2e-3).mean() > 0.99


@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_the_slope_of_every_activation(fn, parameters):
    genome = showing(fn, parameters)
    assert_slope_is_the_finite_difference(
        lambda point: evaluate(genome.nodes, plane_at(genome, point))["other"].real
    )


def everything_else(point):
    p, x, y = primitives, 1.3 * point.real + 0.013, point.imag - 0.21 * point.real
    lab = colors.shaded(
        cppn.palettes.built_in()["Koi"].curve.lab_at(0.4 * x + 0.5), y, x * 0.3, 1.0
    )
    parts = [
        *(
            p.floor(3 * x) * y,
            p.clamp(x),
            p.soft_abs(y, 0.3),
            p.ease(y),
            p.sqrt(x * x + 0.1),
            p.to_linear(0.3 * x + 0.5),
        ),
        *(
            x / (y * y + 1),
            p.minimum(x, y),
            p.maximum(x, -y),
            p.angle(x, y),
            p.if_less(x, 0.3, y, -x),
        ),
        *(
            p.mix(x, y, 0.3 * x),
            p.dot(x, y, y, y),
            colors.from_lab(lab).green,
            colors.from_hsb(x, y, x).red,
        ),
        colors.Color(x, y, 0.2).towards(colors.Color(y * y, 0.7, x), y).red,
        y * p.if_less(x, 0.1, 1.0, 0.0) + x * edges.noise(p.floor(2 * x), p.floor(2 * y)),
        edges.line(abs(y), 0.9, 0.5) + fused(Op.STRIPES, (0.7 * x, 0.5, 0.25))[0],
        fused(Op.CONTOURS, (0.6 * x, y, 0.5, 0.4, 0.2, 0.45))[0],
    ]
    return sum(parts)


def test_the_slope_of_every_other_step():
    assert_slope_is_the_finite_difference(everything_else)
    graph = Graph()
    everything_else(point := Phasor(graph.x, graph.y))
    for fn, parameters in EXAMPLES:
        evaluate((genome := showing(fn, parameters)).nodes, plane_at(genome, point))
    only_in_slopes = {Op.PASS_BACK, *(row.with_rates for row in TABLE.values())}
    assert {step.op for step in graph.steps} == set(Op) - {Op.MARKS, Op.DISTANCE} - only_in_slopes


@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_a_slope_goes_on_from_one_that_was_taken_before(fn, parameters):
    genome = showing(fn, parameters)

    def field(point):
        inner = evaluate(genome.nodes, plane_at(genome, point))["other"].real
        if isinstance(inner, Expr):
            slope(inner)
        return primitives.sin(inner + point.real) * point.imag

    assert_slope_is_the_finite_difference(field)


@pytest.mark.parametrize("mode", MODES)
@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_the_kernel_is_exact_in_the_direct_styles(fn, parameters, mode):
    genome = showing(fn, parameters, mode)
    assert agreement(cppn.render(genome, 61, 47), reference_bytes(genome, 61, 47)) >= 0.998


def test_a_shader_plays_the_same_loop(context):
    for genome in cppn.first_generation(20, seed=1, options=Options(medium="shader")):
        draw, loop = gl.build(context, shader(genome, seconds=4, samples=2), 28, 20), Loop(genome)
        for time in (0, 1, 3, 5):
            assert agreement(draw(time), loop.at(time / 4).draw(28, 20, 2), levels=3) >= 0.97


@settings(max_examples=25)
@given(genome=odd_genomes())
def test_any_genome_compiles_and_its_ids_stay_out(context, genome):
    assume(not genome.style.has_marks)
    source = shader(genome)
    assert "é" not in source
    assert gl.build(context, source, 4, 4)().shape == (4, 4, 3)
