"""Selecting and editing parts in the inspector."""

import threading
from dataclasses import replace

import numpy as np
import pytest
from PySide6.QtCore import QPointF, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QComboBox, QSlider

import cppn
from cppn.editing import lifting
from cppn.gallery import starters
from cppn.model import tree
from cppn.model.parts import Part
from cppn.motion import Loop
from cppn.rendering import Raster
from cppn.rendering.scene import flattening, hosts, picking
from cppn_app.pages.inspector.part_list import HIDE, HOLD
from cppn_app.widgets.dial import Dial
from studio import MOON, ON_MOON, ON_SEA, ON_SKY, ON_TOWER, SEA, Studio, seascape

PICTURE = seascape()
SIDE = 96


@pytest.fixture
def studio(launch, tmp_path):
    return Studio(launch, tmp_path, PICTURE)


def mask(genome, path):
    return picking.mask_of(genome, path, Raster(SIDE, SIDE))


def centre_of(genome, path):
    return picking.copy_near(genome, path, 0j).centre


def assert_only_changed(genome, path):
    assert tree.part_at(genome, path) != tree.part_at(PICTURE, path)
    assert tree.with_part_at(genome, path, tree.part_at(PICTURE, path)) == PICTURE


def test_a_picture_with_no_parts_shows_nothing_of_them(launch, tmp_path):
    page = Studio(launch, tmp_path, PICTURE.alone).page
    assert not page.parts.tree.isVisible()
    assert not page.tabs.isTabVisible(page.tabs.indexOf(page.placing))


def test_a_click_selects_and_outlines_a_part_and_changes_nothing(studio):
    for uv, path in ((ON_MOON, MOON), (ON_TOWER, ()), (ON_SEA, SEA), (ON_SKY, ())):
        studio.click(uv)
        assert studio.path == path
        assert studio.page.parts.tree.currentItem() is studio.page.parts.items[path]
        assert (studio.canvas.outline is not None) == bool(path)
    studio.click(ON_MOON)
    outline, moon = studio.canvas.outline, picking.copy_near(PICTURE, MOON, 0j)
    alpha = np.frombuffer(outline.constBits(), np.uint8).reshape(outline.height(), -1, 4)[..., 3]
    rows, columns = np.nonzero(alpha)
    radii = np.abs((columns + 1j * rows) * 2 / outline.width() - (1 + 1j) - moon.centre)
    assert len(radii) > 500 and radii == pytest.approx(moon.radius / 1.1, abs=0.015)
    assert all(not item.icon(0).isNull() for item in studio.page.parts.items.values())
    assert studio.app.grid.id == studio.first


def test_keys_go_through_the_parts_and_escape_lets_go_before_it_leaves(studio):
    seen = []
    for _ in range(4):
        studio.app.key("N")
        seen.append(studio.path)
    assert seen == [MOON, SEA, (), MOON]
    studio.app.key("Esc")
    assert studio.app.stage.inspecting and studio.path == ()
    studio.app.key("Esc")
    assert not studio.app.stage.inspecting


def test_in_the_colours_tab_a_click_still_finds_a_colour(studio):
    colors = studio.tab(studio.page.colors)
    colors.select(3)
    studio.click(ON_SKY)
    assert colors.mixer.hex.text() == PICTURE.palette.colors[PICTURE.ink_stops[0]]
    studio.click(ON_MOON)
    assert studio.path == ()


def test_a_drag_moves_the_selected_part_and_anywhere_else_pans(studio):
    studio.click(ON_MOON)
    studio.drag(ON_MOON, ON_MOON - 0.3 + 0.1j)
    moved = studio.genome
    assert_only_changed(moved, MOON)
    assert centre_of(moved, MOON) - centre_of(PICTURE, MOON) == pytest.approx(-0.3 + 0.1j, abs=0.01)
    studio.drag(ON_SEA, ON_SEA + 0.2)
    assert studio.genome.parts == moved.parts
    assert studio.genome.view.x == pytest.approx(-0.2, abs=0.01)
    studio.app.wheel(studio.canvas, studio.canvas.point(ON_MOON), 1)
    assert studio.genome.view.zoom == pytest.approx(1.2) and studio.path == MOON
    studio.assert_steps(3)


