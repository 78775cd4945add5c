"""The open sketchbook, and the queue of commands that read and change it."""

import logging
from collections.abc import Callable
from pathlib import Path
from typing import TypeVar

from psygnal import Signal

from cppn.errors import Cancelled, CppnError, SketchbookError
from cppn.sketchbook import Sketchbook
from cppn.workspace.books import open_book
from cppn.workspace.running import Command, CommandQueue, Runner
from cppn.workspace.storage import Listener

Result = TypeVar("Result")

_log = logging.getLogger(__name__)


class Session:
    """The part of a `Workspace` that knows nothing of grids."""

    book_changed = Signal()
    """Its file, or the way it is stored, has changed, whether or not it is another book."""
    problem = Signal(str)
    storage_problem = Signal(str)
    storage_mended = Signal(str)
    """Work that had to wait is now in the book."""

    def __init__(self, runner: Runner | None) -> None:
        self._commands = CommandQueue(runner, self._report)
        self._has_runner = runner is not None
        self._listener = Listener(self._warn, self._mended)
        self._storage = open_book(None, self._listener)

    @property
    def book(self) -> Sketchbook:
        return self._storage.book

    @property
    def is_busy(self) -> bool:
        return bool(self._commands)

    @property
    def is_unsaved(self) -> bool:
        """Whether there is work that no file holds."""
        return self._storage.is_unsaved

    def _report(self, error: Exception) -> None:
        if not isinstance(error, CppnError):
            raise error
        if not isinstance(error, Cancelled):
            self.problem.emit(str(error))

    def _tell(self, emit: Callable[[str], object], text: str) -> None:
        """For any thread. With no window to show it, it is logged, which prints it."""
        if not self._has_runner:
            _log.warning("%s", text)
        self._commands.post(self.book_changed.emit)
        self._commands.post(lambda: emit(text))

    def _warn(self, text: str) -> None:
        self._tell(self.storage_problem.emit, text)

    def _mended(self, text: str) -> None:
        self._tell(self.storage_mended.emit, text)

    def _write(self, change: Callable[[Sketchbook], Result]) -> Callable[[], Result]:
        storage = self._storage
        return lambda: storage.write(change)

    def _in_this_book(self, command: Command) -> Command:
        """A command that holds ids must not run if another book is opened before its turn."""
        storage = self._storage

        def checked() -> Command:
            if storage is self._storage:
                yield from command

        return checked()

    def ask(
        self, question: Callable[[Sketchbook], Result], answer: Callable[[Result], object]
    ) -> None:
        """Read the book that is open once all changes so far are made."""

        def command() -> Command:
            book = self.book
            found = yield lambda: question(book)
            self._commands.post(lambda: answer(found))

        self._commands.add(command())

    def store_again(self, then: Callable[[], object]) -> None:
        """Try to store whatever waits, once all changes so far are made."""
        self.ask(lambda _: self._storage.store(), lambda _: then())

    def save_copy(self, path: Path, overwrite: bool, done: Callable[[], object]) -> None:
        def command() -> Command:
            storage = self._storage
            yield lambda: storage.save_copy(path, overwrite=overwrite)
            self.book_changed.emit()
            self._commands.post(done)  # outside the command, since it may close the window

        self._commands.add(command())

    def close(self) -> None:
        """Call once it is no longer busy. With no runner, it raises if work is lost."""
        storage = self._storage
        storage.close()
        if storage.problem and storage.is_unsaved and not self._has_runner:
            raise SketchbookError(f"{storage.problem}. The latest grids could not be stored")
