"""The sheet that is drawn on. What is not drawn on stays clear."""

import numpy as np
from PySide6.QtCore import QEvent, QLineF, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import (
    QColor,
    QImage,
    QKeyEvent,
    QMouseEvent,
    QPainter,
    QPainterPath,
    QPaintEvent,
    QPen,
    QTransform,
)
from PySide6.QtWidgets import QWidget

from cppn.model.outline import Outline
from cppn.model.view import size_for
from cppn_app.pages.pad import strokes
from cppn_app.pages.pad.drawing import FORMAT, Drawing
from cppn_app.pages.pad.flood import flood
from cppn_app.pages.pad.snapshot import Snapshot
from cppn_app.pages.pad.strokes import Line, Tool
from cppn_app.pages.pad.word import Word, aspect_for
from cppn_app.widgets import badges, theme
from cppn_app.widgets.controls import fitted

SIDE = 900
PAPER = QColor("#dedbd5")  # not white, so that white ink shows
_MOST_UNDONE = 40
_MARGIN = 14
_SNAP = 9  # on the screen: a line's end this near to an earlier one's joins it
_LEAST_STEP = 2.5  # on the screen. Shorter steps of the pointer are mostly its jitter


def _blank(aspect: float) -> QImage:
    image = QImage(*size_for(aspect, SIDE), FORMAT)
    image.fill(Qt.GlobalColor.transparent)
    return image


def _is_shifted(event: QMouseEvent) -> bool:
    return bool(event.modifiers() & Qt.KeyboardModifier.ShiftModifier)


