"""Copies of a book that went their own ways come together whole."""

import shutil
import sqlite3
from contextlib import closing

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from cppn import Genome, Sketchbook, SketchbookError, View
from cppn.sketchbook import Picture, Ref, Step
from cppn.sketchbook.working_copy import WorkingCopy
from cppn.workspace import waiting
from cppn.workspace.books import open_book
from cppn.workspace.storage import Listener
from support import FIXTURES, RELEASED, full_disk


def add(book, number, parent=None):
    """A grid of one picture, which is known by its zoom."""
    parents = (Ref(parent, 0),) if parent else ()
    picture = Picture(Genome((), ("x",), "gray", view=View(zoom=number)), parents)
    return book.add(Step(parent=parent, number=number, action="breed", pictures=(picture,)))


def lines(book):
    """For each grid's number, its picture's ancestry."""
    found = {}
    for entry in book.tree():
        found[entry.number] = [each.view.zoom for each in book.ancestry(Ref(entry.id, 0))]
        older = [book.generation(entry.parent).number] if entry.parent else []
        assert found[entry.number][-2:-1] == older
    assert len(found) == len(book)
    return found


@pytest.fixture
def path(tmp_path):
    with Sketchbook(tmp_path / "a.cppnbook") as book:
        add(book, 1)
    return book.path


@pytest.fixture
def told():
    return []


@pytest.fixture
def listener(told):
    return Listener(told.append, told.append)


EVENTS = st.tuples(st.sampled_from(["add", "store", "back up", "restore"]), st.integers(0, 99))


