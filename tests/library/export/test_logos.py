import threading
from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely
from scipy import ndimage

import cppn
from cppn.export import Job, Print, export_picture
from cppn.export.logo import Logo
from cppn.export.logos import traced
from cppn.maths.polygons import polygons_in
from cppn.model.outline import Outline, straight_loop
from cppn.vectors.areas import flattened
from cppn.vectors.logos.cleaning import Cleaner
from cppn.vectors.logos.fitting import fitted
from cppn.vectors.logos.stacking import Stack
from curves import drawn
from outlines import bars
from plotting import LEAF, STAR, shaped, widest_difference
from support import plain


def size_of(**settings):
    return Print(millimetres=(100, 100), content="logo", logo=Logo(**settings))


@cache
def leaf(**settings):
    return traced(shaped(LEAF, 2), size_of(**settings))


def test_a_leaf_has_few_nodes_and_a_whole_leaf_lies_under_them():
    lowest, *others = leaf().artwork.layers
    ((ring,),) = lowest.coats
    assert len(ring) // 3 <= 4 and leaf().nodes < 130 and len(others) == 3


def test_a_stars_corners_stay_sharp_and_its_sides_straight():
    ((ring,),) = traced(shaped(STAR, 5), size_of(fit=False)).artwork.layers[0].coats
    corners = 1000 * (np.array(STAR.loops[0][::3]) + 1 + 1j)
    assert len(ring) == 31 and np.abs(ring[::3, None] - corners).min(axis=0).max() < 4
    assert (ring[1::3] == ring[:-1:3]).all() and (ring[2::3] == ring[3::3]).all()


@pytest.mark.parametrize("name", ["a.svg", "a.pdf"])
def test_the_artboard_fits_the_mark_and_no_seam_shows(tmp_path, name):
    export_picture(shaped(LEAF, 2), tmp_path / name, size_of())
    pixels = drawn(tmp_path / name, 270)
    is_inked = pixels[..., 3] > 250 if name == "a.svg" else pixels[..., :3].min(axis=2) < 240
    rows, columns = ndimage.find_objects(is_inked.astype(int))[0]
    assert len(pixels) == pytest.approx(500, abs=3) and leaf().millimetres[1] == pytest.approx(100)
    assert max(rows.start, columns.start, 500 - rows.stop, 270 - columns.stop) <= 3
    assert (ndimage.binary_fill_holes(is_inked) == is_inked).all()


def test_clear_space_is_a_share_of_the_mark():
    rows, _ = ndimage.find_objects(
        (leaf(one_color=True, least=2, margin=0.25).preview(300)[..., 3] > 0).astype(int)
    )[0]
    assert (rows.start, rows.stop) == pytest.approx((50, 250), abs=1.5)


def test_a_logo_is_its_picture_even_where_shapes_touch_at_their_corners():
    genome = plain("blocks", "figure", seed=10)
    assert widest_difference(traced(genome, size_of(fit=False)), genome) < 1


def test_the_usual_least_feature_spares_a_small_title():
    block = Outline.around([straight_loop([-0.8 - 0.3j, 0.8 - 0.3j, 0.8 + 0.3j, -0.8 + 0.3j])])
    genome = cppn.with_title(shaped(block, 5), bars(5), seed=1)
    *others, title = genome.parts
    genome = genome.but(parts=(*others, replace(title, size=title.size / 4)))
    layers = traced(genome, size_of(fit=False)).artwork.layers
    rings = [ring for layer in layers for coat in layer.coats for ring in coat]
    assert sum(np.ptp(ring.real) == pytest.approx(10, abs=2) for ring in rings) >= 5


def test_a_side_that_dips_behind_another_shape_stays_straight():
    wall = shapely.box(0, 0, 100, 60) - shapely.box(40, 59.4, 60, 60)
    door = shapely.box(40, 30, 60, 60)
    stack = Stack(2, door, Cleaner(2, 0.1, None))
    stack.lay_under(1, wall - door, wall)
    ((ring,),) = fitted([stack.shapes[1]], 0.4, None)
    assert len(ring) == 4
    assert np.abs(ring.imag[ring.imag > 50] - 60).max() < 0.05


