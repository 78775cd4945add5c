import re
import shlex

import pytest
from click.testing import CliRunner

import cppn
import drawings
from cppn.cli import commands
from cppn.evolution.styling import OFFERED
from cppn.export import Print, export_picture
from cppn.model.motion import KINDS
from support import ROOT, python

PAGES = [ROOT / "README.md", ROOT / "CHANGELOG.md", *sorted(ROOT.glob("docs/*.md"))]


def text_of(page):
    return (ROOT / "docs" / page).read_text("utf-8")


def examples(page, language):
    return "\n".join(re.findall(rf"```{language}\n(.*?)```", text_of(page), re.DOTALL))


def test_the_python_examples_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    assert python(examples("python.md", "python")).stderr == ""
    assert (tmp_path / "work.cppnbook").exists()


def test_the_command_line_examples_run(tmp_path, monkeypatch, first_grid):
    monkeypatch.chdir(tmp_path)
    fabric = cppn.first_generation(1, seed=1, options=cppn.Options(style="inks", symmetry="p4"))
    for name, genome in zip(("a", "b", "fabric"), (*first_grid[:2], *fabric), strict=True):
        cppn.save(genome, f"{name}.cppn")
    export_picture(first_grid[1], "b.png", Print(16))
    drawings.bird().save("bird.png")
    with cppn.Sketchbook("work.cppnbook") as book:
        book.star(first_grid[2])
    for line in filter(None, examples("cli.md", "sh").splitlines()):
        result = CliRunner().invoke(commands, shlex.split(line)[1:])
        assert result.exit_code == 0, (line, result.output)


def test_every_style_and_motion_is_described():
    text = text_of("styles.md")
    words = [*cppn.STYLES, *KINDS, *(p.name for s in OFFERED for p in s.parameters)]
    assert [word for word in words if word not in text] == []


def test_the_example_genome_opens(tmp_path):
    (tmp_path / "a.cppn").write_text(examples("formats.md", "json"), "utf-8")
    assert cppn.render(cppn.load(tmp_path / "a.cppn"), 32, 32).std() > 20


def test_every_function_is_described():
    assert [name for name in cppn.FUNCTIONS if f"`{name}`" not in text_of("functions.md")] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
