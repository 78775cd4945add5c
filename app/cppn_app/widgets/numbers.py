"""Sliders that show their number, which can also be typed."""

import math
import re
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import QSignalBlocker, QSize, Qt, Signal
from PySide6.QtGui import QKeyEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QSlider,
    QStyleOptionSlider,
    QWidget,
)

from cppn_app.widgets import theme
from cppn_app.widgets.field import Field

_TYPED = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*[^\d\s.]*\s*")
_KEY_STEPS, _PAGE_STEPS = 100, 10  # from one end to the other, at most
_TICKS_TO_DOUBLE = 50
_PADDING, _GAP = 10, 4
_FIELD_STYLE = f"""
QLineEdit {{ border: 1px solid transparent; border-radius: 3px; background: transparent; }}
QLineEdit:hover {{ border-color: {theme.LINE.name()}; }}
QLineEdit:focus {{ border-color: {theme.GOLD.name()}; background: {theme.GROUND.name()}; }}
"""


@dataclass(frozen=True)
class Scale:
    """The numbers that a control shows. A drag stops only at ticks, which are what Qt counts in."""

    low: float
    high: float
    unit: str = ""
    _: KW_ONLY
    decimals: int = 0
    """That are shown and can be typed."""
    drag_decimals: int = 0
    """That a drag or an arrow key gives."""
    is_ratio: bool = False
    """Whether equal moves multiply the number equally."""
    wraps: bool = False
    """Whether its ends are the same, as for an angle."""
    limits: tuple[float, float] | None = None
    """Of what can be typed, where that goes further than a drag."""

    def nearest(self, number: float) -> float:
        """That can be typed."""
        low, high = self.limits or (self.low, self.high)
        if self.wraps and not low <= number <= high:
            number = low + (number - low) % (high - low)
        return round(min(max(number, low), high), self.decimals)

    def tick(self, number: float) -> int:
        number = min(max(number, self.low), self.high)
        if self.is_ratio:
            return round(_TICKS_TO_DOUBLE * math.log2(number))
        return round(number * 10.0**self.drag_decimals)

    def number(self, tick: int) -> float:
        number = 2 ** (tick / _TICKS_TO_DOUBLE) if self.is_ratio else tick / 10**self.drag_decimals
        return float(min(max(round(number, self.drag_decimals), self.low), self.high))

    def text(self, number: float) -> str:
        return f"{round(number, self.decimals) + 0.0:g}{self.unit}"  # adding 0 turns -0 into 0

    @property
    def widest_text(self) -> str:
        digits = len(str(math.ceil(max(-self.low, self.high)) - 1))
        sign = "-" if self.low < 0 else ""
        longest = f"{sign}{int('8' * digits):.{self.decimals}f}{self.unit}"
        return max(longest, self.text(self.low), self.text(self.high), key=len)


PERCENT = Scale(0, 100, "%", decimals=1)
DEGREES = Scale(-180, 180, "°", decimals=1, wraps=True)


def typed_number(text: str) -> float | None:
    """With or without a unit, and with a point or a comma."""
    match = _TYPED.fullmatch(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    return float(match[1]) if match else None


class NumberBox(Field):
    """Its width is fixed, so that digits move nothing."""

    typed = Signal(float)

    def __init__(self, scale: Scale, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self.scale, self.number = scale, 0.0
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setStyleSheet(_FIELD_STYLE)
        self.make_room_for(scale.widest_text)
        self.entered.connect(self._take)

    def make_room_for(self, text: str) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(text) + _PADDING)

    def show_number(self, number: float) -> None:
        """Without announcing it as the user's."""
        self.number = number
        self.show_text(self.scale.text(number))

    def _take(self, text: str) -> None:
        if (number := typed_number(text)) is not None:
            self.show_number(self.scale.nearest(number))
            self.typed.emit(self.number)


class NumberField(NumberBox):
    """It gives a slider or a dial its range, and holds its number."""

    def __init__(self, control: QAbstractSlider, scale: Scale) -> None:
        super().__init__(scale, control)
        self._control = control
        low, high = scale.tick(scale.low), scale.tick(scale.high)
        control.setRange(low, high)
        control.setSingleStep(max((high - low) // _KEY_STEPS, 1))
        control.setPageStep(max((high - low) // _PAGE_STEPS, 1))
        self.typed.connect(lambda: control.valueChanged.emit(control.value()))
        self.refresh()

    def refresh(self) -> None:
        super().show_number(self.scale.number(self._control.value()))

    def show_number(self, number: float) -> None:
        with QSignalBlocker(self._control):
            self._control.setValue(self.scale.tick(number))
        super().show_number(number)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        if event.key() in (keys.Key_Up, keys.Key_Down, keys.Key_PageUp, keys.Key_PageDown):
            self._finish(keep=True)
            self._control.keyPressEvent(event)
            self.selectAll()
        else:
            super().keyPressEvent(event)


class Slider(QSlider):
    """Its number is in a field at its right."""

    def __init__(self, scale: Scale) -> None:
        super().__init__(Qt.Orientation.Horizontal)
        self.field = NumberField(self, scale)

    def sliderChange(self, change: QAbstractSlider.SliderChange) -> None:
        super().sliderChange(change)
        if hasattr(self, "field"):  # the field sets the range as it is made
            self.field.refresh()

    @property
    def _gutter(self) -> int:
        return self.field.width() + _GAP

    def initStyleOption(self, option: QStyleOptionSlider) -> None:
        super().initStyleOption(option)
        option.rect = self.rect().adjusted(0, 0, -self._gutter, 0)

    def sizeHint(self) -> QSize:
        groove = super().sizeHint()
        height = max(groove.height(), self.field.sizeHint().height())
        return QSize(groove.width() + self._gutter, height)

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.field.width()
        self.field.setGeometry(self.width() - width, 0, width, self.height())
