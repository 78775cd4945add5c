"""Version 2 of the formats. The maths of every style, pattern and motion is part of it."""

import json
import shutil

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn.model.wallpaper import GROUPS
from cppn.motion import Loop
from support import FIXTURES, agreement

STORED = FIXTURES / "version-2"


@pytest.fixture
def book(tmp_path):
    with cppn.Sketchbook(shutil.copy(STORED / "everything.cppnbook", tmp_path)) as opened:
        yield opened


def test_every_stored_picture_draws_as_it_did(book):
    genomes = book.current().genomes
    pictures = np.asarray(Image.open(STORED / "pictures.png")).reshape(-1, 56, 56, 3)
    for genome, picture in zip(genomes, pictures, strict=True):
        drawn = Loop(genome).at(0.3).draw(56, 56) if genome.motion else cppn.render(genome, 56, 56)
        assert agreement(drawn, picture) >= 0.999, (genome, genome.symmetry, genome.motion)
    assert {genome.symmetry.name for genome in genomes} >= GROUPS.keys()


def test_the_sketchbook_and_the_files_open_whole(book):
    (favourite,), grid = book.favourites(), book.current()
    assert (favourite.name, favourite.genome) == ("Bird", cppn.load(STORED / "bird.cppn"))
    assert grid.genomes[-2:] == [favourite.genome, cppn.load(STORED / "rosette.svg")]
    assert grid.options == cppn.Options(style="inks", outline="hold", symmetry="p4")
    assert [entry.name for entry in book.tree()] == ["Everything"]


@pytest.mark.parametrize(
    ("place", "value", "cause"),
    [
        ("version", 4, "newer"),
        ("style.name", "oils", "unknown style 'oils'"),
        ("style.parameters.ridges", 1.5, "ridges = 1.5 is out of range"),
        ("style.parameters.sparkle", 1, "no parameter 'sparkle'"),
        ("outputs.shape.node", "gone", "unknown id 'gone'"),
        ("outputs.shape.gain", float("inf"), "finite"),
        ("figure.width", 0, "size is out of range"),
        ("figure.node", "gone", "unknown id"),
        ("canvas.aspect", 100, "aspect"),
        ("canvas.symmetry.pattern", "p5", "unknown pattern"),
        ("canvas.symmetry.folds", 0, "folds"),
        ("pulls.0.radius", -1, "radius"),
        ("patches.0.width", float("nan"), "finite"),
        ("motion.seconds", 0, "seconds"),
        ("motion.movements.0.kind", "wobble", "unknown motion"),
        ("motion.movements.0.cycles", 0, "cycles"),
        ("motion.movements.0.timing.0.0", 9, "timing"),
    ],
)
def test_a_bad_value_is_named(tmp_path, place, value, cause):
    document = part = json.loads((STORED / "bird.cppn").read_bytes())
    *way, last = (int(key) if key.isdigit() else key for key in place.split("."))
    for key in way:
        part = part[key]
    part[last] = value
    (tmp_path / "a.cppn").write_text(json.dumps(document))
    with pytest.raises(cppn.FormatError, match=rf"a\.cppn: .*{cause}"):
        cppn.load(tmp_path / "a.cppn")
