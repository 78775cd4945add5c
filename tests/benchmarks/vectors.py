"""SVG in each flat style: the median and the worst of ten new pictures, and then large sheets."""

import tempfile
import time
from functools import partial
from pathlib import Path

import numpy as np

import cppn
from cppn.evolution.styling import OFFERED
from cppn.export import Print, export_picture, export_separations


def seconds(call):
    """Of the processor."""
    started = time.process_time()
    call()
    return time.process_time() - started


def measure(genome, path, size):
    took = seconds(partial(export_picture, genome, path, size, overwrite=True))
    return took, path.stat().st_size / 1000


def grid(style, count=10, **options):
    return cppn.first_generation(count, seed=101, options=cppn.Options(style=style, **options))


with tempfile.TemporaryDirectory() as folder:
    path = Path(folder, "a.svg")
    cases = [(style.name, "picture") for style in OFFERED if style.flat]
    for style, content in [*cases, ("lines", "strokes")]:
        rows = [measure(genome, path, Print(content=content)) for genome in grid(style)]
        (took, size), (slowest, largest) = np.median(rows, axis=0), np.max(rows, axis=0)
        print(
            f"{style}, {content}: {took:.2f} s and {size:.0f} kB; at worst {slowest:.2f} s and "
            f"{largest:.0f} kB"
        )
    (fabric,) = grid("inks", 1, symmetry="half-drop", layout="full")
    for repeat in (3000.0, 900.0):
        sheet = Print(12_000, 9000, dpi=300, repeat=repeat)
        for name in ("a.svg", "a.pdf", "a.png", "a.tif"):
            took, size = measure(fabric, Path(folder, name), sheet)
            print(
                f"a sheet of {np.prod(sheet.repeats(fabric)):.0f} repeats, {name}: {took:.1f} s, "
                f"{size:,.0f} kB"
            )
    print(
        f"its separations: "
        f"{seconds(partial(export_separations, fabric, Path(folder, 'inks'), sheet)):.1f} s"
    )
