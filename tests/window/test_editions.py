import os

import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest

import cppn
from cppn.model.form import NOWHERE
from cppn_app.dialogs.edition import EditionDialog
from cppn_app.dialogs.export_picture import PictureDialog
from cppn_app.system.preferences import Preferences
from driver import wait_until
from support import plain


def open_edition(app, count=None):
    app.key("Ctrl+Shift+E", settle=False)
    dialog = app.dialog(EditionDialog)
    if count:
        dialog.count.setValue(count)
    wait_until(lambda: dialog.isActiveWindow() or dialog.activateWindow())
    app.settle()
    return dialog


def close(app, dialog):
    dialog.reject()
    app.settle()


def test_keys_reject_and_undo_and_it_is_the_librarys_edition(app):
    dialog, genome = open_edition(app, 6), app.grid.genomes[0]
    for key in (Qt.Key.Key_Right, Qt.Key.Key_Delete, Qt.Key.Key_Delete):
        QTest.keyClick(dialog.sheet, key)
    app.settle()
    assert dialog.pictures == cppn.edition(genome, 6, seed=1, rejected=[2, 2])
    assert dialog.preview.genome == dialog.pictures[1] and dialog.replace.text() == "Reject No. 2"
    QTest.keyClick(dialog.sheet, Qt.Key.Key_Z, Qt.KeyboardModifier.ControlModifier)
    app.settle()
    assert dialog.pictures == cppn.edition(genome, 6, seed=1, rejected=[2])


def test_rejections_outlast_a_change_of_mind_and_the_dialog(app):
    dialog = open_edition(app, 6)
    app.click(dialog.replace)
    chosen = dialog.pictures
    dialog.seed.setValue(2)
    assert not dialog.export.isEnabled()
    app.settle()
    assert not set(dialog.pictures) & set(chosen) and not dialog.undo.isEnabled()
    dialog.seed.setValue(1)
    app.settle()
    close(app, dialog)
    assert open_edition(app).pictures == chosen


def test_it_goes_out_in_a_new_folder_all_cropped_alike(app, tmp_path):
    out = tmp_path / "out"
    (out / "Picture 1-1 edition").mkdir(parents=True)
    dialog = open_edition(app, 4)
    app.click(dialog.replace)
    pictures = dialog.pictures
    app.click(dialog.export)
    sizes = app.dialog(PictureDialog)
    sizes.sheet.sides[0].setValue(40)
    app.drag(sizes.preview, QPointF(200, 200), QPointF(260, 200))
    app.click(sizes.export)
    app.answer_with(out)
    folder = out / "Picture 1-1 edition-2"
    found = [cppn.load(folder / f"Picture 1-1-{number}-of-4.png") for number in range(1, 5)]
    assert found == [each.but(view=found[0].view) for each in pictures] != pictures
    assert len(os.listdir(folder)) == 6 and not app.window.findChildren(EditionDialog)


def test_a_locked_palette_holds(app):
    palette = cppn.Palette.even(["#f4ead5", "#1d3557", "#e76f51"])
    app.workspace.set_options(palette=palette)
    dialog = open_edition(app, 3)
    assert {each.palette for each in dialog.pictures} == {palette}
    assert not dialog.palettes.isEnabled()


def test_only_pictures_in_view_are_drawn_and_closing_stops_a_search(app):
    dialog = open_edition(app, 120)
    assert dialog.sheet.image_of(dialog.pictures[0]) is not None
    assert dialog.sheet.image_of(dialog.pictures[-1]) is None
    dialog.count.setValue(1000)
    wait_until(lambda: "1,000" in dialog.summary.text())
    close(app, dialog)
    assert app.notice == "" and not app.window.findChildren(EditionDialog)


def test_a_family_that_cannot_vary_says_so(launch, tmp_path):
    held = cppn.Part(plain("inks", "figure"), held=True)
    cppn.save(plain("inks").but(figure=NOWHERE, parts=(held,)), tmp_path / "a.cppn")
    dialog = open_edition(launch(tmp_path / "a.cppn"))
    assert dialog.summary.text().startswith("Not possible: its parts are plain or held")
    assert not dialog.export.isEnabled() and not dialog.replace.isEnabled()


@pytest.mark.parametrize("kept", [{"count": "many"}, {"rejected": {"50 5 1": [0, 99]}}])
def test_edited_preferences_do_no_harm(app, kept):
    Preferences().remember_job("edition", app.grid.genomes[:1], kept)
    assert open_edition(app).pictures == cppn.edition(app.grid.genomes[0], 50, seed=1)
