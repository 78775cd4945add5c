"""Every control on every page, tab and dialog can be tabbed to, and has a name to be read out."""

from PySide6.QtCore import QPoint, Qt
from PySide6.QtGui import QAccessible, QContextMenuEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QApplication,
    QComboBox,
    QHeaderView,
    QLabel,
    QLineEdit,
    QMenuBar,
    QPlainTextEdit,
    QScrollBar,
    QTabBar,
    QWidget,
)

from cppn_app.dialogs.edition import EditionDialog
from cppn_app.dialogs.nearest_shader import NearestShaderDialog
from cppn_app.dialogs.questions import ask, ask_for_text
from cppn_app.dialogs.remembering import put
from cppn_app.widgets import theme
from driver import process_events, wait_until

CONTROLS = (
    QAbstractButton,
    QAbstractItemView,
    QAbstractSlider,
    QAbstractSpinBox,
    QComboBox,
    QLineEdit,
    QPlainTextEdit,
    QTabBar,
)
MOST_STOPS = 200


def is_control(widget):
    if isinstance(widget, QScrollBar | QHeaderView | QLabel):  # these need no keys
        return False
    is_qts_own = isinstance(
        widget.parent(), QComboBox | QAbstractSpinBox | QLineEdit | QTabBar | QMenuBar
    )
    takes_keys = widget.focusPolicy() != Qt.FocusPolicy.NoFocus and not widget.focusProxy()
    return not is_qts_own and (isinstance(widget, CONTROLS) or takes_keys)


def name_of(widget):
    """Off Windows, Qt reads out a drop-down's choice as its name, and then its description."""
    if isinstance(widget, QComboBox):
        name = widget.accessibleName()
        return name if description_of(widget).startswith(name) else ""
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Name)


def description_of(widget):
    return QAccessible.queryAccessibleInterface(widget).text(QAccessible.Text.Description)


def tab_stops(window):
    wait_until(lambda: window.isActiveWindow() or window.activateWindow())
    stops = []
    for _ in range(MOST_STOPS):
        QTest.keyClick(window.focusWidget() or window, Qt.Key.Key_Tab)
        if window.focusWidget() in stops:
            return stops[stops.index(window.focusWidget()) :]
        stops.append(window.focusWidget())
    raise AssertionError("Tab never comes round")


def is_reached(control, stops):
    """Among buttons of which one is down, the arrow keys go on from that one."""
    if isinstance(control, QAbstractButton) and control.autoExclusive():
        return any(isinstance(s, QAbstractButton) and s.parent() is control.parent() for s in stops)
    return control in stops


def faults_in(window):
    process_events()
    stops = tab_stops(window)
    controls = [
        each
        for each in window.findChildren(QWidget)
        if each.window() is window and each.isVisible() and is_control(each)
    ]
    assert controls
    for each in controls:
        name = name_of(each)
        if not any(letter.isalpha() for letter in name):
            yield f"{type(each).__name__} in {type(each.parent()).__name__} is named {name!r}"
        if "<qt>" in description_of(each):
            yield f"{name!r} is described in markup"
        if each.isEnabled() and not is_reached(each, stops):
            yield f"Tab misses {type(each).__name__} {name!r}"


def faults_in_each_tab(window, tabs):
    for index in range(tabs.count()):
        tabs.setCurrentIndex(index)
        yield from faults_in(window)


def test_the_grid_and_its_panels(small):
    window, stage = small.window, small.stage
    faults = [*faults_in(window)]
    window.warn("Something is amiss.")
    window.action["star"].trigger()
    window.action["options"].trigger()
    faults += faults_in_each_tab(window, stage.options.pages)
    window.action["gallery"].trigger()
    small.settle()
    stage.gallery.list.selectAll()
    window.warn("Something is amiss.")
    faults += faults_in_each_tab(window, stage.gallery.tabs)
    assert faults == []


def test_the_pad_and_the_history(small):
    small.key("H")
    faults = [*faults_in(small.window)]
    small.key("D")
    faults += faults_in(small.window)
    small.stage.pad.word.text.setPlainText("Hi")
    faults += faults_in(small.window)
    assert faults == []


