"""The sheet that is drawn on. What is not drawn on stays clear."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QFont,
    QImage,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from cppn.model.view import size_for
from cppn_app.pages.pad.snapshot import Snapshot
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import fitted

SIDE = 900
_PAPER = QColor("#dedbd5")  # not white, so that white ink shows
_MOST_UNDONE = 40
_MARGIN = 14
_WORD_FILLS = 0.84  # of the sheet
_WIDEST_WORD_SHEET = 2.5


def _blank(aspect: float) -> QImage:
    image = QImage(*size_for(aspect, SIDE), QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    return image


class Paper(QWidget):
    changed = Signal()
    """After a whole stroke."""

    def __init__(self) -> None:
        super().__init__()
        self.image = _blank(1)
        self.ink: QColor | None = QColor(Qt.GlobalColor.black)
        """None erases."""
        self.brush = 0.02
        """Its width, as a share of the longer side."""
        self.mirrored = False
        self.earlier: list[Snapshot] = []
        self.later: list[Snapshot] = []
        self._last: QPointF | None = None
        self._pointer: QPointF | None = None
        self._is_word = False
        self.setAccessibleName("Paper")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)

    @property
    def area(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return fitted(room, self.image.width() / self.image.height())

    @property
    def is_blank(self) -> bool:
        return not np.frombuffer(self.image.constBits(), np.uint8).any()

    @property
    def _scale(self) -> float:
        return self.area.width() / self.image.width()

    def _push(self, steps: list[Snapshot]) -> None:
        steps.append(Snapshot(self.image, steps[-1] if steps else None))

    def _remember(self) -> None:
        self._push(self.earlier)
        del self.earlier[:-_MOST_UNDONE]
        self.later, self._is_word = [], False

    def _show(self, image: QImage) -> None:
        self.image = image
        self.update()
        self.changed.emit()

    def put(self, image: QImage) -> None:
        self._remember()
        fitting = image.scaled(
            SIDE,
            SIDE,
            Qt.AspectRatioMode.KeepAspectRatio,
            Qt.TransformationMode.SmoothTransformation,
        )
        self._show(fitting.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied))

    def clear(self, aspect: float) -> None:
        self.put(_blank(aspect))

    def write(self, word: str, font: QFont, aspect: float | None) -> None:
        """A word takes the whole sheet, and retyping it is one step of Undo."""
        font = QFont(font)
        font.setPixelSize(SIDE // 4)
        font.setWeight(QFont.Weight.Black)
        letters = QPainterPath()
        letters.setFillRule(Qt.FillRule.WindingFill)
        letters.addText(0, 0, font, word)
        box = letters.boundingRect().adjusted(-1, -1, 1, 1)
        image = _blank(aspect or min(max(0.7 * box.width() / box.height(), 1), _WIDEST_WORD_SHEET))
        scale = _WORD_FILLS * min(image.width() / box.width(), image.height() / box.height())
        with QPainter(image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.translate(QRectF(image.rect()).center())
            painter.scale(scale, scale)
            painter.translate(-box.center())
            painter.fillPath(letters, self.ink or QColor(Qt.GlobalColor.black))
        if not self._is_word:
            self._remember()
        self._is_word = True
        self._show(image)

    def _step(self, source: list[Snapshot], target: list[Snapshot]) -> None:
        if source:
            self._push(target)
            self._is_word = False
            self._show(source.pop().image())

    def undo(self) -> None:
        self._step(self.earlier, self.later)

    def redo(self) -> None:
        self._step(self.later, self.earlier)

    def _draw_to(self, position: QPointF) -> None:
        point = (position - self.area.topLeft()) / self._scale
        stroke = QLineF(point if self._last is None else self._last, point + QPointF(0.01, 0))
        twin = QTransform(-1, 0, 0, 1, self.image.width(), 0).map(stroke)
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.ink is None:
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            painter.setPen(QPen(self.ink or _PAPER, self.brush * SIDE, c=Qt.PenCapStyle.RoundCap))
            painter.drawLines([stroke, twin] if self.mirrored else [stroke])
        self._last = point

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if event.button() == Qt.MouseButton.LeftButton:
            self._remember()
            self._draw_to(event.position())
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        if self._last is not None:
            self._draw_to(event.position())
        self.update()

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._last is not None:
            self._last = None
            self.changed.emit()

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.area
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
            painter.fillRect(area, _PAPER)
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
            )
            painter.drawImage(area, self.image)
            if self.mirrored:
                painter.setPen(QPen(theme.DIM, 1, Qt.PenStyle.DashLine))
                painter.drawLine(
                    QLineF(area.center().x(), area.top(), area.center().x(), area.bottom())
                )
            if self._pointer is not None:
                badges.ring(painter, self._pointer, self.brush * SIDE * self._scale / 2)
