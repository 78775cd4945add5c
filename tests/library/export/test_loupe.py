from dataclasses import replace
from threading import Event

import numpy as np
import pytest
from PIL import Image

import cppn
from cppn import View
from cppn.export import Print, export_picture
from cppn.export.loupe import pixels_around
from support import agreement, arranged, plain

SHEET = Print(901, 640)
CASES = {
    "grain": (plain("wash"), SHEET),
    "framed": (plain("engraving").but(view=View(0.3, -0.2, 1.7, 25)), SHEET),
    "mirrored": (plain("lines", symmetry="mirror"), Print(900, 640)),
    "parts": (arranged("coat"), SHEET),
    "stretched repeat": (plain("halftone", symmetry="p6m"), Print(701)),
    "repeats": (plain("inks", symmetry="p4"), replace(SHEET, repeat=170)),
    "repeats of parts": (arranged("ring", symmetry="half-drop"), replace(SHEET, repeat=170)),
    "clear, deep": (plain("gloss", "figure"), replace(SHEET, transparent=True, depth=16)),
    "marks": (plain("ribbons"), SHEET),
    "mirrored marks": (plain("leaves", symmetry="mirror"), SHEET),
    "repeats of marks": (plain("pebbles", symmetry="p4"), replace(SHEET, repeat=300)),
    "parts in marks": (arranged("ring", style="brush"), SHEET),
    "material": (plain("inks").but(material=1, turbulence=0.5), SHEET),
    "one sample": (plain("inks"), replace(SHEET, samples=1)),
    "indexed": (plain("overprint"), replace(SHEET, content="indexed")),
    "normal": (plain("relief").but(view=View(rotation=40)), replace(SHEET, content="normal")),
}


@pytest.mark.parametrize("case", CASES)
def test_it_shows_the_exports_own_pixels(case, tmp_path):
    genome, size = CASES[case]
    export_picture(genome, tmp_path / "a.png", size)
    whole, raster = (
        np.asarray(Image.open(tmp_path / "a.png").convert("RGBA")),
        size.raster_for(genome),
    )
    for column, row in ((raster.width // 2, raster.height // 2), (300, 210), (560, 330)):
        across, down = raster.spans
        uv = complex((2 * column - raster.width) / across, (2 * row - raster.height) / down)
        seen = pixels_around(genome, size, uv, 120)
        wanted = whole[row - 60 : row + 60, column - 60 : column + 60, : seen.shape[2]]
        assert agreement(seen, wanted) > 0.999


def test_it_stays_within_the_print():
    genome = plain("mist")
    corner = pixels_around(genome, SHEET, 9 - 9j, 50)
    assert agreement(corner, cppn.render(genome, 901, 640, None)[:50, -50:]) > 0.995
    assert pixels_around(genome, Print(30, 200), 0j, 50).shape == (50, 30, 3)


def test_a_print_too_large_for_memory_has_a_loupe():
    assert pixels_around(arranged("ring"), Print(100_000), 0.1j, 40).shape == (40, 40, 3)


@pytest.mark.parametrize(("style", "content"), [("relief", "height"), ("lines", "strokes")])
def test_maps_and_strokes_can_be_looked_at(style, content):
    seen = pixels_around(plain(style), Print(300, content=content), 0j, 200)
    assert (seen.shape, seen.dtype) == ((200, 200, 3), np.uint8) and seen.std() > 5


def test_it_can_be_cancelled():
    (cancel := Event()).set()
    with pytest.raises(cppn.Cancelled):
        pixels_around(plain("mist"), SHEET, 0j, 50, cancel)
