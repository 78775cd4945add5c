"""The one line that says what to do next."""

from cppn.evolution.options import DEFAULTS, Options
from cppn.sketchbook import Generation

INSPECTING = (
    "Drag to pan, and wheel to zoom. Edits make a new child: Undo brings the original back."
)
HISTORY = "Click a grid to return to it. Drag to pan. Zoom in to see all of its pictures."
PREVIEWING = "Arrow keys browse, Enter picks, Space breeds, and Esc returns to the grid."
MARKING = "Drag over the part of a picture that its children should keep. Enter keeps the middle."


def _limits(options: Options) -> str:
    """Options outlast their panel, so any that narrow breeding are named."""
    limits = {
        "keeping a part (K lets it go)": options.keep,
        "palette locked": options.palette,
        f"changing {options.change.replace('color', 'colour')} only": options.change != "both",
        f"symmetry: {options.symmetry}": options.symmetry != DEFAULTS.symmetry,
        f"{len(options.functions)} functions": options.functions != DEFAULTS.functions,
    }
    return "".join(f"  ·  {text}" for text, applies in limits.items() if applies)


def for_grid(grid: Generation, options: Options) -> str:
    if len(grid.picks) > 1:
        hint = f"{len(grid.picks)} picked. Press Space to cross them."
    elif grid.picks:
        hint = "Press Space to breed, or pick another to cross them. P previews, and I inspects."
    elif grid.number == 1:
        hint = "Click the pictures that you like, then press Space to breed them."
    else:
        hint = (
            f"Generation {grid.number}. Pick again, or right-click a picture to save or export it."
        )
    return hint + _limits(options)
