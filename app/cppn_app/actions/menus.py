"""Turns the table of actions into Qt's actions and menus, and keeps them up to date."""

from functools import partial

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

from cppn_app.actions.commands import Commands
from cppn_app.actions.table import ACTIONS, MENUS, Action
from cppn_app.widgets.controls import keys_of

_PICTURE_MENU_ORDER = ("&View", "&Breed", "&Edit", "&File")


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
        self.actions = {entry.name: _made(entry, window) for entry in ACTIONS}
        self.by_title: dict[str, QMenu] = {}
        for title, entries in MENUS.items():
            menu = self.by_title[title] = window.menuBar().addMenu(title)
            menu.setToolTipsVisible(True)
            for entry in entries:
                if entry:
                    menu.addAction(self.actions[entry.name])
                else:
                    menu.addSeparator()
        self.of_picture = QMenu(window)
        for title in _PICTURE_MENU_ORDER:
            offered = (entry for entry in MENUS[title] if entry and entry.of_picture)
            self.of_picture.addActions([self.actions[entry.name] for entry in offered])
            self.of_picture.addSeparator()

    def bind(self, commands: Commands) -> None:
        for entry in ACTIONS:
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
        for entry in ACTIONS:
            self.actions[entry.name].setEnabled(entry.enabled(commands))
            if entry.checked:
                self.actions[entry.name].setChecked(entry.checked(commands))
