"""Help: every shortcut, listed from the table that defines them."""

from collections.abc import Mapping

from PySide6.QtCore import Qt
from PySide6.QtGui import QAction
from PySide6.QtWidgets import QDialog, QDialogButtonBox, QGridLayout, QWidget

from cppn_app.widgets.controls import column, keys_of, label

_GESTURES = [
    ("Pick a picture", "Click, or Enter"),
    ("Move between pictures", "Arrow keys"),
    ("Breed from one picture", "Double-click"),
    ("Make one picture a part of another", "Drag it there"),
    ("Grid: mark an area to keep", "Shift+drag"),
    ("Grid: fewer or more pictures", "+ and -"),
    ("Inspector: pan or zoom", "Drag, or wheel"),
    ("Inspector: turn", "Shift+drag"),
    ("Loupe: move", "Pointer, or arrow keys"),
    ("Part: move", "Drag, or arrow keys"),
    ("Part: size and turn", "Its dot, or Shift+arrows"),
    ("Gallery or History: rename", "F2"),
    ("History: fold or unfold edits", "U"),
    ("Remove a part, favourite, stop, node or link", "Delete"),
]
_COLUMNS = 2


class ShortcutsDialog(QDialog):
    def __init__(self, parent: QWidget, actions: Mapping[str, QAction]) -> None:
        super().__init__(parent)
        self.setWindowTitle("Shortcuts")
        self.setAttribute(Qt.WidgetAttribute.WA_DeleteOnClose)
        keyed = [
            (action.text().replace("&", "").rstrip("…"), keys_of(action))
            for action in actions.values()
        ]
        entries = _GESTURES + [entry for entry in keyed if entry[1]]
        table, rows = QGridLayout(), -(-len(entries) // _COLUMNS)
        table.setHorizontalSpacing(24)
        for index, (name, keys) in enumerate(entries):
            side, line = divmod(index, rows)
            table.addWidget(label(name), line, 2 * side)
            table.addWidget(label(keys, dim=True), line, 2 * side + 1)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(table, buttons, margin=18))
