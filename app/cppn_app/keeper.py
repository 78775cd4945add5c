"""Keeps a sketchbook open whatever goes wrong with its file. No Qt, and one thread at a time."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from dataclasses import replace
from pathlib import Path
from typing import TypeVar

from cppn.errors import CppnError, SketchbookError
from cppn.files import make_folder, unused_path
from cppn.sketchbook import Generation, Settings, Sketchbook, Step, default_path

Result = TypeVar("Result")


def _salvage(book: Sketchbook) -> tuple[Generation | None, Settings]:
    """The current grid or else the newest that can be read, and the settings or else defaults."""
    settings = Settings()
    with suppress(SketchbookError):
        settings = book.settings()
    with suppress(SketchbookError):
        return book.current(), settings
    with suppress(SketchbookError):
        for entry in reversed(book.tree()):
            with suppress(SketchbookError):
                return book.generation(entry.id), settings
    return None, settings


class Keeper:
    """A file that cannot be written is left alone, and the work moves to a copy that can."""

    def __init__(self, tell: Callable[[str], None]) -> None:
        self._tell = tell
        self.book = Sketchbook()
        self.grid: Generation | None = None
        self.settings = Settings()
        self.epoch = 0
        """Goes up whenever ids change their meaning, as they do in another sketchbook."""

    @property
    def shown(self) -> Generation:
        """The current grid, for commands that are only available once there is one."""
        assert self.grid is not None
        return self.grid

    def _adopt(self, book: Sketchbook, grid: Generation | None, settings: Settings) -> None:
        self.book.close()
        self.book, self.grid, self.settings = book, grid, settings
        self.epoch += 1

    def open(self, path: Path, *, create: bool = False) -> None:
        """If this raises, the old book is still open."""
        if not create and not (path.exists() and path.stat().st_size):
            raise SketchbookError(f"{path}: the file is {'empty' if path.exists() else 'missing'}")
        try:
            with ExitStack() as unless_adopted:
                book = unless_adopted.enter_context(Sketchbook(path))
                self._adopt(book, book.current(), book.settings())
                unless_adopted.pop_all()
        except SketchbookError as error:
            if not path.exists():
                raise
            book = Sketchbook(path, read_only=True)
            self._adopt(book, *_salvage(book))
            self._move_out(error)
            self.set_settings(self.settings)
            self.go_to(self.grid.id if self.grid else None)

    def open_any(self, wanted: Path | None) -> None:
        """The wanted book, or else the default one, or else a new one."""
        problems = []
        for path in dict.fromkeys([wanted or default_path(), default_path()]):
            try:
                if create := path == default_path():
                    make_folder(path.parent)
                self.open(path, create=create)
                break
            except CppnError as error:
                problems.append(str(error))
        else:
            self._move_out(". ".join(problems))
            return
        if problems:
            self._tell(f"{problems[0]}. The default sketchbook is open instead.")

    def _move_out(self, problem: object, *, blank: bool = False) -> None:
        name = self.book.path.stem if self.book.path else default_path().stem
        if not blank:
            try:
                self.book.detach()
            except SketchbookError:
                blank = True
        if blank:
            self._adopt(Sketchbook(), self.grid, self.settings)
            if self.grid:
                self.grid = self.book.add(replace(self.grid, parent=None))
        with suppress(CppnError):
            self.save_copy(unused_path(make_folder(default_path().parent), name, ".cppnbook"))
        self._tell(
            f"{problem}. It is left as it was, and your work carries on in {self.book.path}."
            if self.book.path
            else f"{problem}. New work is not being stored: save a copy of it elsewhere."
        )

    def save_copy(self, path: Path, *, overwrite: bool = False) -> None:
        """A book that has no file makes the copy its home."""
        self.book.save_copy(path, overwrite=overwrite)
        if self.book.path is None:
            home = Sketchbook(path)
            self.book.close()
            self.book = home

    def write(self, change: Callable[[Sketchbook], Result]) -> Result:
        for blank in (False, True):  # a copy of a damaged file is damaged too
            try:
                return change(self.book)
            except SketchbookError as error:
                self._move_out(error, blank=blank)
        return change(self.book)

    def add(self, step: Step) -> None:
        self.grid = self.write(
            lambda book: book.add(replace(step, parent=self.grid.id if self.grid else None))
        )

    def go_to(self, id: int | None) -> None:
        if id is not None:
            self.book.generation(id)  # a grid that cannot be read is no reason to leave the file
            self.grid = self.write(lambda book: book.go_to(id))

    def return_to(self, id: int) -> None:
        """Be at the grid that a command was aimed at, or at edits of it, whatever came between."""
        grid = self.shown
        while grid.id > id and grid.action == "edit" and grid.parent:
            grid = self.book.generation(grid.parent)
        if grid.id != id:
            self.go_to(id)

    def set_picks(self, id: int, picks: tuple[int, ...]) -> None:
        if self.grid and self.grid.id == id:
            self.grid = replace(self.grid, picks=picks)
        self.write(lambda book: book.set_picks(id, picks))

    def set_settings(self, settings: Settings) -> None:
        self.settings = settings
        self.write(lambda book: book.set_settings(settings))
