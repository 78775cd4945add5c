"""What each action of the table does, and when it is available."""

from collections.abc import Callable
from dataclasses import replace
from functools import cached_property
from typing import TYPE_CHECKING

from cppn import palettes
from cppn.model.editing import with_palette
from cppn.model.genome import Genome
from cppn.sketchbook import Generation, steps
from cppn_app.dialogs.shortcuts import ShortcutsDialog
from cppn_app.pages.grid import GRID_STEPS

if TYPE_CHECKING:
    from cppn_app.actions.exporting import Exporting
    from cppn_app.window import Window

_ALWAYS = {"quit", "shortcuts", "back"}
_AIMED = {"preview", "inspect", "star", "breed_one"}


class Commands:
    def __init__(self, window: "Window") -> None:
        self._window, self._studio = window, window.studio
        studio, grid, books = window.studio, window.grid, window.books
        self._handlers: dict[str, Callable[[], object]] = {
            "open": books.open,
            "save": lambda: self.exporting.save_genome(*self._named),
            "export": lambda: self.exporting.pictures(
                [(*self._named, studio.settings.options.aspect)]
            ),
            "loop": lambda: self.exporting.loop(*self._named),
            "morph": lambda: self.exporting.morph([p.genome for p, _ in steps.picked(self._grid)]),
            "ancestry": lambda: self.exporting.ancestry(
                self._named[0], self._grid.ref(self._place)
            ),
            "shader": lambda: self.exporting.shader(*self._named),
            "new_book": books.new_book,
            "open_book": books.open_book,
            "copy_book": books.save_copy,
            "quit": window.close,
            "undo": self._undo,
            "redo": studio.redo,
            "copy": lambda: self.exporting.copy(self._genome),
            "star": self.star,
            "lend_colors": self._lend_colors,
            "lock_colors": self.lock_colors,
            "breed": self.breed,
            "breed_one": self.breed_from_this,
            "reroll": lambda: self._in_grid(studio.reroll),
            "explore": lambda: self._in_grid(studio.explore),
            "start": lambda: self._in_grid(studio.start_anew),
            "keep": self._toggle_keep,
            "subtler": lambda: self._add_strength(-0.1),
            "wilder": lambda: self._add_strength(0.1),
            "options": lambda: window.toggle_panel("options"),
            "preview": lambda: self._in_grid(grid.toggle_preview),
            "inspect": lambda: window.show_grid() if window.inspecting else window.inspect(),
            "history": window.toggle_history,
            "gallery": lambda: window.toggle_panel("gallery"),
            "back": window.back,
            "zoom_in": lambda: self._zoom(1),
            "zoom_out": lambda: self._zoom(-1),
            "turn_left": lambda: window.inspector.canvas.turn(-15),
            "turn_right": lambda: window.inspector.canvas.turn(15),
            "reset_view": lambda: window.inspector.canvas.reset(),
            "repeat": lambda: window.inspector.set_repeated(window.action["repeat"].isChecked()),
            "full_screen": window.toggle_full_screen,
            "shortcuts": lambda: ShortcutsDialog(window, window.action).show(),
        }
        for name, action in window.action.items():
            action.triggered.connect(lambda _=False, name=name: self._run(name))

    def _run(self, name: str) -> None:
        if not name.startswith(("zoom", "turn")):  # these add to a gesture; the rest end it
            self._window.editor.commit()
        if name in _AIMED:
            self._window.grid.aim()
        self._handlers[name]()
        self._window.show_state()

    def enable(self) -> None:
        window, grid = self._window, self._studio.grid
        rules = dict.fromkeys(
            ("turn_left", "turn_right", "reset_view", "repeat"), window.inspecting
        )
        if grid:
            # While a change is under way, the next key may be meant for its result.
            moving = self._studio.changes_pending > 0 or window.editor.dirty
            rules["undo"] = grid.parent is not None or moving or window.notice.offers("Undo")
            rules["redo"] = self._studio.can_redo or moving
            rules["morph"] = len(grid.picks) > 1
            rules["lend_colors"] = bool(grid.picks)
        for name, action in window.action.items():
            action.setEnabled(name in _ALWAYS or (grid is not None and rules.get(name, True)))

    @cached_property
    def exporting(self) -> "Exporting":
        from cppn_app.actions.exporting import Exporting

        window = self._window
        made = Exporting(window, window.studio, window.queue, window.exports)
        made.said.connect(window.bar.say)
        return made

    # The picture that commands act on.

    @property
    def _grid(self) -> Generation:
        assert self._studio.grid is not None
        return self._studio.grid

    @property
    def _place(self) -> int:
        return self._window.editor.place if self._window.inspecting else self._window.grid.place

    @property
    def _genome(self) -> Genome:
        if self._window.inspecting:
            return self._window.editor.genome
        return self._grid.pictures[self._place].genome

    @property
    def _named(self) -> tuple[str, Genome]:
        names = (each.name for each in self._studio.favourites if each.genome == self._genome)
        return next(names, f"Picture {self._grid.id}-{self._place + 1}"), self._genome

    # The commands that take more than a line.

    def _in_grid(self, command: Callable[[], object]) -> None:
        self._window.show_grid()
        command()

    def breed(self) -> None:
        grid = self._grid
        if self._window.inspecting:
            self.breed_from_this()
        elif grid.picks or steps.parents_shown(grid) or self._studio.changes_pending:
            self._in_grid(self._studio.breed)
        else:
            self._window.bar.say("Pick a picture first: click the one that you like best.")

    def breed_from_this(self) -> None:
        place = self._place
        self._in_grid(lambda: self._studio.breed(place))

    def _undo(self) -> None:
        """While a removal's message is up, Undo means the one that it offers."""
        if self._window.notice.offers("Undo"):
            self._window.notice.remedy.click()
        else:
            self._studio.undo()

    def star(self) -> None:
        if ids := [each.id for each in self._studio.favourites if each.genome == self._genome]:
            self.remove_favourites(ids)
        else:
            self._studio.star(self._genome, self._place)
            self._window.bar.say("Starred. It is in the Gallery, where you can name it.")

    def remove_favourites(self, ids: list[int]) -> None:
        self._studio.set_removed(ids, True)
        text = "Removed 1 favourite." if len(ids) == 1 else f"Removed {len(ids)} favourites."
        self._window.notice.warn(text, ("Undo", lambda: self._studio.set_removed(ids, False)))
        self.enable()

    def lock_colors(self) -> None:
        genome = self._genome
        self._studio.background.run(lambda: palettes.of_genome(genome), self._studio.lock_palette)

    def _lend_colors(self) -> None:
        grid, donor = self._grid, self._genome
        places = [place for place in grid.picks if place != self._place]

        def changes() -> dict[int, Genome]:
            palette = palettes.of_genome(donor)
            return {place: with_palette(grid.pictures[place].genome, palette) for place in places}

        if places:
            self._studio.edit(grid.id, changes)
        else:
            self._window.bar.say("Pick the shapes, then right-click the picture with the colours.")

    def _toggle_keep(self) -> None:
        start = not (self._window.grid.marking or self._studio.settings.options.keep)
        self._studio.set_options(keep=None)
        self._in_grid(lambda: self._window.grid.set_marking(start))

    def _add_strength(self, step: float) -> None:
        strength = self._studio.settings.options.strength + step
        self._studio.set_options(strength=round(min(max(strength, 0), 1), 2))

    def _zoom(self, way: int) -> None:
        window, settings = self._window, self._studio.settings
        if window.inspecting:
            window.inspector.canvas.zoom_by(1.25**way)
        elif window.pages.currentWidget() is not window.grid:
            window.history.zoom_by(1.4**way)
        elif sizes := [
            size for size in GRID_STEPS[::-way] if (settings.grid_size - size) * way > 0
        ]:
            self._studio.set_settings(replace(settings, grid_size=sizes[0]))
            window.bar.say(f"The next grid will have {sizes[0]} pictures.")
