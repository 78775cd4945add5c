"""The colours that Ground and Accents offer, and edits to a palette."""

import numpy as np
import pytest

import cppn
from cppn.evolution.styling import with_style
from cppn.gallery import starters
from cppn.inspection import palette_edits, roles
from cppn.model.color import Palette, hex_to_srgb
from cppn.model.form import Figure

INKS = Palette.even(["#101830", "#3060a0", "#d03030", "#e0b040", "#f8f4e8"])
PICTURE = starters()["Carnival"].but(palette=INKS, figure=Figure("x", freedom=0), view=cppn.View())


@pytest.mark.parametrize(("style", "count"), [("inks", 5), ("gloss", 3)])
def test_each_ground_that_is_offered_is_drawn(style, count):
    picture = with_style(PICTURE, style)
    offer = roles.grounds(picture)
    assert len(offer.colors) == count and offer.chosen in offer.colors
    for color, positions in offer.positions.items():
        corner = cppn.render(picture.with_parameters(**positions), 16, 16)[0, 0]
        assert np.allclose(corner, 255 * hex_to_srgb([color]), atol=1)


@pytest.mark.parametrize(("ground", "count"), [(0, 3), (1, 2)])
def test_each_accent_comes_first_and_keeps_the_ground(ground, count):
    picture = PICTURE.with_parameters(ground=ground, accents=0)
    offer = roles.accents(picture)
    assert 1 <= len(offer.colors) <= count and offer.chosen in offer.colors
    for color, positions in offer.positions.items():
        own, _, first, *_ = picture.with_parameters(**positions).ink_stops
        assert (own, INKS.colors[first]) == (picture.ink_stops[0], color)


def test_flat_inks_draw_the_same_in_any_order():
    reordered = PICTURE.but(palette=palette_edits.reordered(INKS, 0, 3))
    assert reordered.palette.colors[3] == INKS.colors[0]
    assert np.array_equal(cppn.render(reordered, 32, 32), cppn.render(PICTURE, 32, 32))


def test_a_new_ink_is_unlike_the_rest():
    palette, index = palette_edits.with_ink(INKS)
    assert palette.colors[:index] == INKS.colors
    assert np.linalg.norm(INKS.lab - palette.lab[index], axis=1).min() > 0.15
