"""Damage that SQLite's own checks pass over, or cannot put into words."""

import sqlite3
from contextlib import closing

import pytest

from cppn import Options, Sketchbook, SketchbookError
from cppn.errors import DamagedSketchbook
from cppn.sketchbook import Picture, Step, rescue


@pytest.fixture
def path(tmp_path, picture):
    step = Step(
        parent=None, number=1, action="open", pictures=(Picture(picture),), options=Options()
    )
    with Sketchbook(tmp_path / "a.cppnbook") as book:
        book.star(picture, source=book.add(step).ref(0))
    return book.path


def damage(path, statement):
    with closing(sqlite3.connect(path)) as file, file:
        file.execute(statement)


@pytest.mark.parametrize(
    "change",
    [
        "generation SET number = 'x', cover = 'x'",
        "generation SET name = x'ff', created = x'ff'",
        "favourite SET place = NULL",
        "favourite SET place = 'x'",
    ],
)
def test_a_cell_of_the_wrong_kind_hides_no_picture(path, picture, change):
    damage(path, f"UPDATE {change}")
    with Sketchbook(path) as book:
        (entry,), (favourite,) = book.tree(), book.favourites()
        assert book.current().genomes[entry.cover] == picture
        assert book.ancestry(favourite.source) == [picture]
        assert entry.number == book.current().number <= 1


def test_a_grid_is_rescued_without_its_damaged_options(path, picture):
    damage(path, "UPDATE grid SET options = '{'")
    with rescue(path) as book:
        assert (book.current().genomes, book.current().options) == ([picture], None)


def test_a_table_whose_name_is_no_longer_text_is_called_damage(path):
    path.write_bytes(path.read_bytes().replace(b"tablestatestate", b"table\xfftatestate"))
    with pytest.raises(DamagedSketchbook, match="the file is damaged"):
        Sketchbook(path)


def test_a_stamp_that_cannot_rise_is_refused_in_words(path):
    damage(path, f"UPDATE state SET value = {2**63 - 1} WHERE key = 'revision'")
    with Sketchbook(path) as book, pytest.raises(SketchbookError, match="damaged"):
        book.set_picks(1, [0])
