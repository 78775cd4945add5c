"""A mirrored picture is drawn as one half and its reflection, which must change nothing."""

from dataclasses import replace

import numpy as np
import pytest

import cppn
from cppn import Options, View
from cppn.evolution.styling import OFFERED
from cppn.motion import Frame, Loop
from cppn.rendering import Raster
from cppn.rendering.reference import render_reference
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from support import agreement


def one(style="inks", symmetry="mirror"):
    options = Options(style=style, symmetry=symmetry, layout="full")
    return cppn.first_generation(1, seed=1, options=options)[0]


def assert_as_if_drawn_whole(tape, raster):
    """A mark's twin is placed in 32-bit floats, which can cost a second level in the darks."""
    halved, whole = (draw(each, raster) for each in (tape, tape._replace(is_even=False)))
    assert np.abs(halved.astype(int) - whole).max() <= (
        8 if raster.depth == 16 else 2 if tape.markings else 1
    )


@pytest.mark.parametrize("symmetry", ["mirror", "5-mirror"])
@pytest.mark.parametrize("style", [style.name for style in OFFERED])
def test_every_style_still_and_moving(style, symmetry):
    genome = one(style, symmetry)
    for tape in (lower(genome), Loop(genome).at(0.3).tape()):
        assert tape.is_mirrored
        assert_as_if_drawn_whole(tape, Raster(121, 90, None))


@pytest.mark.parametrize("width", [1, 2, 3, 4, 5, 64, 1025, 1400])
@pytest.mark.parametrize("depth", [8, 16])
@pytest.mark.parametrize("alpha", [False, True])
def test_every_width_and_kind_of_pixel(width, depth, alpha):
    assert_as_if_drawn_whole(lower(one(), alpha), Raster(width, 7, 2, depth, aspect=1))


@pytest.mark.parametrize("view", [View(x=0.2), View(rotation=10), View(y=0.3, zoom=2)])
def test_a_mirror_may_be_framed_anywhere(view):
    genome = replace(one(), view=view)
    assert agreement(cppn.render(genome, 80, 80), 255 * render_reference(genome, 80, 80)) > 0.99


def test_a_spiral_and_a_morph_to_no_mirror_are_drawn_whole():
    mirrored = one(symmetry="5-mirror")
    spiral = replace(mirrored, symmetry=replace(mirrored.symmetry, twist=1))
    for frame in (Frame(spiral), Frame(mirrored, 0, one(symmetry="none"), 0.5)):
        assert_as_if_drawn_whole(frame.tape(), Raster(80, 80))


def test_panning_and_zooming_reuse_the_tape(picture):
    assert lower(replace(picture, view=View(0.1, 0.2, 3, 40))).code is lower(picture).code
