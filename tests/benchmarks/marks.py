"""Each style of marks: drawing against Skia and Blend2D, and then a poster, an SVG and a PDF.

All three start from the same marks, which are those that touch the frame. The peers have their
paths built and their pixels allocated. We have our records, and must sort those into bins, draw,
and make a new 8-bit picture. We mix in linear light, and they in sRGB, which is less work.
"""

import argparse
import multiprocessing
import sys
import tempfile
from collections import defaultdict
from contextlib import ExitStack
from functools import partial
from pathlib import Path
from unittest.mock import patch

import numpy as np
from mark_peers import MISSING, PEERS, Mark, prepared
from timing import geometric_mean, race, run, seconds

import cppn
from cppn.export import export_picture
from cppn.formats.paths import Verb
from cppn.maths.colors import to_srgb
from cppn.model.inks import inks_of
from cppn.rendering import Raster
from cppn.rendering.caching import forget
from cppn.rendering.marks import tables
from cppn.rendering.marks.pieces import place_of, records_of
from cppn.rendering.marks.placement import marks_in
from cppn.rendering.renderer import core_count, draw
from cppn.rendering.scene.lowering import lower
from cppn.styles import STYLES
from cppn.styles.kit.exact import Box
from cppn.styles.kit.placing import inks_in_wells
from cppn.vectors.marks.shapes import outlines_of

CPPN = Path(sys.executable).with_name("cppn")
SIDES = 256, 2048
# Edges differ, since the peers mix in sRGB. So the pictures are compared away from them, and
# where marks are smaller than pixels, by whether their details go together.
# The peers leave a hairline where two pieces abut, as they do all over filled ridges.
LEAST_SAME, LEAST_CORRELATION = 0.98, 0.85


def fresh(style, seed):
    options = cppn.Options(style=style, layout="full", symmetry="none")
    genome = cppn.first_generation(1, seed=seed, options=options)[0]
    return genome.but(view=cppn.View(), material=0)


def in_frame(marks):
    left, top, right, bottom = records_of(marks)[
        [place_of(name) for name in ("left", "top", "right", "bottom")]
    ]
    return marks.only((left < 1) & (top < 1) & (right > -1) & (bottom > -1))


def for_peers(genome, marks, side):
    """The marks from back to front, each stroke as one path; and the ground's colour."""
    inks = inks_in_wells(genome.style.placing, inks_of(genome.palette, genome.ink_stops))
    wells, share = genome.palette.light[list(genome.ink_stops)][inks], marks.share[:, None]
    light = np.vstack([wells[marks.well] * (1 - share) + wells[marks.other] * share, wells[:1]])
    *colors, ground = map(tuple, np.rint(255 * to_srgb(light)).astype(int).tolist())
    paths, firsts = outlines_of(marks, np.array(colors) @ (1 << 16, 1 << 8, 1))
    paths = paths.scaled(-1 - 1j, side / 2)
    starts = np.flatnonzero(np.diff(paths.path, prepend=-1))
    ends, handles = paths.points[:, 2].imag, paths.points[:, :2].imag
    is_used = (paths.verb[:, None] >= (Verb.QUADRATIC, Verb.CUBIC)) & (
        paths.verb[:, None] != Verb.CIRCLE
    )
    heights = np.column_stack([np.where(is_used, handles, ends[:, None]), ends])
    radii = np.where(paths.verb == Verb.CIRCLE, np.abs(paths.points[:, 0]), 0)
    tops = np.minimum.reduceat(heights.min(axis=1) - radii, starts) - 1
    bottoms = np.maximum.reduceat(heights.max(axis=1) + radii, starts) + 1
    segments = list(zip(paths.verb.tolist(), paths.points.tolist(), strict=True))
    spans = zip(firsts, starts, [*starts[1:], None], tops, bottoms, strict=True)
    return [Mark(colors[first], segments[a:b], *rows) for first, a, b, *rows in spans], ground


def check(name, theirs, ours):
    theirs, ours = theirs.astype(np.int16), ours.astype(np.int16)
    is_flat = np.ones(ours.shape[:2], bool)
    for step in ((0, 1), (0, -1), (1, 0), (-1, 0)):
        is_flat &= (np.abs(np.roll(ours, step, (0, 1)) - ours) < 2).all(axis=2)
    same = (np.abs(theirs - ours).max(axis=2) <= 8)[is_flat].mean() if is_flat.any() else 1.0
    correlation = np.corrcoef(*((each - each.mean((0, 1))).ravel() for each in (theirs, ours)))[
        0, 1
    ]
    if correlation < LEAST_CORRELATION or (len(ours) == max(SIDES) and same < LEAST_SAME):
        print(f"  {name} DISAGREES: {same:.1%} the same, and a correlation of {correlation:.3f}")
        return False
    return True


