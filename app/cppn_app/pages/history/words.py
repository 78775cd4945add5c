"""What the history calls its rows and steps."""

from cppn.sketchbook import TreeEntry
from cppn.sketchbook.tree import Row, TreeStep

_ACTIONS = {
    "start": "New start",
    "sketch": "Drawing",
    "explore": "Explored",
    "open": "Opened",
    "edit": "Edited",
    "blend": "Blended",
    "combine": "Combined",
    "styles": "Every style",
    "colorways": "Colourways",
}


def default_name(row: Row) -> str:
    return f"Start {row.number}"


def name(row: Row) -> str:
    return row.start.name or default_name(row)


def date(entry: TreeEntry) -> str:
    time = entry.local_time
    return f"{time.day} {time:%b %Y, %H:%M}" if time else ""


def details(row: Row) -> str:
    grids = f"{row.grid_count:,} grid{'s' * (row.grid_count != 1)}"
    return " · ".join(filter(None, (date(row.start), grids)))


def caption(step: TreeStep, *, short: bool = False) -> str:
    entry = step.entry
    if step.is_folded:
        return f"{len(step.run):,} edits"
    if step.run:
        return "Edit" if short else f"Edit {step.run.index(entry) + 1} of {len(step.run)}"
    return _ACTIONS.get(entry.action, str(entry.number) if short else f"Generation {entry.number}")


def description(step: TreeStep) -> str:
    parts = caption(step), date(step.entry), "starred" if step.stars else ""
    return " · ".join(filter(None, parts))
