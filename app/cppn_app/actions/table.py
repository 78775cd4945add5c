"""Every action, whole, in one table. The menus, the buttons, the keys and the help come from it."""

from collections.abc import Callable, Iterable, Iterator
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

from cppn.evolution.options import DEFAULTS
from cppn.sketchbook import steps
from cppn_app.actions.commands import Commands
from cppn_app.pages.stage import Panel

Standard = QKeySequence.StandardKey
Rule = Callable[[Commands], bool]


def _always(_: Commands) -> bool:
    return True


def _with_grid(commands: Commands) -> bool:
    return commands.workspace.grid is not None


def _inspecting(commands: Commands) -> bool:
    return commands.stage.inspecting


def _with_part(commands: Commands) -> bool:
    return commands.parts.selected is not None


class Action(NamedTuple):
    name: str
    text: str
    tip: str
    run: Callable[[Commands], object]
    keys: tuple[str | Standard, ...] = ()
    enabled: Rule = _with_grid
    checked: Rule | None = None
    short: str = ""
    """Its text on a button."""
    aimed: bool = False
    """Whether it acts on the picture under the pointer, if the pointer moved last."""
    in_gesture: bool = False
    """Whether it adds to an edit in progress. Any other ends it first."""


class Submenu(NamedTuple):
    title: str
    entries: "list[Entry]"


Entry = Action | Submenu | None
"""None is a dividing line."""


