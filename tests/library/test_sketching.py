import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw
from scipy import ndimage

import cppn
import drawings
from cppn import Options
from cppn.cli import commands
from cppn.evolution.moves.pose import reposed_together
from cppn.motion import Loop
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.picking import mask_of
from drawings import dark, overlap, png, silhouette
from support import SHARED, needs_shared

BIRD = png(drawings.bird())


@pytest.fixture(scope="module")
def birds():
    return cppn.from_sketch(BIRD, 20, seed=1)


@pytest.mark.parametrize("image", [drawings.bird(), drawings.key(), drawings.word("Owl")])
def test_held_readings_overlap_a_drawing_and_have_no_islands_even_when_wider(image):
    grid = cppn.from_sketch(png(image), 8, seed=1, options=Options(outline="hold"))
    width, height = image.size
    assert min(overlap(silhouette(g, *image.size), dark(image)) for g in grid) > 0.98
    assert {genome.aspect for genome in grid} == {width / height}
    assert max(len(genome.nodes) for genome in grid) < 30
    near = ndimage.binary_dilation(np.pad(dark(image), ((0, 0), (width, width))), iterations=2)
    assert not (silhouette(grid[0], 3 * width, height) & ~near).any()


@pytest.fixture(scope="module")
def seascapes():
    return cppn.from_sketch(png(drawings.seascape()), 20, seed=1)


def agreeing(genome, image):
    """The share of the picture that has the drawing's colour."""
    difference = cppn.render(genome, *image.size).astype(int) - np.asarray(image.convert("RGB"))
    return (np.abs(difference).max(axis=2) < 8).mean()


def test_the_first_reading_of_blocks_is_the_drawing_and_each_is_a_part(seascapes):
    assert set(seascapes[0].palette.colors) == set(drawings.BLOCKS)
    assert agreeing(seascapes[0], drawings.seascape()) > 0.985
    assert {len(genome.parts) for genome in seascapes} == {4}
    assert len({tuple(part.genome.mode for part in genome.parts) for genome in seascapes}) > 15


def test_no_colour_of_a_logo_becomes_the_ground():
    logo = Image.new("RGBA", (300, 300))
    for turn, color in enumerate(("#10b050", "#1060e0", "#e02020", "#ffffff")):
        ImageDraw.Draw(logo).pieslice((20, 20, 280, 280), 90 * turn, 90 * turn + 90, color)
    first = cppn.render(cppn.from_sketch(png(logo), 2, seed=1)[0], 300, 300, alpha=True)
    assert (
        np.abs(first.astype(int) - np.asarray(logo))[np.asarray(logo)[..., 3] > 0] < 8
    ).mean() > 0.98
    assert overlap(first[..., 3] > 127, np.asarray(logo)[..., 3] > 127) > 0.98


def test_a_drawing_in_a_locked_palettes_colours_keeps_each_in_its_place():
    palette = cppn.Palette.even([*drawings.BLOCKS[::-1], "#ff00ff"])
    (first,) = cppn.from_sketch(png(drawings.seascape()), 1, options=Options(palette=palette))
    assert first.palette == palette and agreeing(first, drawings.seascape()) > 0.985


def masks_of(genome):
    paths = [(at,) for at, part in enumerate(genome.parts) if part.genome.outline]
    return np.array([mask_of(genome, path, Raster(120, 80)) > 0.5 for path in paths])


@pytest.mark.parametrize("outline", ["hold", "vary"])
def test_a_drawings_shapes_stay_in_their_places_as_it_breeds(seascapes, outline):
    genome, rng, drawn = seascapes[0], random.Random(1), masks_of(seascapes[0])
    for seed in range(5):
        options = Options(outline=outline, change="shape" if outline == "vary" else "both")
        parents = [genome, seascapes[seed + 1]] if seed % 2 else [genome]
        genome = rng.choice(cppn.breed(parents, 6, seed=seed, options=options))
    assert not all(part.genome.is_plain for part in genome.parts)
    alone = genome.but(parts=tuple(part for part in genome.parts if part.genome.outline))
    assert (masks_of(alone) != drawn).mean() <= (0 if outline == "hold" else 0.05)


