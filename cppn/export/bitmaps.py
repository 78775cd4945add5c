"""Pictures and maps as pixels, on their pages."""

import math
from collections.abc import Callable
from functools import partial
from typing import NamedTuple

import numpy as np

from cppn.export.mounting import Mount
from cppn.export.printing import Print
from cppn.export.trapping import PixelPlate
from cppn.formats import png
from cppn.formats.artwork import Film
from cppn.formats.profiles import PrintersProfile
from cppn.model.genome import Genome
from cppn.rendering import Pixels, Raster
from cppn.rendering.abi import Output
from cppn.rendering.composite import Drawable
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import composite, lower, lower_scene

Rows = Callable[[Raster, int, int], Pixels]
"""From a raster, a top row and a count of rows, to what is stored. It runs on a worker."""


class Bitmap(NamedTuple):
    tape: Drawable
    raster: Raster
    """Of the picture, with its bleed."""
    channels: int
    convert: Callable[[Pixels], Pixels] = np.asarray
    """From what the tape draws to what is stored. It runs on a worker."""
    is_color: bool = True
    entries: bytes = b""
    """See `png.Layout.colors`."""
    drawn: Rows | None = None
    """In place of the tape, which then tells only how much work it is."""
    mount: Mount | None = None
    colorants: PrintersProfile | Film | None = None

    @property
    def is_plate(self) -> bool:
        return isinstance(self.colorants, Film)

    @property
    def layout(self) -> png.Layout:
        width, height = map(int, self.mount.page.media[2:]) if self.mount else self.raster[:2]
        return png.Layout(width, height, self.raster.depth, self.channels, self.entries)

    def picture(self, top: int, rows: int) -> Pixels:
        if self.drawn:
            return self.drawn(self.raster, top, rows)
        return self.convert(draw_rows(self.tape, self.raster, top, rows))

    def rows(self, top: int, rows: int) -> Pixels:
        """Of the whole page."""
        if self.mount:
            return self.mount.rows(self.picture, top, rows, self.raster.depth)
        return self.picture(top, rows)


def as_levels(depth: int, planes: Pixels) -> Pixels:
    levels = np.rint((2**depth - 1) * np.nan_to_num(np.moveaxis(planes, 0, -1)).clip(0, 1))
    return np.ascontiguousarray(levels, np.uint8 if depth == 8 else np.uint16)


def _entries(by_label: Pixels, planes: Pixels) -> Pixels:
    return np.asarray(
        by_label.take(np.nan_to_num(planes[0] + 0.5).astype(np.uint8), mode="clip")[..., None]
    )


def _normals(depth: int, turn: complex, planes: Pixels) -> Pixels:
    """Green is up, as OpenGL has it, and the picture's own way up is not the plane's."""
    tilt = np.nan_to_num(planes[0] + 1j * planes[1]) * turn
    normal = tilt.real, -tilt.imag, np.sqrt((1 - np.abs(tilt) ** 2).clip(0))
    return as_levels(depth, 0.5 + 0.5 * np.array(normal))


def _surface_map(genome: Genome, size: Print) -> Bitmap:
    raster, scene = size.raster_for(genome)._replace(samples=1), scene_of(genome)
    if size.content == "height":
        tape = composite(scene, readings.Height.of(scene), Output.SIGNALS, 1)
        return Bitmap(tape, raster._replace(depth=16), 1, partial(as_levels, 16), is_color=False)
    maps = scene.rows.maps
    facing = np.arctan2(maps[:, 1, 0], maps[:, 0, 0]) / math.tau % 1
    tape = composite(
        scene, readings.tilt, Output.SIGNALS, 2, facing + 2 * (np.linalg.det(maps) < 0)
    )
    convert = partial(_normals, size.depth, (scene.view.axis * scene.view.zoom).conjugate())
    return Bitmap(tape, raster, 3, convert, is_color=False)


