import os

import pytest
from PIL import Image
from PySide6.QtWidgets import QMessageBox

from driver import wait_until


def start_a_huge_export(app, path):
    app.key("Ctrl+E")
    for box in app.dialog().sides:
        box.setValue(90_000)
    app.click(app.dialog().export)
    app.answer_with(path, settle=False)
    wait_until(lambda: os.listdir(path.parent))


def test_sizes_in_paper_units_and_refusals(app):
    app.key("Ctrl+E")
    dialog = app.dialog()
    app.choose(dialog.preset, "A4")
    app.click(dialog.swap)
    app.choose(dialog.unit, "px")
    assert [box.value() for box in dialog.sides] == [3508, 2480]
    assert dialog.preview.aspect == pytest.approx(297 / 210, abs=0.001)
    dialog.sides[0].setValue(100_001)
    assert not dialog.export.isEnabled() and "100,000" in dialog.summary.text()


def test_breeding_goes_on_during_an_export_and_cancel_leaves_nothing(app, tmp_path):
    start_a_huge_export(app, tmp_path / "poster")
    app.click(0, settle=False)
    app.key("Space", settle=False)
    progress = app.stage.bar.exporting
    wait_until(lambda: app.grid.number == 2 and "left" in progress.text.text())
    app.click(progress.cancel)
    assert (os.listdir(tmp_path), app.notice, progress.isVisible()) == ([], "", False)


def test_quitting_during_an_export_asks_and_leaves_nothing(app, tmp_path):
    start_a_huge_export(app, tmp_path / "poster")
    app.window.close()
    stop = next(each for each in app.dialog(QMessageBox).buttons() if "Stop" in each.text())
    app.click(stop, settle=False)
    wait_until(app.window.isHidden)
    assert os.listdir(tmp_path) == []


@pytest.mark.parametrize("kind", ["loop", "morph", "ancestry"])
def test_films_preview_and_export(app, tmp_path, kind):
    app.breed(0)
    app.click(10)
    app.click(19)
    app.window.action[kind].trigger()
    dialog, shown = app.dialog(), []
    dialog.preview.presented.connect(lambda: shown.append(dialog.preview.image))
    wait_until(lambda: len(shown) > 2 and shown[0] != shown[-1])
    for box, value in zip((*dialog.sides, dialog.seconds, dialog.fps), (40, 30, 1, 6), strict=True):
        box.setValue(value)
    app.click(dialog.export)
    app.answer_with(tmp_path / "film")
    with Image.open(tmp_path / "film.webp") as film:
        assert (film.size, film.n_frames) == ((40, 30), 6)


def test_a_name_with_a_dot_still_gets_its_ending_and_replaces_nothing(app, tmp_path):
    for _ in range(2):
        app.window.action["shader"].trigger()
        app.answer_with(tmp_path / "wave 1.2")
    assert "mainImage" in (tmp_path / "wave 1.2.glsl").read_text()
    assert "already exists" in app.notice


def test_favourites_export_at_the_format_that_each_was_bred_at(app, tmp_path):
    for aspect in (1.0, 0.5):
        app.workspace.set_options(aspect=aspect)
        app.breed(0)
        app.click(5)
        app.key("S")
    app.workspace.set_options(aspect=2)
    app.key("G")
    app.click(app.stage.gallery.export)
    app.choose(app.dialog().samples, "None")
    app.click(app.dialog().export)
    app.answer_with(tmp_path)
    assert {Image.open(path).size for path in tmp_path.iterdir()} == {(3000, 3000), (1500, 3000)}


def test_the_ancestry_of_a_picture_just_edited_ends_on_the_edit(app):
    app.breed(0)
    app.click(5)
    app.key("I")
    app.stage.inspector.canvas.zoom_by(2)
    app.window.action["ancestry"].trigger()
    assert app.dialog().motion.at(1).genome.view.zoom == 2
    app.dialog().reject()
