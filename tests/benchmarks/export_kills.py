"""Kills each kind of export while it writes. What is left must be the old file, or all the new."""

import random
import shutil
import signal
import subprocess
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

import cppn

ROUNDS = int(sys.argv[1]) if sys.argv[1:] else 1
OLD = b"an earlier export"
EXPORTS = {
    "a.png": "render --size 4000x3000",
    "a.tif": "render --size 4000x3000",
    "a.pdf": "render --size 10x10cm --inks spot",
    "a.svg": "render --size 10x10cm --as strokes",
    "a.gif": "animate --size 200x200 --frames 30",
    "a.mp4": "animate --size 200x200 --frames 30",
    "frames": "animate --size 200x200 --frames 30",
    "inks": "render --size 10x10cm --as separations",
    "stencils": "render --size 20x20cm --as sheets",
    "series": "edition --size 300x300 --count 6",
}


def sizes_in(folder):
    """Of all that a user sees there."""
    files = (each for each in folder.rglob("*") if each.is_file())
    return {each: each.stat().st_size for each in files if ".part" not in str(each)}


def begun(name, folder, source):
    """Once its first bytes have a place on the disk."""
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir()
    if Path(name).suffix:
        (folder / name).write_bytes(OLD)
    before, arguments = sizes_in(folder), EXPORTS[name].split()
    command = [sys.executable, "-m", "cppn.cli", *arguments, source, "-o", folder / name, "--force"]
    child = subprocess.Popen(command, stdout=subprocess.DEVNULL, stderr=subprocess.PIPE)
    while child.poll() is None and not any(folder.rglob("*.part")):
        time.sleep(0.005)
    return child, before


def main(top):
    rng, counts, folder, source = random.Random(1), Counter(), top / "out", top / "a.cppn"
    options = cppn.Options(layout="scene", medium="laser", style="inks")
    cppn.save(cppn.first_generation(1, seed=3, options=options)[0], source)
    for name in EXPORTS:
        child, _ = begun(name, folder, source)
        start = time.perf_counter()
        said = child.communicate()[1]
        assert child.returncode == 0, said
        took, whole = time.perf_counter() - start, sizes_in(folder)
        for how in ROUNDS * (signal.SIGKILL, signal.SIGTERM):
            child, before = begun(name, folder, source)
            time.sleep(rng.uniform(0, 0.8 * took))
            child.send_signal(how)
            assert b"Traceback" not in child.communicate()[1], name
            left = sizes_in(folder)
            assert left in (before, whole), (name, how, left)
            assert how == signal.SIGKILL or not any(folder.rglob("*.part")), name
            counts[f"{how.name}, {'finished' if left == whole else 'as it was'}"] += 1
    print(f"{counts.total()} kills left no file lost or half written:", dict(counts))


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
