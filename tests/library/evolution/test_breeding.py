import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cppn
from cppn import FUNCTIONS, PRESETS, Genome, Options, Region, View, palettes
from cppn.evolution.children.areas import MOST_AREAS
from cppn.evolution.children.parents import MOST_BRED_NODES
from cppn.evolution.grids.breeding import offspring
from cppn.evolution.judging.likeness import Appearance
from cppn.evolution.judging.probing import Probe
from cppn.evolution.styling import OFFERED
from cppn.motion import Loop
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from support import (
    SHARED,
    agreement,
    cells_in,
    covering,
    distance,
    drawn_whole,
    needs_shared,
    odd_genomes,
    python,
    rms,
    synthetic,
    thumb,
    wasted,
)

BLANK = Genome((), ("bias",), "gray")


def apart(child, parent):
    """Between their forms: 0 for the same, and about 1.4 for strangers."""
    return Probe(child).distance(Probe(parent))


def detail(genomes):
    return np.median([Probe(genome).detail for genome in genomes])


def test_a_seed_gives_the_same_result_in_any_process():
    code = """import cppn
print([genome.nodes for genome in cppn.breed(cppn.first_generation(2, seed=4), 6, seed=5)])"""
    first, second = (python(code, PYTHONHASHSEED=hashing).stdout for hashing in "12")
    assert first == second != ""
    assert cppn.first_generation(2, seed=4) != cppn.first_generation(2, seed=5)


@covering(count=[1, 2, 20, 60, 19], picks=[3, 1])
def test_no_tile_is_wasted(first_grid, count, picks):
    children = cppn.breed(first_grid[:picks], count, seed=count)
    assert (len(children), wasted(children, first_grid[:picks])) == (count, 0)


def test_the_first_grid_wastes_nothing(first_grid):
    assert wasted(first_grid) == 0


def test_children_run_from_subtle_to_wild(picture):
    children = cppn.breed([picture], 20, seed=1)
    looks = [Appearance(child).difference(Appearance(picture)) for child in children]
    assert looks == sorted(looks)
    assert distance(children[-1], picture) > 2.5 * distance(children[0], picture)


def test_strength_means_the_same_at_any_size():
    def typical(genome, strength):
        options = Options(strength=strength, change="shape")
        return np.median(
            [apart(child, genome) for child in cppn.breed([genome], 12, seed=1, options=options)]
        )

    small, large = (
        [typical(synthetic(size, 2, "palette"), s) for s in (0, 0.5, 1)] for size in (10, 150)
    )
    assert small == pytest.approx(large, rel=0.4)
    assert large[0] < 0.3 < large[1] < 0.9 * large[2]


def test_a_large_first_grid_has_every_style_and_some_plain_figures():
    singles = [genome for genome in cppn.first_generation(56, seed=1) if not genome.parts]
    assert {genome.mode for genome in singles} == {style.name for style in OFFERED}
    assert 6 <= sum(bool(genome.figure) for genome in singles) <= 9


def test_half_the_children_change_the_form_and_a_few_the_palette_or_style(first_grid):
    distances = []
    for parent in first_grid[:6]:
        children = cppn.breed([parent], 19, seed=1)
        alike = [c for c in children if (c.mode, c.palette) == (parent.mode, parent.palette)]
        reshaped = [child for child in alike if child.nodes != parent.nodes]
        assert 14 <= len(alike) <= 18 and 8 <= len(reshaped) <= 12
        distances.append(np.median([apart(child, parent) for child in reshaped]))
    assert min(distances) > 0.35 and np.median(distances) < 0.8


@pytest.mark.parametrize("layout", ["full", "figure"])
def test_detail_follows_the_user_and_nothing_else(layout):
    def after_eight(wish):
        rng, options = random.Random(1), Options(detail=wish, change="shape")
        lines = starts
        for seed in range(8):
            lines = [
                rng.choice(cppn.breed([each], 2, seed=seed, options=options)) for each in lines
            ]
        return detail(lines) / detail(starts)

    starts = cppn.first_generation(7, seed=2, options=Options(layout=layout, style="inks"))
    assert after_eight("simpler") < 0.9 < after_eight("same") < 1.3 < after_eight("busier")