def _indexed(genome: Genome, size: Print) -> Bitmap:
    inking = Inking(genome)
    colors = map(inking.color_with, range(inking.label_count))
    rgba = [bytes.fromhex(f"{color[1:]}ff") for color in colors]
    if size.transparent:
        rgba[0] = rgba[0][:3] + b"\0"
    entries = list(dict.fromkeys(rgba))
    raster = size.raster_for(genome)._replace(samples=1, depth=8)
    convert = partial(_entries, np.array([entries.index(each) for each in rgba], np.uint8))
    return Bitmap(inking.labels(), raster, 1, convert, entries=b"".join(entries))


def mounted(
    bitmap: Bitmap, genome: Genome, size: Print, paper: list[int], ink: list[int]
) -> Bitmap:
    """Each channel of the paper and of the marks' ink is 0 or 1."""
    page, full = size.page_in_pixels(genome), 2**size.depth - 1
    if page.media == page.picture:
        return bitmap
    paper_levels, ink_levels = (tuple(full * n for n in each) for each in (paper, ink))
    return bitmap._replace(mount=Mount(page, paper_levels, ink_levels))


def _in_cmyk(profile: PrintersProfile, pixels: Pixels) -> Pixels:
    """What is clear is left as bare paper."""
    cmyk = profile.to_cmyk(pixels[..., :3])
    if pixels.shape[2] == 3:
        return cmyk
    return np.asarray(np.rint(cmyk * (pixels[..., 3:] / np.float32(255))), np.uint8)


def _trapped_cmyk(
    bitmap: Bitmap, plates: list[tuple[PixelPlate, Pixels]], raster: Raster, top: int, rows: int
) -> Pixels:
    """In a trap, each process ink is as heavy as it is in the heavier of the two colours."""
    cmyk = bitmap._replace(raster=raster).picture(top, rows)
    for plate, color in plates:
        own, trapped = plate.covers(raster, top, rows)
        there = trapped > own
        cmyk[there] = np.maximum(cmyk[there], np.rint(trapped[there][:, None] * color))
    return cmyk


def _process(bitmap: Bitmap, genome: Genome, size: Print, profile: PrintersProfile) -> Bitmap:
    bitmap = bitmap._replace(channels=4, convert=partial(_in_cmyk, profile), colorants=profile)
    if not size.press.trap:
        return bitmap
    inking = Inking(genome)
    printed, width = size.inks_printed(len(inking.inks)), size.in_pixels(size.press.trap)
    plates = (
        (
            PixelPlate.of(inking, ink, printed, width),
            profile.to_cmyk(np.frombuffer(bytes.fromhex(inking.colors[ink][1:]), np.uint8)),
        )
        for ink in printed
    )
    trapped = [(plate, color) for plate, color in plates if plate.within]
    return bitmap._replace(drawn=partial(_trapped_cmyk, bitmap, trapped))


def picture_of(genome: Genome, size: Print, *, as_curves: bool = False) -> Bitmap:
    """With its bleed, but nothing around that. As curves, it has no material and no shadows."""
    if size.content != "picture":
        return (_indexed if size.content == "indexed" else _surface_map)(genome, size)
    if as_curves:
        tape = lower_scene(Inking(genome).scene, size.transparent)
    else:
        tape = lower(genome, size.transparent)
    bitmap = Bitmap(tape, size.bled_raster(genome), tape.outputs)
    if not size.press.profile:
        return bitmap
    return _process(bitmap, genome, size, PrintersProfile.load(size.press.profile))


def bitmap_of(genome: Genome, size: Print, *, as_curves: bool = False) -> Bitmap:
    bitmap = picture_of(genome, size, as_curves=as_curves)
    if bitmap.colorants:
        return mounted(bitmap, genome, size, [0, 0, 0, 0], [1, 1, 1, 1])
    if size.transparent:
        return mounted(bitmap, genome, size, [0, 0, 0, 0], [0, 0, 0, 1])
    return mounted(bitmap, genome, size, [1, 1, 1], [0, 0, 0])
