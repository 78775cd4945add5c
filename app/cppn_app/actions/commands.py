"""What the actions that take more than a line do, and which picture they do it to."""

from collections.abc import Callable
from functools import cached_property
from typing import TYPE_CHECKING, cast

from PySide6.QtWidgets import QMainWindow

from cppn import palettes
from cppn.model.editing import with_palette
from cppn.model.genome import Genome
from cppn.sketchbook import Generation, Picture, Step, steps
from cppn.workspace.workspace import Activity, Grower
from cppn_app.actions.books import Books
from cppn_app.actions.incoming import Incoming
from cppn_app.actions.parts import Parts
from cppn_app.dialogs.shortcuts import ShortcutsDialog
from cppn_app.pages.grid import Marking
from cppn_app.pages.page import Subject
from cppn_app.pages.stage import Stage

if TYPE_CHECKING:
    from cppn.sketching import Sketch
    from cppn_app.actions.exporting import Exporting

_STRENGTH_STEP = 0.1
_TURN_DEGREES = 15


class Commands:
    def __init__(self, stage: Stage) -> None:
        self.stage, self.services, self.workspace = stage, stage.services, stage.services.workspace
        self.books = Books(stage.window(), self.services)
        self.parts = Parts(stage)
        self.incoming = Incoming(stage, self.books, self.parts)
        self._last_sketch: dict[Genome, Sketch] = {}
        """By its first reading, which tells its grid from those of earlier sketches."""
        stage.grid.breed_requested.connect(self.breed_from_this)
        stage.grid.star_requested.connect(self.star)
        stage.sketched.connect(self._read_sketch)
        stage.export_requested.connect(lambda pictures: self.exporting.pictures(pictures))

    @cached_property
    def exporting(self) -> "Exporting":
        from cppn_app.actions.exporting import Exporting

        return Exporting(self.stage.window(), self.services)

    # The pictures that commands act on.

    @property
    def _grid(self) -> Generation:
        assert self.workspace.grid is not None
        return self.workspace.grid

    @property
    def _subject(self) -> Subject:
        return self.stage.page.subject(self._grid, self.stage.grid.place)

    @property
    def place(self) -> int:
        return self._subject.place

    @property
    def genome(self) -> Genome:
        return self._subject.genome

    def _titled(self, place: int, genome: Genome) -> tuple[str, Genome]:
        favourite = self.workspace.favourites.find(genome)
        return favourite.name if favourite else f"Picture {self._grid.id}-{place + 1}", genome

    @property
    def named(self) -> tuple[str, Genome]:
        return self._titled(*self._subject)

    @property
    def picks(self) -> list[tuple[int, Genome]]:
        grid = self.workspace.grid
        return [(place, grid.pictures[place].genome) for place in grid.picks] if grid else []

    @property
    def named_picks(self) -> list[tuple[str, Genome]]:
        return [self._titled(place, genome) for place, genome in self.picks]

    # Breeding.

    def in_grid(self, command: Callable[[], object]) -> None:
        self.stage.show_grid()
        command()

    def _read_sketch(self, sketch: "Sketch") -> None:
        def readings(after: Generation | None, request: steps.Request) -> Step:
            step = steps.from_sketch(after, request, sketch)
            self._last_sketch = {step.pictures[0].genome: sketch}
            return step

        self.workspace.drop_focus()
        self.stage.show_grid()
        self.workspace.grow(readings, Activity.FITTING)

    def reroll(self) -> None:
        if self._grid.action == "sketch" and (
            sketch := self._last_sketch.get(self._grid.genomes[0])
        ):
            self._read_sketch(sketch)
        else:
            self.in_grid(self.workspace.reroll)

    def blend(self) -> None:
        from cppn_app.dialogs.blend import BlendDialog

        places, genomes = zip(*self.picks, strict=True)
        parents = tuple(map(self._grid.ref, places))
        dialog = BlendDialog(self.stage.window(), self.services, *genomes)

        def keep(genome: Genome) -> None:
            self.in_grid(lambda: self.workspace.bring_in([Picture(genome, parents, "blended")]))

        dialog.kept.connect(keep)
        dialog.open()

    def grow_from_this(self, grower: Grower) -> None:
        place = self.place
        self.in_grid(lambda: self.workspace.grow_from(place, grower))

    def colorways(self) -> None:
        if self.workspace.options.palette:  # or a colourway's children would lose its colours
            self.workspace.set_options(palette=None)
            self.services.said.emit("The palette is no longer locked.")
        self.grow_from_this(steps.in_other_inks)

    def breed_from_this(self) -> None:
        self.grow_from_this(steps.from_picks)

    def is_marking(self, kind: Marking) -> bool:
        return self.stage.grid.marking == kind or getattr(self.workspace.options, kind) is not None

    def toggle_marking(self, kind: Marking) -> None:
        start = not self.is_marking(kind)
        self.workspace.drop_focus()
        self.in_grid(lambda: self.stage.grid.set_marking(kind if start else None))

    def add_strength(self, way: int) -> None:
        strength = self.workspace.options.strength + way * _STRENGTH_STEP
        self.workspace.set_options(strength=round(min(max(strength, 0), 1), 2))

    # Editing.

    @property
    def can_undo(self) -> bool:
        return self.stage.notice.offers("Undo") or self.stage.page.can_undo

    def undo(self) -> None:
        """While a removal's message is up, Undo means the one that it offers."""
        if self.stage.notice.offers("Undo"):
            self.stage.notice.take("Undo")
        else:
            self.stage.page.undo()

    def star(self) -> None:
        if favourite := self.workspace.favourites.find(self.genome):
            self.stage.remove_favourites([favourite.id])
        else:
            self.workspace.star(self.genome, self.place)
            self.services.said.emit("Starred. It is in the Gallery, where you can name it.")

    def lock_colors(self) -> None:
        genome = self.genome
        self.services.chores.run(lambda: palettes.of_genome(genome), self.stage.grid.use_palette)

    def lend_colors(self) -> None:
        donor = self.genome
        takers = {place: genome for place, genome in self.picks if place != self.place}

        def changes() -> dict[int, Genome]:
            palette = palettes.of_genome(donor)
            return {place: with_palette(genome, palette) for place, genome in takers.items()}

        if takers:
            self.workspace.edit(self._grid.id, changes)
        else:
            self.services.said.emit("Pick the shapes, then right-click the one with the colours.")

    # Looking.

    def turn(self, way: int) -> None:
        self.stage.inspector.canvas.turn(way * _TURN_DEGREES)

    def show_shortcuts(self) -> None:
        ShortcutsDialog(cast(QMainWindow, self.stage.window())).show()
