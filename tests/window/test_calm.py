"""Nothing moves unasked, nothing is dragged along, and what was typed stays."""

import pytest
from PySide6.QtCore import QPoint, Qt
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QAbstractButton, QMenu

import cppn
from cppn.evolution.options import DEFAULTS
from cppn.evolution.styling import OFFERED
from cppn.model.wallpaper import GROUPS
from cppn.sketchbook import Picture, Step
from cppn_app.actions.table import ACTIONS, MENUS, actions_in
from cppn_app.widgets.aspect_box import ratio_text
from driver import wait_until

JOB = {"aspect": 2 / 3, "outline": "hold", "palette": cppn.Palette.even(["#102030", "#f0e0d0"])}


def show(app, action, genomes):
    pictures = tuple(map(Picture, genomes))
    app.workspace.grow(
        lambda grid, _: Step(parent=grid.id, number=2, action=action, pictures=pictures)
    )
    app.settle()


def arrangement(grid):
    corner = grid.tiles[0].pos()
    return [tile.geometry().translated(-corner) for tile in grid.tiles]


def in_sight(grid):
    return [grid.rect().contains(tile.geometry()) for tile in grid.tiles]


def type_into(box, text):
    box.lineEdit().selectAll()
    QTest.keyClicks(box, text)
    QTest.keyClick(box, Qt.Key.Key_Return)


@pytest.mark.parametrize(("size", "has_room"), [((1200, 600), True), ((860, 800), False)])
def test_a_panel_leaves_the_tiles_as_they_are_and_all_within_reach(small, size, has_room):
    small.window.resize(*size)
    small.settle()
    grid = small.stage.grid
    before = arrangement(grid)
    for key in ("G", "G", "O"):
        small.key(key)
        assert arrangement(grid) == before
    assert all(in_sight(grid)) == has_room == grid.placing.scroll_bar.isHidden()
    small.key("End")
    assert in_sight(grid)[-1]
    small.wheel(grid, QPoint(), 10)
    assert in_sight(grid)[0]

    show(small, "breed", small.grid.genomes)
    assert all(in_sight(grid))
    before = arrangement(grid)
    small.key("O")
    assert arrangement(grid) == before


def test_no_option_moves_another(small):
    small.key("O")
    panel = small.stage.options
    panel.pages.setCurrentIndex(2)
    small.settle()

    def places():
        return [each.mapTo(panel, QPoint()) for each in panel.findChildren(QAbstractButton)]

    before = places()
    assert not panel.switches["outline"].isEnabled()
    small.workspace.set_options(**JOB, symmetry="p4m", medium="pen")
    small.settle()
    assert panel.switches["outline"].isEnabled() and places() == before


def test_the_pickers_offer_every_style_and_pattern(small):
    assert set(small.stage.options.styles.buttons) == {"any", *(style.name for style in OFFERED)}
    assert set(small.stage.options.patterns.buttons) == set(GROUPS)


def test_a_grid_of_styles_names_them(small):
    plain = small.grid.genomes[1]
    show(small, "styles", [cppn.with_style(plain, name) for name in ("knit", "neon")])
    assert [tile.caption for tile in small.stage.grid.tiles] == ["Knit", "Neon"]


def test_a_new_start_resets_the_options_and_undo_brings_all_back(small):
    small.workspace.set_options(**JOB)
    grid, options = small.grid, small.workspace.options
    small.key("Ctrl+N")
    assert small.workspace.options == DEFAULTS and "reset" in small.stage.bar.hint.text()
    assert [genome.aspect for genome in small.grid.genomes] == [1] * 4
    small.key("Ctrl+Z")
    assert (small.grid.genomes, small.workspace.options) == (grid.genomes, options)
    small.key("Ctrl+Y")
    assert small.workspace.options == DEFAULTS


def test_reset_keeps_the_grid_and_is_one_step_of_undo(small):
    small.workspace.set_options(**JOB)
    grid, options = small.grid, small.workspace.options
    small.click(small.stage.options.buttons["reset_options"])
    assert (small.grid, small.workspace.options) == (grid, DEFAULTS)
    small.key("Ctrl+Z")
    assert (small.grid, small.workspace.options) == (grid, options)


