"""Reads and writes a sketchbook. Each change is one transaction, on disk when the call returns."""

import hashlib
import os
import sqlite3
import threading
import zlib
from collections.abc import Callable, Iterator, Sequence
from contextlib import closing, contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

import msgspec
import platformdirs

from cppn.errors import FormatError, GenomeError, OptionError, SketchbookError, WriteError
from cppn.evolution.options import Options
from cppn.files import PathLike, staged
from cppn.formats import genome_json
from cppn.model.genome import Genome, quoted
from cppn.sketchbook import packing, schema
from cppn.sketchbook.records import (
    THIS_GRID,
    Favourite,
    Generation,
    Picture,
    Ref,
    Settings,
    Step,
    TreeEntry,
)

_BUSY_SECONDS = 10
_DAMAGE = (zlib.error, msgspec.DecodeError, FormatError, GenomeError, OptionError, TypeError)
_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_IOERR: "the disk is full or failing",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_CORRUPT: "the file is damaged",
    sqlite3.SQLITE_NOTADB: "the file is damaged, or is not a sketchbook",
    sqlite3.SQLITE_BUSY: "another program is keeping it locked",
}


def default_path() -> Path:
    folder = os.environ.get("CPPN_DATA_DIR") or platformdirs.user_data_dir("cppn-studio", False)
    return Path(folder, "Sketchbook.cppnbook")


def _cause(error: sqlite3.Error) -> str:
    code = getattr(error, "sqlite_errorcode", 0) & 0xFF
    return _CAUSES.get(code, f"the file is damaged ({error})")


def _connect(uri: str) -> sqlite3.Connection:
    connection = sqlite3.connect(
        uri, _BUSY_SECONDS, isolation_level=None, check_same_thread=False, uri=True
    )
    connection.execute("PRAGMA trusted_schema = OFF")
    return connection


