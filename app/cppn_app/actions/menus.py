"""Turns the table of actions into Qt's actions and menus, and keeps them up to date."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from cppn_app.actions.commands import Commands
from cppn_app.actions.table import ACTIONS, MENUS, PICTURE_MENU, Action, Entry, Submenu
from cppn_app.widgets.controls import keys_of


def _made(entry: Action, window: QMainWindow) -> QAction:
    action = QAction(entry.text, window, checkable=entry.checked is not None)
    action.setShortcuts([QKeySequence(key) for key in entry.keys])
    action.setToolTip(f"{entry.tip} ({keys_of(action)})" if entry.keys else entry.tip)
    if entry.short:
        action.setIconText(entry.short)
    # macOS would move anything called Options into the application's menu.
    action.setMenuRole(
        QAction.MenuRole.QuitRole if entry.name == "quit" else QAction.MenuRole.NoRole
    )
    window.addAction(action)  # so that its keys work while the menu bar is hidden
    return action


class Menus:
    def __init__(self, window: QMainWindow) -> None:
        self.actions = {name: _made(entry, window) for name, entry in ACTIONS.items()}
        self.by_title = {
            title: self._filled(window.menuBar().addMenu(title), entries)
            for title, entries in MENUS.items()
        }
        self.of_picture = self._filled(QMenu("Picture", window), PICTURE_MENU)

    def _filled(self, menu: QMenu, entries: list[Entry]) -> QMenu:
        menu.setToolTipsVisible(True)
        for entry in entries:
            if isinstance(entry, Submenu):
                self._filled(menu.addMenu(entry.title), entry.entries)
            elif entry:
                menu.addAction(self.actions[entry.name])
            else:
                menu.addSeparator()
        return menu

    def bind(self, commands: Commands) -> None:
        for entry in ACTIONS.values():
            self.actions[entry.name].triggered.connect(partial(self._run, entry, commands))
        commands.stage.state_changed.connect(lambda: self._refresh(commands))
        self._refresh(commands)

    def _run(self, entry: Action, commands: Commands, *_: object) -> None:
        if not entry.in_gesture:
            commands.workspace.editor.commit()
        if entry.aimed:
            commands.stage.grid.aim()
        entry.run(commands)
        commands.stage.show_state()

    def _refresh(self, commands: Commands) -> None:
        for entry in ACTIONS.values():
            self.actions[entry.name].setEnabled(entry.enabled(commands))
            if entry.checked:
                self.actions[entry.name].setChecked(entry.checked(commands))
