import threading
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import cppn
from cppn import Genome, Node, View
from cppn.maths import Phasor
from cppn.rendering import Raster
from cppn.rendering.picture import evaluate, plane_at
from cppn.rendering.reference import render_reference
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.lowering import lower
from support import (
    MODES,
    SHARED,
    agreement,
    needs_shared,
    odd_genomes,
    reference_bytes,
    showing,
    synthetic,
)


@needs_shared
def test_the_shared_genomes():
    paths = sorted(SHARED.glob("genomes/*.cppn"))
    assert paths
    for path in paths:
        expected = np.asarray(Image.open(path.with_suffix(".png")))
        assert agreement(cppn.render(cppn.load(path), 300, 200), expected) >= 0.995
        assert agreement(reference_bytes(cppn.load(path), 300, 200), expected) >= 0.9999


@given(
    st.integers(4, 60),
    st.integers(0, 999),
    st.sampled_from(MODES),
    st.sampled_from([0, 0.2, 0.7]),
    st.builds(View, st.floats(-1, 1), st.floats(-1, 1), st.floats(0.7, 30), st.floats(-360, 360)),
    st.integers(1, 3),
)
def test_random_genomes_match_the_reference(size, seed, mode, phasors, view, samples):
    genome = replace(synthetic(size, seed, mode, phasors), view=view)
    ours, expected = cppn.render(genome, 56, 40, samples), reference_bytes(genome, 56, 40, samples)
    assert agreement(ours, expected) >= 0.995


def test_bred_genomes_match_the_reference(first_grid):
    for genome in first_grid + cppn.breed(first_grid[:2], 10, seed=1):
        assert agreement(cppn.render(genome, 64, 64), reference_bytes(genome, 64, 64)) >= 0.995


@given(odd_genomes(), st.integers(1, 70), st.integers(1, 9), st.integers(1, 2))
def test_any_genome_gives_the_same_bytes_however_it_is_split(genome, width, height, samples):
    whole, tape = cppn.render(genome, width, height, samples, dither=True), lower(genome)
    raster = Raster(width, height, samples, dither=True)
    rows = [draw_rows(tape, raster, top, 1) for top in range(height)]
    assert np.array_equal(whole, np.concatenate(rows))


stops = st.tuples(
    st.sampled_from([0, 0.25, 0.5, 0.50001, 1]) | st.floats(0, 1),
    st.sampled_from(["#000000", "#ffffff", "#0000ff", "#ffff00", "#ff00ff", "#806040"]),
)


@given(st.lists(stops, min_size=2, max_size=12), st.sampled_from([0.3, 30]), st.booleans())
def test_any_palette_matches_the_reference_however_it_is_split(stops, waves, dither):
    nodes = (cppn.Node("tone", "sin", {"x": waves, "y": 1.7}),)
    genome = cppn.Genome(nodes, ("tone", "x", "y"), palette=cppn.Palette(tuple(stops)))
    raster, tape = Raster(205, 24, depth=16, dither=dither), lower(genome)
    whole = draw_rows(tape, raster, 0, 24)
    rows = [draw_rows(tape, raster, top, 1) for top in range(24)]
    assert (whole == np.concatenate(rows)).all()
    assert agreement(whole / 257, reference_bytes(genome, 205, 24)) > 0.995


def test_many_threads_may_render_at_once(picture):
    with ThreadPoolExecutor(6) as pool:
        pictures = list(pool.map(lambda n: cppn.render(picture, 700, 500, threads=n), range(1, 7)))
    assert all(np.array_equal(each, pictures[0]) for each in pictures)


def test_circles_stay_round_and_wider_shows_more(picture):
    square = cppn.render(picture, 50, 50)
    assert np.array_equal(cppn.render(picture, 90, 50)[:, 20:70], square)
    assert np.array_equal(cppn.render(picture, 50, 90)[20:70], square)


def test_the_view_follows_the_spec():
    genome = Genome((), ("x", "y", "d"), "rgb", view=View(0.25, 0, 2, 90))
    # The top right pixel is u + iv = 0.5 - 0.5i, which lands on 0.5 + 0.25i.
    assert cppn.render(genome, 2, 2)[0, 1].tolist() == [191, 159, 199]


def test_a_sine_stays_a_sine_far_from_zero():
    genome = Genome((Node("s", "sin", {"x": 20, "bias": 1000}),), ("s",) * 3, "rgb")
    assert agreement(cppn.render(genome, 200, 200), reference_bytes(genome, 200, 200)) == 1


