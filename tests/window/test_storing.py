"""What could not be stored ends up in the book that was opened, from the window or the command."""

import shutil
import sqlite3
import subprocess
import sys
from contextlib import ExitStack, closing, contextmanager
from itertools import pairwise

import pytest
from click.testing import CliRunner

from cppn.cli import commands
from cppn.sketchbook import Settings, Sketchbook, database, default_path, steps
from cppn.workspace import Workspace
from driver import wait_until
from support import FIXTURES, ON_WINDOWS, full_disk, python


@pytest.fixture
def book(tmp_path):
    with Sketchbook(tmp_path / "work.cppnbook") as made:
        made.set_settings(settings := Settings(grid_size=4))
        made.add(steps.start(None, settings, seed=1))
    return made.path


def nothing():
    pass


@pytest.fixture(params=["window", "evolve"])
def work(request, launch, monkeypatch, tmp_path):
    """Opens a book, breeds after each event, and closes it. Gives all that the user was told."""

    def in_the_window(book, events):
        app = launch(book, seed=None)
        told = [app.notice]
        for event in events:
            event()
            app.breed(3)
            told.append(app.notice)
        app.window.close()
        wait_until(app.window.isHidden)
        return " ".join(told).strip()

    def with_the_command(book, events):
        told, to_come = [], iter(events)

        def grow_after_an_event(workspace, grower, grow=Workspace.grow):
            next(to_come)()
            grow(workspace, grower)

        with monkeypatch.context() as patch:
            patch.setattr(Workspace, "grow", grow_after_an_event)
            patch.setattr("cppn.workspace.session._log.warning", lambda _, text: told.append(text))
            options = {"-o": tmp_path / "out", "--sketchbook": book, "--generations": len(events)}
            words = [str(word) for option in options.items() for word in option]
            result = CliRunner().invoke(commands, ["evolve", *words], catch_exceptions=False)
        assert result.exit_code == 0, result.output
        return " ".join(told)

    front = in_the_window if request.param == "window" else with_the_command
    return lambda book, *events: front(book, events)


def length_of_line(path):
    """The grids in a book, each of which must have been bred from the one before."""
    with Sketchbook(path, read_only=True) as book:
        grids = [book.generation(entry.id) for entry in book.tree()]
        assert book.current() == grids[-1]
    for parent, child in pairwise(grids):
        assert (child.parent, child.number) == (parent.id, parent.number + 1)
        assert {ref.generation for ref in child.pictures[-1].parents} == {parent.id}
        assert child.genomes[0] == parent.genomes[parent.picks[0]]
    return len(grids)


def leftovers(data_folder):
    return [*data_folder.glob(".waiting*"), *data_folder.glob("Waiting/*")]


@contextmanager
def read_only(path):
    """As root, which tests may be, permissions stop no one."""
    with pytest.MonkeyPatch.context() as patch:
        can_write = database.can_write
        patch.setattr(database, "can_write", lambda each: each != path and can_write(each))
        yield


@contextmanager
def locked(path):
    code = """
import sqlite3, sys
(db := sqlite3.connect(sys.argv[1])).execute("BEGIN EXCLUSIVE")
print(flush=True), sys.stdin.read()"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([sys.executable, "-c", code, path], **pipes) as holder:
        holder.stdout.readline()
        yield


def test_storing_resumes_when_the_disk_has_room(work, book, data_folder):
    with ExitStack() as trouble:
        told = work(book, lambda: trouble.enter_context(full_disk()), nothing, trouble.close)
    assert "disk is full" in told and "now stored" in told
    assert (length_of_line(book), leftovers(data_folder)) == (4, [])


STOPPED_AFTER_A_FULL_DISK = """
import os, resource, signal, sys
from cppn.workspace import Workspace
front, book, out = sys.argv[1:]
room = resource.getrlimit(resource.RLIMIT_FSIZE)

def carry_on(grid):
    if grid.number == 2:
        resource.setrlimit(resource.RLIMIT_FSIZE, (0, room[1]))
    if grid.number == 5:
        resource.setrlimit(resource.RLIMIT_FSIZE, room)
        os.kill(os.getpid(), signal.SIGTERM)
    return grid.number < 5

if front == "window":
    from cppn_app.main import main
    from cppn_app.window import Window
    def begin(window, *arguments, begin=Window.begin):
        workspace = window.workspace
        workspace.grid_changed.connect(lambda: carry_on(workspace.grid) and workspace.breed(3))
        begin(window, *arguments)
    Window.begin = begin
    main([book])
else:
    from cppn.cli import main
    def grow(workspace, grower, grow=Workspace.grow):
        grow(workspace, grower)
        carry_on(workspace.grid)
    Workspace.grow = grow
    sys.argv[1:] = ["evolve", "-o", out, "--sketchbook", book, "--generations", "50"]
    main()
