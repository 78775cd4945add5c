import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QImage
from PySide6.QtTest import QTest

import cppn
from cppn.export import Print
from cppn.export.loupe import pixels_around
from cppn_app.dialogs.remembering import put
from cppn_app.system.preferences import Preferences
from cppn_app.widgets import loupe as lens
from driver import LEFT, process_events, wait_until
from support import agreement, arranged, plain


def pixels(image):
    image = image.convertToFormat(QImage.Format.Format_RGBA8888)
    return np.array(image.constBits()).reshape(image.height(), image.width(), 4)[..., :3]


def point_at(app, canvas, at):
    QTest.mouseMove(canvas.window().windowHandle(), canvas.mapTo(canvas.window(), at))
    app.settle()


@pytest.fixture
def showing(launch, tmp_path):
    def opened(genome):
        cppn.save(genome, tmp_path / "a.cppn")
        return launch(tmp_path / "a.cppn")

    return opened


@pytest.mark.parametrize(
    "genome", [plain("wash"), arranged("ring"), plain("halftone", symmetry="p4")], ids=repr
)
def test_it_shows_a_metre_wide_print_by_keys_alone_and_changes_nothing(showing, genome):
    app = showing(genome)
    grid = app.grid
    app.key("Z")
    loupe = app.stage.inspector.loupe
    for key in ("Right", "Right", "Shift+Up"):
        app.key(key)
    assert loupe.uv.real == pytest.approx(-32 * loupe.uv.imag) and loupe.uv.real > 0
    assert loupe.isVisible() and loupe.caption == "100 cm wide at 300 dpi"
    wanted = pixels_around(genome, Print(11811), loupe.uv, loupe.width())
    assert np.array_equal(pixels(loupe.image), wanted)
    app.key("Esc")
    assert app.stage.inspecting and loupe.isHidden() and not app.window.action["loupe"].isChecked()
    assert app.grid == grid and app.workspace.editor.genome == genome


def test_it_follows_edits_and_stands_aside_for_a_drag(showing):
    app = showing(plain("halftone"))
    app.key("Z")
    canvas, loupe = app.stage.inspector.canvas, app.stage.inspector.loupe
    before = loupe.image
    app.key("+")
    assert loupe.image != before
    QTest.mousePress(canvas, LEFT, pos=QPoint(200, 200))
    QTest.mouseMove(canvas, QPoint(240, 200))
    assert loupe.isHidden()
    QTest.mouseRelease(canvas, LEFT, pos=QPoint(240, 200))
    app.settle()
    assert loupe.isVisible() and loupe.geometry().contains(240, 200)


def test_each_repeat_on_show_is_the_same_print(showing):
    app = showing(plain("halftone", symmetry="p4"))
    app.key("Z")
    app.key("T")
    canvas, loupe = app.stage.inspector.canvas, app.stage.inspector.loupe
    seen = []
    for copy in (0, 1):
        at = canvas.area.center().toPoint() + QPoint(20 + copy * round(canvas.area.width()), 30)
        point_at(app, canvas, at)
        seen.append(pixels(loupe.image))
    assert loupe.uv.real > 2 and agreement(*seen) > 0.99


def test_the_window_goes_on_while_it_draws_and_the_newest_place_wins(showing, monkeypatch):
    app, gate, asked = showing(plain("mist")), threading.Event(), []

    def slowly(genome, size, uv, *rest):
        assert threading.current_thread() is not threading.main_thread()
        asked.append(uv)
        gate.wait(60)
        return pixels_around(genome, size, uv, *rest)

    monkeypatch.setattr(lens, "pixels_around", slowly)
    app.key("Z", settle=False)
    wait_until(lambda: asked)
    for _ in range(5):
        app.key("Down", settle=False)
        process_events()
    gate.set()
    app.settle()
    assert asked == [0j, app.stage.inspector.loupe.uv] and asked[1].imag > 0


def test_the_dialogs_loupe_has_the_files_pixels_and_the_inspector_follows(showing, tmp_path):
    app = showing(arranged("coat"))
    app.key("Ctrl+E")
    dialog = app.dialog()
    put(dialog.purpose, "Print")
    app.choose(dialog.format, "PNG")
    app.choose(dialog.sheet.preset, "A4")
    wait_until(lambda: dialog.isActiveWindow() or dialog.activateWindow())
    QTest.keyClick(dialog.focusWidget(), Qt.Key.Key_Z)
    wait_until(lambda: dialog.loupe.is_on)
    at, area = QPoint(190, 260), dialog.preview.area
    point_at(app, dialog.preview, at)
    seen, half = pixels(dialog.loupe.image), dialog.loupe.width() // 2
    assert dialog.loupe.caption == "100% of 2,480 × 3,508 pixels"
    app.click(dialog.export)
    app.answer_with(tmp_path / "out.png")
    whole = np.asarray(Image.open(tmp_path / "out.png"))
    column = round(1240 + (at.x() - area.center().x()) * 2480 / area.width())
    row = round(1754 + (at.y() - area.center().y()) * 2480 / area.width())
    assert agreement(seen, whole[row - half : row + half, column - half : column + half]) > 0.99
    assert cppn.load(tmp_path / "out.png") == arranged("coat")
    app.key("Z")
    assert app.stage.inspector.loupe.caption == "21 cm wide at 300 dpi, as last exported"


def test_an_impossible_size_has_no_loupe(app):
    app.key("Ctrl+E")
    dialog = app.dialog()
    app.click(dialog.magnify)
    assert dialog.loupe.isVisible()
    dialog.sheet.sides[0].setValue(100_001)
    app.settle()
    assert dialog.loupe.isHidden() and app.notice == ""


@pytest.mark.parametrize("last", ['{"longer_side": 200, "dpi": 72}', '{"dpi": 0}', "nonsense"])
def test_a_tiny_or_unreadable_last_export_is_passed_over(app, last):
    Preferences().setValue("last_print", last)
    app.key("Z")
    assert app.stage.inspector.loupe.caption == "100 cm wide at 300 dpi"
