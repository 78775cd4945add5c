"""Reads and writes a sketchbook. Each change is one transaction, on disk when the call returns."""

import os
import sqlite3
import threading
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from dataclasses import replace
from pathlib import Path
from typing import Any, Self

from cppn.errors import SketchbookError, WriteError, quoted
from cppn.files import PathLike, data_folder, staged
from cppn.files.opening import is_open_database
from cppn.formats import genome_json
from cppn.model.genome import Genome
from cppn.sketchbook import database, packing, schema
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


def default_path() -> Path:
    return data_folder() / "Sketchbook.cppnbook"


class Sketchbook:
    """Any thread may call any method, and several programs may have one file open at once."""

    def __init__(self, path: PathLike | None = None, *, read_only: bool = False) -> None:
        """Open the file, creating it if need be. With no path, the book lives in memory."""
        self.path = None if path is None else Path(path)
        self._lock = threading.RLock()
        self._db = database.connect()
        self._file: os.stat_result | None = None
        try:
            with self._guard():
                if self.path is None:
                    schema.migrate(self._db)
                else:
                    self._open(self.path, read_only)
        except BaseException:
            self.close()
            raise

    @classmethod
    def holding(cls, memory: database.Connection) -> Self:
        """A book with no file, made of this database."""
        book = cls()
        schema.migrate(memory)
        book._replace_database(memory)
        return book

    def _open(self, path: Path, read_only: bool) -> None:
        writing = not read_only and (not path.exists() or database.can_write(path))
        self._replace_database(database.open_file(path, writing=writing))
        version = schema.version_of(self._db)
        if writing:
            if version and (current := self._state("current")) is not None:
                # Meet any damage before anything is written.
                packing.unpack_grid(self._row("SELECT pictures FROM grid WHERE id = ?", current)[0])
            self._db.execute("PRAGMA journal_mode = DELETE")
            self._file = path.stat()
        if version < len(schema.MIGRATIONS):
            if not writing:
                self._replace_database(database.in_memory(self._db))
            with database.transaction(self._db):
                schema.migrate(self._db)
        self._db.execute(f"PRAGMA query_only = {not writing}")

    def _replace_database(self, connection: database.Connection) -> None:
        self._db.close()
        self._db, self._file = connection, None

    def _has_moved(self) -> bool:
        if self.path is None or self._file is None:
            return False
        return not (self.path.exists() and os.path.samestat(self._file, self.path.stat()))

    def close(self) -> None:
        with self._lock:
            self._db.close()

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    @contextmanager
    def _guard(self) -> Iterator[None]:
        """Holds the lock, and words any failure for the user."""
        with self._lock, database.explaining(self.path or "the unsaved sketchbook"):
            yield

    @contextmanager
    def _transaction(self) -> Iterator[int]:
        """Gives the stamp for what it changes."""
        with self._guard():
            if self._has_moved():
                raise SketchbookError("the file has been moved, replaced or deleted")
            with database.transaction(self._db):
                yield schema.revise(self._db)

    def _row(self, query: str, *values: object) -> Any:
        row = self._db.execute(query, values).fetchone()
        if row is None:
            raise SketchbookError("it does not hold that picture")
        return row

    def _holds(self, id: int) -> bool:
        with self._guard():
            return bool(self._row("SELECT count(*) FROM generation WHERE id = ?", id)[0])

    def _state(self, key: str) -> Any:
        return self._row("SELECT (SELECT value FROM state WHERE key = ?)", key)[0]

    def summary(self) -> str:
        """Such as "1 favourite and 15 grids"."""
        counts = {"favourite": len(self.favourites()), "grid": len(self)}
        return " and ".join(
            f"1 {name}" if count == 1 else f"{count:,} {name}s" for name, count in counts.items()
        )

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
        with self._transaction() as stamp:
            if step.parent is not None and not self._holds(step.parent):
                raise SketchbookError("it does not hold the grid that this one came from")
            (id,) = self._row("SELECT coalesce(max(id), 0) + 1 FROM generation")
            pictures = tuple(_placed(picture, id) for picture in step.pictures)
            blob, picks = packing.pack_grid(pictures), packing.pack_value(step.picks)
            uid = packing.uid(id, blob)
            self._db.execute(
                "INSERT INTO generation (id, uid, parent, number, action, picks, cover, changed) "
                "VALUES (?, ?, ?, ?, ?, ?, ?, ?)",
                (id, uid, step.parent, step.number, step.action, picks, cover, stamp),
            )
            options = step.options and packing.pack_value(step.options)
            self._db.execute("INSERT INTO grid VALUES (?, ?, ?)", (id, blob, options))
            self._visit(id, step.parent, stamp)
        return replace(Generation(**vars(step) | {"id": id}), pictures=pictures)

    def _visit(self, id: int, parent: int | None, stamp: int) -> None:
        schema.set_state(self._db, "current", id, stamp)
        self._db.execute(
            "UPDATE generation SET redo = ?, changed = ? WHERE id = ?", (id, stamp, parent)
        )

    def generation(self, id: int) -> Generation:
        with self._guard():
            parent, number, action, picks, blob, aspect, options = self._row(
                "SELECT parent, CAST(number AS INTEGER), action, picks, pictures, old_aspect, "
                "options FROM generation JOIN grid USING (id) WHERE id = ?",
                id,
            )
            pictures = packing.unpack_grid(blob, aspect)
            return Generation(
                id=id,
                parent=parent,
                number=number,
                action=action,
                pictures=pictures,
                picks=tuple(at for at in packing.unpack_picks(picks) if 0 <= at < len(pictures)),
                options=packing.unpack_options(options),
            )

    def current(self) -> Generation | None:
        """The grid that was last on screen."""
        with self._guard():
            return None if (id := self._state("current")) is None else self.generation(id)

    def go_to(self, id: int) -> Generation:
        """Make an old grid the current one. Redo from its parent will lead back to it."""
        generation = self.generation(id)
        with self._transaction() as stamp:
            self._visit(id, generation.parent, stamp)
        return generation

    def redo_target(self, id: int) -> int | None:
        """The child of this generation that was visited last."""
        with self._guard():
            target: int | None = self._row("SELECT redo FROM generation WHERE id = ?", id)[0]
        return target

    def set_picks(self, id: int, picks: Sequence[int]) -> None:
        with self._transaction() as stamp:
            self._db.execute(
                "UPDATE generation SET picks = ?, cover = coalesce(?, cover), changed = ? "
                "WHERE id = ?",
                (packing.pack_value(picks), picks[0] if picks else None, stamp, id),
            )

    def name_generation(self, id: int, name: str) -> None:
        with self._transaction() as stamp:
            self._db.execute(
                "UPDATE generation SET name = ?, named = ? WHERE id = ?", (name, stamp, id)
            )

    def tree(self) -> list[TreeEntry]:
        """Every generation, parents before their children."""
        with self._guard():
            rows = self._db.execute(
                "SELECT id, parent, CAST(number AS INTEGER), action, CAST(cover AS INTEGER), "
                "CAST(created AS TEXT), CAST(name AS TEXT) FROM generation ORDER BY id"
            )
            return list(map(TreeEntry._make, rows))

    def picture(self, ref: Ref) -> Picture:
        with self._guard():
            blob, aspect = self._row(
                "SELECT pictures, old_aspect FROM generation JOIN grid USING (id) WHERE id = ?",
                ref.generation,
            )
            found = packing.unpack_pictures(blob, slice(ref.place, ref.place + 1), aspect)
            if not found:
                raise SketchbookError("it does not hold that picture")
        return found[0]

    def ancestry(self, ref: Ref) -> list[Genome]:
        """The line of first parents that leads to a picture, oldest first."""
        line = [self.picture(ref)]
        while line[-1].parents and line[-1].parents[0] < ref:
            ref = line[-1].parents[0]
            if not self._holds(ref.generation):
                break  # a rescued book has gaps
            line.append(self.picture(ref))
        return [picture.genome for picture in reversed(line)]

    # Favourites.

    def star(self, genome: Genome, name: str = "", source: Ref | None = None) -> int:
        """Add a favourite, or bring back a removed one with its name. Returns its id."""
        digest, (generation, place) = genome_json.digest(genome), source or (None, None)
        with self._transaction() as stamp:
            self._db.execute(
                "INSERT INTO favourite (digest, name, genome, generation, place, changed) "
                "VALUES (?, '', ?, ?, ?, ?) "
                "ON CONFLICT (digest) DO UPDATE SET removed = 0, changed = excluded.changed",
                (digest, packing.pack_genome(genome), generation, place, stamp),
            )
            id, old_name = self._row("SELECT id, name FROM favourite WHERE digest = ?", digest)
            if name:
                self._rename(id, name, stamp)
            elif not old_name:
                self._rename(id, f"Picture {id}", 0)  # it yields to any name that a user gives
        return int(id)

    def _rename(self, id: int, name: str, stamp: int) -> None:
        self._db.execute(
            "UPDATE favourite SET name = ?, named = max(named, ?) WHERE id = ?", (name, stamp, id)
        )

    def rename(self, id: int, name: str) -> None:
        with self._transaction() as stamp:
            self._rename(id, name, stamp)

    def set_removed(self, ids: Sequence[int], removed: bool = True) -> None:
        """Removing only hides, so it can be undone."""
        with self._transaction() as stamp:
            self._db.executemany(
                "UPDATE favourite SET removed = ?, changed = ? WHERE id = ?",
                [(removed, stamp, id) for id in ids],
            )

    def favourites(
        self, on_damage: Callable[[str], object] | None = None, ids: Sequence[int] | None = None
    ) -> list[Favourite]:
        """Newest first. With `on_damage`, one that cannot be read is reported and passed over."""
        found = []
        with self._guard():
            if ids is None:
                ids = [id for (id,) in self._db.execute("SELECT id FROM favourite")]
            query = (
                "SELECT id, name, digest, genome, CAST(generation AS INTEGER), "
                "CAST(coalesce(place, 0) AS INTEGER) FROM favourite WHERE id = ? AND NOT removed"
            )
            newest_first = sorted(set(ids), reverse=True)
            rows = (row for id in newest_first for row in self._db.execute(query, (id,)))
            for id, name, digest, blob, generation, place in rows:
                try:
                    source = generation and Ref(generation, place)
                    found.append(
                        Favourite(id, str(name), source, digest, packing.genome_text(blob))
                    )
                except packing.DAMAGE:
                    if on_damage is None:
                        raise
                    on_damage(f"{self.path}: the favourite {quoted(str(name))} is damaged")
        return found

    # Settings and copies.

    def settings(self) -> Settings:
        with self._guard():
            return packing.unpack_settings(self._state("settings"))

    def set_settings(self, settings: Settings) -> None:
        with self._transaction() as stamp:
            schema.set_state(self._db, "settings", packing.pack_value(settings), stamp)

    def _is_at(self, path: Path) -> bool:
        with suppress(OSError):
            return self.path is not None and path.samefile(self.path)
        return False

    def save_copy(self, path: PathLike, *, overwrite: bool = False) -> None:
        if is_open_database(path) or self._is_at(Path(path)):
            raise WriteError(f"{path} is a sketchbook that is in use: choose another name")
        with staged(path, overwrite=overwrite) as spare, self._lock:
            try:
                database.write_copy(self._db, spare)
            except sqlite3.Error as error:
                raise WriteError(f"cannot write {path}: {database.explained(error)}") from error
        database.remove_logs(Path(path))  # any belong to a book that had this name before


def _placed(picture: Picture, id: int) -> Picture:
    parents = (
        Ref(id, ref.place) if ref.generation == THIS_GRID else ref for ref in picture.parents
    )
    return picture._replace(parents=tuple(parents))
