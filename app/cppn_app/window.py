"""The main window: it holds the parts, and decides which page and panel are on show.

All but the grid is imported and built on first use, which keeps the launch short.
"""

from collections.abc import Sequence
from functools import cached_property
from pathlib import Path
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QByteArray, QPoint, QSize, Qt, Signal
from PySide6.QtGui import QCloseEvent, QKeySequence
from PySide6.QtWidgets import (
    QAbstractButton,
    QApplication,
    QDialog,
    QMainWindow,
    QMenu,
    QStackedWidget,
    QWidget,
)

from cppn.sketchbook import Generation
from cppn_app.actions import table as actions
from cppn_app.actions.books import Books, ask
from cppn_app.actions.commands import Commands
from cppn_app.pages.grid import Grid, snug_size
from cppn_app.pages.inspector.editor import Editor
from cppn_app.panels import hints
from cppn_app.panels.bar import Bar
from cppn_app.studio import Studio
from cppn_app.system.preferences import Preferences
from cppn_app.widgets.controls import column, row
from cppn_app.widgets.notice import Notice
from cppn_app.workers.export_queue import ExportQueue
from cppn_app.workers.render_queue import RenderQueue

if TYPE_CHECKING:
    from cppn_app.pages.history import History
    from cppn_app.pages.inspector.page import Inspector
    from cppn_app.panels.gallery import Gallery
    from cppn_app.panels.options import OptionsPanel

_CHROME = QSize(0, 84)  # the menus and the bar
_LARGEST_GRID = QSize(1300, 1000)


