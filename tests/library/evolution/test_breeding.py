import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import cppn
from cppn import FUNCTIONS, PRESETS, Genome, Options, Region, View, palettes
from cppn.evolution.breeding import offspring
from cppn.evolution.keeping import NODES_ADDED, inside
from cppn.evolution.mutation import MAX_NODES
from cppn.model.symmetry import NONE, symmetry_of
from support import distance, odd_genomes, python, rms, synthetic, thumb, wasted

BLANK = Genome((), ("bias",), "gray")


def likeness(first, second):
    lights = (thumb(genome).mean(axis=2).ravel() for genome in (first, second))
    return abs(np.corrcoef(*lights)[0, 1])


def test_a_seed_gives_the_same_result_in_any_process():
    code = """import cppn
print([genome.nodes for genome in cppn.breed(cppn.first_generation(2, seed=4), 6, seed=5)])"""
    first, second = (python(code, PYTHONHASHSEED=hashing).stdout for hashing in "12")
    assert first == second != ""
    assert cppn.first_generation(2, seed=4) != cppn.first_generation(2, seed=5)


@pytest.mark.parametrize("count", [1, 2, 20, 60])
@pytest.mark.parametrize("picks", [1, 3])
def test_no_tile_is_wasted(first_grid, count, picks):
    children = cppn.breed(first_grid[:picks], count, seed=count)
    assert (len(children), wasted(children, first_grid[:picks])) == (count, 0)


def test_the_first_grid_wastes_nothing(first_grid):
    assert wasted(first_grid) == 0


def test_children_run_from_subtle_to_wild(picture):
    distances = [distance(child, picture) for child in cppn.breed([picture], 20, seed=1)]
    assert distances == pytest.approx(sorted(distances), abs=1e-6)
    assert distances[-1] > 2.5 * distances[0]


def test_strength_means_the_same_at_any_size():
    def typical(genome, strength):
        children = cppn.breed([genome], 12, seed=1, options=Options(strength=strength))
        return np.median([distance(child, genome) for child in children])

    small, large = (
        [typical(synthetic(size, 2, "palette"), s) for s in (0, 0.5, 1)] for size in (6, 150)
    )
    assert small == pytest.approx(large, rel=0.4)
    assert large[0] < 0.06 < large[1] < 0.8 * large[2]


def test_a_blank_parent_still_fills_the_grid():
    children = cppn.breed([BLANK], 20, seed=1)
    assert (len(children), wasted(children, [BLANK])) == (20, 0)


@pytest.mark.parametrize("name", FUNCTIONS)
def test_one_function_is_enough(name):
    options = Options(functions={name})
    grid = cppn.first_generation(6, seed=1, options=options)
    children = cppn.breed(grid[:2], 8, seed=1, options=options)
    assert {node.fn for genome in grid + children for node in genome.nodes} == {name}
    assert (len(children), wasted(children, grid[:2])) == (8, 0)


@pytest.mark.parametrize("preset", PRESETS)
def test_presets_use_only_their_functions(preset):
    options = Options(functions=PRESETS[preset])
    grid = cppn.first_generation(8, seed=2, options=options)
    grid += cppn.breed(grid[:1], 20, seed=1, options=options)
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
        new_ids.append({i for child in children for i in child.by_id if not i.startswith("fold.")})
    assert not new_ids[0] & new_ids[1]


def test_changing_shape_or_colour_alone(picture):
    shapes = cppn.breed([picture], 12, seed=1, options=Options(change="shape"))
    assert {child.palette for child in shapes} == {picture.palette}
    tone = cppn.render_signals(picture, 24, 24)[picture.outputs[0]]
    colors = cppn.breed([picture], 12, seed=1, options=Options(change="color"))
    for child in colors:
        assert np.array_equal(cppn.render_signals(child, 24, 24)[child.outputs[0]], tone)
    assert wasted(shapes, [picture]) == wasted(colors, [picture]) == 0


def test_two_picks_swap_colours(first_grid):
    first, second = first_grid[:2]
    children = cppn.breed([first, second], 18, seed=1, options=Options(change="color"))
    assert {replace(first, palette=second.palette), replace(second, palette=first.palette)} <= set(
        children
    )


def test_a_locked_palette_holds_for_any_parent(picture):
    options = Options(palette=palettes.built_in()["Koi"])
    grid = cppn.breed([picture, synthetic(10, 1, "hsb")], 12, seed=1, options=options)
    grid += cppn.first_generation(4, seed=1, options=options)
    assert {(genome.mode, genome.palette) for genome in grid} == {("palette", options.palette)}


@pytest.mark.parametrize("pair", [(0, 1), (2, 5), (7, 11)])
def test_crosses_of_strangers_take_after_both(first_grid, pair):
    parents = [first_grid[index] for index in pair]
    crosses = [child.genome for child in offspring(parents, 18, seed=1) if len(child.parents) == 2]
    assert len(crosses) >= 9
    assert np.median([min(likeness(c, parent) for parent in parents) for c in crosses]) > 0.3


