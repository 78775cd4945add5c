from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

import cppn
from cppn import Genome, Node
from cppn.evolution.styling import OFFERED
from cppn.gallery import starters
from cppn.model.motion import KINDS
from cppn.motion import Loop, Morph, Motion, Movement
from cppn.motion.choosing import kinds_for
from support import EXAMPLES, agreement, drawn_whole, odd_genomes, rms, showing, synthetic, thumb

NO_PERIODIC_NODE = Genome((Node("a", "tanh", {"x": 2, "d": 1}),), ("a",), "gray")


def frames(motion, count):
    return [motion.at(index / count).draw(48, 48) / 255 for index in range(count)]


def test_loops_start_at_the_still_move_and_have_no_seam():
    counts = [(genome, 12) for genome in starters().values()]
    for genome, count in [*counts, (NO_PERIODIC_NODE, 60), (synthetic(40, 1, "hsb", 0), 60)]:
        film = frames(Loop(genome), count)
        steps = [rms(a, b) for a, b in pairwise(film)]
        assert rms(film[0], thumb(genome, 48)) == 0
        assert max(rms(film[0], frame) for frame in film) > 0.04
        assert rms(film[-1], film[0]) <= 1.2 * max(steps)


def test_a_loop_keeps_symmetry():
    options = cppn.Options(symmetry="mirror", layout="full")
    genome = cppn.first_generation(1, seed=1, options=options)[0]
    for kind in kinds_for(genome):
        frame = drawn_whole(Loop(cppn.with_motion(genome, [kind])).at(0.3), 40)
        assert agreement(frame, frame[:, ::-1]) > 0.99, kind


@pytest.mark.parametrize(
    ("style", "movement"),
    [
        ("inks", Movement("light", 1)),
        ("gray", Movement("cycle", 1)),
        ("paper", Movement("flow", 1, nodes=("unseen",))),
        ("paper", Movement("knob", 1, nodes=("x", "unseen"), reach=(2, 0))),
    ],
)
def test_a_motion_that_has_nothing_left_to_move_gives_way(style, movement):
    nodes = Node("seen", "sin", {"x": 3, "y": 1}), Node("unseen", "sin", {"y": 4})
    outputs = ("seen", "unseen", "unseen")[: len(cppn.STYLES[style].outputs)]
    loop = Loop(Genome(nodes, outputs, style, motion=Motion((movement,), seconds=3)))
    assert rms(*frames(loop, 3)[:2]) > 0.04
    assert loop.seconds == 3


@pytest.mark.parametrize(("fn", "parameters"), EXAMPLES)
def test_one_cycle_of_flow_is_one_cycle(fn, parameters):
    genome = replace(showing(fn, parameters), motion=Motion((Movement("flow", 1, nodes=("f",)),)))
    loop = Loop(genome)
    still, *repeats = (loop.at(t).draw(48, 48) / 255 for t in (0, 1 / 2, 1 / 3, 1 / 4, 1 / 7))
    assert min(rms(still, frame) for frame in repeats) > 0.01


def test_morphs_visit_each_picture_smoothly(first_grid):
    (child,) = cppn.breed(first_grid[:1], 1, seed=1, options=cppn.Options(change="shape"))
    stops = [first_grid[0], child, first_grid[1]]
    stops += [NO_PERIODIC_NODE, synthetic(10, 1, "hsb")]
    morph = Morph(stops)
    for index, genome in enumerate([*stops, stops[0]]):
        for near in (max(index / 5 - 1e-4, 0), min(index / 5 + 1e-4, 1)):
            assert rms(morph.at(near).draw(48, 48) / 255, thumb(genome, 48)) < 0.01
    assert np.mean([rms(a, b) for a, b in pairwise(frames(morph, 200))]) < 0.05


def test_kin_that_link_in_opposite_directions_still_morph():
    one = Genome((Node("a", "sin", {"x": 2}), Node("b", "sin", {"a": 2})), ("b",), "gray")
    other = Genome((Node("b", "sin", {"y": 2}), Node("a", "sin", {"b": 2})), ("a",), "gray")
    assert rms(Morph([one, other]).at(0.499).draw(32, 32) / 255, thumb(other)) < 0.01


