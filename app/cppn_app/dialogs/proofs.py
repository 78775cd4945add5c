"""An export's preview: the crop that frames it, and views of the real output."""

from threading import Event

from PySide6.QtCore import QRectF, QSize, Qt, Signal
from PySide6.QtGui import QIcon, QImage, QPainter, QPaintEvent, QPen, QPixmap
from PySide6.QtWidgets import QListWidget, QListWidgetItem, QStackedLayout, QWidget

from cppn.errors import CppnError, stop_if_set
from cppn.export import Job
from cppn.model.view import size_for
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from cppn_app.dialogs.purposes.kit import Prover, Subject, View
from cppn_app.widgets import theme
from cppn_app.widgets.canvas import Canvas
from cppn_app.widgets.controls import column, described, fitted
from cppn_app.widgets.icons import picture_icon
from cppn_app.widgets.live import checks
from cppn_app.workers.render_queue import RenderQueue, to_image

_SIDE = 800
_THUMBNAIL, _CELL, _STRIP_HEIGHT = QSize(56, 56), QSize(84, 94), 108
_PAUSE_SECONDS = 0.2  # for typing or a drag to end
_IMPOSSIBLE = "It cannot be made with these settings."
_SMOOTHLY = Qt.AspectRatioMode.KeepAspectRatio, Qt.TransformationMode.SmoothTransformation

Drawn = list[tuple[View, QImage]]


def _icon(image: QImage | None) -> QIcon:
    if image is None:
        (image := QImage(_THUMBNAIL, QImage.Format.Format_RGB32)).fill(theme.RAISED)
    return picture_icon(QPixmap.fromImage(image.scaled(_THUMBNAIL * 2, *_SMOOTHLY)))


def _small_crop(subject: Subject) -> View:
    raster = subject.size.raster_for(subject.genome)
    width, height = size_for(raster.width / raster.height, 2 * _THUMBNAIL.width())
    return View("Crop", draw(lower(subject.genome), Raster(width, height, reach=raster.reach)))


class _Easel(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.shown: tuple[View, QImage] | None = None
        self.words = ""
        """What stands in for a view."""
        self.setAccessibleName("Preview of the output")

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
            if self.shown is None:
                painter.setPen(theme.DIM)
                painter.drawText(self.rect(), Qt.AlignmentFlag.AlignCenter, self.words)
                return
            view, image = self.shown
            area = fitted(QRectF(self.rect()), image.width() / image.height())
            painter.fillRect(area, checks())
            pixels = (area.size() * self.devicePixelRatioF()).toSize()
            painter.drawImage(area, image.scaled(pixels, *_SMOOTHLY))
            painter.translate(area.topLeft())
            for guide in view.guides:
                left, right = (area.width() * each for each in (guide.left(), guide.right()))
                top, bottom = (area.height() * each for each in (guide.top(), guide.bottom()))
                for pen in (QPen(theme.BRIGHT), QPen(theme.GROUND, 1, Qt.PenStyle.DashLine)):
                    painter.setPen(pen)
                    painter.drawRect(QRectF(left, top, right - left, bottom - top))


class Proofs(QWidget):
    """A view goes as soon as it is out of date, and its successor is made on a worker."""

    finished = Signal()

    def __init__(self, crop: Canvas, queue: RenderQueue) -> None:
        super().__init__()
        self._crop, self._queue = crop, queue
        self._asked: tuple[Subject, Prover] | None = None
        self.views: Drawn = []
        """The first is the crop's thumbnail."""
        self.summary = self.problem = ""
        self.easel = _Easel()
        self.strip = described(QListWidget(), "Views", "The crop, and what will be exported")
        self.strip.setViewMode(QListWidget.ViewMode.IconMode)
        self.strip.setMovement(QListWidget.Movement.Static)
        self.strip.setWrapping(False)
        self.strip.setIconSize(_THUMBNAIL)
        self.strip.setWordWrap(True)
        self.strip.setFixedHeight(_STRIP_HEIGHT)
        self.strip.setFrameShape(QListWidget.Shape.NoFrame)
        self.strip.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)
        self.strip.hide()
        self._add("Crop")
        self._pages = QStackedLayout()
        self._pages.addWidget(crop)
        self._pages.addWidget(self.easel)
        self.setLayout(column(self._pages, self.strip))
        self.strip.currentRowChanged.connect(self._show_view)

    def _add(self, title: str) -> None:
        item = QListWidgetItem(_icon(None), title)
        item.setSizeHint(_CELL)
        self.strip.addItem(item)

    def show_crop(self) -> None:
        self.strip.setCurrentRow(0)

    def show_output(self) -> None:
        """If it has a view of its own."""
        self.strip.setCurrentRow(min(self.strip.count() - 1, 1))

    def _show_view(self) -> None:
        index = self.strip.currentRow()
        self._pages.setCurrentWidget(self.easel if index > 0 else self._crop)
        self.easel.shown = self.views[index] if 0 < index < len(self.views) else None
        self.easel.update()

    def _lay_out(self, count: int) -> None:
        """The same view stays on show, if there still is one."""
        while self.strip.count() <= count:
            self._add("")
        if self.strip.currentRow() > count:
            self.strip.setCurrentRow(min(count, 1))
        while self.strip.count() > count + 1:
            self.strip.takeItem(count + 1)
        self.strip.setVisible(count > 0)
        self._show_view()

    def stop(self) -> None:
        self._queue.cancel(self)
        self._asked, self.views, self.summary, self.problem = None, [], "", ""
        for index in range(self.strip.count()):
            self.strip.item(index).setIcon(_icon(None))
            self.strip.item(index).setText("…" if index else "Crop")
        self.easel.words = _IMPOSSIBLE
        self._show_view()

    def prove(self, subject: Subject, prover: Prover | None) -> None:
        if prover and self._asked == (subject, prover):
            return
        self.stop()
        if prover is None:
            self._lay_out(0)
            return
        self._asked, self.easel.words = (subject, prover), "Working it out…"
        self._lay_out(max(self.strip.count() - 1, 1))
        side = round(_SIDE * self.devicePixelRatioF())

        def work(cancel: Event) -> tuple[Drawn, str] | CppnError:
            cancel.wait(_PAUSE_SECONDS)
            stop_if_set(cancel)
            try:
                proof = prover(subject, side, Job(cancel=cancel))
            except CppnError as error:
                return error
            views = [_small_crop(subject), *proof.views]
            return [(view, to_image(view.pixels)) for view in views], proof.summary

        self._queue.request(self, work, self._take, lateness=1)

    def _take(self, result: tuple[Drawn, str] | CppnError) -> None:
        if isinstance(result, CppnError):
            self.problem, self.easel.words = str(result), _IMPOSSIBLE
        else:
            self.views, self.summary = result
        self._lay_out(max(len(self.views) - 1, 1))
        for index, (view, image) in enumerate(self.views):
            self.strip.item(index).setText(view.title)
            self.strip.item(index).setIcon(_icon(image))
        self.finished.emit()
