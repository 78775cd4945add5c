"""A drawing that the user drags and zooms."""

from typing import NamedTuple

from PySide6.QtCore import QEvent, QPointF, QRectF, Qt
from PySide6.QtGui import (
    QInputDevice,
    QMouseEvent,
    QNativeGestureEvent,
    QPainter,
    QPaintEvent,
    QWheelEvent,
)
from PySide6.QtWidgets import QApplication, QWidget

from cppn_app.widgets import theme

_TIGHTEST_PINCH = 0.1  # in one event, so that no zoom is ever zero or negative


def wheel_factor(event: QWheelEvent) -> float:
    return float(1.2 ** (event.angleDelta().y() / 120))


class ViewGesture(NamedTuple):
    """Move the drawing by `pan`, then scale it by `zoom` about the point `at`. In widget pixels."""

    at: QPointF
    pan: QPointF
    zoom: float


def _is_from_trackpad(event: QWheelEvent) -> bool:
    """Neither the device nor a distance in pixels is proof alone: some mice report either."""
    if event.phase() != Qt.ScrollPhase.NoScrollPhase:
        return True
    is_touchpad = event.deviceType() == QInputDevice.DeviceType.TouchPad
    return is_touchpad and not event.pixelDelta().isNull()


def view_gesture(event: QEvent) -> ViewGesture | None:
    """Two fingers pan, and a pinch or a mouse wheel zooms. None for any other event.

    Call it from a widget's `event`, since a pinch has no handler of its own.
    """
    if isinstance(event, QNativeGestureEvent):
        if event.gestureType() != Qt.NativeGestureType.ZoomNativeGesture:
            return None
        return ViewGesture(event.position(), QPointF(), max(1 + event.value(), _TIGHTEST_PINCH))
    if not isinstance(event, QWheelEvent):
        return None
    # Windows sends a pinch as a scroll with Ctrl held.
    if _is_from_trackpad(event) and not event.modifiers() & Qt.KeyboardModifier.ControlModifier:
        distance = event.angleDelta() if event.pixelDelta().isNull() else event.pixelDelta()
        return ViewGesture(event.position(), QPointF(distance), 1.0)
    return ViewGesture(event.position(), QPointF(event.angleDelta().x(), 0), wheel_factor(event))


class Navigable(QWidget):
    """Turns the mouse and the trackpad into pans, zooms and clicks, all in widget pixels."""

    def __init__(self) -> None:
        super().__init__()
        self.dragging = False
        self._pressed: QPointF | None = None
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    def pan_by(self, distance: QPointF, at: QPointF) -> None:
        raise NotImplementedError

    def zoom_by(self, factor: float, about: QPointF | None = None) -> None:
        raise NotImplementedError

    def click_at(self, point: QPointF) -> None:
        raise NotImplementedError

    def event(self, event: QEvent) -> bool:
        if (gesture := view_gesture(event)) is None:
            return super().event(event)
        self.pan_by(gesture.pan, gesture.at)
        if gesture.zoom != 1:
            self.zoom_by(gesture.zoom, gesture.at)
        event.accept()
        return True

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self._pressed = event.position()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        if (last := self._pressed) is not None:
            moved = event.position() - last
            if self.dragging or moved.manhattanLength() >= QApplication.startDragDistance():
                self.dragging, self._pressed = True, event.position()
                self.pan_by(moved, last)

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        clicked = self._pressed is not None and not self.dragging
        self._pressed, self.dragging = None, False
        self.update()
        if clicked and event.button() == Qt.MouseButton.LeftButton:
            self.click_at(event.position())


class PanZoom(Navigable):
    """Subclasses draw in their own coordinates. `centre` is the point in the widget's middle."""

    zoom_range = (0.05, 4.0)

    def __init__(self) -> None:
        super().__init__()
        self.centre, self.zoom = QPointF(), 1.0
        self.bounds = QRectF()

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

    def pan_by(self, distance: QPointF, at: QPointF) -> None:
        self.look_at(self.centre - distance / self.zoom)

    def click_at(self, point: QPointF) -> None:
        self.click(self.to_scene(point))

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
