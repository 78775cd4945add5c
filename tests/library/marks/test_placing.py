import json
from dataclasses import replace
from itertools import product

import numpy as np
import pytest

import cppn
from cppn import View
from cppn.evolution.styling import with_style
from cppn.rendering.marks.covering import wells_at
from cppn.rendering.marks.pieces import records_of
from cppn.rendering.marks.placement import MOST_AREA, marks_in
from cppn.rendering.scene.lowering import lower
from cppn.styles.kit.exact import Box
from cppn.styles.kit.marks import Kind
from marks import FRAME, MARKS, PINNED, digest, marks_of, pinned_pictures, tone_of
from support import FIXTURES, ROOT, agreement, plain, python, rms


def test_the_eight_recipes_and_two_more_are_styles():
    recipes = {"ribbons", "threads", "brush", "pebbles", "ridges", "stipple", "quads", "mosaic"}
    assert recipes <= set(MARKS) and len(MARKS) >= 10


def test_stored_pictures_have_exactly_their_marks():
    assert [digest(each) for each in pinned_pictures()] == json.loads(PINNED.read_text())
    assert {each.mode for each in pinned_pictures()} == set(MARKS)


_WITH_NO_KERNEL = """
import json
from cppn.rendering.engine import ENGINE
ENGINE.problem = "turned off"
from marks import digest, pinned_pictures
print(json.dumps([digest(each) for each in pinned_pictures()]))
"""


def test_they_are_the_same_on_the_stand_in_with_no_fused_multiply_add():
    """Plain Python packs them, and NumPy and the C library use only their oldest instructions."""
    result = python(
        _WITH_NO_KERNEL,
        PYTHONPATH=str(ROOT / "tests"),
        NPY_DISABLE_CPU_FEATURES=" ".join(np._core._multiarray_umath.__cpu_dispatch__),
        GLIBC_TUNABLES="glibc.cpu.hwcaps=-FMA,-FMA4,-AVX2,-AVX512F",
    )
    assert result.returncode == 0, result.stderr
    assert json.loads(result.stdout) == json.loads(PINNED.read_text())


def _within(marks, box):
    own = marks.only(box.depth_of(marks.spine[:, 1]) > 0)
    return sorted(zip(*(map(bytes, each.reshape(own.size, -1)) for each in own), strict=True))


@pytest.mark.parametrize(("style", "symmetry"), [*product(MARKS, ("none", "5-fold"))])
def test_any_box_that_holds_a_mark_gives_that_very_mark(style, symmetry):
    genome = plain(style, symmetry=symmetry)
    wide = marks_of(genome, Box(-1.5, -1, 2.1, 1.9))
    for box in (Box(0.2, -0.5, 0.5, -0.1), Box(1.0, 0.9, 1.9, 1.8)):
        found = _within(marks_of(genome, box), box)
        assert found and found == _within(wide, box)


@pytest.mark.parametrize("style", MARKS)
def test_a_panned_picture_is_a_crop_of_a_wide_one(style):
    genome = plain(style)
    wide = cppn.render(genome, 512, 128)
    assert agreement(cppn.render(genome.but(view=View(2.5, 0)), 128, 128), wide[:, 352:480]) > 0.999


def _beads(marks):
    """Discs that lie within each piece."""
    spine, across = marks.spine[:, 1], np.abs(marks.across)
    half_length = np.abs(marks.spine[:, 2] - marks.spine[:, 0]) / 2
    return spine, np.where(
        marks.kind == Kind.STROKE, np.minimum(across[:, 1], half_length), across[:, 0]
    )


@pytest.mark.parametrize("symmetry", ["none", "6-mirror", "p4g"])
@pytest.mark.parametrize("style", ["ribbons", "mosaic", "pebbles"])
def test_packed_marks_do_not_overlap_their_neighbours_their_twins_or_the_next_tile(style, symmetry):
    genome = plain(style, symmetry=symmetry)
    marks = marks_of(genome, Box(-0.2, -0.3, 1.6, 0.3))
    marks = marks.only(marks.depth < 1)  # without the rings in a pebble
    centres, radii = _beads(marks)
    apart = np.abs(centres[:, None] - centres) - radii[:, None] - radii
    np.fill_diagonal(apart, 1)
    assert marks.size > 300 and (apart.min(axis=1) < -0.002).mean() < 0.005


@pytest.mark.parametrize("style", ["ribbons", "mosaic"])
def test_no_point_lies_in_two_strokes_even_at_their_ends(style):
    marks = marks_of(plain(style))
    points = np.random.default_rng(1).uniform(-1, 1, (2, 60_000))
    forwards, backwards = (
        wells_at(records_of(marks.only(np.arange(marks.size)[::way])), 0.0, *points, 1e-6)
        for way in (1, -1)
    )
    assert (np.abs(forwards - backwards).max(axis=0) > 0.01).mean() < 2e-4


@pytest.mark.parametrize("style", MARKS)
def test_they_fill_the_frame_or_a_figure_or_flow_around_one(style):
    def inked(genome):
        return cppn.render(genome, 96, 96, alpha=True)[..., 3] / 255

    figure = plain(style, "figure").with_parameters(around=0)
    solid = with_style(figure, "paper")
    inside, outside = (inked(solid.but(view=View())) == side for side in (1, 0))
    filled, around = inked(figure), inked(figure.with_parameters(around=1))
    assert filled[inside].mean() > 0.1 and filled[outside].mean() < 0.2 * filled[inside].mean()
    assert around[outside].mean() > 0.08 and around[inside].mean() < 0.5 * around[outside].mean()
    quarters = inked(plain(style)).reshape(2, 48, 2, 48).mean(axis=(1, 3))
    assert quarters.min() > 0.02


@pytest.mark.parametrize("style", MARKS)
def test_a_small_change_of_the_network_leaves_its_parents_child(style):
    parent, stranger = plain(style), plain(style, seed=2).but(look=plain(style).look)
    nudged = (n.with_weights({s: w * 1.01 for s, w in n.inputs}) for n in parent.nodes)
    child = parent.but(nodes=tuple(nudged))
    assert digest(child) != digest(parent)
    assert rms(tone_of(child), tone_of(parent)) < 0.6 * rms(tone_of(stranger), tone_of(parent))


def test_other_colours_and_another_framing_move_no_mark():
    genome = plain("ribbons")
    other = genome.but(palette=genome.palette.reversed(), view=View(0.3, 0.1, 2, 30), aspect=1.5)
    assert lower(other.with_parameters(ground=1, accents=1)).markings == lower(genome).markings


def test_a_picture_from_picbreeder_takes_them():
    original = cppn.load(FIXTURES / "picbreeder.xml")
    assert all(marks_of(with_style(original, style)).size > 200 for style in MARKS)


def test_a_view_from_very_far_off_shows_a_bounded_sheet_of_them():
    (marking,) = lower(plain("quads")).markings
    seen = Box.around(marks_in(marking, FRAME.scaled(1e3)).spine)
    assert 0.9 * MOST_AREA < (seen.right - seen.left) * (seen.bottom - seen.top) < 1.5 * MOST_AREA


def test_a_small_part_has_few_marks():
    def count(size):
        genome = cppn.with_part(plain("inks"), plain("stipple", "figure"), "one", seed=1)
        genome = genome.but(parts=(replace(genome.parts[0], size=size),))
        return marks_in(lower(genome).markings[0], FRAME).size

    assert 50 < count(0.1) < count(0.8) / 4
