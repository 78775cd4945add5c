import json
import os

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import cppn
from cppn.cli import commands
from support import FIXTURES, python

GENOME, BOOK = FIXTURES / "version-1.cppn", FIXTURES / "version-1.cppnbook"


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "a.cppn").write_bytes(GENOME.read_bytes())
    (tmp_path / "a.cppnbook").write_bytes(BOOK.read_bytes())

    def invoke(line, succeeds=True):
        result = CliRunner().invoke(commands, line, catch_exceptions=False)
        assert (result.exit_code == 0) == succeeds, result.output
        return result.stdout if succeeds else result.stderr

    return invoke


def test_render(run):
    run("render a.cppn -o a.png --size 60x40 --samples 1")
    assert np.array_equal(Image.open("a.png"), cppn.render(cppn.load(GENOME), 60, 40))
    assert "--force" in run("render a.cppn -o a.png", succeeds=False)
    run("render a.png -o a.png --size 2x1in --dpi 50 --depth 16 --force")
    assert Image.open("a.png").size == (100, 50)
    run("render a.cppn a.png a.cppnbook -o many --size 8 --format jpg")
    assert sorted(os.listdir("many")) == ["Première.jpg", "a-2.jpg", "a.jpg"]


def test_evolve_is_repeatable_and_overwrites_nothing(run, tmp_path):
    for _ in range(2):
        run("evolve a.cppn -o out --generations 2 --seed 3 --count 5")
    genomes = [cppn.load(path) for path in (tmp_path / "out").glob("*.cppn")]
    assert (len(genomes), len(set(genomes)), len(list(tmp_path.glob("out/*.png")))) == (10, 5, 2)


def test_evolve_passes_its_options_on(run, tmp_path):
    run(
        "evolve -o out --count 4 --functions sin,Tanh --palette ember --symmetry none --aspect 16:9"
    )
    genomes = [cppn.load(path) for path in (tmp_path / "out").glob("*.cppn")]
    assert {node.fn for genome in genomes for node in genome.nodes} <= {"sin", "tanh"}
    assert len({genome.palette for genome in genomes}) == 1
    run("evolve a.cppn -o kept --count 4 --keep 0.2,0.2,0.6,0.6 --strength 0.3 --change Shape")
    assert any(cppn.load(path).areas for path in (tmp_path / "kept").glob("*.cppn"))


def test_resuming_loses_no_generation(run):
    for total, more in ((3, 3), (5, 2)):
        run(f"evolve -o out --sketchbook new.cppnbook --generations {more} --count 4")
        facts = json.loads(run("info new.cppnbook --json"))
        assert (facts["generations"], facts["branches"], facts["current"]) == (total, 1, total)


def test_info(run):
    facts = json.loads(run("info a.cppn --json"))
    assert (facts["nodes"], facts["color"]) == (len(cppn.load(GENOME).nodes), "palette")
    assert "Première" in run("info a.cppnbook")
    assert sorted(os.listdir()) == ["a.cppn", "a.cppnbook"]


def test_animate_and_shader(run, tmp_path):
    for index, files in enumerate(["a.cppn", f"a.cppn '{FIXTURES}/picbreeder.xml'", "a.cppnbook"]):
        run(f"animate {files} -o {index}.gif --size 24x16 --frames 5")
        assert Image.open(f"{index}.gif").n_frames == 5
    run("shader a.cppn -o a.glsl")
    assert "void mainImage" in (tmp_path / "a.glsl").read_text()


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("render missing.cppn -o a.png", "missing.cppn"),
        ("render a.cppn -o a.png --size 200000x5", "100,000"),
        ("render a.cppn -o a.png --size big", "not a size"),
        ("render a.cppn a.cppn -o a.png", "folder"),
        ("render a.cppn -o a.cppn/inside.png", "a.cppn"),
        ("info missing.cppnbook", "no such file"),
        ("evolve -o out --strength 7", "strength"),
        ("evolve -o out --aspect 1:0", "aspect"),
        ("evolve -o out --palette plaid", "Ember"),
        ("evolve -o out --functions sine", "sine"),
        ("animate a.cppn -o a.avi", ".avi"),
        ("animate a.cppn -o a.gif --frames 0", "frames"),
        ("shader a.cppnbook -o a.glsl", "sketchbook"),
    ],
)
def test_failures_are_one_message_and_leave_nothing(run, line, cause):
    assert cause in run(line, succeeds=False).splitlines()[-1]
    assert sorted(os.listdir()) == ["a.cppn", "a.cppnbook"]


@pytest.mark.parametrize("arguments", [["--help"], ["info", GENOME], ["info", BOOK]])
def test_help_and_info_load_no_compiler_and_no_qt(arguments):
    code = """
import sys
from cppn.cli import commands
commands(sys.argv[1:], standalone_mode=False)
print({"numba", "llvmlite", "PySide6"} & set(sys.modules))"""
    assert python(code, *arguments).stdout.endswith("set()\n")


def test_presets_and_functions_add_up(run):
    run("evolve -o out --count 2 --functions smooth,mvn --sketchbook new.cppnbook")
    with cppn.Sketchbook("new.cppnbook") as book:
        assert book.settings().options.functions == cppn.PRESETS["Smooth"] | {"mvn"}


def test_a_palette_is_kept_used_and_exported(run, tmp_path):
    run("palette 102030,ff8040,fff8e0 --keep 'My client'")
    assert "My client" in run("palette")
    run("palette 'my client' -o mine.ase")
    run("evolve -o out --count 2 --palette mine.ase")
    facts = json.loads(run("info out/grid-1-01.cppn --json"))
    assert facts["palette"] == ["#102030", "#ff8040", "#fff8e0"]


def test_a_damaged_book_points_to_its_rescue(run, tmp_path):
    (tmp_path / "a.cppnbook").write_bytes(cut_short := BOOK.read_bytes()[:-4096])
    assert "cppn rescue" in run("info a.cppnbook", succeeds=False)
    assert "1 favourite" in run("rescue a.cppnbook -o b.cppnbook")
    assert "Première" in run("info b.cppnbook")
    assert (tmp_path / "a.cppnbook").read_bytes() == cut_short
