import dataclasses

import pytest
from hypothesis import given
from hypothesis import strategies as st

import cppn
from cppn import Genome, GenomeError, Node
from cppn.inspection.diagram import layout, node_pictures
from cppn.inspection.knobs import find_knobs
from cppn.model import editing
from cppn.motion import Morph, Motion, Movement
from cppn.rendering.engine import ENGINE
from support import FIXTURES, RELEASED, agreement, distance, odd_genomes, rms, synthetic, thumb

CHAIN = Genome((Node("a", "sin", {"x": 3}), Node("b", "tanh", {"a": 2})), ("b",), "gray")


@given(odd_genomes(), st.randoms())
def test_order_of_nodes_does_not_matter(genome, rng):
    assert dataclasses.replace(genome, nodes=rng.sample(genome.nodes, len(genome.nodes))) == genome


def test_genomes_are_frozen():
    with pytest.raises(dataclasses.FrozenInstanceError):
        CHAIN.nodes[0].fn = "cos"
    CHAIN.nodes[0].weights["x"] = 9
    assert CHAIN.nodes[0].weights == {"x": 3}


def test_the_longest_chain_allowed_draws():
    nodes = [Node(f"n{i}", "abs", {f"n{i - 1}" if i else "x": -1}) for i in range(10_000)]
    deep = Genome(tuple(nodes), ("n9999",), "gray")
    assert distance(deep, Genome((), ("x",), "gray")) == 0
    assert len(cppn.breed([deep], 1, seed=1)) == 1
    assert Morph([deep, CHAIN]).at(0.25).draw(4, 4).shape == (4, 4, 3)


@pytest.mark.parametrize(
    ("edit", "reason"),
    [
        (lambda g: editing.set_weight(g, "b", "a", 1), "cycle: its target feeds its source"),
        (lambda g: editing.set_weight(g, "a", "a", 1), "cannot feed itself"),
        (lambda g: editing.set_weight(g, "a", "x", 1), "is an input"),
        (lambda g: editing.set_weight(g, "z", "a", 1), "unknown id"),
        (lambda g: editing.remove_node(g, "b"), "output cannot be removed"),
    ],
)
def test_refused_edits_say_why(edit, reason):
    with pytest.raises(GenomeError, match=reason):
        edit(CHAIN)


def test_a_new_node_keeps_the_link_and_barely_shows():
    grown, name = editing.add_node(CHAIN, "a", "b")
    assert grown.by_id["b"].weights.keys() == {"a", name}
    assert 0 < distance(grown, CHAIN) < 0.1
    assert editing.remove_node(grown, name) == CHAIN


def test_every_way_of_changing_a_genome_keeps_the_rest_of_it():
    options = cppn.Options(style="relief", layout="figure", symmetry="mirror", aspect=2)
    motion = Motion((Movement("spin"),), seconds=3)
    genome = dataclasses.replace(
        cppn.first_generation(1, seed=1, options=options)[0], motion=motion
    )
    source, target, _ = next(genome.links)
    for changed in (
        editing.set_weight(genome, source, target, 2),
        editing.add_node(genome, source, target)[0],
        cppn.with_palette(genome, cppn.Palette.even(["#000000", "#ffffff"])),
        cppn.with_style(genome, "inks"),
        *cppn.breed([genome], 4, seed=1, options=cppn.Options(change="shape")),
    ):
        assert (changed.aspect, changed.symmetry, changed.motion) == (2, genome.symmetry, motion)
        assert changed.figure is not None


@pytest.mark.parametrize("view", [cppn.View(0.3, -0.2, 1.37, 25), cppn.View(zoom=0.4, rotation=90)])
def test_no_framing_breaks_a_tile(view):
    for genome in cppn.first_generation(
        17, seed=1, options=cppn.Options(symmetry="tile", aspect=1.5)
    ):
        framed = dataclasses.replace(genome, view=view)
        pixels = cppn.render(framed, 192, 64)
        assert agreement(pixels[:, :96], pixels[:, 96:], levels=2) > 0.97, genome.mode
        assert distance(framed, genome) > 0.02


def test_a_drawings_nodes_are_no_knobs_and_an_old_mask_is_no_drawing():
    bird, kept = (
        cppn.load(FIXTURES / "version-2/bird.cppn"),
        cppn.load(RELEASED / "genomes/kept-part.cppn"),
    )
    held = {node.id for node in bird.nodes if node.held}
    assert held and {knob.target for knob in find_knobs(bird, 12)}.isdisjoint(held)
    assert not any(node.held for node in kept.nodes)


def test_a_grey_palette_on_a_grey_picture_looks_the_same():
    greys = cppn.Palette.even(
        [f"#{level:02x}{level:02x}{level:02x}" for level in range(0, 256, 51)]
    )
    assert distance(cppn.with_palette(CHAIN, greys), CHAIN) < 0.04


def test_knobs_have_clear_and_distinct_effects(first_grid):
    for genome in first_grid[:4]:
        knobs = find_knobs(genome)
        ends = [thumb(knob.turned(genome, 0.5)) for knob in knobs]
        assert len({(knob.source, knob.target) for knob in knobs}) == 6
        assert min(rms(end, thumb(genome)) for end in ends) > 0.015
        assert min(rms(a, b) for i, a in enumerate(ends) for b in ends[:i]) > 0.01
        for knob in knobs:
            assert knob.position(knob.turned(genome, -0.4)) == pytest.approx(-0.4)


@given(odd_genomes())
def test_any_genome_can_be_inspected(genome):
    assert len(find_knobs(genome)) <= 6
    assert node_pictures(genome, 12).keys() >= layout(genome).keys()


def test_layout_runs_left_to_right_without_overlaps():
    genome = synthetic(150, 1)
    places = layout(genome)
    assert len(set(places.values())) == 153
    assert all(places[a][0] < places[b][0] for a, b, _ in genome.links if a != "bias")


def test_node_pictures_come_from_one_kernel_call(picture, monkeypatch):
    calls, kernel = [], ENGINE.wait()
    monkeypatch.setattr(ENGINE, "kernel", lambda: calls.append(1) or kernel)
    assert len(node_pictures(picture)) == len(picture.nodes) + 4
    assert calls == [1]
