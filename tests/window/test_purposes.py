"""The export dialog asks what the work is for, and previews what the file will hold."""

import os
import threading

import av
import pikepdf
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QAbstractSpinBox, QComboBox, QLineEdit, QWidget

import cppn
from cppn.export.outputs import Output
from cppn.model.view import View
from cppn_app.dialogs.export_picture import PictureDialog
from cppn_app.dialogs.purposes import PURPOSES
from cppn_app.dialogs.remembering import put
from driver import process_events, wait_until
from outlines import bars
from support import plain


@pytest.fixture
def exporting(launch, tmp_path):
    def opened(genome, purpose, centimetres=6, **settings):
        cppn.save(genome, tmp_path / "a.cppn")
        app = launch(tmp_path / "a.cppn")
        app.key("Ctrl+E")
        dialog = app.dialog()
        put(dialog.purpose, purpose)
        dialog.sheet.sides[0].setValue(centimetres)
        for name, value in settings.items():
            put(dialog.chooser.fields[name].control, value)
        app.settle()
        return app, dialog

    return opened


def titles(dialog):
    return [view.title for view, _ in dialog.proofs.views[1:]]


def test_print_shows_the_trim_and_each_named_plate(exporting, tmp_path):
    app, dialog = exporting(plain("inks", "figure"), "Print", bleed=10, inks="Spot inks")
    page, _ = dialog.proofs.easel.shown
    assert page.guides[0].getRect() == pytest.approx((1 / 8, 1 / 8, 6 / 8, 6 / 8))
    QTest.keyClicks([*dialog.chooser.fields["names"].control.boxes.values()][1], "Warm Red")
    app.settle()
    plates = titles(dialog)[1:]
    assert "Warm Red" in plates and f"{len(plates)} plates" in dialog.summary.text()
    app.click(dialog.export)
    app.answer_with(tmp_path / "jacket")
    with pikepdf.open(tmp_path / "jacket.pdf") as pdf:
        spaces = pdf.pages[0].Resources.ColorSpace.values()
        assert {str(each[1])[1:] for each in spaces if each[0] == "/Separation"} == set(plates)


def test_a_size_that_cuts_off_a_title_is_warned_of(exporting):
    genome = cppn.with_title(plain("inks").but(aspect=3), bars(31), seed=1)
    app, dialog = exporting(genome, "Print")
    assert "cut off" not in dialog.summary.text()
    put(dialog.also, "40x40")
    app.settle()
    assert "'III' will be cut off" in dialog.summary.text()


def test_a_laser_shows_the_stack_and_exports_each_sheet(exporting, tmp_path):
    app, dialog = exporting(plain("paper"), "Laser", sheets=3)
    assert titles(dialog) == ["Stack", "Sheet 1", "Sheet 2", "Sheet 3"]
    QTest.keyClick(dialog.proofs.strip, Qt.Key.Key_Right)
    assert dialog.proofs.easel.shown[0].title == "Sheet 1"
    app.choose(dialog.format, "DXF")
    app.click(dialog.export)
    app.answer_with(tmp_path)
    (folder,) = (each for each in tmp_path.iterdir() if each.is_dir())
    assert sorted(os.listdir(folder)) == ["guide.png", "sheet-1.dxf", "sheet-2.dxf", "sheet-3.dxf"]


def test_a_preview_is_made_apart_and_is_never_out_of_date(exporting, monkeypatch):
    app, dialog = exporting(plain("inks", "figure"), "Pen", pens=2)
    assert titles(dialog) == ["Strokes"] and "2 pens" in dialog.summary.text()
    made, gate, asked = Output.made, threading.Event(), []

    def slowly(output, genome, size, job):
        assert threading.current_thread() is not threading.main_thread()
        asked.append(genome.view)
        gate.wait(60)
        return made(output, genome, size, job)

    monkeypatch.setattr(Output, "made", slowly)
    dialog.chooser.fields["pens"].control.setValue(3)
    assert dialog.proofs.easel.shown is None and "pens" not in dialog.summary.text()
    wait_until(lambda: asked)
    dialog.chooser.fields["pens"].control.setValue(1)
    gate.set()
    app.settle()
    assert "1 pen," in dialog.summary.text()
    dialog.proofs.show_crop()
    app.drag(dialog.preview, QPointF(200, 200), QPointF(260, 200))
    assert asked[-1] == dialog.order().made_possible().pictures[0][1].view != asked[0]


