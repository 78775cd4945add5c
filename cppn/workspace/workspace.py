"""The current grid, its picks, the settings and the favourites, and every way to change them."""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from psygnal import Signal

from cppn.errors import stop_if_set
from cppn.evolution.judging.curation import best_of
from cppn.evolution.options import DEFAULTS, Options
from cppn.model.genome import Genome
from cppn.sketchbook import Generation, Picture, Settings, Sketchbook, Step, steps
from cppn.workspace.books import open_any, open_book
from cppn.workspace.editor import Editor
from cppn.workspace.favourites import Favourites
from cppn.workspace.opening import open_files
from cppn.workspace.running import Command, Runner
from cppn.workspace.session import Session
from cppn.workspace.storage import Storage

Grower = Callable[[Generation | None, steps.Request], Step]


class Activity(Enum):
    """A slow change, which will replace the grid."""

    OPENING = auto()
    BREEDING = auto()
    EXPLORING = auto()
    FITTING = auto()


class Workspace(Session):
    """Only the thread that made it may use it, and its signals come on that thread.

    With no `runner`, each call is done when it returns, and raises if it fails. With one, calls
    return at once, and failures are signalled. A file that cannot be written fails no call.
    """

    grid_changed = Signal()
    picks_changed = Signal()
    settings_changed = Signal()
    switched = Signal()
    """It is another book, so every id and place held elsewhere is now meaningless."""
    activity_changed = Signal()
    progressed = Signal(float)
    changing = Signal()
    palette_opened = Signal(object)
    photo_opened = Signal(Path)

    def __init__(self, runner: Runner | None = None, seed: int | None = None) -> None:
        super().__init__(runner)
        self._dice, self._cancel = random.Random(seed), Event()
        self._stored_settings = self.settings = Settings()
        self.grid: Generation | None = None
        self.favourites = Favourites()
        self.editor = Editor(lambda id, place, genome: self.edit(id, lambda: {place: genome}))
        self.can_redo = False
        self.activity: Activity | None = None
        self.changes_pending = 0
        self._before_reset: dict[int, Options] = {}
        """By the grid that was on show. They may be newer than those that it was made with."""

    @property
    def options(self) -> Options:
        return self.settings.options

    # Running commands.

    def _change(self, command: Command, activity: Activity | None = None) -> None:
        def counted() -> Command:
            before = self.grid
            try:
                yield from command
            finally:
                self.changes_pending -= 1
                if activity:
                    self.activity = None
                if self.grid is not before:
                    self.grid_changed.emit()
                self.activity_changed.emit()

        self.changes_pending += 1
        self.activity = activity or self.activity
        self.changing.emit()
        self.activity_changed.emit()
        self._commands.add(counted())

    def _add(self, step: Step) -> Command:
        step = replace(step, options=step.options or self.options)
        self.grid, self.can_redo = (yield self._write(lambda book: book.add(step))), False

    def _go_to(self, id: int | None) -> Command:
        if id is None:
            return
        book, old = self.book, self.grid
        grid = yield self._write(lambda book: book.go_to(id))
        redo = yield lambda: book.redo_target(id)
        self.grid, self.can_redo = grid, redo is not None
        options = self._before_reset.pop(id, grid.options)
        if options and not (old and steps.are_one_edit_apart(old, grid)):
            self._use_options(options)

    def _return_to(self, id: int) -> Command:
        """Be at the grid that a command was aimed at, or at edits of it, whatever came between."""
        book, grid = self.book, self._shown
        while grid.id > id and grid.action == "edit" and grid.parent:
            grid = yield partial(book.generation, grid.parent)
        if grid.id != id:
            yield from self._go_to(id)

    @property
    def _shown(self) -> Generation:
        """The current grid, for commands that are only available once there is one."""
        assert self.grid is not None
        return self.grid

    # New grids.

    def _grown(
        self, grower: Grower, settings: Settings, seed: int | None, cancel: Event
    ) -> Command:
        def report(done: float) -> None:
            self._commands.post(lambda: self.progressed.emit(done))

        grid, request = self.grid, steps.Request(settings, seed, cancel, report)
        step = yield lambda: grower(grid, request)
        stop_if_set(cancel)
        yield from self._add(step)

    def grow(
        self, grower: Grower, activity: Activity = Activity.BREEDING, first: Command | None = None
    ) -> None:
        """Replace the grid, unless that is already under way."""
        if self.activity:
            return
        self._cancel = Event()
        growing = self._grown(grower, self.settings, self._dice.getrandbits(48), self._cancel)

        def command() -> Command:
            yield from first or ()
            yield from growing

        self._change(command(), activity)

    def _pick_alone(self, id: int, place: int | None) -> Command:
        if place is not None:
            yield from self._return_to(id)
            self.grid = grid = replace(self._shown, picks=(place,))
            yield self._write(lambda book: book.set_picks(grid.id, grid.picks))

    def grow_from(self, place: int | None, grower: Grower) -> None:
        """With a place, it becomes the only pick first."""
        self.grow(grower, first=self._pick_alone(self.grid.id if self.grid else 0, place))

    def breed(self, place: int | None = None) -> None:
        """From this place alone; or from the picks; or with none, from the same parents again."""
        self.grow_from(place, steps.from_picks)

    def reroll(self) -> None:
        self.grow(steps.reroll)

    def explore(self) -> None:
        self.grow(steps.explore, Activity.EXPLORING)

    def start_over(self) -> None:
        """A first grid with the usual options."""

        def reset() -> Command:
            yield from ()  # it waits its turn, since an Undo before it would bring options back
            self.reset_options()

        def start(grid: Generation | None, request: steps.Request) -> Step:
            settings = replace(request.settings, options=DEFAULTS)
            return steps.start(grid, settings, request.seed, request.cancel)

        self.grow(start, first=reset())

    def start_anew(self, seed: int | None = None) -> None:
        """A first grid with the options as they stand."""
        self.drop_focus()
        self.grow(
            lambda grid, request: steps.start(
                grid, request.settings, request.seed if seed is None else seed, request.cancel
            )
        )

    def cancel(self) -> None:
        self._cancel.set()

    # Moving through the history, and changing the grid by hand.

    def undo(self) -> None:
        def command() -> Command:
            yield from self._go_to(self._shown.parent)

        if self.activity in (Activity.EXPLORING, Activity.FITTING):
            self.cancel()
        elif self.can_undo_reset:
            self._use_options(self._before_reset.pop(self._shown.id))
        else:
            self._change(command())

    def redo(self) -> None:
        def command() -> Command:
            book, id = self.book, self._shown.id
            yield from self._go_to((yield lambda: book.redo_target(id)))

        self._change(command())

    def go_to(self, id: int) -> None:
        self._change(self._in_this_book(self._go_to(id)))

    def name_generation(self, id: int, name: str) -> None:
        """The history shows a new start's name beside its row."""

        def command() -> Command:
            yield self._write(lambda book: book.name_generation(id, name))

        self._commands.add(self._in_this_book(command()))

    def edit(self, id: int, changes: Callable[[], dict[int, Genome]]) -> None:
        """`changes` runs on the worker, and gives new genomes for places in generation `id`."""

        def command() -> Command:
            yield from self._return_to(id)
            changed = yield changes
            yield from self._add(steps.edit(self._shown, changed))

        self._change(self._in_this_book(command()))

    def _brought_in(self, pictures: Sequence[Picture], place: int | None) -> Command:
        self.drop_focus()
        yield from self._add(steps.bring_in(self._shown, pictures, place))

    def bring_in(self, pictures: Sequence[Picture], place: int | None = None) -> None:
        self._change(self._brought_in(pictures, place))

    def set_picks(self, picks: Sequence[int]) -> None:
        if self.grid is None or self.activity:  # the grid is on its way out
            return
        self.grid = grid = replace(self.grid, picks=tuple(picks))

        def command() -> Command:
            yield self._write(lambda book: book.set_picks(grid.id, grid.picks))

        self.picks_changed.emit()
        self._commands.add(self._in_this_book(command()))

    def pick_unaided(self, count: int) -> None:
        """For breeding with no one watching."""
        grid = self._shown
        fresh = [place for place, each in enumerate(grid.pictures) if each.role != "parent"]
        self.set_picks([fresh[index] for index in best_of([grid.genomes[i] for i in fresh], count)])

    # Files.

    def _switch(self, open_storage: Callable[[], Storage]) -> Command:
        def read() -> tuple[Any, ...]:
            book = (storage := open_storage()).book
            grid = book.current()
            redo = grid and book.redo_target(grid.id)
            return storage, grid, bool(redo), book.settings(), book.favourites(self._warn)

        old = self._storage
        yield old.store  # first, since the new book may be the same one
        self._storage, self.grid, self.can_redo, self.settings, favourites = yield read
        self._stored_settings = self.settings
        self._before_reset.clear()
        self.editor.abandon()
        self.switched.emit()
        self.favourites.replace(favourites)
        self.settings_changed.emit()
        self.book_changed.emit()
        yield old.book.close

    def _open(
        self, open_storage: Callable[[], Storage], *, start: bool, seed: int | None = None
    ) -> None:
        def command() -> Command:
            yield from self._switch(open_storage)
            if start and (self.grid is None or seed is not None):
                self.reset_options()
                grid, settings = self.grid, self.settings
                yield from self._add((yield lambda: steps.start(grid, settings, seed)))

        self._change(command(), Activity.OPENING)

    def open_book(self, path: Path | None, *, create: bool = False, start: bool = True) -> None:
        """With `start`, an empty book is given a first grid. If it fails, the old book stays."""
        opening = partial(open_book, path, self._listener, create=create, rescuing=self._has_runner)
        self._open(opening, start=start)

    def resume(self, path: Path | None, seed: int | None = None) -> None:
        """Open this book or any other. With a seed, start over in it."""
        self._dice.seed(seed)
        self._open(partial(open_any, path, self._listener), start=True, seed=seed)

    def open_files(self, paths: Sequence[Path], place: int | None = None) -> None:
        """Genomes join the grid. Palettes, photos and what cannot be read are signalled."""

        def command() -> Command:
            opened = yield lambda: open_files(paths)
            if opened.genomes and self.grid:
                yield from self._brought_in([*map(Picture, opened.genomes)], place)
            for palette in opened.palettes[-1:]:
                self.palette_opened.emit(palette)
            for photo in opened.photos[-1:]:
                self.photo_opened.emit(photo)
            if opened.problems:
                self.problem.emit(opened.report)

        if paths:
            self._change(command())

    # Favourites.

    def _change_favourites(self, change: Callable[[Sketchbook], Sequence[int]]) -> None:
        """`change` gives the ids that it touched."""

        def command() -> Command:
            ids = yield self._write(change)
            book = self.book
            self.favourites.update((yield lambda: book.favourites(self._warn, ids)), ids)

        self.changing.emit()
        self._commands.add(self._in_this_book(command()))

    def star(self, genome: Genome, place: int) -> None:
        def add(book: Sketchbook) -> list[int]:
            grid = self.grid  # by now it holds any edit that was just made
            stored = grid is not None and grid.genomes[place : place + 1] == [genome]
            return [book.star(genome, source=grid.ref(place) if grid and stored else None)]

        self._change_favourites(add)

    def rename(self, id: int, name: str) -> None:
        def change(book: Sketchbook) -> list[int]:
            book.rename(id, name)
            return [id]

        self._change_favourites(change)

    def set_removed(self, ids: Sequence[int], removed: bool) -> None:
        def change(book: Sketchbook) -> Sequence[int]:
            book.set_removed(ids, removed)
            return ids

        self._change_favourites(change)

    # Settings.

    def set_options(self, **changes: Any) -> None:
        self._use_options(replace(self.options, **changes))

    def _use_options(self, options: Options) -> None:
        self.set_settings(replace(self.settings, options=options))

    def reset_options(self) -> None:
        """Undo brings them back, and so does returning to this grid."""
        if self.grid and self.options != DEFAULTS:
            self._before_reset[self.grid.id] = self.options
            self._use_options(DEFAULTS)

    @property
    def has_started_over(self) -> bool:
        """Whether this grid is a new start that set some options aside."""
        grid = self.grid
        return grid is not None and grid.action == "start" and grid.parent in self._before_reset

    @property
    def can_undo_reset(self) -> bool:
        is_untouched = self.options == DEFAULTS and not self.changes_pending
        return is_untouched and self.grid is not None and self.grid.id in self._before_reset

    def drop_focus(self) -> None:
        """Let go of any marked area, and of any part that is being bred alone."""
        self._use_options(self.options.unfocused())

    def set_settings(self, settings: Settings) -> None:
        def command() -> Command:
            # A slider sends many, and only the latest is worth writing.
            if (latest := self.settings) != self._stored_settings:
                self._stored_settings = latest
                yield self._write(lambda book: book.set_settings(latest))

        if settings != self.settings:
            self.settings = settings
            self.settings_changed.emit()
            self._commands.add(command())
