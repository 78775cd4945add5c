import random
from dataclasses import replace

import numpy as np
import pytest

import cppn
import drawings
from cppn import ARRANGEMENTS, Options, Part, Region
from cppn.editing.lifting import lifted
from cppn.evolution.conforming import fitted_to_medium
from cppn.export import Print, export_picture, export_shader
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.parts import MOST_COPIES
from cppn.motion import Loop, Morph
from cppn.rendering import Raster
from cppn.rendering.scene.picking import mask_of
from support import agreement, arranged, cells_in, covering, distance, plain, wasted


@pytest.fixture(scope="module")
def scene():
    genome = cppn.with_part(arranged("strata", "full"), plain("paper", "figure"), "one", seed=2)
    return cppn.with_part(genome, plain("glass", "figure", "mirror"), "ring", seed=3, within=(1,))


def test_a_seed_gives_the_same_part():
    first, again, other = (
        cppn.with_part(plain("inks"), plain("metal"), "flock", seed=s) for s in (1, 1, 2)
    )
    assert first == again != other
    with pytest.raises(cppn.OptionError, match="unknown arrangement 'heap'"):
        cppn.with_part(first, first, "heap")


@covering(change=["both", "shape", "style", "motion"], part=[0, 1, (1, 0)])
def test_only_the_chosen_part_varies(scene, part, change):
    options = Options(part=part, change=change)
    children, old = (
        cppn.breed([scene], 8, seed=1, options=options),
        tree.part_at(scene, options.path),
    )
    assert all(tree.with_part_at(child, options.path, old) == scene for child in children)
    assert len({scene, *children}) == 9


def test_a_tiny_part_is_judged_close_up():
    genome = plain("gloss").but(parts=(Part(plain("inks", "figure"), size=0.04),))
    children = cppn.breed([genome], 12, seed=1, options=Options(part=0))
    assert wasted([each.but(view=cppn.View(zoom=20)) for each in children]) == 0


def test_children_vary_in_host_and_parts_but_never_in_what_is_held(scene):
    held = replace(scene.parts[1], held=True)
    parent = tree.with_part_at(scene, (1,), held)
    children = cppn.breed([parent], 20, seed=1)
    assert all(held in child.parts for child in children)
    assert sum(parent.parts[0] not in child.parts for child in children) >= 5
    assert any(child.nodes != parent.nodes for child in children)


def test_a_host_that_its_coat_hides_still_has_distinct_children():
    parent = arranged("coat", "full")
    assert wasted(cppn.breed([parent], 12, seed=1), [parent]) == 0


def test_a_kept_area_is_exact_and_still_even_where_parts_cross_it(scene):
    region = Region(0.2, 0.3, 0.7, 0.8)
    inside, before = cells_in(region, 64), cppn.render(scene, 64, 64)
    for child in cppn.breed([scene], 6, seed=1, options=Options(keep=region)):
        for pixels in (cppn.render(child, 64, 64), Loop(child).at(0.4).draw(64, 64)):
            assert agreement(pixels[inside], before[inside]) >= 0.999
        assert distance(child, scene) > 0.02


def test_changing_an_area_that_a_part_fills_breeds_that_part():
    genome = plain("gloss").but(parts=(Part(plain("inks", "figure"), size=0.4),))
    children = cppn.breed([genome], 4, seed=1, options=Options(only=Region(0.4, 0.4, 0.6, 0.6)))
    assert all(child.alone == genome.alone and child != genome for child in children)


def test_combining_shows_many_ways_and_each_new_part_shows():
    host, motif = plain("inks", "figure"), plain("relief", "figure", "mirror")
    children = cppn.combine(host, motif, 18, seed=1)
    assert {child.parts[0].arrangement for child in children} == ARRANGEMENTS.keys()
    assert all(child.nodes == host.nodes for child in children) and wasted(children, [host]) == 0
    assert min(mask_of(child, (0,), Raster(48, 48)).mean() for child in children) > 0.01


@pytest.mark.parametrize("medium", [name for name in MEDIA if name != "any"])
def test_only_what_a_medium_can_take_is_bred(medium, scene):
    options, dense = Options(medium=medium), arranged("spiral", style="metal")
    grids = [
        cppn.first_generation(3, seed=1, options=options),
        cppn.breed([dense, scene, plain("hsb")], 6, seed=1, options=options),
        cppn.combine(plain("gloss"), plain("metal"), 3, seed=1, options=options),
        cppn.explore([dense], 1, seed=1, options=options),
    ]
    assert all(MEDIA[medium].can_take(genome) for grid in grids for genome in grid)
    assert fitted_to_medium(grids[1][0], medium) == grids[1][0]


def test_a_style_that_the_medium_cannot_take_is_refused():
    with pytest.raises(cppn.OptionError, match="print needs a flat style, and metal is not"):
        Options(medium="print", style="metal")


