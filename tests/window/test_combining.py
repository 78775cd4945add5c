"""Combining pictures, breeding one part, and breeding and exporting for a medium."""

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QDragMoveEvent
from PySide6.QtTest import QTest

import cppn
from cppn.export.shaders import shader
from cppn.gallery import starters
from cppn.media import MEDIA
from cppn.model import tree
from cppn.model.parts import Part
from cppn.motion import Loop
from cppn_app.dialogs.export_motion import MotionDialog
from cppn_app.dialogs.nearest_shader import NearestShaderDialog
from cppn_app.pages.player import Reel
from driver import LEFT
from studio import MOON, ON_MOON, Studio, seascape

PICTURE = seascape()


def middle_of(app, place, seen_from):
    tiles = app.stage.grid.tiles
    return tiles[seen_from].mapFromParent(tiles[place].geometry().center())


def carry(app, start, end):
    app.drag(app.stage.grid.tiles[start], middle_of(app, start, start), middle_of(app, end, start))


def assert_combined(app, host, motif):
    assert app.grid.action == "combine" and app.grid.genomes[:2] == [host, motif]
    for child in app.grid.genomes[2:]:
        assert child.nodes == host.nodes and child.parts[-1].genome.nodes == motif.nodes


def hint(app):
    return app.stage.bar.hint.text()


def test_a_tile_dragged_onto_another_becomes_its_part(app):
    before = app.grid
    carry(app, 7, 2)
    assert_combined(app, before.genomes[2], before.genomes[7])
    app.key("Ctrl+Z")
    assert app.grid.id == before.id and not app.grid.picks


def test_a_drag_can_be_given_up_and_a_shaky_click_still_picks(app):
    before, tile = app.grid.id, app.stage.grid.tiles[3]
    QTest.mousePress(tile, LEFT)
    QTest.mouseMove(tile, middle_of(app, 4, 3))
    assert app.stage.grid.tiles[4].is_target
    app.key("Esc")
    QTest.mouseRelease(tile, LEFT, pos=middle_of(app, 4, 3))
    app.settle()
    assert (app.grid.id, app.grid.picks) == (before, ()) and not app.stage.grid.tiles[4].is_target
    app.drag(tile, QPointF(30, 60), QPointF(60, 70))
    assert (app.grid.id, app.grid.picks) == (before, (3,))


def test_two_picks_are_combined_by_a_key_and_rerolled(app):
    genomes = app.grid.genomes
    app.click(5)
    assert not app.window.action["combine"].isEnabled()
    app.click(1)
    app.key("A")
    assert_combined(app, genomes[5], genomes[1])
    first = app.grid.genomes
    app.key("R")
    assert_combined(app, genomes[5], genomes[1])
    assert app.grid.genomes != first


def test_one_favourite_dropped_on_a_tile_is_combined_and_several_are_brought_in(app):
    app.key("G")
    model, host, known = app.stage.gallery.model, app.grid.genomes[6], [*starters().values()]
    data, tile = model.mimeData([model.index(3)]), app.stage.grid.tiles[6]
    over = QPointF(tile.mapTo(app.stage, tile.rect().center()))
    plain = Qt.KeyboardModifier.NoModifier
    app.stage.dragMoveEvent(QDragMoveEvent(over, Qt.DropAction.CopyAction, data, LEFT, plain))
    assert tile.is_target
    app.drop(data, 6)
    assert_combined(app, host, known[3])
    assert not tile.is_target
    app.drop(model.mimeData([model.index(0), model.index(1)]), 6)
    assert app.grid.genomes[6:8] == known[:2] and app.grid.picks == (6, 7)


@pytest.fixture
def breeding(launch, tmp_path):
    """The moon."""
    studio = Studio(launch, tmp_path, PICTURE)
    studio.click(ON_MOON)
    studio.app.key("V")
    return studio.app


def only_the_moon_varies(app):
    return all(tree.with_part_at(g, MOON, PICTURE.parts[1]) == PICTURE for g in app.grid.genomes)


def test_breeding_a_part_varies_that_alone_until_it_is_stopped(breeding):
    app = breeding
    assert not app.stage.inspecting and "only one part varies (V" in hint(app)
    app.breed(4)
    assert only_the_moon_varies(app) and len(set(app.grid.genomes)) == 20
    app.key("V")
    assert "part" not in hint(app)
    app.breed(4)
    assert not only_the_moon_varies(app)


