"""A picture that keeps up with a drag: coarser while it moves, and sharp when it rests."""

import time
from threading import Event

from PySide6.QtCore import QRectF, QSizeF, Qt, QTimer, Signal
from PySide6.QtGui import QBrush, QImage, QPainter, QPaintEvent, QPixmap, QResizeEvent, QShowEvent
from PySide6.QtWidgets import QWidget

from cppn.motion import Frame
from cppn.rendering import Raster
from cppn.rendering.marks.tables import with_tables
from cppn.rendering.renderer import draw
from cppn_app.widgets import theme
from cppn_app.widgets.controls import fitted
from cppn_app.workers.render_queue import RenderQueue, to_image

_FRAME_SECONDS = 0.008  # about half a frame, which leaves time to paint it
_REST_MS = 140
_FEWEST_PIXELS = 4000
_CHECKER = 8


def checks() -> QBrush:
    """What shows through a clear ground."""
    tile = QPixmap(2 * _CHECKER, 2 * _CHECKER)
    tile.fill(theme.TEXT)
    with QPainter(tile) as painter:
        for corner in (0, _CHECKER):
            painter.fillRect(corner, corner, _CHECKER, _CHECKER, theme.DIM.lighter(125))
    return QBrush(tile)


class LiveView(QWidget):
    """At most one render is under way. When it lands, the newest frame is drawn next."""

    presented = Signal()

    def __init__(self, queue: RenderQueue) -> None:
        super().__init__()
        self._queue = queue
        self.frame: Frame | None = None
        self.image: QImage | None = None
        self.aspect: float | None = 1.0
        self.repeats = 1
        self.reach = 1.0
        self.alpha = False
        self.is_sharp = False
        self._pixels = 200_000.0
        self._drawing = self._stale = False
        self._rest = QTimer(self, singleShot=True, interval=_REST_MS)
        self._rest.timeout.connect(self._refine)
        self.setAttribute(Qt.WidgetAttribute.WA_OpaquePaintEvent)

    @property
    def area(self) -> QRectF:
        """Where the picture is. When it repeats, where the middle copy is."""
        whole = fitted(QRectF(self.rect()), self.aspect) if self.aspect else QRectF(self.rect())
        size = QSizeF((whole.size() / self.repeats).toSize())
        corner = whole.center() - QRectF(0, 0, size.width(), size.height()).center()
        return QRectF(corner.toPoint().toPointF(), size)

    @property
    def settled(self) -> bool:
        return self.frame is None or self.is_sharp or not self.isVisible()

    def show_frame(self, frame: Frame | None = None) -> None:
        """With no frame, draws the same one again."""
        self.frame, self.is_sharp = frame or self.frame, False
        self._stale = self._drawing
        if self.frame and self.isVisible():
            self._rest.start()
            if not self._drawing:
                self._drawing = True
                self._draw(self.frame, sharply=False)

    def _draw(self, frame: Frame, *, sharply: bool) -> None:
        size = self.area.size() * self.devicePixelRatioF()
        if not sharply:
            size *= min(1, (self._pixels / max(size.width() * size.height(), 1)) ** 0.5)
        width, height = max(1, round(size.width())), max(1, round(size.height()))

        def work(cancel: Event) -> tuple[QImage, float]:
            raster = Raster(width, height, None if sharply else 1, reach=self.reach)
            # Tracing and sorting marks are not timed, since fewer pixels would not shorten them.
            tape = frame.tape(alpha=self.alpha)
            if not sharply:
                tape = with_tables(tape, raster, keep=False)
            started = time.perf_counter()
            image = to_image(draw(tape, raster, cancel=cancel))
            return image, time.perf_counter() - started

        def done(result: tuple[QImage, float]) -> None:
            self.image, self.is_sharp, self._drawing = result[0], sharply, False
            if not sharply:
                affordable = width * height * _FRAME_SECONDS / result[1]
                self._pixels = max(_FEWEST_PIXELS, (self._pixels * affordable) ** 0.5)
            self.update()
            self.presented.emit()
            if self._stale:
                self.show_frame()
            elif not self._rest.isActive():
                self._refine()

        self._queue.request(self, work, done, lateness=0 if sharply else -1)

    def _refine(self) -> None:
        if self.frame and not self._drawing and not self.is_sharp:
            self._draw(self.frame, sharply=True)

    def stop(self) -> None:
        """Call before the widget is deleted."""
        self._rest.stop()
        self._queue.cancel(self)
        self.frame, self._drawing = None, False

    def resizeEvent(self, event: QResizeEvent) -> None:
        self.show_frame()

    def showEvent(self, event: QShowEvent) -> None:
        self.show_frame()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
            if self.image is None:
                return
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            area, reach = self.area, range(-(self.repeats // 2), self.repeats // 2 + 1)
            if self.alpha:
                painter.fillRect(area, checks())
            for row in reach:
                for column in reach:
                    painter.drawImage(
                        area.translated(column * area.width(), row * area.height()), self.image
                    )