def test_a_pattern_that_would_have_too_many_copies_has_fewer():
    dense = cppn.with_part(arranged("spiral"), plain("inks", "figure"), "ring", seed=1, within=(0,))
    children = cppn.breed([dense], 2, seed=1, options=Options(symmetry="p6m"))
    assert all(child.symmetry.name == "p6m" and child.parts for child in children)


def _place(rng):
    return complex(rng.uniform(-1, 1), rng.uniform(-1, 1))


def _region(rng):
    left, top = rng.uniform(0, 0.6), rng.uniform(0, 0.6)
    return Region(left, top, left + rng.uniform(0.05, 0.4), top + rng.uniform(0.05, 0.4))


def _options(rng, genome):
    choices = {
        "style": rng.choice(list(cppn.STYLES)),
        "layout": rng.choice(["full", "figure"]),
        "symmetry": rng.choice(["none", "mirror", "5-fold", "pgg", "p3", "tile"]),
        "change": rng.choice(["shape", "color", "style", "motion"]),
        "outline": rng.choice(["hold", "free"]),
        "detail": "simpler",
        "aspect": rng.choice([0.3, 2]),
        "strength": 1,
        rng.choice(["keep", "only"]): _region(rng),
    }
    if genome.parts and rng.random() < 0.3:
        return Options(part=rng.choice([path for path, _ in tree.walk(genome)]))
    return Options(**dict(rng.sample(sorted(choices.items()), 2)))


def _with_part(genome, other, rng):
    try:
        return cppn.with_part(genome, other, rng.choice(list(ARRANGEMENTS)), seed=1)
    except cppn.GenomeError as refusal:
        assert "the limit is" in str(refusal)
        return genome


def _with_motion(genome, other, rng):
    try:
        return cppn.with_motion(genome, [rng.choice(["spin", "zoom", "drift", "travel"])])
    except cppn.OptionError as refusal:
        assert "would not show" in str(refusal)
        return genome


CALLS = [
    lambda g, other, rng: cppn.breed([g], 2, seed=1, options=_options(rng, g))[-1],
    lambda g, other, rng: cppn.breed([g], 2, seed=2, options=_options(rng, g))[0],
    lambda g, other, rng: rng.choice(cppn.breed([g, other], 4, seed=1)),
    lambda g, other, rng: cppn.blended(g, other, rng.random()),
    lambda g, other, rng: cppn.pulled(g, _place(rng), _place(rng)),
    lambda g, other, rng: cppn.erased(g, _region(rng)),
    lambda g, other, rng: cppn.with_style(g, rng.choice(list(cppn.STYLES))),
    lambda g, other, rng: cppn.with_palette(g, other.palette),
    _with_motion,
    lambda g, other, rng: cppn.colorways(g, 1, seed=1)[0],
    _with_part,
    _with_part,
]


@pytest.fixture(scope="module")
def starts(first_grid, tmp_path_factory):
    path = tmp_path_factory.mktemp("sketch") / "bird.png"
    drawings.bird().save(path)
    return [*first_grid[:6], *cppn.from_sketch(path, 2, seed=1), plain("gray"), arranged("fan")]


def chain(seed, starts, folder):
    rng = random.Random(seed)
    genome = rng.choice(starts)
    for _ in range(6):
        before, genome = genome, rng.choice(CALLS)(genome, rng.choice(starts), rng)
    assert set(cppn.breed([genome], 3, seed=1)) - {genome}
    export_picture(genome, folder / "a.png", Print(24), overwrite=True)
    assert cppn.load(folder / "a.png") == genome
    flat = fitted_to_medium(genome, "print")
    export_picture(flat, folder / "a.png", Print(24, content="indexed"), overwrite=True)
    export_shader(fitted_to_medium(genome, "shader"), folder / "a.glsl", overwrite=True)
    for film in (Loop(genome), Morph([before, genome])):
        assert np.ptp(film.at(0.3).draw(24, 24)) > 0


@pytest.mark.parametrize("seed", range(12))
def test_whatever_a_chain_of_calls_makes_can_be_bred_edited_and_exported(seed, starts, tmp_path):
    chain(seed, starts, tmp_path)


def test_a_picture_too_full_for_an_area_is_refused_and_never_thinned():
    crowded = plain("inks").but(parts=(Part(plain("inks", "figure"), "ring"),) * 32)
    with pytest.raises(cppn.OptionError, match="too full to mark an area"):
        cppn.breed([crowded], 1, options=Options(keep=(0.2, 0.2, 0.6, 0.6)))


