"""Sheets and solids of 50 bred pictures each, read back from their files by other programs."""

import sys
import tempfile
import time
from itertools import cycle, islice
from pathlib import Path

import numpy as np

import cppn
from cppn.export import Print, export_picture
from cppn.export.cutting import Cut
from cppn.export.sheets import export_sheets
from workpieces import faults_of, narrowest, read_sheets, read_solid

COUNT = int(sys.argv[1]) if sys.argv[1:] else 50
GENERATIONS = 3
KINDS = (
    {"layout": "full"},
    {"layout": "figure"},
    {"layout": "scene"},
    {"layout": "full"},
    {"symmetry": "p4m"},
    {"layout": "figure"},
    {"symmetry": "p1"},
)
SHEETS = ((300, 2.0), (200, 2.0), (600, 3.0), (150, 1.0))  # the longer side, and the least width
FLAT = ("inks", "blocks", "glass", "overprint", "pebbles", "lines", "leaves", "inks")


def bred(styles):
    for seed, (style, kind) in enumerate(islice(zip(cycle(styles), cycle(KINDS)), COUNT)):
        options = cppn.Options(style=style, **kind)
        grid = cppn.first_generation(2, seed=seed, options=options)
        for generation in range(GENERATIONS):
            grid = cppn.breed(grid[-1:], 2, seed=seed + generation, options=options)
        yield grid[-1]


def sized(genome, side, cut):
    sides = side * min(genome.aspect, 1), side / max(genome.aspect, 1)
    return Print(millimetres=sides, cut=cut)


def timed(export, *arguments, **options):
    start = time.process_time()
    return export(*arguments, **options), time.process_time() - start


def spread(values, form):
    return f"{np.median(values):{form}}, at most {max(values):{form}}"


def check_sheets(title, styles, folder):
    widths, seconds, bridged, broken = [], [], [], 0
    for number, (genome, (side, least)) in enumerate(zip(bred(styles), cycle(SHEETS))):
        size = sized(genome, side, Cut(least=least))
        for suffix in (".svg", ".dxf"):
            own = folder / f"{title}-{number}-{suffix[1:]}"
            piece, took = timed(export_sheets, genome, own, size, suffix=suffix)
            sheets = read_sheets(own)
            broken += sum(not each.is_valid for each in sheets)
            widths += (narrowest(each, least) / least for each in sheets)
            if suffix == ".svg":  # the DXF is written from the same cut
                seconds.append(took)
                bridged.append(piece.bridged)
    thin = sum(width < 1 for width in widths)
    print(
        f"{title}: {len(widths)} files of {COUNT} pictures; {broken} not one piece, {thin} with a "
        f"neck; the narrowest is {min(widths):.3f} of the least width; seconds "
        f"{spread(seconds, '.1f')}; islands bridged {spread(bridged, '.0f')}"
    )
    return broken + thin


def check_solids(style, folder):
    faults, seconds, megabytes = [], [], []
    for genome in bred([style]):
        path, size = folder / "solid.stl", sized(genome, 100, Cut())
        seconds.append(timed(export_picture, genome, path, size, overwrite=True)[1])
        megabytes.append(path.stat().st_size / 1e6)
        faults += faults_of(read_solid(path))
    print(
        f"{style} as STL: {COUNT} pictures; faults: {faults or 'none'}; seconds "
        f"{spread(seconds, '.1f')}; MB {spread(megabytes, '.1f')}"
    )
    return len(faults)


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        failures = [
            check_sheets("stacks", ["paper"], Path(name)),
            check_sheets("stencils", FLAT, Path(name)),
            check_solids("paper", Path(name)),
            check_solids("relief", Path(name)),
        ]
    sys.exit(any(failures))