def test_the_handle_sizes_and_turns_but_a_shaky_hand_only_sizes(studio):
    studio.click(ON_MOON)
    _, root, handle = studio.canvas.grip
    studio.drag(handle, root + (handle - root) * (1.5 + 0.08j))
    moon = studio.genome.parts[1]
    assert (moon.size, moon.turn) == (pytest.approx(0.75, abs=0.02), 0)
    _, root, handle = studio.canvas.grip
    studio.drag(handle, root + (handle - root) * 1j)
    assert studio.genome.parts[1].turn == pytest.approx(90, abs=2)
    assert studio.genome.parts[1].place == PICTURE.parts[1].place
    studio.assert_steps(2)


def test_a_part_that_is_out_of_sight_is_brought_back_by_its_ring(launch, tmp_path):
    studio = Studio(launch, tmp_path, PICTURE.but(parts=(PICTURE.parts[1].at(4 + 0j),)))
    studio.app.key("N")
    assert not mask(studio.original, (0,)).any()
    studio.drag(studio.canvas.grip.root, -0.3)
    assert mask(studio.genome, (0,)).any()


def test_a_run_of_keys_moves_sizes_and_turns_in_one_step(studio):
    studio.click(ON_MOON)
    for keys in ("Left", "Left", "Down", "Shift+Up", "Shift+Right"):
        studio.app.key(keys, settle=False)
    genome = studio.genome
    assert centre_of(genome, MOON) - centre_of(PICTURE, MOON) == pytest.approx(
        -0.04 + 0.02j, abs=1e-4
    )
    assert (genome.parts[1].size, genome.parts[1].turn) == (0.525, 5)
    studio.assert_steps(1)


def test_delete_removes_the_part_and_selects_no_other(studio):
    studio.click(ON_SEA)
    studio.app.key("Del")
    assert studio.genome.parts == PICTURE.parts[1:] and studio.path == ()
    studio.app.key("Del")
    studio.assert_steps(1)


def test_with_the_last_part_gone_the_style_tab_returns(launch, tmp_path):
    studio = Studio(launch, tmp_path, PICTURE.but(parts=PICTURE.parts[:1]))
    studio.app.key("N")
    studio.app.click(studio.tab(studio.page.placing).buttons["delete_part"])
    assert studio.genome == PICTURE.alone and studio.page.styling.isVisible()


def test_the_list_and_the_keys_hold_and_hide(studio):
    studio.tick(MOON, HOLD)
    studio.tick(SEA, HIDE)
    assert [(p.held, p.hidden) for p in studio.genome.parts] == [(False, True), (True, False)]
    studio.click(ON_MOON)
    studio.app.key("L")
    studio.app.key("X")
    assert [(p.held, p.hidden) for p in studio.genome.parts] == [(False, True), (False, True)]
    assert studio.page.parts.items[MOON].checkState(HIDE) == Qt.CheckState.Checked
    studio.assert_steps(4)


def test_a_part_is_rearranged_tuned_and_reordered_and_stays_selected(studio):
    studio.click(ON_SEA)
    tab, app = studio.tab(studio.page.placing), studio.app
    assert not tab.buttons["part_forward"].isEnabled()  # nothing else lies behind
    QTest.keyClick(tab.parameters.sliders["bands"], Qt.Key.Key_End)
    assert dict(studio.genome.parts[0].parameters)["bands"] == 1
    app.click(tab.lies.buttons["before"])
    app.click(tab.buttons["part_forward"])
    assert [p.arrangement for p in studio.genome.parts] == ["one", "strata"]
    assert studio.path == (1,)
    app.key("Ctrl+Z")
    assert studio.path == SEA
    app.choose(tab.arrangement, "Ring")
    assert studio.genome.parts[0].arrangement == "ring" and studio.path == SEA
    assert "bands" not in tab.parameters.sliders
    assert_only_changed(studio.genome, SEA)