@pytest.mark.parametrize("weight", [1e-200, 1e200])
def test_extreme_weights_draw_what_the_maths_says(weight):
    nodes = (Node("p", "mvn", {"x": weight, "y": 1j * weight}), Node("t", "tanh", {"x": weight}))
    genome = Genome(nodes, ("p", "t", "t"), "rgb")
    assert agreement(cppn.render(genome, 20, 20), reference_bytes(genome, 20, 20)) == 1


def test_sector_edges_on_axes_and_diagonals_are_exact():
    genome = Genome((Node("p", "mvn", {"x": 1, "y": 1j}, k=8),), ("p",) * 3, "rgb")
    assert agreement(cppn.render(genome, 33, 33), reference_bytes(genome, 33, 33)) == 1


def test_supersampling_averages_in_linear_light():
    halves = Genome((Node("s", "step", {"x": 1}),), ("s",) * 3, "rgb")
    assert cppn.render(halves, 1, 1, samples=2).tolist() == [[[188] * 3]]


def test_sixteen_bits_are_really_finer(picture):
    smooth = replace(showing("tanh", {}, "palette"), palette=picture.palette)
    for samples in (1, 2):
        expected = 65535 * render_reference(smooth, 80, 60, samples)
        assert agreement(cppn.render(smooth, 80, 60, samples, depth=16), expected, levels=3) > 0.99


def test_dither_keeps_the_mean_that_rounding_loses():
    flat = Genome((Node("c", "identity", {"bias": 100.3 / 255}),), ("c",), "gray")
    assert cppn.render(flat, 64, 64).mean() == 100
    assert cppn.render(flat, 64, 64, dither=True).mean() == pytest.approx(100.3, abs=0.02)


def test_signals_match_the_reference():
    genome = synthetic(12, 3, phasors=0.5)
    signals = cppn.render_signals(genome, 20, 20)
    plane = plane_at(genome, Phasor(signals["x"].astype(float), signals["y"].astype(float)))
    for name, expected in evaluate(genome.nodes, plane).items():
        assert np.median(np.abs(signals[name] - expected.real - 1j * expected.imag)) < 1e-4


def test_the_tape_drops_dead_nodes_folds_and_reuses_registers():
    nodes = (
        Node("constant", "cos", {"bias": 1}),
        Node("mirror", "inverse", {"x": 2}),
        Node("out", "sin", {"constant": 1, "mirror": 1}),
        Node("dead", "tan", {"y": 1}),
    )
    assert lower(Genome(nodes, ("out",) * 3, "rgb")).steps == 1
    assert lower(synthetic(150, 1)).registers < 75


def test_cancel(picture):
    (cancel := threading.Event()).set()
    with pytest.raises(cppn.Cancelled):
        cppn.render(picture, 4000, 4000, cancel=cancel)


@pytest.mark.parametrize(
    ("arguments", "name"),
    [((0, 5), "width"), ((5, 100_001), "height"), ((5, 5, 0), "samples"), ((90_000,) * 2, "×")],
)
def test_bad_sizes_are_named(picture, arguments, name):
    with pytest.raises(cppn.OptionError, match=name):
        cppn.render(picture, *arguments)


@pytest.mark.parametrize(
    ("fn", "unit"),
    [
        ("tanh", np.log(2) / 2),
        ("bipolar_sigmoid", np.log(2)),
        ("gaussian", np.log(2) ** 0.5),
        ("sin", 2 * np.pi),
        ("cos", 2 * np.pi),
    ],
)
def test_no_single_point_is_wrong_even_where_range_reduction_ties(fn, unit):
    """In each unit the kernel's argument is x itself, which here lands on every half."""
    view = cppn.View(x=1 / 2048, zoom=2048)
    genome = cppn.Genome((cppn.Node("f", fn, {"x": unit}),), ("f",), "gray", view=view)
    signals = cppn.render_signals(genome, 32768, 1)
    assert {-2.5, -0.5, 0.5, 1.5} <= set(signals["x"][0].tolist())
    expected = cppn.FUNCTIONS[fn](unit * signals["x"].astype(float))
    assert np.abs(signals["f"] - expected).max() < 5e-6


def test_many_pictures_in_one_call_are_those_drawn_singly(first_grid):
    pictures = cppn.render_many(first_grid, 33, 21, None)
    assert np.array_equal(pictures, [cppn.render(genome, 33, 21, None) for genome in first_grid])
    assert cppn.render_many([], 8, 8) == []