@pytest.mark.parametrize("focus", [{"part": 0}, {"keep": (0, 0, 0.3, 0.3)}, {"only": (0, 0, 1, 1)}])
def test_a_medium_and_a_palette_hold_when_a_part_or_an_area_is_bred(focus):
    parent, palette = arranged("ring", "full", style="metal"), plain("inks", seed=9).palette
    options = Options(medium="print", palette=palette, **focus)
    for child in cppn.breed([parent], 3, seed=1, options=options):
        assert MEDIA["print"].can_take(child)
        assert child.palette == palette


def test_the_nearest_shader_loses_inner_parts_first_and_leaves_hidden_ones_alone():
    motif = plain("inks", "figure", "mirror", seed=4)
    rings = Part(motif, "ring").with_parameters(copies=1)
    hidden = Part(motif, "coat", hidden=True)
    spiral = Part(motif.but(parts=(rings,)), "spiral").with_parameters(copies=0)
    fitted = fitted_to_medium(plain("inks").but(parts=(spiral, hidden)), "shader")
    assert [part.arrangement for part in fitted.parts] == ["spiral", "coat"]
    assert fitted.parts[1].parameters == hidden.parameters
    assert MEDIA["shader"].can_take(fitted)


def test_a_figure_with_no_ellipse_to_keep_to_can_be_bred():
    genome = plain("inks", "figure")
    free = genome.but(figure=replace(genome.figure, freedom=1))
    assert len(set(cppn.breed([free], 20, seed=1, options=Options(strength=1)))) == 20


@pytest.mark.parametrize("way", ["keep", "only"])
def test_a_picture_at_the_limit_of_copies_has_room_for_an_area(way):
    flock = Part(plain("inks", "figure"), "flock", size=0.01, x=5, lies="behind")
    full = plain("inks").but(parts=(flock.with_parameters(fineness=0.97, density=0),) * 2)
    assert full.most_copies > 0.6 * MOST_COPIES
    (child,) = cppn.breed([full], 1, seed=1, options=Options(**{way: (0.2, 0.2, 0.6, 0.6)}))
    assert child.areas and len(child.parts) == 2


@pytest.mark.parametrize("seed", range(6))
def test_a_pattern_that_fits_a_shader_still_does_when_it_moves(seed, tmp_path):
    host, motif = plain("inks", "full", "p1"), plain("inks", "figure")
    fitted = fitted_to_medium(cppn.with_part(host, motif, "coat", seed=seed), "shader")
    export_shader(fitted, tmp_path / "a.glsl")
    assert "mainImage" in (tmp_path / "a.glsl").read_text()


@pytest.fixture(scope="module")
def seascape():
    sea = Part(plain("engraving"), "strata", lies="behind", y=0.5)
    return plain("inks", "figure", seed=2).but(parts=(sea,))


@pytest.mark.parametrize("lift", [lambda genome: genome, lifted])
def test_a_motif_leaves_its_sea_behind(seascape, lift):
    (part,) = cppn.with_part(plain("paper", "figure"), lift(seascape), "ring", seed=1).parts
    assert (part.genome.form, part.genome.parts) == (seascape.form, ())


def test_on_bare_ground_a_new_part_joins_the_figure_and_scenery_goes_behind(seascape):
    children = cppn.combine(lifted(seascape), plain("glass", "figure"), 8, seed=1)
    joined = [child for child in children if child.parts[1].genome.parts]
    scenery = [child.parts[2] for child in children if child not in joined]
    assert len(joined) >= 5
    assert {(part.arrangement, part.lies) for part in scenery} == {("strata", "behind")}


def test_combining_keeps_to_the_format_and_the_style():
    options = Options(aspect=2 / 3, style="glass")
    children = cppn.combine(plain("inks"), plain("metal"), 4, seed=1, options=options)
    assert {(each.aspect, each.mode, each.parts[0].genome.mode) for each in children} == {
        (2 / 3, "glass", "glass")
    }


def test_a_ring_goes_round_where_a_lopsided_figure_is():
    figure = plain("inks", "figure", seed=2)
    moved = cppn.pulled(figure, 0j, -0.3 + 0j, reach=3)
    rings = [cppn.with_part(each, figure, "ring", seed=1).parts[0] for each in (figure, moved)]
    assert rings[1].x < rings[0].x - 0.2


@pytest.mark.parametrize(("host", "style"), [("inks", "overprint"), ("gloss", "paper")])
def test_a_small_part_shows_in_every_colourway(host, style):
    head = Part(plain(style, "figure", seed=5), x=1.1, y=-1.1, size=0.4)
    genome = plain(host, "figure", seed=2).but(parts=(head,))
    mask = mask_of(genome, (0,), Raster(64, 64))

    def shown(each):
        pixels = cppn.render(each, 64, 64).astype(int)
        return (np.abs(pixels[mask] - pixels[-1, 0]).max(axis=1) > 12).mean()

    assert min(map(shown, cppn.colorways(genome, 12, seed=1))) > shown(genome) - 0.2
