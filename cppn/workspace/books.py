"""Opens a sketchbook together with any work that waits for it, whatever state its file is in."""

import os
from contextlib import suppress
from pathlib import Path

from cppn.errors import CppnError, DamagedSketchbook, SketchbookError
from cppn.files import make_folder, unused_path
from cppn.sketchbook import database, default_path, rescue
from cppn.sketchbook.working_copy import WorkingCopy
from cppn.workspace.storage import LOCK_WAIT_SECONDS, Listener, Storage
from cppn.workspace.waiting import keepers_of, notes, rescue_for, spare_for


def _has_contents(path: Path) -> bool:
    with database.explaining(path):
        return path.is_dir() or (path.exists() and path.stat().st_size > 0)


def _load(path: Path, listener: Listener, *, create: bool) -> Storage:
    has_contents = _has_contents(path)
    book = WorkingCopy.read(path, LOCK_WAIT_SECONDS) if has_contents else WorkingCopy(path)
    storage = Storage(book, listener, create=create)
    if not (storage.gather(path) or has_contents or create):
        book.close()
        raise SketchbookError(f"{path}: the file is {'empty' if path.exists() else 'missing'}")
    return storage


def _rescue(path: Path, damage: DamagedSketchbook, listener: Listener) -> Storage:
    """Into the same new book each time, so that work on it is never split."""
    try:
        rescued = rescue(path)
    except SketchbookError:
        if not keepers_of(path):
            raise damage from None
        rescued = WorkingCopy()
    with rescued:
        home = rescue_for(path)
        with suppress(CppnError):
            make_folder(home.parent)
        storage = _load(home, listener, create=True)
        storage.gather(path)
        storage.book.take_in(rescued)
    listener.warn(f"{damage}. It is left as it was. Rescued {storage.book.summary()} into {home}.")
    return storage


def _open(path: Path, listener: Listener, *, create: bool, rescuing: bool) -> Storage:
    try:
        storage = _load(path, listener, create=create)
    except DamagedSketchbook as damage:
        if not rescuing:
            raise
        storage = _rescue(path, damage, listener)
    storage.store()
    return storage


def open_book(
    path: Path | None, listener: Listener, *, create: bool = False, rescuing: bool = True
) -> Storage:
    """With no path, a book that lives in memory."""
    if path is None:
        return Storage(WorkingCopy(), listener)
    if create and not os.path.lexists(path):
        with WorkingCopy() as empty:  # a place that will not do is refused before any work is done
            try:
                empty.save_copy(path)
            except CppnError as error:
                if not (os.path.lexists(path) or keepers_of(path)):
                    raise SketchbookError(str(error)) from error
    return _open(path, listener, create=create, rescuing=rescuing)


def _deliver(path: Path, listener: Listener) -> None:
    """Store the work that waits for a book that the user is not opening."""
    if database.can_write(path):
        with suppress(CppnError):
            unwarned = listener._replace(warn=lambda _: None)
            _open(path, unwarned, create=False, rescuing=False).book.close()
    # A full disk also keeps the window from remembering which book was open last.
    for copy in set(keepers_of(path)) - {spare_for(path)}:
        if os.path.lexists(copy):
            listener.warn(f"Your latest work on {path} is waiting in {copy}.")


def open_any(wanted: Path | None, listener: Listener) -> Storage:
    """The wanted book, or else the default one, or else a new one."""
    default, problems = default_path(), list[str]()
    with suppress(CppnError):
        make_folder(default.parent)
    for path in {note.book for note in notes()} - {(wanted or default).resolve()}:
        _deliver(path, listener)
    for path in dict.fromkeys([wanted or default, default]):
        try:
            storage = _open(path, listener, create=path == default, rescuing=True)
        except CppnError as error:
            problems.append(str(error))
        else:
            outcome = "The default sketchbook is open instead"
            break
    else:
        path = unused_path(default.parent, default.stem, default.suffix)
        storage = Storage(WorkingCopy(path), listener, create=True)
        outcome = f"It is left as it was, and your work goes into {path}"
    if problems:
        listener.warn(f"{'. '.join(problems)}. {outcome}.")
    return storage