def test_files_that_number_their_nodes_alike_can_be_crossed():
    def numbered(genome):
        names = {name: f"n{index}" for index, name in enumerate(genome.by_id)}
        nodes = tuple(node.renamed(names) for node in genome.nodes)
        return replace(genome, nodes=nodes, outputs=tuple(map(names.get, genome.outputs)))

    parents = [numbered(synthetic(12, seed)) for seed in (1, 2)]
    crosses = [child.genome for child in offspring(parents, 12, seed=1) if len(child.parents) == 2]
    assert np.median([min(likeness(c, parent) for parent in parents) for c in crosses]) > 0.25


@pytest.mark.parametrize("place", range(5))
@pytest.mark.parametrize("region", [Region(0.3, 0.3, 0.7, 0.7), Region(0.05, 0.1, 0.4, 0.5)])
def test_a_kept_part_stays_while_the_rest_varies(first_grid, place, region):
    original = parent = first_grid[place]
    kept = inside(region, 64)
    for seed in range(3):
        children = cppn.breed([parent], 10, seed=seed, options=Options(keep=region))
        assert wasted(children, [parent]) == 0
        parent = children[-1]
    assert rms(thumb(parent, 64)[kept], thumb(original, 64)[kept]) < 0.002
    assert rms(thumb(parent, 64)[~kept], thumb(original, 64)[~kept]) > 0.08


def test_keeping_on_and_off_never_breaks_and_one_region_stays_bounded(picture):
    parent, options = picture, Options(keep=Region(0.25, 0.25, 0.75, 0.75))
    for seed in range(24):
        parent = cppn.breed([parent], 4, seed=seed, options=options if seed % 4 < 2 else Options())[
            -1
        ]
    size = len(parent.nodes)
    for seed in range(20):
        parent = cppn.breed([parent], 4, seed=seed, options=options)[-1]
    assert len(parent.nodes) <= size + NODES_ADDED


def is_symmetric(genome, name):
    if name == "tile":
        left, right, above = (
            cppn.render(replace(genome, view=View(x, y)), 48, 32) / 255
            for x, y in ((0, 0), (3, 0), (0, 2))
        )
        return np.mean(np.abs(left - right)) + np.mean(np.abs(left - above)) < 0.002
    small = thumb(genome, 48)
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
        grid += cppn.breed(parents, 10, seed=seed, options=options)
        parents = grid[-2:]
    assert all(is_symmetric(genome, name) for genome in grid)


def test_children_usually_keep_a_symmetry_that_was_not_chosen():
    parent = cppn.first_generation(1, seed=3, options=Options(symmetry="mirror"))[0]
    children = cppn.breed([parent], 40, seed=1)
    assert sum(symmetry_of(child) != NONE for child in children) >= 30


def test_a_long_run_stays_healthy(first_grid):
    rng, grid = random.Random(1), first_grid
    for seed in range(60):
        grid = cppn.breed(rng.sample(grid, rng.randint(1, 3)), 8, seed=seed)
        assert all(genome.live_count == len(genome.nodes) <= MAX_NODES for genome in grid)
    assert wasted(grid) == 0


@settings(max_examples=30)
@given(
    st.lists(odd_genomes(), min_size=1, max_size=2),
    st.builds(
        Options,
        strength=st.floats(0, 1),
        change=st.sampled_from(["both", "shape", "color"]),
        functions=st.sets(st.sampled_from(list(FUNCTIONS)), min_size=1),
        symmetry=st.sampled_from(["any", "none", "tile", "3-mirror"]),
        aspect=st.floats(0.125, 8),
        keep=st.sampled_from([None, None, Region(0, 0, 1, 1), Region(0.4, 0.4, 0.41, 0.41)]),
    ),
)
def test_any_parents_and_options_fill_the_grid(parents, options):
    assert len(cppn.breed(parents, 3, seed=1, options=options)) == 3


def test_explore_goes_further_than_breeding(picture):
    def spread(genomes):
        return np.mean([distance(a, b) for i, a in enumerate(genomes) for b in genomes[:i]])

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
        {"functions": []},
        {"symmetry": "x"},
        {"keep": Region(1, 0, 0, 1)},
    ],
)
def test_bad_options_are_named(bad):
    with pytest.raises(cppn.OptionError, match=next(iter(bad))):
        Options(**bad)


def test_parents_that_look_alike_leave_most_tiles_to_mutants(picture):
    twin = cppn.breed([picture], seed=1)[0]
    children = offspring([picture, twin], seed=1)
    assert 1 <= sum(len(child.parents) == 2 for child in children) <= 2


def test_pictures_already_seen_do_not_come_again(picture):
    seen = cppn.breed([picture], seed=1)
    assert wasted([child.genome for child in offspring([picture], seed=1, seen=seen)], seen) == 0
