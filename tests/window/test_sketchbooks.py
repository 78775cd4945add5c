import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest
from PySide6.QtCore import Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QLineEdit, QMessageBox

import cppn
from cppn.sketchbook import Sketchbook, default_path
from cppn_app.system.preferences import Preferences
from driver import wait_until
from support import FIXTURES, full_disk, moves_an_open_file


@pytest.fixture
def book(tmp_path):
    return Path(shutil.copy(FIXTURES / "version-1.cppnbook", tmp_path / "work.cppnbook"))


def spoil(path, statement):
    with closing(sqlite3.connect(path)) as raw, raw:
        raw.execute(statement)
    return path.read_bytes()


def test_it_reopens_exactly_where_it_was_left(launch):
    first = launch()
    first.breed(2)
    first.breed(5)
    for keys in ("Ctrl+Z", "]", "S"):
        first.key(keys)
    first.click(7)
    first.window.close_now()
    second = launch(seed=None)
    assert list(second.workspace.favourites) == list(first.workspace.favourites) != []
    for name in ("grid", "settings", "can_redo"):
        assert getattr(second.workspace, name) == getattr(first.workspace, name)


def test_the_gallery(app, tmp_path, first_grid):
    for place in (1, 2):
        app.click(place)
        app.key("S")
    assert [tile.starred for tile in app.stage.grid.tiles[:4]] == [False, True, True, False]
    app.key("G")
    gallery = app.stage.gallery
    view = gallery.list

    def select_first():
        app.click(view.viewport(), view.visualRect(gallery.model.index(0)).center())

    select_first()
    app.click(gallery.rename)
    QTest.keyClicks(editor := view.findChild(QLineEdit), "Rose / <i>red")
    QTest.keyClick(editor, Qt.Key.Key_Return)
    app.settle()
    QTest.keyClicks(gallery.search, "RED ros")
    assert [(e.name, e.genome) for e in gallery.model.entries] == [("Rose / <i>red", first_grid[2])]
    gallery.search.clear()

    select_first()
    app.click(gallery.remove)
    assert len(app.workspace.favourites) == 1
    app.key("Ctrl+Z")
    assert [each.name for each in app.workspace.favourites] == ["Rose / <i>red", "Picture 1"]

    app.click(gallery.export)
    for box in app.dialog().sheet.sides:
        box.setValue(30)
    app.click(app.dialog().export)
    app.answer_with(tmp_path)
    assert {cppn.load(path) for path in tmp_path.iterdir()} == set(first_grid[1:3])


def test_a_search_keeps_a_large_selection(app):
    for genome in app.grid.genomes:
        app.workspace.star(genome, 0)
    app.key("G")
    gallery = app.stage.gallery
    gallery.tabs.setCurrentIndex(0)
    gallery.list.selectAll()
    QTest.keyClicks(gallery.search, "1")
    assert [each.id for each in gallery.selection] == [*range(19, 9, -1), 1]


def test_the_history_opened_while_the_book_changes(app, book):
    app.key("E", settle=False)
    app.workspace.open_book(book)
    app.key("H")
    assert (app.notice, app.grid.id) == ("", 4)


def test_new_open_copy_and_recent(app, tmp_path, book):
    before = book.read_bytes()
    app.key("Ctrl+Shift+N")
    app.answer_with(book)
    assert "already exists" in app.notice and book.read_bytes() == before
    app.key("Ctrl+Shift+N")
    app.answer_with(tmp_path / "new")
    app.breed(0)
    app.key("Ctrl+Shift+S")
    app.answer_with(tmp_path / "copy")
    assert len(Sketchbook(tmp_path / "copy.cppnbook")) == 2
    app.key("Ctrl+Shift+O")
    app.answer_with(book)
    assert (app.grid.id, app.workspace.settings.grid_size, len(app.workspace.favourites)) == (
        4,
        4,
        1,
    )
    assert Preferences().recent == [book, tmp_path / "new.cppnbook", default_path()]
    app.window.commands.books.recent.aboutToShow.emit()
    app.window.commands.books.recent.actions()[1].trigger()
    app.settle()
    assert app.workspace.book.path.name == "new.cppnbook"


