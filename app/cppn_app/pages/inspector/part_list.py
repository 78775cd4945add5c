"""The picture's parts as a tree, the foremost first. With no parts, it is hidden."""

from collections.abc import Callable
from functools import partial
from threading import Event

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QImage, QPixmap, QShowEvent
from PySide6.QtWidgets import QFrame, QHeaderView, QTreeWidget, QTreeWidgetItem, QWidget

from cppn.editing.placing import front_to_back, with_changes
from cppn.evolution.growth.drawn import on_its_own
from cppn.model import tree
from cppn.model.genome import Genome
from cppn.model.parts import Part
from cppn.rendering import render
from cppn.rendering.scene.layout import is_cut, shown_genome
from cppn.workspace.editor import PartEditor
from cppn_app.widgets import theme
from cppn_app.widgets.controls import column, described, on_delete
from cppn_app.widgets.icons import picture_icon
from cppn_app.workers.render_queue import RenderQueue, to_image

HOLD, HIDE = 1, 2
_FLAGS = {
    HOLD: ("held", "Hold", "Keep this part as it is, in breeding and in motion (L)"),
    HIDE: ("hidden", "Hide", "A hidden part is kept, but not drawn (X)"),
}
_SIDE, _ROW, _FLAG_WIDTH = 30, 34, 46
_FEWEST_ROWS, _MOST_ROWS = 2, 5
_LONGEST_NAME = 24


def _name(genome: Genome, part: Part | None) -> str:
    if part is None:
        name = "Main shape" if genome.has_outline else "Background"
        return name if genome.is_bare else f"{name} · {genome.mode}"
    lies = "" if part.lies == "before" else f" · {part.lies}"
    name = part.arrangement.capitalize()
    if genome.outline and genome.outline.lettering:
        name = f"“{' '.join(genome.outline.lettering.text.split())[:_LONGEST_NAME]}”"
    elif part.arrangement == "one":
        name = "Veil" if is_cut(part) else "Shape"
    return f"{name} · {'plain' if genome.is_plain else genome.mode}{lies}"


def _thumbnail(genome: Genome, side: int, cancel: Event) -> QImage:
    return to_image(render(genome, side, side, 3, cancel=cancel))


class PartList(QWidget):
    def __init__(self, editor: PartEditor, queue: RenderQueue, delete: Callable[[], None]) -> None:
        super().__init__()
        self._editor, self._queue = editor, queue
        self.items: dict[tree.Path, QTreeWidgetItem] = {}
        self._drawn: dict[tree.Path, Genome] = {}
        self._is_filling = False
        self.tree = described(QTreeWidget(), "Parts", "Click a part to select it (N)")
        self._style_tree()
        self.tree.currentItemChanged.connect(self._choose)
        self.tree.itemChanged.connect(self._set_flag)
        on_delete(self.tree, delete)
        self.setLayout(column(self.tree))
        editor.settled.connect(self._show)

    def _style_tree(self) -> None:
        view, header = self.tree, self.tree.header()
        view.setHeaderLabels(["Parts", *(title for _, title, _ in _FLAGS.values())])
        view.setFocusPolicy(Qt.FocusPolicy.TabFocus)  # so that arrow keys go on moving the part
        view.setFrameShape(QFrame.Shape.NoFrame)
        view.setIconSize(QSize(_SIDE, _SIDE))
        view.setSizeAdjustPolicy(QTreeWidget.SizeAdjustPolicy.AdjustToContents)
        view.setIndentation(14)
        view.setRootIsDecorated(False)
        view.setItemsExpandable(False)
        view.setStyleSheet(
            f"QTreeView {{ background: {theme.PANEL.name()} }}"
            f"QTreeView::item {{ height: {_ROW}px }}"
            "QTreeView::branch { image: none; border-image: none }"
            f"QTreeView::indicator:unchecked {{ border: 1px solid {theme.LINE.name()} }}"
            f"QHeaderView::section {{ background: {theme.PANEL.name()}; border: none;"
            f" color: {theme.DIM.name()}; padding: 4px 2px }}"
        )
        header.setStretchLastSection(False)
        header.setSectionResizeMode(0, QHeaderView.ResizeMode.Stretch)
        for place, (_, _, tip) in _FLAGS.items():
            header.resizeSection(place, _FLAG_WIDTH)
            view.headerItem().setToolTip(place, tip)

    def _path_of(self, item: QTreeWidgetItem) -> tree.Path:
        return next(path for path, each in self.items.items() if each is item)

    def _choose(self, item: QTreeWidgetItem | None) -> None:
        if item and not self._is_filling:
            self._editor.select(self._path_of(item))

    def _set_flag(self, item: QTreeWidgetItem, place: int) -> None:
        if place in _FLAGS and not self._is_filling:
            path = self._path_of(item)
            flag = {_FLAGS[place][0]: item.checkState(place) == Qt.CheckState.Checked}
            self._editor.whole.apply(lambda genome: with_changes(genome, path, **flag))

    def showEvent(self, event: QShowEvent) -> None:
        self._show()

    def _make_items(self, paths: list[tree.Path]) -> None:
        for path in self.items:
            self._queue.cancel((self, path))
        self.tree.clear()
        self.items, self._drawn = {}, {}
        for path in paths:
            self.items[path] = QTreeWidgetItem(self.items[path[:-1]] if path else self.tree)
        self.tree.expandAll()
        header = self.tree.header().sizeHint().height()
        self.tree.setMinimumHeight(header + _ROW * min(len(paths), _FEWEST_ROWS))
        self.tree.setMaximumHeight(header + _ROW * min(len(paths), _MOST_ROWS) + 2)

    def _show(self) -> None:
        picture = self._editor.whole.genome
        self.tree.setVisible(bool(picture.parts))
        self._is_filling = True
        paths = [(), *front_to_back(picture)] if picture.parts else []
        if paths != list(self.items):
            self._make_items(paths)
        for path, item in self.items.items():
            self._show_row(item, path, picture)
        if current := self.items.get(self._editor.path):
            self.tree.setCurrentItem(current)
        self._is_filling = False

    def _show_row(self, item: QTreeWidgetItem, path: tree.Path, picture: Genome) -> None:
        part = tree.part_at(picture, path) if path else None
        genome = (shown_genome(part) if part else picture).alone.but(motion=None)
        item.setText(0, name := _name(genome, part))
        item.setForeground(0, theme.DIM if part and part.hidden else theme.TEXT)
        for place, (flag, title, tip) in _FLAGS.items() if part else ():
            is_set = getattr(part, flag)
            item.setCheckState(place, Qt.CheckState.Checked if is_set else Qt.CheckState.Unchecked)
            item.setData(place, Qt.ItemDataRole.AccessibleTextRole, f"{title} {name}")
            item.setToolTip(place, tip)
        genome = on_its_own(genome, picture) if part else genome
        if self._drawn.get(path) != genome:
            self._drawn[path], side = genome, round(_SIDE * self.devicePixelRatioF())
            work = partial(_thumbnail, genome, side)
            self._queue.request((self, path), work, partial(self._show_image, item), lateness=3)

    def _show_image(self, item: QTreeWidgetItem, image: QImage) -> None:
        item.setIcon(0, picture_icon(QPixmap.fromImage(image)))
