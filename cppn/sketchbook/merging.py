"""Brings one copy of a sketchbook up to date with another. Doing it twice changes nothing.

Copies may number their grids differently, so a grid is known by its `uid`, and a favourite by its
digest. Nothing is ever deleted. Where both have changed a thing, the later stamp wins. A name has a
stamp of its own, so that a click in one window cannot undo a naming in another.
"""

import sqlite3
from contextlib import suppress
from functools import partial
from typing import Any, NamedTuple

from cppn.sketchbook import packing, schema

EVERYTHING = -1
"""A revision that is older than any change."""

Row = dict[str, Any]


class Merged(NamedTuple):
    changed: bool
    grids: list[int]
    """Those that the target lacked, by their ids in the source."""


def _rows(source: sqlite3.Connection, query: str, *values: object) -> list[Row]:
    cursor = source.execute(query, values)
    names = [column[0] for column in cursor.description]
    return [dict(zip(names, row, strict=True)) for row in cursor]


def _changed_rows(source: sqlite3.Connection, table: str, since: int) -> list[Row]:
    return _rows(source, f"SELECT * FROM {table} WHERE max(changed, named) > ? ORDER BY id", since)


def _id_with(target: sqlite3.Connection, uid: bytes) -> int | None:
    found = target.execute("SELECT id FROM generation WHERE uid = ?", (uid,)).fetchone()
    return found[0] if found else None


def _id_in(target: sqlite3.Connection, source: sqlite3.Connection, id: int | None) -> int | None:
    found = source.execute("SELECT uid FROM generation WHERE id = ?", (id,)).fetchone()
    return _id_with(target, found[0]) if found else None


def _add_grid(source: sqlite3.Connection, target: sqlite3.Connection, row: Row) -> None:
    """It goes last, so that a parent always has a lower id than its children."""
    new_id = partial(_id_in, target, source)
    (last,) = target.execute("SELECT coalesce(max(id), 0) FROM generation").fetchone()
    id = max(row["id"], last + 1)
    target.execute(
        "INSERT INTO generation "
        "(id, uid, parent, number, action, picks, cover, created, old_aspect) "
        "VALUES (:id, :uid, :parent, :number, :action, :picks, :cover, :created, :old_aspect)",
        row | {"id": id, "parent": new_id(row["parent"])},
    )
    (grid,) = _rows(source, "SELECT * FROM grid WHERE id = ?", row["id"])
    with suppress(*packing.DAMAGE):  # a damaged grid is reported when it is shown
        grid["pictures"] = packing.renumbered(grid["pictures"], new_id)
    target.execute("INSERT INTO grid VALUES (:id, :pictures, :options)", grid | {"id": id})


def _update(target: sqlite3.Connection, table: str, key: str, row: Row, *columns: str) -> None:
    """The first of the columns is the stamp of the others."""
    names, values = ", ".join(columns), ", ".join(f":{name}" for name in columns)
    target.execute(
        f"UPDATE {table} SET ({names}) = ({values}) WHERE {key} = :{key} "
        f"AND {columns[0]} <= :{columns[0]} AND ({names}) IS NOT ({values})",
        row,
    )


def merge(
    source: sqlite3.Connection, target: sqlite3.Connection, since: int = EVERYTHING
) -> Merged:
    """Copy what the source has changed after that revision. The source wins a tie.

    Call it inside a transaction on the target.
    """
    new_id, changes_before = partial(_id_in, target, source), target.total_changes
    generations = _changed_rows(source, "generation", since)
    lacking = [row for row in generations if _id_with(target, row["uid"]) is None]
    for row in lacking:
        _add_grid(source, target, row)
    for row in generations:
        row["redo"] = new_id(row["redo"])
        _update(target, "generation", "uid", row, "changed", "picks", "cover", "redo")
        _update(target, "generation", "uid", row, "named", "name")

    for row in _changed_rows(source, "favourite", since):
        target.execute(
            "INSERT OR IGNORE INTO favourite (digest, name, genome, generation, place) "
            "VALUES (:digest, :name, :genome, :generation, :place)",
            row | {"generation": new_id(row["generation"])},
        )
        _update(target, "favourite", "digest", row, "changed", "removed")
        _update(target, "favourite", "digest", row, "named", "name")

    for row in _rows(source, "SELECT * FROM state WHERE key != 'revision' AND changed > ?", since):
        value = new_id(row["value"]) if row["key"] == "current" else row["value"]
        schema.set_state(target, row["key"], value, row["changed"])

    changed = target.total_changes != changes_before
    if changed:
        schema.revise(target, after=schema.revision(source))
    return Merged(changed, [row["id"] for row in lacking])
