"""A lens over a canvas, in which one of a print's pixels is one of the screen's."""

import math
from threading import Event

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt
from PySide6.QtGui import QImage, QKeyEvent, QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cppn.export import Print
from cppn.export.loupe import pixels_around
from cppn.workspace import Editor
from cppn_app.widgets import badges, theme
from cppn_app.widgets.canvas import KEY_STEPS, Canvas
from cppn_app.widgets.live import checks
from cppn_app.workers.render_queue import RenderQueue, to_image

_SIDE = 300
_SHARE_OF_CANVAS = 0.6  # at most
_KEY_STEP, _FINE_KEY_STEP = 16, 1  # on the canvas


class Loupe(QWidget):
    """It follows the pointer and the arrow keys, and stays where it was left.

    At most one render is under way. When it lands, the newest place is drawn next.
    """

    def __init__(self, canvas: Canvas, editor: Editor, queue: RenderQueue) -> None:
        super().__init__(canvas)
        self._canvas, self._editor, self._queue = canvas, editor, queue
        self.is_on = False
        self.uv = 0j
        self.image: QImage | None = None
        self.sheet: Print | None = None
        self.caption = ""
        self._is_dragging = self._is_stale = False
        self.setAccessibleName("Loupe")
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.hide()
        canvas.installEventFilter(self)
        editor.changed.connect(self._refresh)

    def set_on(self, on: bool) -> None:
        self.is_on, self.image = on, None
        if on:
            self._canvas.setFocus()
        self._refresh()

    def show_print(self, sheet: Print | None, caption: str = "") -> None:
        """With none, there is nothing to look at."""
        if (sheet, caption) != (self.sheet, self.caption):
            self.sheet, self.caption = sheet, caption
            self.setAccessibleDescription(caption)
            self._refresh()

    def _look_at(self, point: QPointF) -> None:
        """Any copy of a repeated picture stands for the middle one."""
        area, copies = self._canvas.area, self._canvas.repeats
        reach = area.size() * copies / 2
        offset = point - area.center()
        across = min(max(offset.x(), -reach.width()), reach.width())
        down = min(max(offset.y(), -reach.height()), reach.height())
        self.uv = self._canvas.uv(area.center() + QPointF(across, down))
        self._refresh()

    def _within_one_copy(self) -> complex:
        if self._canvas.repeats == 1:
            return self.uv
        corner = self._canvas.uv(self._canvas.area.bottomRight())
        return complex(
            math.remainder(self.uv.real, 2 * corner.real),
            math.remainder(self.uv.imag, 2 * corner.imag),
        )

    def _refresh(self) -> None:
        canvas, sheet = self._canvas, self.sheet
        if sheet is None or not self.is_on or self._is_dragging or not canvas.isVisible():
            self._queue.cancel(self)
            self.image = None
            self.hide()
            return
        side = min(_SIDE, round(_SHARE_OF_CANVAS * min(canvas.width(), canvas.height())))
        centre = canvas.point(self.uv).toPoint()
        left = min(max(centre.x() - side // 2, 0), canvas.width() - side)
        top = min(max(centre.y() - side // 2, 0), canvas.height() - side)
        self.setGeometry(left, top, side, side)
        self.show()
        self._is_stale = self._queue.is_pending(self)
        if not self._is_stale:
            self._draw(sheet)

    def _draw(self, sheet: Print) -> None:
        genome, uv, ratio = self._editor.genome, self._within_one_copy(), self.devicePixelRatioF()
        side = math.ceil(self.width() * ratio)

        def work(cancel: Event) -> QImage:
            image = to_image(pixels_around(genome, sheet, uv, side, cancel))
            image.setDevicePixelRatio(ratio)
            return image

        def done(image: QImage) -> None:
            self.image = image
            self.update()
            if self._is_stale:
                self._refresh()

        self._queue.request(self, work, done, lateness=-1)

    def _step(self, event: QKeyEvent) -> bool:
        if not (self.isVisible() and (way := KEY_STEPS.get(Qt.Key(event.key())))):
            return False
        is_fine = event.modifiers() & Qt.KeyboardModifier.ShiftModifier
        step = complex(way) * (_FINE_KEY_STEP if is_fine else _KEY_STEP)
        self._look_at(self._canvas.point(self.uv) + QPointF(step.real, step.imag))
        return True

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        kind = event.type()
        if isinstance(event, QKeyEvent) and kind == QEvent.Type.KeyPress:
            return self._step(event)
        if isinstance(event, QMouseEvent):  # a drag needs the whole picture in view
            self._is_dragging = kind == QEvent.Type.MouseMove and bool(event.buttons())
            self._look_at(event.position())
        elif kind in (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.Hide):
            self._look_at(self._canvas.point(self.uv))
        return False

    def paintEvent(self, event: QPaintEvent) -> None:
        whole = QRectF(self.rect())
        with QPainter(self) as painter:
            if self.image:
                area = QRectF(QPointF(), self.image.deviceIndependentSize())
                area.moveTopLeft((whole.center() - area.center()).toPoint().toPointF())
                painter.fillRect(whole, theme.GROUND)
                painter.fillRect(area, checks())
                painter.drawImage(area.topLeft(), self.image)
            badges.frame(painter, whole, 1)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            badges.caption(painter, whole, self.caption)
