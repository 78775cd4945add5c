from collections import Counter
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner

import cppn
from cppn import ARRANGEMENTS, PRESETS, Options, Part, Region, View, palettes
from cppn.cli import commands
from cppn.evolution.grids.breeding import offspring
from cppn.evolution.growth import terrain
from cppn.evolution.growth.evenness import unevenness
from cppn.evolution.judging.probing import Probe
from cppn.media import MEDIA
from cppn.model import tree
from cppn.sketchbook import Settings, steps
from cppn.workspace import Workspace
from support import agreement, cells_in, distance, drawn_whole, plain, thumb, wasted

GROW = Options(change="grow")


def count(genome):
    return len(list(tree.walk(genome)))


def new_part(child, parent):
    """The path of the one part by which they differ, if that is all. The frame may be wider."""
    reframed = child.but(view=parent.view)
    paths = (path for path, _ in tree.walk(child))
    return next((p for p in paths if tree.with_part_at(reframed, p, None) == parent), None)


def grown(genome, steps, seed=1):
    for step in range(steps):
        genome = cppn.breed([genome], 3, seed=seed + step, options=GROW)[-1]
    return genome


@pytest.fixture(scope="module")
def body():
    return plain("inks", "figure", "mirror")


@pytest.fixture(scope="module")
def creature(body):
    for number, name in enumerate(("pair", "fan", "one")):
        motif = plain("inks", "figure", "mirror", seed=4 + number)
        body = cppn.with_part(body, motif, name, seed=number)
    return body.but(view=View(zoom=0.55))


@pytest.fixture(scope="module")
def landscape():
    return cppn.with_part(plain("mist"), plain("paper"), "strata", seed=1)


@pytest.fixture(scope="module")
def scenes():
    return cppn.first_generation(14, seed=1, options=Options(layout="scene"))


def test_a_first_grid_is_a_third_each_of_networks_marks_and_scenes():
    for seed in range(2):
        grid = cppn.first_generation(20, seed=seed)
        kinds = Counter("scene" if g.parts else g.style.has_marks for g in grid)
        assert len(kinds) == 3 and all(5 <= each <= 8 for each in kinds.values())
        singles = [genome for genome in grid if not genome.parts]
        assert len({genome.mode for genome in singles}) == len(singles)
        assert wasted(grid) == 0


def test_scenes_have_several_parts_and_follow_no_one_plan(scenes):
    assert min(map(count, scenes)) >= 2 and wasted(scenes) == 0
    plans = [tuple(part.arrangement for _, part in tree.walk(each)) for each in scenes]
    assert len(set(plans)) >= 11 and len({name for plan in plans for name in plan}) >= 7


@pytest.mark.parametrize("layout", ["full", "figure"])
def test_the_other_layouts_start_with_no_parts(layout):
    assert not any(
        g.parts for g in cppn.first_generation(8, seed=1, options=Options(layout=layout))
    )


def test_a_grid_is_filled_even_where_no_scene_would_fit():
    options = Options(layout="scene", medium="shader", symmetry="32-mirror")
    grid = cppn.first_generation(2, seed=1, options=options)
    assert len(grid) == 2 and all(map(MEDIA["shader"].can_take, grid))


def test_the_children_of_any_parent_can_be_made_scenes(body):
    children = cppn.breed([body, plain("gloss")], 8, seed=1, options=Options(layout="scene"))
    assert min(map(count, children)) >= 2


def test_growing_adds_one_part_anywhere_and_keeps_the_rest(body, creature, landscape, scenes):
    depths, names = set(), set()
    for parent in (body, creature, landscape, plain("gloss", "full", "5-fold"), *scenes[:4]):
        children = cppn.breed([parent], 10, seed=1, options=GROW)
        paths = [new_part(child, parent) for child in children]
        assert all(paths) and wasted(children, [parent]) == 0
        depths |= set(map(len, paths))
        names |= {tree.part_at(*each).arrangement for each in zip(children, paths, strict=True)}
    assert {1, 2} <= depths and len(names) >= len(ARRANGEMENTS) - 1


