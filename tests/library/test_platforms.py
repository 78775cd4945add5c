import os
import subprocess
import sys

import numpy as np
import pytest
from PIL import Image

import cppn
from support import FIXTURES, python


def piped(folder, *arguments, **environment):
    """What `cppn` prints into a pipe."""
    inherited = {name: value for name, value in os.environ.items() if name != "PYTHONIOENCODING"}
    run = subprocess.run(
        [sys.executable, "-m", "cppn.cli", *arguments],
        cwd=folder,
        env=inherited | environment,
        capture_output=True,
    )
    assert run.returncode == 0, run.stderr
    return run.stdout


def test_any_name_goes_through_a_pipe(tmp_path):
    assert "作品".encode() in piped(tmp_path, "evolve", "-o", "作品", "--count", "2")


@pytest.mark.parametrize(
    "line", ["evolve -o 作品 --count 2", "rescue a.cppnbook -o 作品.cppnbook", "palette"]
)
def test_what_a_pipe_cannot_carry_is_escaped(tmp_path, line):
    (tmp_path / "a.cppnbook").write_bytes((FIXTURES / "version-1.cppnbook").read_bytes())
    cppn.palettes.keep("作品", cppn.Palette.even(["#102030", "#ff8040"]))
    assert rb"\u4f5c\u54c1" in piped(tmp_path, *line.split(), PYTHONIOENCODING="cp1252")


@pytest.mark.skipif(sys.platform != "linux", reason="elsewhere a name is always text")
def test_a_name_that_is_not_text_is_escaped(tmp_path):
    arguments = ("evolve", "-o", b"caf\xe9", "--count", "2")
    assert rb"caf\udce9" in piped(tmp_path, *arguments, PYTHONIOENCODING="utf-8")


def test_a_png_is_written_without_isal(tmp_path):
    code = """
import sys
sys.modules["isal"] = None
from cppn.cli import main
main()"""
    genome, path = FIXTURES / "version-1.cppn", tmp_path / "a.png"
    run = python(code, "render", genome, "-o", path, "--size", "1500", "--samples", "1")
    assert run.returncode == 0, run.stderr
    assert np.array_equal(Image.open(path), cppn.render(cppn.load(genome), 1500, 1500))
