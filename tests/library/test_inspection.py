import random
from dataclasses import replace

import pytest

from cppn import ARRANGEMENTS, Genome, GenomeError, Node, render
from cppn.evolution.judging.probing import Probe
from cppn.inspection.color_names import color_names
from cppn.inspection.diagram import extended_layout, layout
from cppn.inspection.knobs import find_knobs
from cppn.inspection.naming import distinct_names, name_scores
from cppn.inspection.samples import sample_of
from cppn.model import editing
from cppn.model.color import hex_to_srgb
from cppn.model.form import Figure, Level, Pull
from support import synthetic

WAVES = Genome(
    (
        Node("a", "sin", {"x": 6, "y": 1}),
        Node("b", "sin", {"y": 5, "x": -2, "bias": 1}),
        Node("sum", "identity", {"a": 0.4, "b": 0.4}),
    ),
    ("sum",),
    "gray",
)


def viewed(**changes):
    return replace(WAVES, view=replace(WAVES.view, **changes))


def pulled(x, y, amount):
    return replace(WAVES, pulls=(Pull(x, y, amount, amount, 0, 0.25),))


KNOWN_CHANGES = {
    ("Move left", "Move right"): lambda way: viewed(x=0.1 * way),
    ("Move up", "Move down"): lambda way: viewed(y=0.1 * way),
    ("Turn anticlockwise", "Turn clockwise"): lambda way: viewed(rotation=8 * way),
    ("Enlarge", "Shrink"): lambda way: viewed(zoom=1.1**way),
    ("Simplify", "Add detail"): lambda way: viewed(zoom=2**way, x=way),
    ("Lighten", "Darken"): lambda way: replace(WAVES, levels=(Level(0.3, 0.5 + 0.2 * way),)),
    ("Swell the outline", "Shrink the outline"): lambda way: WAVES.but(
        figure=Figure("a", width=0.6 + 0.15 * way, freedom=0)
    ),
    ("More red", "More blue"): lambda way: Genome(
        (), ("bias",) * 3, "rgb", levels=(Level(0, 0.8 * way), Level(0, -0.8), Level(0, -0.8 * way))
    ),
    ("Reshape at the top left",) * 2: lambda way: pulled(-0.5, -0.5, 0.1 * way),
    ("Reshape in the centre",) * 2: lambda way: pulled(0, 0, 0.1 * way),
}


@pytest.mark.parametrize("names", KNOWN_CHANGES, ids=lambda names: names[0])
def test_a_known_change_gets_its_name_and_its_reverse_the_opposite(names):
    changed = KNOWN_CHANGES[names]
    original = Probe(changed(0), level_figure=False)
    for name, way in zip(names, (1, -1), strict=True):
        assert distinct_names([name_scores((changed(-way), changed(way)), original)]) == [name]


def test_a_name_goes_to_the_change_that_it_fits_best():
    scores = [{"Turn": 0.6, "Top": 0.3}, {"Turn": 0.9}, {"Turn": 0.5}, {"Lean": 0.01}]
    assert distinct_names(scores) == ["Top", "Turn", "Reshape all over", "Reshape all over 2"]


def test_colours_are_called_what_anyone_would_call_them():
    known = {
        "black": "#16161a", "white": "#fff6e0", "grey": "#808080", "red": "#d63a3f",
        "orange": "#f08a4b", "yellow": "#f7cb45", "green": "#3a9a40", "teal": "#1f8a80",
        "blue": "#27346e", "purple": "#7a3a9a", "pink": "#f3b3c4", "brown": "#6b4423",
    }  # fmt: skip
    assert list(color_names(255 * hex_to_srgb(list(known.values())))) == list(known)


def test_knobs_have_distinct_names_and_most_say_something(first_grid):
    found = [[knob.name for knob in find_knobs(genome)] for genome in first_grid[:8]]
    assert all(all(names) and len(set(names)) == len(names) for names in found)
    vague = [name.startswith("Reshape all over") for names in found for name in names]
    assert sum(vague) < len(vague) / 4


def randomly_edited(genome, rng):
    source, target, _ = rng.choice(list(genome.links))
    other = rng.choice(genome.nodes).id
    edits = (
        lambda: editing.add_node(genome, source, target)[0],
        lambda: editing.remove_link(genome, source, target),
        lambda: editing.remove_node(genome, target),
        lambda: editing.set_weight(genome, other, target, 0.3),
    )
    try:
        return rng.choice(edits)()
    except GenomeError:
        return genome


@pytest.mark.parametrize("seed", range(8))
def test_edits_move_no_node_and_new_nodes_cover_none(seed):
    rng, genome = random.Random(seed), synthetic(20, seed)
    places = layout(genome)
    for _ in range(30):
        genome = randomly_edited(genome, rng)
        earlier, places = places, extended_layout(genome, places)
        assert earlier.items() <= places.items() and genome.by_id.keys() <= places.keys()
        for new in places.keys() - earlier.keys():
            column, row = places[new]
            assert all(abs(c - column) >= 1 or abs(r - row) > 0.7 for c, r in earlier.values())


def test_a_new_node_lies_between_the_ends_of_its_link():
    genome, name = editing.add_node(WAVES, "a", "sum")
    places = extended_layout(genome, layout(WAVES))
    assert places["a"][0] < places[name][0] < places["sum"][0]


def test_each_arrangement_has_a_sample_of_its_own():
    drawn = [
        render(sample_of(rule, "#000000", "#ffffff"), 24, 24) for rule in ARRANGEMENTS.values()
    ]
    assert all(20 < each.mean() < 235 for each in drawn)
    assert len({each.tobytes() for each in drawn}) == len(drawn)
