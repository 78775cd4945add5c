"""Puts a PDF through the programs that a printer would."""

import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

PROCESS = ("Cyan", "Magenta", "Yellow", "Black")


def _run(program, *arguments):
    if not shutil.which(program):
        pytest.skip(f"{program} is not installed")
    return subprocess.run([program, *map(str, arguments)], check=True, capture_output=True)


def press_profile():
    """The one that came with Ghostscript."""
    found = sorted(Path("/usr/share").glob("color/icc/ghostscript/default_cmyk.icc"))
    found += Path("/usr/share").glob("ghostscript/*/iccprofiles/default_cmyk.icc")
    return found[0] if found else pytest.skip("Ghostscript's CMYK profile is not installed")


def plates_of(path, dpi, times=1):
    """By name, how much of each pixel prints, on every plate that has any ink.

    It is drawn so many times finer, since a press inks every dot that a shape touches.
    """
    _run("qpdf", "--check", path)
    with tempfile.TemporaryDirectory() as folder:
        _run("gs", "-q", "-sDEVICE=tiffsep", f"-r{dpi * times}", "-o", f"{folder}/a.tif", path)
        plates = {
            each.stem[2:-1]: 1 - np.asarray(Image.open(each).reduce(times)) / 255
            for each in Path(folder).glob("a(*).tif")
        }
    return {name: plate for name, plate in plates.items() if plate.any()}
