"""The main window: it joins the menus to the stage, and closes without losing anything."""

from collections.abc import Sequence
from pathlib import Path
from typing import cast

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QComboBox,
    QDialog,
    QMainWindow,
    QWidget,
)

from cppn.formats.loading import is_sketchbook
from cppn.workspace import Activity
from cppn_app.actions.commands import Commands
from cppn_app.actions.menus import Menus
from cppn_app.dialogs.questions import ask
from cppn_app.pages.stage import Stage
from cppn_app.panels import PANEL_WIDTH
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.arranging import snug_size
from cppn_app.widgets.focus import move_focus
from cppn_app.workers.services import Services

_CHROME = QSize(0, 84)  # the menus and the bar
_LARGEST_GRID = QSize(1300, 1000)
_SHARE_OF_SCREEN = 0.94


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.services, self.menus = Services(self), Menus(self)
        self.workspace, self.action = self.services.workspace, self.menus.actions
        self.stage = Stage(self, self.services, self.action)
        self.setCentralWidget(self.stage)
        self.commands = Commands(self.stage)
        self.menus.bind(self.commands)
        self.menus.by_title["&File"].insertMenu(
            self.action["copy_book"], self.commands.books.recent
        )
        self._may_close = False
        self.services.failed.connect(self.warn)
        for signal in (self.workspace.storage_problem, self.services.slowed):
            signal.connect(lambda text: self.warn(text, lasting=True))
        self.workspace.storage_mended.connect(self._show_mended)
        self.stage.grid.menu_requested.connect(self._show_menu)
        self.stage.bare_changed.connect(self._set_bare)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._share_space_key)
        self.setWindowTitle("CPPN Studio")
        geometry = cast(QByteArray, Preferences().value("geometry", QByteArray(), QByteArray))
        if not self.restoreGeometry(geometry):
            room = self.screen().availableGeometry().size() * _SHARE_OF_SCREEN - _CHROME
            count = self.workspace.settings.grid_size
            panel = QSize(PANEL_WIDTH, 0)
            grid = snug_size(count, (room - panel).boundedTo(_LARGEST_GRID))
            self.resize(grid + panel + _CHROME)
        self.stage.grid.setFocus()

    def begin(self, files: Sequence[Path] = (), seed: int | None = None) -> None:
        books = [path for path in files if is_sketchbook(path)]
        self.services.prepare()
        self.workspace.resume(next(iter(books or Preferences().recent), None), seed)
        self.workspace.open_files([path for path in files if path not in books])

    def warn(self, text: str, *, lasting: bool = False) -> None:
        books = self.commands.books
        remedies = {"Save a Copy…": books.save_copy} if books.unsaved else {}
        self.stage.notice.warn(text, remedies, lasting=lasting or books.unsaved)

    def _show_mended(self, text: str) -> None:
        """In place of the warning. A book's first grid must not sweep it away unread."""
        self.stage.notice.warn(text, lasting=self.workspace.activity is Activity.OPENING)

    def _show_menu(self, at: QPoint) -> None:
        self.menus.of_picture.popup(at)

    def _set_bare(self, bare: bool) -> None:
        self.menuBar().setVisible(not bare)
        if bare != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def _share_space_key(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Space breeds, except on a button or a list that the user has tabbed to."""
        yields = isinstance(focused, QAbstractButton | QComboBox) and focused.window() is self
        self.action["breed"].setShortcut(QKeySequence() if yields else QKeySequence("Space"))

    def focusNextPrevChild(self, forward: bool) -> bool:
        return move_focus(self, forward=forward) or super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.workspace.editor.commit()
        has_loose_ends = (
            self.workspace.is_busy or self.services.exports.busy or self.commands.books.unsaved
        )
        if has_loose_ends and not self._may_close:
            event.ignore()
            self._ask_to_close()
            return
        Preferences().setValue("geometry", self.saveGeometry())
        self.hide()
        self.services.close()
        self.closed.emit()

    def _ask_to_close(self) -> None:
        def leave() -> None:
            self.workspace.cancel()
            self.commands.books.when_safe(self.close_now)

        if self.services.exports.busy:
            ask(self, "An export is still running.", {"Stop It and Quit": leave})
        else:
            leave()

    def close_now(self) -> None:
        self._may_close = True
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.close()
