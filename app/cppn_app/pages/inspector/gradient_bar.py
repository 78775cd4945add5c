"""The palette as a gradient, with a handle for each colour. It is for the pointer alone."""

from PySide6.QtCore import QPointF, QRectF, Signal
from PySide6.QtGui import QColor, QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QWidget

from cppn.model.color import DEFAULT_PALETTE, Palette
from cppn_app.widgets import theme
from cppn_app.widgets.controls import described, paint_palette

_HANDLE, _BAND = 8, 30


class GradientBar(QWidget):
    chosen = Signal(int)
    dragged = Signal(float)
    """The chosen stop, to that place."""
    dropped = Signal()
    stop_wanted = Signal(float)

    def __init__(self) -> None:
        super().__init__()
        self._palette, self._chosen, self._is_dragging = DEFAULT_PALETTE, 0, False
        described(self, "Gradient", "Drag a colour along it, or double-click it to add one")
        self.setFixedHeight(_BAND + 2 * _HANDLE + 10)

    def show_palette(self, palette: Palette, chosen: int) -> None:
        self._palette, self._chosen = palette, chosen
        self.update()

    @property
    def _band(self) -> QRectF:
        return QRectF(_HANDLE + 3, 0, self.width() - 2 * _HANDLE - 6, _BAND)

    def handle(self, at: float) -> QPointF:
        return QPointF(self._band.left() + at * self._band.width(), _BAND + _HANDLE + 6)

    def _at(self, event: QMouseEvent) -> float:
        at = (event.position().x() - self._band.left()) / self._band.width()
        return round(min(max(at, 0), 1), 3)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            paint_palette(painter, self._band, self._palette)
            for index, (at, color) in enumerate(self._palette.stops):
                chosen = index == self._chosen
                painter.setPen(QPen(theme.BRIGHT if chosen else theme.DIM, 3 if chosen else 1))
                painter.drawLine(self.handle(at), QPointF(self.handle(at).x(), _BAND))
                painter.setBrush(QColor(color))
                painter.drawEllipse(self.handle(at), _HANDLE, _HANDLE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        at = self._at(event)
        # Of stops on one spot, take the one that is free to move towards the pointer's side.
        gaps = [abs(stop.at + 1e-6 * index - at) for index, stop in enumerate(self._palette.stops)]
        self.chosen.emit(gaps.index(min(gaps)))
        self._is_dragging = min(gaps) * self._band.width() <= 2 * _HANDLE

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._is_dragging:
            self.dragged.emit(self._at(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self._is_dragging = False
        self.dropped.emit()

    def mouseDoubleClickEvent(self, event: QMouseEvent) -> None:
        if event.position().y() < _BAND:
            self.stop_wanted.emit(self._at(event))
