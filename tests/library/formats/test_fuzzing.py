import subprocess
import sys
from pathlib import Path

import pytest


@pytest.mark.skipif(sys.platform != "linux", reason="the caps are Linux's")
@pytest.mark.parametrize("kind", ["genome", "png", "xml", "zip", "newest", "svg"])
def test_any_input_gives_a_genome_or_a_format_error(kind):
    command = [sys.executable, Path(__file__).with_name("fuzzer.py"), kind, "1500"]
    run = subprocess.run(command, capture_output=True, text=True)
    assert (run.stdout, run.returncode) == ("FormatError Genome\n", 0), run.stderr