def test_commands_meant_for_one_book_never_reach_the_next(app, book):
    app.click(15)
    app.key("S")
    app.key("I")
    app.workspace.open_book(book)
    app.workspace.set_removed([1], True)
    app.workspace.set_picks([19])
    app.stage.inspector.canvas.zoom_by(2)
    app.settle()
    assert not app.stage.inspecting
    assert (len(app.workspace.book), len(app.workspace.favourites), app.grid.picks) == (4, 1, (2,))


@pytest.mark.parametrize("damage", ["newer", "garbage", "empty"])
def test_a_book_that_cannot_open_changes_nothing(app, book, damage):
    spoil(book, "PRAGMA user_version = 9")
    book.write_bytes({"garbage": b"?" * 5000, "empty": b""}.get(damage, book.read_bytes()))
    before, grid = book.read_bytes(), app.grid
    app.window.commands.books.open_files([book])
    app.settle()
    assert "work.cppnbook" in app.notice and (app.grid, book.read_bytes()) == (grid, before)


def test_one_damaged_grid_costs_only_itself(launch, book):
    before = spoil(book, "UPDATE grid SET pictures = x'00' WHERE id = 4")
    app = launch(book, seed=None)
    assert "damaged" in app.notice
    assert (app.grid.id, len(app.workspace.favourites)) == (3, 1)
    app.key("H")
    app.key("Esc")
    app.key("Esc")
    app.breed(1)
    assert (app.grid.parent, book.read_bytes()) == (3, before)


def test_a_damaged_default_book_is_left_and_another_is_begun(launch):
    default_path().write_bytes(b"?" * 5000)
    app = launch()
    assert "damaged" in app.notice and default_path().read_bytes() == b"?" * 5000
    assert app.workspace.book.path.name == "Sketchbook-2.cppnbook"


@moves_an_open_file
def test_a_deleted_book_is_written_again(launch, book):
    app = launch(book, seed=None)
    book.unlink()
    app.key("Space")
    assert "deleted" in app.notice
    assert len(Sketchbook(book)) == 5


def test_a_full_disk_asks_before_closing_and_tries_again_first(app, data_folder):
    app.click(0)
    with full_disk():
        app.key("Space")
        assert "disk is full" in app.notice and app.grid.number == 2
        assert "Not being stored" in app.window.windowTitle()
        app.breed(3)
        app.window.close()
        question = app.dialog(QMessageBox)
        assert "not stored" in question.text()
        question.reject()
    assert not list(data_folder.rglob("*.part"))
    app.window.close()
    wait_until(app.window.isHidden)
    assert len(Sketchbook(default_path())) == 3


def test_two_windows_on_one_book(launch):
    first, second = launch(), launch(seed=None)
    first.breed(0)
    second.breed(1)
    first.key("Ctrl+Z")
    assert [entry.parent for entry in second.workspace.book.tree()] == [None, 1, 1]
    assert (first.grid.id, first.notice, second.notice) == (1, "", "")
    with Sketchbook(default_path()) as book:
        assert (len(book), book.generation(3).genomes) == (3, second.grid.genomes)


def test_a_copy_that_differs_only_in_its_picks_shows_its_own(app, tmp_path):
    for place in (2, 5):
        app.workspace.book.save_copy(tmp_path / f"{place}.cppnbook")
        with cppn.Sketchbook(tmp_path / f"{place}.cppnbook") as book:
            book.set_picks(app.grid.id, [place])
    for place in (2, 5):
        app.workspace.open_book(tmp_path / f"{place}.cppnbook")
        app.settle()
        assert app.grid.picks == (place,)
