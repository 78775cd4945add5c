"""Makers of plain controls, so that each has a name and a tooltip, and text stays text."""

import html
from collections.abc import Callable, Iterable, Mapping
from typing import TypeVar, cast

from PySide6.QtCore import QEvent, QObject, QPointF, QRectF, Qt, Signal
from PySide6.QtGui import QAction, QColor, QKeySequence, QLinearGradient, QPainter, QShortcut
from PySide6.QtWidgets import (
    QAbstractButton,
    QAbstractSlider,
    QAbstractSpinBox,
    QBoxLayout,
    QCheckBox,
    QComboBox,
    QDoubleSpinBox,
    QFormLayout,
    QFrame,
    QLabel,
    QLayout,
    QScrollArea,
    QSizePolicy,
    QSpinBox,
    QToolButton,
    QWidget,
)

from cppn.model.color import Palette, gradient
from cppn_app.widgets.numbers import NumberField, Scale, Slider

Widget = TypeVar("Widget", bound=QWidget)
STRETCH = None
_WIDEST_NUMBER = "888.88%"  # room for any, so that a form's sliders line up


class _WheelGuard(QObject):
    """A wheel that is scrolling past a control must not change it."""

    def eventFilter(self, control: QObject, event: QEvent) -> bool:
        if event.type() != QEvent.Type.Wheel or cast(QWidget, control).hasFocus():
            return False
        event.ignore()  # so that it goes on to the panel
        return True


def described(widget: Widget, name: str, tip: str = "") -> Widget:
    widget.setAccessibleName(name)
    # On Linux, Qt reads out a drop-down's choice in place of its name.
    widget.setAccessibleDescription(
        f"{name}. {tip}" if isinstance(widget, QComboBox) else tip or name
    )
    widget.setToolTip(f"<qt>{html.escape(tip or name)}</qt>")
    if isinstance(widget, QAbstractSlider) and (field := widget.findChild(NumberField)):
        described(field, f"{name} value", tip or name)
    if isinstance(widget, QAbstractButton | QAbstractSlider | QComboBox):
        # A click must not take the keyboard from the pictures.
        widget.setFocusPolicy(Qt.FocusPolicy.TabFocus)
    if isinstance(widget, QAbstractSpinBox):
        widget.setFocusPolicy(Qt.FocusPolicy.StrongFocus)  # and not by the wheel
    if isinstance(widget, QAbstractSlider | QAbstractSpinBox | QComboBox):
        widget.installEventFilter(_WheelGuard(widget))
    return widget


def label(text: str = "", *, dim: bool = False, wrap: bool = False) -> QLabel:
    made = QLabel(text, textFormat=Qt.TextFormat.PlainText, wordWrap=wrap)
    made.setProperty("dim", dim)
    return made


def times() -> QLabel:
    """The sign between a width and a height."""
    made = label("×")
    made.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Fixed)
    return made


def button(text: str, tip: str, pressed: Callable[[], object] | None = None) -> QToolButton:
    made = described(QToolButton(), text, tip)
    made.setText(text)
    made.setProperty("outlined", True)
    if pressed:
        made.clicked.connect(lambda: pressed())
    return made


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def action_button(action: QAction, *, outlined: bool = False) -> QToolButton:
    made = described(QToolButton(), action.text().replace("&", ""), action.toolTip())
    made.setProperty("outlined", outlined)
    made.setDefaultAction(action)
    return made


def check_box(text: str, tip: str) -> QCheckBox:
    return described(QCheckBox(text), text, tip)


def choices(name: str, tip: str, items: Iterable[tuple[str, object]] = ()) -> QComboBox:
    made = described(QComboBox(), name, tip)
    for text, value in items:
        made.addItem(text, value)
    return made


def slider(name: str, tip: str, low: int, high: int, unit: str = "") -> Slider:
    """Of whole numbers, so that its value is the number that it shows."""
    return slider_of(name, tip, Scale(low, high, unit))


def slider_of(name: str, tip: str, scale: Scale) -> Slider:
    return described(Slider(scale), name, tip)


def set_quietly(
    control: QAbstractSlider | QSpinBox | QDoubleSpinBox | QCheckBox, value: float
) -> None:
    """Show a value without announcing it as the user's."""
    control.blockSignals(True)
    if isinstance(control, QCheckBox):
        control.setChecked(bool(value))
    elif isinstance(control, QDoubleSpinBox):
        control.setValue(value)
    else:
        control.setValue(min(max(round(value), control.minimum()), control.maximum()))
    control.blockSignals(False)


