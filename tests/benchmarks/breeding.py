"""The health of long runs, and how long each kind of grid takes."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from timing import seconds

import cppn
from cppn.evolution.probing import Probe
from support import synthetic

SEEDS = range(101, 106)


def long_run(seed, generations=500):
    rng, grid, nodes, dead = random.Random(seed), cppn.first_generation(seed=seed), 0, 0
    for generation in range(generations):
        picks = rng.sample(grid, rng.randint(1, 3))
        grid = cppn.breed(picks, seed=1000 * seed + generation)
        nodes = max(nodes, *(len(genome.nodes) for genome in grid))
        dead += sum(len(genome.nodes) - genome.live_count for genome in grid)
    probes = [Probe(genome) for genome in grid]
    return (
        f"seed {seed}: {dead} dead nodes, at most "
        f"{nodes} nodes. Last grid: detail {np.mean([each.detail for each in probes]):.1f}, "
        f"roughness {np.mean([each.roughness for each in probes]):.2f}"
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
    with ProcessPoolExecutor() as pool:
        print(*pool.map(long_run, SEEDS[:2]), sep="\n")


if __name__ == "__main__":
    main()
