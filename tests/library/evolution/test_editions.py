from dataclasses import replace
from functools import cache
from threading import Event

import numpy as np
import pytest

import cppn
import drawings
from cppn import Options, Part, View
from cppn.evolution.editions.relatives import Standard
from cppn.evolution.editions.spacing import apart, glance
from cppn.evolution.judging.scoring import Candidate
from cppn.model import tree
from cppn.model.form import NOWHERE
from cppn.rendering import Raster
from cppn.rendering.scene.picking import mask_of
from support import arranged, covering, plain, rms, thumb, wasted

INKS = cppn.Palette.even(["#f4ead5", "#1d3557", "#e76f51", "#2a9d8f"])


@cache
def series():
    return cppn.edition(plain("inks"), 30, seed=1)


def nearest(genomes):
    thumbs = [thumb(each) for each in genomes]
    return np.array([min(rms(a, b) for b in thumbs if b is not a) for a in thumbs])


def test_the_same_seed_gives_the_same_edition_and_another_gives_another():
    assert cppn.edition(plain("inks"), 30, seed=1) == series()
    assert not set(cppn.edition(plain("inks"), 30, seed=2)) & set(series())


@covering(style=["inks", "mist", "lines", "rgb", "neon", "ribbons"], layout=["full", "figure"])
def test_they_are_one_family_evenly_apart_and_none_is_washed_out(style, layout):
    genome = plain(style, layout)
    pictures = cppn.edition(genome, 30, seed=1)
    assert len(pictures) == 30 and wasted(pictures, [genome]) == 0
    kinds = {(each.mode, each.palette, each.aspect, each.is_figure) for each in (genome, *pictures)}
    assert len(kinds) == 1
    gaps = nearest(pictures)
    assert gaps.min() > 0.6 * np.median(gaps)
    contrasts = [thumb(each).std(axis=(0, 1)).mean() for each in (genome, *pictures)]
    assert min(contrasts) > 0.6 * contrasts[0]


def test_a_styles_choices_are_the_whole_familys():
    genome = plain("gloss")
    finishes = {dict(each.parameters)["finish"] for each in cppn.edition(genome, 20, seed=1)}
    assert finishes == {dict(genome.parameters)["finish"]}


def test_wilder_ones_are_further_apart():
    subtle, wild = (
        nearest(cppn.edition(plain("mist"), 12, seed=1, options=Options(strength=strength)))
        for strength in (0, 1)
    )
    assert np.median(wild) > 1.5 * np.median(subtle)


def test_a_rejected_picture_alone_changes_and_never_comes_back():
    once, twice, other = (
        cppn.edition(plain("inks"), 30, seed=1, rejected=numbers)
        for numbers in ([7], [7, 7], [7, 7, 30])
    )
    for before, after, number in ((series(), once, 7), (once, twice, 7), (twice, other, 30)):
        assert [n for n in range(1, 31) if before[n - 1] != after[n - 1]] == [number]
    assert wasted([once[6], twice[6], other[29]], series()) == 0


def test_more_can_be_rejected_than_were_first_found():
    made = cppn.Edition(plain("inks"), 2, seed=1)
    seen = [made.pictures([1] * times)[0] for times in range(90)]
    assert wasted(seen) == 0
    assert made.pictures([1] * 3) == cppn.edition(plain("inks"), 2, seed=1, rejected=[1] * 3)


@pytest.mark.parametrize("name", ["ring", "pair", "flock", "strata"])
def test_parts_stay_and_show_and_vary(name):
    genome = arranged(name)
    pictures = cppn.edition(genome, 5, seed=1)
    before, *after = (mask_of(each, (0,), Raster(48, 48)).mean() for each in (genome, *pictures))
    assert min(after) > 0.25 * before
    assert {tuple(part.arrangement for part in each.parts) for each in pictures} == {(name,)}
    assert len({each.parts[0] for each in pictures}) > 3


def test_a_part_that_peeps_from_behind_its_host_is_never_lost_there():
    host, raster = plain("gloss", "figure", seed=2), Raster(96, 96)
    tries = (Part(plain("inks", "figure"), x=x, size=0.3, lies="behind") for x in (0.6, 0.8, 1))
    wholes = [host.but(parts=(each,)) for each in tries]
    genome = next(each for each in wholes if mask_of(each, (0,), raster).sum() > 30)
    pictures = cppn.edition(genome, 20, seed=1, options=Options(strength=1))
    before, *after = (mask_of(each, (0,), raster).sum() for each in (genome, *pictures))
    assert min(after) > 0.15 * before


def test_even_wild_ones_keep_the_character_of_an_arrangement():
    genome = arranged("strata")
    pictures = cppn.edition(genome, 6, seed=1, options=Options(strength=1))
    own, *others = ([at for _, at in each.parts[0].parameters] for each in (genome, *pictures))
    assert 0.1 < np.abs(np.subtract(others, own)).max() <= 0.3


