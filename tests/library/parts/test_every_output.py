"""Every arrangement, through every output."""

import pickle
from dataclasses import replace
from itertools import pairwise

import numpy as np
import pytest
from PIL import Image

import cppn
import gl
from cppn import ARRANGEMENTS, Options, View
from cppn.evolution.conforming import fitted_to_medium
from cppn.evolution.styling import locked_to
from cppn.export import Print, export_picture, export_separations, export_shader
from cppn.export.shaders import shader
from cppn.media import MEDIA
from cppn.model.color import hex_to_srgb
from cppn.motion import Loop, Morph
from cppn.rendering import Raster, stand_in
from cppn.rendering.renderer import draw, draw_rows
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import lower
from cppn.rendering.scene.picking import close_up, copy_under, mask_of
from curves import drawn, likeness
from support import agreement, arranged, covering, distance, plain, reference_bytes, rms, thumb


@pytest.fixture(params=ARRANGEMENTS)
def name(request):
    return request.param


def opened(path):
    with Image.open(path) as image:
        return np.asarray(image.convert("RGBA") if image.mode == "P" else image)


def shrunk(pixels, factor):
    light = (pixels / 255) ** 2.2
    blocks = light.reshape(len(light) // factor, factor, -1, factor, 3).mean(axis=(1, 3))
    return blocks ** (1 / 2.2)


@pytest.mark.parametrize("layout", ["full", "figure"])
def test_the_part_shows_and_leaves_its_host_as_it_was(name, layout):
    genome = arranged(name, layout)
    (part,) = genome.parts
    assert (
        part.arrangement == name and part.genome.nodes == plain("inks", "figure", "mirror", 4).nodes
    )
    assert distance(genome, genome.alone) > 0.04
    hidden = genome.but(parts=(replace(part, hidden=True),))
    assert agreement(cppn.render(hidden, 64, 64), cppn.render(genome.alone, 64, 64)) == 1


@covering(name=ARRANGEMENTS, style=["inks", "metal"])
def test_the_kernel_draws_what_the_reference_does(name, style):
    genome = arranged(name, style=style).but(view=View(0.1, 0, 0.9, 20))
    assert agreement(cppn.render(genome, 40, 30), reference_bytes(genome, 40, 30), 2) > 0.985


def test_the_stand_in_draws_what_the_kernel_does(name):
    scene, raster = lower(arranged(name, symmetry="p2"), True), Raster(60, 44)
    theirs = scene.empty(raster, 44, 60)
    stand_in.run(scene, raster, 0, 60 * 44, theirs, None)
    assert agreement(draw(scene, raster), theirs, 2) > 0.99


@pytest.mark.parametrize("samples", [1, 2, None])
def test_no_byte_depends_on_threads_strips_or_machines(name, samples):
    scene, raster = lower(arranged(name, style="mist")), Raster(530, 90, samples, dither=True)
    whole, sent = draw(scene, raster, threads=1), pickle.loads(pickle.dumps(scene))
    assert np.array_equal(whole, draw(scene, raster, threads=3))
    strips = [draw_rows(sent, raster, top, end - top) for top, end in pairwise((0, 1, 38, 45, 90))]
    assert np.array_equal(whole, np.vstack(strips))


def test_it_is_the_same_picture_at_every_size_and_crop(name):
    genome = arranged(name, "full")
    large = cppn.render(genome, 384, 384)
    assert rms(shrunk(large, 4), cppn.render(genome, 96, 96, 4) / 255) < 0.02
    assert agreement(cppn.render(genome, 600, 384)[:, 108:-108], large) > 0.999
    assert (
        agreement(cppn.render(genome.but(view=View(0.5, 0.5, 2)), 192, 192), large[192:, 192:])
        > 0.999
    )


def test_it_is_stored_whole(name, tmp_path):
    genome = Loop(arranged(name)).genome
    cppn.save(genome, tmp_path / "a.cppn")
    export_picture(genome, tmp_path / "a.png", Print(32))
    assert cppn.load(tmp_path / "a.cppn") == cppn.load(tmp_path / "a.png") == genome


@pytest.mark.parametrize("style", ["inks", "neon", "mist"])
def test_transparent_over_its_ground_is_the_picture(name, style):
    genome = arranged(name, style=style)
    clear = cppn.render(genome, 80, 80, alpha=True) / 255
    ground, alpha = genome.palette.srgb[genome.ink_stops[0]], clear[..., 3:]
    laid = (alpha * clear[..., :3] ** 2.2 + (1 - alpha) * ground**2.2) ** (1 / 2.2)
    assert rms(laid, thumb(genome, 80)) < 0.012
    assert alpha.min() == 0 and alpha.max() > 0.9


@covering(name=ARRANGEMENTS, style=["inks", "overprint"])
def test_other_renderers_draw_its_curves(name, style, tmp_path):
    genome = arranged(name)
    genome = cppn.with_style(genome.alone, style).but(parts=genome.parts)
    path = tmp_path / ("a.svg" if style == "inks" else "a.pdf")
    export_picture(genome, path, Print(400, 400))
    flats, edges = likeness(drawn(path, 400), cppn.render(genome, 400, 400, 3))
    assert flats > 0.995 and edges > 0.96


def test_separations_and_indexed_pixels_make_up_the_picture(name, tmp_path):
    genome, size = arranged(name), Print(120, 120, samples=1)
    export_separations(genome, tmp_path / "inks", size)
    covers = {path.stem[-6:]: 1 - opened(path) / 255 for path in (tmp_path / "inks").iterdir()}
    assert np.abs(sum(covers.values()) - 1).max() < 0.02
    printed = sum(cover[..., None] * hex_to_srgb([f"#{ink}"]) for ink, cover in covers.items())
    assert rms(printed, thumb(genome, 120)) < 0.04
    export_picture(genome, tmp_path / "a.png", replace(size, content="indexed"))
    assert rms(shrunk(opened(tmp_path / "a.png")[..., :3], 4), shrunk(255 * printed, 4)) < 0.04


def test_a_locked_palette_is_exact(name):
    palette = cppn.Palette.even(["#1b2a49", "#c0392b", "#2e8b57", "#f2b134", "#f7f0e0"])
    genome = arranged(name)
    genome = locked_to(genome.but(parts=cppn.with_style(genome, "overprint").parts), palette)
    pixels = cppn.render(genome.but(view=View(0.2, 0.2, 1.5)), 900, 900)[::3, ::3]
    is_exact = (pixels[..., None, :] == np.rint(255 * palette.srgb)).all(axis=-1).any(axis=-1)
    assert is_exact.mean() > 0.9
    indices = draw_rows(Inking(genome).labels(), Raster(64, 64), 0, 64)
    assert set(np.unique(indices)) <= set(range(5))


def test_a_pen_draws_the_lines_that_show(name, tmp_path):
    genome = arranged(name, style="lines")
    export_picture(genome, tmp_path / "a.pdf", Print(300, 300, content="strokes"))
    pixels = drawn(tmp_path / "a.pdf", 300)[:300, :, :3]
    is_penned = (np.ptp(pixels, axis=2) > 0) | (pixels.min(axis=2) < 250)
    within = mask_of(genome, (0,), Raster(300, 300))
    bare = cppn.render(genome, 60, 60, 5, alpha=True)[..., 3].repeat(5, 0).repeat(5, 1) == 0
    assert is_penned[within].mean() > 0.05 and is_penned[bare].mean() < 0.02


def test_a_relief_has_height_and_normals_that_agree(name, tmp_path):
    genome = arranged(name, style="relief")
    genome = genome.but(view=close_up(genome, (0,)))
    for content in ("height", "normal"):
        export_picture(genome, tmp_path / f"{content}.png", Print(700, 700, content=content))
    down, across = np.gradient(opened(tmp_path / "height.png") / 65535)
    normal, within = (
        opened(tmp_path / "normal.png") / 255 - 0.5,
        mask_of(genome, (0,), Raster(700, 700)),
    )
    agrees = np.sign(-across * normal[..., 0] + down * normal[..., 1])[within]
    assert abs(agrees.sum()) / np.count_nonzero(agrees) > 0.7


@pytest.mark.parametrize("layout", ["full", "figure"])
@pytest.mark.parametrize("pattern", ["p1", "half-drop", "p4"])
def test_a_pattern_joins_and_keeps_its_group(name, layout, pattern):
    genome = arranged(name, layout, pattern)
    width = round(160 * genome.aspect)
    pixels = cppn.render(genome, width, 160).astype(int)
    assert distance(genome, genome.alone) > 0.02
    # The compositor wraps the plane, so a seam would lie between the last column and the first.
    for lines in (pixels, pixels.swapaxes(0, 1)):
        steps = np.abs(lines - np.roll(lines, 1, axis=0)).mean(axis=(1, 2))
        assert steps[0] <= 1.5 * steps[1:].max() + 1
    twin = {"p4": np.rot90(pixels), "half-drop": np.roll(pixels, (80, width // 2), (0, 1))}
    assert agreement(pixels, twin.get(pattern, pixels), 2) > 0.85
    unwrapped = lower(genome)._replace(half_repeat=0j, view=View(0.06, 0.06))
    shifted = cppn.render(genome.but(view=View(0.06, 0.06)), width, 160)
    assert agreement(draw(unwrapped, Raster(width, 160)), shifted, 2) > 0.995


def test_its_loop_starts_still_moves_and_has_no_seam(name):
    genome = arranged(name)
    part = Loop(genome).genome.parts[0]
    loop = Loop(genome.but(parts=(part,)))
    film = [loop.at(time).draw(64, 64, 2) / 255 for time in (0, 1e-4, 0.3, 1 - 1e-4)]
    assert rms(film[0], film[1]) < 0.012 and rms(film[0], film[3]) < 0.012
    assert rms(film[0], film[2]) > 0.02
    held = Loop(genome.but(parts=(replace(part, held=True),), motion=loop.motion))
    assert agreement(held.at(0.3).draw(64, 64), cppn.render(genome, 64, 64)) == 1


def test_it_morphs_smoothly_to_its_child_and_to_a_stranger(name):
    genome = arranged(name)
    child = cppn.breed([genome], 2, seed=1, options=Options(part=0))[-1]
    for other in (child, arranged("ring", "full", style="paper")):
        morph = Morph([genome, other], loops=False)
        film = [morph.at(t).draw(48, 48, 3) / 255 for t in (0, 1e-4, 0.4999, 0.5001, 0.9999, 1)]
        assert max(rms(a, b) for a, b in zip(film[::2], film[1::2], strict=True)) < 0.02
        assert min(rms(film[2], film[0]), rms(film[2], film[-1])) > 0.01


def test_a_blend_has_the_parts_of_both(name):
    genome, other = arranged(name), arranged("pair", "full")
    assert distance(cppn.blended(genome, other, 0.01), genome) < 0.3 * distance(other, genome)
    assert {part.arrangement for part in cppn.blended(genome, other, 0.4).parts} == {name, "pair"}


def test_a_pull_on_a_part_brings_what_was_at_its_start(name):
    genome = arranged(name)
    rows, columns = np.nonzero(mask_of(genome, (0,), Raster(60, 60)))
    places = (columns + 0.5) / 30 - 1 + 1j * ((rows + 0.5) / 30 - 1)
    starts = (each for each in places[:: len(places) // 8 + 1] if copy_under(genome, each))
    pulls = (cppn.pulled(genome, start, start + 0.03) for start in starts)
    pulls = (each for each in pulls if each.parts[0].genome.pulls)  # a stem is moved instead
    pulled = max(pulls, key=lambda each: distance(each, genome))  # some places are one flat ink
    assert pulled.alone == genome.alone and distance(pulled, genome) > 0.005


def test_colourways_keep_its_shapes(name):
    genome = arranged(name)
    for other in cppn.colorways(genome, 2, seed=1):
        assert other.parts[0].genome.palette == other.palette != genome.palette
        ours, theirs = (mask_of(each, (0,), Raster(48, 48)) for each in (genome, other))
        assert (ours == theirs).mean() > 0.99


def test_a_shader_plays_it_or_is_refused_and_the_nearest_does(name, context, tmp_path):
    genome = Loop(arranged(name)).genome
    if not MEDIA["shader"].can_take(genome):
        with pytest.raises(cppn.OptionError, match="at most 48 copies"):
            export_shader(genome, tmp_path / "a.fs")
        assert not list(tmp_path.iterdir())
        genome = fitted_to_medium(genome, "shader")
        assert genome.parts
    played = gl.build(context, shader(genome, seconds=4), 40, 30)
    for time in (0, 1.3):
        assert agreement(played(time), Loop(genome).at(time / 4).draw(40, 30), 3) > 0.97
