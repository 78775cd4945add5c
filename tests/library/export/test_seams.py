import re
from dataclasses import replace

import pytest
from click.testing import CliRunner
from hypothesis import given
from hypothesis import strategies as st

import cppn
from cppn.cli import commands
from cppn.export import Print

PATTERNS = {
    name: cppn.first_generation(1, seed=1, options=cppn.Options(symmetry=name))[0]
    for name in ("half-drop", "brick", "p4", "p6m")
}
sides = st.integers(1, 5000)


@given(st.sampled_from(list(PATTERNS)), sides, sides, st.none() | st.floats(8, 3000))
def test_every_size_has_a_nearest_that_joins(name, width, height, repeat):
    genome, sheet = PATTERNS[name], Print(width, height, repeat=repeat)
    nearest = sheet.nearest_joining(genome)
    assert Print(*nearest, repeat=repeat).joins(genome)
    if sheet.joins(genome):
        assert nearest == pytest.approx((width, height), abs=2)


@pytest.mark.parametrize(
    ("options", "nearest"),
    [
        ("--size 128x128", "128x64"),
        ("--size 400x110", "400x100"),
        ("--repeat 40 --size 130x95", "120x100"),
        ("--dpi 100 --repeat 1in --size 2.2x1.4in", "2x1.5in"),
    ],
)
def test_the_command_tells_of_a_seam_and_names_a_size_without(
    tmp_path, monkeypatch, picture, options, nearest
):
    def said(line):
        result = CliRunner().invoke(commands, f"render --force -o a.png {line}".split())
        assert result.exit_code == 0, result.output
        return result.stderr

    monkeypatch.chdir(tmp_path)
    cppn.save(replace(PATTERNS["half-drop"], aspect=2), "a.cppn")
    cppn.save(picture, "plain.cppn")
    assert re.search(f"of a will not join .* is {nearest}.$", said(f"a.cppn {options}"))
    assert said(f"a.cppn {options.rsplit(maxsplit=1)[0]} {nearest}") == ""
    assert said("a.cppn") == said("plain.cppn --size 128x100") == ""