def test_a_held_part_stays_exactly_and_a_part_of_a_part_varies():
    nested = Part(arranged("ring"), size=0.6)
    moon = Part(plain("inks", "figure"), x=0.6, y=-0.6, size=0.3, held=True)
    genome = plain("inks").but(parts=(nested, moon))
    pictures = cppn.edition(genome, 6, seed=1)
    assert {each.parts[1] for each in pictures} == {genome.parts[1]}
    assert len({tree.part_at(each, (0, 0)) for each in pictures}) > 3


def test_one_part_can_vary_alone():
    genome = arranged("ring")
    pictures = cppn.edition(genome, 5, seed=1, options=Options(part=0))
    assert {each.alone for each in pictures} == {genome.alone} and len(set(pictures)) == 5


@pytest.mark.parametrize("symmetry", ["p4m", "half-drop"])
def test_a_pattern_stays_that_pattern(symmetry):
    genome = plain("inks", "figure", symmetry)
    pictures = cppn.edition(genome, 12, seed=1)
    assert {(each.symmetry.pattern, each.aspect) for each in pictures} == {
        (genome.symmetry.pattern, genome.aspect)
    }


def test_a_sketch_keeps_its_outline(tmp_path):
    drawings.bird().save(tmp_path / "bird.png")
    genome = cppn.from_sketch(tmp_path / "bird.png", 1, seed=1, options=Options(style="gloss"))[0]
    own, *others = (
        cppn.render(each, 64, 48, alpha=True)[..., 3] > 127
        for each in (genome, *cppn.edition(genome, 10, seed=1))
    )
    assert min((own & each).sum() / (own | each).sum() for each in others) > 0.7


def test_a_locked_palette_gives_no_other_colour():
    inks = {tuple(color) for color in np.rint(255 * INKS.srgb).astype(int).tolist()}
    for each in cppn.edition(plain("overprint"), 8, seed=1, options=Options(palette=INKS)):
        assert set(map(tuple, cppn.render(each, 24, 24).reshape(-1, 3).tolist())) <= inks


@pytest.mark.parametrize("genome", [plain("inks"), plain("rgb"), arranged("ring")], ids=repr)
def test_palettes_are_shared_out_evenly_and_stay_with_their_numbers(genome):
    made = cppn.Edition(genome, 9, seed=1, palettes=3)
    used = [each.palette for each in made.pictures()]
    assert {used.count(each) for each in used} == {3} and genome.palette in used
    assert [each.palette for each in made.pictures([1, 2, 3, 4])] == used


def test_more_palettes_change_no_shape():
    several = cppn.edition(plain("inks"), 30, seed=1, palettes=4)
    assert [each.form for each in several] == [each.form for each in series()]


def test_duds_are_told_from_sound_relatives():
    genome = cppn.with_palette(plain("inks", "figure", "mirror", seed=4), INKS)
    faint = INKS.recolored(["#f4ead5", "#b0b8c0", "#e7c0b0", "#b0d0c8"])
    duds = [
        genome.but(palette=faint),
        genome.but(view=View(zoom=0.4)),
        genome.but(view=View(x=0.7)),
        genome.with_parameters(ground=1 - dict(genome.parameters)["ground"]).but(figure=None),
    ]
    standard = Standard(Candidate(genome))
    assert all(standard.straying(Candidate(each)) > 1 for each in duds)
    assert standard.straying(Candidate(genome.but(view=View(rotation=180)))) < 1


def test_a_wheel_that_is_only_turned_is_not_another_picture():
    wheel = plain("mist", symmetry="5-fold")
    pair = [Candidate(wheel), Candidate(wheel.but(view=replace(wheel.view, rotation=36)))]
    turned, as_it_lies = (
        apart(glance(pair[0], as_wheel=way)[None], glance(pair[1], as_wheel=way))[0]
        for way in (True, False)
    )
    assert turned < 0.4 * as_it_lies


def test_a_family_that_cannot_vary_is_refused():
    held = Part(plain("inks", "figure"), held=True)
    with pytest.raises(cppn.OptionError, match="nothing can vary"):
        cppn.edition(plain("inks").but(figure=NOWHERE, parts=(held,)), 3, seed=1)
    with pytest.raises(cppn.OptionError, match="only 0 good and different"):
        cppn.edition(plain("inks").but(levels=((0, 0),) * 3), 3, seed=1)


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        ({"count": 0}, "count"),
        ({"count": 5, "seed": 1, "rejected": [6]}, "from 1 to 5"),
        ({"count": 5, "seed": 1, "rejected": [0]}, "from 1 to 5"),
        ({"rejected": [1]}, "seed"),
        ({"palettes": 2, "options": Options(palette=INKS)}, "locked"),
        ({"options": Options(change="color")}, "shape"),
        ({"options": Options(keep=(0, 0, 1, 1))}, "keep"),
    ],
)
def test_bad_requests_are_refused(asked, message):
    with pytest.raises(cppn.OptionError, match=message):
        cppn.edition(plain("inks"), **asked)


def test_progress_rises_to_the_end_and_a_cancel_stops_it():
    shares, cancel = [], Event()
    cppn.edition(plain("inks"), 5, seed=1, progress=shares.append)
    assert shares == sorted(shares) and shares[-1] == 1
    with pytest.raises(cppn.Cancelled):
        cppn.edition(plain("inks"), 5, cancel=cancel, progress=lambda _: cancel.set())