def test_about_a_quarter_of_children_grow_and_the_rest_do_other_things(body, creature):
    for parent in (body, plain("gloss"), creature):
        children = cppn.breed([parent], 19, seed=1)
        assert 4 <= sum(bool(new_part(child, parent)) for child in children) <= 6
    assert any(new_part(creature, child) for child in children)
    changed = [
        c for c in children if count(c) == 3 and c.alone.but(view=creature.view) == creature.alone
    ]
    assert len(changed) >= 4
    assert all(len(set(child.parts) - set(creature.parts)) == 1 for child in changed)


@pytest.mark.parametrize("options", [Options(change="shape"), Options(strength=0)])
def test_nothing_grows_when_only_shapes_change_or_at_a_touch(creature, options):
    assert {count(each) for each in cppn.breed([creature], 10, seed=1, options=options)} == {3}


def test_a_growing_figure_stays_whole_in_its_frame(body):
    genome, options = body, Options(change="grow", layout="figure")
    for seed in range(6):
        children = cppn.breed([genome], 7, seed=seed, options=options)
        for child in children:
            alpha = cppn.render(child, 64, 64, alpha=True)[..., 3]
            assert not (alpha[[0, -1]].any() or alpha[:, [0, -1]].any())
        genome = min(children, key=lambda each: each.view.zoom)
    assert genome.view.zoom < 0.8


def test_a_crop_is_the_users_own(body):
    cropped = body.but(view=View(0, -0.2, 2.5))
    assert {each.view for each in cppn.breed([cropped], 6, seed=1, options=GROW)} == {cropped.view}


def test_a_new_part_follows_its_hosts_mirror_and_style(body):
    children = cppn.breed([body], 16, seed=1, options=GROW)
    assert sum(unevenness(each) < 0.005 for each in children) >= 11
    assert all(MEDIA["print"].can_take(each) for each in children)


@pytest.mark.parametrize("symmetry", ["mirror", "4-fold", "4-mirror", "p4m", "p2"])
def test_a_chosen_symmetry_holds_for_scenes_and_for_growth(symmetry, landscape):
    options = Options(symmetry=symmetry, layout="scene", aspect=1)
    grid = cppn.first_generation(2, seed=1, options=options)
    grid += cppn.breed(grid[:1], 4, seed=1, options=replace(options, change="grow"))
    other = grid[0] if grid[0].symmetry.pattern else landscape
    grid += cppn.breed([grid[-1], other], 6, seed=1, options=options)
    turned = {"mirror": np.fliplr, "p2": np.flip}.get(symmetry, np.rot90)
    for genome in grid:
        pixels = drawn_whole(genome, 48).mean(axis=2) / 255
        assert genome.parts and np.abs(pixels - turned(pixels)).mean() < 0.003


@pytest.mark.parametrize(
    ("options", "holds"),
    [
        *((Options(medium=name), medium.can_take) for name, medium in MEDIA.items()),
        *(
            (Options(style=name), lambda g, name=name: {each.mode for each in g.family} == {name})
            for name in ("knit", "neon", "ridges", "palette")
        ),
        (
            Options(functions=PRESETS["Geometric"]),
            lambda g: {n.fn for each in g.family for n in each.nodes} <= PRESETS["Geometric"],
        ),
        (Options(aspect=2), lambda g: g.aspect == 2),
    ],
)
def test_options_hold_for_scenes_and_for_growth(options, holds):
    start = cppn.first_generation(2, seed=1, options=replace(options, layout="scene"))
    children = cppn.breed(start[:1], 3, seed=1, options=replace(options, change="grow"))
    assert {count(child) for child in children} == {count(start[0]) + 1}
    assert all(map(holds, [*start, *children, *cppn.breed(start, 5, seed=1, options=options)]))


