"""The small marks drawn over pictures. Each has a dark ground, so it reads on any colours."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPen, QPolygonF

from cppn.evolution.options import Region
from cppn_app.widgets import theme

RADIUS = 12
INSET = RADIUS + 7
_SHADOW = QColor(0, 0, 0, 165)


def _disc(painter: QPainter, centre: QPointF, color: QColor = _SHADOW) -> None:
    painter.setPen(QPen(_SHADOW, 1))
    painter.setBrush(color)
    painter.drawEllipse(centre, RADIUS, RADIUS)
    painter.setBrush(Qt.BrushStyle.NoBrush)


def frame(
    painter: QPainter,
    area: QRectF,
    width: float,
    style: Qt.PenStyle = Qt.PenStyle.SolidLine,
    color: QColor = theme.BRIGHT,
) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for shade, thickness, line in (
        (theme.GROUND, width + 2, Qt.PenStyle.SolidLine),
        (color, width, style),
    ):
        painter.setPen(QPen(shade, thickness, line, j=Qt.PenJoinStyle.MiterJoin))
        half = thickness / 2
        painter.drawRect(area.adjusted(half, half, -half, -half))


def picked(painter: QPainter, area: QRectF) -> None:
    frame(painter, area, 3)
    centre = area.topLeft() + QPointF(INSET, INSET)
    _disc(painter, centre, theme.BRIGHT)
    painter.setPen(QPen(theme.GROUND, 2.4, c=Qt.PenCapStyle.RoundCap))
    painter.drawPolyline([centre + QPointF(*step) for step in ((-5, 0.5), (-1.5, 4), (5.5, -4))])


def star(painter: QPainter, centre: QPointF, filled: bool) -> None:
    _disc(painter, centre)
    points = [
        centre
        + QPointF(math.sin(i * math.pi / 5), -math.cos(i * math.pi / 5)) * (3.4 if i % 2 else 8)
        for i in range(10)
    ]
    painter.setPen(QPen(theme.GOLD if filled else theme.TEXT, 1.2))
    if filled:
        painter.setBrush(theme.GOLD)
    painter.drawPolygon(QPolygonF(points))


def magnifier(painter: QPainter, centre: QPointF) -> None:
    _disc(painter, centre)
    painter.setPen(QPen(theme.TEXT, 1.5, c=Qt.PenCapStyle.RoundCap))
    painter.drawEllipse(centre - QPointF(1.2, 1.2), 4.5, 4.5)
    painter.drawLine(centre + QPointF(2.4, 2.4), centre + QPointF(6, 6))


def caption(painter: QPainter, area: QRectF, text: str) -> None:
    metrics = painter.fontMetrics()
    height = metrics.height() + 4
    text = metrics.elidedText(text, Qt.TextElideMode.ElideRight, int(area.width()) - 28)
    box = QRectF(
        area.left() + 7, area.bottom() - height - 7, metrics.horizontalAdvance(text) + 14, height
    )
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(_SHADOW)
    painter.drawRoundedRect(box, height / 2, height / 2)
    painter.setPen(theme.TEXT)
    painter.drawText(box, Qt.AlignmentFlag.AlignCenter, text)


def kept_region(painter: QPainter, area: QRectF, region: Region) -> None:
    corners = (
        area.topLeft() + QPointF(across * area.width(), down * area.height())
        for across, down in (region[:2], region[2:])
    )
    _dashed_ellipse(painter, QRectF(*corners))


def ring(painter: QPainter, centre: QPointF, radius: float) -> None:
    """How far a tool reaches."""
    corner = QPointF(radius, radius)
    _dashed_ellipse(painter, QRectF(centre - corner, centre + corner))


def handles(painter: QPainter, root: QPointF, handle: QPointF) -> None:
    """A ring that moves a part, and at the end of an arm, a dot that sizes and turns it."""
    for pen in (QPen(_SHADOW, 3), QPen(theme.BRIGHT, 1.2)):
        painter.setPen(pen)
        painter.drawLine(root, handle)
    for centre, radius, rim, fill in (
        (root, 4, theme.BRIGHT, theme.GROUND),
        (handle, 6, theme.GROUND, theme.BRIGHT),
    ):
        painter.setPen(QPen(rim, 1.5))
        painter.setBrush(fill)
        painter.drawEllipse(centre, radius, radius)


def _dashed_ellipse(painter: QPainter, box: QRectF) -> None:
    painter.setBrush(Qt.BrushStyle.NoBrush)
    for pen in (QPen(_SHADOW, 3), QPen(theme.BRIGHT, 1.5, Qt.PenStyle.DashLine)):
        painter.setPen(pen)
        painter.drawEllipse(box)