def test_the_inspector(small):
    small.key("I")
    inspector = small.stage.inspector
    faults = [*faults_in_each_tab(small.window, inspector.tabs)]
    inspector.styling.show_page("adjust")
    for action in ("next_part", "title"):
        small.window.action[action].trigger()
        small.settle()
        faults += faults_in_each_tab(small.window, inspector.tabs)
    assert set(faults) == set()


def test_exporting_a_picture(small):
    small.workspace.set_picks([0, 1])
    small.key("Ctrl+E")
    dialog, faults = small.dialog(), []
    dialog.more.setChecked(True)
    for purpose in range(dialog.purpose.count()):
        dialog.purpose.setCurrentIndex(purpose)
        faults += faults_in_each_tab(dialog, dialog.content)
    put(dialog.purpose, "Print")
    inks = dialog.chooser.fields["inks"].control
    faults += faults_in_each_tab(dialog, inks)
    assert set(faults) == set()


def test_the_other_dialogs(small, monkeypatch):
    monkeypatch.setattr(EditionDialog, "_make", lambda _: None)
    small.workspace.set_picks([0, 1])
    faults = []
    for action in ("loop", "morph", "edition", "blend", "shortcuts"):
        small.window.action[action].trigger()
        dialog = small.dialog()
        if hasattr(dialog, "more"):
            dialog.more.setChecked(True)
        faults += [f"{action}: {fault}" for fault in faults_in(dialog)]
        dialog.reject()
    genome = small.grid.genomes[0]
    for open_one in (
        lambda: NearestShaderDialog(
            small.window, small.window.services.queue, genome, genome
        ).open(),
        lambda: ask(small.window, "Sure?", {"Yes": print}),
        lambda: ask_for_text(small.window, "Keep This Palette", "Its name:", print),
    ):
        open_one()
        faults += faults_in(dialog := small.dialog())
        dialog.reject()
    assert faults == []


def test_space_presses_what_was_tabbed_to_and_breeds_after_escape(small):
    grid, window = small.stage.grid, small.window
    small.key("Return")
    while window.focusWidget() is not small.stage.bar.buttons["play"]:
        QTest.keyClick(window.focusWidget(), Qt.Key.Key_Tab)
    assert not grid.tiles[0].has_cursor
    assert window.focusWidget().grab().toImage().pixelColor(0, 12) == theme.GOLD
    for playing in (True, False):
        small.key("Space", settle=False)
        assert (small.stage.playing, small.grid.number) == (playing, 1)
    small.key("Esc")
    assert window.focusWidget() is grid and not window.action["breed"].shortcut().isEmpty()


def test_a_list_that_is_tabbed_to_has_a_ring_until_it_is_left(small):
    small.key("O")
    box = small.stage.options.palettes.list
    for has_ring in (True, False):
        QTest.keyClick(small.window.focusWidget(), Qt.Key.Key_Tab)
        assert (box.grab().toImage().pixelColor(20, 0) == theme.GOLD) == has_ring


def test_the_arrow_keys_go_along_a_row_of_switches(small):
    small.key("O")
    small.stage.options.pages.setCurrentIndex(2)
    small.stage.options.switches["detail"].buttons["same"].setFocus()
    small.key("Right")
    assert small.workspace.options.detail == "busier"


def test_enter_still_exports_after_a_setting_was_refused(small):
    small.key("Ctrl+E")
    dialog = small.dialog()
    wait_until(dialog.export.hasFocus)
    for sizes in ("nonsense", ""):
        dialog.also.setText(sizes)
        assert dialog.export.isEnabled() == (not sizes)
    assert dialog.export.isDefault()


def test_the_menu_key_opens_a_pictures_menu_over_it(small):
    grid, menu = small.stage.grid, small.window.menus.of_picture
    small.key("Right")
    QApplication.sendEvent(
        grid, QContextMenuEvent(QContextMenuEvent.Reason.Keyboard, QPoint(), QPoint())
    )
    assert menu.isVisible() and grid.place_at(grid.mapFromGlobal(menu.pos())) == 1
    menu.close()