def test_a_locked_palette_gains_no_hue_from_a_new_part():
    options = Options(palette=palettes.built_in()["Koi"], change="grow")
    for child in cppn.breed(
        [plain("gloss", "figure"), plain("classic")], 8, seed=1, options=options
    ):
        for each in child.family:
            adding = [p for p in each.style.parameters if p.locked is not None]
            assert each.palette == options.palette
            assert all(p.value(dict(each.parameters)[p.name]) == p.locked for p in adding)


def test_growth_keeps_to_a_part_or_an_area(creature):
    for child in cppn.breed([creature], 4, seed=1, options=replace(GROW, part=2)):
        assert new_part(child, creature)[0] == 2 and child.view == creature.view
    parent, region = plain("gloss"), Region(0.1, 0.1, 0.6, 0.6)
    inside = cells_in(region, 64)
    for name, same in (("keep", inside), ("only", ~inside)):
        for child in cppn.breed([parent], 4, seed=1, options=replace(GROW, **{name: region})):
            assert count(child) == 1 and distance(child, parent) > 0.02
            assert agreement(thumb(child, 64)[same], thumb(parent, 64)[same], 1.5 / 255) > 0.995


def test_material_is_kept_and_turbulence_comes_and_goes(body):
    parent = plain("paper").but(material=0.5, turbulence=0)
    children = cppn.breed([parent], 40, seed=1)
    assert {each.material for each in children} == {0.5}
    (stirred, *_) = (each for each in children if each.turbulence)
    assert {bool(each.turbulence) for each in cppn.breed([stirred], 30, seed=1)} == {True, False}


def test_a_blind_lineage_does_not_silt_up(body):
    genome, earlier, counts = grown(body, 10), None, []
    for seed in range(70):
        earlier, (genome,) = genome, cppn.breed([genome], 1, seed=seed, earlier=[earlier])
        counts.append(count(genome))
    assert np.mean(counts[30:]) < 7.5 and max(len(each.nodes) for each in genome.family) < 26


def test_picks_can_grow_a_network():
    genome, options = plain("inks"), Options(change="shape")
    for seed in range(25):
        children = cppn.breed([genome], 8, seed=seed, options=options)
        genome = max(children, key=lambda each: each.live_count)
    assert genome.live_count > 25


def test_after_a_pick_that_grew_more_children_grow(body):
    pick = grown(body, 1)
    usual, following = (
        sum(count(c) > 1 for c in cppn.breed([pick], 19, seed=1, earlier=earlier))
        for earlier in ((), [body])
    )
    assert following >= usual + 2


def test_after_a_subtle_pick_the_steps_are_finer():
    earlier = plain("relief", "full", "mirror")
    (pick,) = cppn.breed([earlier], 1, seed=1, options=Options(strength=0.1, change="shape"))

    def typical(**given):
        children = cppn.breed([pick], 19, seed=1, **given)
        steps = [Probe(c).distance(Probe(pick)) for c in children if c.nodes != pick.nodes]
        return np.median(steps)

    assert typical(earlier=[earlier]) < 0.7 * typical()
    with pytest.raises(cppn.OptionError, match="earlier must hold one"):
        cppn.breed([pick], earlier=[earlier, earlier])


def test_the_workspace_follows_its_picks(body):
    workspace = Workspace(seed=1)
    workspace.open_book(None, start=False)
    workspace.set_settings(Settings(grid_size=21))
    parents = [(steps.Picture(each), None) for each in (plain("gloss"), body)]
    workspace.grow(lambda grid, request: steps.from_picks(grid, request, parents))
    grid = workspace.grid
    place = next(
        at for at, p in enumerate(grid.pictures) if len(p.parents) == 1 and new_part(p.genome, body)
    )
    assert steps.bred_from(grid, grid.pictures[place]) == body
    workspace.breed(place)
    assert sum(count(each) == 2 for each in workspace.grid.genomes) >= 8
    workspace.close()