class Sketchbook:
    """Any thread may call any method, and several programs may have one file open at once."""

    def __init__(self, path: PathLike | None = None, *, read_only: bool = False) -> None:
        """Open the file, creating it if need be. With no path, the book lives in memory."""
        self.path = None if path is None else Path(path)
        self._lock = threading.RLock()
        self._db = _connect(":memory:")
        self._file: os.stat_result | None = None
        try:
            with self._guard():
                if self.path is not None:
                    self._open(self.path, read_only)
                if schema.version_of(self._db) < len(schema.MIGRATIONS):
                    if read_only:
                        self.detach()
                    with self._transaction():
                        schema.migrate(self._db)
                if not read_only:
                    self.current()  # meet any damage before anything is written
        except BaseException:
            self.close()
            raise

    def _open(self, path: Path, read_only: bool) -> None:
        if path.is_dir() or (read_only and not path.exists()):
            raise SketchbookError("it is a folder" if path.is_dir() else "there is no such file")
        if path.exists() and 0 < path.stat().st_size < 512:  # SQLite would take it for empty
            raise SketchbookError(_CAUSES[sqlite3.SQLITE_NOTADB])
        options = "rwc"
        if read_only:
            # With no log beside it the file is whole, and may be read without making one.
            options = "ro" if os.path.lexists(f"{path.resolve()}-wal") else "ro&immutable=1"
            if options != "ro" and os.access(path.resolve().parent, os.W_OK):
                options = (
                    "rw"  # unlike `ro`, this tidies its log away; unlike `immutable`, it locks
                )
        self._db.close()
        self._db = _connect(f"{path.resolve().as_uri()}?mode={options}")
        schema.version_of(self._db)
        if read_only:
            self._db.execute("PRAGMA query_only = ON")
        else:
            self._db.execute("PRAGMA journal_mode = WAL")
            # Each change goes on into the file itself, so a copy made while it is open is whole.
            self._db.execute("PRAGMA wal_autocheckpoint = 1")
            self._db.execute("PRAGMA synchronous = NORMAL")
            self._file = path.stat()

    def _has_moved(self) -> bool:
        """SQLite would go on writing to a log beside the old name, which nothing would read."""
        if self.path is None or self._file is None:
            return False
        return not (self.path.exists() and os.path.samestat(self._file, self.path.stat()))

    def close(self) -> None:
        with self._lock:
            with suppress(sqlite3.Error, OSError):
                if self._has_moved():  # SQLite skips this for a file that has moved
                    self._db.execute("PRAGMA wal_checkpoint(TRUNCATE)")
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Holds the lock, and words any failure for the user."""
        prefix = f"{self.path or 'the unsaved sketchbook'}: "
        with self._lock:
            try:
                yield
            except SketchbookError as error:
                raise SketchbookError(prefix + str(error).removeprefix(prefix)) from None
            except sqlite3.Error as error:
                raise SketchbookError(prefix + _cause(error)) from error
            except OSError as error:
                raise SketchbookError(prefix + str(error.strerror)) from error
            except _DAMAGE as error:
                raise SketchbookError(f"{prefix}the file is damaged ({error})") from error

    @contextmanager
    def _transaction(self) -> Iterator[None]:
        with self._guard():
            if self._has_moved():
                raise SketchbookError("the file has been moved, replaced or deleted")
            self._db.execute("BEGIN IMMEDIATE")
            with self._db:
                yield

    def _row(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        if row is None:
            raise SketchbookError("it does not hold that picture")
        return row

    def _state(self, key: str) -> Any:
        return self._row("SELECT (SELECT value FROM state WHERE key = ?)", key)[0]

    def _set_state(self, key: str, value: object) -> None:
        self._db.execute("REPLACE INTO state VALUES (?, ?)", (key, value))

    # Generations.

    def __len__(self) -> int:
        with self._guard():
            return int(self._row("SELECT count(*) FROM generation")[0])

    def __bool__(self) -> bool:
        return True

    def add(self, step: Step) -> Generation:
        """Store a grid, and make it the current one."""
        roles = [picture.role for picture in step.pictures]
        cover = step.picks[0] if step.picks else min(roles.count("parent"), len(roles) - 1)
        with self._transaction():
            (new,) = self._row(
                "INSERT INTO generation (parent, number, action, picks, cover) "
                "VALUES (?, ?, ?, ?, ?) RETURNING id",
                *(step.parent, step.number, step.action, _json(step.picks), cover),
            )
            pictures = tuple(_placed(picture, new) for picture in step.pictures)
            self._db.execute("INSERT INTO grid VALUES (?, ?)", (new, packing.pack_grid(pictures)))
            self._db.execute("UPDATE generation SET redo = ? WHERE id = ?", (new, step.parent))
            self._set_state("current", new)
        return replace(Generation(**vars(step) | {"id": new}), pictures=pictures)

    def generation(self, id: int) -> Generation:
        with self._guard():
            parent, number, action, picks, blob = self._row(
                "SELECT parent, number, action, picks, pictures "
                "FROM generation JOIN grid USING (id) WHERE id = ?",
                id,
            )
            pictures = packing.unpack_grid(blob)
            places = msgspec.json.decode(picks, type=list[int])
        picks = tuple(place for place in places if 0 <= place < len(pictures))
        return Generation(
            id=id, parent=parent, number=number, action=action, pictures=pictures, picks=picks
        )

    def current(self) -> Generation | None:
        """The grid that was last on screen."""
        with self._guard():
            return None if (id := self._state("current")) is None else self.generation(id)

    def go_to(self, id: int) -> Generation:
        """Make an old grid the current one. Redo from its parent will lead back to it."""
        generation = self.generation(id)
        with self._transaction():
            self._set_state("current", id)
            self._db.execute("UPDATE generation SET redo = ? WHERE id = ?", (id, generation.parent))
        return generation

    def redo_target(self, id: int) -> int | None:
        """The child of this generation that was visited last."""
        with self._guard():
            target: int | None = self._row("SELECT redo FROM generation WHERE id = ?", id)[0]
        return target

    def set_picks(self, id: int, picks: Sequence[int]) -> None:
        with self._transaction():
            self._db.execute(
                "UPDATE generation SET picks = ?, cover = coalesce(?, cover) WHERE id = ?",
                (_json(picks), picks[0] if picks else None, id),
            )

    def tree(self) -> list[TreeEntry]:
        """Every generation, parents before their children."""
        with self._guard():
            rows = self._db.execute(
                "SELECT id, parent, number, action, cover FROM generation ORDER BY id"
            )
            return list(map(TreeEntry._make, rows))

    def picture(self, ref: Ref) -> Picture:
        with self._guard():
            (blob,) = self._row("SELECT pictures FROM grid WHERE id = ?", ref.generation)
            found = packing.unpack_pictures(blob, slice(ref.place, ref.place + 1))
            if not found:
                raise SketchbookError("it does not hold that picture")
        return found[0]

    def ancestry(self, ref: Ref) -> list[Genome]:
        """The line of first parents that leads to a picture, oldest first."""
        line = [self.picture(ref)]
        while line[-1].parents and line[-1].parents[0] < ref:
            ref = line[-1].parents[0]
            line.append(self.picture(ref))
        return [picture.genome for picture in reversed(line)]

    # Favourites.

    def star(
        self, genome: Genome, name: str = "", source: Ref | None = None, aspect: float = 1.0
    ) -> int:
        """Add a favourite, or bring back a removed one with its name. Returns its id."""
        digest = hashlib.sha256(genome_json.encode(genome)).digest()
        with self._transaction():
            (id,) = self._row(
                "INSERT INTO favourite (digest, name, genome, aspect, generation, place) "
                "VALUES (?, ?, ?, ?, ?, ?) ON CONFLICT (digest) "
                "DO UPDATE SET removed = 0, aspect = excluded.aspect RETURNING id",
                *(digest, name, packing.pack_genome(genome), aspect, *(source or (None, None))),
            )
            self._db.execute(
                "UPDATE favourite SET name = coalesce(nullif(?, ''), nullif(name, ''), "
                "'Picture ' || id) WHERE id = ?",
                (name, id),
            )
        return int(id)

    def rename(self, id: int, name: str) -> None:
        with self._transaction():
            self._db.execute("UPDATE favourite SET name = ? WHERE id = ?", (name, id))

    def set_removed(self, ids: Sequence[int], removed: bool = True) -> None:
        """Removing only hides, so it can be undone."""
        with self._transaction():
            changes = [(removed, id) for id in ids]
            self._db.executemany("UPDATE favourite SET removed = ? WHERE id = ?", changes)

    def favourites(self, on_damage: Callable[[str], object] | None = None) -> list[Favourite]:
        """Newest first. With `on_damage`, one that cannot be read is reported and passed over."""
        found = []
        with self._guard():
            for id, name, blob, aspect, generation, place in self._db.execute(
                "SELECT id, name, genome, aspect, generation, place FROM favourite "
                "WHERE NOT removed ORDER BY id DESC"
            ):
                try:
                    source = generation and Ref(generation, place)
                    genome, shape = packing.unpack_genome(blob), Options(aspect=aspect).aspect
                    found.append(Favourite(id, str(name), genome, source, shape))
                except _DAMAGE:
                    if on_damage is None:
                        raise
                    on_damage(f"{self.path}: the favourite {quoted(str(name))} is damaged")
        return found

    # Settings and copies.

    def settings(self) -> Settings:
        with self._guard():
            return msgspec.json.decode(self._state("settings") or "{}", type=Settings)

    def set_settings(self, settings: Settings) -> None:
        with self._transaction():
            self._set_state("settings", _json(settings))

    def save_copy(self, path: PathLike, *, overwrite: bool = False) -> None:
        if os.path.lexists(f"{Path(path).resolve()}-wal"):
            # A stale log would be replayed into the copy, and ruin it.
            raise WriteError(f"{path} is a sketchbook that is in use: choose another name")
        with staged(path, overwrite=overwrite) as spare, self._lock:
            try:
                with closing(sqlite3.connect(spare)) as copy:
                    copy.execute("PRAGMA journal_mode = OFF")
                    self._db.backup(copy)
            except sqlite3.Error as error:
                raise WriteError(f"cannot write {path}: {_cause(error)}") from error

    def detach(self) -> None:
        """Carry on in memory, with all that the file holds, and never touch the file again."""
        with self._guard():
            memory = _connect(":memory:")
            self._db.backup(memory)
            self.close()
            self._db, self.path = memory, None


def _placed(picture: Picture, id: int) -> Picture:
    parents = (
        Ref(id, ref.place) if ref.generation == THIS_GRID else ref for ref in picture.parents
    )
    return picture._replace(parents=tuple(parents))


def _json(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()
