"""How truly and how fast drawings are read. Arguments: the first seed, and how many."""

import sys
import time
from pathlib import Path

import numpy as np

import photographs
from cppn.errors import FormatError
from cppn.sketching import read_sketch


def measured(made):
    start = time.process_time()
    try:
        sketch = read_sketch(made.data)
    except FormatError:
        return 0.0, time.process_time() - start
    seconds = time.process_time() - start
    return photographs.true_share(made, sketch), seconds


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
