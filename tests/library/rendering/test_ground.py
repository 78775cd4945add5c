"""The kernel paints nothing where there is only ground, which must change nothing."""

import random

import numpy as np
import pytest

from cppn.maths import Phasor
from cppn.rendering import Raster, picture
from cppn.rendering.renderer import draw, draw_values
from cppn.rendering.scene.lowering import lower
from cppn.rendering.tape import UNGATED
from support import PAINTED, plain

SKIPPING = [each for each in PAINTED if each.overhang is not None or not each.draws_figure]


@pytest.mark.parametrize("style", SKIPPING, ids=lambda style: style.name)
def test_skipping_the_ground_gives_the_same_bytes(style):
    tape = lower(plain(style.name, "figure"))
    assert tape.gated != UNGATED
    for raster in (Raster(700, 90), Raster(131, 97, None), Raster(90, 70, 2, depth=16)):
        assert np.array_equal(draw(tape, raster), draw(tape._replace(gated=UNGATED), raster))


@pytest.mark.parametrize("side", [48, 300])
@pytest.mark.parametrize("style", SKIPPING, ids=lambda style: style.name)
def test_no_setting_paints_beyond_a_styles_overhang(style, side):
    genome, rng = plain(style.name, "figure"), random.Random(side)

    def change(point: Phasor, pixel, *_):
        subject = picture.subject_of(genome, point, pixel)
        whole = picture.color_of(picture.painting_of(genome, subject, ends), subject.inks)
        skipped = picture.colored(genome, subject, ends)
        return [a - b for a, b in zip(whole.linear()[:3], skipped.linear()[:3], strict=True)]

    for _ in range(6):
        ends = {each.name: rng.choice((0.0, 1.0)) for each in style.parameters}
        assert np.abs(draw_values(genome, change, Raster(side, side))).max() < 3e-4
