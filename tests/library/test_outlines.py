"""A drawn outline is exact on every back end, in files, and however it is bred."""

import json
import pickle
import random
from dataclasses import replace

import numpy as np
import pytest
import shapely
from PIL import Image

import cppn
from cppn import GenomeError, Options, Outline, View
from cppn.formats import genome_json
from cppn.maths import slope
from cppn.model.form import Figure
from cppn.model.outline import MOST_CURVES, Lettering, straight_loop
from cppn.motion import Loop
from cppn.rendering import Raster, stand_in
from cppn.rendering.compiler import lower_values
from cppn.rendering.renderer import draw
from cppn.rendering.running import draw_evenly
from outlines import KEYHOLE, TOWER, as_the_reference, inside, shown
from support import FIXTURES, agreement, plain


def tangle(seed):
    """Loops that cross themselves and each other, with corners, cusps and slivers."""
    rng = np.random.default_rng(seed)
    points = [rng.uniform(-0.9, 0.9, (3 * rng.integers(2, 6), 2)) @ (1, 1j) for _ in range(2)]
    return Outline.around([points[0], straight_loop(points[1][:5])], even_odd=bool(seed % 2))


def true_distance(outline, points):
    rings = [shapely.LinearRing(np.c_[each.real, each.imag]) for each in outline.polygons(200)]
    away = np.min([shapely.distance(r, shapely.points(points.real, points.imag)) for r in rings], 0)
    return np.where(inside(outline, points, 200), away, -away)


def distances_on(outline, side, run=None, zoom=0.7):
    def values(point, *_):
        distance = outline.distance_at(point.real, point.imag)
        return [distance, slope(distance).real, slope(distance).imag]

    tape, raster = lower_values(values, View(zoom=zoom)), Raster(side, side)
    tape = pickle.loads(pickle.dumps(tape))  # as for a cluster's worker
    steps = (2 * np.arange(side) + 1 - side) / side / zoom
    if run is None:
        return steps + 1j * steps[:, None], draw_evenly(tape, raster, 0, side)
    run(tape, raster, 0, side * side, found := tape.empty(raster, side, side), None)
    return steps + 1j * steps[:, None], found


@pytest.mark.parametrize("seed", [0, 1, 13, 56, 87, 127])
@pytest.mark.parametrize("run", [None, stand_in.run], ids=["kernel", "stand-in"])
def test_the_distance_is_the_true_one_everywhere(seed, run):
    points, (distance, *uphill) = distances_on(outline := tangle(seed), 40, run)
    assert np.abs(distance - true_distance(outline, points)).max() < 4e-4
    assert np.abs(np.hypot(*uphill) - 1).max() < 1e-3


def test_a_hook_at_a_sharp_tip_turns_nothing_inside_out():
    hook = [0.92218 + 0.52141j, 0.92184 + 0.52022j, 0.92158 + 0.52206j, 0.92114 + 0.52509j]
    down, back = (
        straight_loop([0.79 + 0.08j, hook[0]]),
        straight_loop([hook[3], 0.45 + 0.2j, 0.79 + 0.08j]),
    )
    outline = Outline(((*down[:3], *hook[:3], *back[:6]),))
    points, (distance, *_) = distances_on(outline, 300, zoom=0.4)
    assert ((distance > 0) != inside(outline, points)).sum() == 0


def test_a_curve_has_no_facets_for_light_to_show():
    angles = np.linspace(0, 2 * np.pi, 2000)
    points = 0.2j - 0.5j + 0.25 * np.exp(1j * angles[1100:1900])  # round the keyhole's head
    nudged = np.stack([points, points + 1e-7, points + 1e-7j])
    uphill = slope(KEYHOLE.distance_at(nudged.real, nudged.imag))
    turns = np.diff(np.unwrap(np.arctan2(uphill.imag[0], uphill.real[0])))
    assert turns.max() < 1.1 * turns.min()


@pytest.mark.parametrize("zoom", [1, 30, 1000])
def test_a_corner_is_sharp_and_its_sides_straight_at_any_size(zoom):
    genome = plain("gloss").but(figure=Figure.of(TOWER), view=View(0, -0.8, zoom))
    steps = (2 * np.arange(200) - 199) / 200 / zoom
    expected = inside(TOWER, steps + 1j * (steps[:, None] - 0.8))
    assert expected.any() and (shown(genome, 200, 200) != expected).sum() <= 4


@pytest.mark.parametrize("style", ["metal", "inks", "neon", "pebbles"])
def test_the_kernel_draws_it_as_the_reference_does(style):
    assert as_the_reference(plain(style).but(figure=Figure.of(KEYHOLE, 0.5))) > 0.97


