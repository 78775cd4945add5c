"""Keeps one sketchbook usable whatever goes wrong with its file. For one thread at a time."""

from collections.abc import Callable
from contextlib import ExitStack, suppress
from pathlib import Path
from typing import Self, TypeVar

from cppn.errors import CppnError, DamagedSketchbook, SketchbookError
from cppn.files import make_folder, unused_path
from cppn.sketchbook import Generation, Sketchbook, default_path, rescue

Result = TypeVar("Result")
Tell = Callable[[str], None]


class Storage:
    """A file that cannot be written is left alone, and the work moves to a copy that can.

    Ids keep their meaning across such a move. With no one to `tell`, failures are raised instead.
    """

    def __init__(self, book: Sketchbook, tell: Tell | None) -> None:
        self.book, self._tell = book, tell

    @classmethod
    def open(cls, path: Path | None, tell: Tell | None, *, create: bool = False) -> Self:
        if path and not create and not (path.exists() and path.stat().st_size):
            raise SketchbookError(f"{path}: the file is {'empty' if path.exists() else 'missing'}")
        try:
            with ExitStack() as unless_sound:
                book = unless_sound.enter_context(Sketchbook(path))
                book.settings()
                unless_sound.pop_all()
            return cls(book, tell)
        except SketchbookError as error:
            if tell is None or path is None or not path.is_file():
                raise
            problem = error
        try:
            is_damaged = isinstance(problem, DamagedSketchbook)
            book = rescue(path) if is_damaged else Sketchbook(path, read_only=True)
        except SketchbookError:
            raise problem from None
        book.detach()
        storage = cls(book, tell)
        storage._find_a_home(path.stem, problem)
        return storage

    @classmethod
    def open_any(cls, wanted: Path | None, tell: Tell) -> Self:
        """The wanted book, or else the default one, or else a new one."""
        problems = []
        for path in dict.fromkeys([wanted or default_path(), default_path()]):
            try:
                if create := path == default_path():
                    make_folder(path.parent)
                storage = cls.open(path, tell, create=create)
            except CppnError as error:
                problems.append(str(error))
            else:
                if problems:
                    tell(f"{problems[0]}. The default sketchbook is open instead.")
                return storage
        storage = cls(Sketchbook(), tell)
        storage._find_a_home(default_path().stem, ". ".join(problems))
        return storage

    def _find_a_home(self, name: str, problem: object) -> None:
        with suppress(CppnError):
            self.save_copy(unused_path(make_folder(default_path().parent), name, ".cppnbook"))
        if self.book.path is None:
            outcome = "New work is not being stored: save a copy of it elsewhere."
        elif isinstance(problem, DamagedSketchbook):
            outcome = f"It is left as it was. Rescued {self.book.summary()} into {self.book.path}."
        else:
            outcome = f"It is left as it was, and your work carries on in {self.book.path}."
        if self._tell:
            self._tell(f"{problem}. {outcome}")

    def _move_out(self, problem: SketchbookError, shown: Generation | None) -> None:
        old, path = self.book, self.book.path or default_path()
        try:
            if isinstance(problem, DamagedSketchbook):
                self.book = rescue(path) if old.path else Sketchbook()
            else:
                old.detach()
        except SketchbookError:
            self.book = Sketchbook()
        if self.book is not old:
            old.close()
        if shown:
            self.book.restore(shown)
        self._find_a_home(path.stem, problem)

    def save_copy(self, path: Path, *, overwrite: bool = False) -> None:
        """A book that has no file makes the copy its home."""
        self.book.save_copy(path, overwrite=overwrite)
        if self.book.path is None:
            self.book.move_to(path)

    def write(self, change: Callable[[Sketchbook], Result], shown: Generation | None) -> Result:
        """`shown` is the grid on screen, which is kept even if the file has lost it."""
        for _ in range(2 if self._tell else 0):  # a plain copy of a damaged file is damaged too
            try:
                return change(self.book)
            except SketchbookError as error:
                self._move_out(error, shown)
        return change(self.book)
