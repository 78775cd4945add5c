"""Help: every gesture, and every shortcut under the name of its menu."""

from collections.abc import Iterator

from PySide6.QtCore import Qt
from PySide6.QtWidgets import (
    QDialogButtonBox,
    QFormLayout,
    QMainWindow,
    QMenu,
    QTabWidget,
    QWidget,
)

from cppn_app.dialogs.dialog import Dialog
from cppn_app.widgets.controls import column, described, keys_of, label

_GESTURES = {
    "Grid": [
        ("Pick a picture", "Click, or Enter"),
        ("Breed from the picks", "Space"),
        ("Breed from one picture", "Double-click"),
        ("Move between pictures", "Arrow keys"),
        ("A picture's menu", "Right-click, or the Menu key"),
        ("Make one picture a part of another", "Drag it there"),
        ("Mark an area to keep", "Shift+drag"),
        ("Fewer or more pictures", "+ and -"),
        ("Gallery or History: rename", "F2"),
        ("History: fold or unfold edits", "U"),
        ("Go from control to control", "Tab"),
    ],
    "Inspector": [
        ("Pan or zoom", "Drag, or wheel"),
        ("Turn", "Shift+drag"),
        ("Move the loupe", "Pointer, or arrow keys"),
        ("Move a part", "Drag, or arrow keys"),
        ("Size and turn a part", "Its dot, or Shift+arrows"),
        ("Remove a part, colour, node or link", "Delete"),
    ],
}


def _plain(text: str) -> str:
    return text.replace("&", "").rstrip("…")


def _keyed(menu: QMenu, prefix: str = "") -> Iterator[tuple[str, str]]:
    submenus = {each.menuAction(): each for each in menu.findChildren(QMenu)}
    for action in menu.actions():
        if action in submenus:
            yield from _keyed(submenus[action], f"{_plain(action.text())} ▸ ")
        elif keys := keys_of(action):
            yield prefix + _plain(action.text()), keys


class ShortcutsDialog(Dialog):
    def __init__(self, window: QMainWindow) -> None:
        super().__init__(window, "Shortcuts")
        directly = Qt.FindChildOption.FindDirectChildrenOnly
        menus = window.menuBar().findChildren(QMenu, options=directly)
        groups = _GESTURES | {_plain(menu.title()): list(_keyed(menu)) for menu in menus}
        pages = QTabWidget()
        described(pages.tabBar(), "Shortcuts", "Gestures, and then the keys of each menu")
        for title, entries in groups.items():
            if len(entries) > 1:
                form = QFormLayout(page := QWidget())
                form.setHorizontalSpacing(24)
                for name, keys in entries:
                    form.addRow(label(name), label(keys, dim=True))
                pages.addTab(page, title)
        buttons = QDialogButtonBox(QDialogButtonBox.StandardButton.Close)
        buttons.rejected.connect(self.reject)
        self.setLayout(column(pages, buttons, margin=18))
