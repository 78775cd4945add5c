"""Builds the app that needs no Python, and tries it: `python app/bundle`."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

from project import NAME, RECIPE, ROOT, TITLE, WINDOW_COMMAND

WORK, DIST = ROOT / ".bundle" / "work", ROOT / ".bundle" / "dist"
PROGRAMS = DIST / (f"{TITLE}.app/Contents/MacOS" if sys.platform == "darwin" else NAME)

_DRAWING = """<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 10 10">
<path d="M2 8 L5 2 L8 8 Z"/></svg>"""

# PyInstaller cannot tell that a module or a file is missing, so each command is run once.
_TRIALS = (
    f"{WINDOW_COMMAND} --version",
    "cppn evolve -o . --count 4 --seed 1 --sketchbook trial.cppnbook",
    "cppn render grid-1-01.cppn -o trial.png --size 64",
    "cppn render trial.png -o trial.tif --size 64",
    "cppn render trial.png -o trial.svg --size 64 --style lines --as strokes",
    "cppn animate trial.png -o trial.mp4 --size 64 --frames 2",
    "cppn shader trial.png -o trial.glsl",
    "cppn palette trial.png",
    "cppn evolve -o . --count 2 --seed 1 --sketch drawing.svg",
    "cppn render trial.png -o trial.pdf --size 3x3cm --style inks --inks spot --bleed 3mm",
    "cppn render trial.png -o logo.svg --style inks --as logo",
    "cppn render trial.png -o sheets --size 9x9cm --style paper --as sheets --format dxf",
    "cppn render trial.png -o trial.stl --size 3x3cm --style paper",
)


def build() -> None:
    folders = [f"--workpath={WORK}", f"--distpath={DIST}"]
    options = ["--clean", "--noconfirm", "--log-level=WARN"]
    recipe = str(RECIPE / "cppn-studio.spec")
    subprocess.run([sys.executable, "-m", "PyInstaller", recipe, *folders, *options], check=True)


def try_commands() -> None:
    with tempfile.TemporaryDirectory() as folder:
        cache = Path(folder, "cache")
        Path(folder, "drawing.svg").write_text(_DRAWING, "utf-8")
        environment = os.environ | {"CPPN_CACHE_DIR": str(cache), "CPPN_DATA_DIR": folder}
        for program, *arguments in map(str.split, _TRIALS):
            command = [str(PROGRAMS / program), *arguments]
            subprocess.run(command, cwd=folder, env=environment, stdout=subprocess.PIPE, check=True)
        if not any(cache.glob("kernel-*")):
            raise SystemExit("The bundle could not compile the kernel.")


print("Bundling, which takes a few minutes.", flush=True)
build()
try_commands()
print(f"The app is in {DIST}")
