"""A drawing that the user drags and zooms."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QWheelEvent
from PySide6.QtWidgets import QApplication, QWidget

from cppn_app.widgets import theme


def wheel_factor(event: QWheelEvent) -> float:
    return float(1.2 ** (event.angleDelta().y() / 120))


class PanZoom(QWidget):
    """Subclasses draw in their own coordinates. `centre` is the point in the widget's middle."""

    zoom_range = (0.05, 4.0)

    def __init__(self) -> None:
        super().__init__()
        self.centre, self.zoom = QPointF(), 1.0
        self.bounds = QRectF()
        self.dragging = False
        self._pressed: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def to_scene(self, point: QPointF) -> QPointF:
        return self.centre + (point - QRectF(self.rect()).center()) / self.zoom

    def to_widget(self, point: QPointF) -> QPointF:
        return (point - self.centre) * self.zoom + QRectF(self.rect()).center()

    @property
    def visible(self) -> QRectF:
        return QRectF(self.to_scene(QPointF()), self.to_scene(QPointF(self.width(), self.height())))

    def look_at(self, centre: QPointF) -> None:
        """The drawing can never be dragged out of sight."""
        box = self.bounds
        across = min(max(centre.x(), box.left()), box.right())
        self.centre = QPointF(across, min(max(centre.y(), box.top()), box.bottom()))
        self.update()

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        about = QRectF(self.rect()).center() if about is None else about
        held = self.to_scene(about)
        self.zoom = min(max(self.zoom * factor, self.zoom_range[0]), self.zoom_range[1])
        self.look_at(self.centre + held - self.to_scene(about))

    def draw(self, painter: QPainter) -> None:
        raise NotImplementedError

    def click(self, point: QPointF) -> None:
        raise NotImplementedError

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
            painter.setRenderHints(
                QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
            )
            painter.translate(self.to_widget(QPointF()))
            painter.scale(self.zoom, self.zoom)
            self.draw(painter)

    def wheelEvent(self, event: QWheelEvent) -> None:
        self.look_at(self.centre - QPointF(event.angleDelta().x() / self.zoom, 0))
        self.zoom_by(wheel_factor(event), event.position())

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if self._pressed is not None:
            moved = event.position() - self._pressed
            if self.dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self.dragging, self._pressed = True, event.position()
                self.look_at(self.centre - moved / self.zoom)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed is not None and not self.dragging
        self._pressed, self.dragging = None, False
        self.update()
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            self.click(self.to_scene(event.position()))
