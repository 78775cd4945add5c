"""Reading and setting any control, so that a dialog can remember it."""

from collections.abc import Callable
from contextlib import suppress

from PySide6.QtCore import Signal
from PySide6.QtWidgets import (
    QAbstractButton,
    QComboBox,
    QDoubleSpinBox,
    QLineEdit,
    QSpinBox,
    QTabBar,
    QWidget,
)


class Compound(QWidget):
    """Several controls that hold one value, which JSON can store."""

    changed = Signal()

    def value(self) -> object:
        raise NotImplementedError

    def put(self, value: object) -> None:
        """It may be anything, since the file may have been edited."""
        raise NotImplementedError


Control = QComboBox | QAbstractButton | QSpinBox | QDoubleSpinBox | QLineEdit | QTabBar | Compound


def value_of(control: Control) -> object:
    if isinstance(control, QComboBox):
        return control.currentText()
    if isinstance(control, QTabBar):
        return control.tabText(control.currentIndex())
    if isinstance(control, QAbstractButton):
        return control.isChecked()
    return control.text() if isinstance(control, QLineEdit) else control.value()


def put(control: Control, value: object) -> None:
    if isinstance(control, QComboBox):
        found = control.findText(str(value))
        control.setCurrentIndex(found if value == "" else max(found, 0))
    elif isinstance(control, QTabBar):
        titles = [control.tabText(index) for index in range(control.count())]
        control.setCurrentIndex(titles.index(str(value)) if value in titles else 0)
    elif isinstance(control, QAbstractButton):
        control.setChecked(bool(value))
    elif isinstance(control, QLineEdit):
        control.setText(str(value))
    elif isinstance(control, Compound):
        control.put(value)
    else:
        with suppress(TypeError, OverflowError):  # the file may have been edited
            control.setValue(value)  # type: ignore[arg-type]


def on_change(control: Control, call: Callable[[], object]) -> None:
    if isinstance(control, QComboBox):
        control.currentIndexChanged.connect(call)
    elif isinstance(control, QTabBar):
        control.currentChanged.connect(call)
    elif isinstance(control, QAbstractButton):
        control.toggled.connect(call)
    elif isinstance(control, QLineEdit):
        control.textChanged.connect(call)
    elif isinstance(control, Compound):
        control.changed.connect(call)
    else:
        control.valueChanged.connect(call)
