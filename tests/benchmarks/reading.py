"""How truly and how fast drawings are read. Arguments: the first seed, and how many."""

import io
import sys
import time
from pathlib import Path

import numpy as np
from scipy import ndimage

sys.path.insert(0, str(Path(__file__).parents[1]))

import photographs
from cppn.errors import FormatError
from cppn.formats.photos import read_within
from cppn.model.color import hex_to_srgb
from cppn.sketching.reading import MOST_PIXELS, read_sketch
from cppn.sketching.reading.page import page_of
from drawings import overlap


def _slid_onto(mask, truth):
    """The desk is cropped away, so the drawing keeps its size but not its place."""
    whole = np.zeros_like(truth)
    whole[: mask.shape[0], : mask.shape[1]] = mask
    shift = np.subtract(ndimage.center_of_mass(truth), ndimage.center_of_mass(whole))
    return np.roll(whole, np.rint(shift).astype(int), (0, 1))


def true_share(made, sketch):
    """Overlap with the drawing, in which a pixel counts only if it has the right colour."""
    size = page_of(read_within(io.BytesIO(made.data), MOST_PIXELS)).size
    if not (found := photographs.shown(sketch, size)) or sketch.kind == "photo":
        return 0.0
    if "ink" in made.shapes:
        mask, truth = np.any(list(found.values()), axis=0), made.shapes["ink"]
        return overlap(mask if mask.shape == truth.shape else _slid_onto(mask, truth), truth)
    names, right = list(made.shapes), 0
    for color, mask in found.items():
        misses = np.abs(hex_to_srgb(names) - hex_to_srgb([color])).max(axis=1)
        if misses.min() < 0.04:
            right += (mask & made.shapes[names[misses.argmin()]]).sum()
    return right / np.any([*found.values(), *made.shapes.values()], axis=0).sum()


def measured(made):
    start = time.process_time()
    try:
        sketch = read_sketch(made.data)
    except FormatError:
        return 0.0, time.process_time() - start
    seconds = time.process_time() - start
    return true_share(made, sketch), seconds


def main(first=1000, count=40):
    fonts = sorted(Path("/usr/share/fonts").rglob("DejaVu*.ttf"))
    kinds = {
        "Photographed": (photographs.photographed, 0.98),
        "Flat colours": (photographs.artwork, 0.98),
        "Lettering": (lambda seed: photographs.lettered(seed, fonts), 0.95),
    }
    for name, (make, wanted) in kinds.items():
        shares, seconds = np.transpose([measured(make(first + each)) for each in range(count)])
        print(
            f"{name}: {(shares >= wanted).sum()} of {count} overlap by {wanted}; "
            f"median {np.median(shares):.3f}, least {shares.min():.3f}; "
            f"median {1000 * np.median(seconds):.0f} ms of CPU, most {1000 * seconds.max():.0f}"
        )


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))
