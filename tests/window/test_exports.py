import os

import pytest
from PIL import Image
from PySide6.QtCore import QPointF
from PySide6.QtWidgets import QMessageBox

import cppn
from cppn_app.dialogs.remembering import put
from driver import wait_until

FOUR_INKS = ["#f4ead5", "#1d3557", "#e76f51", "#2a9d8f"]


def start_a_huge_export(app, path):
    app.key("Ctrl+E")
    for box in app.dialog().sheet.sides:
        box.setValue(90_000)
    app.click(app.dialog().export)
    app.answer_with(path, settle=False)
    wait_until(lambda: os.listdir(path.parent))


def test_sizes_in_paper_units_and_refusals(app):
    app.key("Ctrl+E")
    dialog = app.dialog()
    put(dialog.purpose, "Print")
    app.choose(dialog.sheet.preset, "A4")
    app.click(dialog.sheet.swap)
    app.choose(dialog.sheet.unit, "px")
    assert [box.value() for box in dialog.sheet.sides] == [3508, 2480]
    assert dialog.preview.aspect == pytest.approx(297 / 210, abs=0.001)
    dialog.sheet.sides[0].setValue(100_001)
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


def test_a_fabric_in_three_colourways_goes_out_as_separations(app, tmp_path):
    app.workspace.set_options(style="inks", palette=cppn.Palette.even(FOUR_INKS), layout="full")
    app.key("O")
    app.stage.options.pages.setCurrentIndex(1)
    app.click(app.stage.options.patterns.buttons["half-drop"])
    app.breed(0)
    assert app.stage.grid.tiles[5].repeats == 2
    app.click(5)
    app.key("W")
    for place in (0, 1, 2):
        app.click(place)
    app.key("Ctrl+E")
    dialog = app.dialog()
    put(dialog.purpose, "Print")
    app.choose(dialog.content, "Separations, a file for each ink")
    app.choose(dialog.sheet.unit, "px")
    app.click(dialog.all_picks, at=QPointF(8, 8))
    for box, value in zip((*dialog.sheet.sides, dialog.sheet.repeat), (400, 300, 200), strict=True):
        box.setValue(value)
    assert "3 folders. Its edges join" in dialog.summary.text() and dialog.preview.reach == 3
    app.click(dialog.export)
    app.answer_with(tmp_path)
    assert [len(list(folder.iterdir())) for folder in tmp_path.iterdir()] == [4, 4, 4]


def test_a_shaded_picture_is_previewed_flat_cropped_and_remembered(app, tmp_path):
    app.click([genome.mode for genome in app.grid.genomes].index("metal"))
    before = app.grid
    app.key("Ctrl+E")
    dialog = app.dialog()
    put(dialog.purpose, "Print")
    app.choose(dialog.format, "SVG")
    dialog.proofs.show_crop()
    dialog.sheet.sides[0].setValue(21)
    dialog.sheet.ratio.setEditText("7:5")
    dialog.sheet.ratio.lineEdit().editingFinished.emit()
    app.drag(dialog.preview, QPointF(200, 200), QPointF(260, 200))
    app.wheel(dialog.preview, QPointF(200, 200), 2)
    shown = dialog.preview.frame.genome
    assert shown.mode == "inks" and "shown in inks" in dialog.summary.text()
    assert shown.view.zoom == pytest.approx(1.44) and shown.view.x < 0
    app.click(dialog.export)
    app.answer_with(tmp_path / "a")
    assert cppn.load(tmp_path / "a.svg") == shown and app.grid is before
    assert 'width="210mm" height="150mm"' in (tmp_path / "a.svg").read_text()
    app.key("Ctrl+E")
    sheet = app.dialog().sheet
    assert [box.value() for box in sheet.sides] == [21, 15] and sheet.unit.currentText() == "cm"
    assert app.dialog().format.currentText() == "SVG"


def test_several_sizes_go_out_at_once(app, tmp_path):
    app.key("Ctrl+E")
    dialog = app.dialog()
    app.choose(dialog.sheet.preset, "Square post")
    dialog.also.setText("64x32, 1x1inch")
    assert not dialog.export.isEnabled() and "1x1inch" in dialog.summary.text()
    dialog.also.setText("64x32, 1x1in")
    app.click(dialog.export)
    app.answer_with(tmp_path)
    assert {Image.open(p).size for p in tmp_path.iterdir()} == {(1080, 1080), (64, 32), (300, 300)}


def test_a_gif_is_held_to_a_size_and_the_trade_is_shown_first(app, tmp_path):
    app.key("Ctrl+L", settle=False)
    dialog = app.dialog()
    dialog.format.setCurrentText("GIF")
    dialog.format.activated.emit(1)
    assert dialog.limit.value() == 8
    dialog.limit.setValue(0.3)
    wait_until(lambda: "instead of 640 × 640" in dialog.estimate.text())
    app.click(dialog.export)
    app.answer_with(tmp_path / "a")
    assert (tmp_path / "a.gif").stat().st_size <= 300_000 and "instead" in app.stage.bar.hint.text()


def test_any_format_can_be_typed(app):
    app.key("O")
    box = app.stage.options.aspect
    for text, aspect in (("7x5", 1.4), ("Phone", 9 / 19.5), ("9:0", 9 / 19.5)):
        box.setEditText(text)
        box.lineEdit().editingFinished.emit()
        assert app.workspace.options.aspect == aspect
    assert "9:0" in app.notice and box.currentText() == "Phone"


def test_the_boxes_say_what_will_be_exported(app):
    app.workspace.set_options(symmetry="p1")
    app.breed(0)
    app.click(5)
    app.key("Ctrl+E")
    sheet, genome = app.dialog().sheet, app.grid.genomes[5]
    app.dialog().also.setText("2,54x5,08cm, 10x10")
    sheet.repeat.setValue(500)
    sizes = [size.raster_for(genome)[:2] for size in app.dialog().order().sizes]
    assert sizes == [(3000, 3000), (300, 600), (10, 10)]
    app.choose(sheet.preset, "As shown")
    put(app.dialog().purpose, "Print")
    app.choose(app.dialog().format, "TIFF")
    sheet.dpi.setValue(254)
    assert sheet.size == (30, 30, "cm") and "3,000 × 3,000 pixels" in app.dialog().summary.text()


def test_the_height_follows_a_typed_width_digit_by_digit(app):
    app.key("Ctrl+E")
    sheet = app.dialog().sheet
    app.choose(sheet.preset, "Full HD screen")
    for width in (8, 80, 800):
        sheet.sides[0].setValue(width)
    assert sheet.pixels == (800, 450)
    sheet.sides[1].setValue(100)
    assert sheet.pixels == (800, 100)
