"""The one line that says what to do next."""

from cppn.evolution.options import DEFAULTS, Options
from cppn.media import MEDIA
from cppn.model.wallpaper import GROUPS
from cppn.sketchbook import Generation
from cppn_app.widgets.aspect_box import ratio_text

HISTORY = "Click a picture to return to its grid, or a name to change it. Esc goes back."
DRAWING = "Draw a shape, type a word or drop a picture. Then press Space to see it in many styles."
STARTED_OVER = "A new start, with the options reset. Undo brings back the pictures and the options."
PREPARING = "  ·  It gets faster in a few seconds."
COMBINING = "Let go, and the grid fills with ways to make it a part of this picture."
PREVIEWING = "Arrow keys browse, Enter picks, Space breeds, and Esc returns to the grid."
MARKING = {
    "keep": "Drag over the area that children should keep. Enter keeps the middle.",
    "only": "Drag over the one area of a picture in which its children should differ.",
}
_LONGEST_LINE = 140  # letters
_FOR_ACTIONS = {
    "combine": "Ways to combine the two. Press I over one to move its part, or R for other ways.",
    "styles": "One picture in every style. Pick the one that you like.",
    "sketch": "Versions of your drawing. Pick and breed them, press R for others, or D to redraw.",
}


def _limits(options: Options) -> str:
    """Options outlast their panel, so any that narrow breeding are named."""
    change = f"changing {options.change.replace('color', 'colour')}"
    change = "growing" if options.change == "grow" else change
    shape = ratio_text(options.aspect) if options.aspect and not options.is_focused else ""
    pattern = GROUPS.get(options.symmetry)
    symmetry = f"pattern: {pattern.title.lower()}" if pattern else f"symmetry: {options.symmetry}"
    limits = {
        "keeping an area (K lets it go)": options.keep,
        "changing one area (C lets it go)": options.only,
        "only one part varies (V lets the whole picture vary)": options.path,
        f"made for {MEDIA[options.medium].title.lower()}": options.medium != DEFAULTS.medium,
        options.style: options.style != DEFAULTS.style,
        "palette locked": options.palette,
        f"{change} only": options.change != "both",
        options.detail: options.detail != DEFAULTS.detail,
        f"outline: {options.outline}": options.outline != DEFAULTS.outline,
        f"layout: {options.layout}": options.layout != DEFAULTS.layout,
        symmetry: options.symmetry != DEFAULTS.symmetry,
        f"format: {shape}": shape,
        f"{len(options.functions)} functions": options.functions != DEFAULTS.functions,
    }
    return "".join(f"  ·  {text}" for text, applies in limits.items() if applies)


def _advice(grid: Generation) -> str:
    if len(grid.picks) == 2:
        return "2 picked. Press Space to cross them, or A to make the second a part of the first."
    if len(grid.picks) > 1:
        return f"{len(grid.picks)} picked. Press Space to cross them."
    if grid.picks and grid.pictures[grid.picks[0]].role == "edited":
        return "Your edited picture is already picked. Press Space to breed it."
    if grid.picks:
        return "Press Space to breed, or pick another to cross them. P previews, and I inspects."
    if grid.action in _FOR_ACTIONS:
        return _FOR_ACTIONS[grid.action]
    if grid.number == 1:
        return "Click the pictures that you like, then press Space to breed them."
    return f"Generation {grid.number}. Pick again, or right-click a picture to export it."


def for_grid(grid: Generation | None, options: Options) -> str:
    if grid is None:
        return "The pictures are on their way."
    advice, limits = _advice(grid), _limits(options)
    if len(advice + limits) > _LONGEST_LINE:  # the limits matter more
        advice = f"{len(grid.picks)} picked" if grid.picks else f"Generation {grid.number}"
    return advice + limits
