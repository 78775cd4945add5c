import numpy as np
import pytest
import shapely

from cppn.maths.curve_fitting import fit_loop
from cppn.model.outline import Outline, curves_of

CIRCLE = np.exp(2j * np.pi * np.arange(720) / 720)


def ring_of(shape):
    return shapely.get_coordinates(shape.exterior) @ (1, 1j)


def kinks(loop):
    curves = curves_of(loop)
    arriving = np.roll(curves[:, 3] - curves[:, 2], 1)
    return np.abs(np.angle((curves[:, 1] - curves[:, 0]) / arriving))


def are_straight(loop):
    curves = curves_of(loop)
    return np.abs(curves[:, 1] - (2 * curves[:, 0] + curves[:, 3]) / 3) < 1e-9


def miss(loop, ring):
    (drawn,) = Outline((tuple(loop),)).polygons(60)
    lines = [shapely.linearrings(each.real, each.imag) for each in (drawn, ring)]
    return shapely.hausdorff_distance(*lines)


def test_a_noisy_circle_is_a_few_smooth_curves():
    noise = np.random.default_rng(1).uniform(-0.2, 0.2, len(CIRCLE))
    loop = fit_loop((100 + noise) * CIRCLE, 0.5)
    assert len(loop) <= 3 * 5 and kinks(loop).max() < 1e-6 and miss(loop, 100 * CIRCLE) < 0.15


@pytest.mark.parametrize("turn", [0, 0.03, 0.7])
def test_corners_that_were_rounded_off_are_rebuilt_between_straight_sides(turn):
    corners = np.array([0, 90, 90 + 40j, 50 + 44j, 30 + 120j, 40j]) * np.exp(1j * turn)
    polygon = shapely.Polygon(corners[:, None].view(float))
    loop = fit_loop(ring_of(polygon.buffer(-0.6).buffer(1.2).buffer(-0.6)), 0.4)
    assert len(loop) == 3 * len(corners) and are_straight(loop).all()
    assert np.abs(loop[::3, None] - corners).min(axis=0).max() < 0.1


def test_straight_sides_run_into_round_corners_without_a_kink():
    ring = ring_of(shapely.box(0, 0, 200, 120).buffer(25, quad_segs=40))
    loop = fit_loop(ring, 0.3)
    assert are_straight(loop).sum() == 4 and kinks(loop).max() < 1e-4 and miss(loop, ring) < 0.3


@pytest.mark.parametrize("seed", range(12))
def test_any_ring_is_followed_within_about_the_tolerance(seed):
    rng = np.random.default_rng(seed)
    waves = [rng.normal(0, 14 / n) * (CIRCLE**n * 1j ** rng.uniform(0, 4)) for n in range(2, 14)]
    ring = (100 + sum(waves).real) * CIRCLE
    ring = ring.real.clip(-70, None) + 1j * ring.imag
    loop = fit_loop(ring, 0.25)
    assert miss(loop, ring) < 0.4 and len(loop) < 3 * 45


@pytest.mark.parametrize("points", [[0, 1], [0, 1e-3, 1e-3j], [0, 0, 5, 5, 5j, 0]])
def test_a_ring_of_hardly_any_size_or_points_still_gives_curves(points):
    loop = fit_loop(points, 1)
    assert len(loop) % 3 == 0 and np.abs(loop).max() < 1.5 * np.abs(points).max()


def test_a_ring_of_no_length_gives_none():
    assert len(fit_loop([], 1)) == len(fit_loop([2j, 2j], 1)) == 0


@pytest.mark.parametrize("width", [2, 3, 4, 5, 7])
def test_a_thin_bar_keeps_its_length_and_its_breadth(width):
    ring = ring_of(shapely.box(0, 0, width, 360))
    loop = fit_loop(ring, 0.9)
    (drawn,) = Outline((tuple(loop),)).polygons(60)
    area = shapely.Polygon(drawn[:, None].view(float)).area
    assert miss(loop, ring) < 1.5 and area == pytest.approx(360 * width, rel=0.03)
