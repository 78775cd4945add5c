"""Pictures, maps and separations as pixels. PNG and TIFF are of any size in constant memory."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import partial
from threading import Event
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from cppn.errors import stop_if_set
from cppn.export.job import Job
from cppn.export.mounting import Mount
from cppn.export.printing import Print
from cppn.export.trapping import PixelPlate
from cppn.formats import png, tiff
from cppn.formats.artwork import Film
from cppn.formats.page import Page
from cppn.formats.profiles import PrintersProfile, srgb_profile
from cppn.model.genome import Genome
from cppn.model.view import size_for
from cppn.rendering import Pixels, Raster
from cppn.rendering.abi import Output
from cppn.rendering.composite import Drawable
from cppn.rendering.renderer import draw_rows, work_per_row
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.inking import Ink, Inking
from cppn.rendering.scene.lowering import composite, lower, lower_scene

_STRIP_PIXELS = 2_000_000  # many smaller strips fragment the heap, and memory creeps up
_STRIP_WORK = 200_000_000  # pixel-operations, so that a cancel is prompt however heavy the genome
_FEWEST_STRIPS = 8
_LOOKING_SIDE = 1200  # at which an ink that is in use is seen
PROCESS_INKS = (
    Ink(1, "#00aeef", "Ink", "Cyan"),
    Ink(2, "#ec008c", "Ink", "Magenta"),
    Ink(3, "#fff200", "Ink", "Yellow"),
    Ink(4, "#231f20", "Ink", "Black"),
)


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


def _levels(depth: int, planes: Pixels) -> Pixels:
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
    return _levels(depth, 0.5 + 0.5 * np.array(normal))


def _surface_map(genome: Genome, size: Print) -> Bitmap:
    raster, scene = size.raster_for(genome)._replace(samples=1), scene_of(genome)
    if size.content == "height":
        tape = composite(scene, readings.height, Output.SIGNALS, 1)
        return Bitmap(tape, raster._replace(depth=16), 1, partial(_levels, 16), is_color=False)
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


def _mounted(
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
        return _mounted(bitmap, genome, size, [0, 0, 0, 0], [1, 1, 1, 1])
    if size.transparent:
        return _mounted(bitmap, genome, size, [0, 0, 0, 0], [0, 0, 0, 1])
    return _mounted(bitmap, genome, size, [1, 1, 1], [0, 0, 0])


def _on_film(plate: PixelPlate, raster: Raster, top: int, rows: int) -> Pixels:
    _, trapped = plate.covers(raster, top, rows)
    return _levels(raster.depth, 1 - trapped[None])


def _ink_plates(genome: Genome, size: Print, cancel: Event | None) -> dict[Ink, Bitmap]:
    inking, raster, plates = Inking(genome, size.press.name_for), size.bled_raster(genome), {}
    printed, trap = size.inks_printed(len(inking.inks)), size.in_pixels(size.press.trap)
    width, height = size_for(raster.width / raster.height, min(max(raster[:2]), _LOOKING_SIDE))
    small = raster._replace(width=width, height=height, samples=1, depth=8)
    for number in printed:
        stop_if_set(cancel)
        ink, plate = inking.inks[number], PixelPlate.of(inking, number, printed, trap)
        if plate.own.rows(small, 0, height).any():
            drawn = partial(_on_film, plate)
            plates[ink] = Bitmap(plate.own.tape, raster, 1, drawn=drawn)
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
        ink: _mounted(
            own._replace(is_color=False, colorants=Film(ink.name)), genome, size, [1], [0]
        )
        for ink, own in plates.items()
    }


def _strip(bitmap: Bitmap, compress: Callable[[Pixels], Any], top: int, rows: int) -> Any:
    return compress(bitmap.rows(top, rows))


def _strip_rows(bitmap: Bitmap) -> int:
    raster = bitmap.raster
    limits = _STRIP_PIXELS // bitmap.layout.width, _STRIP_WORK // work_per_row(bitmap.tape, raster)
    return max(1, min(*limits, max(64, raster.height // _FEWEST_STRIPS)))


def _strips(
    bitmap: Bitmap, job: Job, compress: Callable[[Pixels], Any]
) -> Generator[Any, None, None]:
    height, rows = bitmap.layout.height, _strip_rows(bitmap)
    tops = range(0, height, rows)
    return job.results(
        _strip, ((bitmap, compress, top, min(rows, height - top)) for top in tops), len(tops)
    )


def _profile_of(bitmap: Bitmap) -> bytes:
    if isinstance(bitmap.colorants, PrintersProfile):
        return bitmap.colorants.data
    return srgb_profile() if bitmap.is_color else b""


def _write_with_pillow(
    stream: BinaryIO, bitmap: Bitmap, strips: Iterator[Pixels], dpi: float | None, kind: str
) -> None:
    from PIL import Image

    mode = "CMYK" if bitmap.colorants else "RGBA"[: bitmap.channels]
    width, height = bitmap.layout[:2]
    image, top = Image.new(mode, (width, height)), 0
    for strip in strips:
        image.paste(Image.frombytes(mode, (width, len(strip)), strip.tobytes()), (0, top))
        top += len(strip)
    # A lossy WebP halves its colour's resolution, and would bleed the clear pixels into the edge.
    extras = ({"dpi": (dpi, dpi)} if dpi else {}) | {"lossless": mode == "RGBA"}
    quality = 20 if mode == "RGBA" else 95  # without loss, it says how hard to try
    image.save(
        stream,
        kind,
        quality=quality,
        subsampling=0,
        method=2,
        icc_profile=_profile_of(bitmap),
        **extras,
    )


def write(
    stream: BinaryIO, bitmap: Bitmap, kind: str, dpi: float | None, genome: Genome | None, job: Job
) -> None:
    """A PNG carries the genome."""
    compressors: dict[str, Callable[[Pixels], Any]] = {
        "PNG": png.compress_strip,
        "TIFF": tiff.compress_strip,
    }
    with closing(_strips(bitmap, job, compressors.get(kind, np.asarray))) as strips:
        if kind == "PNG":
            png.write(stream, bitmap.layout, strips, genome, dpi, is_color=bitmap.is_color)
        elif kind == "TIFF":
            rows, is_cmyk = _strip_rows(bitmap), isinstance(bitmap.colorants, PrintersProfile)
            tiff.write(
                stream, bitmap.layout, strips, rows, dpi, _profile_of(bitmap), is_cmyk=is_cmyk
            )
            next(strips, None)  # which reports that the last is done
        else:
            _write_with_pillow(stream, bitmap, strips, dpi, kind)


def write_pdf(stream: BinaryIO, bitmap: Bitmap, page: Page, job: Job) -> None:
    """Of CMYK or of one process plate. The marks are curves, and the boxes are exact."""
    from cppn.formats import pdf

    assert bitmap.colorants
    picture = bitmap._replace(mount=None)
    with closing(_strips(picture, job, png.compress_strip)) as strips:
        pdf.write_pixels(stream, page, picture.layout, strips, bitmap.colorants)
