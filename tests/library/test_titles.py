"""Lettering on any picture: plain or bred, retyped, and with marks that make way for it."""

from dataclasses import replace

import numpy as np
import pytest
from scipy import ndimage

import cppn
from cppn import Options, View
from cppn.editing.lifting import lifted
from cppn.editing.placing import with_changes
from cppn.editing.titles import retyped
from cppn.export import Print, export_picture
from cppn.model.color import srgb_to_lab
from cppn.model.symmetry import Symmetry
from cppn.motion import Loop, Morph
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.picking import mask_of
from outlines import as_the_reference, bars
from support import plain

WORD, SIDE = bars(9), 240


def title_mask(genome, side=SIDE):
    genome = with_changes(genome, (len(genome.parts) - 1,), halo=0)
    raster = Raster(side, round(side / genome.aspect))
    return (
        np.asarray(mask_of(genome, (len(genome.parts) - 1,), raster)).reshape(raster.height, -1)
        > 0.5
    )


def picture(genome, side=SIDE):
    return cppn.render(genome, side, round(side / genome.aspect), 1)


def hosts():
    yield from cppn.first_generation(6, seed=2)
    yield plain("inks").but(view=View(0.4, -2, 3, 40), aspect=0.6)
    yield plain("rgb")
    yield plain("glass").but(symmetry=Symmetry(pattern="p4m"))


@pytest.mark.parametrize("number", range(9))
def test_a_title_shows_once_upright_in_one_ink_and_changes_nothing_else(number):
    host = list(hosts())[number].but(material=0)
    titled = cppn.with_title(host, WORD, seed=1)
    mask, pixels = title_mask(titled), picture(titled)
    letters = ndimage.find_objects(ndimage.label(mask)[0])
    assert len(letters) == 9 and len({rows.start for rows, _ in letters}) == 1
    assert len(np.unique(pixels[ndimage.binary_erosion(mask)], axis=0)) == 1
    around = ndimage.binary_dilation(mask, iterations=2) & ~mask
    tones = srgb_to_lab(pixels / 255)[..., 0]
    assert np.abs(tones[around] - np.median(tones[mask])).mean() > 0.3
    if not any(each.style.has_marks for each in host.family):
        is_changed = np.abs(pixels.astype(int) - picture(host)).max(axis=2) > 2
        assert (is_changed & ~ndimage.binary_dilation(mask, iterations=7)).mean() < 0.005


def test_a_second_title_keeps_clear_of_the_first():
    one = cppn.with_title(plain("paper"), WORD, seed=1)
    two = cppn.with_title(one, bars(4), seed=2)
    assert not (title_mask(one).any(axis=1) & title_mask(two).any(axis=1)).any()


@pytest.mark.parametrize("style", ["ribbons", "pebbles", "stipple", "mosaic", "threads"])
@pytest.mark.parametrize("as_a_part", [False, True])
def test_marks_make_way_for_it(style, as_a_part):
    host = plain(style).but(symmetry=Symmetry(mirror=True))
    titled = cppn.with_title(lifted(host) if as_a_part else host, bars(4), seed=1)
    *others, title = titled.parts
    shares = []
    for clearing in (0, 0.4):
        genome = titled.but(
            parts=(*others, replace(title.at(0.4 - 0.3j), clearing=clearing, halo=0))
        )
        mask = title_mask(genome)
        around = ndimage.binary_dilation(mask, iterations=6) & ~ndimage.binary_dilation(mask)
        inked = cppn.render(genome, SIDE, SIDE, 1, alpha=True)[..., 3] / 255
        shares.append(inked[around].mean())
        assert inked[around[:, ::-1]].mean() > 0.05  # its twin's place is not cleared
    assert shares[1] < 0.1 * shares[0]


def test_a_plain_title_outlasts_breeding_and_keeps_still():
    genome = cppn.with_title(plain("inks"), WORD, seed=1)
    title = genome.parts[0].genome
    for seed in range(2):
        children = cppn.breed([genome, plain("paper")][: seed + 1], 12, seed=seed)
        own = [child for child in children if child.nodes != plain("paper").nodes]
        kept = [[p.genome.form for p in child.parts if p.is_title] for child in own]
        assert [title.form] in kept and (seed or all(each == [title.form] for each in kept))
    mask = ndimage.binary_erosion(title_mask(genome))
    first, later = (draw(Loop(genome).at(time).tape(), Raster(SIDE, SIDE, 1)) for time in (0, 0.4))
    assert (first[mask] == later[mask]).all() and (first != later).any()


def test_a_title_is_bred_within_its_letters():
    genome = cppn.with_title(plain("inks"), WORD, seed=1)
    mask, seen = title_mask(genome), set()
    for seed in range(2):
        children = cppn.breed([genome], 4, seed=seed, options=Options(part=0))
        assert all((title_mask(child) == mask).all() for child in children)
        seen |= {picture(child)[mask].tobytes() for child in children}
        genome = children[-1]
    assert len(seen) == 8 and as_the_reference(genome) > 0.97


def test_retyped_letters_keep_their_size_until_the_picture_is_full():
    genome = cppn.with_title(plain("inks"), bars(3), seed=1)
    heights = [
        title_mask(retyped(genome, (0,), bars(count))).any(axis=1).sum() for count in (3, 8, 40)
    ]
    assert heights[0] == heights[1] > 2 * heights[2]
    long = retyped(genome, (0,), bars(40, "Much longer"))
    assert ndimage.label(title_mask(long, 800))[1] == 40
    assert long.parts[0].genome.outline.lettering.text == "Much longer"


def test_its_ink_follows_an_edit_of_that_colour_and_is_never_lost_in_the_ground():
    genome = cppn.with_title(plain("inks"), WORD, seed=1)
    genome = genome.but(parts=(replace(genome.parts[0], genome=genome.parts[0].genome.but(ink=2)),))
    core, colors = ndimage.binary_erosion(title_mask(genome)), genome.palette.colors
    colors[genome.ink_stops[2]] = "#808080"
    assert (picture(cppn.with_palette(genome, genome.palette.recolored(colors)))[core] == 128).all()
    for each in cppn.colorways(genome, 6, seed=1):
        assert cppn.render(each, SIDE, SIDE, 1, alpha=True)[core, 3].all()


def test_on_a_busy_picture_it_gets_a_halo_of_bare_ground(tmp_path):
    assert (
        not cppn.with_title(plain("gloss", "figure").but(view=View(zoom=0.3)), WORD).parts[0].halo
    )
    busy = cppn.with_title(plain("blocks"), WORD, seed=1)
    mask, inked = title_mask(busy), cppn.render(busy, SIDE, SIDE, 1, alpha=True)[..., 3] > 0
    assert inked[mask].all() and not inked[ndimage.binary_dilation(mask) & ~mask].any()
    assert as_the_reference(busy) > 0.99 and Morph([busy, busy.alone]).at(0.2).draw(32, 32).any()
    for content in ("picture", "strokes", "logo"):
        export_picture(busy, tmp_path / f"{content}.svg", Print(300, content=content))
    assert cppn.load(tmp_path / "picture.svg") == busy
