import csv
import hashlib
import os
from threading import Event

import numpy as np
import pytest
from click.testing import CliRunner
from PIL import Image

import cppn
from cppn.cli import commands
from cppn.export import Job, Print, export_edition
from support import full_disk, plain

PICTURES = [plain("inks", seed=seed) for seed in range(1, 11)]


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as stream:
        return list(csv.DictReader(stream))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


def test_they_go_out_numbered_with_a_sheet_and_a_table(tmp_path):
    shares = []
    export_edition(PICTURES, tmp_path, Print(40, 30), name="Owl", job=Job(progress=shares.append))
    names = [f"Owl-{number:02}-of-10.png" for number in range(1, 11)]
    assert sorted(os.listdir(tmp_path)) == [*names, "Owl-sheet.png", "Owl.csv"]
    assert [cppn.load(tmp_path / name) for name in names] == PICTURES
    assert shares == sorted(shares) and shares[-1] == 1
    rows = rows_of(tmp_path / "Owl.csv")
    assert [(int(row["number"]), row["file"]) for row in rows] == list(enumerate(names, 1))
    assert (rows[2]["width"], rows[2]["colors"].split()) == ("40", PICTURES[2].palette.colors)
    assert rows[2]["sha256"] == hashlib.sha256((tmp_path / names[2]).read_bytes()).hexdigest()
    sheet = np.asarray(Image.open(tmp_path / "Owl-sheet.png"))
    assert np.array_equal(sheet[12:312, 424:824], cppn.render(PICTURES[1], 400, 300, None))
    assert sheet[314:340, 424:444].max() > 150  # its number


def test_a_format_that_carries_no_genome_has_one_beside_it(tmp_path):
    export_edition(PICTURES[:2], tmp_path, Print(20), name="v1.2", suffix=".jpg")
    assert cppn.load(tmp_path / "v1.2-2-of-2.cppn") == PICTURES[1]


@pytest.mark.parametrize(
    "name", ["=1+1", "+A1", "-+ +2", "@SUM(1)", "\t=1", 'a",=1', "../é;=1", "+"]
)
def test_no_name_makes_a_formula_or_leaves_the_folder(tmp_path, name):
    export_edition(PICTURES[:1], tmp_path / "out", Print(8), name=name)
    (table,) = (tmp_path / "out").glob("*.csv")
    (row,) = rows_of(table)
    assert not [cell for cell in row.values() if cell.startswith(tuple("=+-@\t\r"))]
    assert (tmp_path / "out" / row["file"]).exists() and os.listdir(tmp_path) == ["out"]


@pytest.mark.parametrize("when", [0.3, 1.0])
def test_a_cancel_leaves_nothing_and_harms_nothing(tmp_path, when):
    export_edition(PICTURES[::-1], tmp_path / "old", Print(8))
    before = contents(tmp_path / "old")
    for folder in (tmp_path / "new" / "within", tmp_path / "old"):
        cancel = Event()
        job = Job(cancel=cancel, progress=lambda share, it=cancel: share >= when and it.set())
        with pytest.raises(cppn.Cancelled):
            export_edition(PICTURES, folder, Print(8), job=job, overwrite=True)
    assert os.listdir(tmp_path) == ["old"] and contents(tmp_path / "old") == before


def test_a_full_disk_leaves_nothing(tmp_path):
    with full_disk(20_000), pytest.raises(cppn.WriteError):  # room for all but the sheet
        export_edition(PICTURES, tmp_path / "out", Print(8))
    assert os.listdir(tmp_path) == []


def test_a_file_that_appears_meanwhile_is_not_replaced(tmp_path):
    theirs = tmp_path / "edition-01-of-10.png"
    job = Job(progress=lambda _: theirs.write_bytes(b"mine"))
    with pytest.raises(cppn.WriteError, match="already exists"):
        export_edition(PICTURES, tmp_path, Print(8), job=job)
    assert contents(tmp_path) == {theirs.name: b"mine"}


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(plain("mist"), "a.cppn")
    start = ["edition", "a.cppn", "-o", "out", "--count", "5", "--size", "24x16"]
    return lambda *more: CliRunner().invoke(commands, [*start, *more])


def test_the_command_replaces_only_what_is_rejected_and_only_when_forced(run, tmp_path):
    assert run().exit_code == 0
    pictures = [cppn.load(f"out/a-{number}-of-5.png") for number in range(1, 6)]
    assert pictures == cppn.edition(plain("mist"), 5, seed=1)
    (tmp_path / "out" / "notes.txt").write_text("mine")
    before = contents(tmp_path / "out")
    assert "--force" in run("--reject", "2").stderr and contents(tmp_path / "out") == before
    assert run("--reject", "2, 4", "--reject", "2", "--force").exit_code == 0
    after = contents(tmp_path / "out")
    changed = {name for name in before | after if before[name] != after[name]}
    assert changed == {"a-2-of-5.png", "a-4-of-5.png", "a-sheet.png", "a.csv"}


@pytest.mark.parametrize(
    ("asked", "message"),
    [
        (("--reject", "two"), "numbers such as"),
        (("--reject", "6"), "from 1 to 5"),
        (("--count", "-1"), "count"),
        (("--size", "big"), "not a size"),
        (("--format", "svg"), "flat"),
        (("--palette", "Ember", "--palettes", "3"), "locked"),
        (("-o", "a.cppn"), "cannot make the folder"),
    ],
)
def test_the_command_refuses_bad_input_and_writes_nothing(run, asked, message):
    result = run(*asked)
    assert result.exit_code == 1 and message in result.stderr and os.listdir() == ["a.cppn"]
