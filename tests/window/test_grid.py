import gc
import subprocess
import sys
import threading

import numpy as np
import pytest
from PIL import Image
from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QColor
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QLabel,
    QLineEdit,
    QScrollBar,
    QTabBar,
)

import cppn
from cppn import PRESETS, palettes
from cppn.rendering import engine
from cppn.rendering.engine import ENGINE, SlowRendererWarning
from cppn.sketchbook import Settings
from cppn_app.panels.pickers import SIDE
from cppn_app.system import crashes, preflight
from cppn_app.widgets.arranging import arrange
from cppn_app.workers.render_queue import to_image
from driver import LEFT, wait_until
from support import FIXTURES, RELEASED, ROOT, python


def assert_no_stale_tile(app):
    for tile, genome in zip(app.stage.grid.tiles, app.grid.genomes, strict=True):
        assert tile.image == to_image(cppn.render(genome, tile.width(), tile.height(), None))


def test_it_opens_on_the_seeds_grid_sharp_and_with_a_hint(in_full, app):
    assert app.grid.genomes == cppn.first_generation(20, seed=1)
    assert_no_stale_tile(app)
    assert "Space" in app.stage.bar.hint.text()
    assert app.stage.panel is None and not app.stage.inspecting


def test_the_main_job(in_full, app, tmp_path):
    first_grid = app.grid.genomes
    app.breed(3, 7)
    assert app.grid.genomes[:2] == [first_grid[3], first_grid[7]]
    assert [tile.caption for tile in app.stage.grid.tiles[:3]] == ["Parent", "Parent", ""]
    app.click(9)
    chosen = app.grid.genomes[9]
    app.key("Ctrl+S")
    app.answer_with(tmp_path / "mine")
    app.key("Ctrl+E")
    dialog = app.dialog()
    for box, value in zip(dialog.sheet.sides, (300, 200), strict=True):
        box.setValue(value)
    assert dialog.preview.aspect == 1.5
    app.click(dialog.export)
    app.answer_with(tmp_path / "mine")
    assert cppn.load(tmp_path / "mine.cppn") == chosen
    assert np.array_equal(Image.open(tmp_path / "mine.png"), cppn.render(chosen, 300, 200, None))

    app.key("Ctrl+N")
    assert chosen not in app.grid.genomes
    app.key("Ctrl+O")
    app.answer_with(tmp_path / "mine.png")
    app.key("Space")
    assert (app.grid.genomes[0], len(app.grid.genomes), app.notice) == (chosen, 20, "")
    assert_no_stale_tile(app)


def test_keyboard_alone(app, first_grid):
    for keys in ("Right", "Right", "Return", "Right", "P"):
        app.key(keys)
    preview = app.stage.grid.preview
    assert preview.isVisible() and preview.genome == first_grid[3]
    for keys in ("Right", "Return", "]", "Space"):
        app.key(keys)
    assert app.grid.genomes[:2] == [first_grid[2], first_grid[4]] and not preview.isVisible()
    assert app.stage.bar.strength.value() == 60


def test_double_click_breeds_from_that_one_alone(app, first_grid):
    app.click(0)
    app.click(5, settle=False)
    QTest.mouseDClick(app.stage.grid.tiles[5], LEFT)
    app.settle()
    assert [p.genome for p in app.grid.pictures if p.role == "parent"] == [first_grid[5]]


def test_space_with_no_pick_explains_or_rerolls(app):
    app.key("Space")
    assert app.grid.id == 1 and "Pick a picture" in app.stage.bar.hint.text()
    app.breed(0)
    before = app.grid
    app.key("Space")
    assert (app.grid.number, set(app.grid.genomes) & set(before.genomes)) == (
        2,
        {before.genomes[0]},
    )


