"""Works the real window through its widgets, as a user would."""

import os
import sys
import time

from PySide6.QtCore import QEvent, QMimeData, QPoint, QPointF, Qt, QUrl
from PySide6.QtGui import QDropEvent, QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from cppn_app.dialogs.edition import EditionDialog
from cppn_app.widgets.live import LiveView
from cppn_app.widgets.picture import PictureView
from cppn_app.window import Window

PATIENCE = float(os.environ.get("CPPN_TEST_PATIENCE", 120))
LEFT = Qt.MouseButton.LeftButton


def process_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # only a real loop sends these


def wait_until(condition, seconds=PATIENCE):
    deadline = time.monotonic() + seconds
    while True:
        process_events()
        if condition():
            return
        assert time.monotonic() < deadline, "the window never got there"
        time.sleep(0.001)


class Driver:
    def __init__(self, files=(), seed=1, size=(900, 640)):
        self.window = Window()
        self.workspace, self.stage = self.window.workspace, self.window.stage
        self.window.resize(*size)
        self.window.show()
        self.window.begin(files, seed)
        self.settle()

    @property
    def grid(self):
        return self.workspace.grid

    @property
    def notice(self):
        return "" if self.stage.notice.isHidden() else self.stage.notice.text.text()

    def is_idle(self):
        window, services = self.window, self.window.services
        if (
            self.workspace.is_busy
            or services.chores.pending
            or services.exports.busy
            or not services.queue.idle
            or any(each.is_busy for each in window.findChildren(EditionDialog))
        ):
            return False
        return all(
            view.settled for kind in (PictureView, LiveView) for view in window.findChildren(kind)
        )

    def settle(self):
        for _ in range(3):  # a pass may only deliver an answer, or start a paint that asks for more
            wait_until(self.is_idle)

    def close(self):
        self.window.close_now()
        self.window.deleteLater()
        process_events()

    def key(self, keys, settle=True):
        wait_until(lambda: self.window.isActiveWindow() or self.window.activateWindow())
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))
        if settle:
            self.settle()

    def click(self, widget, at=None, settle=True):
        """A number means that tile."""
        widget = self.stage.grid.tiles[widget] if isinstance(widget, int) else widget
        QTest.mouseClick(
            widget, LEFT, pos=widget.rect().center() if at is None else QPointF(at).toPoint()
        )
        if settle:
            self.settle()

    def drag(self, widget, start, end, modifier=Qt.KeyboardModifier.NoModifier, settle=True):
        start, end = QPointF(start), QPointF(end)
        QTest.mousePress(widget, LEFT, modifier, start.toPoint())
        for step in range(1, 6):
            QTest.mouseMove(widget, (start + (end - start) * step / 5).toPoint())
        QTest.mouseRelease(widget, LEFT, modifier, end.toPoint())
        if settle:
            self.settle()

    def wheel(self, widget, at, notches):
        plain = (
            Qt.MouseButton.NoButton,
            Qt.KeyboardModifier.NoModifier,
            Qt.ScrollPhase.NoScrollPhase,
        )
        event = QWheelEvent(
            QPointF(at), QPointF(at), QPoint(), QPoint(0, round(120 * notches)), *plain, False
        )
        QApplication.sendEvent(widget, event)

    def choose(self, box, text):
        index = box.findText(text)
        assert index >= 0, text
        box.setCurrentIndex(index)
        box.activated.emit(index)
        box.textActivated.emit(text)
        self.settle()

    def dialog(self, kind=QDialog):
        def showing():
            return [each for each in self.window.findChildren(kind) if each.isVisible()]

        wait_until(showing)
        return showing()[-1]

    def answer_with(self, path, settle=True):
        dialog = self.dialog(QFileDialog)
        dialog.findChild(QLineEdit, "fileNameEdit").setText(str(path))
        dialog.accept()
        if settle:
            self.settle()

    def drop(self, data, place=0):
        tile = self.stage.grid.tiles[place]
        at = QPointF(tile.mapTo(self.stage, tile.rect().center()))
        self.stage.dropEvent(
            QDropEvent(at, Qt.DropAction.CopyAction, data, LEFT, Qt.KeyboardModifier.NoModifier)
        )
        self.settle()

    def drop_files(self, *paths, place=0):
        (data := QMimeData()).setUrls([QUrl.fromLocalFile(path) for path in paths])
        self.drop(data, place)

    def breed(self, *places):
        for place in places:
            self.click(place, settle=False)
        self.key("Space")


def collect_errors():
    """Exceptions in slots and workers, which would otherwise only be printed."""
    errors = []
    sys.excepthook = lambda kind, error, trace: (
        errors.append(error) or sys.__excepthook__(kind, error, trace)
    )
    return errors
