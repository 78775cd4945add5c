"""A line of text that is typed beside a picture, and gives the keyboard back afterwards."""

from PySide6.QtCore import QEvent, Qt, Signal
from PySide6.QtGui import QFocusEvent, QKeyEvent, QKeySequence, QMouseEvent
from PySide6.QtWidgets import QLineEdit, QWidget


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

    def _is_for_the_picture(self, event: QKeyEvent) -> bool:
        """Undo and Redo are, while nothing is typed."""
        keys = QKeySequence.StandardKey
        return not self.isModified() and (event.matches(keys.Undo) or event.matches(keys.Redo))

    def event(self, event: QEvent) -> bool:
        if event.type() == QEvent.Type.ShortcutOverride and isinstance(event, QKeyEvent):
            is_ours = self._is_leaving(event)
            if is_ours or self._is_for_the_picture(event):
                event.setAccepted(is_ours)
                return True
        return super().event(event)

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
            self._finish(keep=self.isVisible())  # once hidden, what it stood for may be gone
