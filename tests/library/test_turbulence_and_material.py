import numpy as np
import pytest

import cppn
from cppn import View
from cppn.errors import FormatError, GenomeError
from cppn.export import Print, export_picture
from cppn.formats import genome_json
from cppn.motion import Frame
from cppn.rendering import Raster
from cppn.rendering.renderer import draw
from cppn.rendering.scene.lowering import lower
from marks import shrunk
from support import agreement, arranged, drawn_whole, plain, reference_bytes

BOTH = [{"turbulence": 0.7}, {"material": 0.8}]


def _edges(genome, side):
    """The length of all its edges, in sides, as seen at this size."""
    pixels = cppn.render(genome, side, side).astype(int)
    return sum((np.abs(np.diff(pixels, axis=axis)).max(axis=2) > 8).sum() for axis in (0, 1)) / side


def test_turbulence_gives_edges_that_lengthen_the_closer_one_looks():
    calm = plain("inks")
    churned = calm.but(turbulence=0.8)
    far, near, nearest = (_edges(churned, side) / _edges(calm, side) for side in (150, 600, 2400))
    assert nearest > 1.04 * near and near > 1.04 * far


def test_turbulence_leaves_some_places_exactly_as_they_were():
    calm = plain("paper")
    same = np.abs(
        cppn.render(calm.but(turbulence=0.4), 128, 128).astype(int) - cppn.render(calm, 128, 128)
    )
    untouched = same.reshape(8, 16, 8, 48).max(axis=(1, 3)) <= 1
    assert 0.15 < untouched.mean() < 0.85


@pytest.mark.parametrize("change", BOTH)
@pytest.mark.parametrize("style", ["inks", "relief", "ribbons"])
def test_they_show_and_agree_with_the_reference(style, change):
    genome = plain(style).but(**change)
    pixels = cppn.render(genome, 96, 64)
    assert agreement(pixels, cppn.render(plain(style), 96, 64)) < 0.9
    assert agreement(pixels, reference_bytes(genome, 96, 64), 2) > 0.98


@pytest.mark.parametrize("change", BOTH)
def test_they_keep_symmetries_and_patterns(change):
    pixels = drawn_whole(plain("inks", symmetry="4-mirror").but(**change), 96)
    assert agreement(pixels, pixels[:, ::-1], 2) > 0.98 < agreement(pixels, np.rot90(pixels), 2)
    sheet = draw(lower(plain("inks", symmetry="p2").but(**change)), Raster(128, 128, reach=2))
    assert agreement(sheet[:64, :64], sheet[64:, 64:], 2) > 0.98


@pytest.mark.parametrize("change", BOTH)
def test_they_are_saved_and_bounded(change):
    genome = arranged("ring").but(**change)
    text = genome_json.encode(genome)
    assert genome_json.decode(text) == genome
    ((name, amount),) = change.items()
    with pytest.raises((GenomeError, FormatError), match=f"{name} = 1.5 is out of range"):
        genome_json.decode(text.replace(f'"{name}":{amount}'.encode(), f'"{name}":1.5'.encode()))


def test_material_is_off_in_new_pictures_and_children_keep_their_parents():
    assert not any(each.material for each in cppn.first_generation(20, seed=3))
    parent = plain("inks").but(material=0.6)
    assert {each.material for each in cppn.breed([parent], 20, seed=1)} == {0.6}


def test_material_is_fixed_to_the_picture_and_not_to_the_pixel():
    genome = plain("inks").but(material=1, view=View(0.3, 0.2, 24))
    small, large = (cppn.render(genome, side, side) for side in (200, 400))
    bare = cppn.render(genome.but(material=0), 200, 200)
    assert np.abs(shrunk(large, 200) - small).mean() < 0.2 * np.abs(small - bare.astype(int)).mean()


def test_material_has_the_same_tone_from_afar():
    genome = plain("inks").but(material=1)
    thumbnail, poster = (cppn.render(genome, side, side, None) for side in (160, 1600))
    assert np.abs(shrunk(thumbnail, 10) - shrunk(poster, 10)).mean() < 2.5


def test_material_leaves_a_clear_ground_clear():
    genome = plain("inks", "figure").but(material=1)
    alpha = cppn.render(genome, 200, 200, alpha=True)[..., 3]
    assert not alpha[:8].any() and alpha.max() > 230


def test_on_a_clear_ground_most_of_the_ink_stays_opaque():
    genome = plain("inks", "figure").but(view=View(zoom=4))
    solid, worn = (cppn.render(genome.but(material=m), 900, 900, alpha=True) for m in (0, 0.3))
    assert (worn[..., 3] == 255).sum() > 0.9 * (solid[..., 3] == 255).sum()


def test_material_does_not_pop_as_a_morph_sets_off():
    first, second = (plain("inks", seed=seed).but(material=1) for seed in (1, 2))
    leaving = Frame(first, other=second, share=1e-5).draw(400, 400)
    assert agreement(leaving, cppn.render(first, 400, 400), 20) > 0.999


def test_curves_are_made_without_material(tmp_path):
    for name, amount in (("a", 0), ("b", 1)):
        export_picture(plain("inks").but(material=amount), tmp_path / f"{name}.pdf", Print(200))
    assert (tmp_path / "a.pdf").read_bytes() == (tmp_path / "b.pdf").read_bytes()
