import random

import numpy as np
import pytest

import cppn
from cppn import palettes
from cppn.evolution.styling import OFFERED, palette_for
from cppn.model.color import srgb_to_lab
from cppn.palettes.tones import in_same_tones
from support import arranged, covering, plain


def likeness(first, second):
    tones = (srgb_to_lab(cppn.render(each, 40, 40, 2) / 255)[..., 0] for each in (first, second))
    return np.corrcoef([each.ravel() for each in tones])[0, 1]


def on_dark(genome):
    """Most palettes run from dark to light and lie on paper, so this is the hard way round."""
    genome = cppn.with_palette(genome, palettes.built_in()["Ember"].reversed())
    return genome.with_parameters(ground=0) if genome.style.parameter("ground") else genome


@covering(style=[each.name for each in OFFERED], layout=["full", "figure"])
def test_colourways_keep_lights_and_darks(style, layout):
    genome = on_dark(plain(style, layout))
    assert min(likeness(genome, each) for each in cppn.colorways(genome, 10, seed=1)[:9]) > 0.3


def test_colourways_of_a_picture_with_parts_keep_them_too():
    genome = on_dark(arranged("ring"))
    assert min(likeness(genome, each) for each in cppn.colorways(genome, 8, seed=1)) > 0.3


@pytest.mark.parametrize("style", ["inks", "paper"])
def test_the_last_tenth_are_negatives(style):
    genome = plain(style, "figure")
    ways = cppn.colorways(genome, 19, seed=1)
    assert [likeness(genome, each) < 0 for each in ways] == [False] * 17 + [True] * 2


@pytest.mark.parametrize("style", ["halftone", "knit", "mist", "rgb", "gray"])
def test_one_of_a_few_palettes_keeps_them_without_being_drawn(style):
    genome, rng = cppn.with_style(on_dark(plain("inks")), style), random.Random(1)
    for _ in range(8):
        offered = [palette_for(rng, genome.style, cppn.Options()) for _ in range(3)]
        other = in_same_tones(genome, offered, rng)
        assert sorted(other.palette.colors) in [sorted(each.colors) for each in offered]
        assert likeness(genome, other) > 0