def test_turbulence_and_the_usual_motion_leave_it_alone():
    genome = plain("inks").but(figure=Figure.of(TOWER, 0.4))
    still, stirred = shown(genome), genome.but(turbulence=0.8)
    assert (shown(stirred) == still).all() and (
        cppn.render(stirred, 64, 64) != cppn.render(genome, 64, 64)
    ).any()
    frames = [draw(Loop(genome).at(t).tape(alpha=True), Raster(160, 160, 1)) for t in (0, 0.3, 0.6)]
    assert all(((each[..., 3] > 127) == still).all() for each in frames)
    assert (frames[0] != frames[1]).any()


def test_a_lineage_holds_bends_or_frees_it():
    first = plain("gloss").but(figure=Figure.of(TOWER, 0.4))
    original, strays = shown(first), {}
    for outline in ("hold", "vary", "free"):
        genome, rng = first, random.Random(1)
        for seed in range(10):
            options = Options(outline=outline, change="shape")
            genome = rng.choice(cppn.breed([genome], 3, seed=seed, options=options))
        strays[outline] = (shown(genome) != original).sum() / original.sum()
        assert genome.outline == TOWER and bool(genome.figure.freedom) == (outline == "free")
        assert len(genome.nodes) < len(first.nodes) + 12
    assert strays["hold"] == 0 and 0.01 < strays["vary"] < min(0.4, strays["free"])


def test_it_is_stored_as_curves_with_its_lettering():
    outline = replace(KEYHOLE, lettering=Lettering("Ключ\n鍵", "A Font", "Bold", "left"))
    genome = plain("inks").but(figure=Figure.of(outline))
    assert genome_json.decode(genome_json.encode_readably(genome)) == genome


@pytest.mark.parametrize(
    ("loops", "reason"),
    [
        ([], "needs loops"),
        ([[0, 0, 1, 1]], "three points"),
        ([[0, 0, 1, 1, 1]], "an x and a y"),
        ([[0, 0, 1, 1, 1e9, 0]], "out of range"),
        ([[0, 0, 1, 1, float("nan"), 0]], "out of range"),
        ([[0, 0, 1, 0, 2, 0]], "no inside"),
        ([[0, 0, 1, 1, 1, 0] * (MOST_CURVES + 1)], "too many curves"),
    ],
)
def test_a_bad_outline_is_refused_with_the_reason(loops, reason):
    document = json.loads(genome_json.encode(plain("inks").but(figure=Figure.of(TOWER))))
    document["figure"]["outline"]["loops"] = loops
    with pytest.raises((GenomeError, cppn.FormatError), match=reason):
        genome_json.decode(json.dumps(document).encode())


@pytest.mark.parametrize("seed", range(12))
def test_any_curves_that_a_file_holds_can_be_drawn(seed):
    """They may cross, stand still, or double back."""
    rng = np.random.default_rng(seed)
    points = rng.choice([0, 0.5, 0.5j, -0.3 + 1e-5j, 0.7 + 0.7j, -1j], 3 * rng.integers(1, 6))
    try:
        outline = Outline((tuple(points),))
    except GenomeError:
        outline = Outline((tuple(points), *TOWER.loops))
    assert np.isfinite(distances_on(outline, 24)[1]).all()


def test_stored_outlines_draw_and_play_as_they_did():
    with cppn.Sketchbook(FIXTURES / "version-3/outlines.cppnbook", read_only=True) as book:
        genomes = book.current().genomes
    pictures = np.asarray(Image.open(FIXTURES / "version-3/outlines.png")).reshape(-1, 2, 64, 64, 3)
    for genome, (still, moving) in zip(genomes, pictures, strict=True):
        assert agreement(cppn.render(genome, 64, 64), still) > 0.995
        assert agreement(Loop(genome).at(0.3).draw(64, 64, 1), moving) > 0.995
    assert any(part.clearing and part.is_title for each in genomes for part in each.parts)


def test_thousands_of_curves_on_one_another_are_still_drawn():
    many = Outline(TOWER.loops * 1001)
    assert (
        shown(plain("inks").but(figure=Figure.of(many)), 24, 24)
        == shown(plain("inks").but(figure=Figure.of(TOWER)), 24, 24)
    ).all()


def test_lettering_that_is_not_unicode_is_refused():
    genome = plain("inks").but(figure=Figure.of(replace(TOWER, lettering=Lettering("MARK"))))
    with pytest.raises(cppn.FormatError, match="Unicode"):
        genome_json.decode(genome_json.encode(genome).replace(b"MARK", rb"\ud800"))
