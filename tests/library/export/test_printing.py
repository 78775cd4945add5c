"""Transparency, TIFF, separations, indexed PNG and maps."""

import numpy as np
import pytest
import tifffile
from click.testing import CliRunner
from PIL import Image

import cppn
from cppn import Options
from cppn.cli import commands
from cppn.export import Print, export_picture, export_separations
from cppn.maths.primitives import to_linear
from cppn.model.color import hex_to_srgb

INKS = cppn.Palette.even(["#f4ead5", "#1d3557", "#e76f51", "#2a9d8f"])


def one(style, **options):
    return cppn.first_generation(1, seed=3, options=Options(style=style, **options))[0]


def read(path):
    with Image.open(path) as image:
        return np.asarray(image)


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.tif"])
def test_a_clear_ground_leaves_no_fringe(tmp_path, name):
    two = cppn.Palette.even(["#ffffff", "#c02040"])
    genome = one("halftone", layout="figure", palette=two).with_parameters(ground=0)
    export_picture(genome, tmp_path / name, Print(300, 200, transparent=True))
    pixels = read(tmp_path / name).astype(int)
    at_edges = pixels[(pixels[..., 3] > 0) & (pixels[..., 3] < 255)]
    assert pixels[0, 0, 3] == 0 and len(at_edges) > 500
    assert np.abs(at_edges[:, :3] - (0xC0, 0x20, 0x40)).max() <= 2


@pytest.mark.parametrize("depth", [8, 16])
def test_a_tiff_holds_the_picture_its_size_and_its_profile(tmp_path, picture, depth):
    export_picture(picture, tmp_path / "a.TIF", Print(150, 531, depth=depth, dpi=240))
    with tifffile.TiffFile(tmp_path / "a.TIF") as file:
        assert np.array_equal(file.asarray(), cppn.render(picture, 150, 531, None, depth=depth))
    with Image.open(tmp_path / "a.TIF") as image:
        assert image.info["dpi"] == (240, 240) and image.info["icc_profile"]


@pytest.mark.parametrize("suffix", [".png", ".tif"])
@pytest.mark.parametrize("style", ["inks", "halftone", "glass"])
def test_separations_print_back_to_the_picture(tmp_path, style, suffix):
    genome = one(style, palette=INKS, layout="full")
    export_separations(genome, tmp_path / "inks", Print(160, samples=3), suffix=suffix)
    printed = sum(
        (1 - read(path)[..., None] / 255) * to_linear(hex_to_srgb([f"#{path.stem[-6:]}"]))
        for path in (tmp_path / "inks").iterdir()
    )
    assert np.abs(printed - to_linear(cppn.render(genome, 160, 160, 3) / 255)).max() < 0.02
    with pytest.raises(cppn.WriteError, match="not empty"):
        export_separations(genome, tmp_path / "inks", Print(16))


@pytest.mark.parametrize("style", ["inks", "overprint", "engraving"])
def test_an_indexed_png_has_exactly_the_inks(tmp_path, style):
    genome = one(style, palette=INKS, layout="figure")
    export_picture(genome, tmp_path / "a.png", Print(900, content="indexed", transparent=True))
    with Image.open(tmp_path / "a.png") as image:
        table, pixels = bytes(image.getpalette()).hex(), np.asarray(image.convert("RGBA"))
    assert {f"#{table[i : i + 6]}" for i in range(0, len(table), 6)} == set(INKS.colors)
    assert (pixels[..., :3] == cppn.render(genome, 900, 900)).all(axis=2).mean() > 0.95
    assert pixels[0, 0, 3] == 0 and cppn.load(tmp_path / "a.png") == genome


def test_a_normal_map_leans_down_the_height_map(tmp_path):
    genome = one("relief", layout="full", symmetry="none", functions={"sin", "tanh"})
    genome = cppn.Genome(
        **{
            **{k: getattr(genome, k) for k in ("nodes", "outputs", "mode", "levels")},
            "view": cppn.View(rotation=70),
        }
    )
    for content in ("height", "normal"):
        export_picture(genome, tmp_path / f"{content}.png", Print(400, content=content))
    height, normal = read(tmp_path / "height.png"), read(tmp_path / "normal.png") / 127.5 - 1
    assert height.dtype == np.uint16 and len(np.unique(height)) > 10_000
    down, across = np.gradient(height.astype(float))
    assert (np.sign(-across) == np.sign(normal[..., 0])).mean() > 0.9
    assert (np.sign(down) == np.sign(normal[..., 1])).mean() > 0.9
    assert np.abs(np.linalg.norm(normal, axis=2) - 1).max() < 0.02


@pytest.mark.parametrize(
    ("name", "size", "cause"),
    [
        ("a.jpg", Print(transparent=True), "JPEG cannot be transparent"),
        ("a.png", Print(content="height"), "The nearest is relief"),
        ("a.png", Print(content="strokes"), "SVG or PDF"),
        ("a.png", Print(content="logo"), "SVG or PDF"),
        ("a.png", Print(repeat=100), "only a pattern"),
    ],
)
def test_what_cannot_be_done_is_named(tmp_path, name, size, cause):
    with pytest.raises(cppn.OptionError, match=cause):
        export_picture(one("inks", symmetry="none"), tmp_path / name, size)


def test_the_command_fills_sheets_at_several_sizes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(one("gloss", symmetry="half-drop"), "a.cppn")
    for line in (
        "render a.cppn -o many --size 4x2cm --size 100x50 --repeat 1cm --dpi 254",
        "render a.cppn -o inks --as separations --style inks --format tif --size 64",
        "render a.cppn -o own.png",
    ):
        assert CliRunner().invoke(commands, line.split()).exit_code == 0
    sheet = read("many/a 400x200.png").astype(int)
    assert (
        np.abs(sheet[:, 5:95] - sheet[:, 305:395]).mean() < 0.5 and read("many/a 100x50.png").any()
    )
    assert len(list(tmp_path.glob("inks/*.tif"))) > 1 and read("own.png").shape == (1024, 2048, 3)
