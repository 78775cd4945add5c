import multiprocessing
import os
import random
import shutil
import sqlite3
import tempfile
import time
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn import Options, Region, Sketchbook, SketchbookError, palettes
from cppn.sketchbook import Picture, Ref, Settings, schema, steps
from endless_storing import store_for_ever
from support import (
    FIXTURES,
    ON_WINDOWS,
    agreement,
    as_ordinary_user,
    full_disk,
    moves_an_open_file,
    needs_permissions,
    python,
)

SMALL = Settings(grid_size=4)


@pytest.fixture
def path(tmp_path):
    name = "mes idées #1%20.cppnbook" if ON_WINDOWS else "mes idées #1?.cppnbook"
    return Path(shutil.copy(FIXTURES / "version-1.cppnbook", tmp_path / name))


def breed(book, grid, place):
    return book.add(steps.breed(grid, steps.picked(replace(grid, picks=(place,))), SMALL, seed=1))


def test_version_1_opens_whole(path):
    with Sketchbook(path) as book:
        (favourite,), grid = book.favourites(), book.current()
        assert [(entry.id, entry.parent) for entry in book.tree()] == [
            (1, None),
            (2, 1),
            (3, 2),
            (4, 2),
        ]
        assert (grid.id, grid.number, grid.picks, book.redo_target(2)) == (4, 3, (2,), 4)
        assert (favourite.name, favourite.source) == ("Première", Ref(1, 0))
        assert book.settings() == Settings(Options(strength=0.25, symmetry="mirror"), 4)
        assert len(book.ancestry(grid.ref(2))) == 3
        expected = np.asarray(Image.open(FIXTURES / "version-1.png"))
        assert agreement(cppn.render(favourite.genome, 96, 64), expected) >= 0.995


def test_going_back_branches_and_discards_nothing(tmp_path):
    with Sketchbook(tmp_path / "a.cppnbook") as book:
        first = book.add(steps.start(None, SMALL, seed=1))
        second = breed(book, first, 0)
        third = breed(book, book.go_to(first.id), 1)
        book.set_picks(third.id, [3, 1])
    assert os.listdir(tmp_path) == ["a.cppnbook"]
    with Sketchbook(tmp_path / "a.cppnbook") as book:
        assert book.current() == replace(third, picks=(3, 1))
        assert book.generation(second.id) == second
        assert book.redo_target(first.id) == third.id
        assert book.ancestry(third.ref(3)) == [first.genomes[1], third.genomes[3]]
        assert book.ancestry(third.ref(0)) == [first.genomes[1]]


def test_settings_and_favourites(picture):
    book = Sketchbook()
    options = Options(
        functions={"sin"}, palette=palettes.built_in()["Koi"], keep=Region(0, 0, 0.5, 1)
    )
    book.set_settings(Settings(options, 9))
    assert book.settings() == Settings(options, 9)
    id = book.star(picture)
    book.rename(id, name := "'); DROP TABLE favourite; --")
    book.set_removed([id])
    assert book.favourites() == []
    assert book.star(picture) == id
    assert [(each.name, each.genome) for each in book.favourites()] == [(name, picture)]


def test_all_picked_still_leaves_room_for_children():
    grid = Sketchbook().add(replace(steps.start(None, SMALL, seed=1), picks=(0, 1, 2, 3)))
    roles = [each.role for each in steps.breed(grid, steps.picked(grid), SMALL, seed=1).pictures]
    assert roles == ["parent"] * 4 + ["new"] * 2


def test_a_migration_runs_and_a_failed_one_changes_nothing(path, monkeypatch):
    Sketchbook(path).close()
    before, step = path.read_bytes(), "ALTER TABLE favourite ADD COLUMN note TEXT"
    monkeypatch.setattr(schema, "MIGRATIONS", [*schema.MIGRATIONS, (step, "NOT SQL")])
    with pytest.raises(SketchbookError):
        Sketchbook(path)
    assert path.read_bytes() == before
    schema.MIGRATIONS[-1] = (step,)
    with Sketchbook(path, read_only=True) as book:
        assert (len(book), path.read_bytes()) == (4, before)
    with Sketchbook(path) as book, closing(sqlite3.connect(path)) as raw:
        assert (len(book), raw.execute("PRAGMA user_version").fetchone()) == (
            4,
            (len(schema.MIGRATIONS),),
        )


def run_sql(statement):
    def spoil(path):
        with closing(sqlite3.connect(path)) as raw, raw:
            raw.execute(statement)

    return spoil


