import re

import pytest

import cppn
from cppn.evolution.styling import OFFERED
from cppn.media import MEDIA
from cppn.model.motion import KINDS
from support import ROOT, python, run_command_examples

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
    run_command_examples(examples("cli.md", "sh"), first_grid)


def test_every_style_and_motion_is_described():
    text = text_of("styles.md")
    words = [*cppn.STYLES, *KINDS, *(p.name for s in OFFERED for p in s.parameters)]
    assert [word for word in words if word not in text] == []


def test_every_arrangement_is_described():
    rules = cppn.ARRANGEMENTS.values()
    words = [*cppn.ARRANGEMENTS, *(each.name for rule in rules for each in rule.parameters), *MEDIA]
    assert [word for word in words if word not in text_of("parts.md")] == []


def test_the_example_genome_opens(tmp_path):
    (tmp_path / "a.cppn").write_text(examples("formats.md", "json"), "utf-8")
    assert cppn.render(cppn.load(tmp_path / "a.cppn"), 32, 32).std() > 20


def test_every_function_is_described():
    assert [name for name in cppn.FUNCTIONS if f"`{name}`" not in text_of("functions.md")] == []


def anchors_of(page):
    headings = re.findall(r"^#+ (.*)", page.read_text("utf-8"), re.MULTILINE)
    return {re.sub(r"[^\w\- ]", "", heading.lower()).replace(" ", "-") for heading in headings}


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_to_headings_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\(([\w./-]*)#([\w-]+)\)", page.read_text("utf-8")):
        assert anchor in anchors_of(page.parent / (target or page.name)), target


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\(([\w./-]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_every_image_is_shown():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    unused = [each for each in ROOT.glob("docs/images/*") if f"images/{each.name})" not in text]
    assert unused == []
