"""The options for a press, a pen, a laser and a 3D printer reach the files, or are refused."""

import os
import re
import shlex
from pathlib import Path

import ezdxf
import pikepdf
import pytest
import trimesh
from click.testing import CliRunner

import cppn
from cppn import Outline
from cppn.cli import commands
from outlines import bars
from support import plain

POINTS = 72 / 25.4


@pytest.fixture
def run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    cppn.save(plain("inks", "figure"), "inks.cppn")
    cppn.save(plain("paper"), "paper.cppn")

    def invoke(line, succeeds=True):
        result = CliRunner().invoke(commands, shlex.split(line), catch_exceptions=False)
        assert (result.exit_code == 0) == succeeds, result.output
        return result.output

    return invoke


def sides(box):
    return float(box[2] - box[0]), float(box[3] - box[1])


def test_a_size_that_cuts_off_a_title_or_a_drawing_is_warned_of(run):
    wide = plain("inks").but(aspect=3)
    cppn.save(cppn.with_title(wide, bars(31, "Far and\nwide"), seed=1), "title.cppn")
    cppn.save(cppn.with_title(wide, Outline(bars(31).loops), seed=1), "drawn.cppn")
    assert "'Far and wide' will be cut off" in run("render title.cppn -o a.png --size 40x40")
    assert "the drawing will be cut off" in run("render drawn.cppn -o b.png --size 40x40")
    assert "and 1 more, 'Far and wide'" in run("edition title.cppn -o c --count 2 --size 40x40")
    for name, size in enumerate(["90x30", "90x20", "80x30"]):
        assert not run(f"render title.cppn -o {name}.png --size {size}")


def test_an_edition_warns_once_of_fine_lines(run, monkeypatch):
    monkeypatch.setattr("cppn.export.proofs.warning_of_fine_lines", lambda *_: "lines are thin")
    assert run("edition inks.cppn -o a --count 2 --size 2x2cm --format svg").count("thin") == 1


def test_a_page_has_its_exact_trim_its_bleed_and_its_named_inks(run):
    run(
        "render inks.cppn -o a.PDF --size 1.25x2.25in --bleed 0.125IN --inks Spot --marks "
        "--trap 0.25pt --ink-name '2=Warm Red'"
    )
    with pikepdf.open("a.PDF") as pdf:
        assert sides(pdf.pages[0].TrimBox) == pytest.approx((90, 162))
        assert sides(pdf.pages[0].BleedBox) == pytest.approx((108, 180))
        assert sides(pdf.pages[0].MediaBox) > (108, 180)
        spots = [each for each in pdf.objects if isinstance(each, pikepdf.Array)]
        spots += pdf.pages[0].Resources.ColorSpace.values()
        assert "/Warm Red" in {str(each[1]) for each in spots if each[0] == "/Separation"}


def test_a_plot_has_its_pens_and_says_how_long_it_is(run):
    said = run("render inks.cppn -o a.svg --as strokes --size 6x6cm --pen 0,8 --pens 2")
    labels = re.findall(r'inkscape:label="(\d+) ', Path("a.svg").read_text())
    assert labels == ["1", "2"] and said.startswith("a.svg: 2 pens")


def test_sheets_go_into_a_folder_in_either_format(run):
    run("render paper.cppn -o cut --as sheets --size 8x8cm --least 3mm --sheets 3")
    assert sorted(os.listdir("cut")) == ["guide.png", "sheet-1.svg", "sheet-2.svg", "sheet-3.svg"]
    run("render paper.cppn -o dxf --as sheets --size 8x8cm --format DXF --sheets 2 --holes 0")
    assert len(ezdxf.readfile("dxf/sheet-1.dxf").modelspace()) == 1
    assert "not empty" in run("render paper.cppn -o cut --as sheets", succeeds=False)


def test_a_solid_is_ten_centimetres_unless_it_is_given_a_size(run):
    run("render paper.cppn -o a.stl --base 3mm --rise 0.4cm")
    assert trimesh.load("a.stl").extents == pytest.approx((100, 100, 7), abs=0.01)


def test_an_edition_takes_the_same_options(run):
    run("edition inks.cppn -o set --count 2 --format pdf --size 2x2cm --bleed 2mm")
    with pikepdf.open("set/inks-2-of-2.pdf") as pdf:
        assert sides(pdf.pages[0].BleedBox) == pytest.approx((24 * POINTS, 24 * POINTS), abs=0.01)


@pytest.mark.parametrize(
    ("options", "said"),
    [
        ("-o a.svg --pen 0.4mm", "--pen does not apply to SVG"),
        ("-o a.svg --as strokes --bleed 3mm", "--bleed does not apply"),
        ("-o a.png --inks spot", "--inks does not apply to PNG"),
        ("-o a.pdf --trap 0.2mm", "--trap needs --inks spot"),
        ("-o a.pdf --inks spot --profile inks.cppn", "--profile needs --inks cmyk"),
        ("-o a.pdf --inks cmyk", "ICC profile"),
        ("-o a.pdf --bleed 3px", "not a length"),
        ("-o a.pdf --inks spot --ink-name Red", "not an ink and a name"),
        ("-o a.pdf --inks spot --ink-name 19=Red", "no ink 19"),
        ("-o a.stl --least 2mm", "--least does not apply to STL"),
        ("-o cut --as sheets --base 2mm", "--base does not apply"),
        ("-o cut --as sheets --format png", "SVG or DXF"),
        ("-o cut --as sheets --sheets 3", "a picture of paper"),
        ("-o cut.svg --as sheets", "must name a folder"),
        ("-o a.png --no-bridges", "--no-bridges does not apply"),
    ],
)
def test_an_option_that_does_not_apply_is_refused(run, options, said):
    assert said in run(f"render inks.cppn {options}", succeeds=False)
    assert sorted(os.listdir()) == ["inks.cppn", "paper.cppn"]


def test_an_older_option_that_makes_no_difference_is_only_warned_of(run):
    assert "Warning: --samples" in run("render inks.cppn -o a.svg --size 64 --samples 2")
    assert "Warning: --format" in run("render inks.cppn -o a.png --size 64 --format svg")
    assert cppn.load("a.png") == cppn.load("inks.cppn")


def test_an_edition_refuses_a_name_for_no_ink(run):
    line = "edition inks.cppn -o set --count 1 --format svg --ink-name 19=Red"
    assert "no ink 19" in run(line, succeeds=False) and not Path("set").exists()
