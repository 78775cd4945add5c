"""Sliders that show their number, which can also be typed."""

import math
import re
from dataclasses import KW_ONLY, dataclass

from PySide6.QtCore import QEvent, QSize, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QMouseEvent, QResizeEvent, QWheelEvent
from PySide6.QtWidgets import (
    QAbstractSlider,
    QLineEdit,
    QSlider,
    QStyleOptionSlider,
    QWidget,
)

from cppn_app.widgets import theme

_TYPED = re.compile(r"\s*([-+]?(?:\d+\.?\d*|\.\d+))\s*[^\d\s.]*\s*")
_KEY_STEPS, _PAGE_STEPS = 100, 10  # from one end to the other, at most
_PADDING, _GAP = 10, 4
_FIELD_STYLE = f"""
QLineEdit {{ border: 1px solid transparent; border-radius: 3px; background: transparent; }}
QLineEdit:hover {{ border-color: {theme.LINE.name()}; }}
QLineEdit:focus {{ border-color: {theme.BRIGHT.name()}; background: {theme.GROUND.name()}; }}
"""


@dataclass(frozen=True)
class Scale:
    """The numbers that a control shows. Each has a tick of its own, which is what Qt counts in."""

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

    @property
    def _ticks_per_unit(self) -> float:
        return float(10**self.decimals * (2 * self.high if self.is_ratio else 1))

    def tick(self, number: float) -> int:
        if self.wraps and not self.low <= number <= self.high:
            number = self.low + (number - self.low) % (self.high - self.low)
        number = min(max(number, self.low), self.high)
        return round(self._ticks_per_unit * (math.log(number) if self.is_ratio else number))

    def number(self, tick: int) -> float:
        along = tick / self._ticks_per_unit
        return round(math.exp(along) if self.is_ratio else along, self.decimals)

    def text(self, number: float) -> str:
        return f"{number:g}{self.unit}"

    @property
    def widest_text(self) -> str:
        digits = len(str(math.ceil(max(-self.low, self.high)) - 1))
        sign = "-" if self.low < 0 else ""
        longest = f"{sign}{int('8' * digits):.{self.decimals}f}{self.unit}"
        return max(longest, self.text(self.low), self.text(self.high), key=len)


def typed_number(text: str) -> float | None:
    """With or without a unit, and with a point or a comma."""
    match = _TYPED.fullmatch(text.replace(",", ".").replace("\N{MINUS SIGN}", "-"))
    return float(match[1]) if match else None


class Field(QLineEdit):
    """Enter takes what was typed and Esc drops it. A click only borrows the keyboard until then."""

    entered = Signal(str)

    def __init__(self, parent: QWidget | None = None) -> None:
        super().__init__(parent)
        self._shown = ""
        self._lender: QWidget | None = None
        self.setFocusPolicy(Qt.FocusPolicy.TabFocus)

    def show_text(self, text: str) -> None:
        if text != self._shown:
            self._shown = text
            self.setText(text)

    def _finish(self, *, keep: bool) -> None:
        typed, is_modified = self.text(), self.isModified()
        self.setText(self._shown)
        if keep and is_modified:
            self.entered.emit(typed)

    def _is_leaving(self, event: QKeyEvent) -> bool:
        if event.key() == Qt.Key.Key_Escape:
            return self.isModified() or self._lender is not None
        return event.key() in (Qt.Key.Key_Return, Qt.Key.Key_Enter)

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            if self._is_leaving(event):
                event.accept()
                return True
            if event.modifiers() & Qt.KeyboardModifier.ControlModifier and self._is_undo(event):
                event.ignore()
                return True
        return super().event(event)

    def _is_undo(self, event: QKeyEvent) -> bool:
        """With nothing typed, Undo and Redo are the picture's."""
        return event.key() in (Qt.Key.Key_Z, Qt.Key.Key_Y) and not self.isModified()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if not self._is_leaving(event):
            super().keyPressEvent(event)
            return
        lender = self._lender
        self._finish(keep=event.key() != Qt.Key.Key_Escape)
        if lender:
            lender.setFocus()
        else:
            self.selectAll()

    def mousePressEvent(self, event: QMouseEvent) -> None:
        if self.hasFocus():
            super().mousePressEvent(event)
            return
        holder = self.window().focusWidget()
        lender = holder._lender if isinstance(holder, Field) else holder
        self.setFocus(Qt.FocusReason.MouseFocusReason)
        self._lender = lender if lender is not self else None
        self.selectAll()

    def focusOutEvent(self, event: QFocusEvent) -> None:
        super().focusOutEvent(event)
        reasons = Qt.FocusReason
        if event.reason() not in (reasons.PopupFocusReason, reasons.ActiveWindowFocusReason):
            self._lender = None
            self._finish(keep=self.isVisible())


