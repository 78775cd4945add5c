"""Pictures with parts, against plain ones in the same run."""

import math
import statistics
import tempfile
import time
from pathlib import Path

import cppn
from cppn import ARRANGEMENTS, Options, Part
from cppn.evolution.growth.growing import as_figure
from cppn.export import Print, export_picture
from cppn.motion import Loop
from support import PAINTED

SIDE, TURNS, SEED = 2048, 7, 700
ROW_PITCH = 0.72


def new(style, seed):
    options = Options(style=style, layout="full", symmetry="none")
    return cppn.first_generation(1, seed=seed, options=options)[0]


def coated(host, motif, copies):
    """With about this many in the frame, which they cover twice over."""
    part = Part(motif, "coat")
    fineness = math.log2(math.sqrt(copies * ROW_PITCH))
    return host.but(
        parts=(part.with_parameters(fineness=part.rule.parameters[0].position(fineness)),)
    )


def timed(work):
    start = time.perf_counter()
    work()
    return time.perf_counter() - start


def side_by_side(genomes):
    turns = [[timed(lambda g=g: cppn.render(g, SIDE, SIDE)) for g in genomes] for _ in range(TURNS)]
    return [min(times) for times in zip(*turns, strict=True)], turns[0]


def many_copies():
    few, many, first = {}, {}, []
    for number, style in enumerate(each.name for each in PAINTED):
        host, motif = new(style, SEED + number), as_figure(new(style, 2 * SEED + number))
        pictures = [host, coated(host, motif, 2000), coated(host, motif, 20_000)]
        (plain, some, lots), unprepared = side_by_side(pictures)
        few[style], many[style] = some / plain, lots / some
        first.append(unprepared[2] - lots)
    for title, ratios in (("2,000 copies over plain", few), ("20,000 over 2,000", many)):
        worst, mean = max(ratios, key=ratios.get), statistics.geometric_mean(ratios.values())
        print(f"{title}: {mean:.2f}x, at worst {ratios[worst]:.2f}x in {worst}")
    print(f"Laying out 20,000, once: {1000 * statistics.median(first):.0f} ms")


def each_arrangement():
    jobs = {name: [] for name in ("with_part", "breed", "breed the part", "frame", "SVG", "PNG")}
    with tempfile.TemporaryDirectory() as folder:
        for number, name in enumerate(ARRANGEMENTS):
            host, motif = new("inks", SEED + number), new("inks", 3 * SEED + number)
            start = time.perf_counter()
            genome = cppn.with_part(host, motif, name, seed=1)
            jobs["with_part"].append(time.perf_counter() - start)
            loop = Loop(genome)
            loop.at(0.1).draw(212, 212)
            for job, work in {
                "breed": lambda g=genome: cppn.breed([g], seed=1),
                "breed the part": lambda g=genome: cppn.breed([g], seed=1, options=Options(part=0)),
                "frame": lambda loop=loop: loop.at(0.3).draw(212, 212),
                "SVG": lambda g=genome: export_picture(g, Path(folder, "a.svg"), overwrite=True),
                "PNG": lambda g=genome: export_picture(
                    g, Path(folder, "a.png"), Print(6000), overwrite=True
                ),
            }.items():
                jobs[job].append(timed(work))
    for job, times in jobs.items():
        worst = list(ARRANGEMENTS)[times.index(max(times))]
        median, longest = 1000 * statistics.median(times), 1000 * max(times)
        print(f"{job}: median {median:.1f} ms, {longest:.1f} in {worst}")


if __name__ == "__main__":
    many_copies()
    each_arrangement()
