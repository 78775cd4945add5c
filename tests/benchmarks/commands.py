"""The processor's time for whole commands, on usual and on large inputs."""

import sys
import tempfile
from pathlib import Path

from timing import processor_run

import cppn
from support import FIXTURES, SHARED, synthetic

CPPN = Path(sys.executable).with_name("cppn")


def main(folder):
    usual, large, png = folder / "usual.cppn", folder / "large.cppn", folder / "a.png"
    cppn.save(synthetic(30, 101, "palette"), usual)
    cppn.save(synthetic(300, 101, "palette"), large)

    def out(name):
        return "-o", folder / name, "--force"

    commands = {
        "python alone": (sys.executable, "-c", "pass"),
        "import cppn": (sys.executable, "-c", "import cppn"),
        "import numba": (sys.executable, "-c", "import numba"),
        "--help": (CPPN, "--help"),
        "info, 30 nodes": (CPPN, "info", usual),
        "info, 300 nodes": (CPPN, "info", large),
        "info, sketchbook": (CPPN, "info", FIXTURES / "version-1.cppnbook"),
        "render, 30 nodes": (CPPN, "render", usual, *out("a.png")),
        "render, 300 nodes": (CPPN, "render", large, *out("b.png")),
        "render JPEG": (CPPN, "render", usual, *out("a.jpg")),
        "render WebP": (CPPN, "render", usual, *out("a.webp")),
        "info, PNG": (CPPN, "info", png),
        "shader, 30 nodes": (CPPN, "shader", usual, *out("a.glsl")),
        "shader, 300 nodes": (CPPN, "shader", large, *out("a.glsl")),
        "evolve": (CPPN, "evolve", "-o", folder / "one"),
        "evolve, 10 generations": (CPPN, "evolve", "-o", folder / "ten", "--generations", 10),
    }
    for path in (FIXTURES / "picbreeder.xml", *SHARED.glob("picbreeder/skull.zip")):
        commands[f"info, {path.name}"] = (CPPN, "info", path)
    processor_run(*commands["evolve"])  # so that the kernel is compiled
    rounds = [[processor_run(*command) for command in commands.values()] for _ in range(3)]
    for name, times in zip(commands, zip(*rounds, strict=True), strict=True):
        print(f"{name}: {min(times):.2f} s")


with tempfile.TemporaryDirectory() as temporary:
    main(Path(temporary))
