"""Posters and films through the command line: time, and peak memory as they grow."""

import sys
import tempfile
from pathlib import Path

import numpy as np
from PIL import Image
from timing import run, seconds

import cppn
from cppn.rendering.reference import render_reference

CPPN = Path(sys.executable).with_name("cppn")


def with_numpy_and_pillow(genome, width, height, path):
    image = Image.new("RGB", (width, height))
    for top in range(height):  # one row fits the cache, which is NumPy at its fastest
        row = render_reference(genome, width, height, rows=slice(top, top + 1))
        image.paste(Image.fromarray(np.rint(255 * row).astype(np.uint8)), (0, top))
    image.save(path)


def main(folder):
    children = cppn.breed(cppn.first_generation(seed=101)[:1], seed=101)[10:]
    genome = next(each for each in children if each.is_one_formula)  # marks have their own
    source, poster = folder / "a.cppn", folder / "poster.png"
    cppn.save(genome, source)
    print(genome)

    def measure(command, out, *options):
        took, peak = run(CPPN, command, source, "-o", out, "--force", *options)
        print(f"{out.name} {' '.join(map(str, options))}: {took:.1f} s, {peak:.0f} MB")
        return took

    times = []
    for options in (
        ("18000x12000", "--samples", 1),
        ("18000x12000",),
        ("18000x12000", "--samples", 1, "--depth", 16),
        ("57000x38000", "--samples", 1),
    ):
        times.append(measure("render", poster, "--size", *options))
        assert cppn.load(poster) == genome
    for ending in ("gif", "webp", "mp4"):
        for frames in (100, 1000):
            measure("animate", folder / f"loop.{ending}", "--frames", frames)
    peer = seconds(lambda: with_numpy_and_pillow(genome, 18000, 12000, poster))
    print(
        f"NumPy and Pillow, one sample: {peer:.0f} s, which is {peer / times[0]:.1f}× ours with "
        f"one sample, and {peer / times[1]:.1f}× ours by default"
    )


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