@settings(max_examples=40)
@given(st.lists(EVENTS, max_size=14))
def test_two_windows_and_any_backups_keep_every_line(tmp_path_factory, events):
    path = tmp_path_factory.mktemp("books") / "a.cppnbook"
    with Sketchbook(path) as book:
        add(book, 1)
    expected, backup = {1: [1]}, path.read_bytes()
    with WorkingCopy.read(path, 0) as one, WorkingCopy.read(path, 0) as other:
        for event, choice in events:
            copy = (one, other)[choice % 2]
            if event == "add":
                parent, number = copy.tree()[choice // 2 % len(copy)], len(expected) + 1
                add(copy, number, parent.id)
                expected[number] = [*expected[parent.number], number]
            elif event == "store":
                copy.store_in(path, 0)
            elif event == "back up":
                backup = path.read_bytes()
            else:
                path.write_bytes(backup)
        for copy in (one, other, one):
            copy.store_in(path, 0)
        with Sketchbook(path) as book:
            assert lines(book) == lines(one) == lines(other) == expected


def test_stars_names_and_picks_follow_their_grids_and_the_later_change_wins(path):
    with WorkingCopy.read(path, 0) as one, WorkingCopy.read(path, 0) as other:
        first = one.current().genomes[0]
        add(one, 2, 1)
        one.name_generation(1, "Dunes")
        one.set_removed([one.star(first, "Named")])
        theirs = add(other, 3, 1)
        other.set_picks(1, [0])
        other.star(first)
        other.star(theirs.genomes[0], "Theirs", theirs.ref(0))
        one.store_in(path, 0), other.store_in(path, 0)
    with Sketchbook(path) as book:
        stars = [(each.name, each.source) for each in book.favourites()]
        assert stars == [("Theirs", Ref(3, 0)), ("Named", None)]
        assert (book.tree()[0].name, book.generation(1).picks) == ("Dunes", (0,))
        assert (book.current().id, book.redo_target(1)) == (3, 3)


def contents(book):
    grids = [book.generation(entry.id) for entry in book.tree()]
    return grids, book.tree(), book.favourites(), book.settings(), book.current()


@pytest.mark.parametrize(
    "name",
    [
        "version-1.cppnbook",
        "release-0.1/branches.cppnbook",
        "release-0.1/crashed.cppnbook",
        "version-2/everything.cppnbook",
        "version-3/merged.cppnbook",
    ],
)
def test_a_released_book_opens_whole_and_its_backup_adds_nothing(name, tmp_path, listener):
    for file in (FIXTURES / name).parent.glob(f"{(FIXTURES / name).name}*"):
        shutil.copy(file, tmp_path)
    path = tmp_path / (FIXTURES / name).name
    with Sketchbook(path, read_only=True) as book:
        expected = contents(book)
    with closing(open_book(path, listener)) as storage:
        assert contents(storage.book) == expected
        shutil.copyfile(FIXTURES / name, path)
    with Sketchbook(path) as book, closing(sqlite3.connect(path)) as raw:
        assert contents(book) == expected
        assert raw.execute("PRAGMA user_version").fetchone() == (3,)


def test_version_3_opens_whole():
    with Sketchbook(FIXTURES / "version-3/merged.cppnbook", read_only=True) as book:
        assert lines(book) == {1: [1], 2: [1, 2], 3: [1, 3], 4: [1, 3, 4]}
        assert [(each.name, each.source) for each in book.favourites()] == [("Star", Ref(4, 0))]


def test_a_grid_whose_parent_the_file_has_lost_is_refused(path):
    with Sketchbook(path) as book, pytest.raises(SketchbookError, match="came from"):
        add(book, 2, parent=4)


@pytest.mark.parametrize("half", [b"", b"?" * 5000])
def test_a_file_that_is_half_copied_is_left_alone_until_it_is_whole(path, listener, half):
    whole = path.read_bytes()
    with closing(open_book(path, listener)) as storage:
        path.write_bytes(half)
        storage.write(lambda book: add(book, 2, 1))
        assert (path.read_bytes(), storage.is_unsaved) == (half, False)
        path.write_bytes(whole)
    assert lines(Sketchbook(path)) == {1: [1], 2: [1, 2]}


def test_a_book_whose_drive_is_unplugged_opens_with_its_waiting_work(path, listener, tmp_path):
    drive, away = tmp_path / "drive", tmp_path / "away"
    drive.mkdir()
    path = path.rename(drive / path.name)
    for number in (2, 3):
        with closing(open_book(path, listener)) as storage:
            if drive.exists():
                drive.rename(away)
            storage.write(lambda book, number=number: add(book, number, number - 1))
    away.rename(drive)
    open_book(path, listener).close()
    assert lines(Sketchbook(path))[3] == [1, 2, 3]


def test_a_damaged_book_opened_twice_is_rescued_into_one(tmp_path, listener, data_folder):
    path = tmp_path / "a.cppnbook"
    path.write_bytes((RELEASED / "branches.cppnbook").read_bytes()[:-4096])
    counts = []
    for number in (101, 102):
        with closing(open_book(path, listener)) as storage:
            counts.append(len(storage.book))
            grid = storage.book.current()
            storage.write(lambda book, number=number: add(book, number))
    assert (counts[1] - counts[0], grid.number) == (1, 101)
    assert len(list(data_folder.rglob("*.cppnbook"))) == 1


def test_a_copy_that_has_gone_is_reported_once(path, listener, told):
    waiting.Note(path, path.with_name("gone.cppnbook")).write()
    for _ in range(2):
        open_book(path, listener).close()
    assert len(told) == 1 and "gone.cppnbook" in told[0]


def test_a_note_of_long_paths_is_written_on_a_full_disk(tmp_path, data_folder):
    note = waiting.Note(tmp_path / ("सूर्यास्त " * 8 + "a"), tmp_path / ("b" * 200))
    with full_disk():
        assert note.write()
    assert waiting.notes() == [note]
    max(data_folder.iterdir()).unlink()
    assert waiting.notes() == []


def test_waiting_work_goes_into_a_book_that_has_moved_on_since(path, listener):
    with closing(open_book(path, listener)) as storage:
        whole = path.read_bytes()
        path.write_bytes(b"")
        storage.write(lambda book: add(book, 2, 1))
    path.write_bytes(whole)
    with Sketchbook(path) as elsewhere:
        add(elsewhere, 3, 1)
    open_book(path, listener).close()
    assert lines(Sketchbook(path)) == {1: [1], 2: [1, 2], 3: [1, 3]}
