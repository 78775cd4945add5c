"""The sketchbook's tables, and the migrations that lead to them.

All SQL in this package must run on SQLite 3.34 with no extensions, which is Debian 11's.
"""

import sqlite3
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace

from cppn.errors import SketchbookError
from cppn.evolution.options import DEFAULTS
from cppn.formats.genome_json import digest
from cppn.sketchbook import packing

APPLICATION_ID = int.from_bytes(b"CPPN")

_FUNCTIONS_IN_VERSION_1 = 17


def _give_pictures_their_shapes(connection: sqlite3.Connection) -> None:
    """Version 1 showed each grid at the settings' shape, and only a favourite had its own."""
    (text,) = connection.execute(
        "SELECT (SELECT value FROM state WHERE key = 'settings')"
    ).fetchone()
    settings = packing.unpack_settings(text)
    options = settings.options
    connection.execute("UPDATE generation SET old_aspect = ?", (options.aspect or 1,))
    has_everything = len(options.functions) == _FUNCTIONS_IN_VERSION_1
    options = replace(
        options,
        aspect=None if options.aspect == 1 else options.aspect,
        functions=DEFAULTS.functions if has_everything else options.functions,
    )
    text = packing.pack_value(replace(settings, options=options))
    connection.execute("UPDATE state SET value = ? WHERE key = 'settings'", (text,))
    rows = connection.execute(
        "SELECT id, genome, aspect, generation FROM favourite ORDER BY removed DESC"
    )
    for id, blob, aspect, generation in rows.fetchall():
        with suppress(*packing.DAMAGE):  # a damaged one is reported when the list is read
            genome = packing.unpack_genome(blob, aspect)
            # Two that now come out equal keep their rows, the second under its old digest.
            connection.execute(
                "UPDATE OR IGNORE favourite SET digest = ? WHERE id = ?", (digest(genome), id)
            )
            connection.execute(
                "UPDATE favourite SET genome = ? WHERE id = ?", (packing.pack_genome(genome), id)
            )
            connection.execute(
                "UPDATE generation SET old_aspect = ? WHERE id = ?", (aspect, generation)
            )


def _give_grids_their_uids(connection: sqlite3.Connection) -> None:
    for id, blob in connection.execute("SELECT id, CAST(pictures AS BLOB) FROM grid"):
        connection.execute(
            "UPDATE generation SET uid = ? WHERE id = ?", (packing.uid(id, blob), id)
        )


def revision(connection: sqlite3.Connection) -> int:
    """When it was last changed, in microseconds. It rises with each change, whatever the clock."""
    (found,) = connection.execute(
        "SELECT (SELECT CAST(value AS INTEGER) FROM state WHERE key = 'revision')"
    ).fetchone()
    return int(found or 0)


def revise(connection: sqlite3.Connection, after: int = 0) -> int:
    """Call in each transaction that changes a book. Gives the stamp for what it changes."""
    stamp = max(time.time_ns() // 1000, revision(connection) + 1, after + 1)
    set_state(connection, "revision", stamp, stamp)
    return stamp


def set_state(connection: sqlite3.Connection, key: str, value: object, stamp: int) -> None:
    """An older value never replaces a newer one."""
    connection.execute(
        "INSERT INTO state (key, value, changed) VALUES (?, ?, ?) "
        "ON CONFLICT (key) DO UPDATE SET value = excluded.value, changed = excluded.changed "
        "WHERE changed <= excluded.changed "
        "AND (value, changed) IS NOT (excluded.value, excluded.changed)",
        (key, value, stamp),
    )


def _digest_favourites_again(connection: sqlite3.Connection) -> None:
    """A genome's text has gained keys, and a picture must still be known for a favourite."""
    for id, blob in connection.execute("SELECT id, genome FROM favourite").fetchall():
        with suppress(*packing.DAMAGE):
            again = digest(packing.unpack_genome(blob))
            connection.execute(
                "UPDATE OR IGNORE favourite SET digest = ? WHERE id = ?", (again, id)
            )


# Entry n takes a file from version n to n + 1. What a released entry makes never changes.
MIGRATIONS: list[tuple[str | Callable[[sqlite3.Connection], object], ...]] = [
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
    (
        "ALTER TABLE generation ADD COLUMN name TEXT NOT NULL DEFAULT ''",
        "ALTER TABLE grid ADD COLUMN options TEXT",
        # Apart from `grid`, whose rows are too large to rewrite.
        "ALTER TABLE generation ADD COLUMN old_aspect REAL NOT NULL DEFAULT 1",
        _give_pictures_their_shapes,
        """CREATE TABLE without_aspect (
            id INTEGER PRIMARY KEY,
            digest BLOB NOT NULL UNIQUE,
            name TEXT NOT NULL,
            genome BLOB NOT NULL,
            generation INTEGER REFERENCES generation,
            place INTEGER,
            removed INTEGER NOT NULL DEFAULT 0)""",
        "INSERT INTO without_aspect "
        "SELECT id, digest, name, genome, generation, place, removed FROM favourite",
        "DROP TABLE favourite",
        "ALTER TABLE without_aspect RENAME TO favourite",
    ),
    (
        # What `merging` needs: which grid is which, and which of two changes came later.
        "ALTER TABLE generation ADD COLUMN uid BLOB",
        "ALTER TABLE generation ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE generation ADD COLUMN named INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE favourite ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE favourite ADD COLUMN named INTEGER NOT NULL DEFAULT 0",
        "ALTER TABLE state ADD COLUMN changed INTEGER NOT NULL DEFAULT 0",
        _give_grids_their_uids,
        _digest_favourites_again,
        "CREATE UNIQUE INDEX generation_uid ON generation (uid)",
        # Release 0.2 stored cycles when a backup was put over an open book.
        "UPDATE generation SET parent = NULL WHERE parent >= id",
        "UPDATE generation SET redo = NULL WHERE redo <= id",
        revise,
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
