"""All that is under the menus. It decides which page and which panel are on show.

All but the grid is imported and built on first use, which keeps the launch short.
"""

from collections.abc import Mapping
from enum import Enum, auto
from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtCore import QMimeData, Qt, QTimer, Signal
from PySide6.QtGui import QAction, QDragEnterEvent, QDragLeaveEvent, QDragMoveEvent, QDropEvent
from PySide6.QtWidgets import QSizePolicy, QStackedWidget, QWidget

from cppn.model.symmetry import PATTERNS
from cppn.sketchbook import Generation, steps
from cppn.workspace import Activity
from cppn_app.pages.grid import Grid
from cppn_app.pages.page import Page
from cppn_app.panels.bar import Bar
from cppn_app.system import clipboard
from cppn_app.widgets.controls import column, row
from cppn_app.widgets.notice import Notice
from cppn_app.workers.services import Services

if TYPE_CHECKING:
    from cppn_app.pages.history import History
    from cppn_app.pages.inspector.page import Inspector
    from cppn_app.pages.pad.page import Pad
    from cppn_app.panels.gallery import Gallery
    from cppn_app.panels.options import OptionsPanel

_GESTURE_PAUSE_MS = 450


class Panel(Enum):
    OPTIONS = auto()
    GALLERY = auto()