def test_undo_and_redo_keep_up_with_fast_keys(app):
    app.breed(1)
    second = app.grid
    app.click(2, settle=False)
    for keys in ("Space", "Ctrl+Z", "Ctrl+Z", "Ctrl+Shift+Z"):
        app.key(keys, settle=False)
    app.settle()
    assert (app.grid.id, app.grid.picks) == (second.id, (2,))
    assert_no_stale_tile(app)


def test_a_click_during_breeding_does_not_rewrite_history(app):
    app.click(1)
    app.key("Space", settle=False)
    app.click(4)
    assert app.workspace.book.generation(1).picks == (1,)


def test_dropping_files(app, tmp_path):
    (bad := tmp_path / "&lt;bad.cppn").write_text("{")
    before = app.grid
    app.drop_files(bad, place=4)
    assert app.grid == before and "&lt;bad.cppn: it is damaged" in app.notice
    assert app.stage.notice.text.textFormat() == Qt.TextFormat.PlainText
    app.drop_files(FIXTURES / "picbreeder.xml", place=4)
    assert (app.grid.genomes[4], app.grid.picks) == (cppn.load(FIXTURES / "picbreeder.xml"), (4,))


def test_files_on_the_command_line(launch):
    app = launch(FIXTURES / "version-1.png")
    assert (app.grid.genomes[0], app.grid.picks) == (cppn.load(FIXTURES / "version-1.cppn"), (0,))


def test_copy(app, tmp_path):
    app.click(2)
    app.key("Ctrl+C")
    clipboard = QApplication.clipboard()
    (tmp_path / "pasted").write_bytes(clipboard.mimeData().data("image/png").data())
    assert clipboard.image().width() == 1600
    assert cppn.load(tmp_path / "pasted") == app.grid.genomes[2]
    clipboard.clear()


def test_options_reach_breeding(app):
    app.key("O")
    panel = app.stage.options
    app.choose(panel.symmetry, "Mirror")
    app.choose(panel.aspect, "16:9 wide")
    app.choose(panel.palettes.list, "Koi")
    app.click(panel.styles.buttons["relief"])
    app.click(panel.switches["layout"].buttons["figure"])
    panel.pages.setCurrentIndex(3)
    app.choose(panel.functions.presets, "Smooth")
    app.click(panel.functions.switches["twist"])
    app.choose(panel.count, "6")
    app.click(panel.buttons["start_with"])
    assert {genome.palette for genome in app.grid.genomes} == {palettes.built_in()["Koi"]}
    used = {node.fn for genome in app.grid.genomes for node in genome.nodes}
    assert used <= PRESETS["Smooth"] - {"twist"}
    assert {(genome.mode, bool(genome.figure)) for genome in app.grid.genomes} == {("relief", True)}
    tiles = app.stage.grid.tiles
    assert len(tiles) == 6
    assert tiles[0].width() / tiles[0].height() == pytest.approx(16 / 9, abs=0.02)
    for tile, genome in zip(tiles, app.grid.genomes, strict=True):
        size = tile.image.size().toTuple()
        assert tile.image == to_image(cppn.render(genome, *size, None))
        pixels = cppn.render(genome, *size)  # summing several samples can round two twins apart
        assert (pixels == pixels[:, ::-1]).all()
    assert "palette locked" in app.stage.bar.hint.text()
    app.click(panel.switches["change"].buttons["color"])
    app.breed(0)
    assert {genome.palette for genome in app.grid.genomes} == {palettes.built_in()["Koi"]}


def test_the_options_ask_for_scenes_and_for_growth_alone(small):
    (app := small).key("O")
    switches = app.stage.options.switches
    app.click(switches["layout"].buttons["scene"])
    app.key("Shift+N")
    assert min(len(genome.family) for genome in app.grid.genomes) > 2
    app.click(switches["change"].buttons["grow"])
    app.breed(0)
    parent, *children = app.grid.genomes
    assert {len(child.family) for child in children} == {len(parent.family) + 1}
    assert "growing only" in app.stage.bar.hint.text()


