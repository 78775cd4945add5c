"""Our renderer against per-genome C, GLSL on llvmpipe, and NumPy. Compile times are left out."""

import random
import sys
from dataclasses import replace
from functools import partial

import numpy as np
from timing import geometric_mean, race, seconds

import c_peer
import cppn
import gl
from cppn.export.shaders import shader
from cppn.motion import Motion
from cppn.rendering.reference import render_reference
from support import PAINTED, SHARED, agreement, synthetic

STYLED = [style.name for style in PAINTED]


def bred(seed, generations, options):
    rng, grid = random.Random(seed), cppn.first_generation(8, seed=seed, options=options)
    for _ in range(generations):
        grid = cppn.breed(rng.sample(grid, rng.randint(1, 2)), 8, seed=seed, options=options)
    return rng.choice(grid)


def genomes(seed):
    for kind, share, mode in (("real", 0, "rgb"), ("mixed", 0.15, "hsb"), ("phasor", 0.6, "rgb")):
        for size in (10, 40, 150):
            yield kind, synthetic(size, seed, mode, share)
    for size in (10, 40, 150):
        yield "palette", synthetic(size, seed, "palette")
    for index, style in enumerate(PAINTED):
        yield style.name, bred(seed + index, (0, 5, 15)[index % 3], cppn.Options(style=style.name))
    yield "bred phasor", bred(seed, 10, cppn.Options(functions=cppn.PRESETS["Phasor"]))
    for path in sorted(SHARED.glob("picbreeder/*.[xz]*")):
        yield "Picbreeder", cppn.load(path)


def with_numpy(genome, side):
    """In strips that fit the cache, which is NumPy at its fastest."""
    step = 16384 // side
    for top in range(0, side, step):
        strip = render_reference(genome, side, side, rows=slice(top, top + step))
        np.rint(255 * strip).astype(np.uint8)


def main(seed):
    context, cases = gl.open_gl(), list(genomes(seed))
    in_c = [c_peer.build(genome) for _, genome in cases]
    print(f"seed {seed}. Our time, then how many times slower C, GLSL and NumPy are.")
    for side in (256, 2048):
        calls = []
        for (_, genome), peer in zip(cases, in_c, strict=True):
            assert agreement(peer(256), cppn.render(genome, 256, 256), levels=2) > 0.95
            calls += [partial(cppn.render, genome, side, side), partial(peer, side)]
        # Each round draws every genome, so that a burst of noise costs no genome all its tries.
        times = np.reshape(race(*calls, rounds=20), (-1, 2))
        shaders = [shader(replace(genome, motion=Motion())) for _, genome in cases]
        in_gl = race(*(gl.build(context, text, side, side) for text in shaders), rounds=4)
        in_numpy = [seconds(partial(with_numpy, genome, side)) for _, genome in cases]
        ratios = np.column_stack([times[:, 1], in_gl, in_numpy]) / times[:, :1]
        for (kind, genome), ours, row in zip(cases, times[:, 0], ratios, strict=True):
            slower = "".join(f"{ratio:7.1f}×" for ratio in row)
            print(f"{side}² {kind:12}{len(genome.nodes):4} nodes {1000 * ours:7.1f} ms{slower}")
        styled = ratios[[kind in STYLED for kind, _ in cases], 0]
        print(f"{side}² against C, over the styles alone: {geometric_mean(styled):.2f}×")
        if side == 256:
            places = [index for index, (kind, _) in enumerate(cases) if kind in STYLED]
            ours, theirs = race(
                partial(cppn.render_many, [cases[index][1] for index in places], side, side),
                lambda places=places, side=side: [in_c[index](side) for index in places],
                rounds=60,
            )
            print(f"{side}² against C, the styles in one call: {theirs / ours:.2f}×")
        for name, column in zip(("C", "GLSL", "NumPy"), ratios.T, strict=True):
            print(
                f"{side}² against {name}: {geometric_mean(column):.2f}×, least {min(column):.2f}×"
            )


if __name__ == "__main__":
    main(int(sys.argv[1]) if sys.argv[1:] else random.randrange(1000, 1_000_000))
