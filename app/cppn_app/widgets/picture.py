"""A widget that shows one genome, drawn in the background for exactly its size on screen."""

import math
from itertools import product
from threading import Event

from PySide6.QtCore import QEvent, QRectF, QTimer
from PySide6.QtGui import QImage, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from cppn.model.genome import Genome
from cppn.rendering import Raster
from cppn.rendering.engine import ENGINE
from cppn.rendering.marks.roughing import roughed_in
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn_app.widgets import theme
from cppn_app.widgets.controls import fitted
from cppn_app.workers.render_queue import RenderQueue, to_image

_SETTLE_MS = 90
_COARSER = 2
_SMALL_TILE = 100_000  # pixels
_SLOW_WORK = 24_000_000  # pixels × nodes, above which a coarse picture comes first
_REDRAWS = (QEvent.Type.Resize, QEvent.Type.Show, QEvent.Type.DevicePixelRatioChange)


class PictureView(QWidget):
    def __init__(self, queue: RenderQueue, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._queue = queue
        self.genome: Genome | None = None
        self.aspect: float | None = None
        """None fills the widget."""
        self.repeats = 1
        """Each way."""
        self.image: QImage | None = None
        self.moving: QImage | None = None
        """Shown instead, while the grid plays."""
        self.is_sharp = False
        """Not while the image on show is coarse, or of another size."""
        self._asked: tuple[int, int] | None = None
        # A resize sends a stream of events, and only the last deserves a render.
        self._settle = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._settle.timeout.connect(self._request)

    def show_genome(
        self, genome: Genome | None, aspect: float | None = None, *, blank: bool = True
    ) -> None:
        """Without `blank`, the old picture stays until the new one is ready."""
        if genome is not self.genome or aspect != self.aspect:
            self._queue.cancel(self)
            self.genome, self.aspect, self._asked, self.is_sharp = genome, aspect, None, False
            self.moving = None
            if blank:
                self.image = None
            self.update()
        self._request()

    def redraw(self) -> None:
        self._asked = None
        self._request()

    def show_moving(self, image: QImage | None) -> None:
        self.moving = image
        self.update()

    @property
    def area(self) -> QRectF:
        return fitted(QRectF(self.rect()), self.aspect) if self.aspect else QRectF(self.rect())

    @property
    def _one(self) -> QRectF:
        """The first repeat, on whole pixels so that it is not blurred."""
        area = self.area
        width, height = (math.ceil(side / self.repeats) for side in (area.width(), area.height()))
        return QRectF(area.left(), area.top(), width, height)

    @property
    def settled(self) -> bool:
        return not self._settle.isActive()

    def _request(self) -> None:
        self._settle.stop()
        size = (self._one.size() * self.devicePixelRatioF()).toSize()
        wanted = max(size.width(), 1), max(size.height(), 1)
        if self.genome is None or wanted == self._asked or not self.isVisible():
            return
        self._asked, self.is_sharp = wanted, False
        is_slow = wanted[0] * wanted[1] * (self.genome.live_count + 10) > _SLOW_WORK
        is_slow = is_slow or ENGINE.is_compiling_apart or bool(ENGINE.problem)
        self._draw(self.genome, wanted, sharply=not is_slow or self.image is not None)

    def _draw(self, genome: Genome, size: tuple[int, int], *, sharply: bool) -> None:
        width, height = size if sharply else (side // _COARSER + 1 for side in size)
        # Whole pixels are never quite a pattern's shape, so they stretch a hair to make it join.
        aspect = genome.aspect if self.repeats > 1 else None
        raster = Raster(width, height, None if sharply else 1, aspect=aspect)
        # Until the renderer is compiled, marks take a second to place, and must hold nothing up.
        is_dear = ENGINE.is_compiling_apart and genome.style.has_marks

        def done(image: QImage) -> None:
            self.image, self.is_sharp = image, sharply
            self.update()
            if not sharply:
                self._draw(genome, size, sharply=True)

        def work(cancel: Event) -> QImage:
            # A grid's tiles keep the queue's threads busy, so sharing each one out only costs.
            threads = 1 if width * height < _SMALL_TILE else None
            tape = lower(genome)
            if is_dear and not sharply:
                tape = roughed_in(tape, width / height)
            return to_image(draw(tape, raster, threads=threads, cancel=cancel))

        self._queue.request(self, work, done, lateness=(2 if sharply else 0) + is_dear)

    def event(self, event: QEvent) -> bool:
        if event.type() in _REDRAWS:
            self._settle.start(_SETTLE_MS if self._asked else 0)
        return super().event(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.SmoothPixmapTransform)
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.image is None:
                painter.fillRect(self.area, theme.PANEL)
            else:
                one = self._one
                painter.setRenderHint(QPainter.RenderHint.Antialiasing, False)  # or joins show
                for row, column in product(range(self.repeats), repeat=2):
                    painter.drawImage(
                        one.translated(column * one.width(), row * one.height()),
                        self.moving or self.image,
                    )
                painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            self.decorate(painter)

    def decorate(self, painter: QPainter) -> None:
        """For subclasses, to draw over the picture."""
