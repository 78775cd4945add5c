"""The family tree of every grid. Only what is in view is read, rendered or painted."""

import math
from collections import OrderedDict
from functools import partial
from threading import Event

import numpy as np
from PySide6.QtCore import QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHideEvent, QImage, QKeyEvent, QPainter, QPen, QShowEvent

from cppn.errors import SketchbookError
from cppn.export.contact_sheet import contact_sheet, usual_aspect
from cppn.model.canvas import size_for
from cppn.rendering import render
from cppn.sketchbook import Ref, Sketchbook, TreeEntry
from cppn.sketchbook.tree import Tree
from cppn.workspace import Workspace
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import fitted
from cppn_app.widgets.pan_zoom import PanZoom
from cppn_app.workers.render_queue import RenderQueue, to_image

_SIDE, _ACROSS, _DOWN = 128, 164, 172
_SMALLEST_PICTURE = 20  # on screen; below it a generation is only a point on a line
_WHOLE_GRID = 240
_CACHE_BYTES = 96 * 2**20
_ACTIONS = {"start": "New start", "explore": "Explored", "open": "Opened", "edit": "Edited"}

_Key = tuple[TreeEntry, int, bool]
"""A entry, the thumbnail's side in pixels, and whether it shows the whole grid."""


def _thumbnail(book: Sketchbook, key: _Key, cancel: Event) -> QImage:
    entry, side, whole = key
    try:
        if whole:
            genomes = book.generation(entry.id).genomes
            tile = side // math.ceil(math.sqrt(len(genomes)))
            return to_image(
                contact_sheet(genomes, *size_for(usual_aspect(genomes), tile), gap=2, samples=2)
            )
        genome = book.picture(Ref(entry.id, entry.cover)).genome
    except SketchbookError:  # one damaged grid must not hide the rest; a click on it says why
        return to_image(np.zeros((1, 1, 3), np.uint8))
    return to_image(render(genome, *size_for(genome.aspect, side), 2, cancel=cancel))


