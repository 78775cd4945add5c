import math
import pickle
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn import View
from cppn.errors import OptionError
from cppn.evolution.styling import locked_to
from cppn.media import MEDIA
from cppn.model.motion import Motion, Movement
from cppn.motion import Loop, Morph, choosing
from cppn.rendering import Raster, stand_in
from cppn.rendering.abi import Output
from cppn.rendering.caching import forget
from cppn.rendering.marks import placement
from cppn.rendering.marks.carrying import FURTHEST
from cppn.rendering.marks.covering import wells_at
from cppn.rendering.marks.pieces import records_of
from cppn.rendering.marks.tables import with_tables
from cppn.rendering.renderer import draw, draw_rows
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.lowering import composite, lower
from cppn.styles.kit.marks import STRONGEST, Paint, quarters, rings, strokes
from marks import FRAME, MARKS, PINNED, marks_of, pinned_pictures, shrunk
from support import FIXTURES, agreement, arranged, plain, reference_bytes

_INK = Paint(STRONGEST)
_ARC = np.exp(1j * np.linspace(0, 2, 9))[None]
_ONE = np.array([0.1 + 0.05j])


@pytest.mark.parametrize("pixel", [0.004, 0.02, 0.1])
@pytest.mark.parametrize(
    ("marks", "area"),
    [
        (rings(_ONE, 0.3, _INK, 0), math.pi * 0.09),
        (rings(_ONE, 0.011, _INK, 0), math.pi * 0.011**2),
        (rings(_ONE, 0.3, _INK, 0, 0.2), math.pi * 0.05),
        (quarters(_ONE, np.array([0.5 - 0.5j]), 0.75, 0.5, _INK, 0), 0.25 * (1 - math.pi / 4)),
        (strokes(0.6 * _ARC, 1j * _ARC, 0.2, _INK, 0), 1.2 * 0.2),
        (strokes(0.6 * _ARC, 1j * _ARC, 0.002, _INK, 0), 1.2 * 0.002),
    ],
)
def test_a_mark_has_its_true_area_however_large_a_pixel_is(marks, area, pixel):
    y, x = np.mgrid[-0.9:0.9:450j, -0.9:0.9:450j]
    cover = wells_at(records_of(marks), 0.0, x, y, pixel)[STRONGEST]
    assert cover.sum() * (1.8 / 449) ** 2 == pytest.approx(area, rel=0.1 if pixel > 0.05 else 0.04)


@pytest.mark.parametrize("style", MARKS)
def test_every_piece_has_a_shape(style):
    for layout, symmetry in (("full", "none"), ("figure", "5-fold"), ("full", "p4")):
        assert np.isfinite(records_of(marks_of(plain(style, layout, symmetry)))).all()


@pytest.mark.parametrize("style", MARKS)
def test_no_piece_shows_outside_its_bins(style):
    """The compositor's bins have another shape, so anything that did would differ."""
    genome, raster = plain(style, seed=5), Raster(64, 64)
    scene = composite(scene_of(genome), readings.light, Output.LINEAR, 3)
    assert agreement(draw(scene, raster), draw(lower(genome), raster)) == 1


def test_no_seam_shows_between_the_pieces_of_a_stroke():
    along = 0.6 * np.exp(1j * np.linspace(0.05, 1.95, 20001))
    records = records_of(strokes(0.6 * _ARC, 1j * _ARC, 0.2, _INK, 0))
    assert wells_at(records, 0.0, along.real, along.imag, 0.01)[STRONGEST].min() > 0.99


@pytest.mark.parametrize("style", MARKS)
def test_a_thumbnail_has_the_tone_of_the_poster_with_no_moire(style):
    genome = plain(style)
    thumbnail, poster = (cppn.render(genome, side, side, None) for side in (160, 1920))
    apart = np.abs(shrunk(thumbnail, 20) - shrunk(poster, 20))
    assert apart.mean() < 1.5 and apart.max() < 14


@pytest.mark.parametrize("style", MARKS)
def test_threads_strips_and_another_machine_change_no_byte(style):
    tape, raster = lower(plain(style).but(view=View(0.2, 0, 1.3, 25))), Raster(150, 101, None)
    whole, sent = draw(tape, raster), pickle.loads(pickle.dumps(tape))
    strips = [draw_rows(sent, raster, top, min(7, 101 - top)) for top in range(0, 101, 7)]
    assert np.array_equal(whole, np.vstack(strips))


@pytest.mark.parametrize("style", MARKS)
@pytest.mark.parametrize("arrangement", [None, "ring"])
def test_the_kernel_the_stand_in_and_the_reference_agree(style, arrangement):
    genome, raster = plain(style), Raster(72, 56)
    if arrangement:
        genome = cppn.with_part(plain("inks"), plain(style, "figure"), arrangement, seed=1)
        part = genome.parts[0].with_parameters(copies=0, rings=0)
        genome = genome.but(parts=(part,))
    tape = with_tables(lower(genome), raster)
    slow = tape.empty(raster, 56, 72)
    stand_in.run(tape, raster, 0, 72 * 56, slow, None)
    fast = cppn.render(genome, 72, 56)
    assert agreement(fast, slow) > 0.99
    assert agreement(fast, reference_bytes(genome, 72, 56)) > 0.99