def test_what_cannot_be_made_is_said_and_cannot_be_exported(exporting):
    small = plain("inks", "figure").but(view=View(zoom=0.25))
    app, dialog = exporting(small, "Print", inks="CMYK")
    assert "ICC profile" in dialog.summary.text() and not dialog.export.isEnabled()
    put(dialog.purpose, "Laser")
    dialog.chooser.fields["hole"].control.setValue(0)
    dialog.chooser.fields["least"].control.setValue(9.5)
    app.settle()
    assert "wide enough to cut" in dialog.summary.text() and not dialog.export.isEnabled()
    dialog.chooser.fields["least"].control.setValue(1)
    app.settle()
    assert dialog.export.isEnabled() and app.notice == ""


def test_a_setting_that_is_hidden_has_no_effect_and_a_workshops_own_carry_over(app, first_grid):
    def opened(genome, **options):
        return PictureDialog(app.window, app.window.services.queue, [("a", genome)], **options)

    dialog = opened(first_grid[0], medium="print")
    bleed = dialog.chooser.fields["bleed"].control
    bleed.setValue(3)
    put(dialog.purpose, "Pen")
    put(dialog.chooser.fields["pen"].control, 0.7)
    put(dialog.chooser.fields["pens"].control, 2)
    assert bleed.isHidden() and dialog.order().sizes[0].press.bleed == 0
    dialog.accept()
    for genome, medium, pens in ((first_grid[0], "any", 2), (first_grid[1], "pen", None)):
        (size,) = (dialog := opened(genome, medium=medium)).order().sizes
        assert (size.content, size.plot.pen, size.plot.pens) == ("strokes", 0.7, pens)
        dialog.reject()


def test_every_offer_can_be_exported_and_every_control_is_named_and_reached_by_tab(app):
    app.key("Ctrl+E")
    dialog = app.dialog()
    dialog.more.setChecked(True)
    kinds = QAbstractButton | QAbstractSpinBox | QComboBox | QLineEdit
    for purpose in PURPOSES:
        put(dialog.purpose, purpose.title)
        for offer in purpose.offers:
            put(dialog.content, offer.title)
            for name in offer.formats:
                put(dialog.format, name)
                assert dialog.export.isEnabled(), dialog.summary.text()
            process_events()
            controls = [
                each
                for each in dialog.findChildren(QWidget)
                if isinstance(each, kinds)
                and each.isVisible()
                and not isinstance(each.parent(), kinds)
            ]
            assert all(each.accessibleName() or each.text() for each in controls)
            dialog.purpose.setFocus()
            reached = []
            for _ in range(len(controls) + 5):
                dialog.focusNextChild()
                reached.append(dialog.focusWidget())
            assert set(controls) <= set(reached)
            assert reached.index(dialog.format) < reached.index(dialog.more)


def test_a_loop_goes_out_as_prores_with_alpha(app, tmp_path):
    app.key("Ctrl+L", settle=False)
    dialog = app.dialog()
    dialog.format.setCurrentText("ProRes 4444")
    for box, value in ((dialog.sides[0], 32), (dialog.seconds, 0.2)):
        box.setValue(value)
    dialog.transparent.setChecked(True)
    app.click(dialog.export)
    app.answer_with(tmp_path / "a")
    with av.open(tmp_path / "a.mov") as container:
        assert next(container.decode(video=0)).format.name.startswith("yuva444")
