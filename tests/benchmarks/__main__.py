"""Runs the benchmarks named on the command line, or all of them, each in a process of its own."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

NAMES = [
    "renderer",
    "release",
    "limit",
    "smoothing",
    "parts",
    "marks",
    "breeding",
    "reading",
    "sketching",
    "features",
    "vectors",
    "press",
    "cutting",
    "plots",
    "films",
    "sketchbook",
    "kills",
    "damage",
    "fuzzing",
    "export_kills",
    "launch",
    "window",
    "space",
    "exports",
    "commands",
    "soak",
]
HERE = Path(__file__).parent

for name in sys.argv[1:] or NAMES:
    print(f"\n== {name}", flush=True)
    with tempfile.TemporaryDirectory() as data:
        environment = os.environ | {
            "PYTHONPATH": str(HERE.parent),
            "CPPN_DATA_DIR": data,
            "OMP_WAIT_POLICY": "passive",  # or the C's idle threads spin through our turn
        }
        environment.pop("PYTHONDONTWRITEBYTECODE", None)  # an installed package has its bytecode
        if not environment.get("DISPLAY"):
            environment["QT_QPA_PLATFORM"] = "offscreen"
        subprocess.run([sys.executable, "-u", HERE / f"{name}.py"], env=environment, check=True)
