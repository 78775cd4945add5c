"""How long a sketch's readings take, how they breed, and how true they are. Name more files too."""

import sys
from functools import partial
from pathlib import Path

import numpy as np
from PIL import Image, ImageDraw, ImageFont
from timing import seconds

import cppn
import drawings
from cppn.rendering.engine import ENGINE
from cppn.sketching import read_sketch
from support import SHARED

TILE, SEEDS, HELD = 220, range(101, 104), cppn.Options(outline="hold", layout="figure")


def shown(make):
    """Seconds until twenty tiles are drawn."""

    def run(seed):
        grid = make(seed=seed)
        cppn.render_many(grid, TILE, round(TILE / grid[0].aspect))

    return np.median([seconds(partial(run, seed)) for seed in SEEDS])


def kind(genome):
    return "parts" if genome.parts else "marks" if genome.style.has_marks else "smooth"


def bred(grid):
    """Median seconds, for each kind of picture."""
    kinds = {name: [each for each in grid if kind(each) == name][:5] for name in map(kind, grid)}
    return {
        name: np.median([seconds(partial(cppn.breed, [each], seed=1)) for each in some])
        for name, some in kinds.items()
    }


def smooth(draw, size):
    draw(ImageDraw.Draw(image := Image.new("L", (4 * size[0], 4 * size[1]), 255)))
    return image.resize(size, Image.Resampling.BOX)


def new_shape(rng):
    def draw(pen):
        angles = np.sort(rng.uniform(0, 2 * np.pi, 9))
        corners = 1600 + 1600j + rng.uniform(500, 1400, 9) * np.exp(1j * angles)
        pen.polygon([(each.real, each.imag) for each in corners], 0)
        for x, y, radius in rng.uniform((800, 800, 120), (2400, 2400, 500), (3, 3)):
            pen.circle((x, y), radius, 0)

    return smooth(draw, (800, 800))


def new_word(rng):
    text = "".join(rng.choice(list("abegkmoqrsAGQRW&"), rng.integers(3, 9)))
    font, weight = ImageFont.load_default(int(rng.integers(400, 640))), int(rng.choice([0, 0, 16]))
    return smooth(
        lambda pen: pen.text((2400, 800), text, 0, font, "mm", stroke_width=weight), (1200, 400)
    )


def overlap(image):
    genome = cppn.from_sketch(drawings.png(image), 1, seed=1, options=HELD)[0]
    return drawings.overlap(drawings.silhouette(genome, *image.size), drawings.dark(image))


ENGINE.wait()
rng = np.random.default_rng(2027)
for name, make in (("shapes", new_shape), ("words", new_word)):
    found = [overlap(make(rng)) for _ in range(20)]
    print(f"20 {name}: held overlap, median {np.median(found):.3f}, least {min(found):.3f}")

first, breeding = shown(cppn.first_generation), bred(cppn.first_generation(seed=100))
print(
    f"a first grid: {first:.2f} s with its tiles; bred in",
    {k: f"{v:.2f}" for k, v in breeding.items()},
)
made = {"bird": drawings.bird(), "word": drawings.word("Quartz"), "sea": drawings.seascape()}
y, x = np.mgrid[-1:1:1200j, -1:1:1600j]
made["photo"] = Image.fromarray(
    (128 + 60 * np.sin(9 * x * y + 4 * x) + 60 * np.cos(7 * y)).astype("B")
)
sources = {name: drawings.png(image) for name, image in made.items()}
named = [
    *SHARED.glob("sketches/*"),
    *SHARED.glob("faults/[fmp]*.[pj][np]g"),
    *map(Path, sys.argv[1:]),
]
for name, source in (sources | {path.name: path for path in named}).items():
    reading, grid = shown(partial(cppn.from_sketch, source)), cppn.from_sketch(source, seed=100)
    ratios = ", ".join(f"{k} {took / breeding[k]:.1f}×" for k, took in bred(grid).items())
    print(
        f"{name}, a {read_sketch(source).kind}: {reading / first:.1f} first grids; bred: {ratios}"
    )