def test_a_veil_can_be_cut_out(launch, tmp_path):
    studio = Studio(launch, tmp_path, PICTURE.but(parts=(Part(starters()["Clay"]),)))
    studio.app.key("N")
    tab = studio.tab(studio.page.placing)
    assert "veil" in tab.parameters.sliders
    studio.app.click(tab.cut_out)
    assert studio.genome.parts[0].genome.figure and "veil" not in tab.parameters.sliders


def test_style_acts_on_the_selection_or_on_everything(studio):
    def modes():
        return [each.mode for each in studio.genome.family]

    tab, app = studio.page.styling, studio.app
    studio.click(ON_SEA)
    app.click(tab.picker.buttons["metal"])
    QTest.keyClick(tab.parameters.sliders["light"], Qt.Key.Key_End)
    assert dict(studio.genome.parts[0].genome.parameters)["light"] == 1
    assert_only_changed(studio.genome, SEA)
    studio.click(ON_SKY)
    app.click(tab.everything, QPointF(8, 8))  # it is ticked while no part is selected
    app.click(tab.picker.buttons["lines"])
    assert modes() == ["lines", "metal", "inks"]
    app.click(tab.everything, QPointF(8, 8))
    app.click(tab.picker.buttons["paper"])
    assert modes() == ["paper"] * 3
    studio.assert_steps(4)


def test_restyling_a_part_adds_no_hue_to_a_locked_palette(studio):
    studio.app.workspace.set_options(palette=PICTURE.palette)
    studio.click(ON_MOON)
    studio.app.click(studio.page.styling.picker.buttons["overprint"])
    moon = studio.genome.parts[1].genome
    assert (moon.palette, dict(moon.parameters)["mixing"]) == (PICTURE.palette, 0)


def test_knobs_and_the_network_are_the_selected_parts(studio):
    knob = studio.tab(studio.page.knobs).rows[0]
    studio.click(ON_SEA)
    QTest.keyClick(knob.control, Qt.Key.Key_PageUp)
    assert_only_changed(studio.genome, SEA)
    network = studio.tab(studio.page.network)
    sea = studio.genome.parts[0].genome
    assert network.graph.drawing.genome == sea
    network.graph.select(network.graph.drawing.links[0][:2])
    studio.app.click(network.link.add)
    assert len(studio.genome.parts[0].genome.nodes) == len(sea.nodes) + 1
    studio.app.key("N")
    assert network.graph.drawing.genome == PICTURE.alone and network.graph.selection is None
    studio.assert_steps(2)


