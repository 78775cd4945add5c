"""Every way in and out that is new in 0.3, at its usual size and at ten times that.

Arguments: a seed for the inputs, and any features to run alone. Each call has a process of its own,
and its time is the processor's.
"""

import io
import multiprocessing
import resource
import sys
import tempfile
import time
from concurrent.futures import ProcessPoolExecutor
from concurrent.futures.process import BrokenProcessPool
from contextlib import suppress
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image
from timing import processor_run

import cppn
import photographs
from cppn import export
from cppn.evolution.styling import OFFERED
from cppn.export import Press, Print
from cppn.export.sheets import export_sheets
from cppn.motion import Loop
from cppn.sketching import read_sketch
from prepress import press_profile

CPPN = Path(sys.executable).with_name("cppn")
PATIENCE = 60  # seconds
SAME_AT_ANY_SIZE = {"logo"}
IMPORTED = ["cppn.export.curves", "cppn.export.logos", "cppn.export.plotting", "cppn.export.solids"]


def new(seed, **options):
    return cppn.first_generation(1, seed=seed, options=cppn.Options(**options))[0]


def titled(genome, seed, words=1):
    """With so many words, in rows."""
    columns, loops = int(np.sqrt(words)), []
    for number in range(words):
        word = read_sketch(photographs.lettered(seed + number).data).shapes[0].outline
        row, column = divmod(number, columns)
        loops += word.placed(1 / word.half_size.real, 2.2 * column + 0.9j * row).loops
    return cppn.with_title(genome, cppn.Outline(tuple(loops)), seed=seed)


def drawn(seed, **options):
    data = photographs.artwork(seed).data
    return cppn.from_sketch(data, 2, seed=seed, options=cppn.Options(**options))[1]


def with_parts(genome, count, seed, **options):
    for number in range(count):
        motif = new(seed + number, layout="figure", **options)
        genome = cppn.with_part(genome, motif, "one", seed=seed + number)
    return genome


def flat_pictures(seed):
    rng = np.random.default_rng(seed)
    marks = rng.choice([style.name for style in OFFERED if style.has_marks])
    screen = rng.choice(["halftone", "lines"])
    return {
        "scene": new(seed, layout="scene", medium="print"),
        str(marks): new(seed, style=str(marks), layout="full"),
        str(screen): new(seed, style=str(screen), layout="full"),
        "titled drawing": titled(drawn(seed, medium="print"), seed),
    }


def layered_pictures(seed):
    return {
        "paper": new(seed, style="paper", layout="scene"),
        "titled drawing": titled(drawn(seed, style="paper"), seed),
    }


def solid_pictures(seed):
    return layered_pictures(seed) | {"relief": new(seed, style="relief", layout="scene")}


def _sides(genome, longer, times):
    side = longer * np.sqrt(times)
    return float(side * min(genome.aspect, 1)), float(side / max(genome.aspect, 1))


def still(write, name, longer, options="", **settings):
    """A feature that grows by its area."""

    def feature(genome, folder, times):
        width, height = _sides(genome, longer, times)
        size = Print(millimetres=(width, height), **settings)
        arguments = f"render -o {folder / name} --size {width:.1f}x{height:.1f}mm {options}"
        return partial(write, genome, folder / name, size), arguments

    return feature


def edition(genome, folder, times):
    arguments = f"edition -o {folder / 'series'} --count {10 * times} --size 512x512"
    return partial(_edition, genome, folder / "series", 10 * times), arguments


def _edition(genome, folder, count):
    export.export_edition(cppn.edition(genome, count, seed=1), folder, Print(512, 512))


def film(genome, folder, times):
    path, frames = folder / "a.mp4", 25 * times
    write = partial(export.export_film, Loop(genome), path, 480, 480, frames=frames)
    return write, f"animate -o {path} --size 480x480 --frames {frames}"


def shader(genome, folder, _):
    return partial(export.export_shader, genome, folder / "a.fs"), f"shader -o {folder / 'a.fs'}"


def at_the_usual_size(feature):
    return lambda genome, folder, _: feature(genome, folder, 1)


def crowded_pictures(seed, times):
    host = new(seed, style="inks", layout="full")
    return {
        "parts": with_parts(host, 3 * times, seed, style="inks"),
        "words": titled(host, seed, 2 * times),
    }


def alike(pictures):
    return lambda seed, _: pictures(seed)


