"""A message under the pictures, which blocks nothing and covers nothing."""

from collections.abc import Callable, Mapping
from functools import partial

from PySide6.QtCore import Qt, Signal
from PySide6.QtWidgets import QFrame, QToolButton

from cppn_app.widgets.controls import button, label, row

_LONGEST = 1200


class Notice(QFrame):
    changed = Signal()

    def __init__(self) -> None:
        super().__init__()
        self._remedies: Mapping[str, Callable[[], object]] = {}
        self.buttons: dict[str, QToolButton] = {}
        self._lasting = False
        self.setObjectName("notice")
        self.setAccessibleName("Message")
        self.text = label(wrap=True)
        self.text.setMinimumWidth(1)  # a long path must not widen the window
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self._row = row(
            self.text, button("Dismiss", "Hide this message (Esc)", self.hide), margin=8
        )
        self._row.setStretch(0, 1)
        self.setLayout(self._row)
        self.hide()

    def warn(
        self,
        text: str,
        remedies: Mapping[str, Callable[[], object]] | None = None,
        *,
        lasting: bool = False,
    ) -> None:
        """A `lasting` message stays until it is dismissed, and any other until the next change."""
        self.text.setText(text[:_LONGEST])
        self._lasting, self._remedies = lasting, remedies or {}
        for old in self.buttons.values():
            old.hide()
            old.deleteLater()
        self.buttons = {
            name: button(name, name, partial(self.take, name)) for name in self._remedies
        }
        for place, each in enumerate(self.buttons.values(), 1):
            self._row.insertWidget(place, each)
        self.show()
        self.changed.emit()

    def offers(self, remedy: str) -> bool:
        return not self.isHidden() and remedy in self._remedies

    def take(self, remedy: str) -> None:
        self.hide()
        self._remedies[remedy]()

    def expire(self) -> None:
        if not self._lasting:
            self.hide()
