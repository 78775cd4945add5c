"""Small drawings of the activation functions, made by calling them."""

import math

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPainterPath, QPen

from cppn.inspection.diagram import phase_colors
from cppn.model.activations import Activation
from cppn_app.widgets import theme
from cppn_app.workers.render_queue import to_image

_EXTENT = 1.7


def _graph(painter: QPainter, area: QRectF, function: Activation) -> None:
    painter.setPen(QPen(theme.LINE, 1))
    centre = area.center()
    painter.drawLine(QPointF(area.left(), centre.y()), QPointF(area.right(), centre.y()))
    painter.drawLine(QPointF(centre.x(), area.top()), QPointF(centre.x(), area.bottom()))
    across = np.linspace(-1, 1, 240)
    values = function(across * (function.period or 3))
    values = values / max(1.25, min(float(np.abs(values).max()), 3))
    path, last = QPainterPath(), math.inf
    for t, value in zip(across.tolist(), values.tolist(), strict=True):
        point = centre + QPointF(t * area.width(), -value * area.height()) / 2
        (path.lineTo if abs(value - last) < 0.5 else path.moveTo)(point)  # a jump stays a gap
        last = value
    painter.setPen(QPen(theme.TEXT, 1.6))
    painter.drawPath(path)


def _plane(painter: QPainter, area: QRectF, function: Activation) -> None:
    """The result's phase as hue, the unit circle, and arrows from points to where they land."""
    parameters, scale = dict(function.example), area.height() / (2 * _EXTENT)
    rows, columns = 2 * round(area.height()), 2 * round(area.width())
    points = np.arange(columns) - columns / 2 + 0.5 - 1j * (np.arange(rows)[:, None] - rows / 2)
    values = function(points / (2 * scale), **parameters)
    painter.drawImage(
        area, to_image(phase_colors(np.angle(values), 0.75 * np.tanh(np.abs(values))))
    )
    painter.setPen(QPen(QColor(255, 255, 255, 130), 1))
    painter.drawEllipse(area.center(), scale, scale)
    painter.setPen(QPen(theme.BRIGHT, 1.2, c=Qt.PenCapStyle.RoundCap))
    for start in 1.5 * np.exp(1j * (0.5 + np.arange(3) * math.tau / 3)):
        end = complex(function(start, **parameters))
        back = 0.28 * (start - end) / (abs(start - end) + 1e-9)
        for tail in (start, end + back * (0.87 + 0.5j), end + back * (0.87 - 0.5j)):
            first, second = (area.center() + QPointF(z.real, -z.imag) * scale for z in (tail, end))
            painter.drawLine(first, second)


def plot_function(painter: QPainter, area: QRectF, function: Activation) -> None:
    painter.save()
    painter.setRenderHints(
        QPainter.RenderHint.Antialiasing | QPainter.RenderHint.SmoothPixmapTransform
    )
    painter.setClipRect(area)
    painter.setBrush(Qt.BrushStyle.NoBrush)
    (_plane if function.phasor else _graph)(painter, area, function)
    painter.restore()


def title_of(name: str) -> str:
    return name.replace("bipolar_", "±")