def test_advice_gives_way_only_to_many_options(small):
    show(small, "breed", small.grid.genomes)
    for options, has_advice in (
        ({"aspect": 2 / 3}, True),
        ({**JOB, "detail": "busier", "layout": "full"}, False),
    ):
        small.workspace.set_options(**options)
        small.settle()
        hint = small.stage.grid.hint
        assert "format: 2:3 tall" in hint and ("export it" in hint) == has_advice


def test_a_ratio_stays_as_it_was_typed(small):
    small.key("O")
    box = small.stage.options.aspect
    type_into(box, "6.25:9.25")
    assert box.currentText() == "6.25:9.25" and "6.25:9.25" in small.stage.bar.hint.text()
    small.key("Ctrl+E")
    sheet = small.dialog().sheet
    sheet.sides[0].setValue(2027)
    sheet.sides[1].setValue(3000)
    assert sheet.ratio.currentText() == "6.25:9.25"
    type_into(sheet.ratio, "6:4")
    assert (sheet.ratio.currentText(), sheet.pixels) == ("6:4", (2027, 1351))
    small.choose(sheet.ratio, "3:2 wide")
    assert (ratio_text(1.5), ratio_text(25 / 37)) == ("3:2 wide", "6.25:9.25")


@pytest.mark.parametrize("key", [Qt.Key.Key_Escape, Qt.Key.Key_Return])
def test_a_look_at_the_formats_does_not_keep_the_keyboard(small, key):
    small.key("O")
    box = small.stage.options.aspect
    box.setFocus(Qt.FocusReason.MouseFocusReason)
    box.showPopup()
    assert box.view().verticalScrollBar().maximum() == 0
    QTest.keyClick(box.view(), key)
    assert small.window.focusWidget() is not box


def test_a_wheel_that_scrolls_past_changes_nothing(small):
    for key in "IN":
        small.key(key)
    inspector, before = small.stage.inspector, small.workspace.editor.genome
    motion, placing = inspector.motion, inspector.placing
    for tab, controls in (
        (motion, (motion.length, motion.unit, motion.amounts["spin"])),
        (placing, (placing.arrangement, placing.turn)),
    ):
        inspector.tabs.setCurrentWidget(tab)
        small.settle()
        for each in controls:
            small.wheel(each, QPoint(5, 5), -1)
            small.settle()
            assert small.workspace.editor.genome == before, each.accessibleName()


def test_the_inspectors_tabs_stay_put_when_the_network_takes_more_room(small):
    small.key("I")
    inspector = small.stage.inspector
    tabs = inspector.tabs
    width, corner = tabs.width(), tabs.tabBar().mapToGlobal(QPoint())
    tabs.setCurrentWidget(inspector.network)
    small.settle()
    assert tabs.width() > width and tabs.tabBar().mapToGlobal(QPoint()) == corner


def test_a_tiles_buttons_go_when_a_dialog_opens(small):
    tile = small.stage.grid.tiles[1]
    small.key("Esc")  # the window is active now
    bare = tile.grab().toImage()
    QTest.mouseMove(tile)
    assert tile.grab().toImage() != bare
    small.key("F1")
    wait_until(small.dialog().isActiveWindow)
    assert tile.grab().toImage() == bare


def test_buttons_with_no_use_yet_wait_and_move_no_other(small):
    buttons = small.stage.bar.buttons
    first = {name: each.geometry() for name, each in buttons.items() if each.isVisible()}
    assert list(first) == ["reroll", "draw", "play", "gallery", "options", "breed"]
    show(small, "breed", small.grid.genomes)
    assert all(each.isVisible() for each in buttons.values())
    assert {name: buttons[name].geometry() for name in first} == first


def test_menus_are_short_and_no_letter_opens_two_entries(small):
    assert len([each for each in small.window.menus.of_picture.actions() if each.text()]) <= 9
    assert len([each for menu in MENUS.values() for each in actions_in(menu)]) == len(ACTIONS)
    for menu in small.window.findChildren(QMenu):
        letters = [each.text().partition("&")[2][:1].lower() for each in menu.actions()]
        taken = list(filter(None, letters))
        assert len(taken) == len(set(taken)), menu.title()
