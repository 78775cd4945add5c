"""Favourites and starter pictures: search, rename, drag into the grid, export and remove."""

from collections.abc import Sequence
from functools import cache
from itertools import groupby
from threading import Event
from typing import Any

from PySide6.QtCore import (
    QAbstractListModel,
    QItemSelection,
    QItemSelectionModel,
    QMimeData,
    QModelIndex,
    QPersistentModelIndex,
    QSize,
    Qt,
    Signal,
)
from PySide6.QtGui import (
    QContextMenuEvent,
    QDrag,
    QImage,
    QPainter,
    QPixmap,
    QPixmapCache,
    QShowEvent,
)
from PySide6.QtWidgets import QFrame, QLineEdit, QListView, QMenu, QTabBar, QWidget

from cppn.formats.genome_json import digest, encode
from cppn.gallery import starters
from cppn.model.view import size_for
from cppn.rendering import render
from cppn.sketchbook import Favourite, Picture
from cppn.sketchbook.packing import pack_grid
from cppn.workspace import Workspace
from cppn_app.panels import PANEL_WIDTH
from cppn_app.system.clipboard import PICTURES_MIME
from cppn_app.widgets import theme
from cppn_app.widgets.controls import STRETCH, button, column, described, label, on_delete, row
from cppn_app.widgets.icons import picture_icon
from cppn_app.widgets.tile import CARRIED_OFFSET, CARRIED_SIDE
from cppn_app.workers.render_queue import RenderQueue, to_image

Index = QModelIndex | QPersistentModelIndex
_SIDE = 162
_STARTER = 0  # the id of every starter picture, which no stored favourite has


@cache
def _starters() -> list[Favourite]:
    return [
        Favourite(_STARTER, name, None, digest(each), encode(each))
        for name, each in starters().items()
    ]


def as_picture(entry: Favourite) -> Picture:
    return Picture(entry.genome, (entry.source,) if entry.source else ())


