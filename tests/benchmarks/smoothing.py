"""The default antialiasing against 3 × 3 samples at 8000 × 6000: time, and distance from 8 × 8."""

import random
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
from timing import geometric_mean, race

import cppn
from cppn.export import Print, export_picture
from cppn.rendering import Raster
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.lowering import lower
from support import PAINTED, rms

WIDTH, HEIGHT = 8000, 6000


def some_rows(genome, samples):
    tops, raster = range(100, HEIGHT, 400), Raster(WIDTH, HEIGHT, samples)
    return np.concatenate([draw_rows(lower(genome), raster, top, 12) for top in tops]).astype("f")


def main(seed, path):
    rows = []
    for index, style in enumerate(PAINTED):
        (genome,) = cppn.first_generation(
            1, seed=seed + index, options=cppn.Options(style=style.name)
        )
        calls = [
            *(partial(cppn.render, genome, WIDTH, HEIGHT, samples) for samples in (None, 3)),
            *(
                partial(export_picture, genome, path, Print(WIDTH, HEIGHT, n), overwrite=True)
                for n in (None, 3)
            ),
        ]
        drawing, drawing_nine, export, export_nine = race(*calls, rounds=2)
        best = some_rows(genome, 8)
        ours, nine = (rms(some_rows(genome, samples), best) for samples in (None, 3))
        rows.append((drawing_nine / drawing, export_nine / export, ours, nine))
        print(
            f"{style.name:10} PNG in {export:.2f} s, {rows[-1][1]:.1f}× as fast; drawing alone "
            f"{rows[-1][0]:.1f}×; {ours:.3f} levels from 8 × 8, against {nine:.3f}"
        )
    drawn, exported, ours, nine = np.transpose(rows)
    print(
        f"seed {seed}: PNG {geometric_mean(exported):.2f}×, drawing {geometric_mean(drawn):.2f}×; "
        f"{ours.mean():.3f} levels against {nine.mean():.3f}; nearer in {(ours <= nine).sum()} "
        f"styles"
    )


with tempfile.TemporaryDirectory() as folder:
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(1000, 10**6), Path(folder, "a.png"))