@pytest.mark.parametrize("style", MARKS)
def test_with_a_locked_palette_every_mark_is_one_of_its_colours(style):
    genome = locked_to(plain(style), plain(style).palette)
    assert not marks_of(genome).share.any()
    pixels = cppn.render(genome.but(view=View(zoom=60)), 200, 200).reshape(-1, 1, 3)
    assert (np.abs(pixels - 255 * genome.palette.srgb).max(axis=2).min(axis=1) < 1.01).mean() > 0.9


@pytest.mark.parametrize("style", MARKS)
@pytest.mark.parametrize("kind", ["flow", "spin", "breathe", "drift", "travel"])
def test_a_loop_carries_the_same_marks_a_little_way_in_each_frame(style, kind):
    genome, box = (
        cppn.with_motion(plain(style, "figure").with_parameters(around=0), [kind]),
        FRAME.grown(0.6),
    )
    still, middle, after, last = (marks_of(genome, box, time) for time in (0.0, 0.5, 0.51, 0.99))
    for name in ("kind", "ends", "well", "depth"):
        assert all(np.array_equal(getattr(still, name), getattr(m, name)) for m in (middle, last))

    def apart(first, second):
        return max(
            np.abs(first.spine - second.spine).max(), np.abs(first.across - second.across).max()
        )

    assert 0.005 < apart(middle, still) <= FURTHEST
    assert apart(after, middle) < 0.004 and apart(last, still) < 0.004


@pytest.mark.parametrize("symmetry", ["none", "mirror", "6-fold", "p1", "p4"])
@pytest.mark.parametrize("style", ["ridges", "quads"])
def test_a_loop_opens_no_crack_between_marks_that_abut(style, symmetry):
    genome = plain(style, symmetry=symmetry)
    solid = {"filled": 1, "weight": 0} if style == "ridges" else {"pairs": 1}
    loop = Loop(genome.with_parameters(**solid))
    still, moved = (
        loop.at(time).draw(240, 240, alpha=True)[..., 3].reshape(40, 6, 40, 6).mean(axis=(1, 3))
        for time in (0, 0.5)
    )
    assert (moved < 40).mean() <= (still < 40).mean() + 0.002


def test_a_stroke_moves_mostly_along_itself():
    genome = Loop(plain("threads", "figure").with_parameters(around=0)).genome
    still, moved = (marks_of(genome, FRAME.grown(0.6), time) for time in (0.0, 0.3))
    step = (moved.spine - still.spine) / np.exp(1j * np.angle(still.across))
    assert np.abs(step.imag).mean() > 1.5 * np.abs(step.real).mean()


@pytest.mark.parametrize("kind", ["zoom", "knob"])
def test_a_motion_from_another_style_still_moves_them(kind):
    genome = plain("leaves").but(motion=Motion((Movement(kind),)))
    assert kind not in choosing.kinds_for(genome)
    assert agreement(Loop(genome).at(0.4).draw(64, 64), cppn.render(genome, 64, 64, None)) < 0.5


def test_a_morph_places_no_marks_of_its_own():
    first = plain("pebbles")
    second = cppn.breed([first], 1, seed=1, options=cppn.Options(change="shape"))[0]
    ends = {lower(each).markings[0] for each in (first, second)}
    for time in (0.1, 0.3):
        assert set(Morph([first, second]).at(time).tape().markings) == ends


@pytest.mark.parametrize("arrangement", cppn.ARRANGEMENTS)
def test_any_part_can_take_them_with_or_without_a_figure(arrangement):
    genome = arranged(arrangement, "full")
    (part,) = genome.parts
    for layout in ("full", "figure"):
        marked = genome.but(parts=(replace(part, genome=plain("scales", layout)),))
        tape, raster = lower(marked), Raster(96, 96)
        assert agreement(draw(tape, raster), draw(tape._replace(hides_marks=True), raster)) < 0.995


def test_no_shader_can_hold_them():
    with pytest.raises(OptionError, match="without marks"):
        MEDIA["shader"].require(plain("stipple"), "a shader")
    grid = cppn.first_generation(20, seed=1, options=cppn.Options(medium="shader"))
    assert not any(each.style.has_marks for picture in grid for each in picture.family)


def test_stored_pictures_draw_as_they_did():
    stored = np.array(Image.open(PINNED.with_suffix(".png"))).reshape(-1, 2, 64, 64, 3)
    for genome, (still, moving) in zip(pinned_pictures(), stored, strict=True):
        assert agreement(cppn.render(genome, 64, 64), still) > 0.995
        assert agreement(Loop(genome).at(0.3).draw(64, 64, 1), moving) > 0.995


def test_bands_inside_a_small_motif_lose_no_marks_to_the_limit_on_one_drawing(monkeypatch):
    picture = cppn.load(FIXTURES / "version-3" / "bands-in-a-motif.cppn")
    drawn = cppn.render(picture, 120, 120)
    monkeypatch.setattr(placement, "_limited", lambda box, *_: box)
    forget()
    assert np.array_equal(drawn, cppn.render(picture, 120, 120))