class Stage(QWidget):
    state_changed = Signal()
    bare_changed = Signal(bool)
    dropped = Signal(QMimeData, object)
    export_requested = Signal(list)
    sketched = Signal(object)

    def __init__(self, parent: QWidget, services: Services, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self.services, self.action, self._workspace = services, actions, services.workspace
        self.grid, self.bar, self.notice = Grid(services), Bar(services, actions), Notice()
        self._pages = QStackedWidget()
        self._add_page(self.grid)
        self._middle = row(self._pages, spacing=0)
        self._middle.setStretch(0, 1)
        layout = column(self._middle, self.notice, self.bar, spacing=0)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.setAcceptDrops(True)
        self.repeated = self.playing = False
        self._options = self._workspace.options
        self.panel: Panel | None = None
        self._last_grid: Generation | None = None
        self._connect()

    def _connect(self) -> None:
        workspace, editor = self._workspace, self._workspace.editor
        pause = QTimer(self, singleShot=True, interval=_GESTURE_PAUSE_MS)
        pause.timeout.connect(editor.commit)
        editor.changed.connect(lambda: pause.stop())
        editor.nudged.connect(lambda: pause.start())
        workspace.grid_changed.connect(self._follow_grid)
        workspace.settings_changed.connect(self._follow_options)
        workspace.switched.connect(self._leave_the_book)
        workspace.changing.connect(self.notice.expire)
        for signal in (
            workspace.picks_changed,
            workspace.settings_changed,
            workspace.activity_changed,
            editor.changed,
            editor.settled,
        ):
            signal.connect(self.show_state)
        self.services.prepared.connect(self.show_state)
        self.grid.inspect_requested.connect(self.inspect)
        self.notice.changed.connect(self.show_state)

    def show_state(self) -> None:
        workspace = self._workspace
        has_stepped = workspace.can_redo or (workspace.grid and workspace.grid.parent)
        if has_stepped or workspace.can_undo_reset or self.page is not self.grid:
            self.bar.show_the_rest()
        self.bar.set_hint(self.page.hint)
        self.state_changed.emit()

    def _leave_the_book(self) -> None:
        self._last_grid = None
        self.notice.expire()
        self.show_grid()

    def _follow_grid(self) -> None:
        """The inspector stays open across its own edits, undone or redone, and nothing else."""
        workspace, editor = self._workspace, self._workspace.editor
        old, self._last_grid = self._last_grid, workspace.grid
        if self.inspecting and old and workspace.grid:
            if not steps.are_one_edit_apart(old, workspace.grid):
                self.show_grid()
            elif not workspace.changes_pending and not editor.dirty:
                editor.load(workspace.grid, editor.place)
        self.show_state()

    # Pages.

    @property
    def page(self) -> Page:
        return cast(Page, self._pages.currentWidget())

    # These go by name, since to compare with a page would build it.

    @property
    def inspecting(self) -> bool:
        return self.page.name == "inspector"

    @property
    def has_loupe(self) -> bool:
        return self.inspecting and self.inspector.loupe.is_on

    @property
    def drawing(self) -> bool:
        return self.page.name == "pad"

    @property
    def in_history(self) -> bool:
        return self.page.name == "history"

    def _add_page(self, page: Page) -> None:
        page.changed.connect(self.show_state)
        page.finished.connect(self.show_grid)
        self._pages.addWidget(page)

    @cached_property
    def inspector(self) -> "Inspector":
        from cppn_app.pages.inspector.page import Inspector

        page = Inspector(self.services, self.action)
        page.motion.playback.scrubbed.connect(lambda: self.toggle_play() if self.playing else None)
        self._add_page(page)
        return page

    @cached_property
    def history(self) -> "History":
        from cppn_app.pages.history import History

        page = History(self.services)
        self._add_page(page)
        return page

    @cached_property
    def pad(self) -> "Pad":
        from cppn_app.pages.pad.page import Pad

        page = Pad(self.services, self.action)
        page.sketched.connect(self.sketched)
        self._add_page(page)
        return page

    def _show_page(self, page: Page) -> None:
        self._workspace.editor.commit()
        if self.inspecting and page is not self.page:
            self._set_bare(False)
            self.grid.place = max(min(self._workspace.editor.place, len(self.grid.tiles) - 1), 0)
        # A stack is as wide as its widest page, even a hidden one, unless that is ignored.
        policy = QSizePolicy.Policy
        self.page.setSizePolicy(policy.Ignored, policy.Ignored)
        page.setSizePolicy(policy.Preferred, policy.Preferred)
        self._pages.setCurrentWidget(page)
        page.setFocus()
        self.show_state()

    def show_grid(self) -> None:
        self._show_page(self.grid)

    def inspect(self) -> None:
        if self._workspace.activity:
            return  # the grid is about to be replaced
        self.toggle_panel(None)
        self.inspector.open(self.grid.place, self.grid.tiles[self.grid.place].image)
        self.inspector.set_repeated(
            self.repeated and bool(self._workspace.editor.genome.symmetry.pattern)
        )
        self.inspector.motion.set_playing(self.playing)
        self._show_page(self.inspector)

    def toggle_inspector(self) -> None:
        (self.show_grid if self.inspecting else self.inspect)()

    def show_pad(self) -> None:
        self.toggle_panel(None)
        self._show_page(self.pad)

    def toggle_pad(self) -> None:
        (self.show_grid if self.drawing else self.show_pad)()

    def toggle_history(self) -> None:
        self._show_page(self.grid if self.in_history else self.history)

    def toggle_play(self) -> None:
        self.playing = not self.playing
        self.grid.set_playing(self.playing)
        if self.inspecting:
            self.inspector.motion.set_playing(self.playing)
        self.show_state()

    def _follow_options(self) -> None:
        """Motions cannot be judged standing still, nor patterns from one repeat."""
        old, self._options = self._options, self._workspace.options
        if self._options.change == "motion" != old.change and not self.playing:
            self.toggle_play()
        is_new = self._options.symmetry != old.symmetry
        if is_new and self._options.symmetry in PATTERNS and not self.repeated:
            self.toggle_repeat()

    def toggle_repeat(self) -> None:
        self.repeated = not self.repeated
        self.grid.set_repeated(self.repeated)
        if self.inspecting:
            self.inspector.set_repeated(self.repeated)

    def _set_bare(self, bare: bool) -> None:
        self.inspector.set_bare(bare)
        self.notice.expire()
        self.bar.setVisible(not bare)
        self.bare_changed.emit(bare)

    def toggle_full_screen(self) -> None:
        if not self.inspecting:
            self.grid.aim()
            self.inspect()
        if self.inspecting:
            self._set_bare(not self.bar.isHidden())

    def toggle_loupe(self) -> None:
        if not self.inspecting:
            self.inspect()
        if self.inspecting:
            self.inspector.toggle_loupe()

    def back(self) -> None:
        """Undo the innermost thing that is open."""
        if self.bar.isAncestorOf(self.focusWidget()):
            self.page.setFocus()  # so that Space breeds again
        if not self.notice.isHidden():
            self.notice.hide()
        elif self._workspace.activity in (Activity.EXPLORING, Activity.FITTING):
            self._workspace.cancel()
        elif self.bar.isHidden() and not self.has_loupe:
            self._set_bare(False)
        elif self.page is not self.grid:
            self.page.back()
        elif self.grid.is_carrying:
            self.grid.put_back()
        elif self.grid.marking:
            self.grid.set_marking(None)
        elif not self.grid.preview.isHidden():
            self.grid.toggle_preview()
        elif self.panel:
            self.toggle_panel(None)
        else:
            self._workspace.set_picks([])

    # Panels.

    @cached_property
    def options(self) -> "OptionsPanel":
        from cppn_app.panels.options import OptionsPanel

        panel = OptionsPanel(self.services, self.action)
        self._middle.addWidget(panel)
        return panel

    @cached_property
    def gallery(self) -> "Gallery":
        from cppn_app.panels.gallery import Gallery

        panel = Gallery(self._workspace, self.services.queue)
        panel.export_requested.connect(self.export_requested)
        panel.remove_requested.connect(self.remove_favourites)
        panel.brought_in.connect(self.show_grid)
        self._middle.addWidget(panel)
        return panel

    def _widget_of(self, panel: Panel) -> QWidget:
        return self.options if panel is Panel.OPTIONS else self.gallery

    def toggle_panel(self, panel: Panel | None) -> None:
        if self.panel:
            self._widget_of(self.panel).hide()
        self.panel = None if panel is self.panel else panel
        self.grid.has_a_panel = self.panel is not None
        if self.panel:
            self.show_grid()
            self._widget_of(self.panel).show()
        else:
            self.page.setFocus()

    def remove_favourites(self, ids: list[int]) -> None:
        self._workspace.set_removed(ids, True)
        text = "Removed 1 favourite." if len(ids) == 1 else f"Removed {len(ids):,} favourites."
        self.notice.warn(text, {"Undo": lambda: self._workspace.set_removed(ids, False)})

    # Dropping.

    def dragEnterEvent(self, event: QDragEnterEvent) -> None:
        if self._workspace.grid and clipboard.is_usable(event.mimeData()):
            event.setDropAction(Qt.DropAction.CopyAction)
            event.accept()

    def _place_under(self, event: QDropEvent) -> int | None:
        point = self.grid.mapFrom(self, event.position().toPoint())
        return self.grid.place_at(point) if self.grid.isVisible() else None

    def dragMoveEvent(self, event: QDragMoveEvent) -> None:
        combines = len(clipboard.pictures_in(event.mimeData())) == 1
        self.grid.show_target(self._place_under(event) if combines else None)

    def dragLeaveEvent(self, event: QDragLeaveEvent) -> None:
        self.grid.show_target(None)

    def dropEvent(self, event: QDropEvent) -> None:
        self.grid.show_target(None)
        self.dropped.emit(event.mimeData(), self._place_under(event))
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
