"""Drawn shapes and titles, as sheets, stencils and solids."""

from dataclasses import replace
from functools import cache

import numpy as np
import pytest
import shapely
from PIL import Image

import cppn
from cppn.evolution.conforming import nearest_for
from cppn.export import Cut, Print, export_picture
from cppn.export.sheets import cut_out
from cppn.media import RELIEF, SOLID
from cppn.model.form import NOWHERE
from cppn.model.outline import Outline, straight_loop
from cppn.rendering import Raster
from cppn.rendering.scene.picking import mask_of
from workpieces import faults_of, narrowest, read_solid

SIDE = 200


def square(middle, side):
    return straight_loop(middle + side / 2 * np.array([-1 - 1j, 1 - 1j, 1 + 1j, -1 + 1j]))


@cache
def picture(style):
    options = cppn.Options(style=style, layout="full")
    return cppn.first_generation(1, seed=3, options=options)[0].but(aspect=1)


def titled(host, counter=0.3, halo=0.0):
    """With three square letters, each of which has a counter."""
    loops = [square(1.5 * place, side) for place in range(3) for side in (1, counter)]
    genome = cppn.with_title(host, Outline.around(loops, even_odd=True), seed=1)
    return genome.but(parts=(replace(genome.parts[0], halo=halo),))


def bare():
    return picture("inks").but(figure=NOWHERE)


def letters_in(genome):
    """In millimetres, on a sheet of SIDE."""
    mask = np.asarray(mask_of(genome, (0,), Raster(SIDE, SIDE))).reshape(SIDE, SIDE) > 0.5
    rows, columns = np.nonzero(mask)
    return shapely.union_all(shapely.box(columns, rows, columns + 1, rows + 1))


def cut(genome, **settings):
    piece = cut_out(genome, Print(millimetres=(SIDE, SIDE), cut=Cut(**settings)))
    sheets = [shapely.box(0, 0, SIDE, SIDE) - each.holes for each in piece.sheets]
    least = settings.get("least", Cut().least)
    assert all(each.geom_type == "Polygon" and narrowest(each, least) >= least for each in sheets)
    return piece, sheets


def heights_at(mesh, points):
    """Of the upward faces over these points of the picture."""
    tops = mesh.triangles[mesh.face_normals[:, 2] > 0.01]
    faces = shapely.STRtree(shapely.polygons(tops[..., :2] * (1, -1) + (0, SIDE)))
    return tops[faces.query(points, "intersects"), :, 2].mean(axis=1)


@pytest.mark.parametrize("style", ["paper", "relief", None])
def test_a_plain_title_is_one_level_above_all_else_in_a_solid(style, tmp_path):
    genome = titled(picture(style) if style else bare())
    assert nearest_for(genome, SOLID) == genome
    export_picture(genome, tmp_path / "a.stl", Print(millimetres=(SIDE, SIDE), cut=Cut(rise=10)))
    mesh, letters = read_solid(tmp_path / "a.stl"), letters_in(genome)
    assert faults_of(mesh) == []
    assert heights_at(mesh, letters.buffer(-2)) == pytest.approx(12, abs=0.1)
    assert heights_at(mesh, letters.buffer(20) - letters.buffer(18)).max() < 11.3


def test_a_plain_title_is_level_in_height_and_normal_maps(tmp_path):
    genome = titled(picture("relief"))
    rows, columns = np.indices((SIDE, SIDE)) + 0.5
    within = shapely.contains_xy(letters_in(genome).buffer(-4), columns, rows)
    for content, level in ("height", 65535), ("normal", (128, 128, 255)):
        export_picture(genome, tmp_path / f"{content}.png", Print(SIDE, SIDE, content=content))
        pixels = np.array(Image.open(tmp_path / f"{content}.png")).astype(int)
        assert within.any() and np.abs(pixels[within] - level).max() <= 1
    around = ~shapely.contains_xy(letters_in(genome).buffer(2), columns, rows)
    assert np.array(Image.open(tmp_path / "height.png"))[around].max() < 0.7 * 65535


@pytest.mark.parametrize("medium", [SOLID, RELIEF])
def test_the_nearest_picture_leaves_a_plain_part_plain(medium):
    genome = titled(picture("glass"))
    nearest = nearest_for(genome, medium)
    assert nearest.mode != "glass" and nearest.parts[0].genome.is_plain


@pytest.mark.parametrize("across", [0.8, 1.5])
@pytest.mark.parametrize("style", ["paper", None])
def test_counters_of_about_the_least_width_are_bridged(style, across):
    genome = titled(picture(style) if style else bare(), counter=0.15)
    letters = shapely.get_parts(letters_in(genome))
    width = 0.15 * np.sqrt(letters[0].envelope.area)
    piece, sheets = cut(genome, least=width / across)
    pierced = sheets[1 if style else 0]
    assert all(pierced.contains(each.envelope.centroid) for each in letters)
    assert all((each & pierced).area < 0.3 * each.area for each in letters)
    assert "too small" not in piece.summary


def test_a_halo_is_a_sheet_in_front_of_its_title_and_a_level_beneath_it(tmp_path):
    genome, letters = titled(picture("paper"), halo=0.1), letters_in(titled(picture("paper")))
    halo, (_, sheets) = letters_in(genome) - letters, cut(genome)
    assert (sheets[1] & letters).area < 0.2 * letters.area
    assert (sheets[1] & halo).area > 0.8 * halo.area
    assert (sheets[2] & halo).area < 0.3 * halo.area
    export_picture(genome, tmp_path / "a.stl", Print(millimetres=(SIDE, SIDE)))
    mesh = read_solid(tmp_path / "a.stl")
    (low,), (high,) = (set(heights_at(mesh, each.buffer(-1))) for each in (halo, letters))
    assert heights_at(mesh, letters.buffer(20) - letters.buffer(18)).max() < low < high


def test_the_summary_says_when_lettering_is_too_small():
    piece, _ = cut(titled(bare(), counter=0.08), least=6)
    assert "too small for the least width" in piece.summary


@pytest.mark.parametrize("sheets", [4, None])
def test_each_shape_of_a_drawn_scene_survives_in_paper(sheets, tmp_path):
    image = Image.new("RGB", (400, 400), "#e8d8a0")
    boxes = {"#184878": (0, 280, 400, 400), "#c03020": (80, 100, 160, 320)}
    boxes["#208040"] = (270, 60, 330, 120)
    for color, box in boxes.items():
        image.paste(color, box)
    image.save(tmp_path / "scene.png")
    options = cppn.Options(style="paper")
    genome = cppn.from_sketch(tmp_path / "scene.png", 1, seed=1, options=options)[0]
    shown = cut(genome, sheets=sheets)[0].preview(400).astype(int)
    for left, top, right, bottom, channel in (
        (200, 300, 360, 360, 2),
        (90, 110, 150, 310, 0),
        (280, 70, 320, 110, 1),
    ):
        patch = shown[top:bottom, left:right]
        assert (patch.argmax(axis=2) == channel).mean() > 0.98
    red, green, _ = np.moveaxis(shown[110:310, 90:150], 2, 0)
    assert (green < 0.75 * red).all()  # no sky lies across the tower
