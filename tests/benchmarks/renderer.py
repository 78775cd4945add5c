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
BRED = [("full", 0), ("full", 5), ("full", 10), ("figure", 0), ("figure", 5)]
SLOW_PEERS_TAKE_EVERY = 6


def bred(seed, generations, options):
    """One network: a picture with parts is no single loop of C, and `parts` times those."""
    rng, grid = random.Random(seed), cppn.first_generation(8, seed=seed, options=options)
    for _ in range(generations):
        alone = [each for each in grid if each.is_one_formula]
        parents = rng.sample(alone, min(rng.randint(1, 2), len(alone)))
        grid = cppn.breed(parents, 8, seed=rng.getrandbits(32), options=options)
    return rng.choice([each for each in grid if each.is_one_formula])


def genomes(seed):
    for kind, share, mode in (("real", 0, "rgb"), ("mixed", 0.15, "hsb"), ("phasor", 0.6, "rgb")):
        for size in (10, 40, 150):
            yield kind, synthetic(size, seed, mode, share)
    for size in (10, 40, 150):
        yield "palette", synthetic(size, seed, "palette")
    for index, style in enumerate(PAINTED):
        for number, (layout, generations) in enumerate(BRED):
            options = cppn.Options(style=style.name, layout=layout)
            yield style.name, bred(seed + len(BRED) * index + number, generations, options)
    yield "bred phasor", bred(seed, 10, cppn.Options(functions=cppn.PRESETS["Phasor"]))
    for path in sorted(SHARED.glob("picbreeder/*.[xz]*")):
        yield "Picbreeder", cppn.load(path)


def with_numpy(genome, side):
    """In strips that fit the cache, which is NumPy at its fastest."""
    step = 16384 // side
    for top in range(0, side, step):
        strip = render_reference(genome, side, side, rows=slice(top, top + step))
        np.rint(255 * strip).astype(np.uint8)


def against_the_slow(pictures, ours, side):
    context = gl.open_gl()
    shaders = [shader(replace(genome, motion=Motion())) for genome in pictures]
    in_gl = race(*(gl.build(context, text, side, side) for text in shaders), rounds=4)
    in_numpy = [seconds(partial(with_numpy, genome, side)) for genome in pictures]
    for name, ratios in (("GLSL", in_gl / ours), ("NumPy", in_numpy / ours)):
        print(f"{side}² against {name}: {geometric_mean(ratios):.1f}×, least {min(ratios):.1f}×")


def main(seed, with_others):
    cases = list(genomes(seed))
    in_c = [c_peer.build(genome) for _, genome in cases]
    print(f"seed {seed}. Our median time, then how many times slower each peer is.")
    for side in (256, 2048):
        calls = []
        for (_, genome), peer in zip(cases, in_c, strict=True):
            assert agreement(peer(256), cppn.render(genome, 256, 256), levels=2) > 0.95
            calls += [partial(cppn.render, genome, side, side), partial(peer, side)]
        # Each round draws every genome, so that a burst of noise costs no genome all its tries.
        times = np.reshape(race(*calls, rounds=8), (-1, 2))
        ratios = times[:, 1] / times[:, 0]
        kinds = np.array([kind for kind, _ in cases])
        is_figure = np.array([genome.figure is not None for _, genome in cases])
        for kind in dict.fromkeys(kinds):
            own = kinds == kind
            full = ratios[own & ~is_figure]
            print(
                f"{side}² {kind:12}{1000 * np.median(times[own, 0]):6.1f} ms, C "
                f"{geometric_mean(ratios[own]):.2f}×, least {min(ratios[own]):.2f}×"
                + (f", filling the frame {geometric_mean(full):.2f}×" if len(full) else "")
            )
        styled = np.isin(kinds, STYLED)
        for name, chosen in (
            ("the styles", styled),
            ("those that fill the frame", styled & ~is_figure),
            ("figures", styled & is_figure),
            ("the others", ~styled),
        ):
            found = ratios[chosen]
            print(
                f"{side}² against C, {name}: {geometric_mean(found):.2f}×, least {min(found):.2f}×"
            )
        if side == 256:
            places = [index for index, (kind, _) in enumerate(cases) if kind in STYLED]
            ours, theirs = race(
                partial(cppn.render_many, [cases[index][1] for index in places], side, side),
                lambda places=places, side=side: [in_c[index](side) for index in places],
                rounds=20,
            )
            print(f"{side}² against C, the styles in one call: {theirs / ours:.2f}×")
        if with_others:
            some = [genome for _, genome in cases[::SLOW_PEERS_TAKE_EVERY]]
            against_the_slow(some, times[::SLOW_PEERS_TAKE_EVERY, 0], side)


if __name__ == "__main__":
    seeds = [int(each) for each in sys.argv[1:] if each.isdigit()]
    main(seeds[0] if seeds else random.randrange(1000, 1_000_000), "only-c" not in sys.argv)
