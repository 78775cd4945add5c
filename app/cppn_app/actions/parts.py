"""The actions that make a part, breed one alone, or act on the one that is selected."""

from cppn.editing import lifting, placing
from cppn.model import tree
from cppn.model.parts import Part
from cppn.sketchbook import steps
from cppn_app.pages.stage import Stage


class Parts:
    def __init__(self, stage: Stage) -> None:
        self._stage, self._workspace = stage, stage.services.workspace
        self._said = stage.services.said
        stage.grid.combine_requested.connect(self.combine_places)
        self._workspace.activity_changed.connect(self._check_focus)

    # Combining.

    def _source(self, place: int) -> steps.Source:
        grid = self._workspace.grid
        assert grid is not None
        return grid.pictures[place], grid.ref(place)

    def combine(self, place: int, motif: steps.Source) -> None:
        """Fill the grid with ways to make the motif a part of the picture at this place."""
        if self._workspace.activity:  # the grid is about to be replaced
            return
        host = self._source(place)
        self._workspace.drop_focus()
        self._stage.show_grid()
        self._workspace.grow(lambda after, request: steps.combine(after, request, host, motif))

    def combine_places(self, host: int, motif: int) -> None:
        self.combine(host, self._source(motif))

    def add_title(self) -> None:
        if not self._stage.inspecting:
            self._stage.inspect()
        if self._stage.inspecting:
            self._stage.inspector.add_title()

    # Breeding one alone.

    @property
    def is_breeding_one(self) -> bool:
        return bool(self._workspace.options.path) and not self._stage.inspecting

    def breed(self) -> None:
        """The selected part. With none, it stops breeding one, or else asks which."""
        stage, workspace = self._stage, self._workspace
        if self.selected and self.selected.hidden:
            self._said.emit("This part is hidden, so its children would all look alike.")
        elif self.selected:
            workspace.set_options(keep=None, only=None, part=self._path)
            stage.inspector.breed()
        elif workspace.options.path:
            workspace.set_options(part=None)
        elif not (stage.inspecting or self._source(stage.grid.place)[0].genome.parts):
            self._said.emit("This picture has no parts. Drag another onto it to give it one.")
        else:
            if not stage.inspecting:
                stage.inspect()
            self._said.emit("Click the part that should vary, then press V.")

    def _check_focus(self) -> None:
        """Breeding one part lasts for as long as every picture on show has it."""
        workspace = self._workspace
        grid, path = workspace.grid, workspace.options.path
        if not (grid and path) or workspace.changes_pending:
            return
        if not all(tree.has_path(genome, path) for genome in grid.genomes):
            workspace.set_options(part=None)

    # The selected part.

    @property
    def _path(self) -> tree.Path:
        return self._stage.inspector.selection.path if self._stage.inspecting else ()

    @property
    def selected(self) -> Part | None:
        return self._stage.inspector.selection.part if self._stage.inspecting else None

    @property
    def are_on_show(self) -> bool:
        return self._stage.inspecting and bool(self._workspace.editor.genome.parts)

    @property
    def can_lift(self) -> bool:
        return self._stage.inspecting and lifting.can_lift(self._workspace.editor.genome)

    def select_next(self) -> None:
        paths = [(), *placing.front_to_back(self._workspace.editor.genome)]
        self._stage.inspector.selection.select(paths[(paths.index(self._path) + 1) % len(paths)])

    def has(self, flag: str) -> bool:
        return bool(self.selected and getattr(self.selected, flag))

    def toggle(self, flag: str) -> None:
        path, change = self._path, {flag: not self.has(flag)}
        self._workspace.editor.apply(lambda genome: placing.with_changes(genome, path, **change))

    def can_reorder(self, way: int) -> bool:
        genome = self._workspace.editor.genome
        return bool(self._path) and placing.next_in_order(genome, self._path, way) is not None
