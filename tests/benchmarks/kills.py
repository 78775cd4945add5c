"""Kills `cppn evolve` and a workspace at random moments, and checks the sketchbook each time."""

import random
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections import Counter
from contextlib import closing
from pathlib import Path

from books import fill, mixed_pictures

import cppn
from cppn.formats.genome_json import digest
from cppn.workspace import Workspace

KILLS, LONGEST_WAIT = 60, 1.5
DRIVER = """
import random, sys
from pathlib import Path
from cppn.formats.genome_json import digest
from cppn.workspace import Workspace

book, *files = map(Path, sys.argv[1:])
space, rng = Workspace(), random.Random()
space.open_book(book)
actions = [
    lambda: space.breed(rng.randrange(3)),
    lambda: space.open_files(rng.sample(files, 3)),
    lambda: space.star(space.grid.genomes[0], 0),
    space.undo,
]
while True:
    rng.choice(actions)()
    print(space.grid.id, digest(space.grid.genomes[-1]).hex(), flush=True)
"""


def last_stored(path):
    """As another program sees it."""
    with cppn.Sketchbook(path, read_only=True) as book:
        grid = book.current()
    return {grid.id: digest(grid.genomes[-1]).hex()}


def killed(command, path, rng, *, in_a_write):
    """What had been reported as stored, and whether a write was cut short."""
    journal, before = Path(f"{path}-journal"), path.stat().st_mtime_ns
    with subprocess.Popen(command, stdout=subprocess.PIPE, text=True) as child:
        try:
            while path.stat().st_mtime_ns == before:
                assert child.poll() is None
                time.sleep(0.01)
            time.sleep(rng.uniform(0, LONGEST_WAIT))
            reported = last_stored(path)
            while in_a_write and not journal.exists():
                assert child.poll() is None
                time.sleep(0.0002)
            assert child.poll() is None
        finally:
            child.kill()
        lines = (line.split() for line in child.stdout if line.endswith("\n"))
        return reported | {int(id): last for id, last in lines}, journal.exists()


def check(path, reported):
    with closing(Workspace()) as space:
        space.open_book(path)
        for id, last in reported.items():
            assert digest(space.book.generation(id).genomes[-1]).hex() == last
        assert any(each.std() for each in cppn.render_many(space.grid.genomes, 48, 48))
    with closing(sqlite3.connect(path)) as database:
        assert database.execute("PRAGMA integrity_check").fetchall() == [("ok",)]


def main(folder):
    rng, path, pictures = random.Random(1), folder / "book.cppnbook", mixed_pictures()
    files = [folder / f"{place}.cppn" for place in range(len(pictures))]
    for picture, file in zip(pictures, files, strict=True):
        cppn.save(picture, file)
    fill(path, pictures, 1)
    evolve = [sys.executable, "-m", "cppn.cli", "evolve", "--generations=1000", "-o", folder]
    reported, counts = {}, Counter()
    for turn in range(KILLS):
        name, command = [
            ("cppn evolve", [*evolve, "--sketchbook", path, *rng.sample(files, 2)]),
            ("a workspace", [sys.executable, "-c", DRIVER, path, *files]),
        ][turn % 2]
        stored, was_writing = killed(command, path, rng, in_a_write=turn % 4 >= 2)
        check(path, stored)
        reported |= stored
        counts[f"{name}, {'in a write' if was_writing else 'between writes'}"] += 1
    check(path, reported)
    print(f"{KILLS} kills lost none of {len(reported)} generations:", dict(counts))


with tempfile.TemporaryDirectory() as name:
    main(Path(name))
