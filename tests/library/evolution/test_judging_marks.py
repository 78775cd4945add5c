"""Marks are slow to place and fine in grain, and neither may mislead or hold up breeding."""

import pytest

import cppn
from cppn.evolution.growth.growing import showing
from cppn.evolution.judging.scoring import Candidate
from cppn.rendering.scene.layout import is_cut, site_of


def new_picture(style, layout):
    options = cppn.Options(style=style, layout=layout, symmetry="none")
    return cppn.first_generation(1, seed=1, options=options)[0]


@pytest.mark.parametrize("style", ["inks", "pebbles"])
def test_nothing_new_shows_in_a_picture_that_has_not_changed(style):
    picture = new_picture(style, "full")
    assert showing(Candidate(picture), Candidate(picture, close_up=picture.frame)) == 0


def test_a_veil_of_marks_is_no_finer_than_the_picture():
    host, motif = new_picture("inks", "figure"), new_picture("ridges", "full")
    grid = cppn.combine(host, motif, 8, seed=3)
    parts = [each.parts[-1] for each in grid]
    veils = [part for part in parts if part.arrangement == "one" and is_cut(part)]
    assert veils and all(site_of(host, part).size * host.frame.zoom > 0.99 for part in veils)