class _Model(QAbstractListModel):
    """Thumbnails are drawn when the view first asks for them, so only visible ones ever are."""

    renamed = Signal(int, str)

    def __init__(self, view: QWidget, queue: RenderQueue) -> None:
        super().__init__(view)
        self.entries: list[Favourite] = []
        self._view, self._queue = view, queue
        self._asked: set[str] = set()
        self._blank = QPixmap(_SIDE, _SIDE)
        self._blank.fill(theme.PANEL)

    def show(self, entries: list[Favourite]) -> None:
        self.beginResetModel()
        self.entries = entries
        self.endResetModel()

    def rowCount(self, parent: Index | None = None) -> int:
        return len(self.entries)

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        entry = self.entries[index.row()]
        if role in (Qt.ItemDataRole.DisplayRole, Qt.ItemDataRole.EditRole):
            return entry.name
        if role == Qt.ItemDataRole.DecorationRole:
            return picture_icon(self._thumbnail(entry))
        return None

    def _thumbnail(self, entry: Favourite) -> QPixmap:
        ratio = self._view.devicePixelRatioF()
        key = f"gallery {entry.digest.hex()} {ratio}"
        if QPixmapCache.find(key, found := QPixmap()):
            return found

        def done(image: QImage) -> None:
            image.setDevicePixelRatio(ratio)
            QPixmapCache.insert(key, QPixmap.fromImage(image))
            self._asked.discard(key)
            self._view.update()

        def work(cancel: Event) -> QImage:
            side = round(_SIDE * ratio)
            square = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
            square.fill(Qt.GlobalColor.transparent)
            width, height = size_for(entry.genome.aspect, side)
            picture = to_image(render(entry.genome, width, height, 3, cancel=cancel))
            with QPainter(square) as painter:
                painter.drawImage((side - width) // 2, (side - height) // 2, picture)
            return square

        if key not in self._asked:
            self._asked.add(key)
            self._queue.request(key, work, done, lateness=2)
        return self._blank

    def flags(self, index: Index) -> Qt.ItemFlag:
        flags = super().flags(index) | Qt.ItemFlag.ItemIsDragEnabled
        own = index.isValid() and self.entries[index.row()].id != _STARTER
        return flags | Qt.ItemFlag.ItemIsEditable if own else flags

    def setData(self, index: Index, value: Any, role: int = Qt.ItemDataRole.EditRole) -> bool:
        if name := str(value).strip():
            self.renamed.emit(self.entries[index.row()].id, name)
        return bool(name)

    def mimeTypes(self) -> list[str]:
        return [PICTURES_MIME]

    def mimeData(self, indexes: Sequence[QModelIndex]) -> QMimeData:
        data = QMimeData()
        data.setData(PICTURES_MIME, pack_grid([as_picture(self.entries[i.row()]) for i in indexes]))
        return data


class _List(QListView):
    def startDrag(self, actions: Qt.DropAction) -> None:
        drag, icon = QDrag(self), self.currentIndex().data(Qt.ItemDataRole.DecorationRole)
        drag.setMimeData(self.model().mimeData(self.selectedIndexes()))
        drag.setPixmap(icon.pixmap(CARRIED_SIDE))
        drag.setHotSpot(-CARRIED_OFFSET)
        drag.exec(Qt.DropAction.CopyAction)


class Gallery(QWidget):
    export_requested = Signal(list)
    remove_requested = Signal(list)
    brought_in = Signal()

    def __init__(self, workspace: Workspace, queue: RenderQueue) -> None:
        super().__init__()
        self._workspace = workspace
        self.tabs = described(
            QTabBar(drawBase=False), "Collection", "Your favourites, or ready-made pictures"
        )
        for name in ("Favourites", "Starters"):
            self.tabs.addTab(name)
        self.search = QLineEdit(placeholderText="Search by name", clearButtonEnabled=True)
        described(self.search, "Search", "Show only pictures whose name holds this")
        self.list = described(
            _List(),
            "Gallery",
            "Double-click a picture to breed it, or drag it onto a tile as a part",
        )
        self.list.setViewMode(QListView.ViewMode.IconMode)
        self.list.setMovement(QListView.Movement.Static)
        self.list.setResizeMode(QListView.ResizeMode.Adjust)
        self.list.setUniformItemSizes(True)
        self.list.setLayoutMode(QListView.LayoutMode.Batched)
        self.list.setIconSize(QSize(_SIDE, _SIDE))
        self.list.setStyleSheet(
            f"::item:selected {{ background: {theme.DIM.name()}; color: black }}"
        )
        self.list.setGridSize(QSize(_SIDE + 10, _SIDE + self.fontMetrics().height() + 14))
        self.list.setSelectionMode(QListView.SelectionMode.ExtendedSelection)
        self.list.setDragDropMode(QListView.DragDropMode.DragOnly)
        self.list.setEditTriggers(QListView.EditTrigger.EditKeyPressed)
        self.list.setVerticalScrollMode(QListView.ScrollMode.ScrollPerPixel)
        self.list.setFrameShape(QFrame.Shape.NoFrame)
        self.setFixedWidth(PANEL_WIDTH)
        self.model = _Model(self.list.viewport(), queue)
        self.list.setModel(self.model)
        self.empty = label(dim=True, wrap=True)
        self.use = button("Use", "Put the selection in the grid, picked", self._use)
        self.rename = button(
            "Rename", "Give it a name (F2)", lambda: self.list.edit(self.list.currentIndex())
        )
        self.export = button(
            "Export…", "Export the selection, or with none, all that is listed", self._export
        )
        self.remove = button("Remove", "Remove from the favourites (Delete)", self._remove)
        buttons = row(self.use, self.export, STRETCH, self.rename, self.remove, spacing=4)
        self.setLayout(column(self.tabs, self.search, self.empty, self.list, buttons, margin=8))

        on_delete(self.list, self._remove)
        self.list.activated.connect(self._use)
        self.list.selectionModel().selectionChanged.connect(self._show_buttons)
        self.model.renamed.connect(workspace.rename)
        for signal in (
            self.tabs.currentChanged,
            self.search.textChanged,
            workspace.favourites.changed,
        ):
            signal.connect(self._fill)
        self.tabs.setCurrentIndex(0 if workspace.favourites else 1)
        self._fill()

    @property
    def selection(self) -> list[Favourite]:
        """From ranges, since Qt's list of indexes asks the model about each."""
        selection = self.list.selectionModel().selection()
        ranges = sorted(
            (at.top(), at.bottom()) for at in map(selection.at, range(selection.count()))
        )
        return [entry for top, bottom in ranges for entry in self.model.entries[top : bottom + 1]]

    def _select(self, ids: set[int]) -> None:
        selection, top = QItemSelection(), 0
        for is_chosen, run in groupby(entry.id in ids for entry in self.model.entries):
            bottom = top + len(list(run)) - 1
            if is_chosen:
                selection.select(self.model.index(top), self.model.index(bottom))
            top = bottom + 1
        if not selection.isEmpty():
            flags, model = QItemSelectionModel.SelectionFlag, self.list.selectionModel()
            model.select(selection, flags.Select)
            model.setCurrentIndex(selection.first().topLeft(), flags.NoUpdate)

    def showEvent(self, event: QShowEvent) -> None:
        self._fill()

    def _fill(self) -> None:
        if self.isHidden():
            return
        shown = entries = (
            _starters() if self.tabs.currentIndex() else list(self._workspace.favourites)
        )
        for word in self.search.text().casefold().split():
            shown = [entry for entry in shown if word in entry.name.casefold()]
        selected = {entry.id for entry in self.selection} - {_STARTER}
        self.model.show(shown)
        self._select(selected)
        self.empty.setText("No name matches." if entries else "Star a picture (S) to keep it here.")
        self.empty.setVisible(not self.model.entries)
        self._show_buttons()

    def _show_buttons(self) -> None:
        count, own = len(self.selection), not self.tabs.currentIndex()
        self.use.setEnabled(count > 0)
        self.export.setEnabled(bool(self.model.entries))
        self.rename.setEnabled(own and count == 1)
        self.remove.setEnabled(own and count > 0)

    def contextMenuEvent(self, event: QContextMenuEvent) -> None:
        menu = QMenu(self)
        menu.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        for each in (self.use, self.export, self.rename, self.remove):
            menu.addAction(each.text(), each.click).setEnabled(each.isEnabled())
        menu.popup(event.globalPos())

    def _use(self) -> None:
        if self.selection:
            self._workspace.bring_in([as_picture(entry) for entry in self.selection])
            self.brought_in.emit()

    def _export(self) -> None:
        self.export_requested.emit(
            [(e.name, e.genome) for e in self.selection or self.model.entries]
        )

    def _remove(self) -> None:
        if self.remove.isEnabled():
            self.remove_requested.emit([entry.id for entry in self.selection])