def test_options_lead_with_the_pick_in_each_style(in_full, app):
    app.click(4)
    app.key("O")
    panel = app.stage.options
    assert panel.styles.isVisible() and not panel.functions.isVisible()
    assert panel.styles.buttons["knit"].image == to_image(
        cppn.render(cppn.with_style(app.grid.genomes[4], "knit"), SIDE, SIDE, 3)
    )
    app.key("Y")
    assert len({genome.mode for genome in app.grid.genomes}) == len(panel.styles.buttons) - 1


def test_palettes_are_pasted_dropped_kept_and_exported(app, tmp_path):
    QApplication.clipboard().setText("https://coolors.co/1b2a49-c0392b-f7f0e0")
    app.key("Ctrl+V")
    pasted = app.workspace.options.palette
    assert pasted.colors == ["#1b2a49", "#c0392b", "#f7f0e0"]
    app.key("O")
    picker = app.stage.options.palettes
    picker.keep.trigger()
    app.dialog().setTextValue("<b>Client")
    app.dialog().accept()
    app.settle()
    assert palettes.own() == {"<b>Client": pasted} and picker.list.currentText() == "<b>Client"
    picker.export.actions()[1].trigger()
    app.answer_with(tmp_path / "client")
    app.choose(picker.list, "Free to evolve")
    assert app.workspace.options.palette is None
    app.drop_files(tmp_path / "client.ase")
    assert app.workspace.options.palette == pasted
    QApplication.clipboard().setText("hello")
    app.key("Ctrl+V")
    assert "no palette" in app.notice and app.workspace.options.palette == pasted
    QApplication.clipboard().clear()


def test_each_tile_has_its_own_pictures_shape(launch):
    app = launch(RELEASED / "genomes/symmetry-tile.cppn")
    shapes = [tile.width() / tile.height() for tile in app.stage.grid.tiles]
    assert shapes == pytest.approx([1.5, *[1] * 19], abs=0.02)
    assert_no_stale_tile(app)


def test_the_last_function_stays_on(app):
    app.key("O")
    app.stage.options.pages.setCurrentIndex(3)
    for switch in app.stage.options.functions.switches.values():
        app.click(switch, settle=False)
    assert app.workspace.options.functions == {[*cppn.FUNCTIONS][-1]}


def test_palettes_from_photos_and_from_other_pictures(app, first_grid):
    app.key("O")
    app.stage.options.palettes.menu.actions()[0].trigger()
    app.answer_with(FIXTURES / "five.heic")
    assert app.workspace.options.palette == palettes.from_photo(FIXTURES / "five.heic")
    app.click(1)
    app.stage.grid.place = 5  # as a right-click does
    app.window.action["lend_colors"].trigger()
    app.settle()
    assert app.grid.genomes[1] == cppn.with_palette(first_grid[1], first_grid[5].palette)


def test_marking_an_area_to_keep(app):
    app.workspace.set_options(aspect=2 / 3)
    app.key("K")
    tile = app.stage.grid.tiles[2]
    app.drag(tile, tile.rect().center() / 2, tile.rect().center() * 1.5)
    assert app.workspace.options.keep == pytest.approx((0.25, 0.25, 0.75, 0.75), abs=0.02)
    app.key("Space")
    middles = np.array([cppn.render(g, 40, 40)[15:25, 15:25] for g in app.grid.genomes], int)
    assert np.abs(middles - middles[0]).mean() < 0.5
    app.key("K")
    assert app.workspace.options.keep is None
    assert {genome.aspect for genome in app.grid.genomes} == {1}
    assert app.workspace.options.aspect == 2 / 3


def test_explore_shows_progress_and_can_be_cancelled(app):
    app.workspace.set_settings(Settings(grid_size=6))
    progress = app.stage.bar.working
    app.key("E", settle=False)
    assert progress.isVisible()
    app.click(progress.cancel)
    assert app.grid.id == 1 and not progress.isVisible()
    app.key("E")
    assert (app.grid.action, len(app.grid.genomes)) == ("explore", 6)


