import numpy as np
import pytest

import cppn
from cppn import Genome, Node
from cppn.rendering import Raster
from cppn.rendering.engine import ENGINE
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.lowering import lower
from support import rms


def test_it_is_as_near_to_64_samples_as_nine_are(first_grid):
    errors = []
    for genome in first_grid:
        best = cppn.render(genome, 360, 270, 8) * 1.0
        errors.append([rms(cppn.render(genome, 360, 270, n), best) for n in (None, 3)])
    smoothed, nine = np.transpose(errors)
    assert smoothed.mean() < nine.mean() and (smoothed < 1.25 * nine + 0.2).all()


@pytest.mark.parametrize("extras", [{}, {"depth": 16}, {"dither": True}])
@pytest.mark.parametrize("alpha", [False, True])
def test_the_bytes_do_not_depend_on_strips_or_threads(first_grid, extras, alpha):
    for genome in first_grid[:5]:
        raster, tape = Raster(211, 150, None, **extras), lower(genome, alpha)
        strips = [draw_rows(tape, raster, top, rows) for top, rows in ((0, 1), (1, 70), (71, 79))]
        for threads in (1, 3):
            whole = cppn.render(genome, 211, 150, None, alpha=alpha, threads=threads, **extras)
            assert np.array_equal(np.concatenate(strips), whole)


@pytest.mark.parametrize("slant", [0, 0.01, 0.3])
@pytest.mark.parametrize("steepness", [50, 120, 300, 500])
def test_a_networks_own_hairline_never_drops_out(steepness, slant):
    """It runs between the pixels' centres."""
    ridge = Node("ridge", "gaussian", {"x": steepness, "y": slant * steepness})
    rows = cppn.render(Genome((ridge,), ("ridge",), "gray"), 200, 200, None).max(axis=(1, 2))
    assert rows.min() > 60


def test_a_styles_thinnest_lines_never_drop_out():
    slope = Genome((), ("x", "bias", "bias"), "lines", levels=[(1, 0), (0, -9), (0, -9)])
    genome = slope.with_parameters(line_width=0, lines=0.3)
    for side in (97, 200, 333):
        smoothed, best = (cppn.render(genome, side, side, n)[0, :, 1] for n in (None, 16))
        assert np.abs(smoothed.astype(int) - best).max() <= 3 and np.ptp(best) > 8


@pytest.mark.parametrize("shape", [(3, 1, 3), (5, 2, 4), (9, 77, 3), (4, 130, 4)])
def test_the_kernel_finds_what_numpy_does(shape):
    rng = np.random.default_rng(shape)
    levels = (
        rng.integers(0, 256, shape) * (rng.random(shape) < 0.05) // rng.integers(1, 30, shape)
    ).astype("B")
    wide = levels.astype(int)
    bends = np.abs(np.diff(wide, 2, axis=0)).max(axis=2)
    bends[:, 1:-1] = np.maximum(bends[:, 1:-1], np.abs(np.diff(wide[1:-1], 2, axis=1)).max(axis=2))
    bends[:, [0, -1]] = 255
    faint, sharp = map(sorted, ENGINE.wait().find_rough(levels, 5, 20))
    assert faint == np.flatnonzero((bends >= 5) & (bends < 20)).tolist()
    assert sharp == np.flatnonzero(bends >= 20).tolist()


@pytest.mark.parametrize("style", ["gray", "inks"])
def test_a_sliver_between_two_hard_edges_never_drops_out(style):
    nodes = (
        Node("near", "step", {"x": 0.4, "bias": 0.9999}),
        Node("far", "step", {"x": 0.4, "bias": 0.999}),
        Node("between", "identity", {"far": 2, "near": -2}),
    )
    outputs = ("between", "bias", "bias")[: len(cppn.STYLES[style].outputs)]
    genome = Genome(nodes, outputs, style, view=cppn.View(rotation=0.3))
    assert np.ptp(cppn.render(genome, 512, 512, None), axis=1).max(axis=1).min() > 10
