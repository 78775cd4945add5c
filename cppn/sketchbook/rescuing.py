"""Copies what can be read of a damaged sketchbook, row by row, and never writes to it."""

import itertools
import sqlite3
from collections.abc import Callable, Iterator
from contextlib import ExitStack, closing, suppress
from pathlib import Path
from typing import Any

from cppn.errors import SketchbookError
from cppn.files import PathLike
from cppn.files.opening import is_open_database
from cppn.sketchbook import database, packing, schema
from cppn.sketchbook.store import Sketchbook

Row = dict[str, Any]
_LONGEST_GAP = 5000  # ids that fail in a row before a table counts as ended


def _rows(source: database.Connection, table: str) -> Iterator[Row]:
    """Asking for each id by itself gets past a bad page, where a scan would stop."""
    last_found = 0
    for id in itertools.count(1):
        if id > last_found + _LONGEST_GAP:
            return
        with suppress(*database.FAILURES):
            if row := source.execute(f"SELECT * FROM {table} WHERE rowid = ?", (id,)).fetchone():
                last_found = id
                yield dict(row)


def _readable(
    sources: list[database.Connection], table: str, key: str, check: Callable[[Row], object]
) -> dict[Any, Row]:
    found: dict[Any, Row] = {}
    for row in itertools.chain.from_iterable(_rows(source, table) for source in sources):
        with suppress(*packing.DAMAGE, KeyError):
            if row[key] not in found:
                check(row)
                found[row[key]] = row
    return found


def _insert(target: database.Connection, table: str, row: Row) -> None:
    """Only the columns that the new table has, since the damaged file's names are not trusted."""
    known = [name for _, name, *_ in target.execute(f"PRAGMA table_info({table})") if name in row]
    places = ", ".join(f":{name}" for name in known)
    target.execute(f"INSERT OR IGNORE INTO {table} ({', '.join(known)}) VALUES ({places})", row)


def _without_damaged_options(grid: Row) -> Row:
    try:
        packing.unpack_options(grid.get("options"))
    except packing.DAMAGE:
        return grid | {"options": None}
    return grid


def _copy(sources: list[database.Connection], target: database.Connection) -> None:
    favourites = _readable(sources, "favourite", "id", lambda r: packing.unpack_genome(r["genome"]))
    grids = _readable(sources, "grid", "id", lambda row: packing.unpack_grid(row["pictures"]))
    generations = _readable(sources, "generation", "id", lambda r: packing.unpack_picks(r["picks"]))
    for row in favourites.values():
        _insert(
            target, "favourite", row if row["generation"] in grids else row | {"generation": None}
        )
    for id, grid in grids.items():
        row = generations.get(id) or {"number": 1, "action": "open", "picks": "[]", "cover": 0}
        parent = row.get("parent")
        while parent is not None and parent not in grids:  # close the gap that a lost grid leaves
            older = generations.get(parent, {}).get("parent")
            parent = older if isinstance(older, int) and older < parent else None
        redo = row.get("redo") if row.get("redo") in grids else None
        uid = row.get("uid") or packing.uid(id, grid["pictures"])
        _insert(target, "generation", row | {"id": id, "uid": uid, "parent": parent, "redo": redo})
        _insert(target, "grid", _without_damaged_options(grid))
    state = _readable(sources, "state", "key", lambda row: row["value"])
    with suppress(*packing.DAMAGE, KeyError):
        packing.unpack_settings(state["settings"]["value"])
        _insert(target, "state", state["settings"])
    current = state.get("current", {})
    if current.get("value") not in grids:
        current = {"key": "current", "value": max(grids, default=None)}
    _insert(target, "state", current)


def rescue(path: PathLike) -> Sketchbook:
    """A book in memory with every favourite and grid that can still be read."""
    path = Path(path)
    with ExitStack() as stack:
        try:
            sources = [stack.enter_context(closing(database.connect_without_log(path)))]
            if database.logs_of(path) and not is_open_database(path):
                sources.insert(0, stack.enter_context(database.replayed(path)))
        except sqlite3.Error as error:
            raise SketchbookError(f"{path}: {database.explained(error)}") from error
        version = 0
        for source in sources:
            source.row_factory = sqlite3.Row
            with suppress(*database.FAILURES):
                source.execute("PRAGMA writable_schema = ON")  # or a file cut short is refused
                try:
                    version = max(version, schema.version_of(source))
                except SketchbookError as error:
                    raise SketchbookError(f"{path}: {error}") from None
        target = database.connect()
        schema.migrate(target, version)
        if version:
            _copy(sources, target)
    book = Sketchbook.holding(target)
    if not len(book) and not book.favourites():
        raise SketchbookError(f"{path}: nothing in it can be read")
    return book