def test_shapes_that_touch_bend_together(seascapes):
    def covered(genome):
        return cppn.render(genome.but(parts=genome.parts[1:]), 120, 80, 1, alpha=True)[..., 3] > 0

    bent = reposed_together(seascapes[0], random.Random(2), 1.3, is_free=True)
    assert 0.01 < (covered(bent) != covered(seascapes[0])).mean() < 0.3
    assert ndimage.label(covered(bent))[1] == 2  # the sun; and the island, still in the sea


def test_the_usual_motion_moves_no_shape(seascapes):
    for genome in seascapes[1:9:2]:
        frames = [draw(Loop(genome).at(time).tape(), Raster(120, 80, 1)) for time in (0, 0.4)]
        is_moving = (frames[0] != frames[1]).any(axis=2)
        assert is_moving.any()
        for part, mask in zip(genome.parts, masks_of(genome), strict=True):
            core = ndimage.binary_erosion(mask.reshape(80, 120))
            assert not (part.genome.is_plain and is_moving[core].any())


@needs_shared
def test_the_moon_of_a_stored_sketch_stays_round_as_it_moves():
    loop = Loop(cppn.load(SHARED / "faults/sea-and-moon.cppn"))
    moons = [
        draw(loop.at(time).tape(), Raster(100, 178))[:60, :, 1] > 150 for time in np.arange(8) / 8
    ]
    assert min(overlap(each, moons[0]) for each in moons) > 0.93


def test_a_photo_is_fitted():
    y, x = np.mgrid[-1:1:120j, -1:1:160j]
    light = 0.5 + 0.25 * np.sin(4 * x + 2 * y) + 0.22 * np.cos(5 * y - x * x)
    image = Image.fromarray((255 * light[..., None] * (1, 0.8, 0.6)).astype(np.uint8))
    best = cppn.from_sketch(png(image), 6, seed=1)[0]
    assert best.has_drawing and not (best.figure or best.parts)
    shown = cppn.render(best, 160, 120).mean(axis=2)
    assert np.corrcoef(shown.ravel(), light.ravel())[0, 1] > 0.7


@pytest.mark.parametrize("color", ["white", "black", (0, 0, 0, 0), "#c08040"])
def test_a_blank_sketch_says_so(tmp_path, color):
    Image.new("RGBA", (64, 48), color).save(tmp_path / "nothing.png")
    with pytest.raises(cppn.FormatError, match=r"nothing\.png: it is blank"):
        cppn.from_sketch(tmp_path / "nothing.png")


@pytest.mark.parametrize("size", [(1, 1), (2, 1), (3, 24), (9, 9), (900, 10)])
def test_any_picture_gives_readings_or_a_reason(size):
    noise = np.random.default_rng(size).integers(0, 256, (*size, 4), np.uint8)
    try:
        assert len(cppn.from_sketch(png(Image.fromarray(noise)), 1, seed=1)) == 1
    except cppn.FormatError as error:
        assert "blank" in str(error) or "8:1" in str(error)


def test_readings_are_varied_ordinary_and_repeatable(birds, tmp_path):
    assert len({genome.mode for genome in birds}) >= 14
    assert birds == cppn.from_sketch(BIRD, 20, seed=1) != cppn.from_sketch(BIRD, 20, seed=2)
    cppn.save(birds[-1], tmp_path / "a.cppn")
    assert cppn.load(tmp_path / "a.cppn") == birds[-1]


