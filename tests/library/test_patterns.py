"""The groups are written out here as crystallographers list them, apart from the product's own."""

import cmath
import math
from dataclasses import replace
from functools import cache

import numpy as np
import pytest

import cppn
from cppn import Options, Region, View
from cppn.evolution.styling import OFFERED
from cppn.export import Print
from cppn.model.view import half_size
from cppn.model.wallpaper import GROUPS
from cppn.motion import Loop
from cppn.motion.choosing import kinds_for
from cppn.rendering import Raster
from cppn.rendering.renderer import draw, draw_rows
from cppn.rendering.running import draw_places
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import lower
from drawings import bird, png, silhouette
from support import agreement, covering, wasted

# Each takes a point, and half of the repeat.
MOVES = {
    **{n: lambda p, half, n=n: p * cmath.rect(1, math.tau / n) for n in (2, 3, 4, 6)},
    "mirror": lambda p, half: -p.conjugate(),
    "waterline": lambda p, half: p.conjugate(),
    "centring": lambda p, half: p + half,
    "glide": lambda p, half: -p.conjugate() + 1j * half.imag,
    "side mirror": lambda p, half: -p.conjugate() + half.real,
    "diagonal glide": lambda p, half: -p.conjugate() + half,
}
HOLDS = {
    "p1": [],
    "half-drop": ["centring"],
    "brick": ["centring"],
    "p2": [2],
    "pm": ["mirror"],
    "pg": ["glide"],
    "cm": ["mirror", "centring"],
    "pmm": [2, "mirror", "waterline"],
    "pmg": [2, "side mirror"],
    "pgg": [2, "diagonal glide"],
    "cmm": [2, "mirror", "waterline", "centring"],
    "p4": [2, 4],
    "p4m": [2, 4, "mirror", "waterline"],
    "p4g": [2, 4, "diagonal glide"],
    "p3": [3, "centring"],
    "p3m1": [3, "centring", "waterline"],
    "p31m": [3, "centring", "mirror"],
    "p6": [2, 3, 6, "centring"],
    "p6m": [2, 3, 6, "centring", "mirror", "waterline"],
}
POINTS = np.random.default_rng(1).uniform(-2, 2, (1500, 2)).view(complex).ravel()


def colors_at(tape, points):
    places = (points + 1 + 1j) * 500 - 0.5 - 0.5j
    return draw_places(tape, Raster(1000, 1000), places.real, places.imag)


def kept_shares(genome, moves, tape=None):
    moved = [move(POINTS, half_size(genome.aspect)) for move in moves]
    colors = colors_at(tape or lower(genome), np.concatenate([POINTS, *moved]))
    before, *after = np.split(colors, 1 + len(moves))
    return [agreement(before, each, levels=3) for each in after]


def assert_holds(genome, name, tape=None):
    steps = (lambda p, half: p + 2 * half.real, lambda p, half: p + 2j * half.imag)
    shares = kept_shares(genome, [*steps, *map(MOVES.get, HOLDS[name])], tape)
    assert min(shares) > 0.985, (genome.mode, shares)


@cache
def bred(name, layout, count=2):
    options = Options(symmetry=name, change="shape", layout=layout, style="gloss")
    parents = cppn.first_generation(2, seed=1, options=options)
    return cppn.breed(parents, count, seed=1, options=Options(change="shape"))


def test_every_group_is_listed():
    assert HOLDS.keys() == GROUPS.keys()


@pytest.mark.parametrize("layout", ["full", "figure"])
@pytest.mark.parametrize("name", GROUPS)
def test_a_group_holds_in_every_style(name, layout):
    """Half of the styles take each layout, and they change places from group to group."""
    first = ([*GROUPS].index(name) + ["full", "figure"].index(layout)) % 2
    genome = bred(name, layout)[-1]
    assert genome.symmetry.name == name
    for style in OFFERED[first::2]:
        assert_holds(cppn.with_style(genome, style.name), name)