class Window(QMainWindow):
    closed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.studio, self.queue, self.exports = Studio(self), RenderQueue(self), ExportQueue(self)
        self.editor, self.books = Editor(self.studio, self), Books(self, self.studio)
        self.action, menus = actions.build(self)
        menus["File"].insertMenu(self.action["copy_book"], self.books.recent)
        self.grid = Grid(self.studio, self.queue)
        self.bar = Bar(self.studio, self.action, self.exports.cancel)
        self.pages = QStackedWidget()
        self.pages.addWidget(self.grid)
        self._middle = row(self.pages, spacing=0)
        self._middle.setStretch(0, 1)
        self.notice = Notice()
        body, layout = QWidget(), column(self._middle, self.notice, self.bar, spacing=0)
        layout.setStretch(0, 1)
        body.setLayout(layout)
        self.setCentralWidget(body)
        self.picture_menu = QMenu(self)
        for name in actions.PICTURE_MENU:
            self.picture_menu.addAction(
                self.action[name]
            ) if name else self.picture_menu.addSeparator()
        self.commands = Commands(self)
        self.inspecting = self._may_close = False
        self.panel: str | None = None
        self._last_grid: Generation | None = None
        self._connect()
        self.setWindowTitle("CPPN Studio")
        geometry = cast(QByteArray, Preferences().value("geometry", QByteArray(), QByteArray))
        if not self.restoreGeometry(geometry):
            room = self.screen().availableGeometry().size() * 0.94 - _CHROME
            self.resize(snug_size(room.boundedTo(_LARGEST_GRID), self.studio.settings) + _CHROME)
        self.grid.setFocus()
        self.show_state()

    def _connect(self) -> None:
        studio, grid = self.studio, self.grid
        studio.grid_changed.connect(self._follow_grid)
        for forget in (self.editor.abandon, self.notice.hide, self.show_grid):
            studio.switched.connect(forget)
        for signal in (
            studio.picks_changed,
            studio.settings_changed,
            studio.activity_changed,
            grid.mode_changed,
            self.editor.settled,
        ):
            signal.connect(self.show_state)
        for signal in (
            studio.problem,
            self.exports.background.failed,
            self.queue.background.failed,
            self.editor.refused,
        ):
            signal.connect(self._warn)
        studio.storage_problem.connect(lambda text: self._warn(text, lasting=True))
        studio.changing.connect(self.notice.expire)
        self.editor.changed.connect(lambda: self.action["undo"].setEnabled(True))
        self.books.said.connect(self.bar.say)
        self.exports.finished.connect(self.bar.say)
        self.exports.progressed.connect(self.bar.exporting.report)
        self.exports.idled.connect(self.bar.exporting.hide)
        grid.breed_requested.connect(self.commands.breed_from_this)
        grid.star_requested.connect(self.commands.star)
        grid.inspect_requested.connect(self.inspect)
        grid.files_dropped.connect(self.books.open_files)
        grid.menu_requested.connect(self._show_menu)
        cast(QApplication, QApplication.instance()).focusChanged.connect(self._share_space_key)

    def begin(self, files: Sequence[Path] = (), seed: int | None = None) -> None:
        self.studio.begin(next(iter(Preferences().recent), None), files, seed)

    def _warn(self, text: str, *, lasting: bool = False) -> None:
        remedy = ("Save a Copy…", self.books.save_copy) if self.books.unsaved else None
        self.notice.warn(text, remedy, lasting=lasting or remedy is not None)

    def _show_menu(self, at: QPoint) -> None:
        self.picture_menu.popup(at)

    def _share_space_key(self, _: QWidget | None, focused: QWidget | None) -> None:
        """Space breeds, except on a button that the user has tabbed to."""
        yields = isinstance(focused, QAbstractButton) and focused.window() is self
        self.action["breed"].setShortcut(QKeySequence() if yields else QKeySequence("Space"))

    def show_state(self) -> None:
        grid, options = self.studio.grid, self.studio.settings.options
        in_history = not self.inspecting and self.pages.currentWidget() is not self.grid
        self.commands.enable()
        self.action["history"].setChecked(in_history)
        self.action["keep"].setChecked(self.grid.marking or options.keep is not None)
        for name in ("options", "gallery"):
            self.action[name].setChecked(self.panel == name)
        modes = {
            hints.INSPECTING: self.inspecting,
            hints.HISTORY: in_history,
            hints.MARKING: self.grid.marking,
            hints.PREVIEWING: not self.grid.preview.isHidden(),
            hints.for_grid(grid, options) if grid else "": True,
        }
        self.bar.set_hint(next(hint for hint, applies in modes.items() if applies))

    def _follow_grid(self) -> None:
        """The inspector stays open across its own edits, undone or redone, and nothing else."""
        old, new = self._last_grid, self.studio.grid
        self._last_grid = new
        if self.inspecting and old and new:
            earlier, later = sorted((old, new), key=lambda grid: grid.id)
            if old.id != new.id and (later.action != "edit" or later.parent != earlier.id):
                self.show_grid()
            elif not self.studio.changes_pending and not self.editor.dirty:
                self.editor.load(self.editor.place)
        self.show_state()

    # Pages.

    @cached_property
    def inspector(self) -> "Inspector":
        from cppn_app.pages.inspector.page import Inspector

        page = Inspector(self.editor, self.studio, self.queue, self.action)
        self.pages.addWidget(page)
        return page

    @cached_property
    def history(self) -> "History":
        from cppn_app.pages.history import History

        page = History(self.studio, self.queue)
        page.chosen.connect(self.studio.go_to)
        page.chosen.connect(self.show_grid)
        self.pages.addWidget(page)
        return page

    def _show_page(self, page: QWidget, *, inspecting: bool = False) -> None:
        self.editor.commit()
        if self.inspecting and not inspecting:
            self._set_bare(False)
            self.grid.place = max(min(self.editor.place, len(self.grid.tiles) - 1), 0)
        self.inspecting = inspecting
        self.pages.setCurrentWidget(page)
        page.setFocus()
        self.show_state()

    def show_grid(self) -> None:
        self._show_page(self.grid)

    def inspect(self) -> None:
        if self.studio.activity:
            return  # the grid is about to be replaced
        self.toggle_panel(None)
        self.inspector.open(self.grid.place, self.grid.tiles[self.grid.place].image)
        self._show_page(self.inspector, inspecting=True)

    def toggle_history(self) -> None:
        self._show_page(self.grid if self.pages.currentWidget() is self.history else self.history)

    def _set_bare(self, bare: bool) -> None:
        self.inspector.set_bare(bare)
        self.notice.expire()
        self.bar.setVisible(not bare)
        self.menuBar().setVisible(not bare)
        if bare != self.isFullScreen():
            self.setWindowState(self.windowState() ^ Qt.WindowState.WindowFullScreen)

    def toggle_full_screen(self) -> None:
        if not self.inspecting:
            self.grid.aim()
            self.inspect()
        if self.inspecting:
            self._set_bare(not self.bar.isHidden())

    def back(self) -> None:
        """Undo the innermost thing that is open."""
        if not self.notice.isHidden():
            self.notice.hide()
        elif self.studio.activity == "Exploring":
            self.studio.cancel()
        elif self.bar.isHidden():
            self._set_bare(False)
        elif self.pages.currentWidget() is not self.grid:
            self.show_grid()
        elif self.grid.marking:
            self.grid.set_marking(False)
        elif not self.grid.preview.isHidden():
            self.grid.toggle_preview()
        elif self.panel:
            self.toggle_panel(None)
        else:
            self.studio.set_picks([])

    # Panels.

    @cached_property
    def options(self) -> "OptionsPanel":
        from cppn_app.panels.options import OptionsPanel

        panel = OptionsPanel(self.studio, self.action["keep"], self.commands.lock_colors)
        self._middle.addWidget(panel)
        return panel

    @cached_property
    def gallery(self) -> "Gallery":
        from cppn_app.panels.gallery import Gallery

        panel = Gallery(self.studio, self.queue)
        panel.export_requested.connect(lambda pictures: self.commands.exporting.pictures(pictures))
        panel.remove_requested.connect(self.commands.remove_favourites)
        panel.brought_in.connect(self.show_grid)
        self._middle.addWidget(panel)
        return panel

    def toggle_panel(self, name: str | None) -> None:
        if self.panel:
            getattr(self, self.panel).hide()
        self.panel = None if name == self.panel else name
        if self.panel:
            getattr(self, self.panel).show()
            self.show_grid()
        elif page := self.pages.currentWidget():
            page.setFocus()

    # Closing.

    def closeEvent(self, event: QCloseEvent) -> None:
        self.editor.commit()
        if not self._may_close and self.studio.prepared and self.studio.background.pending:
            # The last writes may yet fail, and then there is a question to ask.
            event.ignore()
            self.studio.cancel()
            self.studio.background.run(lambda: None, lambda _: self.close())
            return
        if not self._may_close and (self.exports.busy or self.books.unsaved):
            event.ignore()
            self._ask_to_close()
            return
        Preferences().setValue("geometry", self.saveGeometry())
        self.hide()
        for worker in (self.exports, self.queue, self.studio):
            worker.close()
        self.closed.emit()

    def _ask_to_close(self) -> None:
        def leave() -> None:
            self.books.when_safe(self.close_now)

        if self.exports.busy:
            ask(self, "An export is still running.", {"Stop It and Quit": leave})
        else:
            leave()

    def close_now(self) -> None:
        self._may_close = True
        for dialog in self.findChildren(QDialog):
            dialog.reject()
        self.close()
