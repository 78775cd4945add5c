"""How long a sketch's readings take, and how well they overlap it. More files may be named."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from scipy import ndimage
from timing import seconds

import cppn
import drawings
from cppn.sketching import read_sketch
from support import SHARED

made = {
    "bird": drawings.bird(),
    "key": drawings.key(),
    "word": drawings.word("Quartz"),
    "sea": drawings.seascape(),
}
sources = {name: drawings.png(image) for name, image in made.items()}
sources |= {path.name: path for path in [*SHARED.glob("sketches/*"), *map(Path, sys.argv[1:])]}
cppn.first_generation(1)
for name, source in sources.items():
    times = [seconds(partial(cppn.from_sketch, source, count, seed=101)) for count in (20, 200)]
    sketch = read_sketch(source)
    layout = "any" if sketch.shape is None else "figure"
    grid = cppn.from_sketch(source, seed=102, options=cppn.Options(layout=layout))
    breeding = seconds(partial(cppn.breed, grid[:1], seed=1))
    text = (
        f"{name}: {times[0]:.2f} s for 20, {times[1]:.1f} for 200; {len(grid[0].nodes)} nodes, "
        f"bred in {breeding:.2f} s"
    )
    if sketch.shape is not None:
        height, width = sketch.shape.shape
        overlaps = [
            drawings.overlap(drawings.silhouette(g, width, height), sketch.shape) for g in grid
        ]
        near = ndimage.binary_dilation(
            np.pad(sketch.shape, ((0, 0), (width, width))), iterations=height // 8
        )
        wide = (drawings.silhouette(g, 3 * width, height) for g in grid if width >= height)
        strays = sum(
            (each != ndimage.binary_propagation(each & near, mask=each)).any() for each in wide
        )
        text += (
            f"; median overlap {np.median(overlaps):.3f}, best {max(overlaps):.3f}, {strays} with "
            f"stray islands"
        )
    print(text)