def test_style_and_layout_are_given_to_any_parent(first_grid):
    parents = [first_grid[0], synthetic(12, 1, "hsb"), next(g for g in first_grid if g.figure)]
    for layout in ("full", "figure"):
        children = cppn.breed(parents, 12, seed=1, options=Options(style="paper", layout=layout))
        assert {(each.mode, bool(each.figure)) for each in children} == {
            ("paper", layout == "figure")
        }


def test_a_blank_parent_still_fills_the_grid():
    children = cppn.breed([BLANK], 20, seed=1)
    assert (len(children), wasted(children, [BLANK])) == (20, 0)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_one_function_is_enough(name):
    options = Options(functions={name})
    grid = cppn.first_generation(3, seed=1, options=options)
    children = cppn.breed(grid[:2], 5, seed=1, options=options)
    assert {node.fn for genome in grid + children for node in genome.nodes} == {name}
    assert (len(children), wasted(children, grid[:2])) == (5, 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_use_only_their_functions(preset):
    options = Options(functions=PRESETS[preset])
    grid = cppn.first_generation(3, seed=2, options=options)
    grid += cppn.breed(grid[:1], 12, seed=1, options=options)
    assert {node.fn for genome in grid for node in genome.nodes} <= PRESETS[preset]


def test_evolution_reaches_every_function():
    grids = [cppn.first_generation(20, seed=seed) for seed in range(5)]
    nodes = [node for grid in grids for genome in grid for node in genome.nodes]
    assert {node.fn for node in nodes} == set(FUNCTIONS)
    assert {("k" in node.options) for node in nodes if node.fn == "mvn"} == {True, False}


def test_children_inherit_ids_and_framing_but_lineages_share_no_id(first_grid):
    parents = [replace(genome, view=View(0.1, 0.2, 1.5, 30)) for genome in first_grid[:2]]
    new_ids = []
    for parent in parents:
        children = cppn.breed([parent], 20, seed=7)
        assert all(
            child.view == parent.view and child.by_id.keys() & parent.by_id for child in children
        )
        new_ids.append({i for child in children for i in child.by_id})
    assert not new_ids[0] & new_ids[1]


@pytest.mark.parametrize("place", range(6))
def test_changing_shape_colour_or_style_alone(first_grid, place):
    parent = first_grid[place]
    shapes, colors, styles = (
        cppn.breed([parent], 12, seed=1, options=Options(change=change))
        for change in ("shape", "color", "style")
    )
    assert {(each.mode, each.palette, each.parameters) for each in shapes} == {
        (parent.mode, parent.palette, parent.parameters)
    }
    assert {(each.nodes, each.levels, each.figure) for each in colors + styles} == {
        (parent.nodes, parent.levels, parent.figure)
    }
    assert {each.mode for each in colors} == {parent.mode}
    assert len({each.mode for each in styles}) == 12 and {each.palette for each in styles} == {
        parent.palette
    }
    assert wasted(shapes, [parent]) == wasted(colors, [parent]) == 0


@pytest.mark.parametrize("style", ["inks", "gloss", "palette"])
def test_changing_colour_rearranges_a_locked_palette(picture, style):
    options = Options(change="color", palette=palettes.built_in()["Riso"])
    children = cppn.breed([cppn.with_style(picture, style)], 6, seed=1, options=options)
    assert ({each.palette for each in children}, wasted(children)) == ({options.palette}, 0)


def test_two_picks_swap_colours(first_grid):
    first, second = first_grid[:2]
    children = cppn.breed([first, second], 18, seed=1, options=Options(change="color"))
    pairs = {(child.nodes, child.palette) for child in children}
    assert {(first.nodes, second.palette), (second.nodes, first.palette)} <= pairs


def test_a_locked_palette_holds_for_any_parent(picture):
    options = Options(palette=palettes.built_in()["Koi"])
    grid = cppn.breed([picture, synthetic(10, 1, "hsb")], 12, seed=1, options=options)
    grid += cppn.first_generation(4, seed=1, options=options)
    assert {(g.style.uses_palette, g.palette) for g in grid} == {(True, options.palette)}


@pytest.mark.parametrize("pair", [(0, 1), (2, 5), (7, 11)])
def test_crosses_of_strangers_take_after_both(first_grid, pair):
    parents = [first_grid[index] for index in pair]
    crosses = [child.genome for child in offspring(parents, 18, seed=1) if len(child.parents) == 2]
    assert len(crosses) >= 9 and wasted(crosses, parents) == 0
    for cross in crosses:
        assert cross.mode in {parent.mode for parent in parents}
        assert set(cross.palette.colors) in [set(parent.palette.colors) for parent in parents]


def test_one_parents_outline_is_filled_with_the_others_pattern(first_grid):
    figure, full = (next(g for g in first_grid if bool(g.figure) == has) for has in (True, False))
    children = cppn.breed([figure, full], 18, seed=1)
    outline = Probe(figure).mask
    filled = [
        each
        for each in children
        if each.mode == full.mode and each.figure and each.outputs != figure.outputs
    ]
    assert any((Probe(each).mask == outline).mean() > 0.97 for each in filled)


def test_files_that_number_their_nodes_alike_can_be_crossed():
    def numbered(genome):
        names = {name: f"n{index}" for index, name in enumerate(genome.by_id)}
        nodes = tuple(node.renamed(names) for node in genome.nodes)
        return replace(genome, nodes=nodes, outputs=tuple(map(names.get, genome.outputs)))

    parents = [numbered(synthetic(12, seed)) for seed in (1, 2)]
    crosses = [child.genome for child in offspring(parents, 12, seed=1) if len(child.parents) == 2]
    assert len(crosses) >= 4 and wasted(crosses, parents) == 0


@covering(place=range(5), region=[Region(0.3, 0.3, 0.7, 0.7), Region(0.05, 0.1, 0.4, 0.5)])
def test_a_kept_area_stays_while_the_rest_varies(first_grid, place, region):
    original = parent = [genome for genome in first_grid if not genome.figure][place]
    kept = cells_in(region, 64)
    for seed in range(3):
        children = cppn.breed([parent], 10, seed=seed, options=Options(keep=region))
        varying = np.ptp([thumb(child) for child in children], axis=0).any(axis=-1)
        assert varying.mean() > 0.1  # in a rosette, the part's twins may take most of the picture
        assert wasted(children, [parent], varying if parent.symmetry.folds > 1 else ...) == 0
        parent = children[-1]
    assert rms(thumb(parent, 64)[kept], thumb(original, 64)[kept]) < 0.002
    assert rms(thumb(parent, 64)[~kept], thumb(original, 64)[~kept]) > 0.03


def test_keeping_on_and_off_never_breaks_and_one_region_stays_bounded(picture):
    parent, options = picture, Options(keep=Region(0.25, 0.25, 0.75, 0.75))
    for seed in range(16):
        now = options if seed % 4 < 2 else Options()
        parent = cppn.breed([parent], 2, seed=seed, options=now)[-1]
    sizes = []
    for seed in range(2 * MOST_AREAS):
        (parent,) = cppn.breed([parent], 1, seed=seed, options=options)
        sizes.append(len(parent.family))
    assert len(set(sizes)) == 1


def assert_kept(children, parent, region):
    kept, aspect = cells_in(region, 64), parent.aspect
    for child in children:
        before, after = (
            draw(lower(each), Raster(64, 64, aspect=aspect)) / 255 for each in (parent, child)
        )
        assert agreement(before[kept], after[kept], 1.5 / 255) >= 0.999


@covering(style=[style.name for style in OFFERED], symmetry=["none", "mirror", "5-fold", "p2"])
def test_keeping_is_exact_in_every_style(style, symmetry):
    (parent,) = cppn.first_generation(1, seed=5, options=Options(style=style, symmetry=symmetry))
    options = Options(keep=Region(0.55, 0.3, 0.75, 0.55))
    children = cppn.breed([parent], 2, seed=1, options=options)
    assert_kept(children, parent, options.keep)
    assert all(child.nodes != parent.nodes for child in children)


@pytest.mark.parametrize("style", ["blocks", "knit", "dashes", "glass"])
def test_changing_an_area_is_exact_even_in_cells(style):
    options = Options(style=style, symmetry="none", layout="full")
    (parent,), region = (
        cppn.first_generation(1, seed=5, options=options),
        Region(0.2, 0.2, 0.7, 0.6),
    )
    outside = ~cells_in(region, 64)
    for child in cppn.breed([parent], 4, seed=1, options=Options(only=region)):
        assert agreement(thumb(child, 64)[outside], thumb(parent, 64)[outside], 1.5 / 255) == 1
        assert distance(child, parent) > 0.01


def test_a_kept_area_stays_still_and_once_let_go_varies_with_the_rest():
    options = Options(style="gloss", symmetry="none", layout="full")
    (parent,), region = (
        cppn.first_generation(1, seed=5, options=options),
        Region(0.3, 0.3, 0.6, 0.6),
    )
    kept, inside = (
        cppn.breed([parent], 3, seed=1, options=Options(keep=region))[-1],
        cells_in(region, 64),
    )
    change = np.abs(Loop(kept).at(0.4).draw(64, 64) / 255 - thumb(kept, 64))
    assert change[inside].max() < 1.5 / 255 and change[~inside].mean() > 0.01
    children = cppn.breed([kept], 40, seed=1, options=Options(strength=1))
    assert np.median([rms(thumb(c, 64)[inside], thumb(kept, 64)[inside]) for c in children]) > 0.05
    assert any(child.figure or child.symmetry != kept.symmetry for child in children)


@needs_shared
@pytest.mark.parametrize(
    ("name", "options"),
    [
        ("keep-again", Options(keep=Region(0.25, 0.25, 0.75, 0.75))),
        ("keep-cycle", Options(keep=Region(0, 0, 0.01, 0.01), aspect=8)),
    ],
)
def test_the_areas_that_release_0_1_could_not_keep(name, options):
    parent = cppn.load(SHARED / f"inputs/{name}.cppn")
    children = cppn.breed([parent], 19, seed=1, options=options)
    assert len(set(children)) == 19
    if name == "keep-again":
        assert_kept(children, parent, options.keep)


@pytest.fixture(scope="module")
def unfolded():
    return cppn.first_generation(6, seed=3, options=Options(symmetry="none", layout="full"))


@pytest.mark.parametrize("place", range(6))
def test_changing_one_area_leaves_the_rest(unfolded, place):
    parent = unfolded[place]
    region = Region(0.1, 0.2, 0.6, 0.7)
    marked, children = (
        cells_in(region, 64),
        cppn.breed([parent], 8, seed=1, options=Options(only=region)),
    )
    changes = np.abs([thumb(child, 64) - thumb(parent, 64) for child in children])
    assert changes[:, ~marked].max() < 1.5 / 255 and changes[:, marked].mean() > 0.02


def test_marking_ever_new_areas_piles_up_no_nodes(picture):
    rng = random.Random(1)
    for seed in range(2 * MOST_AREAS + 2):
        left, top = rng.uniform(0, 0.5), rng.uniform(0, 0.5)
        options = Options(
            **{rng.choice(("keep", "only")): Region(left, top, left + 0.5, top + 0.5)}
        )
        (picture,) = cppn.breed([picture], 1, seed=seed, options=options)
    assert 2 < len(picture.family) <= 1 + MOST_AREAS
    assert max(len(each.nodes) for each in picture.family) <= MOST_BRED_NODES


def test_the_largest_genomes_have_children():
    nodes = [cppn.Node(f"n{i}", "sin", {"x": 1 + i / 99, "y": i % 7 - 3}) for i in range(250)]
    nodes += [
        cppn.Node(f"m{i}", "tanh", {f"n{j}": (i * j % 5 - 2) / 20 for j in range(250)})
        for i in range(396)
    ]
    nodes.append(cppn.Node("out", "sin", {f"m{i}": 0.01 for i in range(396)}))
    dense = Genome(tuple(nodes), ("out",), "gray")
    children = cppn.breed([dense], 3, seed=1, options=Options(change="shape"))
    assert (
        dense.link_count > 99_800 and len({child.nodes for child in children} - {dense.nodes}) == 3
    )


def is_symmetric(genome, name):
    if name == "tile":
        left, right, above = (
            cppn.render(replace(genome, view=View(x, y)), 48, 32) / 255
            for x, y in ((0, 0), (3, 0), (0, 2))
        )
        return np.mean(np.abs(left - right)) + np.mean(np.abs(left - above)) < 0.002
    small = drawn_whole(genome, 48) / 255
    turned, flipped = (
        np.mean(np.abs(small - np.rot90(small))),
        np.mean(np.abs(small - small[:, ::-1])),
    )
    return {"mirror": flipped, "4-fold": turned, "4-mirror": turned + flipped}[name] < 0.002


@pytest.mark.parametrize("name", ["mirror", "4-fold", "4-mirror", "tile"])
def test_a_chosen_symmetry_is_given_and_kept(first_grid, name):
    options = Options(symmetry=name, aspect=1.5 if name == "tile" else 1)
    grid = cppn.first_generation(3, seed=1, options=options)
    parents = [replace(synthetic(10, 1, "palette"), view=View(0.3, 0.1, 2, 10)), first_grid[1]]
    for seed in range(3):
        grid += cppn.breed(parents, 6, seed=seed, options=options)
        parents = grid[-2:]
    assert all(is_symmetric(genome, name) for genome in grid)


def test_children_usually_keep_a_symmetry_that_was_not_chosen():
    parent = cppn.first_generation(1, seed=3, options=Options(symmetry="mirror"))[0]
    children = cppn.breed([parent], 40, seed=1)
    assert sum(child.symmetry.mirror for child in children) >= 37


def test_a_long_run_stays_healthy(first_grid):
    rng, grid = random.Random(1), first_grid
    for seed in range(40):
        grid = cppn.breed(rng.sample(grid, rng.randint(1, 3)), 4, seed=seed)
        assert all(genome.live_count == len(genome.nodes) <= MOST_BRED_NODES for genome in grid)
    assert wasted(grid) == 0


@settings(max_examples=20)
@given(
    st.lists(odd_genomes(), min_size=1, max_size=2),
    st.builds(
        Options,
        strength=st.floats(0, 1),
        change=st.sampled_from(["both", "shape", "color", "style", "grow"]),
        style=st.sampled_from(["any", "any", "lines", "gray"]),
        layout=st.sampled_from(["any", "full", "figure", "scene"]),
        functions=st.sets(st.sampled_from(list(FUNCTIONS)), min_size=1),
        symmetry=st.sampled_from(["any", "none", "tile", "3-mirror"]),
        aspect=st.none() | st.floats(0.125, 8),
        keep=st.sampled_from([None, None, Region(0, 0, 1, 1), Region(0.4, 0.4, 0.41, 0.41)]),
    ),
)
def test_any_parents_and_options_fill_the_grid(parents, options):
    try:
        children = cppn.breed(parents, 3, seed=1, options=options)
    except cppn.OptionError as error:  # as when all of it is kept
        assert options.change == "grow" and "no room" in str(error)
        return
    assert len(children) == 3
    if options.changes_shape and options.keep is None:
        assert set(children) - set(parents)


def test_a_picture_whose_every_node_is_held_has_children(picture):
    nodes = (
        cppn.Node(n.id, n.fn, n.weights, held=True, **dict(n.parameters)) for n in picture.nodes
    )
    parent = replace(picture, nodes=tuple(nodes))
    children = cppn.breed([parent], 12, seed=1, options=Options(change="shape"))
    assert wasted(children, [parent]) == 0
    assert all(set(child.nodes) & set(parent.nodes) for child in children)


def test_explore_goes_further_than_breeding(picture):
    def spread(genomes):
        looks = list(map(Appearance, genomes))
        return np.mean([a.difference(b) for i, a in enumerate(looks) for b in looks[:i]])

    reports = []
    found = cppn.explore([picture], 10, seed=1, progress=reports.append)
    assert wasted(found, [picture]) == 0
    assert spread(found) > 1.3 * spread(cppn.breed([picture], 10, seed=1))
    assert reports == sorted(reports) and reports[-1] == 1


def test_explore_from_nothing_can_be_cancelled():
    cancel = threading.Event()
    with pytest.raises(cppn.Cancelled):
        cppn.explore(progress=lambda _: cancel.set(), cancel=cancel)


@pytest.mark.parametrize(
    "bad",
    [
        {"strength": 2},
        {"change": "x"},
        {"style": "x"},
        {"layout": "x"},
        {"detail": "x"},
        {"functions": []},
        {"symmetry": "x"},
        {"keep": Region(1, 0, 0, 1)},
    ],
)
def test_bad_options_are_named(bad):
    with pytest.raises(cppn.OptionError, match=next(iter(bad))):
        Options(**bad)


def test_parents_that_look_alike_leave_most_tiles_to_mutants(picture):
    twin = cppn.breed([picture], seed=1, options=Options(change="shape"))[0]
    children = offspring([picture, twin], seed=1)
    crosses = [child.genome for child in children if len(child.parents) == 2]
    assert 1 <= len(crosses) <= 10 and wasted(crosses, [picture, twin]) == 0


def test_pictures_already_seen_do_not_come_again(picture):
    seen = cppn.breed([picture], seed=1)
    assert wasted([child.genome for child in offspring([picture], seed=1, seen=seen)], seen) == 0
