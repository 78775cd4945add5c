"""What the window asks of the page on show. A page overrides what it does its own way."""

from dataclasses import replace
from enum import Enum, auto
from typing import ClassVar, NamedTuple

from PySide6.QtCore import Signal
from PySide6.QtWidgets import QWidget

from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.sketchbook import Generation, steps
from cppn_app.widgets.arranging import GRID_SIZES
from cppn_app.workers.services import Services


class Subject(NamedTuple):
    """The picture that commands act on."""

    place: int
    genome: Genome


class PhotoUse(Enum):
    ASK = auto()
    COLORS = auto()
    SKETCH = auto()
    """Even a picture that holds a genome is then only a drawing."""


class Page(QWidget):
    """Unless it is overridden, each action is done to the grid, whether or not that is on show."""

    changed = Signal()
    """Its hint has changed, or what can be done on it."""
    finished = Signal()
    """It makes way for the grid."""

    name: ClassVar[str]
    photo_use: ClassVar[PhotoUse] = PhotoUse.ASK

    def __init__(self, services: Services) -> None:
        super().__init__()
        self._services, self._workspace = services, services.workspace

    @property
    def hint(self) -> str:
        raise NotImplementedError

    def subject(self, grid: Generation, cursor: int) -> Subject:
        return Subject(cursor, grid.pictures[cursor].genome)

    def breed(self) -> None:
        workspace, grid = self._workspace, self._workspace.grid
        if grid and (grid.picks or steps.parents_shown(grid) or workspace.changes_pending):
            self.finished.emit()
            workspace.breed()
        else:
            self._services.said.emit("Pick a picture first: click the one that you like best.")

    def back(self) -> None:
        self.finished.emit()

    @property
    def _is_moving(self) -> bool:
        """While a change is under way, the next key may be meant for its result."""
        workspace = self._workspace
        return bool(workspace.grid and (workspace.changes_pending or workspace.editor.dirty))

    @property
    def can_undo(self) -> bool:
        grid = self._workspace.grid
        return bool(grid and grid.parent) or self._is_moving or self._workspace.can_undo_reset

    def undo(self) -> None:
        self._workspace.undo()

    @property
    def can_redo(self) -> bool:
        return self._workspace.can_redo or self._is_moving

    def redo(self) -> None:
        self._workspace.redo()

    def zoom(self, way: int) -> None:
        """In with 1, and out with -1."""
        settings = self._workspace.settings
        if sizes := [size for size in GRID_SIZES[::-way] if (settings.grid_size - size) * way > 0]:
            self._workspace.set_settings(replace(settings, grid_size=sizes[0]))
            self._services.said.emit(f"The next grid will have {sizes[0]} pictures.")

    def use_palette(self, palette: Palette) -> None:
        self._workspace.set_options(palette=palette)
        self._services.said.emit(
            f"Locked to these {len(palette.stops)} colours. Breed or re-roll to see them."
        )