def test_the_gui_thread_never_compiles_renders_or_breeds(in_full, launch, monkeypatch):
    threads, kernel = set(), ENGINE.wait()
    monkeypatch.setattr(ENGINE, "kernel", lambda: threads.add(threading.current_thread()) or kernel)
    app = launch()
    app.breed(0)
    for keys in ("P", "G", "O", "H", "Esc", "D", "W", "I"):
        app.key(keys)
    app.stage.inspector.tabs.setCurrentWidget(app.stage.inspector.network)
    app.settle()
    assert threads and threading.main_thread() not in threads


@pytest.fixture
def first_launch(monkeypatch):
    """Gives the kernel's code, which is no longer in the cache."""
    ENGINE.wait()
    code = engine.stored_code()
    monkeypatch.setattr(engine, "stored_code", lambda: None)
    for name in ("_kernel", "problem"):
        monkeypatch.setattr(ENGINE, name, None)
    return code


def test_a_first_launch_shows_and_breeds_pictures_before_the_kernel_is_ready(
    in_full, launch, first_launch, monkeypatch, tmp_path
):
    with cppn.Sketchbook(path := tmp_path / "few.cppnbook") as book:
        book.set_settings(Settings(grid_size=4))  # a network, marks and a scene among them
    compiled = threading.Event()
    monkeypatch.setattr(engine, "compile_apart", lambda: compiled.wait() and first_launch)
    try:
        app = launch(path)
        tile = next(each for each in app.stage.grid.tiles if each.genome.style.has_marks)
        assert tile.image == to_image(cppn.render(tile.genome, tile.width(), tile.height(), None))
        app.breed(0)
        assert app.grid.number == 2 and all(tile.is_sharp for tile in app.stage.grid.tiles)
        assert "faster" in app.stage.bar.hint.text()
    finally:
        compiled.set()
    wait_until(lambda: "faster" not in app.stage.bar.hint.text())
    app.breed(0)
    assert_no_stale_tile(app)


def test_a_kernel_that_cannot_be_loaded_is_said_so(launch, first_launch, monkeypatch):
    monkeypatch.setattr(engine, "compile_apart", lambda: 1 / 0)
    with pytest.warns(SlowRendererWarning):
        app = launch()
    assert "drawing will be slow" in app.notice and all(t.image for t in app.stage.grid.tiles)


def test_resizing_does_not_flood_the_queue(app, monkeypatch):
    requests, request = [], app.window.services.queue.request
    monkeypatch.setattr(
        app.window.services.queue, "request", lambda *a, **k: (requests.append(1), request(*a, **k))
    )
    for step in range(40):
        app.window.resize(900 + 5 * step, 640 + 4 * step)
    app.settle()
    assert len(requests) <= 20 * 3
    assert_no_stale_tile(app)


@pytest.mark.parametrize(
    ("width", "height", "columns"), [(1000, 800, 5), (2000, 400, 10), (300, 1500, 2)]
)
def test_the_grid_fills_its_room(width, height, columns):
    assert arrange(20, width, height, 1)[0] == columns


def test_an_image_outlives_its_array():
    image = to_image(np.full((300, 301, 3), (1, 2, 3), np.uint8))
    gc.collect()
    np.full((300, 301, 3), 255, np.uint8)
    assert image.pixelColor(300, 299) == QColor(1, 2, 3)


def test_tiles_are_drawn_at_the_screens_own_resolution():
    code = """
from PySide6.QtWidgets import QApplication
from driver import Driver
application, app = QApplication(), Driver(size=(400, 300))
print(app.stage.grid.tiles[0].image.width() / app.stage.grid.tiles[0].width())
app.close()"""
    assert python(code, QT_SCALE_FACTOR="2", PYTHONPATH=str(ROOT / "tests")).stdout == "2.0\n"


