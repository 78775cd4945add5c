"""A message under the pictures, which blocks nothing and covers nothing."""

from collections.abc import Callable

from PySide6.QtCore import Qt
from PySide6.QtWidgets import QFrame

from cppn_app.widgets.controls import button, label, row

_LONGEST = 1200


class Notice(QFrame):
    def __init__(self) -> None:
        super().__init__()
        self._remedy: Callable[[], object] | None = None
        self._lasting = False
        self.setObjectName("notice")
        self.setAccessibleName("Message")
        self.text = label(wrap=True)
        self.text.setMinimumWidth(1)  # a long path must not widen the window
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.remedy = button("Remedy", "Put this right", self._take_remedy)
        dismiss = button("Dismiss", "Hide this message (Esc)", self.hide)
        layout = row(self.text, self.remedy, dismiss, margin=8)
        layout.setStretch(0, 1)
        self.setLayout(layout)
        self.hide()

    def warn(
        self,
        text: str,
        remedy: tuple[str, Callable[[], object]] | None = None,
        *,
        lasting: bool = False,
    ) -> None:
        """A `lasting` message stays until it is dismissed, and any other until the next change."""
        self.text.setText(text[:_LONGEST])
        self._lasting = lasting
        name, self._remedy = remedy or ("", None)
        self.remedy.setText(name)
        self.remedy.setAccessibleName(name or "Remedy")
        self.remedy.setVisible(remedy is not None)
        self.show()

    def offers(self, remedy: str) -> bool:
        return not self.isHidden() and self.remedy.text() == remedy

    def expire(self) -> None:
        if not self._lasting:
            self.hide()

    def _take_remedy(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy()
