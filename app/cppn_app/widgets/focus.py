"""Where Tab goes."""

from PySide6.QtCore import Qt
from PySide6.QtGui import QFocusEvent


def is_by_tab(event: QFocusEvent) -> bool:
    return event.reason() in (Qt.FocusReason.TabFocusReason, Qt.FocusReason.BacktabFocusReason)
