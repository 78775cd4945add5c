"""The health of long runs, and how long each kind of grid takes."""

import random
from concurrent.futures import ProcessPoolExecutor
from functools import partial

import numpy as np
from timing import seconds

import cppn
from cppn.evolution.children.auditioning import DRAFTS_PER_TILE, Audition
from cppn.evolution.children.following import distances_for
from cppn.evolution.children.parents import Parent
from cppn.evolution.children.proposing import mutant
from cppn.evolution.judging.probing import Probe
from support import synthetic

SEEDS = range(101, 106)


def long_run(seed, generations=200):
    rng, grid, nodes, dead, parts = random.Random(seed), cppn.first_generation(seed=seed), 0, 0, []
    for generation in range(generations):
        picks = rng.sample(grid, rng.randint(1, 3))
        grid = cppn.breed(picks, seed=1000 * seed + generation)
        genomes = [each for genome in grid for each in genome.family]
        nodes = max(nodes, *(len(genome.nodes) for genome in genomes))
        dead += sum(len(genome.nodes) - genome.live_count for genome in genomes)
        parts += [len(genome.family) - 1 for genome in grid]
    probes = [Probe(genome) for genome in grid]
    return (
        f"seed {seed}: {dead} dead nodes, at most {nodes} nodes in a network, "
        f"{np.mean(parts):.1f} parts on average and at most {max(parts)}. "
        f"Last grid: detail {np.mean([each.detail for each in probes]):.1f}, "
        f"roughness {np.mean([each.roughness for each in probes]):.2f}"
    )


def with_twenty_parts(seed):
    options = cppn.Options(style="inks", layout="figure", symmetry="mirror")
    (genome,) = cppn.first_generation(1, seed=seed, options=options)
    for turn in range(20):
        (genome,) = cppn.breed([genome], 1, seed=turn, options=cppn.Options(change="grow"))
    return genome


def candidates():
    """What it costs to try one mutant: finished alone, and drafted among many."""
    pictures = cppn.first_generation(10, seed=SEEDS[0], options=cppn.Options(layout="full"))
    parents = [Parent(each, 0, cppn.Options(), random.Random(1)) for each in pictures]
    distances = distances_for(0.5, 10)
    alone = seconds(lambda: [mutant(each, far) for each in parents for far in distances])
    drafted = seconds(lambda: [Audition(each, distances, DRAFTS_PER_TILE) for each in parents])
    count = len(parents) * len(distances)
    print(
        f"A mutant: {1000 * alone / count:.2f} ms finished, "
        f"{1000 * drafted / count / DRAFTS_PER_TILE:.2f} ms as a draft"
    )


def waits():
    grid = cppn.first_generation(seed=SEEDS[0])
    scenes = [each for each in grid if each.parts]
    marked = [each for each in grid if each.style.has_marks]
    smooth = [each for each in grid if each not in scenes + marked]

    def from_each(parents):
        return lambda count, seed: cppn.breed([parents[seed % len(parents)]], count, seed=seed)

    for name, call in {
        "first grid": cppn.first_generation,
        "breed from a smooth network": from_each(smooth),
        "breed from marks, with their placing": from_each(marked),
        "breed from a scene": from_each(scenes),
        "breed from 20 parts": from_each([with_twenty_parts(seed) for seed in SEEDS[:2]]),
        "breed from one of each kind": partial(cppn.breed, [smooth[0], marked[0], scenes[0]]),
        "breed from 150 nodes": partial(cppn.breed, [synthetic(150, 1, "palette")]),
        "explore from one": partial(cppn.explore, smooth[:1]),
        "explore from nothing": partial(cppn.explore, ()),
    }.items():
        for count, seeds in ((20, SEEDS), (200, SEEDS[:1])):
            typical = np.median([seconds(partial(call, count, seed=seed)) for seed in seeds])
            print(f"{name}, {count} pictures: {1000 * typical:.0f} ms")


def main():
    candidates()
    waits()
    with ProcessPoolExecutor() as pool:
        print(*pool.map(long_run, SEEDS[:2]), sep="\n")


if __name__ == "__main__":
    main()
