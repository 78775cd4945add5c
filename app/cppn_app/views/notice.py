"""A message over the top of the pictures, which stays until it is dismissed and blocks nothing."""

from collections.abc import Callable

from PySide6.QtCore import QEvent, QObject, Qt
from PySide6.QtWidgets import QFrame, QWidget

from cppn_app.widgets import button, label, row

_MARGIN, _WIDEST, _LONGEST = 12, 820, 1200


class Notice(QFrame):
    def __init__(self, over: QWidget) -> None:
        super().__init__(over)
        self._over = over
        self._remedy: Callable[[], object] | None = None
        self.setObjectName("notice")
        self.setAccessibleName("Message")
        self.text = label(wrap=True)
        self.text.setTextInteractionFlags(Qt.TextInteractionFlag.TextSelectableByMouse)
        self.text.setFocusPolicy(Qt.FocusPolicy.NoFocus)
        self.remedy = button("Remedy", "Put this right", self._take_remedy)
        layout = row(
            self.text,
            self.remedy,
            button("Dismiss", "Hide this message (Esc)", self.hide),
            margin=10,
        )
        layout.setStretch(0, 1)
        self.setLayout(layout)
        over.installEventFilter(self)
        self.hide()

    def warn(self, text: str, remedy: tuple[str, Callable[[], object]] | None = None) -> None:
        self.text.setText(text[:_LONGEST])
        name, self._remedy = remedy or ("", None)
        self.remedy.setText(name)
        self.remedy.setAccessibleName(name or "Remedy")
        self.remedy.setVisible(remedy is not None)
        self.show()
        self._place()

    def _take_remedy(self) -> None:
        self.hide()
        if self._remedy:
            self._remedy()

    def _place(self) -> None:
        width = min(self._over.width() - 2 * _MARGIN, _WIDEST)
        self.setGeometry(
            (self._over.width() - width) // 2, _MARGIN, width, self.heightForWidth(width)
        )
        self.raise_()

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Resize:
            self._place()
        return False
