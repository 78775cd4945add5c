"""Pictures with no parts, against the last release. Each runs in its own process, by turns."""

import io
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path

ROOT = Path(__file__).parents[2]
RELEASE = "8366ac0"
PICTURES, SEED = 40, 811
# What is timed, on picture `g` at turn `n`, and how many turns it has.
JOBS = {
    "Drawing at 2048²": ("cppn.render(g, 2048, 2048)", 9),
    "The same, antialiased": ("cppn.render(g, 2048, 2048, None)", 3),
    "Drawing at 256²": ("cppn.render(g, 256, 256)", 25),
    "Tracing and drawing at 256²": ("cppn.render(nudged(g, n), 256, 256)", 9),
    "Breeding 20": ("cppn.breed([g], seed=n)", 3),
}
WORKER = """
import dataclasses, functools, sys, time
import cppn

def nudged(genome, turn):
    first, *others = genome.levels
    first = first._replace(offset=first.offset + 1e-6 * (turn + 1))
    return dataclasses.replace(genome, levels=(first, *others))

load = functools.cache(cppn.load)
print(flush=True)
for line in sys.stdin:
    path, n, job = line.split("|")
    g, n, job = load(path), int(n), compile(job, "job", "eval")
    start = time.perf_counter()
    eval(job)
    print(time.perf_counter() - start, flush=True)
"""
WRITER = f"""
import cppn
for number, genome in enumerate(cppn.first_generation({PICTURES}, seed={SEED})):
    cppn.save(genome, f"{{number}}.cppn")
cppn.render(genome, 4096, 4096)
"""


def unpacked(folder):
    archive = subprocess.check_output(["git", "archive", RELEASE], cwd=ROOT)
    with tarfile.open(fileobj=io.BytesIO(archive)) as files:
        files.extractall(folder / "release")
    return folder / "release"


def python(root, code, folder):
    paths = os.pathsep.join(map(str, (root, root / "app", root / "resources", root / "tests")))
    return subprocess.Popen(
        [sys.executable, "-c", code],
        cwd=folder,
        env=os.environ | {"PYTHONPATH": paths},
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        bufsize=1,
    )


def seconds(worker, path, turn, job):
    print(path, turn, job, sep="|", file=worker.stdin)
    return float(worker.stdout.readline())


def main():
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        release = unpacked(folder)
        for root in (ROOT, release):  # each compiles, and the release's files are kept
            python(root, WRITER, folder).communicate()
        with (
            python(ROOT, WORKER, folder) as ours,
            python(release, WORKER, folder) as old,
        ):
            for worker in (ours, old):
                worker.stdout.readline()
            for title, (job, turns) in JOBS.items():
                ratios = []
                for path in sorted(folder.glob("*.cppn")):
                    times = {ours: [], old: []}
                    for turn in range(turns):
                        for worker in (ours, old) if turn % 2 else (old, ours):
                            times[worker].append(seconds(worker, path, turn, job))
                    ratios.append(min(times[ours]) / min(times[old]))
                mean = statistics.geometric_mean(ratios)
                print(f"{title}: {mean:.2f}x the time, from {min(ratios):.2f} to {max(ratios):.2f}")


if __name__ == "__main__":
    main()
