"""Opens a sketchbook's file so that, at rest, that one file is the whole book.

It uses SQLite's rollback journal, which exists only during a change. Release 0.1 used a write-ahead
log. A crash can leave either kind of log behind, and SQLite replays it into whatever file then has
the book's name, even a backup that has since been put there. So a log is tried on a copy first.
"""

import os
import shutil
import sqlite3
import tempfile
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from functools import partial
from pathlib import Path, PurePath

from cppn.errors import DamagedSketchbook, FormatError, SketchbookError
from cppn.files.opening import database_lock, first_bytes, is_open_database, open_databases
from cppn.sketchbook import packing, schema

DAMAGED = "the file is damaged"
READ_ONLY = "the file or its folder is read-only"
BUSY_SECONDS = 10.0
FAILURES = (sqlite3.Error, UnicodeDecodeError)
"""What a query raises. The second is for an error that quotes a damaged table's name."""
_SMALLEST_FILE = 512  # SQLite would take a shorter one for empty, and overwrite it
_LOG_ENDINGS = ("-journal", "-wal")
_JOURNAL_MODE_BYTE, _WRITE_AHEAD = 18, 2
_DAMAGE = {
    sqlite3.SQLITE_CORRUPT: DAMAGED,
    sqlite3.SQLITE_NOTADB: f"{DAMAGED}, or is not a sketchbook",
}
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: READ_ONLY,
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_BUSY: "another program is keeping it locked",
}


class Connection(sqlite3.Connection):
    def close(self) -> None:
        with database_lock:
            super().close()
            open_databases.pop(self, None)


def _code_of(error: sqlite3.Error) -> int:
    return int(getattr(error, "sqlite_errorcode", 0) & 0xFF)


def explained(error: sqlite3.Error) -> SketchbookError:
    code = _code_of(error)
    if code in _DAMAGE:
        return DamagedSketchbook(_DAMAGE[code])
    return SketchbookError(_CAUSES.get(code, str(error).rstrip(".").lower()))


@contextmanager
def explaining(name: object) -> Iterator[None]:
    """Words any failure for the user."""
    prefix = f"{name}: "
    try:
        yield
    except (SketchbookError, sqlite3.Error) as error:
        cause = explained(error) if isinstance(error, sqlite3.Error) else error
        raise type(cause)(prefix + str(cause).removeprefix(prefix)) from error
    except OSError as error:
        raise SketchbookError(prefix + str(error.strerror or error)) from error
    except (UnicodeDecodeError, OverflowError) as error:
        raise DamagedSketchbook(prefix + DAMAGED) from error
    except packing.DAMAGE as error:
        raise DamagedSketchbook(f"{prefix}{DAMAGED} ({error})") from error


@contextmanager
def transaction(connection: Connection) -> Iterator[None]:
    with connection:
        connection.execute("BEGIN IMMEDIATE")
        yield


def address(path: PurePath) -> str:
    """SQLite refuses a host in a URI, so a Windows share goes in the path: file:////nas/art."""
    uri = path.as_uri()
    return uri if uri.startswith("file:///") else uri.replace("file://", "file:////", 1)


def connect(
    path: Path | None = None, how: str = "mode=rwc", wait: float = BUSY_SECONDS
) -> Connection:
    """With no path, to a new database in memory."""
    with database_lock:
        connection = sqlite3.connect(
            f"{address(path.resolve())}?{how}" if path else ":memory:",
            timeout=wait,
            isolation_level=None,
            check_same_thread=False,
            factory=Connection,
            uri=True,
        )
        if path:
            open_databases[connection] = path.stat()
    connection.text_factory = partial(str, errors="replace")  # a damaged name hides nothing else
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


def connect_without_log(path: Path) -> Connection:
    """Reads the file alone, and writes nothing in it or beside it."""
    return connect(path, "mode=ro&immutable=1")


def _back_up(source: Connection, copy: Connection) -> None:
    with source:
        # Left to take the lock itself, a backup would wait for it for ever.
        source.execute("BEGIN")
        source.execute("SELECT count(*) FROM sqlite_master").fetchall()
        source.backup(copy)


def in_memory(source: Connection) -> Connection:
    copy = connect()
    _back_up(source, copy)
    return copy


def write_copy(source: Connection, path: Path) -> None:
    with closing(connect(path)) as copy:
        copy.execute("PRAGMA journal_mode = OFF")
        _back_up(source, copy)
    with closing(connect(path)) as copy:  # a copy of release 0.1's book takes its mode too
        copy.execute("PRAGMA journal_mode = DELETE")


