"""A dial for an angle, with its degrees beside it."""

import math

from PySide6.QtCore import QPointF
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent, QPen
from PySide6.QtWidgets import QAbstractSlider

from cppn_app.widgets import theme
from cppn_app.widgets.controls import described
from cppn_app.widgets.numbers import DEGREES, NumberField

_KEY_DEGREES, _PAGE_DEGREES = 5, 45


class Dial(QAbstractSlider):
    """Zero points right and angles grow anticlockwise, as on the complex plane."""

    def __init__(self, name: str, tip: str, side: int) -> None:
        super().__init__()
        self.field = NumberField(self, DEGREES)
        described(self, name, tip)
        self.setSingleStep(DEGREES.tick(_KEY_DEGREES))
        self.setPageStep(DEGREES.tick(_PAGE_DEGREES))
        self.setFixedSize(side + self.field.width(), side)
        self.field.setGeometry(side, side // 4, self.field.width(), side // 2)
        self.centre = QPointF(side / 2, side / 2)

    def sliderChange(self, change: QAbstractSlider.SliderChange) -> None:
        super().sliderChange(change)
        if hasattr(self, "field"):  # the field sets the range as it is made
            self.field.refresh()

    def paintEvent(self, event: QPaintEvent) -> None:
        centre, radius = self.centre, self.height() / 2 - 7
        angle = math.radians(self.field.number)
        tip = centre + QPointF(math.cos(angle), -math.sin(angle)) * radius
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QPen(theme.LINE, 3))
            painter.drawEllipse(centre, radius, radius)
            color = theme.GOLD if self.hasFocus() else theme.TEXT
            painter.setPen(QPen(color if self.isEnabled() else theme.LINE, 1.5))
            painter.setBrush(painter.pen().color())
            painter.drawLine(centre, tip)
            painter.drawEllipse(tip, 5, 5)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(True)
        self.mouseMoveEvent(event)

    def mouseMoveEvent(self, event: QMouseEvent) -> None:
        offset = event.position() - self.centre
        self.setValue(DEGREES.tick(round(math.degrees(math.atan2(-offset.y(), offset.x())))))

    def mouseReleaseEvent(self, event: QMouseEvent) -> None:
        self.setSliderDown(False)