class History(PanZoom):
    chosen = Signal(int)
    zoom_range = (0.001, 6.0)

    def __init__(self, workspace: Workspace, queue: RenderQueue) -> None:
        super().__init__()
        self._workspace, self._queue = workspace, queue
        self.tree = Tree([])
        self.on_line = np.zeros(0, bool)
        self.selected = -1
        self.thumbnails: OrderedDict[_Key, QImage] = OrderedDict()
        self._latest: dict[TreeEntry, _Key] = {}
        self._asked: set[_Key] = set()
        self._bytes = 0
        self.setAccessibleName("History")
        workspace.grid_changed.connect(self._load)
        workspace.book_changed.connect(self._forget)

    def _forget(self) -> None:
        self._ask_only(set())
        self.thumbnails.clear()
        self._latest.clear()
        self._bytes = 0

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self._forget()

    def _load(self) -> None:
        if self.isVisible():
            self._workspace.ask(lambda book: Tree(book.tree()), self._show)

    def _show(self, tree: Tree) -> None:
        current = self._workspace.grid.id if self._workspace.grid else 0
        self.tree, self.on_line = tree, tree.line_to(current)
        self.selected = tree.index.get(current, -1)
        right, bottom = (int(each.max(initial=0)) for each in (tree.columns, tree.lanes))
        self.bounds = QRectF(0, 0, right * _ACROSS, bottom * _DOWN)
        if self.selected >= 0:
            # As much as possible of the way here, with the present towards the right.
            here, view = self.place_of(self.selected), self.visible
            left = min(view.width() / 2 - _ACROSS, self.bounds.width() / 2)
            across = max(left, here.x() - view.width() * 0.3)
            fits = self.bounds.height() + _DOWN < view.height()
            self.look_at(QPointF(across, self.bounds.center().y() if fits else here.y()))

    def place_of(self, index: int) -> QPointF:
        return QPointF(self.tree.columns[index] * _ACROSS, self.tree.lanes[index] * _DOWN)

    def draw(self, painter: QPainter) -> None:
        tree, view = self.tree, self.visible.adjusted(-_ACROSS, -_DOWN, _ACROSS, _DOWN)
        xs, ys = tree.columns * _ACROSS, tree.lanes * _DOWN
        in_columns = (xs >= view.left()) & (xs <= view.right())
        self._draw_lines(painter, view, xs, ys)
        wanted: set[_Key] = set()
        if _SIDE * self.zoom >= _SMALLEST_PICTURE:
            for index in np.flatnonzero(in_columns & (ys >= view.top()) & (ys <= view.bottom())):
                self._draw_entry(painter, int(index), wanted)
        elif self.selected >= 0:
            painter.setBrush(theme.BRIGHT)
            painter.drawEllipse(self.place_of(self.selected), 5 / self.zoom, 5 / self.zoom)
        self._ask_only(wanted)

    def _draw_lines(self, painter: QPainter, view: QRectF, xs: np.ndarray, ys: np.ndarray) -> None:
        """One stroke for each unbroken run of generations, and one for each fork."""
        parents, lanes = self.tree.parents, self.tree.lanes
        near = (parents >= 0) & (xs >= view.left()) & (xs <= view.right() + _ACROSS)
        near &= (ys >= view.top()) & (ys[parents] <= view.bottom())
        painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)
        for chosen, color, width in ((near, theme.DIM, 1), (near & self.on_line, theme.BRIGHT, 3)):
            ends = np.flatnonzero(chosen)
            ends = ends[np.lexsort((xs[ends], ys[ends]))]
            forks = lanes[ends] != lanes[parents[ends]]
            first = np.flatnonzero(
                forks
                | (np.diff(xs[ends], prepend=-1) != _ACROSS)
                | (np.diff(ys[ends], prepend=-1) != 0)
            )
            last = np.append(first[1:], len(ends))[: len(first)] - 1
            starts = xs[ends[first]] - np.where(forks[first], _ACROSS // 2, _ACROSS)
            lines = [
                QLineF(a, y, b, y)
                for a, b, y in zip(
                    starts.tolist(), xs[ends[last]].tolist(), ys[ends[first]].tolist(), strict=True
                )
            ]
            for end in ends[forks].tolist():
                x, top = xs[end] - _ACROSS // 2, ys[parents[end]]
                lines += [QLineF(x, top, x, ys[end]), QLineF(x - _ACROSS // 2, top, x, top)]
            pen = QPen(color, width)
            pen.setCosmetic(True)
            painter.setPen(pen)
            painter.drawLines(lines)
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)

    def _draw_entry(self, painter: QPainter, index: int, wanted: set[_Key]) -> None:
        entry, centre = self.tree.entries[index], self.place_of(index)
        box = QRectF(centre.x() - _SIDE / 2, centre.y() - _SIDE / 2, _SIDE, _SIDE)
        shown = _SIDE * self.zoom
        key = (
            entry,
            2 ** math.ceil(math.log2(shown * self.devicePixelRatioF())),
            shown >= _WHOLE_GRID,
        )
        if key in self.thumbnails:
            self.thumbnails.move_to_end(key)
        else:
            wanted.add(key)
            key = self._latest.get(entry, key)
        painter.fillRect(box, theme.PANEL)
        if (image := self.thumbnails.get(key)) is not None:
            painter.setOpacity(1 if self.on_line[index] else 0.7)
            painter.drawImage(fitted(box, image.width() / image.height()), image)
            painter.setOpacity(1)
        if index == self.selected:
            badges.frame(painter, box.adjusted(-5, -5, 5, 5), 3)
        if self.zoom > 0.55:
            painter.setPen(theme.TEXT if self.on_line[index] else theme.DIM)
            here = self._workspace.grid is not None and entry.id == self._workspace.grid.id
            text = _ACTIONS.get(entry.action, f"Generation {entry.number}") + " (now)" * here
            painter.drawText(
                box.adjusted(-16, _SIDE + 7, 16, 30), Qt.AlignmentFlag.AlignHCenter, text
            )

    def _ask_only(self, wanted: set[_Key]) -> None:
        for key in self._asked - wanted:
            self._queue.cancel(key)
        for key in sorted(wanted - self._asked, reverse=True):
            work = partial(_thumbnail, self._workspace.book, key)
            self._queue.request(key, work, partial(self._keep, key), lateness=1)
        self._asked = wanted

    def _keep(self, key: _Key, image: QImage) -> None:
        self.thumbnails[key], self._latest[key[0]] = image, key
        self._bytes += image.sizeInBytes()
        while self._bytes > _CACHE_BYTES:
            self._bytes -= self.thumbnails.popitem(last=False)[1].sizeInBytes()
        self.update()

    def _nearest(self, point: QPointF) -> tuple[int, float]:
        across, down = self.tree.columns * _ACROSS - point.x(), self.tree.lanes * _DOWN - point.y()
        apart = np.maximum(np.abs(across), np.abs(down))
        return int(apart.argmin()), float(apart.min())

    def click(self, point: QPointF) -> None:
        if self.tree.entries:
            index, apart = self._nearest(point)
            if apart <= max(_SIDE / 2, 8 / self.zoom):
                self.chosen.emit(self.tree.entries[index].id)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tree = Qt.Key(event.key()), self.tree
        if self.selected < 0:
            return
        here = self.place_of(self.selected)
        moves = {
            Qt.Key.Key_Left: int(tree.parents[self.selected]),
            Qt.Key.Key_Right: self._nearest(here + QPointF(_ACROSS * 1.2, 0))[0],
            Qt.Key.Key_Up: self._nearest(here - QPointF(0, _DOWN * 1.2))[0],
            Qt.Key.Key_Down: self._nearest(here + QPointF(0, _DOWN * 1.2))[0],
            Qt.Key.Key_Home: 0,
            Qt.Key.Key_End: len(tree.entries) - 1,
        }
        if moves.get(key, -1) >= 0:
            self.selected = moves[key]
            self.look_at(self.place_of(self.selected))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self.chosen.emit(tree.entries[self.selected].id)
        else:
            event.ignore()
