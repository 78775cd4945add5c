"""At rest, the one file is the whole book, whatever happened to it or around it."""

import os
import shutil
import sqlite3
import tempfile
import warnings
from contextlib import closing, suppress
from dataclasses import replace
from pathlib import Path, PurePosixPath, PureWindowsPath

import pytest

import cppn
from cppn import Sketchbook, SketchbookError, palettes
from cppn.errors import DamagedSketchbook
from cppn.formats.loading import is_sketchbook
from cppn.sketchbook import Picture, Step, database, rescue
from support import RELEASED, SHARED, as_ordinary_user, full_disk, needs_shared, python


@pytest.fixture
def step(first_grid):
    return Step(parent=None, number=1, action="start", pictures=tuple(map(Picture, first_grid)))


@pytest.fixture
def path(tmp_path, step):
    with Sketchbook(tmp_path / "a.cppnbook") as book:
        for id in range(8):
            grid = book.add(replace(step, parent=id or None))
        book.star(grid.genomes[0], "Newest", grid.ref(0))
    return book.path


def grids_in(path):
    with Sketchbook(path) as book:
        count = len([book.generation(entry.id) for entry in book.tree()])
    with closing(sqlite3.connect(path)) as raw:
        assert raw.execute("PRAGMA integrity_check").fetchall() == [("ok",)]
        assert raw.execute("PRAGMA journal_mode").fetchall() == [("delete",)]
    assert list(Path(path).parent.glob(f"{Path(path).name}-*")) == []
    return count


@pytest.mark.parametrize("room", [0, 5000, 30_000, 70_000])
def test_a_copy_made_after_the_disk_filled_is_whole(path, step, room):
    stored = 8
    with Sketchbook(path) as book:
        with full_disk(path.stat().st_size + room), pytest.raises(SketchbookError, match="full"):
            while book.add(step):
                stored += 1
        assert grids_in(shutil.copy(path, path.with_name("copy"))) == stored


DIE_INSIDE_A_CHANGE = """
import os, sqlite3, sys
db = sqlite3.connect(sys.argv[1], isolation_level=None)
db.executescript("PRAGMA cache_size = 1; BEGIN; UPDATE grid SET pictures = zeroblob(90000)")
os._exit(1)"""


def test_a_change_that_was_cut_off_is_undone(path):
    python(DIE_INSIDE_A_CHANGE, path)
    assert database.logs_of(path)
    with Sketchbook(path, read_only=True) as book:
        assert len(book.current().pictures) == 20
    assert grids_in(path) == 8


@pytest.mark.parametrize("backup", ["branches.cppnbook", "../version-1.cppnbook"])
@pytest.mark.parametrize("log", ["journal", "wal"])
def test_a_backup_put_over_a_crashed_book_is_whole(path, tmp_path, log, backup):
    expected = grids_in(shutil.copy(RELEASED / backup, tmp_path / "expected"))
    if log == "journal":
        python(DIE_INSIDE_A_CHANGE, path)
    else:
        shutil.copy(RELEASED / "crashed.cppnbook-wal", f"{path}-wal")
    shutil.copy(RELEASED / backup, path)
    # That log was written straight after "branches", so there it rightly adds a grid.
    assert grids_in(path) == expected + (log == "wal" and backup == "branches.cppnbook")


IS_LOCKED = """
import sqlite3, sys
try: sqlite3.connect(sys.argv[1], timeout=0).execute("BEGIN IMMEDIATE")
except sqlite3.OperationalError as error: print(error)"""


def test_nothing_that_reads_files_drops_an_open_books_lock(path):
    with Sketchbook(path) as book, book._transaction():
        assert is_sketchbook(path)
        Sketchbook(path, read_only=True).close()
        rescue(path).close()
        for read in (cppn.load, palettes.load, palettes.from_photo):
            with pytest.raises(cppn.FormatError, match="sketchbook"):
                read(path)
        assert "locked" in python(IS_LOCKED, path).stdout