def raced(genome, marks, side, cores, rounds):
    """Our seconds and then each peer's, and whether all drew the same picture."""
    tape, records, outlined = lower(genome), records_of(marks), for_peers(genome, marks, side)

    def ours():
        forget()
        return draw(tape, Raster(side, side, None), threads=cores)

    with ExitStack() as stack:
        stack.enter_context(patch.object(tables, "marks_in", lambda *_: marks))
        made = stack.enter_context(patch.object(tables, "records_of", return_value=records))
        peers = [stack.enter_context(prepared(p, *outlined, side, cores)) for p in PEERS.values()]
        times = race(ours, *(drawing for drawing, _ in peers), rounds=rounds)
        assert made.call_count >= rounds, "a table was remembered, so its bins were not timed"
        picture = ours()
        agree = [check(n, fetch(), picture) for n, (_, fetch) in zip(PEERS, peers, strict=True)]
    forget()
    return times, all(agree)


def against(ratios):
    return "".join(f", {ratio:.2f}× {name}" for name, ratio in zip(PEERS, ratios, strict=True))


def drawing(styles, seeds, rounds):
    if MISSING:
        print(f"To race them too: pip install {' '.join(MISSING)}")
    print(f"Milliseconds for {', '.join(['us', *PEERS])}; and how many times as fast we are.")
    print("On many cores we use threads, and they use bands in waiting processes.")
    ratios, agree = defaultdict(list), True
    for style in styles:
        times, costs = defaultdict(list), []
        for seed in seeds:
            genome = fresh(style, seed)
            (marking,) = lower(genome).markings
            forget()  # seeding may have placed them once
            place = partial(marks_in, marking, Box(-1, -1, 1, 1))
            placing, marks = seconds(place), in_frame(place())
            costs.append((marks.size, placing, *race(partial(records_of, marks), rounds=3)))
            for cores in sorted({1, core_count()}):
                for side in SIDES:
                    took, agrees = raced(genome, marks, side, cores, rounds)
                    times[side, cores].append(took)
                    agree &= agrees
        count, placing, recording = np.mean(costs, axis=0)
        print(
            f"{style}: {count:,.0f} pieces. Apart: placing {1000 * placing:.0f} ms, "
            f"records {1000 * recording:.1f} ms"
        )
        for (side, cores), rows in times.items():
            means = np.array([geometric_mean(column) for column in np.transpose(rows)])
            ratios[side, cores].append(means[1:] / means[0])
            listed = "".join(f"{1000 * each:8.2f}" for each in means)
            print(f"  {side:4}² on {cores}:{listed}{against(ratios[side, cores][-1])}")
    for (side, cores), rows in ratios.items():
        means = [geometric_mean(column) for column in np.transpose(rows)]
        print(f"Geometric mean, {side}² on {cores}{against(means)}")
    assert agree, "a peer drew another picture"


def files(styles, seed, folder):
    def save():
        for style in styles:
            cppn.save(fresh(style, seed), folder / f"{style}.cppn")

    # A child's peak memory starts from its parent's, so the posters come before all else.
    (seeding := multiprocessing.get_context("fork").Process(target=save)).start()
    seeding.join()
    poster = "-o", folder / "a.png", "--force", "--size", "18000x12000"
    posters = [run(CPPN, "render", folder / f"{style}.cppn", *poster) for style in styles]
    for style, (took, peak) in zip(styles, posters, strict=True):
        genome = cppn.load(folder / f"{style}.cppn")
        line = f"{style}: 18000 × 12000 PNG {took:.1f} s, {peak:.0f} MB"
        for path in (folder / "a.svg", folder / "a.pdf"):
            took = seconds(partial(export_picture, genome, path, overwrite=True))
            line += (
                f"; {path.suffix[1:].upper()} {took:.2f} s, {path.stat().st_size / 1000:,.0f} kB"
            )
        print(line)


parser = argparse.ArgumentParser(description=__doc__)
parser.add_argument("styles", nargs="*", default=[n for n, s in STYLES.items() if s.has_marks])
parser.add_argument("--only", choices=["drawing", "files"])
parser.add_argument("--seed", type=int, default=int(np.random.default_rng().integers(10**6)))
parser.add_argument("--pictures", type=int, default=3, help="of each style")
parser.add_argument("--rounds", type=int, default=7)
given = parser.parse_args()
print(f"From seed {given.seed}")
if given.only != "drawing":
    with tempfile.TemporaryDirectory() as temporary:
        files(given.styles, given.seed, Path(temporary))
if given.only != "files":
    cppn.render(fresh("ribbons", given.seed + given.pictures), 64, 64)  # loads the kernel
    drawing(given.styles, range(given.seed, given.seed + given.pictures), given.rounds)