@pytest.mark.parametrize("source", [BIRD, png(drawings.seascape())], ids=["shape", "blocks"])
@pytest.mark.parametrize("layout", ["full", "figure"])
def test_readings_obey_the_options(source, layout):
    palette = cppn.Palette.even(["#0b1d3a", "#e8dcc4", "#d1495b"])
    options = Options(style="inks", layout=layout, palette=palette)
    for genome in cppn.from_sketch(source, 3, seed=1, options=options):
        assert (genome.mode, genome.palette) == ("inks", palette)
        is_clear = cppn.render(genome, 40, 30, alpha=True)[..., 3] == 0
        assert genome.has_drawing and {each.mode for each in genome.family} == {"inks"}
        assert layout == "full" or is_clear[0].all()
        assert layout == "figure" or masks_of(genome).any(axis=0).all()


def test_fitting_reports_progress_and_can_be_cancelled():
    steps, cancel = [], threading.Event()
    cppn.from_sketch(BIRD, 2, progress=steps.append)
    assert steps == sorted(steps) and len(steps) > 1 and steps[-1] == pytest.approx(1)
    with pytest.raises(cppn.Cancelled):
        cppn.from_sketch(BIRD, progress=lambda _: cancel.set(), cancel=cancel)


def test_a_pulled_pose_outlasts_breeding(birds):
    parent = cppn.pulled(birds[0], -1 - 0.3j, -1.1 - 0.6j)
    for child in cppn.breed([parent], 4, seed=1):
        assert replace(child, pulls=child.pulls[:1]).pulls == parent.pulls


def test_the_command_starts_from_a_sketch(tmp_path):
    (tmp_path / "bird.png").write_bytes(BIRD)
    arguments = ["--sketch", tmp_path / "bird.png", "--count", "3", "--generations", "2"]
    result = CliRunner().invoke(commands, ["evolve", "-o", *map(str, [tmp_path, *arguments])])
    assert "Read as a shape" in result.output
    assert [cppn.load(path).has_drawing for path in tmp_path.glob("*.cppn")] == [True] * 4


def test_a_blend_keeps_the_nearer_drawing_whole(birds, seascapes):
    assert (masks_of(cppn.blended(seascapes[2], birds[0], 0.4)) == masks_of(seascapes[2])).all()
    child = cppn.breed([birds[0]], 1, seed=1, options=Options(outline="free", change="shape"))[0]
    assert cppn.blended(child, cppn.breed([child], 1, seed=2)[0], 0.4).outline == birds[0].outline


@pytest.mark.parametrize("style", ["brush", "scales", "glass", "engraving", "paper"])
def test_a_shape_in_any_style_keeps_its_ink_and_takes_none_from_the_ground(style):
    palette = cppn.Palette.even(drawings.BLOCKS[1:])
    image = Image.new("RGB", (200, 200), drawings.BLOCKS[3])
    ImageDraw.Draw(image).rectangle((10, 10, 150, 190), drawings.BLOCKS[1])
    ImageDraw.Draw(image).rectangle((160, 10, 190, 190), drawings.BLOCKS[2])
    first = cppn.from_sketch(png(image), 1, seed=1, options=Options(palette=palette))[0]
    pixels = cppn.render(cppn.with_style(first, style), 200, 200, alpha=True)[20:180, 20:140]
    is_orange = pixels[..., 0].astype(int) - pixels[..., 2] > 60
    assert pixels[..., 3].min() == 255 and is_orange.mean() > 0.2


def test_a_plain_drawing_floats_as_one_and_says_why_it_makes_no_edition(seascapes):
    first, later = (Loop(seascapes[0]).at(time).draw(240, 160, 1) for time in (0, 0.5))
    shifts = [
        (np.roll(first, step, axis=1) == later).all(axis=2)[:, 12:].mean() for step in range(12)
    ]
    assert shifts[0] < 0.98 < max(shifts)
    with pytest.raises(cppn.OptionError, match="plain or held"):
        cppn.edition(seascapes[0], 3)


def test_an_edition_keeps_every_shape_as_it_was_drawn(seascapes):
    for each in cppn.edition(seascapes[2], 4, seed=1):
        assert each != seascapes[2] and (masks_of(each) == masks_of(seascapes[2])).all()
