"""Tab goes through a window's controls as they are read.

Qt's own order is that in which they were made, and it skips any that lie between a widget and its
focus proxy. Pages and rows are made as they are needed, so the order is found at each press.
"""

from collections.abc import Iterator

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtGui import QFocusEvent, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QAbstractButton,
    QLayout,
    QScrollArea,
    QSlider,
    QTabBar,
    QToolButton,
    QWidget,
)

from cppn_app.widgets import theme

MARKS_ITS_FOCUS = "marksItsFocus"
"""A property of a widget that needs no ring."""


def is_by_tab(event: QFocusEvent) -> bool:
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)


class _Ring(QWidget):
    """Round a control that was tabbed to, until it is left or clicked."""

    def __init__(self, control: QWidget) -> None:
        super().__init__(control)
        self.setAttribute(Qt.WidgetAttribute.WA_TransparentForMouseEvents)
        self.setGeometry(control.rect())
        control.installEventFilter(self)
        self.show()

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setPen(theme.GOLD)
            painter.drawRect(self.rect().adjusted(0, 0, -1, -1))

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if isinstance(event, QResizeEvent):
            self.resize(event.size())
        elif event.type() in (QEvent.Type.FocusOut, QEvent.Type.MouseButtonPress):
            self.hide()
            self.deleteLater()
        return False


def _laid_out(layout: QLayout | None) -> Iterator[QWidget]:
    for item in filter(None, map(layout.itemAt, range(layout.count())) if layout else ()):
        if widget := item.widget():
            yield widget
        else:
            yield from _laid_out(item.layout())


def _usable_children(widget: QWidget) -> list[QWidget]:
    children = widget.findChildren(QWidget, options=Qt.FindChildOption.FindDirectChildrenOnly)
    children.sort(key=lambda each: (each.y(), each.x()))
    ordered = dict.fromkeys([*_laid_out(widget.layout()), *children])
    return [
        each for each in ordered if each.isVisible() and each.isEnabled() and not each.isWindow()
    ]


def _stops_in(widget: QWidget) -> Iterator[QWidget]:
    """Buttons of which one is down make one stop, from which the arrow keys reach the others."""
    children = _usable_children(widget)
    rivals = [
        each for each in children if isinstance(each, QAbstractButton) and each.autoExclusive()
    ]
    leader = max(rivals, key=QAbstractButton.isChecked, default=None)
    for child in children:
        takes_tab = child.focusPolicy() & Qt.FocusPolicy.TabFocus and not child.focusProxy()
        if child is leader or (takes_tab and child not in rivals):
            yield child
        yield from _stops_in(child)


def move_focus(window: QWidget, *, forward: bool) -> bool:
    """For a window's `focusNextPrevChild`. False if the focus is not at a stop."""
    stops = list(_stops_in(window))
    if (current := window.focusWidget()) not in stops:
        return False
    target = stops[(stops.index(current) + (1 if forward else -1)) % len(stops)]
    target.setFocus(Qt.FocusReason.TabFocusReason if forward else Qt.FocusReason.BacktabFocusReason)
    is_marked_by_the_theme = isinstance(target, QToolButton | QSlider | QTabBar)
    if not (is_marked_by_the_theme or target.property(MARKS_ITS_FOCUS)):
        _Ring(target)
    for area in window.findChildren(QScrollArea):
        if area.isAncestorOf(target):
            area.ensureWidgetVisible(target)
    return True
