"""The health of long runs, and how long each kind of grid takes the processor."""

import random
import time
from functools import partial
from itertools import cycle

import numpy as np
from timing import seconds

import cppn
from cppn.evolution.children.auditioning import DRAFTS_PER_TILE, Audition
from cppn.evolution.children.following import distances_for
from cppn.evolution.children.parents import Parent
from cppn.evolution.children.proposing import mutant
from cppn.evolution.judging.probing import Probe
from cppn.rendering.caching import forget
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


def crowded(seed):
    options = cppn.Options(style="inks", layout="figure", symmetry="mirror")
    (genome,) = cppn.first_generation(1, seed=seed, options=options)
    for turn in range(20):
        (genome,) = cppn.breed([genome], 1, seed=turn, options=cppn.Options(change="grow"))
    assert len(genome.family) == 21
    return genome


def candidates():
    """What it costs to try one mutant: finished alone, and drafted among many."""
    pictures = cppn.first_generation(10, seed=SEEDS[0], options=cppn.Options(layout="full"))
    parents = [Parent(each, 0, cppn.Options(), random.Random(1)) for each in pictures]
    distances = distances_for(0.5, 10)
    alone = processor_seconds(lambda: [mutant(each, far) for each in parents for far in distances])
    drafted = processor_seconds(
        lambda: [Audition(each, distances, DRAFTS_PER_TILE) for each in parents]
    )
    count = len(parents) * len(distances)
    print(
        f"A mutant: {1000 * alone / count:.2f} ms finished, "
        f"{1000 * drafted / count / DRAFTS_PER_TILE:.2f} ms as a draft"
    )


def processor_seconds(call):
    """With no scene or marks left over from the call before."""
    forget()
    return seconds(call, time.process_time)


def changing(change):
    options = cppn.Options(change=change)
    return lambda parent, count, seed: cppn.breed([parent], count, seed=seed, options=options)


def waits():
    grid = cppn.first_generation(seed=SEEDS[0])
    *scenes, guest = [each for each in grid if each.parts]
    singles = [each for each in grid if not each.parts]
    kinds = {
        "smooth": [each for each in singles if not each.style.has_marks],
        "marks": [each for each in singles if each.style.has_marks],
        "scene": scenes,
        "crowded": [crowded(seed) for seed in SEEDS[:2]],
    }
    ways = {
        "breed": changing("both"),
        "cross with a scene": lambda one, count, seed: cppn.breed([one, guest], count, seed=seed),
        "grow": changing("grow"),
        "combine with a scene": lambda one, count, seed: cppn.combine(one, guest, count, seed=seed),
        "styles": changing("style"),
        "colourways": cppn.colorways,
        "edition": cppn.edition,
        "explore": lambda one, count, seed: cppn.explore([one], count, seed=seed),
    }

    def typical(call, parents, count, seeds):
        calls = (partial(call, p, count, seed=s) for p, s in zip(cycle(parents), seeds))
        return f"{np.median([processor_seconds(each) for each in calls]):.2f} s"

    for name, call in ways.items():
        usual = (f"{kind} {typical(call, own, 20, SEEDS[:3])}" for kind, own in kinds.items())
        many = typical(call, scenes, 200, SEEDS[:1])
        print(f"{name}: {', '.join(usual)}; 200 from a scene {many}")
    for name, call in {
        "first grid": cppn.first_generation,
        "breed from 150 nodes": partial(cppn.breed, [synthetic(150, 1, "palette")]),
        "explore from nothing": partial(cppn.explore, ()),
    }.items():
        for count, seeds in ((20, SEEDS[:3]), (200, SEEDS[:1])):
            times = [processor_seconds(partial(call, count, seed=seed)) for seed in seeds]
            print(f"{name}, {count} pictures: {np.median(times):.2f} s")


def main():
    candidates()
    waits()
    for seed in SEEDS[:2]:
        print(long_run(seed))


if __name__ == "__main__":
    main()