def test_the_command_line_starts_scenes_and_grows_them(tmp_path):
    def evolved(folder, *arguments):
        arguments = ["evolve", "-o", tmp_path / folder, "--count", 4, "--seed", 1, *arguments]
        result = CliRunner().invoke(commands, list(map(str, arguments)))
        assert result.exit_code == 0, result.output
        return sorted((tmp_path / folder).glob("*.cppn"))

    first, *others = evolved("a", "--layout", "scene")
    assert min(count(cppn.load(each)) for each in (first, *others)) >= 2
    parent, *children = map(cppn.load, evolved("b", first, "--change", "grow"))
    assert len(children) == 3 and all(new_part(child, parent) for child in children)


def test_a_blurry_restyle_looks_further_off_than_a_small_change_of_form():
    parent = plain("paper")
    children = cppn.breed([parent], 40, seed=1)
    restyled = [place for place, each in enumerate(children) if each.mode != parent.mode]
    assert restyled and min(restyled) > 20
    near, far = ([distance(c, parent) for c in some] for some in (children[:10], children[-10:]))
    assert np.mean(far) > 2 * np.mean(near)


def forms(genome):
    return {each.nodes for each in genome.family}


def crosses(*parents):
    return [child.genome for child in offspring(parents, 18, seed=1) if len(child.parents) == 2]


def test_a_cross_puts_one_figure_on_top_of_the_other(creature):
    other = plain("paper", "figure", "mirror", seed=3)
    tops = [
        part
        for child in crosses(creature, other)
        for part in child.parts
        if part.genome.nodes in (creature.nodes, other.nodes) and part.arrangement == "one"
    ]
    assert any(part.y < -0.5 and part.x == 0 for part in tops)


def test_a_cross_stands_a_whole_figure_in_a_landscape(creature, landscape):
    both = [
        c for c in crosses(creature, landscape) if forms(c) >= forms(creature) | forms(landscape)
    ]
    assert any(child.nodes == landscape.nodes for child in both)


def test_siblings_pool_what_each_has_grown(body):
    motif = plain("inks", "figure", "mirror", seed=4)
    ears = Part(motif, "pair", x=0.4, y=-0.9, size=0.4, lies="behind", seed=1)
    tail = Part(motif, "fan", y=0.8, turn=180, lies="behind", seed=2)
    children = crosses(body.but(parts=(ears,)), body.but(parts=(tail,)))
    assert any({part.seed for part in child.parts} == {1, 2} for child in children)


@pytest.mark.parametrize("zoom", [0.03, 300, 2000])
def test_a_picture_grows_however_oddly_it_is_framed(zoom):
    parent = plain("inks").but(view=cppn.View(zoom=zoom))
    children = cppn.breed([parent], 4, seed=1, options=Options(change="grow"))
    assert [len(each.parts) for each in children] == [1] * 4


def test_with_no_room_to_grow_it_says_so():
    dot = cppn.Part(plain("inks", "figure"), size=0.1)
    full = plain("inks").but(parts=(dot,) * 64)
    with pytest.raises(cppn.OptionError, match="no room for another part\\. The limit is 64"):
        cppn.breed([full], 2, seed=1, options=Options(change="grow"))


def test_a_full_layout_takes_no_outline_from_under_a_pictures_parts():
    for parent in cppn.first_generation(3, seed=3, options=Options(layout="scene")):
        (child,) = cppn.breed([parent], 1, seed=1, options=Options(change="grow", layout="full"))
        assert child.form == parent.form


def test_explore_changes_the_parts_that_are_not_held(creature):
    held, free, *others = creature.parts
    creature = creature.but(parts=(replace(held, held=True), free, *others))
    found = cppn.explore([creature], 6, seed=1)

    def layouts(genome):
        return {(each.seed, each.place, each.size, each.parameters) for each in genome.parts}

    assert all(creature.parts[0] in each.parts for each in found)
    assert sum(not layouts(creature) <= layouts(each) for each in found) >= 4


def test_a_seed_grows_the_same_whatever_was_grown_before():
    (field,) = cppn.first_generation(1, seed=3, options=Options(layout="full", style="inks"))

    def last_of(*seeds):
        terrain._silhouette.cache_clear()
        return [cppn.breed([field], 10, seed=seed, options=GROW) for seed in seeds][-1]

    assert last_of(5, 2) == last_of(2)
