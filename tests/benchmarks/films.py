"""Default loops in every style: how even they are, and what their default GIFs come to."""

import tempfile
import time
from pathlib import Path

import numpy as np

import cppn
from cppn.evolution.styling import OFFERED
from cppn.export import export_film
from cppn.motion import Loop


def unevenness(genome):
    loop = Loop(genome)
    film = np.array([loop.at(index / 150).draw(128, 128, 2) for index in range(151)], "f")
    steps = np.abs(np.diff(film, axis=0)).mean(axis=(1, 2, 3))
    return steps.max() / max(steps.min(), 1e-6)


with tempfile.TemporaryDirectory() as folder:
    path, smooth = Path(folder, "a.gif"), []
    for index, style in enumerate(OFFERED):
        grid = cppn.first_generation(6, seed=101 + index, options=cppn.Options(style=style.name))
        ratios = list(map(unevenness, grid))
        smooth += ratios * (not style.flat and style.name != "knit")
        began = time.perf_counter()
        traded = export_film(Loop(grid[0]), path, overwrite=True)
        print(
            f"{style.name:10} speed varies {np.median(ratios):.2f}×; GIF of "
            f"{path.stat().st_size / 1e6:.1f} MB in {time.perf_counter() - began:.1f} s; {traded}"
        )
    print(
        f"smooth styles: median {np.median(smooth):.2f}×, {(np.array(smooth) < 1.5).sum()} of "
        f"{len(smooth)} under 1.5×, worst {max(smooth):.2f}×"
    )
