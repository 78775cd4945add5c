"""A dial for a phase, in degrees."""

import math

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider

from cppn_app.widgets import theme
from cppn_app.widgets.controls import described


class Dial(QAbstractSlider):
    """Zero points right and angles grow anticlockwise, as on the complex plane."""

    def __init__(self, name: str, tip: str, side: int = 54) -> None:
        super().__init__()
        described(self, name, tip)
        self.setRange(-180, 180)
        self.setSingleStep(5)
        self.setPageStep(45)
        self.setFixedSize(side, side)
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, radius = QRectF(self.rect()).center(), self.height() / 2 - 7
        angle = math.radians(self.value())
        tip = centre + QPointF(math.cos(angle), -math.sin(angle)) * radius
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.LINE, 3))
            painter.drawEllipse(centre, radius, radius)
            color = theme.BRIGHT if self.hasFocus() else theme.TEXT
            painter.setPen(QPen(color if self.isEnabled() else theme.LINE, 1.5))
            painter.setBrush(painter.pen().color())
            painter.drawLine(centre, tip)
            painter.drawEllipse(tip, 5, 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - QRectF(self.rect()).center()
        self.setValue(round(math.degrees(math.atan2(-offset.y(), offset.x()))))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)
