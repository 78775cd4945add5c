"""The history's page: it loads the tree, and answers the pointer and the keys."""

import html
from collections.abc import Callable
from functools import partial

from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QHelpEvent,
    QHideEvent,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPaintEvent,
    QResizeEvent,
    QShowEvent,
)
from PySide6.QtWidgets import QScrollBar, QToolTip

from cppn.sketchbook import Sketchbook
from cppn.sketchbook.chart import Chart, Spot
from cppn.sketchbook.tree import Tree
from cppn_app.pages.history import headings, words
from cppn_app.pages.history.headings import Heading, NameEditor
from cppn_app.pages.history.rows import paint_row
from cppn_app.pages.history.thumbnails import Thumbnails
from cppn_app.pages.page import Page
from cppn_app.panels import hints
from cppn_app.widgets import theme
from cppn_app.widgets.pan_zoom import Navigable
from cppn_app.workers.services import Services

_ORIGIN = QPointF(headings.WIDTH, 0)  # of the chart, on the page
_PRESENT_ACROSS = 0.8  # of the width, so that most of it shows the way to the current grid
_SCROLL_BAR_WIDTH, _SCROLL_STEP = 12, 40
_ZOOM_STEP = 1.4


class History(Page, Navigable):
    name = "history"

    def __init__(self, services: Services) -> None:
        super().__init__(services)
        workspace = services.workspace
        self.chart, self.thumbnails = Chart(), Thumbnails(self, workspace, services.queue)
        self.selected: int | None = None
        self._unfolded: set[int] = set()
        self._book: Sketchbook | None = None
        """The one that the chart shows."""
        self.name_editor = NameEditor(self)
        self.name_editor.named.connect(self._store_name)
        self.scroll_bar = QScrollBar(self)
        self.scroll_bar.setSingleStep(_SCROLL_STEP)
        self.scroll_bar.setAccessibleName("Starts")
        self.scroll_bar.valueChanged.connect(self._scroll_to)
        self.setAccessibleName("History")
        self.setMouseTracking(True)
        workspace.grid_changed.connect(self._load)
        workspace.favourites.changed.connect(self._reload)
        workspace.book_changed.connect(self.thumbnails.forget)
        workspace.book_changed.connect(self._reload)
        workspace.switched.connect(self._leave_the_book)

    @property
    def hint(self) -> str:
        return hints.HISTORY

    @property
    def tree(self) -> Tree:
        return self.chart.tree

    def place_of(self, step: int) -> QPointF:
        return _ORIGIN + QPointF(*self.chart.place_of(step))

    # Loading.

    def showEvent(self, event: QShowEvent) -> None:
        self._load()

    def hideEvent(self, event: QHideEvent) -> None:
        self.name_editor.finish()
        self.thumbnails.forget()

    def _leave_the_book(self) -> None:
        self._unfolded.clear()
        self.chart.show(Tree([]))
        self.selected = None

    def _read_tree(self, show: Callable[[Tree], None]) -> None:
        if not self.isVisible():
            return
        workspace, unfolded = self._workspace, frozenset(self._unfolded)
        current = workspace.grid.id if workspace.grid else None
        stars = [each.source for each in workspace.favourites if each.source]

        def answer(found: tuple[Sketchbook, Tree]) -> None:
            self._book, tree = found
            show(tree)

        workspace.ask(lambda book: (book, Tree(book.tree(), current, stars, unfolded)), answer)

    def _load(self) -> None:
        self._read_tree(self._show_present)

    def _reload(self) -> None:
        self._read_tree(self._show_in_place)

    def _show_present(self, tree: Tree) -> None:
        self.name_editor.finish()
        chart = self.chart
        chart.show(tree)
        if tree.current is not None:
            chart.hold(tree.current, chart.width * _PRESENT_ACROSS, chart.height / 2)
        self._select(tree.current)

    def _show_in_place(self, tree: Tree) -> None:
        selected = None if self.selected is None else self.tree.steps[self.selected].entry.id
        self.chart.show(tree, keep_view=True)
        self.selected = tree.index.get(selected)
        self._follow_chart()

    # The view.

    def _follow_chart(self) -> None:
        bar, chart = self.scroll_bar, self.chart
        bar.blockSignals(True)
        bar.setRange(0, round(chart.most_scroll))
        bar.setPageStep(round(chart.height))
        bar.setValue(round(chart.scroll))
        bar.blockSignals(False)
        bar.setVisible(bar.maximum() > 0)
        self.update()

    def resizeEvent(self, event: QResizeEvent) -> None:
        right = self.width() - _SCROLL_BAR_WIDTH
        self.scroll_bar.setGeometry(right, 0, _SCROLL_BAR_WIDTH, self.height())
        self.chart.resize(max(right - _ORIGIN.x(), 1), self.height())
        self._follow_chart()

    def _scroll_to(self, scroll: int) -> None:
        self.pan_by(QPointF(0, self.chart.scroll - scroll), _ORIGIN)

    def pan_by(self, distance: QPointF, at: QPointF) -> None:
        self.name_editor.finish()
        self.chart.pan(distance.x(), distance.y(), self.chart.row_at(at.y()))
        self._follow_chart()

    def zoom(self, way: int) -> None:
        self.zoom_by(_ZOOM_STEP**way)

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        """With no point, about the selected step."""
        self.name_editor.finish()
        if about is not None:
            self.chart.zoom_by(factor, max(about.x() - _ORIGIN.x(), 0), about.y())
        elif self.selected is not None:
            place = self.chart.place_of(self.selected)
            self.chart.zoom_by(factor, *place)
            self.chart.hold(self.selected, *place)
            self.chart.reveal(self.selected)
        self._follow_chart()

    def paintEvent(self, event: QPaintEvent) -> None:
        chart = self.chart
        with QPainter(self) as painter, self.thumbnails.frame():
            painter.fillRect(self.rect(), theme.GROUND)
            painter.translate(_ORIGIN)
            painter.setPen(theme.RAISED)
            for row in chart.rows_in_view():
                bottom = chart.top_of(row + 1)
                painter.drawLine(QLineF(-_ORIGIN.x(), bottom, self.width(), bottom))
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            for row in chart.rows_in_view():
                Heading(chart, row).paint(painter, self.thumbnails)
            painter.setClipRect(QRectF(self.rect()))
            for row in chart.rows_in_view():
                paint_row(painter, chart, row, self.selected, self.thumbnails)

    # What the user can do.

    def _return_to(self, generation: int) -> None:
        self._workspace.go_to(generation)
        self.finished.emit()

    def _select(self, step: int | None) -> None:
        self.selected = step
        if step is not None:
            self.chart.reveal(step)
            row = self.tree.row_holding(step)
            self.setAccessibleDescription(
                f"{words.name(row)}: {words.description(self.tree.steps[step])}"
            )
        self._follow_chart()

    def _toggle_fold(self, index: int) -> None:
        def show(tree: Tree) -> None:
            self.chart.show(tree, keep_view=True)
            self._select(tree.index.get(ids[0]))

        step = self.tree.steps[index]
        if not (ids := [entry.id for entry in step.run]):
            return
        if step.is_folded:
            self._unfolded.update(ids)
        else:
            self._unfolded.difference_update(ids)
        self._read_tree(show)

    def _rename(self, row: int) -> None:
        if Heading(self.chart, row).name_box.top() < 0:
            self.pan_by(QPointF(0, -self.chart.top_of(row)), _ORIGIN)
        self.name_editor.open(Heading(self.chart, row))

    def _store_name(self, generation: int, name: str) -> None:
        if self._book is self._workspace.book:  # in another, the id would mean something else
            self._workspace.name_generation(generation, name)
            self._reload()

    def _spot_at(self, point: QPointF) -> Spot | None:
        return self.chart.spot_at(point.x(), point.y(), self.selected) if point.x() >= 0 else None

    def _target_at(self, point: QPointF) -> tuple[str, Callable[[], object]] | None:
        """A tip for what lies here, and what a click on it does."""
        point = point - _ORIGIN
        if (row := self.chart.row_at(point.y())) is None:
            return None
        heading = Heading(self.chart, row)
        if heading.name_box.contains(point):
            return f"Rename “{words.name(heading.row)}” (F2)", partial(self._rename, row)
        if star := heading.star_at(point):
            return "Return to this star's grid", partial(self._return_to, star.generation)
        if (spot := self._spot_at(point)) is None:
            return None
        step = self.tree.steps[spot.step]
        if step.run and point.y() > spot.y + self.chart.side / 2:
            verb = "Unfold" if step.is_folded else "Fold"
            return f"{verb} these edits (U)", partial(self._toggle_fold, spot.step)
        return words.description(step), partial(self._return_to, step.entry.id)

    def click_at(self, point: QPointF) -> None:
        if target := self._target_at(point):
            _, act = target
            act()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        super().mouseMoveEvent(event)
        if not self.dragging and self._target_at(event.position()):
            self.setCursor(Qt.CursorShape.PointingHandCursor)
        else:
            self.unsetCursor()

    def event(self, event: QEvent) -> bool:
        if isinstance(event, QHelpEvent) and event.type() == QEvent.Type.ToolTip:
            target = self._target_at(QPointF(event.pos()))
            tip = f"<qt><nobr>{html.escape(target[0])}</nobr></qt>" if target else ""
            QToolTip.showText(event.globalPos(), tip, self)
            return True
        return super().event(event)

    def _in_next_row(self, step: int, way: int) -> int:
        row = self.tree.row_of[step] + way
        if not 0 <= row < len(self.tree.rows):
            return step
        return self.tree.row_end(self.tree.rows[row].steps.start)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        key, tree, selected = event.key(), self.tree, self.selected
        moves: dict[int, Callable[[int], int]] = {
            Qt.Key.Key_Left: tree.before,
            Qt.Key.Key_Right: tree.after,
            Qt.Key.Key_Up: partial(self.chart.beside, way=-1),
            Qt.Key.Key_Down: partial(self.chart.beside, way=1),
            Qt.Key.Key_PageUp: partial(self._in_next_row, way=-1),
            Qt.Key.Key_PageDown: partial(self._in_next_row, way=1),
            Qt.Key.Key_Home: tree.row_start,
            Qt.Key.Key_End: tree.row_end,
        }
        if selected is None:
            event.ignore()
        elif key in moves:
            self._select(moves[key](selected))
        elif key in (Qt.Key.Key_Return, Qt.Key.Key_Enter):
            self._return_to(tree.steps[selected].entry.id)
        elif key == Qt.Key.Key_U:
            self._toggle_fold(selected)
        elif key == Qt.Key.Key_F2:
            self._select(selected)  # it may have been dragged out of sight
            self._rename(int(tree.row_of[selected]))
        else:
            event.ignore()