def delete_the_moon(app):
    for keys in ("I", "Del", "Esc"):
        app.key(keys)


def undo_to_a_mixed_grid(app):
    app.key("Ctrl+Z")


def open_another(app):
    app.workspace.bring_in([cppn.sketchbook.Picture(PICTURE.alone)])


def start_anew(app):
    app.key("Ctrl+N")


def keep_an_area(app):
    shift = Qt.KeyboardModifier.ShiftModifier
    app.drag(app.stage.grid.tiles[2], QPointF(20, 20), QPointF(80, 80), shift)


@pytest.mark.parametrize(
    "leave", [delete_the_moon, undo_to_a_mixed_grid, open_another, start_anew, keep_an_area]
)
def test_a_picture_without_the_part_is_no_dead_end(breeding, leave):
    app = breeding
    leave(app)
    app.settle()
    assert "only one part" not in hint(app)
    before = app.grid.id
    app.workspace.set_picks([0, 5])
    app.key("Space")
    assert app.grid.id != before and not app.notice


def test_a_part_that_is_left_over_in_the_options_is_let_go(app):
    app.workspace.set_options(part=(3,))
    app.key("Y")
    assert app.workspace.options.part is None


def test_with_no_part_selected_the_key_says_what_to_do(launch, tmp_path):
    app = Studio(launch, tmp_path, PICTURE).app
    app.key("Esc")
    app.key("V")
    assert app.stage.inspecting and "Click the part" in hint(app)
    app.key("Esc")
    app.click(next(place for place, each in enumerate(app.grid.genomes) if not each.parts))
    app.key("V")
    assert not app.stage.inspecting and "no parts" in hint(app)


def test_made_for_narrows_breeding_and_the_styles_on_offer(app):
    app.key("O")
    options = app.stage.options
    app.click(options.styles.buttons["metal"])
    app.choose(options.medium, "A pen")
    assert app.workspace.options.style == "any" and "made for a pen" in hint(app)
    assert not options.styles.buttons["metal"].isEnabled()
    app.breed(0)
    assert all(map(MEDIA["pen"].can_take, app.grid.genomes[1:]))
    app.key("Ctrl+Z")
    assert options.medium.currentText() == "Anything"


def crowded():
    return PICTURE.but(parts=(Part(PICTURE.parts[1].genome, "spiral"),))


@pytest.mark.parametrize(("action", "suffix"), [("shader", ".glsl"), ("isf", ".fs")])
def test_too_many_copies_for_a_shader_offers_the_nearest(launch, tmp_path, action, suffix):
    app = Studio(launch, tmp_path, crowded()).app
    app.window.action[action].trigger()
    dialog = app.dialog(NearestShaderDialog)
    app.settle()
    nearest = dialog.views[1].genome
    assert "too many copies" in dialog.reason.text() and dialog.views[1].image is not None
    assert nearest.parts and MEDIA["shader"].can_take(nearest)
    app.click(dialog.export)
    app.answer_with(path := tmp_path / f"nearest{suffix}")
    assert not app.notice and (path.read_text() == shader(nearest)) == (action == "shader")


def test_or_a_loop_of_the_picture_as_it_is(launch, tmp_path):
    app = Studio(launch, tmp_path, crowded()).app
    app.window.action["shader"].trigger()
    app.click(app.dialog(NearestShaderDialog).loop, settle=False)
    assert app.dialog(MotionDialog).motion.genome == Loop(crowded()).genome


def test_a_few_copies_go_straight_to_a_shader(launch, tmp_path):
    app = Studio(launch, tmp_path, PICTURE).app
    app.window.action["shader"].trigger()
    app.answer_with(tmp_path / "sea.glsl")
    assert (tmp_path / "sea.glsl").read_text() == shader(PICTURE)


def test_a_playing_picture_is_laid_out_for_one_lap_only():
    reel = Reel(PICTURE)
    lap = round(Loop(PICTURE).seconds / 0.033) * 0.033
    assert reel.at(1) is reel.at(1 + lap) is not reel.at(1.1)