"""


@pytest.mark.skipif(ON_WINDOWS, reason="there a signal ends a program outright")
@pytest.mark.parametrize("front", ["window", "evolve"])
def test_being_told_to_stop_stores_what_waited(front, book, tmp_path):
    run = python(STOPPED_AFTER_A_FULL_DISK, front, book, tmp_path / "out")
    assert "Traceback" not in run.stderr and ("disk is full" in run.stderr or front == "window")
    assert length_of_line(book) == 5


def test_a_sync_tool_renames_an_identical_file_over_the_book(work, book, data_folder):
    def sync():
        shutil.copy(book, book.with_suffix(".tmp")).replace(book)

    assert work(book, nothing, sync, nothing) == ""
    assert (length_of_line(book), leftovers(data_folder)) == (4, [])


@pytest.mark.parametrize("trouble", [read_only, locked])
def test_a_book_that_cannot_be_written_for_two_days_gets_both(work, book, trouble, data_folder):
    before = book.read_bytes()
    with trouble(book):
        for _ in range(2):
            told = work(book, nothing, nothing)
            assert ("read-only" in told or "locked" in told) and "kept safe" in told
    (spare,) = data_folder.rglob("*.cppnbook")
    assert (length_of_line(spare), book.read_bytes()) == (5, before)
    assert "now stored" in work(book, nothing)
    assert (length_of_line(book), leftovers(data_folder)) == (6, [])


def test_a_lock_that_comes_and_goes_stops_no_breeding(work, book):
    with ExitStack() as trouble:
        told = work(book, lambda: trouble.enter_context(locked(book)), nothing, trouble.close)
    assert "locked" in told and length_of_line(book) == 4


def test_a_backup_copied_over_the_open_book_loses_nothing(work, book):
    backup = shutil.copy(book, book.with_suffix(".backup"))
    work(book, nothing)  # an earlier day's work, which the backup lacks too
    told = work(book, nothing, lambda: shutil.copyfile(backup, book), nothing)
    assert "was replaced" in told and length_of_line(book) == 5


def test_a_book_with_a_cycle_of_parents_opens(work, tmp_path, launch):
    path = shutil.copy(FIXTURES / "version-2/cycle.cppnbook", tmp_path / "cycle.cppnbook")
    assert work(path, nothing) == ""
    with closing(sqlite3.connect(path)) as raw:
        parents = [parent for (parent,) in raw.execute("SELECT parent FROM generation")]
    assert parents == [None, None, 2, 3, 4, 5]
    app = launch(path, seed=None)
    for _ in range(6):
        app.key("Ctrl+Z")
    app.key("H")
    assert (app.grid.id, len(app.stage.history.tree.steps), app.notice) == (2, 6, "")
    assert len(app.workspace.favourites) == 1


@contextmanager
def full_data_disk(data_folder):
    """Files there cannot grow, though those elsewhere can."""
    connect = database.connect

    def connect_to_a_full_disk(path=None, how="mode=rwc", *wait):
        if path and path.is_relative_to(data_folder) and how == "mode=rwc":
            raise sqlite3.OperationalError("The disk is full")
        return connect(path, how, *wait)

    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(database, "connect", connect_to_a_full_disk)
        yield


@pytest.mark.parametrize("found_by", ["the same book", "another book"])
def test_work_after_a_copy_saved_from_a_full_data_disk_is_found(
    launch, tmp_path, data_folder, book, found_by
):
    app, copy = launch(), tmp_path / "elsewhere.cppnbook"
    with full_data_disk(data_folder):
        app.breed(1)
        app.click(app.stage.notice.buttons["Save a Copy…"])
        app.answer_with(copy)
        app.breed(2)
        assert str(copy) in app.notice
        app.window.close()
        wait_until(app.window.isHidden)
        if found_by == "the same book":
            again = launch(seed=None)
            assert again.grid == app.grid
        else:
            again = launch(book, seed=None)
        assert str(copy) in again.notice
        again.window.close_now()
    assert (length_of_line(default_path()), length_of_line(copy)) == (1, 3)
    last = launch(seed=None) if found_by == "the same book" else launch(book, seed=None)
    assert "now stored" in last.notice
    assert (length_of_line(default_path()), length_of_line(copy)) == (3, 3)
    assert leftovers(data_folder) == []


def test_the_command_finds_work_that_the_window_saved_elsewhere(launch, tmp_path, data_folder):
    app = launch()
    with full_data_disk(data_folder):
        app.breed(1)
        app.workspace.save_copy(tmp_path / "elsewhere.cppnbook", False, nothing)
        app.breed(2)
        app.window.close_now()
    words = ["evolve", "-o", str(tmp_path / "out"), "--sketchbook", str(default_path())]
    assert CliRunner().invoke(commands, words).exit_code == 0
    assert length_of_line(default_path()) == 4


def test_the_command_fails_if_its_grids_could_be_kept_nowhere(book, tmp_path):
    with full_disk():
        result = CliRunner().invoke(
            commands, ["evolve", "-o", str(tmp_path), "--sketchbook", str(book)]
        )
    assert result.exit_code == 1 and "could not be stored" in result.output
