"""The state that the window shows, and every way to change it.

Changes run one after another on a single thread, which breeds and stores. The attributes here are
the GUI thread's copy, replaced when a change is done.
"""

import random
from collections.abc import Callable, Sequence
from dataclasses import replace
from functools import partial
from pathlib import Path
from threading import Event
from typing import Any

from PySide6.QtCore import QObject, QTimer, Signal

from cppn.errors import FormatError, stop_if_set
from cppn.formats.loading import is_sketchbook, load
from cppn.model.color import Palette
from cppn.model.genome import Genome
from cppn.rendering.machine_code import kernel
from cppn.sketchbook import Favourite, Generation, Picture, Settings, Sketchbook, Step, steps
from cppn_app.keeper import Keeper
from cppn_app.workers.background import Background

_SETTLE_MS = 300


class Studio(QObject):
    grid_changed = Signal()
    picks_changed = Signal()
    settings_changed = Signal()
    favourites_changed = Signal()
    book_changed = Signal()
    switched = Signal()
    """Every id and place that the window holds is now meaningless."""
    activity_changed = Signal()
    explored = Signal(float)
    changing = Signal()
    problem = Signal(str)
    storage_problem = Signal(str)

    def __init__(self, parent: QObject) -> None:
        super().__init__(parent)
        self.background = Background(self, "breed")
        self.background.failed.connect(self.problem)
        self._keeper = Keeper(self._tell)
        self.book = self._keeper.book
        self.grid: Generation | None = None
        self.settings = Settings()
        self.favourites: list[Favourite] = []
        self.can_redo = False
        self.prepared = False
        self.activity: str | None = None
        """What slow thing is under way, if any."""
        self.changes_pending = 0
        self._epoch = self._keeper.epoch
        self._dice = random.Random()
        self._cancel = Event()
        self._store_settings = QTimer(self, singleShot=True, interval=_SETTLE_MS)
        self._store_settings.timeout.connect(self._write_settings)

    def _announce_book(self, settings: Settings | None = None) -> None:
        """On the worker."""
        book, epoch = self._keeper.book, self._keeper.epoch
        self.background.post(lambda: self._show_book(book, epoch, settings))

    def _show_book(self, book: Sketchbook, epoch: int, settings: Settings | None) -> None:
        self.book = book
        if epoch != self._epoch:
            self._epoch, self.favourites = epoch, []
            self.switched.emit()
            self.favourites_changed.emit()
        if settings:
            self.settings = settings
            self.settings_changed.emit()
        self.book_changed.emit()

    def _tell(self, problem: str) -> None:
        """On the worker."""
        self._announce_book()
        self.background.post(lambda: self.storage_problem.emit(problem))

    def _in_this_book(self, work: Callable[[Keeper], object]) -> Callable[[Keeper], object]:
        """Work that holds ids must not run if another book has been opened before its turn."""
        epoch = self._epoch
        return lambda keeper: keeper.epoch == epoch and work(keeper)

    # Changing the grid.

    def _change(self, work: Callable[[Keeper], object], activity: str | None = None) -> None:
        keeper = self._keeper

        def job() -> tuple[Generation | None, bool]:
            work(keeper)
            grid = keeper.grid
            return grid, grid is not None and keeper.book.redo_target(grid.id) is not None

        def finished() -> None:
            self.changes_pending -= 1
            if activity:
                self._set_activity(None)

        self.changes_pending += 1
        self.changing.emit()
        if activity:
            self._set_activity(activity)
        self.background.run(job, self._show_grid, finished)

    def _set_activity(self, activity: str | None) -> None:
        self.activity = activity
        self.activity_changed.emit()

    def _show_grid(self, state: tuple[Generation | None, bool]) -> None:
        grid, self.can_redo = state
        if grid and self.grid and grid.pictures is self.grid.pictures:
            grid = replace(grid, picks=self.grid.picks)  # the user may have picked meanwhile
        self.grid = grid
        self.grid_changed.emit()

    def _grow(
        self, activity: str, make: Callable[[Generation, Settings, int, Event], Step]
    ) -> None:
        if self.activity or self.grid is None:
            return
        settings, seed = self.settings, self._dice.getrandbits(48)
        cancel = self._cancel = Event()

        def work(keeper: Keeper) -> None:
            step = make(keeper.shown, settings, seed, cancel)
            stop_if_set(cancel)
            keeper.add(step)

        self._change(work, activity)

    def breed(self, place: int | None = None) -> None:
        """From this place alone; or from the picks; or with none, from the same parents again."""
        seen = self.grid.id if self.grid else 0

        def make(grid: Generation, *rest: Any) -> Step:
            if place is not None:
                self._keeper.return_to(seen)
                self._keeper.set_picks(self._keeper.shown.id, (place,))
                grid = self._keeper.shown
            picks = steps.picked(grid)
            return steps.breed(grid, picks, *rest) if picks else steps.reroll(grid, *rest)

        self._grow("Breeding", make)

    def reroll(self) -> None:
        self._grow("Breeding", steps.reroll)

    def start_anew(self) -> None:
        self.set_options(keep=None)
        self._grow("Breeding", steps.start)

    def explore(self) -> None:
        def report(done: float) -> None:
            self.background.post(lambda: self.explored.emit(done))

        def make(grid: Generation, settings: Settings, seed: int, cancel: Event) -> Step:
            return steps.wander(grid, steps.picked(grid), settings, seed, cancel, report)

        self._grow("Exploring", make)

    def cancel(self) -> None:
        self._cancel.set()

    def undo(self) -> None:
        if self.activity == "Exploring":
            self.cancel()
        else:
            self._change(lambda keeper: keeper.go_to(keeper.shown.parent))

    def redo(self) -> None:
        self._change(lambda keeper: keeper.go_to(keeper.book.redo_target(keeper.shown.id)))

    def go_to(self, id: int) -> None:
        self.set_options(keep=None)
        self._change(self._in_this_book(lambda keeper: keeper.go_to(id)))

    def edit(self, id: int, changes: Callable[[], dict[int, Genome]]) -> None:
        """`changes` runs on the worker, and gives new genomes for places in generation `id`."""

        def work(keeper: Keeper) -> None:
            keeper.return_to(id)
            keeper.add(steps.edit(keeper.shown, changes()))

        self._change(self._in_this_book(work))

    def bring_in(self, pictures: Sequence[Picture], place: int | None = None) -> None:
        self.set_options(keep=None)
        self._change(lambda keeper: keeper.add(steps.bring_in(keeper.shown, pictures, place)))

    def set_picks(self, picks: Sequence[int]) -> None:
        if self.grid is not None and not self.activity:  # or the grid is on its way out
            self.grid = grid = replace(self.grid, picks=tuple(picks))
            self.picks_changed.emit()
            work = self._in_this_book(lambda keeper: keeper.set_picks(grid.id, grid.picks))
            self.background.run(partial(work, self._keeper))

    # Files.

    def begin(self, last_book: Path | None, files: Sequence[Path], seed: int | None) -> None:
        self._dice.seed(seed)
        books = [path for path in files if is_sketchbook(path)]

        def prepared() -> None:
            self.prepared = True
            self.activity_changed.emit()

        self.background.run(kernel, always=prepared)
        self._switch(lambda keeper: keeper.open_any(books[0] if books else last_book), seed)
        self.open_files([path for path in files if path not in books])

    def open_book(self, path: Path, *, create: bool = False) -> None:
        self._write_settings()
        self._switch(lambda keeper: keeper.open(path, create=create))

    def _switch(self, open_book: Callable[[Keeper], None], seed: int | None = None) -> None:
        def work(keeper: Keeper) -> None:
            open_book(keeper)
            if keeper.grid is None or seed is not None:
                keeper.add(steps.start(keeper.grid, keeper.settings, seed))
            self._announce_book(keeper.settings)

        self._change(work, "Opening")
        self._change_favourites(lambda _: None)

    def open_files(self, paths: Sequence[Path], place: int | None = None) -> None:
        """Those that can be read are opened, and each of the others is reported."""

        def work(keeper: Keeper) -> None:
            pictures, problems = [], []
            for path in paths:
                try:
                    pictures.append(Picture(load(path)))
                except FormatError as error:
                    problems.append(str(error))
            if problems:
                more = f"\n…and {len(problems) - 4} more" if len(problems) > 4 else ""
                self.background.post(lambda: self.problem.emit("\n".join(problems[:4]) + more))
            if pictures and keeper.grid:
                keeper.add(steps.bring_in(keeper.grid, pictures, place))
                self.background.post(lambda: self.set_options(keep=None))

        if paths:
            self._change(work)

    def save_copy(self, path: Path, overwrite: bool, done: Callable[[], object]) -> None:
        def work() -> None:
            self._keeper.save_copy(path, overwrite=overwrite)
            self._announce_book()

        self._write_settings()
        self.background.run(work, lambda _: done())

    # Favourites.

    def _change_favourites(self, change: Callable[[Sketchbook], object]) -> None:
        write = self._in_this_book(lambda keeper: keeper.write(change))

        def work() -> list[Favourite]:
            write(self._keeper)
            return self._keeper.book.favourites(self._tell)

        def show(favourites: list[Favourite]) -> None:
            self.favourites = favourites
            self.favourites_changed.emit()

        self.changing.emit()
        self.background.run(work, show)

    def star(self, genome: Genome, place: int) -> None:
        aspect = self.settings.options.aspect

        def add(book: Sketchbook) -> None:
            grid = self._keeper.grid  # later than the GUI's, if an edit has just been made
            stored = grid is not None and grid.genomes[place : place + 1] == [genome]
            book.star(genome, source=grid.ref(place) if grid and stored else None, aspect=aspect)

        self._change_favourites(add)

    def rename(self, id: int, name: str) -> None:
        self._change_favourites(lambda book: book.rename(id, name))

    def set_removed(self, ids: Sequence[int], removed: bool) -> None:
        self._change_favourites(lambda book: book.set_removed(ids, removed))

    # Settings.

    def set_options(self, **changes: Any) -> None:
        self.set_settings(replace(self.settings, options=replace(self.settings.options, **changes)))

    def lock_palette(self, palette: Palette | None) -> None:
        change = self.settings.options.change
        self.set_options(
            palette=palette, change="both" if palette and change == "color" else change
        )

    def set_settings(self, settings: Settings) -> None:
        if settings != self.settings:
            self.settings = settings
            self._store_settings.start()
            self.settings_changed.emit()

    def _write_settings(self) -> None:
        self._store_settings.stop()
        settings = self.settings
        write = self._in_this_book(lambda keeper: keeper.set_settings(settings))
        self.background.run(lambda: self._keeper.settings != settings and write(self._keeper))

    def close(self) -> None:
        self.cancel()
        self._write_settings()
        self.background.close()
        self._keeper.book.close()
