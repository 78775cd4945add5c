"""Files that release 0.2 made, beside the pictures that it drew from them."""

import shutil

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn.model.symmetry import PATTERNS
from cppn.motion import Loop
from support import FIXTURES, agreement, python, run_command_examples

RELEASED = FIXTURES / "release-0.2"


@pytest.fixture
def book(tmp_path):
    with cppn.Sketchbook(shutil.copy(RELEASED / "everything.cppnbook", tmp_path)) as opened:
        yield opened


def genomes_of(book):
    return [genome for entry in book.tree() for genome in book.generation(entry.id).genomes]


def test_the_fixtures_cover_every_style_pattern_and_motion(book):
    genomes = genomes_of(book)
    assert len({(genome.mode, genome.figure is None) for genome in genomes}) == 2 * 21
    assert {genome.symmetry.name for genome in genomes} >= set(PATTERNS)
    assert len({m.kind for g in genomes if g.motion for m in g.motion.movements}) == 8
    assert any(genome.has_drawing for genome in genomes)
    assert any(name.startswith("keep.") for genome in genomes for name in genome.by_id)


def test_every_picture_draws_and_plays_as_it_did(book, tmp_path):
    pictures = np.asarray(Image.open(RELEASED / "pictures.png")).reshape(-1, 48, 64, 3)
    for genome, picture in zip(genomes_of(book), pictures, strict=True):
        drawn = Loop(genome).at(0.3).draw(64, 48) if genome.motion else cppn.render(genome, 64, 48)
        assert agreement(drawn, picture) >= 0.999, (genome, genome.symmetry, genome.motion)
        cppn.save(genome, tmp_path / "again.cppn")
        assert cppn.load(tmp_path / "again.cppn") == genome


def test_the_sketchbook_opens_whole(book):
    assert [entry.parent for entry in book.tree()] == [None, 1, 2, 3]
    assert book.settings().options.keep == book.current().options.keep == (0.2, 0.3, 0.6, 0.7)
    favourites = book.favourites()
    assert [each.name for each in favourites] == ["Flowing", "Kept", "Bird"]
    assert [book.star(each.genome) for each in favourites] == [each.id for each in favourites]


def test_an_exported_picture_opens_as_itself():
    path = RELEASED / "kept-area.png"
    assert agreement(cppn.render(cppn.load(path), 96, 64), np.asarray(Image.open(path))) >= 0.999


def test_its_python_examples_run_unchanged(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert python((RELEASED / "examples.py.txt").read_text("utf-8")).stderr == ""


def test_its_command_line_examples_run_unchanged(tmp_path, monkeypatch, first_grid):
    monkeypatch.chdir(tmp_path)
    run_command_examples((RELEASED / "examples.sh.txt").read_text("utf-8"), first_grid)
