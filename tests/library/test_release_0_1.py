"""Files that release 0.1 made, beside the pictures that it drew from them."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

import cppn
from support import RELEASED, agreement, python, run_commands

GENOMES = sorted(RELEASED.glob("genomes/*.cppn"))


def test_the_fixtures_cover_every_function():
    used = {node["fn"] for path in GENOMES for node in json.loads(path.read_text())["nodes"]}
    assert len(used) == 17


@pytest.mark.parametrize("path", [*GENOMES, RELEASED / "exported.png"], ids=lambda path: path.name)
def test_a_genome_draws_the_same_picture(path, tmp_path):
    genome, expected = cppn.load(path), np.asarray(Image.open(path.with_suffix(".png")))
    assert agreement(cppn.render(genome, 96, 64), expected) >= 0.999
    cppn.save(genome, tmp_path / "again.cppn")
    assert cppn.load(tmp_path / "again.cppn") == genome


@pytest.mark.parametrize("read_only", [False, True])
@pytest.mark.parametrize(
    ("name", "parents", "favourites"),
    [
        ("branches", [None, 1, 2, 2, 3], ["सूर्यास्त", "Dunes"]),
        ("crashed", [None, 1, 2, 2, 3, 5], ["Last minute", "सूर्यास्त", "Dunes"]),
    ],
)
def test_a_sketchbook_opens_whole(tmp_path, name, parents, favourites, read_only):
    for file in RELEASED.glob(f"{name}.cppnbook*"):
        shutil.copy(file, tmp_path)
    expected = np.asarray(Image.open(RELEASED / "sketchbook-grids.png"))
    with cppn.Sketchbook(tmp_path / f"{name}.cppnbook", read_only=read_only) as book:
        assert [entry.parent for entry in book.tree()] == parents
        assert [each.name for each in book.favourites()] == favourites
        assert book.settings().options.palette == cppn.palettes.built_in()["Koi"]
        rows = [
            np.hstack([cppn.render(genome, 48, 32) for genome in book.generation(entry.id).genomes])
            for entry in book.tree()
        ]
    assert agreement(np.vstack(rows), expected[: 32 * len(rows)]) >= 0.999


@pytest.mark.parametrize(
    ("name", "symmetry", "aspect"),
    [
        ("symmetry-mirror", "mirror", 1),
        ("symmetry-5-fold", "5-fold", 1),
        ("kept-part-symmetric", "6-mirror", 1),
        ("symmetry-tile-panned", "tile", 1.5),
        ("symmetry-tile-zoomed", "none", 1.5),
        ("symmetry-broken", "none", 1),
    ],
)
def test_a_fold_that_is_intact_becomes_the_stored_symmetry(name, symmetry, aspect):
    genome = cppn.load(RELEASED / f"genomes/{name}.cppn")
    assert (genome.symmetry.name, genome.aspect) == (symmetry, aspect)
    assert any(name.startswith("fold.") for name in genome.by_id) == (symmetry == "none")


def test_its_manuals_examples_run_unchanged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert python((RELEASED / "examples.py.txt").read_text("utf-8")).stderr == ""
    shutil.copy("a.png", "b.png"), shutil.copy(RELEASED / "genomes/mode-hsb.cppn", "b.cppn")
    for made_by_python in ("a.png", "a.glsl", "loop.webp", "morph.gif"):
        (tmp_path / made_by_python).unlink()
    lines = (RELEASED / "examples.sh.txt").read_text()
    run_commands(lines.replace("60x40cm", "6x4cm"))  # only so that the test is quick
