from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings

import cppn
from cppn import Genome, Node
from cppn.gallery import starters
from cppn.motion import Loop, Morph
from support import odd_genomes, rms, synthetic, thumb

NO_PERIODIC_NODE = Genome((Node("a", "tanh", {"x": 2, "d": 1}),), ("a",), "gray")


def frames(motion, count):
    return [motion.at(index / count).draw(48, 48) / 255 for index in range(count)]


@pytest.mark.parametrize("count", [12, 60])
def test_loops_start_at_the_still_move_and_have_no_seam(count):
    for genome in [*starters().values(), NO_PERIODIC_NODE, synthetic(40, 1, "hsb", 0)]:
        film = frames(Loop(genome), count)
        steps = [rms(a, b) for a, b in pairwise(film)]
        assert rms(film[0], thumb(genome, 48)) == 0
        assert max(rms(film[0], frame) for frame in film) > 0.04
        assert rms(film[-1], film[0]) <= 1.2 * max(steps)


def test_a_loop_keeps_symmetry():
    genome = cppn.first_generation(1, seed=1, options=cppn.Options(symmetry="mirror"))[0]
    frame = Loop(genome).at(0.3).draw(40, 40)
    assert np.array_equal(frame, frame[:, ::-1])


def test_morphs_visit_each_picture_smoothly(first_grid):
    stops = [first_grid[0], cppn.breed(first_grid[:1], 4, seed=1)[-1], first_grid[1]]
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


@settings(max_examples=40)
@given(odd_genomes(), odd_genomes())
def test_any_genomes_move(first, second):
    for motion in (Loop(first), Morph([first, second])):
        assert motion.at(0.3).draw(5, 4).shape == (4, 5, 3)
