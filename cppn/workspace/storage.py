"""Stores the open sketchbook, by one rule. For one thread at a time.

What could not be stored is kept, is tried again at each step, at closing and at the next launch,
and ends up in the book that the user opened. Meanwhile its *keepers* hold it: a spare file in the
data folder or, if that fails too, a copy that the user saves elsewhere.
"""

import os
from collections.abc import Callable
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple, TypeVar

from cppn.errors import CppnError
from cppn.files import make_folder
from cppn.sketchbook import Sketchbook
from cppn.sketchbook.working_copy import WorkingCopy
from cppn.workspace.waiting import Note, keepers_of, spare_for

Result = TypeVar("Result")

LOCK_WAIT_SECONDS = 1.0  # far longer than another window's change takes


class Listener(NamedTuple):
    """Hears of trouble with storing, and of its end."""

    warn: Callable[[str], object]
    mended: Callable[[str], object]


def _disk_of(path: Path) -> int | None:
    with suppress(OSError):
        return path.resolve().parent.stat().st_dev
    return None


class Storage:
    def __init__(self, book: WorkingCopy, listener: Listener, *, create: bool = False) -> None:
        self.book, self._listener = book, listener
        self.problem: str | None = None
        """Why the book's file lacks some of the work, if it does."""
        self.is_unsaved = book.path is None
        """Whether there is work that no file holds."""
        self._is_closed = False
        self._keepers: list[Path] = []
        self._warning: str | None = None
        self._has_had_a_file = book.path is not None and os.path.lexists(book.path)
        # An unplugged drive can leave an empty folder in its place, which would hide a new file.
        self._disk = _disk_of(book.path) if book.path and (create or self._has_had_a_file) else None

    def gather(self, path: Path) -> bool:
        """Take in the work that waits for the book at `path`. Returns whether there was any."""
        found = False
        for keeper in keepers_of(path):
            try:
                self._take_in(keeper)
            except CppnError as error:
                self._listener.warn(f"{error}. It holds work that was meant for {path.name}.")
                if keeper.parent.is_dir() and not os.path.lexists(keeper):
                    Note(path, keeper).remove()
            else:
                found = True
                if path == self.book.path:
                    self._keepers.append(keeper)
        return found

    def _take_in(self, keeper: Path) -> None:
        with WorkingCopy.read(keeper, LOCK_WAIT_SECONDS) as kept:
            self.book.take_in(kept)

    def write(self, change: Callable[[Sketchbook], Result]) -> Result:
        result = change(self.book)
        self.store()
        return result

    def store(self) -> None:
        """Never fails: see `problem` and `is_unsaved` afterwards."""
        if (path := self.book.path) is None or self._is_closed:
            return
        was_waiting = bool(self.problem or self._keepers)
        try:
            mishap = self._store_in_book(path)
            self._release_keepers(path)
        except CppnError as error:
            if self.problem or not self.book.is_in(path):
                self._keep(path, error)
            return
        self.problem, self._warning, self.is_unsaved = None, None, False
        if mishap:
            self._listener.warn(f"{path} {mishap}.")
        elif was_waiting:
            self._listener.mended(f"All your work is now stored in {path}.")

    def _store_in_book(self, path: Path) -> str | None:
        """Returns what had befallen the file, if anything."""
        # A file that has gone is only made again for the sake of new work.
        can_make = self._disk is not None and self._disk == _disk_of(path)
        if can_make and not os.path.lexists(path) and not self.book.is_in(path):
            self.book.save_copy(path)
            was_lost, self._has_had_a_file = self._has_had_a_file, True
            return "was moved or deleted, so it has been written again, whole" if was_lost else None
        if self.book.store_in(path, 0 if self.problem else LOCK_WAIT_SECONDS):
            return "was replaced while it was open. All that the new file lacked has been put back"
        return None

    def _release_keepers(self, path: Path) -> None:
        for keeper in list(self._keepers):
            try:
                if os.path.lexists(keeper):
                    self._take_in(keeper)  # another window may have added to it
            except CppnError:
                self._keepers.remove(keeper)  # its note stays, for the next launch
                continue
            self.book.store_in(path, LOCK_WAIT_SECONDS)
            if keeper == spare_for(path):
                with suppress(OSError):
                    keeper.unlink()
            Note(path, keeper).remove()
            self._keepers.remove(keeper)

    def _store_in_keeper(self, path: Path, keeper: Path) -> bool:
        try:
            if keeper == spare_for(path) and not os.path.lexists(keeper):
                make_folder(keeper.parent)
                self.book.save_copy(keeper)
            else:
                self.book.store_in(keeper, LOCK_WAIT_SECONDS)
        except CppnError:
            return False
        if keeper not in self._keepers:
            self._keepers.append(keeper)
        return True

    def _keep(self, path: Path, error: CppnError) -> None:
        spare = spare_for(path)
        keepers = dict.fromkeys([*self._keepers, spare])
        holding = [keeper for keeper in keepers if self._store_in_keeper(path, keeper)]
        noted = [keeper for keeper in holding if Note(path, keeper).write()]
        self.problem, self.is_unsaved = str(error), not holding
        if spare in holding:
            outcome = "Your work is kept safe, and will go into the sketchbook as soon as it can"
        elif noted:
            outcome = f"Your work is kept in {noted[0]}, until the sketchbook can take it"
        elif holding:
            outcome = f"Your work is kept in {holding[0]}: open that file next time"
        else:
            outcome = "New work is not stored anywhere yet"
        if outcome != self._warning:
            self._warning = outcome
            self._listener.warn(f"{error}. {outcome}.")

    def save_copy(self, path: Path, *, overwrite: bool = False) -> None:
        """If no other file holds the work, the copy is kept up to date from now on."""
        self.book.save_copy(path, overwrite=overwrite)
        if self.book.path is None:
            self.book.path, self._disk, self._has_had_a_file = path, _disk_of(path), True
        elif self.is_unsaved and path.resolve() not in (self.book.path.resolve(), *self._keepers):
            self._keepers.append(path.resolve())
        self.store()

    def close(self) -> None:
        self.store()
        self._is_closed = True
        self.book.close()
