"""Damages a sketchbook in many ways. Each must be used, rescued or refused, with no crash."""

import logging
import os
import random
import re
import shutil
import sqlite3
import sys
import tempfile
import traceback
import zlib
from collections import Counter
from contextlib import closing, suppress
from functools import partial
from pathlib import Path

from books import fill, mixed_pictures

import cppn
from cppn.errors import CppnError
from cppn.sketchbook import Ref
from cppn.sketchbook.chart import Chart
from cppn.sketchbook.tree import Tree
from cppn.workspace import Workspace

ROUNDS, PAGE = 600, 4096
CELLS = [None, -1, 0, 2, 99, 2**63 - 1, 1.5, 1e308, "", "x", "[9]", "{}", b"", b"\xff"]
WORDS = b'null true [] {} "" "x" -1 0 1 0.5 40 1e9 -1e30 1e308 1e-300'.split()


def some_bytes(path, rng):
    data = bytearray(path.read_bytes())
    for _ in range(rng.choice((1, 3, 30))):
        # The start of a page says how the rest of it is laid out.
        at = rng.randrange(len(data) // PAGE) * PAGE + rng.randrange(rng.choice((40, PAGE)))
        data[at] = rng.randrange(256)
    path.write_bytes(data)


def a_page(path, rng):
    data = bytearray(path.read_bytes())
    lost, other = (rng.randrange(len(data) // PAGE) * PAGE for _ in range(2))
    data[lost : lost + PAGE] = rng.choice((bytes(PAGE), data[other : other + PAGE], b""))
    path.write_bytes(data[: rng.choice((None, None, rng.randrange(len(data))))])


def a_cell(path, rng):
    table = rng.choice(("generation", "generation", "grid", "favourite", "state"))
    with closing(sqlite3.connect(path)) as file, file, suppress(sqlite3.IntegrityError):
        column = rng.choice(file.execute(f"PRAGMA table_info({table})").fetchall())[1]
        (row,) = rng.choice(file.execute(f"SELECT rowid FROM {table}").fetchall())
        file.execute(f"UPDATE {table} SET {column} = ? WHERE rowid = ?", (rng.choice(CELLS), row))


def a_picture(path, rng):
    """With a true checksum, so that the damage gets as far as it can."""
    with closing(sqlite3.connect(path)) as file, file:
        id, blob = file.execute("SELECT id, pictures FROM grid ORDER BY id DESC").fetchone()
        text = zlib.decompress(blob)
        # By key, or nearly all would land among the weights and the curves.
        key = rng.choice(sorted(set(re.findall(rb'"\w+":', text))))
        value = rng.choice([*re.finditer(key + rb'[\[{]*("[^"]*"|[-\w.]*)', text)])
        text = text[: value.start(1)] + rng.choice(WORDS) + text[value.end(1) :]
        file.execute("UPDATE grid SET pictures = ? WHERE id = ?", (zlib.compress(text), id))


def look_through(book):
    entries, favourites = book.tree(), book.favourites(lambda _: None)
    tree = Tree(entries, stars=[each.source for each in favourites if each.source])
    Chart().show(tree)
    for step in tree.steps:
        with suppress(CppnError):
            book.ancestry(Ref(*step.cover))
        with suppress(CppnError):
            f"{book.generation(step.entry.id).number:,} {step.entry.local_time}"


def use(path):
    """As the commands and the window would. Gives what became of the book."""
    with suppress(CppnError), cppn.Sketchbook(path, read_only=True) as book:
        look_through(book)
    with closing(Workspace(seed=1)) as space:
        space.resume(path)
        look_through(space.book)
        cppn.render_many(space.grid.genomes, 24, 24)
        star = partial(space.star, space.grid.genomes[0], 0)
        for action in (partial(space.breed, 0), star, space.undo, space.undo, space.redo):
            with suppress(CppnError):
                action()
        if space.book.path == path:
            return "opened"
        return "rescued" if "escued" in space.book.path.name else "refused"


def main(folder, rounds):
    logging.disable()  # each rescue is reported
    whole, outcomes = folder / "whole.cppnbook", Counter()
    fill(whole, mixed_pictures(), 4)
    for seed in rounds:
        damage = (some_bytes, a_page, a_cell, a_picture)[seed % 4]
        with tempfile.TemporaryDirectory(dir=folder) as data:
            os.environ["CPPN_DATA_DIR"] = data
            path = Path(shutil.copy(whole, Path(data, "damaged.cppnbook")))
            damage(path, random.Random(seed))
            before = path.read_bytes()
            try:
                outcome = use(path)
                assert outcome == "opened" or path.read_bytes() == before
            except Exception:
                print(f"Round {seed}, {damage.__name__}:", traceback.format_exc(-3))
                outcome = "crashed"
        outcomes[outcome] += 1
    print(f"{len(rounds)} damaged sketchbooks:", dict(outcomes))
    return outcomes["crashed"]


with tempfile.TemporaryDirectory() as name:
    sys.exit(bool(main(Path(name), [*map(int, sys.argv[1:])] or range(ROUNDS))))
