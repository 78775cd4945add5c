from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import cppn
from cppn import STYLES, Options, Palette
from cppn.evolution.styling import OFFERED
from cppn.model.color import srgb_to_lab
from cppn.motion import Morph
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from support import FORMULAS, RELEASED, agreement, covering, distance, thumb

NAMES = [style.name for style in OFFERED]
SLEEVE = Palette.even(["#0b1d3a", "#e8dcc4", "#d1495b"])


@cache
def grid_of(style, count=4, **options):
    return cppn.first_generation(count, seed=5, options=Options(style=style, **options))


def filled(genome):
    """Marks may flow around a figure instead."""
    return genome.with_parameters(around=0) if genome.style.has_marks else genome


def share_in_palette(pixels, palette):
    return sum((pixels == np.rint(255 * color)).all(axis=-1).mean() for color in palette.srgb)


@pytest.mark.parametrize("style", NAMES)
def test_every_parameter_shows(style):
    genomes = grid_of(style, 3, layout="figure", symmetry="none") + grid_of(style, 3, layout="full")
    for name, _ in genomes[0].parameters:
        pairs = (
            [thumb(g.with_parameters(**{name: end}), 128) for end in (0.0, 0.8)] for g in genomes
        )
        assert any(np.abs(low - high).mean() > 0.002 for low, high in pairs), name


@pytest.mark.parametrize("style", NAMES)
def test_a_figure_lies_on_a_clean_ground_that_is_one_of_the_colours(style):
    for genome in map(filled, grid_of(style, layout="figure", palette=SLEEVE)):
        wide = cppn.render(genome, 240, 96)
        sides = np.hstack([wide[:, :60], wide[:, -60:]])
        assert share_in_palette(sides, SLEEVE) == 1 and (sides == sides[0, 0]).all()
        assert 0.15 < (wide[:, 72:168] == sides[0, 0]).all(axis=-1).mean() < 0.98


@pytest.mark.parametrize("style", [each for each in FORMULAS if STYLES[each].flat])
def test_a_flat_style_uses_only_a_locked_palettes_colours(style):
    for genome in grid_of(style, palette=SLEEVE):
        assert (
            share_in_palette(cppn.render(replace(genome, view=cppn.View(zoom=8)), 400, 400), SLEEVE)
            > 0.93
        )


@pytest.mark.parametrize("style", [*NAMES, "palette", "hsb"])
def test_a_locked_palette_adds_no_hue(style):
    """Between navy and red lie the purples, and between red and cream the corals."""
    grid = grid_of(style, palette=SLEEVE)
    for genome in grid + cppn.breed(grid[:2], 3, seed=1, options=Options(palette=SLEEVE)):
        _, a, b = np.moveaxis(srgb_to_lab(thumb(genome, 96)), -1, 0)
        hue, chroma = np.degrees(np.arctan2(b, a)), np.hypot(a, b)
        is_green, is_orange = (hue > 95) | (hue < -115), (hue > 55) & (chroma > 0.07)
        assert ((is_green & (chroma > 0.03)) | is_orange).mean() < 0.001


@pytest.mark.parametrize("style", NAMES)
def test_a_thumbnail_is_the_large_picture_made_small(style):
    """Moiré would be a pattern that only the thumbnail has, seen from a little way off."""
    for genome in grid_of(style)[: 1 if STYLES[style].has_marks else 4]:
        small, large = (cppn.render(genome, 136, 136, samples) / 255 for samples in (3, 8))
        beats = (small - large).reshape(34, 4, 34, 4, 3).mean(axis=(1, 3))
        assert np.percentile(np.abs(beats), 99) < (0.06 if style == "mist" else 0.05)


@pytest.mark.parametrize("symmetry", ["mirror", "4-fold", "4-mirror"])
@pytest.mark.parametrize("style", NAMES)
def test_no_style_breaks_a_symmetry(style, symmetry):
    for genome in grid_of(style, 1, symmetry=symmetry):
        pixels = draw(lower(genome)._replace(is_even=False), Raster(98, 98))
        if "mirror" in symmetry:
            assert agreement(pixels, pixels[:, ::-1]) > 0.995
        if "4" in symmetry:
            assert agreement(pixels, np.rot90(pixels), levels=2) > 0.96


@pytest.mark.parametrize("style", NAMES)
def test_a_clear_ground_composites_back_to_the_picture(style):
    for genome in map(filled, grid_of(style, 2, layout="figure")):
        opaque, clear = (
            cppn.render(genome, 80, 64, 2, alpha=alpha) / 255 for alpha in (False, True)
        )
        alpha, linear = clear[..., 3:], cppn.maths.primitives.to_linear
        joined = alpha * linear(clear[..., :3]) + (1 - alpha) * linear(opaque[0, 0])
        assert alpha[0, 0] == 0 and alpha.max() > 0.5
        assert np.abs(joined - linear(opaque)).max() < 0.015


@covering(style=STYLES, old=["mode-gray", "mode-hsb", "mode-rgb", "symmetry-6-mirror"])
def test_a_picture_from_release_0_1_takes_any_style(old, style):
    genome = cppn.load(RELEASED / f"genomes/{old}.cppn")
    styled = cppn.with_style(genome, style)
    assert (styled.mode, styled.symmetry) == (style, genome.symmetry)
    assert thumb(styled, 96).std(axis=(0, 1)).mean() > 0.02


def test_a_morph_passes_through_every_style(picture):
    stops = [cppn.with_style(picture, name) for name in NAMES]
    morph = Morph(stops, loops=False)
    for index, genome in enumerate(stops[:-1]):
        assert distance(genome, stops[index + 1]) > 0.02
        near = morph.at((index + 1e-5) / (len(stops) - 1)).draw(32, 32)
        assert agreement(near, cppn.render(genome, 32, 32)) > 0.99