def logs_of(path: Path) -> list[Path]:
    beside = (Path(f"{path.resolve()}{ending}") for ending in _LOG_ENDINGS)
    return [log for log in beside if log.exists()]


def remove_logs(path: Path) -> None:
    for ending in (*_LOG_ENDINGS, "-shm"):
        Path(f"{path.resolve()}{ending}").unlink(missing_ok=True)


@contextmanager
def replayed(path: Path) -> Iterator[Connection]:
    """A copy of the book as its logs would leave it."""
    with tempfile.TemporaryDirectory() as folder:
        for file in (path.resolve(), *logs_of(path)):
            with database_lock, suppress(FileNotFoundError):  # a live writer's log comes and goes
                shutil.copyfile(file, Path(folder, file.name))
        with closing(connect(Path(folder, path.resolve().name))) as copy:
            yield copy


def _is_whole(connection: Connection) -> bool:
    try:
        schema.version_of(connection)
        sound = connection.execute("PRAGMA integrity_check(1)").fetchall() == [("ok",)]
        return sound and schema.is_consistent(connection)
    except UnicodeDecodeError:
        return False
    except sqlite3.DatabaseError as error:
        if isinstance(explained(error), DamagedSketchbook):
            return False
        raise


def require_whole(connection: Connection) -> None:
    if not _is_whole(connection):
        raise DamagedSketchbook(DAMAGED)


def _changes(path: Path) -> list[tuple[int, int]]:
    files = (path, *logs_of(path))
    with suppress(FileNotFoundError):
        return [(found.st_size, found.st_mtime_ns) for found in map(Path.stat, files)]
    return []


def _checked(path: Path, *, writing: bool, write_ahead: bool) -> Connection | None:
    """Settle a book that has a log, or may get one. A reader is given a copy in memory."""
    if logs_of(path):
        before = _changes(path)
        with replayed(path) as copy:
            if _is_whole(copy):
                return None if writing else in_memory(copy)
        if _changes(path) != before:
            return None  # another program is writing, so the log is its own
    elif not write_ahead:
        return None
    with closing(connect_without_log(path)) as alone:
        require_whole(alone)
        if not writing:
            return in_memory(alone)
    remove_logs(path)  # they belong to a file that this one has replaced
    return None


def _unlock_logs(path: Path) -> None:
    """Release 0.1 left read-only logs beside a read-only book, which then kept it so."""
    for ending in ("-wal", "-shm"):
        with suppress(OSError):
            shutil.copymode(path, f"{path.resolve()}{ending}")


def can_write(path: Path) -> bool:
    return all(os.access(each, os.W_OK) for each in (path, path.resolve().parent))


def open_file(path: Path, *, writing: bool, wait: float = BUSY_SECONDS) -> Connection:
    if path.is_dir() or not (writing or path.exists()):
        raise SketchbookError("it is a folder" if path.is_dir() else "there is no such file")
    with database_lock:
        if path.exists() and path.stat().st_size and not is_open_database(path):
            try:
                start = first_bytes(path, _SMALLEST_FILE)
            except FormatError as error:  # it may be whole, though it cannot be read now
                raise SketchbookError(str(error)) from error
            if len(start) < _SMALLEST_FILE:
                raise DamagedSketchbook(_DAMAGE[sqlite3.SQLITE_NOTADB])
            write_ahead = start[_JOURNAL_MODE_BYTE] == _WRITE_AHEAD
            if copy := _checked(path, writing=writing, write_ahead=write_ahead):
                return copy
            if writing:
                _unlock_logs(path)
        return connect(path, "mode=rwc" if writing else "mode=ro", wait)


def read_whole(path: Path, wait: float) -> Connection:
    """A copy in memory, even of a file that another program keeps locked. It writes nothing."""
    try:
        with closing(open_file(path, writing=False, wait=wait)) as source:
            return in_memory(source)
    except sqlite3.OperationalError as error:
        if _code_of(error) != sqlite3.SQLITE_BUSY:
            raise
        before = _changes(path)
        with replayed(path) if logs_of(path) else closing(connect_without_log(path)) as source:
            copy = in_memory(source)
        if _changes(path) != before:  # so the copy may hold half of a change
            copy.close()
            raise
        return copy
