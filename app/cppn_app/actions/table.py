"""Every action, whole, in one table. The menus, the buttons, the keys and the help come from it."""

from collections.abc import Callable
from typing import NamedTuple

from PySide6.QtGui import QKeySequence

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
    of_picture: bool = False
    """Whether a picture's own menu has it too."""


# fmt: off
MENUS: dict[str, list[Action | None]] = {
    "&File": [
        Action("open", "&Open…", "Open pictures to breed from, or a palette",
               lambda c: c.books.open(), (Standard.Open,)),
        Action("save", "&Save Genome…", "Save this picture as a .cppn file",
               lambda c: c.exporting.save_genome(*c.named), (Standard.Save,), of_picture=True),
        None,
        Action("export", "&Export Picture…", "Export for a screen or for print",
               lambda c: c.exporting.pictures([c.named], c.named_picks), ("Ctrl+E",),
               of_picture=True),
        Action("edition", "Export E&dition…", "Make a numbered series of this picture's family",
               lambda c: c.exporting.edition(*c.named), ("Ctrl+Shift+E",), of_picture=True),
        Action("loop", "Export &Loop…", "Film this picture in a seamless loop",
               lambda c: c.exporting.loop(*c.named), ("Ctrl+L",), of_picture=True),
        Action("morph", "Export &Morph…", "Film a morph through two or more picks",
               lambda c: c.exporting.morph([genome for _, genome in c.picks]),
               enabled=lambda c: len(c.picks) > 1),
        Action("ancestry", "Export &Ancestry…", "Film how this picture came to be",
               lambda c: c.exporting.ancestry(c.named[0], c.place), of_picture=True),
        Action("shader", "Export S&hader…", "Write this picture's loop for Shadertoy",
               lambda c: c.exporting.shader(*c.named, ".glsl")),
        Action("isf", "Export for &VJ Tools…", "Write its loop as an ISF shader",
               lambda c: c.exporting.shader(*c.named, ".fs"), of_picture=True),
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
               lambda c: c.exporting.copy(c.genome), (Standard.Copy,), of_picture=True),
        Action("paste", "&Paste", "Use the colours, the picture or the files on the clipboard",
               lambda c: c.incoming.paste(), (Standard.Paste,)),
        None,
        Action("star", "&Star", "Keep this picture in the gallery, or remove it", Commands.star,
               ("S",), aimed=True, of_picture=True),
        Action("lend_colors", "&Give Its Colours to the Picks", "Recolour the picks like this",
               Commands.lend_colors, enabled=lambda c: bool(c.picks), of_picture=True),
        Action("lock_colors", "&Lock to Its Colours", "Give every child these colours",
               Commands.lock_colors, of_picture=True),
    ],
    "&Breed": [
        Action("breed", "&Breed", "Fill the grid with children of the picks",
               lambda c: c.stage.page.breed(), ("Space",)),
        Action("breed_one", "Breed from &This One", "Breed from this alone",
               Commands.breed_from_this, ("Shift+Space",), aimed=True, of_picture=True),
        Action("every_style", "In Every St&yle", "Fill the grid with this picture in every style",
               lambda c: c.grow_from_this(steps.in_every_style), ("Y",), aimed=True,
               of_picture=True, short="Every style"),
        Action("colorways", "Colour&ways", "Fill the grid with these shapes in other inks",
               Commands.colorways, ("W",), aimed=True, of_picture=True),
        Action("blend", "B&lend Two Picks…", "Slide between two picks, and keep what you find",
               Commands.blend, ("B",), lambda c: len(c.picks) == 2, of_picture=True),
        Action("combine", "Co&mbine Two Picks", "Make the second pick a part of the first",
               lambda c: c.parts.combine_places(*(place for place, _ in c.picks)), ("A",),
               lambda c: len(c.picks) == 2, of_picture=True),
        None,
        Action("reroll", "&Re-roll", "Try other children of the same parents",
               Commands.reroll, ("R",)),
        Action("explore", "&Explore", "Search far from the picks, or from nothing",
               lambda c: c.in_grid(c.workspace.explore), ("E",)),
        Action("draw", "&Draw", "Start from a sketch, a word or a photo",
               lambda c: c.stage.toggle_pad(), ("D",), checked=lambda c: c.stage.drawing),
        Action("start", "&New Start", "A first grid. Undo comes back here",
               lambda c: c.in_grid(c.workspace.start_anew), (Standard.New,)),
        None,
        Action("keep", "&Keep an Area", "Mark an area that children leave alone",
               lambda c: c.toggle_marking("keep"), ("K",), checked=lambda c: c.is_marking("keep"),
               short="Keep an area", of_picture=True),
        Action("only", "&Change This Area", "Mark the one area in which children differ",
               lambda c: c.toggle_marking("only"), ("C",), checked=lambda c: c.is_marking("only"),
               short="Change an area", of_picture=True),
        None,
        Action("subtler", "&Subtler", "Children look more like their parents",
               lambda c: c.add_strength(-1), ("[",)),
        Action("wilder", "&Wilder", "Children look less like their parents",
               lambda c: c.add_strength(1), ("]",)),
        Action("options", "&Options", "Style, colours, symmetry and format",
               lambda c: c.stage.toggle_panel(Panel.OPTIONS), ("O",),
               checked=lambda c: c.stage.panel is Panel.OPTIONS),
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
               lambda c: c.in_grid(c.stage.grid.toggle_preview), ("P",), aimed=True,
               of_picture=True),
        Action("inspect", "&Inspect", "Frame this picture and tune it by hand",
               lambda c: c.stage.toggle_inspector(), ("I",), aimed=True, of_picture=True),
        Action("play", "P&lay", "Set the pictures moving", lambda c: c.stage.toggle_play(), ("M",),
               checked=lambda c: c.stage.playing),
        Action("history", "&History", "Every grid so far", lambda c: c.stage.toggle_history(),
               ("H",), checked=lambda c: c.stage.in_history),
        Action("gallery", "&Gallery", "Favourites and starter pictures",
               lambda c: c.stage.toggle_panel(Panel.GALLERY), ("G",),
               checked=lambda c: c.stage.panel is Panel.GALLERY),
        Action("back", "&Back", "Return to the grid", lambda c: c.stage.back(), ("Esc",), _always,
               short="← Grid"),
        None,
        Action("zoom_in", "&Zoom In", "Closer, or in the grid, fewer pictures",
               lambda c: c.stage.page.zoom(1), ("+", "="), in_gesture=True),
        Action("zoom_out", "Zoom &Out", "Further, or in the grid, more pictures",
               lambda c: c.stage.page.zoom(-1), ("-",), in_gesture=True),
        Action("turn_left", "Turn &Left", "Turn the picture left", lambda c: c.turn(-1), (",",),
               _inspecting, short="↺", in_gesture=True),
        Action("turn_right", "Turn &Right", "Turn the picture right", lambda c: c.turn(1), (".",),
               _inspecting, short="↻", in_gesture=True),
        Action("reset_view", "Reset &View", "Undo all framing",
               lambda c: c.stage.inspector.canvas.reset(), ("0",), _inspecting, short="Reset"),
        Action("repeat", "Repeat as &Tiles", "See how the edges join",
               lambda c: c.stage.toggle_repeat(), ("T",), checked=lambda c: c.stage.repeated,
               short="Repeat"),
        Action("loupe", "Lo&upe", "See it at print size", lambda c: c.stage.toggle_loupe(), ("Z",),
               checked=lambda c: c.stage.has_loupe, aimed=True),
        Action("full_screen", "&Full Screen", "Nothing but the picture",
               lambda c: c.stage.toggle_full_screen(), ("F", "F11"), short="Full screen"),
    ],
    "&Help": [
        Action("shortcuts", "&Shortcuts", "List the keys and gestures", Commands.show_shortcuts,
               ("F1", "?"), _always),
    ],
}
# fmt: on

ACTIONS = [action for menu in MENUS.values() for action in menu if action]