class NumberField(Field):
    """It gives a slider or a dial its range, and shows and sets its number."""

    def __init__(self, control: QAbstractSlider, scale: Scale) -> None:
        super().__init__(control)
        self._control = control
        self.setAlignment(Qt.AlignmentFlag.AlignRight | Qt.AlignmentFlag.AlignVCenter)
        self.setStyleSheet(_FIELD_STYLE)
        self.set_scale(scale)
        self.entered.connect(self._take)
        control.actionTriggered.connect(self._round_off)

    def set_scale(self, scale: Scale) -> None:
        self.scale, control = scale, self._control
        low, high = scale.tick(scale.low), scale.tick(scale.high)
        least = 10 ** (scale.decimals - scale.drag_decimals)
        control.blockSignals(True)
        control.setRange(low, high)
        control.blockSignals(False)
        control.setSingleStep(max((high - low) // _KEY_STEPS, least))
        control.setPageStep(max((high - low) // _PAGE_STEPS, least))
        self.make_room_for(scale.widest_text)
        self.refresh()

    def make_room_for(self, text: str) -> None:
        self.setFixedWidth(self.fontMetrics().horizontalAdvance(text) + _PADDING)

    @property
    def number(self) -> float:
        return self.scale.number(self._control.value())

    def show_number(self, number: float) -> None:
        """Without announcing it as the user's."""
        self._control.blockSignals(True)
        self._control.setValue(self.scale.tick(number))
        self._control.blockSignals(False)

    def refresh(self) -> None:
        self.show_text(self.scale.text(self.number))

    def _round_off(self) -> None:
        control, scale = self._control, self.scale
        tick = scale.tick(round(scale.number(control.sliderPosition()), scale.drag_decimals))
        if control.isSliderDown() or tick != control.value():  # a key must always move it
            control.setSliderPosition(tick)

    def _take(self, text: str) -> None:
        if (number := typed_number(text)) is not None:
            self.show_number(number)
            # Even if it showed this already: what it stood for may have had more digits.
            self._control.valueChanged.emit(self._control.value())

    def keyPressEvent(self, event: QKeyEvent) -> None:
        keys = Qt.Key
        if event.key() in (keys.Key_Up, keys.Key_Down, keys.Key_PageUp, keys.Key_PageDown):
            self._finish(keep=True)
            self._control.keyPressEvent(event)
            self.selectAll()
        else:
            super().keyPressEvent(event)


class Slider(QSlider):
    """Its number is at its right, in a field of a fixed width."""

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
        return self._with_field(super().sizeHint())

    def minimumSizeHint(self) -> QSize:
        return self.sizeHint()

    def _with_field(self, groove: QSize) -> QSize:
        height = max(groove.height(), self.field.sizeHint().height())
        return QSize(groove.width() + self._gutter, height)

    def resizeEvent(self, event: QResizeEvent) -> None:
        width = self.field.width()
        self.field.setGeometry(self.width() - width, 0, width, self.height())

    def wheelEvent(self, event: QWheelEvent) -> None:
        """A wheel that is scrolling past must not change it."""
        if self.hasFocus():
            super().wheelEvent(event)
        else:
            event.ignore()
