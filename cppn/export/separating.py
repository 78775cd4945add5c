"""A picture's plates as pixels, black where they print."""

from functools import partial
from threading import Event

import numpy as np

from cppn.errors import stop_if_set
from cppn.export.bitmaps import Bitmap, as_levels, mounted, picture_of
from cppn.export.printing import Print
from cppn.export.trapping import Cover, PixelPlate
from cppn.formats.artwork import Film
from cppn.model.genome import Genome
from cppn.model.view import size_for
from cppn.rendering import Pixels, Raster
from cppn.rendering.scene.inking import Ink, Inking

_LOOKING_SIDE = 1200  # at which an ink that is in use is seen
PROCESS_INKS = (
    Ink(1, "#00aeef", "Ink", "Cyan"),
    Ink(2, "#ec008c", "Ink", "Magenta"),
    Ink(3, "#fff200", "Ink", "Yellow"),
    Ink(4, "#231f20", "Ink", "Black"),
)


def _on_film(
    plate: PixelPlate, tinted: Cover | None, raster: Raster, top: int, rows: int
) -> Pixels:
    _, cover = plate.covers(raster, top, rows)
    if tinted:
        cover = cover + tinted.rows(raster, top, rows)
    return as_levels(raster.depth, 1 - cover[None])


def _ink_plates(genome: Genome, size: Print, cancel: Event | None) -> dict[Ink, Bitmap]:
    inking, raster, plates = Inking(genome, size.press.name_for), size.bled_raster(genome), {}
    printed, trap = size.inks_printed(len(inking.inks)), size.in_pixels(size.press.trap)
    width, height = size_for(raster.width / raster.height, min(max(raster[:2]), _LOOKING_SIDE))
    small = raster._replace(width=width, height=height, samples=1, depth=8)
    unmixed = inking.unmixed(printed)
    for number, own in inking.plates(printed).items():
        stop_if_set(cancel)
        plate = PixelPlate.of(inking, number, unmixed, trap)
        tints = {ink: tint for ink, tint in own.items() if ink not in unmixed}
        tinted = Cover(inking.tinted(tints), is_inverse=False) if tints else None
        if any(each.rows(small, 0, height).any() for each in (plate.own, tinted) if each):
            drawn = partial(_on_film, plate, tinted)
            plates[inking.inks[number]] = Bitmap(plate.own.tape, raster, 1, drawn=drawn)
    return plates


def _one_channel(bitmap: Bitmap, channel: int, raster: Raster, top: int, rows: int) -> Pixels:
    return np.asarray(~bitmap._replace(raster=raster).picture(top, rows)[..., channel, None])


def separations_of(genome: Genome, size: Print, cancel: Event | None) -> dict[Ink, Bitmap]:
    """Each ink in use, or in CMYK all four, and its plate."""
    if size.press.profile:
        whole = picture_of(genome, size)
        plates = {
            ink: Bitmap(whole.tape, whole.raster, 1, drawn=partial(_one_channel, whole, channel))
            for channel, ink in enumerate(PROCESS_INKS)
        }
    else:
        plates = _ink_plates(genome, size, cancel)
    return {
        ink: mounted(own._replace(is_color=False, colorants=Film(ink.name)), genome, size, [1], [0])
        for ink, own in plates.items()
    }
