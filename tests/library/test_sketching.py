import random
import threading
from dataclasses import replace

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image, ImageDraw, ImageOps
from scipy import ndimage

import cppn
import drawings
from cppn import Options
from cppn.cli import commands
from cppn.sketching import read_sketch
from drawings import dark, overlap, png, silhouette
from support import SHARED, needs_shared, rms

BIRD = png(drawings.bird())


@pytest.fixture(scope="module")
def birds():
    return cppn.from_sketch(BIRD, 20, seed=1)


@pytest.mark.parametrize("image", [drawings.bird(), drawings.key(), drawings.word("Owl")])
def test_readings_overlap_a_silhouette_and_have_no_islands_even_when_wider(image):
    grid, (width, height) = cppn.from_sketch(png(image), 8, seed=1), image.size
    assert np.median([overlap(silhouette(g, *image.size), dark(image)) for g in grid]) > 0.9
    assert {genome.aspect for genome in grid} == {width / height}
    near = ndimage.binary_dilation(np.pad(dark(image), ((0, 0), (width, width))), iterations=6)
    assert not (silhouette(grid[0], 3 * width, height) & ~near).any()


@pytest.mark.parametrize(
    "image",
    [
        drawings.bird("white", "black"),
        drawings.bird("white", (255, 255, 255, 0), "RGBA"),
        drawings.bird("#f4d040", "#e8f0ff"),
        drawings.bird().convert("P"),
        drawings.bird().convert("1", dither=None),
    ],
)
def test_a_shape_is_the_same_in_any_ink_on_any_ground(image):
    sketch = read_sketch(png(image))
    assert overlap(sketch.shape, read_sketch(BIRD).shape) > 0.97 and sketch.tone is None


def test_a_pen_outline_with_a_gap_on_shaded_paper_is_filled_in():
    sketch = read_sketch(png(drawings.house_in_pen()))
    assert overlap(sketch.shape, read_sketch(png(drawings.house_in_pen(filled=True))).shape) > 0.95
    assert "outline" in sketch.description


def test_blocks_give_the_composition_and_the_palette():
    image = drawings.seascape()
    best = cppn.from_sketch(png(image), 10, seed=1)[0]
    assert set(best.palette.colors) == set(drawings.BLOCKS) and best.figure is None
    assert rms(cppn.render(best, 48, 32, 4) / 255, np.asarray(image.resize((48, 32))) / 255) < 0.17


@needs_shared
def test_the_shared_sketches_are_read_for_what_they_are():
    found = {path.name[:3]: read_sketch(path) for path in SHARED.glob("sketches/*")}
    assert found["cat"].is_mirrored and found["hea"].is_mirrored and found["fis"].is_outline
    assert found["lan"].is_flat and found["lan"].shape is None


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
        assert bool(genome.figure) == (layout == "figure") and genome.has_drawing


def test_fitting_reports_progress_and_can_be_cancelled():
    steps, cancel = [], threading.Event()
    cppn.from_sketch(BIRD, 2, progress=steps.append)
    assert steps == sorted(steps) and len(steps) > 3 and steps[-1] == pytest.approx(1)
    with pytest.raises(cppn.Cancelled):
        cppn.from_sketch(BIRD, progress=lambda _: cancel.set(), cancel=cancel)


def test_a_lineage_holds_varies_or_leaves_its_outline(birds):
    overlaps, original = {}, silhouette(birds[0], 160, 120)
    for outline in ("hold", "vary", "free"):
        genome, rng, found = birds[0], random.Random(1), []
        for seed in range(10):
            options = Options(outline=outline, change="shape")
            genome = rng.choice(cppn.breed([genome], 3, seed=seed, options=options))
            found.append(overlap(silhouette(genome, 160, 120), original))
        overlaps[outline] = np.mean(found[5:])
        assert len(genome.nodes) < len(birds[0].nodes) + 12
    assert overlaps["hold"] == 1 and 0.72 < overlaps["vary"] < 0.99
    assert overlaps["free"] < overlaps["vary"]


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


def test_a_large_spot_inside_an_outline_is_a_hole_in_it():
    image = Image.new("L", (900, 900), 255)
    ImageDraw.Draw(image).ellipse((100, 200, 800, 700), outline=0, width=14)
    ImageDraw.Draw(image).circle((450, 450), 120, 0)
    shape = read_sketch(png(image)).shape
    assert shape[160, 70] and not shape[160, 160]


def test_a_sheet_is_still_a_sheet_with_part_of_it_clear():
    framed = ImageOps.expand(drawings.bird().convert("RGBA").resize((400, 300)), (40, 30), 0)
    expected = ImageOps.expand(drawings.bird().resize((400, 300)), (40, 30), "white")
    assert overlap(read_sketch(png(framed)).shape, read_sketch(png(expected)).shape) > 0.97
    holed = Image.new("RGBA", (200, 200), "red")
    ImageDraw.Draw(holed).circle((100, 100), 34, (0, 0, 0, 0))
    assert read_sketch(png(holed)).shape.mean() == pytest.approx(0.91, abs=0.01)