@pytest.mark.parametrize("left_by_0_1", [False, True])
def test_a_book_that_was_read_only_for_a_while_opens_again(left_by_0_1):
    code = f"""
import os, sys, shutil, sqlite3, cppn, encodings.utf_8
from cppn.sketchbook import Sketchbook
data = open(sys.argv[1], "rb").read()
{as_ordinary_user()}
path = sys.argv[2]
with open(path, "wb") as stream: stream.write(data)
os.chmod(path, 0o444)
if {left_by_0_1}:
    raw = sqlite3.connect(path); raw.execute("SELECT * FROM state").fetchall(); raw.close()
with Sketchbook(path) as book:
    print(len(book))
    try: book.set_picks(1, [0])
    except cppn.SketchbookError as error: print(str(error)[-9:])
os.chmod(path, 0o644)
with Sketchbook(path) as book: book.set_picks(1, [0])
print(*os.listdir(os.path.dirname(path)))"""
    with tempfile.TemporaryDirectory() as folder:
        Path(folder).chmod(0o777)
        run = python(code, RELEASED / "branches.cppnbook", Path(folder, "a"))
    assert run.stdout.split() == ["5", "read-only", "a"], run.stderr


@pytest.mark.parametrize(
    ("path", "address"),
    [
        (PureWindowsPath(r"\\nas\art\a.cppnbook"), "file:////nas/art/a.cppnbook"),
        (PureWindowsPath(r"C:\my art\a#1?.cppnbook"), "file:///C:/my%20art/a%231%3F.cppnbook"),
        (PurePosixPath("/art/100%.cppnbook"), "file:///art/100%25.cppnbook"),
    ],
)
def test_addresses_name_no_host(path, address):
    with warnings.catch_warnings(action="ignore", category=DeprecationWarning):
        assert database.address(path) == address


def test_only_the_database_is_passed_to_sqlite_by_position(tmp_path, monkeypatch):
    connect = sqlite3.connect
    monkeypatch.setattr(sqlite3, "connect", lambda name, /, **named: connect(name, **named))
    with Sketchbook(tmp_path / "a") as book:
        book.save_copy(tmp_path / "b")
    assert sorted(os.listdir(tmp_path)) == ["a", "b"]


def test_a_closed_book_is_not_called_damaged(path):
    (book := Sketchbook(path)).close()
    with pytest.raises(SketchbookError, match="closed") as caught:
        book.tree()
    assert "damaged" not in str(caught.value)


def test_a_copy_of_an_old_book_is_one_file_and_no_stale_log_reaches_it(tmp_path):
    shutil.copy(RELEASED / "crashed.cppnbook-wal", tmp_path / "copy-wal")
    with Sketchbook(RELEASED / "../version-1.cppnbook", read_only=True) as book:
        book.save_copy(tmp_path / "copy")
    assert (tmp_path / "copy").read_bytes()[18] == 1
    assert grids_in(tmp_path / "copy") == 4


def test_any_one_bad_page_costs_only_what_was_on_it(path, first_grid):
    whole, kept = path.read_bytes(), []
    for start in range(4096, len(whole), 4096):
        path.write_bytes(spoiled := whole[:start] + bytes(4096) + whole[start + 4096 :])
        with suppress(SketchbookError), rescue(path) as book:
            grids = [book.generation(entry.id) for entry in book.tree()]
            assert all(grid.genomes == first_grid for grid in grids)
            assert book.current() == (grids[-1] if grids else None)
            assert {grid.parent for grid in grids} <= {None, *(grid.id for grid in grids)}
            kept.append((len(grids), len(book.favourites())))
        assert path.read_bytes() == spoiled
    grids, favourites = zip(*kept, strict=True)
    assert len(kept) == len(whole) // 4096 - 1
    assert sorted(grids)[len(grids) // 4] == 7 and favourites.count(0) <= 2


@needs_shared
def test_the_book_that_a_full_disk_damaged(tmp_path):
    path = Path(shutil.copyfile(SHARED / "inputs/after-full-disk.cppnbook", tmp_path / "a"))
    before = path.read_bytes()
    with pytest.raises(DamagedSketchbook):
        Sketchbook(path)
    with rescue(path) as book:
        assert book.summary() == "1 favourite and 15 grids"
        assert len(book.ancestry(book.current().ref(2))) > 10
    assert (path.read_bytes(), os.listdir(tmp_path)) == (before, ["a"])
