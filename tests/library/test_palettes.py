import random

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn import palettes
from cppn.gallery import starters
from cppn.model import color
from cppn.palettes.chance import muddiness
from support import wasted


def test_a_palette_passes_through_its_stops_and_never_overshoots():
    for palette in palettes.built_in().values():
        places = np.array([stop.at for stop in palette.stops])
        assert color.lab_to_hex(palette.lab_at(places)) == [stop.color for stop in palette.stops]
        curve = palette.lab_at(np.linspace(-1, 2, 300))
        assert (curve >= palette.lab.min(axis=0) - 1e-9).all()
        assert (curve <= palette.lab.max(axis=0) + 1e-9).all()


def test_colours_outside_srgb_keep_their_lightness():
    lab = np.array([color.lab_from_polar(0.9, 0.3, hue) for hue in range(0, 360, 20)])
    mapped = color.srgb_to_lab(color.to_srgb(color.lab_to_linear(lab)))
    assert mapped[:, 0] == pytest.approx(0.9, abs=0.03)


def test_new_palettes_are_not_muddy():
    rng = random.Random(1)
    curves = [palettes.random_palette(rng).lab_at(np.linspace(0, 1, 50)) for _ in range(200)]
    assert muddiness(color.to_srgb(color.lab_to_linear(np.array(curves)))).mean() < 0.02


@pytest.mark.parametrize("suffix", [".png", ".JPG", ".webp"])
def test_a_photo_gives_its_colours_dark_to_light(tmp_path, suffix):
    bands = np.repeat(np.uint8([[[250, 230, 120], [10, 20, 80], [200, 30, 60]]]), 64, axis=1)
    Image.fromarray(np.repeat(bands, 64, axis=0)).save(
        path := tmp_path / f"été{suffix}", quality=99
    )
    palette = palettes.from_photo(path)
    assert list(palette.lab[:, 0]) == sorted(palette.lab[:, 0])
    for wanted in bands[0, ::64]:
        assert np.abs(255 * palette.srgb - wanted).max(axis=1).min() < 12


def test_a_bad_photo_is_named(tmp_path):
    (tmp_path / "notes.jpg").write_text("hello")
    with pytest.raises(cppn.FormatError, match=r"notes\.jpg"):
        palettes.from_photo(tmp_path / "notes.jpg")


def test_the_starter_gallery():
    assert len(starters()) == 24
    assert wasted(starters().values()) == 0
