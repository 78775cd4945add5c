import cmath
import random
from dataclasses import replace

import numpy as np
import pytest
from hypothesis import given, settings

import cppn
from cppn import Genome, Node, Options, Region
from cppn.evolution.regions import region_about
from cppn.maths import Phasor
from cppn.model.form import MOST_PATCHES, MOST_PULLS
from cppn.model.repeating import motif_radius
from cppn.model.twins import mapped, motif_frames
from cppn.model.view import half_size
from cppn.model.wallpaper import GROUPS
from cppn.rendering.picture import plane_at
from support import agreement, distance, odd_genomes, reference_bytes

SPOT = Genome(
    (
        Node("spot", "bump", {"x": 16, "y": 16j, "bias": -6.4}),
        Node("sum", "identity", {"spot": 0.5, "x": 0.1, "y": 0.1, "bias": 0.3}),
    ),
    ("sum",),
    "gray",
)
AROUND_THE_SPOT = Region(0.6, 0.4, 0.8, 0.6)


def grey(genome):
    return cppn.render(genome, 100, 100)[..., 0].astype(int)


def test_a_pulled_feature_follows_the_pointer_and_far_parts_stay():
    before, after = grey(SPOT), grey(cppn.pulled(SPOT, 0.4, 0.6 + 0.2j))
    assert (
        np.abs(np.subtract(np.unravel_index(after.argmax(), after.shape), (59.5, 79.5))).max() < 1
    )
    assert np.abs(before[:, :20] - after[:, :20]).max() <= 1


@pytest.mark.parametrize("touch", ["pull", "erase"])
def test_touching_keeps_a_symmetry(touch):
    for genome in cppn.first_generation(
        3, seed=1, options=Options(symmetry="4-mirror", layout="full")
    ):
        touched = (
            cppn.pulled(genome, 0.3 + 0.1j, 0.6 + 0.2j)
            if touch == "pull"
            else cppn.erased(genome, AROUND_THE_SPOT)
        )
        pixels = cppn.render(touched, 98, 98)
        assert agreement(pixels, cppn.render(genome, 98, 98)) < 0.995
        assert agreement(pixels, pixels[:, ::-1]) > 0.99
        assert agreement(pixels, np.rot90(pixels), 2) > 0.96


def test_erasing_leaves_what_would_have_been_there():
    without = Genome(
        (Node("sum", "identity", {"x": 0.1, "y": 0.1, "bias": 0.3}),), ("sum",), "gray"
    )
    assert np.abs(grey(cppn.erased(SPOT, AROUND_THE_SPOT)) - grey(without)).max() <= 1


STREAKS = {
    "fading": ([Node("streak", "bump", {"x": 2 + 30j, "y": 2 - 30j})], 0j),
    "a ring": ([Node("streak", "gaussian", {"d": 50, "bias": -30})], 0.6),
    "winding, and missed": (
        [Node("bend", "sin", {"x": 4}), Node("streak", "gaussian", {"y": 40, "bend": 12})],
        0.04j,
    ),
}


def streaked(nodes, height=0.5):
    weights = {"streak": height, "x": 0.1, "y": 0.1, "bias": 0.3}
    return Genome((*nodes, Node("sum", "identity", weights)), ("sum",), "gray")


@pytest.mark.parametrize("name", STREAKS)
@pytest.mark.parametrize("height", [0.5, -0.1])
def test_a_streak_is_erased_from_end_to_end(name, height, tmp_path):
    nodes, at = STREAKS[name]
    genome, without = streaked(nodes, height), grey(streaked(nodes, 0))
    region = region_about(genome, at, 0.12)
    cppn.save(cppn.erased(genome, region), tmp_path / "a.cppn")
    assert np.abs(grey(cppn.load(tmp_path / "a.cppn")) - without).max() <= 4
    assert np.abs(grey(cppn.erased(genome, region, whole=False)) - without).max() > 15


def test_a_streak_of_ink_goes_and_its_neighbour_stays():
    (genome,) = cppn.first_generation(1, seed=1, options=Options(style="inks", layout="full"))
    nodes = (
        Node("upper", "bump", {"x": 1.2, "y": 25j, "bias": 10j}),
        Node("lower", "bump", {"x": 1.2, "y": 25j, "bias": -10j}),
        Node("sum", "identity", {"upper": 4, "lower": 4, "bias": -2}),
        Node("none", "identity", {"bias": -3}),
    )
    genome = Genome(nodes, ("sum", "none", "none"), "inks", palette=genome.palette)
    before, after = grey(genome), grey(cppn.erased(genome, region_about(genome, -0.4j, 0.12)))
    assert np.ptp(before[:50]) > 20 and np.ptp(after[:50]) == 0
    assert np.array_equal(before[50:], after[50:])