def _box(
    direction: QBoxLayout.Direction,
    items: Iterable[QWidget | QLayout | None],
    margin: int,
    spacing: int,
) -> QBoxLayout:
    box = QBoxLayout(direction)
    box.setContentsMargins(margin, margin, margin, margin)
    box.setSpacing(spacing)
    for item in items:
        if item is None:
            box.addStretch(1)
        elif isinstance(item, QLayout):
            box.addLayout(item)
        else:
            box.addWidget(item)
    return box


def form() -> QFormLayout:
    """Whose controls take the width that their labels leave, on every system."""
    made = QFormLayout()
    made.setContentsMargins(0, 0, 0, 0)
    made.setFieldGrowthPolicy(QFormLayout.FieldGrowthPolicy.AllNonFixedFieldsGrow)
    return made


def add_row(rows: QFormLayout, control: QWidget, place: int = -1) -> None:
    """Its label has its name, and its tooltip."""
    if isinstance(control, Slider):
        control.field.make_room_for(_WIDEST_NUMBER)
    name = label(control.accessibleName())
    name.setToolTip(control.toolTip())
    rows.insertRow(place, name, control)


def line_up(*forms: QFormLayout) -> None:
    """Their controls start at one edge, and stay there as rows come and go."""
    items = (
        each.itemAt(index, QFormLayout.ItemRole.LabelRole)
        for each in forms
        for index in range(each.rowCount())
    )
    labels = [widget for item in items if item and (widget := item.widget())]
    widest = max(each.sizeHint().width() for each in labels)
    for each in labels:
        each.setMinimumWidth(widest)


def row(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.LeftToRight, items, margin, spacing)


def column(*items: QWidget | QLayout | None, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _box(QBoxLayout.Direction.TopToBottom, items, margin, spacing)


def fitted(bounds: QRectF, aspect: float) -> QRectF:
    """The largest rectangle of this shape in the middle of `bounds`, on whole pixels."""
    width = max(1, round(min(bounds.width(), bounds.height() * aspect)))
    height = max(1, round(min(bounds.height(), bounds.width() / aspect)))
    corner = bounds.center() - QPointF(width, height) / 2
    return QRectF(int(corner.x()), int(corner.y()), width, height)


def paint_palette(
    painter: QPainter, area: QRectF, palette: Palette, *, blended: bool = True
) -> None:
    if not blended:
        width = area.width() / len(palette.stops)
        for index, color in enumerate(palette.colors):
            painter.fillRect(area.adjusted(index * width, 0, 0, 0), QColor(color))
        return
    fill, colors = QLinearGradient(area.topLeft(), area.topRight()), gradient(palette, 64)
    for index, color in enumerate(colors):
        fill.setColorAt(index / (len(colors) - 1), QColor(color))
    painter.fillRect(area, fill)


class Switches(QWidget):
    """A row of buttons, of which one is down."""

    chosen = Signal(str)

    def __init__(self, entries: Mapping[str, tuple[str, str]]) -> None:
        """For each value, its text and its tip."""
        super().__init__()
        self.buttons = {value: button(*words) for value, words in entries.items()}
        for value, each in self.buttons.items():
            each.setCheckable(True)
            each.setAutoExclusive(True)
            each.setSizePolicy(QSizePolicy.Policy.Expanding, QSizePolicy.Policy.Fixed)
            each.clicked.connect(lambda _=False, value=value: self.chosen.emit(value))
        self.setLayout(row(*self.buttons.values(), spacing=2))

    def show_choice(self, value: str) -> None:
        self.buttons[value].setChecked(True)


class Scrolling(QScrollArea):
    """A panel that scrolls where the screen is too low for it."""

    def __init__(self) -> None:
        super().__init__(widgetResizable=True)
        self.setFrameShape(QFrame.Shape.NoFrame)
        self.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.setHorizontalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOff)

    def fill(self, layout: QLayout) -> QWidget:
        body = QWidget()
        body.setLayout(layout)
        self.setWidget(body)
        return body


def on_delete(widget: QWidget, delete: Callable[[], object]) -> None:
    """A Mac's delete key is Backspace."""
    keys = [QKeySequence(key) for key in (Qt.Key.Key_Delete, Qt.Key.Key_Backspace)]
    shortcut = QShortcut(widget)
    shortcut.setContext(Qt.ShortcutContext.WidgetWithChildrenShortcut)
    shortcut.setKeys(keys)
    shortcut.activated.connect(delete)


def is_on_screen(widget: QWidget) -> bool:
    """Not if its window is covered or on another desktop, of which widgets get no event."""
    handle = widget.window().windowHandle()
    return handle is not None and handle.isExposed()
