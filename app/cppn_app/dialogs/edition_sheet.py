"""An edition's pictures with their numbers. Each is drawn when it first comes into view."""

from collections.abc import Sequence
from functools import partial
from threading import Event
from typing import Any

from PySide6.QtCore import QAbstractListModel, QModelIndex, QPersistentModelIndex, QRectF, QSize, Qt
from PySide6.QtGui import QImage, QPainter
from PySide6.QtWidgets import QListView, QStyle, QStyledItemDelegate, QStyleOptionViewItem

from cppn.model.genome import Genome
from cppn.model.view import size_for
from cppn.rendering import render
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import fitted
from cppn_app.workers.render_queue import RenderQueue, to_image

Index = QModelIndex | QPersistentModelIndex

_ROOT = QModelIndex()
_TILE, _LEAST_TILE, _MARGIN = 116, 40, 4


def _thumbnail(genome: Genome, side: int, cancel: Event) -> QImage:
    return to_image(render(genome, *size_for(genome.aspect, side), None, threads=1, cancel=cancel))


class _Numbers(QAbstractListModel):
    count = 0

    def rowCount(self, parent: Index = _ROOT) -> int:
        return 0 if parent.isValid() else self.count

    def data(self, index: Index, role: int = Qt.ItemDataRole.DisplayRole) -> Any:
        return str(index.row() + 1) if role == Qt.ItemDataRole.DisplayRole else None


class _Tiles(QStyledItemDelegate):
    def __init__(self, sheet: "EditionSheet") -> None:
        super().__init__(sheet)
        self._sheet = sheet

    def sizeHint(self, option: QStyleOptionViewItem, index: Index) -> QSize:
        width, height = size_for(self._sheet.pictures[0].aspect, _TILE)
        below = option.fontMetrics.height()
        return QSize(max(width, _LEAST_TILE) + 2 * _MARGIN, height + 2 * _MARGIN + below)

    def paint(self, painter: QPainter, option: QStyleOptionViewItem, index: Index) -> None:
        genome = self._sheet.pictures[index.row()]
        cell = QRectF(option.rect).adjusted(_MARGIN, _MARGIN, -_MARGIN, 0)
        below = _MARGIN + option.fontMetrics.height()
        area = fitted(cell.adjusted(0, 0, 0, -below), genome.aspect)
        painter.fillRect(area, theme.PANEL)
        if (image := self._sheet.image_of(genome)) is not None:
            painter.drawImage(area, image)
        if is_current := bool(option.state & QStyle.StateFlag.State_Selected):
            badges.frame(painter, area, 2)
        painter.setPen(theme.BRIGHT if is_current else theme.DIM)
        painter.drawText(cell, Qt.AlignmentFlag.AlignBottom, index.data())


class EditionSheet(QListView):
    def __init__(self, queue: RenderQueue) -> None:
        super().__init__()
        self._queue, self._numbers = queue, _Numbers(self)
        self.pictures: Sequence[Genome] = ()
        self._images: dict[Genome, QImage | None] = {}
        """None while it is being drawn."""
        self.setModel(self._numbers)
        self.setItemDelegate(_Tiles(self))
        self.setViewMode(QListView.ViewMode.IconMode)
        self.setMovement(QListView.Movement.Static)
        self.setResizeMode(QListView.ResizeMode.Adjust)
        self.setSelectionMode(QListView.SelectionMode.SingleSelection)
        self.setUniformItemSizes(True)
        self.setFrameShape(QListView.Shape.NoFrame)
        self.setAccessibleName("The edition")

    @property
    def place(self) -> int:
        return max(self.currentIndex().row(), 0)

    def go_to(self, place: int) -> None:
        self.setCurrentIndex(self._numbers.index(place))

    def show_pictures(self, pictures: Sequence[Genome]) -> None:
        for gone in self._images.keys() - set(pictures):
            self._queue.cancel((self, gone))
            del self._images[gone]
        self.pictures, place = pictures, self.place
        if len(pictures) != self._numbers.count:
            self._numbers.beginResetModel()
            self._numbers.count = len(pictures)
            self._numbers.endResetModel()
            self.go_to(min(place, len(pictures) - 1))
        self.viewport().update()

    def image_of(self, genome: Genome) -> QImage | None:
        if genome not in self._images:
            self._images[genome] = None
            work = partial(_thumbnail, genome, round(_TILE * self.devicePixelRatioF()))
            self._queue.request((self, genome), work, partial(self._keep, genome), lateness=3)
        return self._images[genome]

    def _keep(self, genome: Genome, image: QImage) -> None:
        self._images[genome] = image
        self.viewport().update()
