"""The sketchbook's tables, and the migrations that lead to them."""

import sqlite3
from collections.abc import Callable

from cppn.errors import SketchbookError

APPLICATION_ID = int.from_bytes(b"CPPN")

# Entry n takes a file from version n to n + 1. Released entries never change.
MIGRATIONS: list[tuple[str | Callable[[sqlite3.Connection], None], ...]] = [
    (
        f"PRAGMA application_id = {APPLICATION_ID}",
        """CREATE TABLE generation (
            id INTEGER PRIMARY KEY,
            parent INTEGER REFERENCES generation,
            redo INTEGER REFERENCES generation,
            number INTEGER NOT NULL,
            action TEXT NOT NULL,
            picks TEXT NOT NULL,
            cover INTEGER NOT NULL,
            created TEXT NOT NULL DEFAULT CURRENT_TIMESTAMP)""",
        # Apart from `generation`, so that reading the whole tree touches few pages.
        """CREATE TABLE grid (
            id INTEGER PRIMARY KEY REFERENCES generation,
            pictures BLOB NOT NULL)""",
        """CREATE TABLE favourite (
            id INTEGER PRIMARY KEY,
            digest BLOB NOT NULL UNIQUE,
            name TEXT NOT NULL,
            genome BLOB NOT NULL,
            generation INTEGER REFERENCES generation,
            place INTEGER,
            aspect REAL NOT NULL,
            removed INTEGER NOT NULL DEFAULT 0)""",
        "CREATE TABLE state (key TEXT PRIMARY KEY, value)",
    ),
]


def version_of(connection: sqlite3.Connection) -> int:
    """Reads only. 0 for an empty database."""
    application, version, tables = connection.execute(
        "SELECT *, (SELECT count(*) FROM sqlite_master) "
        "FROM pragma_application_id, pragma_user_version"
    ).fetchone()
    if (application, version, tables) == (0, 0, 0):
        return 0
    if application != APPLICATION_ID or version < 1:
        raise SketchbookError("it is a database, but not a sketchbook")
    if version > len(MIGRATIONS):
        raise SketchbookError(f"it is from a newer CPPN Studio (format version {version}): upgrade")
    return int(version)


def is_consistent(connection: sqlite3.Connection) -> bool:
    """Whether the tables agree on which grids there are."""
    return (
        not version_of(connection)
        or not connection.execute(
            "SELECT id FROM generation WHERE id NOT IN (SELECT id FROM grid) "
            "UNION ALL SELECT id FROM grid WHERE id NOT IN (SELECT id FROM generation) "
            "UNION ALL SELECT value FROM state "
            "WHERE key = 'current' AND value NOT NULL AND value NOT IN (SELECT id FROM grid)"
        ).fetchone()
    )


def migrate(connection: sqlite3.Connection, to: int | None = None) -> None:
    """Call inside a transaction, so that a failure leaves the file as it was."""
    for version in range(version_of(connection), len(MIGRATIONS) if to is None else to):
        for step in MIGRATIONS[version]:
            if isinstance(step, str):
                connection.execute(step)
            else:
                step(connection)
        connection.execute(f"PRAGMA user_version = {version + 1}")
