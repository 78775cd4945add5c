"""A whole sketchbook in memory, which files are brought up to date with.

A file is open only while it is read or written. So whatever locks, replaces or deletes it in
between takes nothing away, and the ids here never change.
"""

from contextlib import ExitStack, closing
from dataclasses import dataclass
from pathlib import Path
from typing import Self

from cppn.errors import DamagedSketchbook, SketchbookError
from cppn.files import PathLike
from cppn.sketchbook import database, schema
from cppn.sketchbook.merging import EVERYTHING, merge
from cppn.sketchbook.store import Sketchbook


@dataclass
class _Agreement:
    """How things stood when a file last held all that the copy did."""

    file_revision: int = EVERYTHING
    own_revision: int = EVERYTHING
    last_grid: int = 0


class WorkingCopy(Sketchbook):
    """Its `path` only names it: no change reaches a file until `store_in` is called."""

    def __init__(self, path: Path | None = None) -> None:
        super().__init__()
        self.path = path
        self._agreements: dict[Path, _Agreement] = {}
        self._merged_at = EVERYTHING
        """When changes last came in from elsewhere. They keep their stamps, which may be old."""

    @classmethod
    def read(cls, path: Path, wait: float) -> Self:
        with ExitStack() as unless_sound:
            copy = cls(path)
            unless_sound.callback(copy.close)
            with copy._guard():
                copy._replace_database(database.read_whole(path, wait))
                database.require_whole(copy._db)
                schema.migrate(copy._db)
                copy._agree(path, schema.revision(copy._db))
            copy.current(), copy.settings()  # meet any damage before anything is written
            unless_sound.pop_all()
        return copy

    def _agree(self, path: Path, file_revision: int) -> None:
        with self._guard():
            (last_grid,) = self._row("SELECT coalesce(max(id), 0) FROM generation")
            self._agreements[path] = _Agreement(file_revision, schema.revision(self._db), last_grid)

    def is_in(self, path: Path) -> bool:
        """Whether that file held all of this when it was last seen."""
        agreed = self._agreements.get(path, _Agreement())
        with self._guard():
            return agreed.own_revision == schema.revision(self._db)

    def _take_in(self, source: database.Connection) -> None:
        with database.transaction(self._db):
            if merge(source, self._db).changed:
                self._merged_at = schema.revision(self._db)

    def take_in(self, other: Sketchbook) -> None:
        with self._guard():
            self._take_in(other._db)

    def save_copy(self, path: PathLike, *, overwrite: bool = False) -> None:
        with self._lock:
            super().save_copy(path, overwrite=overwrite)
            self._agree(Path(path), schema.revision(self._db))

    def store_in(self, path: Path, wait: float) -> bool:
        """Give that file what it lacks, and take in what others have stored there.

        Returns whether it had lost work that it once held. `wait` is for another program's lock.
        """
        agreed = self._agreements.setdefault(path, _Agreement())
        try:
            with database.explaining(path), closing(_open(path, agreed, wait)) as file:
                file.execute("PRAGMA journal_mode = DELETE")
                with database.transaction(file), self._lock:
                    schema.migrate(file)
                    had_lost_work = self._exchange(file, agreed)
                    file_revision = schema.revision(file)
        except DamagedSketchbook:
            agreed.own_revision = EVERYTHING
            raise
        self._agree(path, file_revision)
        return had_lost_work

    def _exchange(self, file: database.Connection, agreed: _Agreement) -> bool:
        found = schema.revision(file)
        if found == agreed.file_revision:
            is_all_own_work = agreed.own_revision >= self._merged_at
            merge(self._db, file, agreed.own_revision if is_all_own_work else EVERYTHING)
            return False
        agreed.own_revision = EVERYTHING
        database.require_whole(file)
        given = merge(self._db, file)
        self._take_in(file)
        went_back = found < agreed.file_revision
        return went_back or any(id <= agreed.last_grid for id in given.grids)


def _open(path: Path, agreed: _Agreement, wait: float) -> database.Connection:
    if not path.exists():
        raise SketchbookError("the file is missing")
    if not path.stat().st_size and agreed.file_revision != EVERYTHING:
        raise DamagedSketchbook("the file is empty")  # as it is when a copy over it has just begun
    if not database.can_write(path):
        raise SketchbookError(database.READ_ONLY)
    return database.open_file(path, writing=True, wait=wait)
