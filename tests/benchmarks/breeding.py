"""Wasted tiles, the health of long runs, steering, and how long each kind of grid takes."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial
from itertools import product

import numpy as np
from PIL import Image, ImageDraw
from timing import seconds

import cppn
from support import SHARED, rms, synthetic, thumb, wasted

SEEDS = range(101, 106)

# Breeding has not been tuned to these: a ground, and shapes on a canvas 100 across.
DRAWINGS = {
    "cross": (
        "#f2efe6",
        [("rectangle", box, "#b3261e") for box in ((38, 10, 62, 90), (10, 38, 90, 62))],
    ),
    "moon": (
        "#101a3c",
        [("ellipse", (20, 20, 80, 80), "#f4e9b8"), ("ellipse", (40, 12, 95, 67), "#101a3c")],
    ),
    "hill": ("#9fd0ee", [("ellipse", (-30, 55, 110, 160), "#2f7d3a")]),
    "diagonal": ("#f28c28", [("polygon", (0, 0, 100, 100, 0, 100), "#3b1f5e")]),
    "eyes": ("#e8c39e", [("ellipse", (x, 28, x + 24, 52), "#221612") for x in (16, 60)]),
    "band": ("#123f43", [("rectangle", (0, 36, 100, 62), "#f2b6c6")]),
}
# The hardest that were met while tuning.
HARD = {
    "square": ("#000000", [("rectangle", (25, 25, 75, 75), "#ffffff")]),
    "triangle": ("#f0f0e0", [("polygon", (50, 15, 88, 85, 12, 85), "#506010")]),
    "flag": (
        "#ffffff",
        [("rectangle", (0, 0, 33, 100), "#1040c0"), ("rectangle", (67, 0, 100, 100), "#d02020")],
    ),
}


def drawn(ground, shapes):
    image = Image.new("RGB", (100, 100), ground)
    for shape, box, color in shapes:
        getattr(ImageDraw.Draw(image), shape)(box, color)
    return image


def steer(image, seed):
    target = np.asarray(image.convert("RGB").resize((32, 32), Image.Resampling.BOX)) / 255
    grid = cppn.first_generation(20, seed=seed)
    for generation in range(1, 26):
        pick = min(grid, key=lambda genome: rms(thumb(genome), target))
        if generation < 25:
            grid = [pick, *cppn.breed([pick], 20, seed=1000 * seed + generation)]
    return rms(thumb(pick), target)


def long_run(seed, generations=500):
    rng, grid, lost, nodes, dead = random.Random(seed), cppn.first_generation(seed=seed), 0, 0, 0
    for generation in range(generations):
        picks = rng.sample(grid, rng.randint(1, 3))
        grid = cppn.breed(picks, seed=1000 * seed + generation)
        lost += wasted(grid, picks)
        nodes = max(nodes, *(len(genome.nodes) for genome in grid))
        dead += sum(len(genome.nodes) - genome.live_count for genome in grid)
    pictures = np.array([thumb(genome, 256) for genome in grid])
    saturated = ((pictures.min(axis=3) > 0.99) | (pictures.max(axis=3) < 0.01)).mean()
    return (
        f"seed {seed}: {lost} of {20 * generations} tiles wasted, {dead} dead nodes, at most "
        f"{nodes} nodes. Last grid: contrast {pictures.std(axis=(1, 2)).mean():.2f}, "
        f"{saturated:.1%} saturated, grain {np.abs(np.diff(pictures, axis=2)).mean():.3f}"
    )


def waits():
    grid = cppn.first_generation(seed=SEEDS[0])
    for name, call in {
        "first grid": cppn.first_generation,
        "breed from one": partial(cppn.breed, grid[:1]),
        "breed from three": partial(cppn.breed, grid[:3]),
        "breed from 150 nodes": partial(cppn.breed, [synthetic(150, 1, "palette")]),
        "explore from one": partial(cppn.explore, grid[:1]),
        "explore from nothing": partial(cppn.explore, ()),
    }.items():
        for count in (20, 200):
            typical = np.median([seconds(partial(call, count, seed=seed)) for seed in SEEDS])
            print(f"{name}, {count} pictures: {1000 * typical:.0f} ms")


def main():
    waits()
    shared = {path.stem: Image.open(path).copy() for path in sorted(SHARED.glob("targets/*.png"))}
    own = [{name: drawn(*parts) for name, parts in each.items()} for each in (DRAWINGS, HARD)]
    with ProcessPoolExecutor() as pool:
        for targets in filter(None, (shared, *own)):
            found = pool.map(steer, *zip(*product(targets.values(), SEEDS), strict=True))
            means = np.reshape(list(found), (len(targets), -1)).mean(axis=1)
            each = ", ".join(
                f"{name} {mean:.3f}" for name, mean in zip(targets, means, strict=True)
            )
            print(f"steering distance {means.mean():.3f}: {each}")
        print(*pool.map(long_run, SEEDS[:2]), sep="\n")


if __name__ == "__main__":
    main()