@pytest.mark.parametrize(
    ("spoil", "cause"),
    [
        (run_sql("PRAGMA user_version = 99"), "newer"),
        (run_sql("PRAGMA application_id = 7"), "not a sketchbook"),
        (run_sql("UPDATE grid SET pictures = substr(pictures, 1, 200)"), "damaged"),
        (lambda path: path.write_bytes(path.read_bytes()[:9000]), "damaged"),
        (lambda path: path.write_bytes(b"x"), "damaged"),
        (lambda path: path.write_bytes(b"notes " * 999), "damaged"),
    ],
)
def test_a_bad_file_is_named_and_left_alone(path, spoil, cause):
    spoil(path)
    before = path.read_bytes()
    with pytest.raises(SketchbookError, match=f"idées.*{cause}"):
        Sketchbook(path)
    assert (path.read_bytes(), len(os.listdir(path.parent))) == (before, 1)


def test_a_full_disk_loses_nothing_stored(path, tmp_path):
    with Sketchbook(path) as book:
        grid = book.current()
        with full_disk(), pytest.raises(SketchbookError, match="disk is full"):
            breed(book, grid, 1)
        assert len(book) == 4
        book.save_copy(tmp_path / "copy.cppnbook")
        breed(book, grid, 1)
    assert (len(Sketchbook(tmp_path / "copy.cppnbook")), len(Sketchbook(path))) == (4, 5)


@needs_permissions
def test_a_read_only_folder_can_be_read(path):
    code = f"""
import sys, cppn, encodings.utf_8
from cppn.sketchbook import Sketchbook
{as_ordinary_user()}
try: Sketchbook(sys.argv[1]).set_picks(1, [0])
except cppn.SketchbookError as error: print(error)
print(len(Sketchbook(sys.argv[1], read_only=True)))"""
    with tempfile.TemporaryDirectory() as folder:
        copy = Path(shutil.copy(path, folder))
        Path(folder).chmod(0o555)
        run = python(code, copy)
        assert run.stdout.endswith("read-only\n4\n"), run.stderr
        assert copy.read_bytes() == path.read_bytes()


def test_two_programs_share_a_file(path):
    with Sketchbook(path) as one, Sketchbook(path) as other:
        grid = one.current()
        mine, theirs = breed(one, grid, 1), breed(other, grid, 2)
        assert (one.generation(theirs.id), other.generation(mine.id)) == (theirs, mine)
        with pytest.raises(cppn.WriteError, match="in use"):
            one.save_copy(path, overwrite=True)


@moves_an_open_file
def test_a_file_renamed_while_open_keeps_what_was_stored(path):
    with Sketchbook(path) as book:
        grid = breed(book, book.current(), 1)
        renamed = path.rename(path.with_name("renamed.cppnbook"))
        with pytest.raises(SketchbookError, match="moved"):
            breed(book, grid, 1)
    assert Sketchbook(renamed).current() == grid


def test_a_plain_copy_of_an_open_book_is_whole(path):
    with Sketchbook(path) as book:
        grid = breed(book, book.current(), 1)
        assert Sketchbook(shutil.copy(path, path.with_name("copy"))).current() == grid


def test_children_of_a_parent_from_a_file_have_ancestry(picture):
    book = Sketchbook()
    grid = book.add(steps.breed(None, [(Picture(picture), None)], SMALL, seed=1))
    assert book.ancestry(grid.ref(2)) == [picture, grid.genomes[2]]


def killed_while_storing(path, step, seconds):
    """The last id that was reported. Children are forked if they can be, to import only once."""
    processes = multiprocessing.get_context("spawn" if ON_WINDOWS else "forkserver")
    processes.set_forkserver_preload(["pytest", "cppn.sketchbook"])
    ours, theirs = processes.Pipe(duplex=False)
    child = processes.Process(target=store_for_ever, args=(path, step, theirs))
    child.start()
    theirs.close()
    with ours:
        try:
            last = ours.recv()
            time.sleep(seconds)
        finally:
            child.kill()
            child.join()
        with suppress(EOFError):
            while True:
                last = ours.recv()
    return last


def test_fifty_kills_lose_no_stored_generation(path):
    rng = random.Random(1)
    with Sketchbook(path) as book:
        grid = book.current()
    step = steps.breed(grid, [(grid.pictures[-1], grid.ref(1))], Settings(grid_size=2), 1)
    for _ in range(50):
        last = killed_while_storing(path, step, rng.uniform(0, 0.03))
        with Sketchbook(path) as book:
            assert [entry.id for entry in book.tree()][:last] == list(range(1, last + 1))
            assert book.current().id >= last and len(book.generation(last).pictures) == 2
    with closing(sqlite3.connect(path)) as raw:
        assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def test_opened_pictures_join_the_grid_picked(first_grid):
    grid = Sketchbook().add(replace(steps.start(None, SMALL, seed=2), picks=(0,)))
    front, dropped = (steps.bring_in(grid, [Picture(first_grid[0])], place) for place in (None, 2))
    assert [p.genome for p in front.pictures] == [first_grid[0], *grid.genomes[:3]]
    assert (front.picks, dropped.picks, dropped.pictures[2].genome) == ((0,), (0, 2), first_grid[0])