def test_a_translucent_ink_that_is_printed_twice_has_two_coats():
    palette = cppn.Palette.even(["#101840", "#35589c", "#9fb4dc", "#ffffff"])
    genome = plain("overprint", "figure", seed=10).but(palette=palette)
    logo = traced(genome, size_of(fit=False, least=0.5))
    assert sorted(len(each.coats) for each in logo.artwork.layers) == [1, 2]
    assert widest_difference(logo, genome) < 1


def test_a_wider_least_feature_takes_stripes_from_a_band_and_leaves_its_edge_smooth():
    def stripes(logo):
        return ndimage.label(logo.preview(500)[:110] @ (1, 1, 1, -3) < -600)[1]

    assert stripes(leaf()) > 2 and stripes(leaf(least=3)) == 0
    tips = [
        ring
        for ink in leaf(least=3).artwork.layers
        for ring in ink.coats[0]
        if ring.imag.max() < 500
    ]
    assert [len(ring) // 3 <= 6 for ring in tips] == [True]


def test_a_patch_runs_on_whole_under_the_lines_that_cross_it():
    logo = traced(plain("lines", "figure", seed=4), size_of())
    patch = logo.artwork.layers[0]
    color = (*bytes.fromhex(patch.color[1:]), 255)
    assert ndimage.label((logo.preview(500) == color).all(axis=2))[1] > 1
    assert [len(ring) // 3 < 15 for ring in patch.coats[0]] == [True]


def test_a_wide_mark_is_fitted_whole_into_a_square():
    bar = Outline.around([straight_loop([-2 - 0.5j, 2 - 0.5j, 2 + 0.5j, -2 + 0.5j])])
    logo = traced(shaped(bar, 1, "overprint").but(aspect=2.5), size_of())
    assert logo.millimetres == pytest.approx((100, 25), abs=0.3)


def test_one_colour_has_gaps_of_the_least_width_where_colours_met():
    logo = leaf(one_color=True, least=2, margin=0.25)
    (_,), is_inked = logo.artwork.layers, logo.preview(500)[..., 3] > 127
    pieces, count = ndimage.label(is_inked)
    largest = pieces == np.bincount(pieces[is_inked]).argmax()
    gap = ndimage.distance_transform_edt(~largest)[is_inked & ~largest].min() / 5
    assert count > 4 and gap == pytest.approx(2, abs=0.4)


def test_splinters_go_and_corners_stay():
    wedge = shapely.Polygon([(0, 0), (40, 8), (40, -8)])
    littered = wedge | shapely.box(40, 0, 50, 0.3) | shapely.box(60, 0, 60.8, 0.8)
    (left,) = polygons_in(
        Cleaner(1, 0.05, None).silhouette(littered - shapely.box(30, -4, 30.4, 4))
    )
    assert shapely.hausdorff_distance(left.boundary, wedge.boundary) < 0.3


def test_shapes_that_share_an_edge_share_its_curves():
    egg = shapely.affinity.scale(shapely.Point(0, 0).buffer(30, 64), 1, 1.7)
    (lower,), (upper,) = fitted([egg, egg & shapely.box(-7, 11, 99, 99)], 0.3, None)
    edge, points = flattened([np.append(r[0, 0], r[:, 1:]) for r in (lower, upper)], 1e-4)
    points = points[(points.real > -6) & (points.imag > 12)]
    apart = shapely.linestrings(edge.real, edge.imag).distance(
        shapely.points(points.real, points.imag)
    )
    assert len(apart) > 50 and apart.max() < 0.001


def test_a_logo_with_nothing_left_is_refused_and_a_cancelled_one_leaves_nothing(tmp_path):
    with pytest.raises(cppn.OptionError, match="nothing in this picture is 120 mm wide"):
        export_picture(shaped(LEAF, 2), tmp_path / "a.svg", size_of(least=120))
    cancel = threading.Event()
    job = Job(progress=lambda _: cancel.set(), cancel=cancel)
    with pytest.raises(cppn.Cancelled):
        export_picture(shaped(LEAF, 1), tmp_path / "a.svg", size_of(), job=job)
    assert not list(tmp_path.iterdir())
