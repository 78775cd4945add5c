import pytest
from PySide6.QtCore import QPoint, QPointF, Qt
from PySide6.QtGui import QNativeGestureEvent, QPointingDevice, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication

from cppn.sketchbook import Picture, Ref, Sketchbook, Step
from cppn_app.pages.history import headings, words


@pytest.fixture
def book_of(tmp_path, first_grid):
    """Makes a book in which each grid follows the one before."""

    def make(*actions, name="work"):
        with Sketchbook(path := tmp_path / f"{name}.cppnbook") as book:
            book._db.execute("PRAGMA synchronous = OFF")
            for count, action in enumerate(actions):
                pictures = (Picture(first_grid[count % len(first_grid)]),)
                book.add(Step(parent=count or None, number=2, action=action, pictures=pictures))
        return path

    return make


def open_history(app):
    app.key("H")
    return app.stage.history


def heading_of(history, row):
    return headings.Heading(history.chart, row)


def middle(box):
    return box.center() + QPointF(headings.WIDTH, 0)


def names(history):
    return [words.name(row) for row in history.tree.rows]


def selected_id(history):
    return history.tree.steps[history.selected].entry.id


def test_history_returns_to_any_grid_and_breeding_branches(app):
    app.breed(0)
    app.breed(3)
    history = open_history(app)
    assert history.tree.on_line.all() and len(history.thumbnails) == 3
    app.click(history, history.place_of(0))
    assert app.grid.id == 1 and app.stage.grid.isVisible()
    app.breed(4)
    app.key("H")
    assert history.tree.on_line.tolist() == [True, False, False, True]
    assert history.tree.lanes.tolist() == [0, 0, 0, 1]
    for keys in ("Up", "Right", "Return"):
        app.key(keys)
    assert app.grid.id == 3


def test_a_new_start_has_its_own_row_and_a_star_leads_back_to_its_grid(app):
    app.breed(0)
    app.click(5)
    app.key("S")
    app.key("Ctrl+N")
    history = open_history(app)
    assert names(history) == ["Start 2", "Start 1"]
    assert [row.stars for row in history.tree.rows] == [[], [Ref(2, 5)]]
    ((_, box),) = heading_of(history, 1).star_boxes
    app.click(history, middle(box))
    assert app.grid.id == 2 and app.stage.grid.isVisible()


def test_a_name_is_typed_in_place_and_outlasts_the_window(launch, book_of):
    path = book_of("start", "breed", "start")
    app = launch(path, seed=None)
    history = open_history(app)
    app.click(history, middle(heading_of(history, 1).name_box))
    QTest.keyClicks(app.window.focusWidget(), " <b>Herons</b> & sky ")  # and none is a shortcut
    app.key("Return")
    assert history.hasFocus() and names(history) == ["Start 2", "<b>Herons</b> & sky"]
    app.key("F2")
    QTest.keyClicks(app.window.focusWidget(), "Never mind")
    app.key("Esc")
    assert history.hasFocus() and names(history)[0] == "Start 2"
    app.key("F2")
    QTest.keyClicks(app.window.focusWidget(), "Unfinished")
    app.window.close_now()
    assert names(open_history(launch(path, seed=None))) == ["Unfinished", "<b>Herons</b> & sky"]


def test_a_name_being_typed_never_lands_in_another_book(launch, book_of):
    app = launch(book_of("start"), seed=None)
    open_history(app)
    app.key("F2")
    QTest.keyClicks(app.window.focusWidget(), "Herons")
    app.workspace.open_book(book_of("start", name="other"))
    app.settle()
    assert names(open_history(app)) == ["Start 1"]


def test_edits_unfold_and_fold_by_key_and_by_click(launch, book_of):
    app = launch(book_of("start", "edit", "edit", "edit", "breed"), seed=None)
    history = open_history(app)
    assert [words.caption(step) for step in history.tree.steps][1:] == ["3 edits", "Generation 2"]
    for keys in ("U", "Left", "U", "Right"):
        app.key(keys)
    assert len(history.tree.steps) == 5 and "Edit 2 of 3" in history.accessibleDescription()
    app.click(history, history.place_of(2) + QPointF(0, history.chart.side / 2 + 15))
    assert len(history.tree.steps) == 3
    app.click(history, history.place_of(1))
    assert app.grid.id == 4


def test_keys_move_along_and_between_rows(launch, book_of):
    app = launch(book_of("start", "breed", "breed", "sketch", "breed"), seed=None)
    history, visited = open_history(app), []
    for keys in ("Home", "Left", "Down", "End", "PgUp", "PgUp", "PgDown"):
        app.key(keys)
        visited.append(selected_id(history))
    assert visited == [4, 4, 1, 3, 5, 5, 3]


def test_a_long_history_renders_only_what_is_in_view(launch, book_of):
    app = launch(book_of("start", *["breed"] * 600), seed=None)
    history = open_history(app)
    assert 0 < len(history.thumbnails) < 12
    before = history.place_of(600)
    app.drag(history, QPointF(300, 60), QPointF(700, 60))
    assert history.place_of(600) == before + QPointF(400, 0)
    app.wheel(history, QPointF(400, 60), -40)
    app.settle()
    assert all(history.rect().contains(history.place_of(step).toPoint()) for step in (0, 600))
    assert len(history.chart.spots(0)) > 5 and len(history.thumbnails) < 40
    app.click(history, history.place_of(300))
    assert abs(app.grid.id - 301) <= 1


def test_the_scroll_bar_reaches_the_oldest_start(launch, book_of):
    app = launch(book_of(*["start"] * 30), seed=None)
    history = open_history(app)
    history.scroll_bar.setValue(history.scroll_bar.maximum())
    app.click(history, history.place_of(29))
    assert app.grid.id == 1


def two_fingers(widget, at, distance, modifier=Qt.KeyboardModifier.NoModifier):
    state = Qt.MouseButton.NoButton, modifier, Qt.ScrollPhase.ScrollUpdate, False
    QApplication.sendEvent(widget, QWheelEvent(at, at, distance, 2 * distance, *state))


def pinch(widget, at, amount):
    kind, device = Qt.NativeGestureType.ZoomNativeGesture, QPointingDevice.primaryPointingDevice()
    event = QNativeGestureEvent(kind, device, 2, at, at, at, amount, QPointF())
    QApplication.sendEvent(widget, event)


def test_two_fingers_pan_while_a_pinch_or_a_wheel_zooms(launch, book_of):
    app = launch(book_of(*["start"] * 10, *["breed"] * 30), seed=None)
    history, at = open_history(app), QPointF(500, 60)
    before = history.place_of(0)
    two_fingers(history, at, QPoint(40, -25))
    assert history.place_of(0) == before + QPointF(40, -25) and history.chart.zoom == 1
    pinch(history, at, 0.25)
    assert history.chart.zoom == 1.25
    app.wheel(history, at, 1)
    assert history.chart.zoom == pytest.approx(1.5)
    two_fingers(history, at, QPoint(0, -60), Qt.KeyboardModifier.ControlModifier)
    assert history.chart.zoom == pytest.approx(1.25)


def test_a_combined_grid_is_named(app):
    app.workspace.set_picks([0, 1])
    app.key("A")
    app.key("H")
    assert "Combined" in [words.caption(step) for step in app.stage.history.tree.steps]
