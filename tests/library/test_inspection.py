import random
from dataclasses import replace

import pytest

from cppn import Genome, GenomeError, Node
from cppn.evolution.judging.probing import Probe
from cppn.inspection.diagram import extended_layout, layout
from cppn.inspection.knobs import find_knobs
from cppn.inspection.naming import Change, distinct_names, name_scores
from cppn.model import editing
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
    "Slide left and right": lambda amount: viewed(x=0.3 * amount),
    "Slide up and down": lambda amount: viewed(y=0.3 * amount),
    "Turn": lambda amount: viewed(rotation=20 * amount),
    "Grow or shrink": lambda amount: viewed(zoom=1.2**amount),
    "Finer or broader": lambda amount: viewed(zoom=2**amount, x=amount),
    "Lighter or darker": lambda amount: replace(WAVES, levels=(Level(0.3, 0.5 + 0.3 * amount),)),
    "Outline": lambda amount: replace(WAVES, figure=Figure("a", width=0.6 + 0.2 * amount)),
    "Top left": lambda amount: pulled(-0.5, -0.5, 0.3 * amount),
    "Bottom right": lambda amount: pulled(0.5, 0.5, 0.3 * amount),
    "Centre": lambda amount: pulled(0, 0, 0.3 * amount),
}


@pytest.mark.parametrize("name", KNOWN_CHANGES)
def test_a_known_change_gets_its_name(name):
    changed = KNOWN_CHANGES[name]
    change = Change((changed(-0.15), changed(0.15)), (changed(-0.7), changed(0.7)))
    assert distinct_names([name_scores(change, Probe(changed(0), level_figure=False))]) == [name]


def test_a_name_goes_to_the_change_that_it_fits_best():
    scores = [{"Turn": 0.6, "Top": 0.3}, {"Turn": 0.9}, {"Turn": 0.5}, {"Lean": 0.01}]
    assert distinct_names(scores) == ["Top", "Turn", "Reshape", "Reshape 2"]


def test_knobs_have_distinct_names_and_most_say_something(first_grid):
    found = [[knob.name for knob in find_knobs(genome)] for genome in first_grid[:8]]
    assert all(all(names) and len(set(names)) == len(names) for names in found)
    vague = [name.startswith("Reshape") for names in found for name in names]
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