class Paper(QWidget):
    changed = Signal()
    """After a whole stroke."""

    def __init__(self) -> None:
        super().__init__()
        self.image = _blank(1)
        self.word: Word | None = None
        self.tool: Tool = "brush"
        self.ink = QColor(Qt.GlobalColor.black)
        self.brush = 0.02
        """Its width, as a share of the longer side."""
        self.mirrored = False
        self.earlier: list[Snapshot] = []
        self.later: list[Snapshot] = []
        self._drag: list[QPointF] = []
        self._lines: list[Line] = []
        """The latest that were ruled in a row, which the next may join."""
        self._pointer: QPointF | None = None
        self._is_typing = False
        self.setAccessibleName("Paper")
        self.setFocusPolicy(Qt.FocusPolicy.StrongFocus)
        self.setCursor(Qt.CursorShape.CrossCursor)
        self.setMouseTracking(True)
        self.setMinimumSize(240, 200)

    @property
    def area(self) -> QRectF:
        room = QRectF(self.rect()).adjusted(_MARGIN, _MARGIN, -_MARGIN, -_MARGIN)
        return fitted(room, self._aspect)

    @property
    def is_blank(self) -> bool:
        return not (self.word or np.frombuffer(self.image.constBits(), np.uint8).any())

    @property
    def drawing(self) -> Drawing:
        return Drawing(self.image.copy(), self.word)

    @property
    def _aspect(self) -> float:
        return self.image.width() / self.image.height()

    @property
    def _scale(self) -> float:
        return self.area.width() / self.image.width()

    @property
    def _width(self) -> float:
        return self.brush * max(self.image.width(), self.image.height())

    # Whole steps.

    def _push(self, steps: list[Snapshot]) -> None:
        steps.append(Snapshot(Drawing(self.image, self.word), steps[-1] if steps else None))

    def _remember(self) -> None:
        self._push(self.earlier)
        del self.earlier[:-_MOST_UNDONE]
        self.later, self._is_typing = [], False

    def _announce(self) -> None:
        self.update()
        self.changed.emit()

    def _show(self, drawing: Drawing) -> None:
        self.image, self.word = drawing
        self._drag, self._lines = [], []
        self._announce()

    def put(self, image: QImage, word: Word | None = None) -> None:
        """It keeps its own pixels, since enlarging them would spoil its edges."""
        self._remember()
        self._show(Drawing(image.convertToFormat(FORMAT), word))

    def clear(self, aspect: float) -> None:
        self.put(_blank(aspect))

    def write(self, outline: Outline | None, aspect: float | None) -> None:
        """A new word takes the whole sheet, and retyping it is one step of Undo."""
        image = self.image
        if not self.word or not np.frombuffer(image.constBits(), np.uint8).any():
            image = _blank(aspect or (aspect_for(outline) if outline else 1))
        color = self.word.color if self.word else self.ink.name()
        word = Word.filling(image.width() / image.height(), outline, color) if outline else None
        if not self._is_typing:
            self._remember()
        self._is_typing = True
        self._show(Drawing(image, word))

    def _step(self, source: list[Snapshot], target: list[Snapshot]) -> None:
        if source:
            self._push(target)
            self._is_typing = False
            self._show(source.pop().drawing())

    def undo(self) -> None:
        self._step(self.earlier, self.later)

    def redo(self) -> None:
        self._step(self.later, self.earlier)

    # Strokes.

    def _place(self, position: QPointF) -> QPointF:
        return (position - self.area.topLeft()) / self._scale

    def _twins(self) -> list[QTransform]:
        mirror = QTransform(-1, 0, 0, 1, self.image.width(), 0)
        return [QTransform(), mirror] if self.mirrored else [QTransform()]

    def _snapped(self, point: QPointF) -> QPointF:
        ends = [end for each in self._lines for end in each.ends] if self.tool == "line" else []
        near = (each for each in ends if QLineF(each, point).length() * self._scale < _SNAP)
        return min(near, key=lambda each: QLineF(each, point).length(), default=point)

    def _ruled(self) -> list[Line]:
        line = QLineF(self._drag[0], self._drag[-1])
        return [Line(twin.map(line), self._width) for twin in self._twins()]

    def _areas(self) -> list[QPainterPath]:
        """What the drag covers so far."""
        if self.tool == "line":
            lines = self._ruled()
            return [area for each in lines for area in each.areas(self._lines + lines)]
        if self.tool == "ellipse":
            area = strokes.ellipse(self._drag[0], self._drag[-1])
        else:
            area = strokes.freehand(self._drag, self._width)
        return [twin.map(area) for twin in self._twins()]

    def _follow(self, is_shifted: bool) -> None:
        if self._drag and self._pointer is not None:
            start, point = self._drag[0], self._place(self._pointer)
            if self.tool in ("line", "ellipse"):
                end = strokes.constrained(self.tool, start, point) if is_shifted else point
                self._drag = [start, self._snapped(end)]
            elif QLineF(self._drag[-1], point).length() * self._scale >= _LEAST_STEP:
                self._drag.append(point)
        self.update()

    def _enlarge(self) -> None:
        """A small picture is too coarse to draw on."""
        if max(self.image.width(), self.image.height()) < SIDE:
            how = Qt.TransformationMode.SmoothTransformation
            self.image = self.image.scaled(*size_for(self._aspect, SIDE), mode=how)

    def _fill(self, point: QPointF) -> None:
        if self.word and self.word.path(self.image.size()).contains(point):
            self.word = self.word._replace(color=self.ink.name())
            return
        for place in (twin.map(point).toPoint() for twin in self._twins()):
            if self.image.valid(place):
                flood(self.image, place, self.ink)

    def _lay_down(self) -> None:
        areas = self._areas()
        if self.word and any(map(self.word.path(self.image.size()).intersects, areas)):
            self.image, self.word = self.drawing.flattened(), None
        with QPainter(self.image) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            if self.tool == "eraser":
                painter.setCompositionMode(QPainter.CompositionMode.CompositionMode_Clear)
            for area in areas:
                painter.fillPath(area, self.ink)
        self._lines = self._lines + self._ruled() if self.tool == "line" else []

    def mousePressEvent(self, event: QMouseEvent) -> None:
        is_astray = self.tool == "fill" and not self.area.contains(event.position())
        if event.button() != Qt.MouseButton.LeftButton or is_astray:
            return
        self._remember()
        self._enlarge()
        self._pointer, point = event.position(), self._place(event.position())
        if self.tool == "fill":
            self._fill(point)
            self._announce()
        else:
            self._drag = [self._snapped(point)]
            self.update()

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        self._pointer = event.position()
        self._follow(_is_shifted(event))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        if self._drag and event.button() == Qt.MouseButton.LeftButton:
            self.mouseMoveEvent(event)
            self._lay_down()
            self._drag = []
            self._announce()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift:
            self._follow(True)
        super().keyPressEvent(event)

    def keyReleaseEvent(self, event: QKeyEvent) -> None:
        if event.key() == Qt.Key.Key_Shift:
            self._follow(False)
        super().keyReleaseEvent(event)

    def leaveEvent(self, event: QEvent) -> None:
        self._pointer = None
        self.update()

    def _paint_drawing(self, painter: QPainter) -> None:
        painter.setClipRect(self.area)
        painter.drawImage(self.area, self.image)
        painter.translate(self.area.topLeft())
        painter.scale(self._scale, self._scale)
        if self.word:
            painter.fillPath(self.word.path(self.image.size()), QColor(self.word.color))
        for area in self._areas() if self._drag else []:
            painter.fillPath(area, PAPER if self.tool == "eraser" else self.ink)
        painter.resetTransform()
        painter.setClipping(False)

    def paintEvent(self, event: QPaintEvent) -> None:
        area = self.area
        with QPainter(self) as painter:
            painter.fillRect(self.rect(), theme.GROUND)
            painter.fillRect(area, PAPER)
            painter.setRenderHints(
                QPainter.RenderHint.SmoothPixmapTransform | QPainter.RenderHint.Antialiasing
            )
            self._paint_drawing(painter)
            if self.mirrored:
                painter.setPen(QPen(theme.DIM, 1, Qt.PenStyle.DashLine))
                painter.drawLine(
                    QLineF(area.center().x(), area.top(), area.center().x(), area.bottom())
                )
            if self._pointer is not None and self.tool not in ("fill", "ellipse"):
                badges.ring(painter, self._pointer, self._width * self._scale / 2)