# fmt: off
_EXPORTS = Submenu("Export &As", [
    Action("edition", "&Edition…", "Make a numbered series of this picture's family",
           lambda c: c.exporting.edition(*c.named), ("Ctrl+Shift+E",)),
    None,
    Action("loop", "&Loop…", "Film this picture in a seamless loop",
           lambda c: c.exporting.loop(*c.named), ("Ctrl+L",)),
    Action("morph", "&Morph…", "Film a morph through two or more picks",
           lambda c: c.exporting.morph([genome for _, genome in c.picks]),
           enabled=lambda c: len(c.picks) > 1),
    Action("ancestry", "&Ancestry…", "Film how this picture came to be",
           lambda c: c.exporting.ancestry(c.named[0], c.place)),
    None,
    Action("shader", "&Shader…", "Write this picture's loop for Shadertoy",
           lambda c: c.exporting.shader(*c.named, ".glsl")),
    Action("isf", "Shader for &VJ Tools…", "Write its loop as an ISF shader",
           lambda c: c.exporting.shader(*c.named, ".fs")),
    None,
    Action("save", "&Genome…", "Save this picture as a .cppn file, to breed from later",
           lambda c: c.exporting.save_genome(*c.named), (Standard.Save,)),
])
_VARYING = Submenu("&Vary", [
    Action("every_style", "In Every &Style", "Fill the grid with this picture in every style",
           lambda c: c.grow_from_this(steps.in_every_style), ("Y",), aimed=True,
           short="Every style"),
    Action("colorways", "Colour&ways", "Fill the grid with these shapes in other inks",
           Commands.colorways, ("W",), aimed=True),
    None,
    Action("keep", "&Keep an Area", "Mark an area that children leave alone",
           lambda c: c.toggle_marking("keep"), ("K",), checked=lambda c: c.is_marking("keep"),
           short="Keep an area"),
    Action("only", "&Change an Area", "Mark the one area in which children differ",
           lambda c: c.toggle_marking("only"), ("C",), checked=lambda c: c.is_marking("only"),
           short="Change an area"),
    Action("lock_colors", "&Lock to Its Colours", "Give every child these colours",
           Commands.lock_colors),
])
_MIXING = Submenu("&Mix", [
    Action("blend", "&Blend Two Picks…", "Slide between two picks, and keep what you find",
           Commands.blend, ("B",), lambda c: len(c.picks) == 2),
    Action("combine", "&Combine Two Picks", "Make the second pick a part of the first",
           lambda c: c.parts.combine_places(*(place for place, _ in c.picks)), ("A",),
           lambda c: len(c.picks) == 2),
    Action("lend_colors", "&Give Its Colours to the Picks", "Recolour the picks like this",
           Commands.lend_colors, enabled=lambda c: bool(c.picks)),
])
MENUS: dict[str, list[Entry]] = {
    "&File": [
        Action("open", "&Open…", "Open pictures to breed from, or a palette",
               lambda c: c.books.open(), (Standard.Open,)),
        None,
        Action("export", "&Export Picture…", "Export for a screen or for print",
               lambda c: c.exporting.pictures([c.named], c.named_picks), ("Ctrl+E",)),
        _EXPORTS,
        None,
        Action("new_book", "&New Sketchbook…", "Start another sketchbook",
               lambda c: c.books.new_book(), ("Ctrl+Shift+N",)),
        Action("open_book", "Open S&ketchbook…", "Open a sketchbook",
               lambda c: c.books.open_book(), ("Ctrl+Shift+O",)),
        Action("copy_book", "Save a &Copy of the Sketchbook…", "Copy all of it",
               lambda c: c.books.save_copy(), ("Ctrl+Shift+S",)),
        None,
        Action("quit", "&Quit", "Everything is already stored",
               lambda c: c.stage.window().close(), ("Ctrl+Q",), _always),
    ],
    "&Edit": [
        Action("undo", "&Undo", "Go back one grid or edit", Commands.undo, (Standard.Undo,),
               lambda c: c.can_undo),
        Action("redo", "&Redo", "Go forward again", lambda c: c.stage.page.redo(),
               ("Ctrl+Shift+Z", "Ctrl+Y"), lambda c: c.stage.page.can_redo),
        None,
        Action("copy", "&Copy Picture", "Copy this picture to the clipboard",
               lambda c: c.exporting.copy(c.genome), (Standard.Copy,)),
        Action("paste", "&Paste", "Use the colours, the picture or the files on the clipboard",
               lambda c: c.incoming.paste(), (Standard.Paste,)),
        None,
        Action("star", "&Star", "Keep this picture in the gallery, or remove it", Commands.star,
               ("S",), aimed=True),
    ],
    "&Breed": [
        Action("breed", "&Breed", "Fill the grid with children of the picks",
               lambda c: c.stage.page.breed(), ("Space",)),
        Action("breed_one", "Breed from &This One", "Breed from this alone",
               Commands.breed_from_this, ("Shift+Space",), aimed=True),
        Action("reroll", "&Re-roll", "Try again: other children, or other first pictures",
               Commands.reroll, ("R",)),
        Action("explore", "&Explore", "Search far from the picks, or from nothing",
               lambda c: c.in_grid(c.workspace.explore), ("E",)),
        None,
        _VARYING,
        _MIXING,
        None,
        Action("start", "&New Start", "New pictures, with the options reset. Undo brings all back",
               lambda c: c.in_grid(c.workspace.start_over), (Standard.New,)),
        Action("start_with", "St&art with These Options", "New pictures, made with these options",
               lambda c: c.in_grid(c.workspace.start_anew), ("Shift+N",),
               short="Start with these"),
        Action("draw", "&Draw", "Start from a drawing, a word or a photo",
               lambda c: c.stage.toggle_pad(), ("D",), checked=lambda c: c.stage.drawing),
        None,
        Action("subtler", "&Subtler", "Children look more like their parents",
               lambda c: c.add_strength(-1), ("[",)),
        Action("wilder", "&Wilder", "Children look less like their parents",
               lambda c: c.add_strength(1), ("]",)),
        Action("options", "&Options", "Style, colours, symmetry and format",
               lambda c: c.stage.toggle_panel(Panel.OPTIONS), ("O",),
               checked=lambda c: c.stage.panel is Panel.OPTIONS),
        Action("reset_options", "Reset O&ptions", "Back to the usual ones. Undo brings yours back",
               lambda c: c.workspace.reset_options(),
               enabled=lambda c: c.workspace.options != DEFAULTS, short="Reset"),
    ],
    "&Part": [
        Action("breed_part", "&Breed This Part", "Children differ in the selected part alone",
               lambda c: c.parts.breed(), ("V",), checked=lambda c: c.parts.is_breeding_one,
               short="Breed this part", aimed=True),
        Action("next_part", "Select the &Next Part", "Go through the parts in turn",
               lambda c: c.parts.select_next(), ("N",), lambda c: c.parts.are_on_show),
        Action("title", "Add a &Title", "Set some words on this picture",
               lambda c: c.parts.add_title(), ("Ctrl+T",), short="Add a title", aimed=True),
        Action("lift", "&Make the Picture a Part", "Then it can be moved, held or deleted too",
               lambda c: c.stage.inspector.lift(), enabled=lambda c: c.parts.can_lift,
               short="Make it a part"),
        None,
        Action("hold_part", "H&old Part", "A held part neither breeds nor moves",
               lambda c: c.parts.toggle("held"), ("L",), _with_part, lambda c: c.parts.has("held")),
        Action("hide_part", "&Hide Part", "A hidden part is kept, but not drawn",
               lambda c: c.parts.toggle("hidden"), ("X",), _with_part,
               lambda c: c.parts.has("hidden")),
        Action("part_forward", "Bring &Forward", "Put it in front of the next part",
               lambda c: c.stage.inspector.reorder_part(1), ("Ctrl+]",),
               lambda c: c.parts.can_reorder(1), short="Forward"),
        Action("part_backward", "Send Back&ward", "Put it behind the next part",
               lambda c: c.stage.inspector.reorder_part(-1), ("Ctrl+[",),
               lambda c: c.parts.can_reorder(-1), short="Back"),
        None,
        Action("delete_part", "&Delete Part", "Take it out of the picture (Delete)",
               lambda c: c.stage.inspector.delete_part(), enabled=_with_part, short="Delete"),
    ],
    "&View": [
        Action("preview", "&Preview", "See this picture large",
               lambda c: c.in_grid(c.stage.grid.toggle_preview), ("P",), aimed=True),
        Action("inspect", "&Inspect", "Frame this picture and tune it by hand",
               lambda c: c.stage.toggle_inspector(), ("I",), aimed=True),
        Action("loupe", "Lo&upe", "See it at print size", lambda c: c.stage.toggle_loupe(), ("Z",),
               checked=lambda c: c.stage.has_loupe, aimed=True),
        Action("full_screen", "&Full Screen", "Nothing but the picture",
               lambda c: c.stage.toggle_full_screen(), ("F", "F11")),
        None,
        Action("play", "P&lay", "Set the pictures moving", lambda c: c.stage.toggle_play(), ("M",),
               checked=lambda c: c.stage.playing),
        Action("repeat", "Repeat as &Tiles", "See how the edges join",
               lambda c: c.stage.toggle_repeat(), ("T",), checked=lambda c: c.stage.repeated,
               short="Repeat"),
        Submenu("&Zoom and Turn", [
            Action("zoom_in", "Zoom &In", "Closer, or in the grid, fewer pictures",
                   lambda c: c.stage.page.zoom(1), ("+", "="), in_gesture=True),
            Action("zoom_out", "Zoom &Out", "Further, or in the grid, more pictures",
                   lambda c: c.stage.page.zoom(-1), ("-",), in_gesture=True),
            Action("turn_left", "Turn &Left", "Turn the picture left", lambda c: c.turn(-1),
                   (",",), _inspecting, in_gesture=True),
            Action("turn_right", "Turn &Right", "Turn the picture right", lambda c: c.turn(1),
                   (".",), _inspecting, in_gesture=True),
            Action("reset_view", "Reset &View", "Undo all framing",
                   lambda c: c.stage.inspector.canvas.reset(), ("0",), _inspecting, short="Reset"),
        ]),
        None,
        Action("history", "&History", "Every grid so far", lambda c: c.stage.toggle_history(),
               ("H",), checked=lambda c: c.stage.in_history),
        Action("gallery", "&Gallery", "Favourites and starter pictures",
               lambda c: c.stage.toggle_panel(Panel.GALLERY), ("G",),
               checked=lambda c: c.stage.panel is Panel.GALLERY),
        Action("back", "&Back", "Return to the grid", lambda c: c.stage.back(), ("Esc",), _always,
               short="← Grid"),
    ],
    "&Help": [
        Action("shortcuts", "&Shortcuts", "List the keys and gestures", Commands.show_shortcuts,
               ("F1", "?"), _always),
    ],
}
# fmt: on


def actions_in(entries: Iterable[Entry]) -> Iterator[Action]:
    for entry in entries:
        if isinstance(entry, Submenu):
            yield from actions_in(entry.entries)
        elif entry:
            yield entry


ACTIONS = {action.name: action for menu in MENUS.values() for action in actions_in(menu)}
PICTURE_MENU: list[Entry] = [
    *(ACTIONS[name] for name in ("breed_one", "preview", "inspect", "star")),
    None,
    _VARYING,
    _MIXING,
    None,
    ACTIONS["export"],
    _EXPORTS,
    ACTIONS["copy"],
]