@pytest.mark.parametrize("name", GROUPS)
def test_a_group_has_no_more_symmetry_than_it_should(name):
    for layout in ("full", "figure"):
        genomes = bred(name, layout, 3)
        for other in {2, 3, 4, "mirror", "waterline"} - set(HOLDS[name]):
            assert min(kept_shares(genome, [MOVES[other]])[0] for genome in genomes) < 0.97, other


@pytest.mark.parametrize("name", GROUPS)
def test_a_repeat_has_no_cut_in_it(name):
    """Holding a symmetry is easy with a cut along the edge of every cell."""
    smooth = Options(
        symmetry=name, style="mist", layout="full", functions={"sin", "tanh", "identity"}
    )
    for genome in cppn.first_generation(3, seed=1, options=smooth):
        levels = cppn.render(genome.with_parameters(grain=0), 1500, 700).astype(int)
        assert max(np.abs(np.diff(levels, axis=axis)).max() for axis in (0, 1)) < 40


@covering(name=["half-drop", "pg", "p4g", "p6"], layout=["full", "figure"])
def test_a_group_outlasts_editing_and_motion(name, layout):
    genome = cppn.with_style(bred(name, layout)[0], "relief")
    genome = cppn.erased(cppn.pulled(genome, 0.3, 0.5j), Region(0.5, 0.5, 0.6, 0.6))
    genome = replace(genome, view=View(zoom=1.7, rotation=25), aspect=1.3)
    assert_holds(genome, name)
    moving = cppn.with_motion(genome, kinds_for(genome), 0.4)
    assert_holds(genome, name, Loop(moving).at(0.37).tape())
    sliding = Loop(cppn.with_motion(genome, ["drift"], 1)).at(0.5).tape()
    half = half_size(genome.aspect).real
    assert agreement(colors_at(sliding, POINTS + half), colors_at(lower(genome), POINTS), 3) > 0.97


@pytest.mark.parametrize("name", ["p1", "brick", "p3"])
@pytest.mark.parametrize("size", [Print(301), Print(900, 300, repeat=300.0)])
def test_an_export_of_whole_repeats_joins(name, size):
    for genome in bred(name, "full"):
        if size.repeat:
            size = replace(size, height=round(600 / genome.aspect))
        raster = size.raster_for(genome)._replace(samples=1)
        assert size.joins(genome) and not Print(300, 217).joins(genome)
        first, beyond = (draw_rows(lower(genome), raster, top, 2) for top in (0, raster.height))
        assert agreement(first, beyond, 2) > 0.99
        if size.repeat:
            sheet = draw(lower(genome), raster)
            assert agreement(sheet[:, :600], sheet[:, 300:], 2) > 0.99


def test_a_sketch_is_scattered_whole():
    drawn = cppn.from_sketch(png(bird()), 1, seed=1)[0]
    options = Options(symmetry="p1", aspect=1, outline="hold", change="shape")
    repeated = cppn.breed([drawn], 1, seed=1, options=options)[0]
    alone = replace(drawn, view=repeated.view)
    assert (silhouette(repeated, 200, 200) == silhouette(alone, 200, 200)).mean() > 0.995


@covering(style=[style.name for style in OFFERED if style.flat], layout=["figure", "full"])
def test_colourways_have_exactly_the_same_shapes(style, layout):
    def edges(genome):
        labels = draw_rows(Inking(genome).labels(), Raster(90, 90), 0, 90)[0]
        return np.diff(labels) != 0

    palette = cppn.Palette.even(["#f4ead5", "#1d3557", "#e76f51", "#2a9d8f"])
    genome = cppn.first_generation(
        1, seed=1, options=Options(style=style, palette=palette, layout=layout)
    )[0]
    ways = cppn.colorways(genome, 5, seed=1)
    assert wasted(ways, [genome]) == 0 and {len(each.palette.stops) for each in ways} == {4}
    assert all(np.array_equal(edges(each), edges(genome)) for each in ways)