@settings(max_examples=20)
@given(odd_genomes(), odd_genomes())
def test_any_genomes_move(first, second):
    for motion in (Loop(first), Morph([first, second])):
        assert motion.at(0.3).draw(5, 4).shape == (4, 5, 3)


def steps_of(film):
    return np.array([np.abs(a - b).mean() for a, b in pairwise(film)])


@pytest.mark.parametrize("style", OFFERED, ids=lambda style: style.name)
def test_a_default_loop_moves_evenly_and_never_flickers(style):
    # A small figure of marks moves, but by less than a pixel of so small a film.
    options = cppn.Options(style=style.name, layout="full" if style.has_marks else "any")
    # Three frames in a row, at times all through a loop of a hundred. Marks cost more to draw.
    starts = np.linspace(0, 98, 4 if style.has_marks else 8).round()
    for genome in cppn.first_generation(1 if style.has_marks else 3, seed=7, options=options):
        loop = Loop(genome)
        before, now, after = film = np.array(
            [[loop.at(at / 100).draw(40, 40, 3) / 255 for at in starts + step] for step in range(3)]
        )
        assert max(np.abs(frame - before[0]).mean() for frame in now) > 0.012
        flashes = np.minimum(np.abs(now - before), np.abs(now - after))
        assert (flashes - np.abs(after - before) > 0.25).mean() < 0.004
        if style.name in ("mist", "gloss", "classic", "metal") and not genome.figure:
            steps = np.abs(np.diff(film, axis=0)).mean(axis=(2, 3, 4))
            assert steps.max() < 1.5 * steps.min()


@pytest.mark.parametrize("amount", [0.3, 1])
@pytest.mark.parametrize("kind", [kind for kind in KINDS if kind != "sway"])
def test_each_kind_leaves_the_still_moves_and_comes_back_without_a_jump(kind, amount):
    options = cppn.Options(style="metal", layout="full", symmetry="none")
    genome = cppn.with_motion(cppn.first_generation(1, seed=1, options=options)[0], [kind], amount)
    loop, still = Loop(genome), thumb(genome, 48)
    assert max(rms(loop.at(time).draw(48, 48) / 255, still) for time in (1e-5, 1 - 1e-5)) < 0.003
    assert rms(loop.at(0.4).draw(48, 48) / 255, still) > 0.03


def test_cycles_repeat_within_the_loop(picture):
    twice = replace(picture, motion=Motion((Movement("breathe", cycles=-2),)))
    assert rms(*(Loop(twice).at(time).draw(48, 48) / 255 for time in (0.1, 0.6))) < 0.002


def test_motion_is_saved_inherited_and_bred_alone(picture, tmp_path):
    parent = replace(
        picture, motion=Loop(picture).motion.including([Movement("spin", 1)]).at_tempo(128)
    )
    cppn.save(parent, tmp_path / "a.cppn")
    assert cppn.load(tmp_path / "a.cppn") == parent and parent.motion.beats == 12
    for child in cppn.breed([parent], 6, seed=1):
        assert (child.motion.get("spin"), child.motion.bpm) == (Movement("spin", 1), 128)
    children = cppn.breed([parent], 19, seed=1, options=cppn.Options(change="motion"))
    assert {replace(child, motion=None) for child in children} == {picture}
    assert len({child.motion for child in children}) > 17
    assert len({each.kind for child in children for each in child.motion.movements}) > 4


def test_a_kind_that_would_not_show_is_refused(picture):
    with pytest.raises(cppn.OptionError, match="light would not show"):
        cppn.with_motion(cppn.with_style(picture, "inks"), ["light"])


def test_a_morph_stalls_only_when_asked(first_grid):
    stops = [cppn.with_style(genome, "mist") for genome in first_grid[:3]]
    moving, held = (steps_of(frames(Morph(stops, hold=hold), 60)) for hold in (0, 0.4))
    assert moving.min() > 0.4 * moving.mean() and 0.25 < (held == 0).mean() < 0.45
