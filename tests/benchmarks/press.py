"""Prints: how true a poster of fine lines is, what sheets of repeats cost, and plates in bulk."""

import resource
import tempfile
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from multiprocessing import get_context
from pathlib import Path
from time import process_time

import numpy as np
import pypdfium2
from PIL import Image
from timing import seconds

import cppn
from cppn.export import Print, export_picture, export_separations, proofs
from cppn.export.press import Press
from prepress import plates_of, press_profile
from support import SHARED

PICTURES = 24


def cost(genome, path, size):
    start = process_time()
    export_picture(genome, path, size, overwrite=True)
    return process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def report_cost(name, path, width, height, repeat=None):
    genome = cppn.load(SHARED / "faults" / f"{name}.cppn")
    size = Print(dpi=254, millimetres=(width, height), repeat=repeat and 10 * repeat)
    with ProcessPoolExecutor(1, get_context("spawn")) as alone:
        took, memory = alone.submit(cost, genome, path, size).result()
    print(
        f"{name}, {width} x {height} mm, repeat {repeat}: {took:.1f} s of CPU, {memory:.0f} MB, "
        f"a file of {path.stat().st_size / 1e6:.1f} MB"
    )
    return genome


def report_fine_lines(path):
    """Both are drawn 8,000 pixels wide, and their tones are compared in squares of 5 mm."""
    genome = report_cost("fine-lines", path, 1000, 700)
    export_picture(genome, flat := path.with_suffix(".png"), Print(8000, 5600, content="indexed"))
    with pypdfium2.PdfDocument(path) as document:
        drawn = document[0].render(7999.9 / document[0].get_width()).to_pil()
    ours, theirs = (
        np.asarray(each.convert("L").reduce(40), float) for each in (Image.open(flat), drawn)
    )
    apart = np.abs(theirs - ours)
    print(f"  its tone is off by {apart.mean():.2f} levels, and at most by {apart.max():.0f}")


def report_plates(folder):
    size = Print(dpi=254, millimetres=(60, 40), press=Press(bleed=3, inks="spot", trap=0.3))
    pictures = [
        genome
        for layout in ("any", "scene")
        for genome in cppn.first_generation(
            PICTURES // 2, seed=7, options=cppn.Options(medium="print", layout=layout)
        )
    ]
    right, misses = 0, []
    for number, genome in enumerate(pictures):
        export_picture(genome, path := folder / f"{number}.pdf", size)
        export_separations(genome, inks := folder / str(number), size)
        theirs = {name[-6:]: plate for name, plate in plates_of(path, 254, 3).items()}
        ours = {each.stem[-6:]: 1 - np.asarray(Image.open(each)) / 255 for each in inks.iterdir()}
        right += set(theirs) == set(ours)
        shared = theirs.keys() & ours.keys()
        misses += ((np.abs(theirs[n] - ours[n]) > 0.5).mean() for n in shared)
    print(
        f"{right} of {PICTURES} trapped spot PDFs have just the plates of their PNG separations, "
        f"and a plate differs in {np.median(misses):.2%} of its pixels, at worst {max(misses):.1%}"
    )
    cmyk = Print(millimetres=(150, 230), press=Press(inks="cmyk", profile=press_profile()))
    for name, show, shown in (
        ("plates", proofs.plates, size),
        ("a CMYK proof", proofs.proof, cmyk),
    ):
        times = [seconds(partial(show, each, shown, 500)) for each in pictures]
        print(f"{name} at 500 pixels: {np.median(times):.2f} s, at worst {max(times):.2f} s")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        if (SHARED / "faults").is_dir():
            report_cost("glass-p4", Path(name, "a.pdf"), 300, 300, 100)
            report_cost("half-drop", Path(name, "a.svg"), 400, 200, 100)
            report_cost("half-drop", Path(name, "a.pdf"), 1400, 700, 70)
            report_fine_lines(Path(name, "a.pdf"))
        report_plates(Path(name))
