"""Works the real window through its widgets, as a user would."""

import sys
import time

from PySide6.QtCore import QEvent, QPoint, QPointF, Qt
from PySide6.QtGui import QKeySequence, QWheelEvent
from PySide6.QtTest import QTest
from PySide6.QtWidgets import QApplication, QDialog, QFileDialog, QLineEdit

from cppn_app.widgets.live import LiveView
from cppn_app.widgets.picture import PictureView
from cppn_app.window import Window

LEFT = Qt.MouseButton.LeftButton


def process_events():
    QApplication.processEvents()
    QApplication.sendPostedEvents(None, QEvent.Type.DeferredDelete)  # only a real loop sends these


def wait_until(condition, seconds=120):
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
        self.studio = self.window.studio
        self.window.resize(*size)
        self.window.show()
        self.window.begin(files, seed)
        self.settle()

    @property
    def grid(self):
        return self.studio.grid

    @property
    def notice(self):
        return "" if self.window.notice.isHidden() else self.window.notice.text.text()

    def is_idle(self):
        window = self.window
        if self.studio.background.pending or window.exports.busy or not window.queue.idle:
            return False
        return all(
            view.settled for kind in (PictureView, LiveView) for view in window.findChildren(kind)
        )

    def settle(self):
        for _ in range(2):  # the first pass may only start a paint that asks for more
            wait_until(self.is_idle)

    def close(self):
        self.window.close_now()
        self.window.deleteLater()
        process_events()

    def key(self, keys, settle=True):
        if not self.window.isActiveWindow():
            self.window.activateWindow()
            wait_until(self.window.isActiveWindow)
        QTest.keySequence(self.window.focusWidget() or self.window, QKeySequence(keys))
        if settle:
            self.settle()

    def click(self, widget, at=None, settle=True):
        """A number means that tile."""
        widget = self.window.grid.tiles[widget] if isinstance(widget, int) else widget
        QTest.mouseClick(
            widget, LEFT, pos=widget.rect().center() if at is None else QPointF(at).toPoint()
        )
        if settle:
            self.settle()

    def drag(self, widget, start, end, modifier=Qt.KeyboardModifier.NoModifier):
        start, end = QPointF(start), QPointF(end)
        QTest.mousePress(widget, LEFT, modifier, start.toPoint())
        for step in range(1, 6):
            QTest.mouseMove(widget, (start + (end - start) * step / 5).toPoint())
        QTest.mouseRelease(widget, LEFT, modifier, end.toPoint())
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
