"""Short questions."""

from collections.abc import Callable

from PySide6.QtCore import Qt, QTimer
from PySide6.QtWidgets import QInputDialog, QMessageBox, QWidget


def ask(parent: QWidget, question: str, answers: dict[str, Callable[[], object]]) -> None:
    """Cancel is always among the answers."""
    cancel = QMessageBox.StandardButton.Cancel
    box = QMessageBox(QMessageBox.Icon.NoIcon, "CPPN Studio", question, cancel, parent)
    box.setTextFormat(Qt.TextFormat.PlainText)
    box.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    for text, answer in answers.items():
        made = box.addButton(text, QMessageBox.ButtonRole.ActionRole)
        made.clicked.connect(lambda _=False, answer=answer: QTimer.singleShot(0, parent, answer))
    box.open()


def ask_for_text(
    parent: QWidget, title: str, question: str, answered: Callable[[str], object]
) -> None:
    dialog = QInputDialog(parent)
    dialog.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
    dialog.setWindowTitle(title)
    dialog.setLabelText(question)
    dialog.textValueSelected.connect(answered)
    dialog.open()
