"""The model behind the window, with no window."""

import shutil
import sqlite3
from contextlib import closing
from queue import SimpleQueue

import pytest

import cppn
from cppn import Region, View
from cppn.evolution.styling import OFFERED
from cppn.sketchbook import Settings, default_path, steps
from cppn.workspace import Workspace
from support import RELEASED, moves_an_open_file, python


class HandRunner:
    """Lets a test say when the worker takes its turns."""

    def __init__(self):
        self.turns = SimpleQueue()
        self.submit = self.post = self.turns.put

    def finish(self):
        while not self.turns.empty():
            self.turns.get()()


@pytest.fixture
def workspace():
    with closing(Workspace(seed=1)) as made:
        made.set_settings(Settings(grid_size=4))
        made.start_anew()
        yield made


@pytest.fixture
def queued():
    runner = HandRunner()
    with closing(Workspace(runner)) as made:
        made.told = []
        made.problem.connect(made.told.append)
        made.storage_problem.connect(made.told.append)
        made.finish = runner.finish
        made.resume(None, seed=1)
        made.finish()
        yield made


def test_it_imports_no_qt():
    assert python("import sys, cppn.workspace; print('PySide6' in sys.modules)").stdout == "False\n"


def test_each_picture_keeps_its_shape_and_each_grid_its_options(workspace):
    workspace.set_options(aspect=16 / 9, symmetry="mirror", strength=0.2)
    workspace.breed(0)
    wide, options = workspace.grid, workspace.options
    workspace.star(wide.genomes[1], 1)
    workspace.set_options(aspect=0.5, symmetry="any")
    workspace.start_anew()
    assert {genome.aspect for genome in workspace.grid.genomes} == {0.5}
    workspace.go_to(wide.id)
    assert [genome.aspect for genome in workspace.grid.genomes] == [1, *[16 / 9] * 3]
    assert workspace.options == options
    assert [each.genome.aspect for each in workspace.favourites] == [16 / 9]


def test_undoing_an_edit_leaves_the_options_alone(workspace):
    workspace.editor.load(workspace.grid, 0)
    workspace.editor.apply(
        lambda genome: genome.with_parameters(**{genome.parameters[0][0]: 0.123})
    )
    workspace.set_options(keep=Region(0, 0, 0.5, 0.5))
    workspace.undo()
    assert (workspace.grid.id, workspace.options.keep) == (1, (0, 0, 0.5, 0.5))


def test_one_step_shows_a_picture_in_every_style(workspace):
    genome = workspace.grid.genomes[2]
    workspace.grow_from(2, steps.in_every_style)
    assert sorted(each.mode for each in workspace.grid.genomes) == [style.name for style in OFFERED]
    assert {(each.nodes, each.palette) for each in workspace.grid.genomes} == {
        (genome.nodes, genome.palette)
    }
    assert workspace.options.change == "both"


def test_with_no_runner_a_failure_is_raised_and_the_next_command_runs(workspace, tmp_path):
    with pytest.raises(cppn.SketchbookError, match="missing"):
        workspace.open_book(tmp_path / "nothing.cppnbook")
    workspace.breed(0)
    assert (workspace.grid.number, workspace.activity, workspace.changes_pending) == (2, None, 0)


def test_each_command_finds_what_the_one_before_left(queued):
    queued.breed(0)
    queued.undo()
    queued.redo()
    queued.edit(2, lambda: {1: cppn.Genome((), ("x",), "gray", view=View(zoom=2))})
    queued.ask(len, lambda count: queued.told.append(count))
    assert queued.grid.id == 1
    queued.finish()
    assert (queued.grid.id, queued.grid.parent, queued.told) == (3, 2, [3])


@moves_an_open_file
def test_moving_the_default_book_while_it_is_open(queued, tmp_path):
    default_path().rename(tmp_path / "moved.cppnbook")
    for _ in range(2):
        queued.breed(0)
        queued.finish()
    assert len(queued.told) == 1 and "written again" in queued.told[0]
    for path, grids in ((default_path(), 3), (tmp_path / "moved.cppnbook", 1)):
        with cppn.Sketchbook(path, read_only=True) as book:
            assert len(book) == grids


def test_a_damaged_book_is_rescued_and_left_alone(queued, tmp_path):
    (path := tmp_path / "work.cppnbook").write_bytes(
        cut := (RELEASED / "branches.cppnbook").read_bytes()[:-4096]
    )
    queued.open_book(path)
    queued.finish()
    assert "damaged" in queued.told[0] and "Rescued 2 favourites" in queued.told[0]
    assert (path.read_bytes(), queued.book.path.parent) == (cut, default_path().parent)
    assert [each.name for each in queued.favourites] == ["सूर्यास्त", "Dunes"]


def test_damage_met_while_writing_keeps_the_grid_on_screen(queued):
    queued.set_picks([0])
    queued.finish()
    whole = default_path().read_bytes()
    with default_path().open("r+b") as stream:  # the change counter too, so that no cache hides it
        stream.write(
            whole[:24]
            + b"\0\0\1\1"
            + whole[28:92]
            + b"\0\0\1\1"
            + whole[96:4096]
            + bytes(len(whole) - 4096)
        )
    shown = queued.grid
    queued.breed()
    queued.undo()
    queued.finish()
    assert "damaged" in queued.told[0]
    assert (queued.grid.genomes, len(queued.book)) == (shown.genomes, 2)


def test_release_0_1s_pictures_get_their_shapes_and_stay_starred(queued, tmp_path):
    queued.open_book(path := shutil.copy(RELEASED / "branches.cppnbook", tmp_path / "a.cppnbook"))
    queued.finish()
    book = queued.book
    assert [book.generation(id).genomes[1].aspect for id in range(1, 6)] == [
        1.5,
        1.5,
        1.5,
        0.5,
        1.5,
    ]
    assert queued.options.functions == cppn.PRESETS["Everything"]
    for favourite in queued.favourites:
        in_grid = book.picture(favourite.source).genome
        assert queued.favourites.find(in_grid) == favourite
        assert book.star(in_grid) == favourite.id
    assert book.star(book.generation(1).genomes[1]) == 3 and book.favourites()[0].name == "Removed"
    with closing(sqlite3.connect(path)) as raw:
        assert raw.execute("PRAGMA user_version").fetchone() == (3,)


def test_starring_decodes_no_other_favourite(workspace, first_grid, monkeypatch):
    for genome in first_grid:
        workspace.star(genome, 0)
    monkeypatch.setattr("cppn.formats.genome_json.decode", lambda *_: pytest.fail("decoded"))
    workspace.star(workspace.grid.genomes[0], 0)
    workspace.set_removed([1, 2], True)
    assert [each.id for each in workspace.favourites] == list(range(21, 2, -1))
