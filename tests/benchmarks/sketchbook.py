"""Opening a sketchbook and adding to it as the window does, at 50 generations and at 5,000.

Times are the processor's, and leave out any wait for the disk.
"""

import random
import tempfile
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np
from timing import race

from cppn.sketchbook import Settings, Sketchbook, steps
from cppn.sketchbook.packing import _whole_grid
from cppn.sketchbook.working_copy import WorkingCopy

WAIT = 1.0


def bred_steps(count=50):
    rng, made = random.Random(1), []
    with Sketchbook() as book:
        grid = book.add(steps.start(None, Settings(), 1))
        for seed in range(count):
            picks = steps.picked(replace(grid, picks=rng.sample(range(20), rng.randint(1, 3))))
            made.append(steps.breed(grid, picks, Settings(), seed))
            grid = book.add(made[-1])
    return made


def fill(path, made, generations):
    """The same grids over and over, since breeding 5,000 is slow. One in eight starts a branch."""
    rng = random.Random(1)
    with Sketchbook(path) as book:
        for done in range(generations):
            parent = max(1, done - (rng.randint(1, 6) if rng.random() < 1 / 8 else 0))
            book.add(
                replace(made[done % len(made)], parent=parent if done else None, number=done + 1)
            )
    return path


def reopen(path):
    _whole_grid.cache_clear()
    with WorkingCopy.read(path, WAIT) as book:
        book.favourites()


def store(book, step):
    book.add(step)
    book.store_in(book.path, WAIT)


def main():
    made = bred_steps()
    with tempfile.TemporaryDirectory() as folder:
        paths = [fill(Path(folder, f"{size}.cppnbook"), made, size) for size in (50, 5000)]
        print(f"{paths[1].stat().st_size / 5000:,.0f} bytes for a generation of 20 pictures")
        timed = partial(race, rounds=40, summary=np.median, clock=time.process_time)
        times = {"open": timed(*(partial(reopen, path) for path in paths))}
        with WorkingCopy.read(paths[0], WAIT) as small, WorkingCopy.read(paths[1], WAIT) as large:
            times["add"] = timed(*(partial(store, book, made[-1]) for book in (small, large)))
    for name, (short, long) in times.items():
        print(
            f"{name}: {1000 * short:.1f} ms at 50, {1000 * long:.1f} at 5,000: {long / short:.2f}×"
        )


if __name__ == "__main__":
    main()
