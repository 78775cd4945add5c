"""The manual says of each setting what its tooltip does, under the pickers' headings."""

import re

import pytest

from cppn.arrangements import ARRANGEMENT_GROUPS
from cppn.styles import STYLE_GROUPS
from support import ROOT

PAGES = {"styles.md": STYLE_GROUPS, "parts.md": ARRANGEMENT_GROUPS}
ROW = re.compile(r"\| (.+) \| `(\w+)` \| (.+)\. \|")


def rows_by_place(page):
    """For each heading and subheading, the settings that are listed there."""
    found, place = {}, ("", "")
    for line in (ROOT / "docs" / page).read_text("utf-8").splitlines():
        if line.startswith("## "):
            place = line.removeprefix("## "), ""
        elif line.startswith("### "):
            place = place[0], line.removeprefix("### ").lower()
        elif row := ROW.fullmatch(line):
            found.setdefault(place, set()).add(row.groups())
    return found


@pytest.mark.parametrize("page", PAGES)
def test_each_setting_is_explained_in_its_own_place_or_among_the_shared(page):
    listed = rows_by_place(page)
    wanted = {
        (heading, each.name): {(p.label, p.name, p.tip) for p in each.parameters}
        for heading, members in PAGES[page].items()
        for each in members
    }
    shared = set().union(*(rows for place, rows in listed.items() if place not in wanted))
    assert shared <= set().union(*wanted.values())
    for place, rows in wanted.items():
        assert listed.get(place, set()) == rows - shared, place
