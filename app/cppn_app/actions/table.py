"""Every command in one table, from which come the menus, the buttons, the keys and the help."""

from typing import NamedTuple

from PySide6.QtGui import QAction, QKeySequence
from PySide6.QtWidgets import QMainWindow, QMenu

Standard = QKeySequence.StandardKey


class Command(NamedTuple):
    name: str
    text: str
    keys: tuple[str | Standard, ...]
    tip: str
    checkable: bool = False
    short: str = ""
    """Its text on a button."""


def _command(
    name: str, text: str, tip: str, *keys: str | Standard, checkable: bool = False, short: str = ""
) -> Command:
    return Command(name, text, keys, tip, checkable, short)


# fmt: off
MENUS: dict[str, list[Command | None]] = {
    "&File": [
        _command("open", "&Open…", "Open pictures to breed from", Standard.Open),
        _command("save", "&Save Genome…", "Save this picture as a .cppn file", Standard.Save),
        None,
        _command("export", "&Export Picture…", "Export a PNG, JPEG or WebP", "Ctrl+E"),
        _command("loop", "Export &Loop…", "Film this picture in a seamless loop", "Ctrl+L"),
        _command("morph", "Export &Morph…", "Film a morph through two or more picks"),
        _command("ancestry", "Export &Ancestry…", "Film how this picture came to be"),
        _command("shader", "Export S&hader…", "Write this picture as GLSL"),
        None,
        _command("new_book", "&New Sketchbook…", "Start another sketchbook", "Ctrl+Shift+N"),
        _command("open_book", "Open S&ketchbook…", "Open a sketchbook", "Ctrl+Shift+O"),
        _command("copy_book", "Save a &Copy of the Sketchbook…", "Copy all of it", "Ctrl+Shift+S"),
        None,
        _command("quit", "&Quit", "Everything is already stored", "Ctrl+Q"),
    ],
    "&Edit": [
        _command("undo", "&Undo", "Go back one grid or edit", Standard.Undo),
        _command("redo", "&Redo", "Go forward again", "Ctrl+Shift+Z", "Ctrl+Y"),
        None,
        _command("copy", "&Copy Picture", "Copy this picture to the clipboard", Standard.Copy),
        _command("star", "&Star", "Keep this picture in the gallery, or remove it", "S"),
        _command("lend_colors", "&Give Its Colours to the Picks", "Recolour the picks like this"),
        _command("lock_colors", "&Lock to Its Colours", "Give every child these colours"),
    ],
    "&Breed": [
        _command("breed", "&Breed", "Fill the grid with children of the picks", "Space"),
        _command("breed_one", "Breed from &This One", "Breed from this alone", "Shift+Space"),
        _command("reroll", "&Re-roll", "Try other children of the same parents", "R"),
        _command("explore", "&Explore", "Search far from the picks, or from nothing", "E"),
        _command("start", "&New Start", "A first grid. Undo comes back here", Standard.New),
        None,
        _command("keep", "&Keep a Part", "Mark a part that children leave alone", "K",
                 checkable=True, short="Keep a part"),
        _command("subtler", "&Subtler", "Children look more like their parents", "["),
        _command("wilder", "&Wilder", "Children look less like their parents", "]"),
        _command("options", "&Options", "Colours, symmetry, format and functions", "O",
                 checkable=True),
    ],
    "&View": [
        _command("preview", "&Preview", "See this picture large", "P"),
        _command("inspect", "&Inspect", "Frame this picture and tune it by hand", "I"),
        _command("history", "&History", "Every grid so far, as a tree", "H", checkable=True),
        _command("gallery", "&Gallery", "Favourites and starter pictures", "G", checkable=True),
        _command("back", "&Back", "Return to the grid", "Esc", short="← Grid"),
        None,
        _command("zoom_in", "&Zoom In", "Closer, or in the grid, fewer pictures", "+", "="),
        _command("zoom_out", "Zoom &Out", "Further, or in the grid, more pictures", "-"),
        _command("turn_left", "Turn &Left", "Turn the picture left", ",", short="↺"),
        _command("turn_right", "Turn &Right", "Turn the picture right", ".", short="↻"),
        _command("reset_view", "Reset &View", "Undo all framing", "0", short="Reset"),
        _command("repeat", "Repeat as &Tiles", "See how the edges join", "T",
                 checkable=True, short="Repeat"),
        _command("full_screen", "&Full Screen", "Nothing but the picture", "F", "F11",
                 short="Full screen"),
    ],
    "&Help": [
        _command("shortcuts", "&Shortcuts", "List the keys and gestures", "F1", "?"),
    ],
}
# fmt: on

PICTURE_MENU = (
    *("breed_one", "preview", "inspect", "star", None),
    *("keep", "lock_colors", "lend_colors", None),
    *("copy", "save", "export", "loop", "ancestry", "shader"),
)


def keys_of(action: QAction) -> str:
    return action.shortcut().toString(QKeySequence.SequenceFormat.NativeText)


def _action(command: Command, window: QMainWindow) -> QAction:
    action = QAction(command.text, window, checkable=command.checkable)
    action.setShortcuts([QKeySequence(key) for key in command.keys])
    action.setToolTip(f"{command.tip} ({keys_of(action)})" if command.keys else command.tip)
    if command.short:
        action.setIconText(command.short)
    window.addAction(action)  # so that its keys work while the menu bar is hidden
    return action


def build(window: QMainWindow) -> tuple[dict[str, QAction], dict[str, QMenu]]:
    """The actions by name, and the menus by title."""
    actions, menus = {}, {}
    for title, commands in MENUS.items():
        menu = menus[title.replace("&", "")] = window.menuBar().addMenu(title)
        menu.setToolTipsVisible(True)
        for command in commands:
            if command is None:
                menu.addSeparator()
            else:
                actions[command.name] = _action(command, window)
                menu.addAction(actions[command.name])
    actions["quit"].setMenuRole(QAction.MenuRole.QuitRole)
    return actions, menus
