"""One picture of the grid."""

from PySide6.QtCore import QEvent, QPoint, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QHelpEvent, QMouseEvent, QPainter
from PySide6.QtWidgets import QToolTip, QWidget

from cppn.evolution.options import Region
from cppn_app.widgets import badges
from cppn_app.widgets.picture import PictureView
from cppn_app.workers.render_queue import RenderQueue

CARRIED_SIDE, CARRIED_OFFSET = 56, QPoint(10, -60)
"""Of a picture that is being dragged, which must not hide the tile that it is over."""
_SMALLEST_MARK = 0.06
_SMALLEST_WITH_BUTTONS = 100
# Qt sends no Leave when the pointer goes off through a menu and on to a dialog.
_HOVERING = {
    QEvent.Type.Enter: True,
    QEvent.Type.MouseMove: True,
    QEvent.Type.Leave: False,
    QEvent.Type.Hide: False,
    QEvent.Type.WindowDeactivate: False,
}


class Tile(PictureView):
    clicked = Signal()
    double_clicked = Signal()
    star_clicked = Signal()
    inspect_clicked = Signal()
    hovered = Signal()
    marked = Signal(object)
    carried = Signal(QPoint)
    """It was dragged off itself, to this point of its parent."""
    let_go = Signal()

    def __init__(self, queue: RenderQueue, parent: QWidget) -> None:
        super().__init__(queue, parent)
        self.picked = self.starred = self.has_cursor = self.marking = self.is_target = False
        self.caption = ""
        self.region: Region | None = None
        self._anchor: QPointF | None = None
        self._pressed_on: object = None
        self._is_held = self._is_carried = self._is_hovered = False
        self.setMouseTracking(True)

    def _corner(self, number: int) -> QPointF:
        return QPointF(self.width() - badges.INSET - number * (2 * badges.RADIUS + 5), badges.INSET)

    def _button_at(self, point: QPointF) -> int | None:
        if self.width() >= _SMALLEST_WITH_BUTTONS and not self.marking:
            for number in (0, 1):
                if (point - self._corner(number)).manhattanLength() < 1.4 * badges.RADIUS:
                    return number
        return None

    def decorate(self, painter: QPainter) -> None:
        area = self.area
        if self.region:
            badges.kept_region(painter, area, self.region)
        if self.is_target:
            badges.frame(painter, area, 3, Qt.PenStyle.DashLine)
            badges.caption(painter, area, "Add as a part")
        elif self.caption:
            badges.caption(painter, area, self.caption)
        if self.picked:
            badges.picked(painter, area)
        if self.has_cursor:
            inset = 6 if self.picked else 0
            badges.frame(
                painter, area.adjusted(inset, inset, -inset, -inset), 2, Qt.PenStyle.DotLine
            )
        buttons = self._is_hovered and self._button_at(self._corner(0)) is not None
        if self.starred or buttons:
            badges.star(painter, self._corner(0), self.starred)
        if buttons:
            badges.magnifier(painter, self._corner(1))

    def event(self, event: QEvent) -> bool:
        if event.type() in _HOVERING and _HOVERING[event.type()] != self._is_hovered:
            self._is_hovered = not self._is_hovered
            self.update()
        if (
            isinstance(event, QHelpEvent)
            and (number := self._button_at(QPointF(event.pos()))) is not None
        ):
            QToolTip.showText(event.globalPos(), ("Star (S)", "Inspect and tune (I)")[number], self)
            return True
        return super().event(event)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed_on = self.genome
        if event.button() != Qt.MouseButton.LeftButton:
            event.ignore()
        elif self.marking or event.modifiers() & Qt.KeyboardModifier.ShiftModifier:
            self._anchor = event.position()
        elif (number := self._button_at(event.position())) is not None:
            (self.star_clicked, self.inspect_clicked)[number].emit()
        else:
            self._is_held = True
            self.clicked.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        # A quick click on the next grid, at the same spot, is not the second half of anything.
        same = self._pressed_on is self.genome and event.button() == Qt.MouseButton.LeftButton
        if same and not self.marking and self._button_at(event.position()) is None:
            self.double_clicked.emit()
        else:
            self.mousePressEvent(event)

    def _dragged(self, anchor: QPointF, point: QPointF) -> Region | None:
        box = QRectF(anchor, point).normalized() & self.area
        width, height = self.width(), self.height()
        if min(box.width() / width, box.height() / height) < _SMALLEST_MARK:
            return None
        edges = box.left() / width, box.top() / height, box.right() / width, box.bottom() / height
        return Region(*(round(edge, 3) for edge in edges))

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_held and self._pressed_on is self.genome:
            point = event.position().toPoint()
            self._is_carried = self._is_carried or not self.rect().contains(point)
            if self._is_carried:
                self.carried.emit(self.mapToParent(point))
        elif self._anchor is None:
            self.hovered.emit()
        else:
            self.region = self._dragged(self._anchor, event.position())
            self.update()

    def drop_hold(self) -> None:
        self._is_held = self._is_carried = False

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._is_carried:
            self.let_go.emit()
        self.drop_hold()
        if self._anchor is not None:
            region, self._anchor = self._dragged(self._anchor, event.position()), None
            if region:
                self.marked.emit(region)
            elif not self.marking:
                self.clicked.emit()