def what_moves(genome):
    frames = np.array([Loop(genome).at(time).draw(SIDE, SIDE) for time in (0, 0.2, 0.45, 0.7)])
    changes = np.ptp(frames, axis=0).any(axis=2)
    tower = picking.mask_of(genome.alone, (), Raster(SIDE, SIDE)) & ~mask(genome, SEA)
    tower[SIDE // 2 :] = tower[:, SIDE // 2 :] = False
    places = {"sea": mask(genome, SEA), "moon": mask(genome, MOON), "tower": tower}
    return {name for name, where in places.items() if changes[where].any()}


def test_a_moon_stays_still_over_a_sea_that_rolls(studio):
    assert what_moves(PICTURE) == {"sea", "moon", "tower"}
    tab, app = studio.tab(studio.page.motion), studio.app
    studio.click(ON_MOON)
    app.click(tab.state.buttons["still"])
    assert what_moves(studio.genome) == {"sea", "tower"}
    studio.click(ON_SEA)
    app.click(tab.solo)
    assert what_moves(studio.genome) == {"sea"}
    app.drag(tab.heading, QPointF(40, 22), QPointF(22, 42))
    app.drag(tab.stagger, tab.stagger.rect().center(), QPointF(0, 5))
    QTest.keyClick(tab.stagger, Qt.Key.Key_Home)
    motion = studio.genome.parts[0].genome.motion
    assert (motion.get("travel").heading, motion.stagger) == (90, 0)
    tab.length.setValue(2)
    assert Loop(studio.genome).seconds == 2
    studio.click(ON_MOON)
    app.click(tab.state.buttons["moves"])
    assert what_moves(studio.genome) == {"sea", "moon"}
    tab.playback.scrubber.setValue(tab.playback.scrubber.maximum() // 4)
    assert studio.canvas.frame == Loop(studio.genome).at(0.25)


def test_a_held_part_offers_no_motion(studio):
    tab = studio.tab(studio.page.motion)
    studio.click(ON_MOON)
    assert tab.amounts["sway"].isVisible()
    studio.app.key("L")
    assert not tab.amounts["sway"].isVisible() and "moon" not in what_moves(studio.genome)


def test_the_pictures_own_figure_becomes_a_part_that_can_be_deleted(studio):
    studio.app.click(studio.tab(studio.page.placing).lift)
    before, after = (cppn.render(each, SIDE, SIDE) for each in (PICTURE, studio.genome))
    assert (before != after).any(axis=2).mean() < 0.01
    assert studio.path == picking.copy_under(studio.genome, ON_TOWER).path
    assert not studio.page.placing.lies.buttons["inside"].isEnabled()
    studio.app.key("Del")
    assert [part.arrangement for part in studio.genome.parts] == ["strata"]
    sky = cppn.render(studio.genome, SIDE, SIDE)[: SIDE // 2]
    assert len(np.unique(sky.reshape(-1, 3), axis=0)) == 1
    studio.assert_steps(2)


def test_bare_ground_stays_bare_as_its_parts_breed():
    children = cppn.breed([lifting.lifted(PICTURE)], 8, seed=1)
    assert all(each.is_bare for each in children) and len(set(children)) == 8


def test_nothing_is_laid_out_on_the_gui_thread(launch, tmp_path, monkeypatch):
    threads = set()

    def watched(function):
        return lambda *a, **k: threads.add(threading.current_thread()) or function(*a, **k)

    monkeypatch.setattr(flattening, "laid_out", watched(flattening.laid_out))
    monkeypatch.setattr(hosts.SurveyedHost, "fields", watched(hosts.SurveyedHost.fields))
    wings = replace(PICTURE.parts[1], arrangement="pair")  # which cling to their host's outline
    studio = Studio(launch, tmp_path, PICTURE.but(parts=(PICTURE.parts[0], wings)))
    studio.click(ON_SEA)
    studio.app.key("N")
    studio.app.key("N")
    for name in ("root", "handle"):
        start = getattr(studio.canvas.grip, name)
        studio.drag(start, start + 0.1j)
    studio.app.key("Left")
    for tool in ("pull", "erase"):
        studio.app.click(studio.page.tools.buttons[tool])
        studio.drag(ON_SEA, ON_SEA + 0.1)
    studio.app.choose(studio.tab(studio.page.placing).arrangement, "Flock")
    studio.tab(studio.page.motion)
    assert studio.genome.parts[1].arrangement == "flock"
    assert threads and threading.main_thread() not in threads


def test_every_control_has_a_name_and_the_window_fits_a_small_screen(studio):
    studio.click(ON_SEA)
    page = studio.page
    for tab in (page.placing, page.styling, page.motion):
        kinds = QAbstractButton, QComboBox, QSlider, Dial
        controls = [c for kind in kinds for c in studio.tab(tab).findChildren(kind)]
        assert len(controls) > 10 and all(c.accessibleName() for c in controls if c.isVisible())
    assert "Hold" in page.parts.items[SEA].data(HOLD, Qt.ItemDataRole.AccessibleTextRole)
    assert studio.app.window.minimumSizeHint().height() < 640