def test_touched_pictures_are_stored_and_drawn_as_the_reference_has_them(first_grid, tmp_path):
    for genome in first_grid[:6]:
        genome = cppn.erased(cppn.pulled(genome, 0.1, 0.4j), AROUND_THE_SPOT)
        genome = cppn.erased(genome, Region(0.45, 0.45, 0.7, 0.7))
        cppn.save(genome, tmp_path / "a.cppn")
        assert cppn.load(tmp_path / "a.cppn") == genome
        assert agreement(cppn.render(genome, 64, 64), reference_bytes(genome, 64, 64)) > 0.97


def test_repeated_use_piles_nothing_up():
    rng, genome = random.Random(1), SPOT
    for _ in range(3 * MOST_PULLS):
        start = complex(rng.uniform(-1, 1), rng.uniform(-1, 1))
        genome = cppn.erased(cppn.pulled(genome, start, start + 0.001), AROUND_THE_SPOT)
    assert genome.nodes == SPOT.nodes and len(genome.pulls) == MOST_PULLS
    assert len(genome.patches) < 4
    with pytest.raises(cppn.GenomeError, match="too many erasures"):
        for index in range(MOST_PATCHES):
            region = Region(index / 160, 0, index / 160 + 0.005, 0.005)
            genome = cppn.erased(genome, region, whole=False)


def test_a_blend_runs_smoothly_from_one_picture_to_its_kin(first_grid):
    for first in first_grid[:5]:
        second = cppn.breed(
            [first], 4, seed=1, options=Options(change="shape", symmetry=first.symmetry.name)
        )[-1]
        apart = distance(first, second)
        assert [cppn.blended(first, second, end) for end in (0, 1)] == [first, second]
        assert distance(cppn.blended(first, second, 0.002), first) < 0.4 * apart
        assert distance(cppn.blended(first, second, 0.998), second) < 0.4 * apart
        middle = cppn.blended(first, second, 0.5)
        assert min(distance(middle, first), distance(middle, second)) > 0.1 * apart
        assert len(middle.by_id.keys() & first.by_id.keys()) == len(first.nodes)


def test_blending_again_and_again_stays_small(first_grid):
    genome = first_grid[0]
    for other in first_grid[1:12]:
        genome = cppn.blended(genome, other, 0.45)
    assert len(genome.nodes) <= 64 and len(cppn.breed([genome], 2, seed=1)) == 2


@settings(max_examples=15)
@given(odd_genomes(), odd_genomes())
def test_any_genome_is_touched_and_blended_or_refused_with_a_reason(first, second):
    for change in (
        lambda: cppn.pulled(first, 0.1, 0.3j),
        lambda: cppn.erased(first, AROUND_THE_SPOT),
        lambda: cppn.blended(first, second, 0.3),
    ):
        try:
            assert cppn.render(change(), 5, 4).shape == (4, 5, 3)
        except cppn.GenomeError as error:
            assert "finite" in str(error) or "range" in str(error)


def test_an_erasure_fades_in_over_a_blend():
    plain = cppn.erased(SPOT, AROUND_THE_SPOT)
    peaks = [grey(cppn.blended(SPOT, plain, share))[50, 70] for share in (0.1, 0.49, 0.51, 0.9)]
    assert peaks[0] - 30 > peaks[1] >= peaks[2] > peaks[3] + 30 and peaks[1] - peaks[2] < 6


@pytest.mark.parametrize("pattern", ["p1", "half-drop", "pgg", "cm", "p4g", "p3", "p6m"])
def test_a_short_pull_never_carries_a_motif_off(pattern):
    options = Options(symmetry=pattern, layout="figure", style="inks")
    (genome,), rng = cppn.first_generation(1, seed=2, options=options), random.Random(1)
    genome = genome.but(symmetry=replace(genome.symmetry, twist=0))  # which stretches a step
    group, half = genome.symmetry.group, half_size(genome.aspect)
    for _ in range(60):
        start = complex(rng.uniform(-1, 1), rng.uniform(-1, 1))
        step = cmath.rect(0.1, rng.uniform(0, 7))
        (pull,) = cppn.pulled(genome, start, start + step).pulls
        in_the_motif = abs(step) / motif_radius(group, half) * genome.symmetry.folds
        assert abs(complex(pull.dx, pull.dy)) <= 1.001 * in_the_motif


@pytest.mark.parametrize("pattern", GROUPS)
def test_a_pull_on_a_motif_brings_what_was_at_its_start(pattern):
    options = Options(symmetry=pattern, layout="figure", style="inks")
    (genome,) = cppn.first_generation(1, seed=2, options=options)
    for frame in motif_frames(genome.symmetry.group, half_size(genome.aspect)):
        start, end = (complex(mapped(frame, each)) for each in (0.3 + 0.1j, 0.5 - 0.2j))
        before = plane_at(genome, Phasor(start.real, start.imag))
        after = plane_at(cppn.pulled(genome, start, end), Phasor(end.real, end.imag))
        assert after[:2] == pytest.approx(before[:2], abs=1e-6)