def exports():
    """For each: its pictures, and the library's call and the command for one of them."""
    picture, flat = export.export_picture, alike(flat_pictures)
    spot, profile = Press(inks="spot", bleed=3, trap=0.1), press_profile()
    cmyk, trapped = Press(inks="cmyk", profile=profile), Press(trap=0.1)
    svg = still(picture, "a.svg", 300)
    logo = still(picture, "a.svg", 50, "--as logo", content="logo")
    plot = still(picture, "a.svg", 200, "--as strokes", content="strokes")
    sheets = still(export_sheets, "cut", 300, "--as sheets")
    return {
        "poster": (flat, still(picture, "a.png", 420)),
        "svg": (flat, svg),
        "spot": (
            flat,
            still(picture, "a.pdf", 300, "--inks spot --bleed 3 --trap 0.1", press=spot),
        ),
        "cmyk": (flat, still(picture, "a.pdf", 300, f"--profile {profile}", press=cmyk)),
        "cmyk-tiff": (flat, still(picture, "a.tif", 200, f"--profile {profile}", press=cmyk)),
        "separations": (
            flat,
            still(
                export.export_separations, "inks", 200, "--as separations --trap 0.1", press=trapped
            ),
        ),
        "logo": (flat, logo),
        "plot": (flat, plot),
        "stencils": (flat, sheets),
        "sheets": (alike(layered_pictures), sheets),
        "stl": (alike(solid_pictures), still(picture, "a.stl", 100)),
        "edition": (flat, edition),
        "film": (flat, film),
        "crowded-svg": (crowded_pictures, at_the_usual_size(svg)),
        "crowded-logo": (crowded_pictures, at_the_usual_size(logo)),
        "crowded-plot": (crowded_pictures, at_the_usual_size(plot)),
        "crowded-stencils": (crowded_pictures, at_the_usual_size(sheets)),
        "shader": (crowded_pictures, shader),
    }


def enlarged(data, times, kind):
    image = Image.open(io.BytesIO(data))
    image = image.resize([round(side * np.sqrt(times)) for side in image.size])
    return photographs.saved(image, kind, compress_level=1)


def drawing(seed, times):
    return enlarged(photographs.artwork(seed).data, times, "PNG"), None


def photographed(seed, times):
    return enlarged(photographs.photographed(seed).data, times, "JPEG"), None


def vector_drawing(seed, times):
    rng, paths = np.random.default_rng(seed), []
    for _ in range(8 * times):
        points = rng.uniform(100, 900, 2) + 150 / np.sqrt(times) * np.array(
            photographs.blob(rng).exterior.coords
        )
        corners = " ".join(f"{x:.1f},{y:.1f}" for x, y in points)
        paths.append(f'<polygon points="{corners}" fill="{rng.choice(photographs.INKS[:5])}"/>')
    return f'<svg viewBox="0 0 1000 1000">{"".join(paths)}</svg>'.encode(), None


def busy_photo(seed, times, kind=None):
    """Like foliage: it has detail at every scale."""
    rng, size = np.random.default_rng(seed), (1280, 960)
    planes = [
        sum(photographs.clouds(rng, size, (4 * 2**n, 3 * 2**n)) for n in range(7)) for _ in "rgb"
    ]
    image = Image.fromarray(np.uint8((128 + 25 * np.dstack(planes)).clip(0, 255)))
    return enlarged(photographs.saved(image, "JPEG"), times, "JPEG"), kind


READINGS = {
    "read-drawing": drawing,
    "read-paper": photographed,
    "read-svg": vector_drawing,
    "read-photo": busy_photo,
    "read-photo-as-scene": partial(busy_photo, kind="scene"),
}


def _readings(path, kind):
    cppn.from_sketch(read_sketch(path, kind), 20, seed=1)


def _cost(call):
    resource.setrlimit(resource.RLIMIT_CPU, (PATIENCE, PATIENCE))
    start = time.process_time()
    with suppress(cppn.OptionError):  # being refused is an answer too, and must be quick
        call()
    return time.process_time() - start, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


def cost(call):
    """Its seconds, and its peak memory in MB."""
    with ProcessPoolExecutor(1, multiprocessing.get_context("forkserver")) as alone:
        try:
            return alone.submit(_cost, call).result()
        except BrokenProcessPool:
            return np.inf, None


def report(name, times, costs):
    each = "; ".join(
        f"{of} {took:.1f} s" + (f", {peak:.0f} MB" if peak else "")
        for of, (took, peak) in costs.items()
    )
    print(f"{name} ×{times}: {each}", flush=True)


def measure_export(name, pictures, feature, seed):
    for times in (1,) if name in SAME_AT_ANY_SIZE else (1, 10):
        costs = {}
        for of, genome in pictures(seed, times).items():
            with tempfile.TemporaryDirectory() as folder:
                costs[of] = cost(feature(genome, Path(folder), times)[0])
            if times == 1 and len(costs) == 1:
                with tempfile.TemporaryDirectory() as folder:
                    cppn.save(genome, source := Path(folder, "a.cppn"))
                    arguments = feature(genome, Path(folder), times)[1].split()
                    costs["that as a command"] = processor_run(CPPN, *arguments, source), None
        report(name, times, costs)


def measure_reading(name, make, seed):
    for times in (1, 10):
        with tempfile.TemporaryDirectory() as folder:
            data, kind = make(seed, times)
            (path := Path(folder, "a")).write_bytes(data)
            costs = {"read": cost(partial(read_sketch, path, kind))}
            costs["with 20 readings"] = cost(partial(_readings, path, kind))
            if times == 1 and not kind:
                command = CPPN, "evolve", "--sketch", path, "-o", Path(folder, "out")
                costs["that as a command"] = processor_run(*command), None
        report(name, times, costs)


def main(seed=101, *names):
    multiprocessing.set_forkserver_preload(["__main__", *IMPORTED])
    cppn.render(new(0), 1, 1)  # so that no call pays for compiling the renderer
    table = exports()
    for name in names or [*table, *READINGS]:
        if name in table:
            measure_export(name, *table[name], int(seed))
        else:
            measure_reading(name, READINGS[name], int(seed))


if __name__ == "__main__":
    main(*sys.argv[1:])