def test_a_pick_is_marked_by_shape_and_by_name(app):
    tile = app.stage.grid.tiles[0]
    app.click(0)
    assert "picked" in tile.accessibleName()
    assert tile.grab().toImage().pixelColor(QPoint(19, 11)) == QColor("white")  # the tick's disc


def test_controls_have_names_and_tooltips(app):
    for keys in ("O", "G", "I", "Ctrl+E"):
        app.key(keys)
    kinds = QAbstractButton, QAbstractSlider, QComboBox, QAbstractSpinBox, QLineEdit
    controls = [control for kind in kinds for control in app.window.findChildren(kind)]
    qts_own = (*kinds, QTabBar, type(app.window.menuBar()), type(app.dialog().export.parent()))
    ours = [
        c for c in controls if not isinstance(c, QScrollBar) and not isinstance(c.parent(), qts_own)
    ]
    assert len(ours) > 70
    assert [c for c in ours if not (c.accessibleName() and c.toolTip())] == []


def test_help_lists_every_shortcut_and_none_is_taken_twice(app):
    app.key("F1")
    listed = {label.text() for label in app.dialog().findChildren(QLabel)}
    keys = [key.toString() for action in app.window.action.values() for key in action.shortcuts()]
    assert len(keys) == len(set(keys))
    assert {"Space", "Ctrl+Z", "Ctrl+E", "Double-click"} <= listed


def test_an_unexpected_error_is_shown_logged_and_costs_nothing(app, monkeypatch, data_folder):
    monkeypatch.setattr(sys, "excepthook", sys.excepthook)
    crashes.install(app.window.warn)
    with monkeypatch.context() as broken:
        broken.setattr("cppn.sketchbook.steps.offspring", lambda *a, **k: 1 / 0)
        app.breed(0)
    assert "ZeroDivisionError" in app.notice
    assert "ZeroDivisionError" in (data_folder / "errors.log").read_text()
    app.key("Space")
    assert app.grid.number == 2


def test_quitting_during_a_render(app):
    app.window.resize(3000, 2000)
    app.key("P", settle=False)
    wait_until(lambda: not app.window.services.queue.idle)
    app.window.close()
    wait_until(app.window.isHidden)
    assert not [thread for thread in threading.enumerate() if thread.name.startswith("studio-")]


@pytest.mark.skipif(sys.platform != "linux", reason="other platforms always have a display")
def test_no_display_is_said_plainly(monkeypatch):
    for name in ("QT_QPA_PLATFORM", "DISPLAY", "WAYLAND_DISPLAY"):
        monkeypatch.delenv(name, raising=False)
    run = subprocess.run([sys.executable, "-m", "cppn_app"], capture_output=True, text=True)
    assert (run.returncode, run.stderr) == (1, f"Error: {preflight.NO_DISPLAY}\n")


@pytest.mark.skipif(sys.platform != "linux", reason="the libraries are Linux's")
def test_a_missing_library_comes_with_its_install_command(monkeypatch):
    monkeypatch.setenv("QT_QPA_PLATFORM", "xcb")
    monkeypatch.setattr(preflight, "_loads", lambda library: "cursor" not in library)
    assert "sudo apt install libxcb-cursor0 " in preflight.missing_libraries()


def test_colourways_reroll_as_colourways_and_keep_their_inks_when_bred(app):
    app.workspace.set_options(palette=app.grid.genomes[0].palette, change="shape")
    app.click(3)
    app.key("W")
    first = app.grid
    app.key("R")
    assert app.grid.action == "colorways" and app.grid.genomes[1:] != first.genomes[1:]
    assert {genome.nodes for genome in app.grid.genomes} == {first.genomes[0].nodes}
    chosen = app.grid.genomes[5].palette
    app.breed(5)
    assert {genome.palette for genome in app.grid.genomes} == {chosen}
