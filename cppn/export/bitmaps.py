"""Pictures, maps and separations as pixels. PNG and TIFF are of any size in constant memory."""

import math
from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from functools import cache, partial
from typing import Any, BinaryIO, NamedTuple

import numpy as np

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.formats import png, tiff
from cppn.model.color import hex_to_srgb
from cppn.model.genome import Genome
from cppn.rendering import Pixels, Raster
from cppn.rendering.abi import Output
from cppn.rendering.composite import Drawable
from cppn.rendering.renderer import draw_rows, work_per_row
from cppn.rendering.scene import readings
from cppn.rendering.scene.flattening import scene_of
from cppn.rendering.scene.inking import Inking
from cppn.rendering.scene.lowering import composite, lower
from cppn.styles.kit import GROUND_INK

_STRIP_PIXELS = 2_000_000  # many smaller strips fragment the heap, and memory creeps up
_STRIP_WORK = 200_000_000  # pixel-operations, so that a cancel is prompt however heavy the genome
_FEWEST_STRIPS = 8


class Bitmap(NamedTuple):
    tape: Drawable
    raster: Raster
    layout: png.Layout
    convert: Callable[[Pixels], Pixels] = np.asarray
    """From what the tape draws to what is stored. It runs on a worker."""
    is_color: bool = True


def _levels(depth: int, planes: Pixels) -> Pixels:
    levels = np.rint((2**depth - 1) * np.nan_to_num(np.moveaxis(planes, 0, -1)).clip(0, 1))
    return np.ascontiguousarray(levels, np.uint8 if depth == 8 else np.uint16)


def _entries(by_label: Pixels, planes: Pixels) -> Pixels:
    return np.asarray(
        by_label.take(np.nan_to_num(planes[0] + 0.5).astype(np.uint8), mode="clip")[..., None]
    )


def _black_on_white(pixels: Pixels) -> Pixels:
    return np.asarray(~pixels[..., 3:])


def _black_where_clear(pixels: Pixels) -> Pixels:
    return np.ascontiguousarray(pixels[..., 3:])


def _normals(depth: int, turn: complex, planes: Pixels) -> Pixels:
    """Green is up, as OpenGL has it, and the picture's own way up is not the plane's."""
    tilt = np.nan_to_num(planes[0] + 1j * planes[1]) * turn
    normal = tilt.real, -tilt.imag, np.sqrt((1 - np.abs(tilt) ** 2).clip(0))
    return _levels(depth, 0.5 + 0.5 * np.array(normal))


def _surface_map(genome: Genome, size: Print) -> Bitmap:
    raster, scene = size.raster_for(genome)._replace(samples=1), scene_of(genome)
    if size.content == "height":
        tape, layout = (
            composite(scene, readings.height, Output.SIGNALS, 1),
            png.Layout(*raster[:2], 16, 1),
        )
        return Bitmap(tape, raster, layout, partial(_levels, 16), is_color=False)
    maps = scene.rows.maps
    facing = np.arctan2(maps[:, 1, 0], maps[:, 0, 0]) / math.tau % 1
    tape = composite(
        scene, readings.tilt, Output.SIGNALS, 2, facing + 2 * (np.linalg.det(maps) < 0)
    )
    convert = partial(_normals, size.depth, (scene.view.axis * scene.view.zoom).conjugate())
    return Bitmap(tape, raster, png.Layout(*raster[:2], size.depth, 3), convert, is_color=False)


def _indexed(genome: Genome, size: Print) -> Bitmap:
    inking = Inking(genome)
    colors = hex_to_srgb(inking.colors)
    if coats := inking.translucent:  # each overlap is a colour of its own
        overlaps = (
            [ink for bit, ink in enumerate(coats) if label >> bit & 1] or [0]
            for label in range(2 ** len(coats))
        )
        colors = np.array([colors[inks].prod(axis=0) for inks in overlaps])
    rgba = [bytes([*color, 255]) for color in np.rint(255 * colors).astype(int).tolist()]
    if size.transparent:
        rgba[0] = rgba[0][:3] + b"\0"
    entries, raster = list(dict.fromkeys(rgba)), size.raster_for(genome)._replace(samples=1)
    by_label = np.array([entries.index(each) for each in rgba], np.uint8)
    layout = png.Layout(raster.width, raster.height, 8, 1, b"".join(entries))
    return Bitmap(inking.labels(), raster, layout, partial(_entries, by_label))


def bitmap_of(genome: Genome, size: Print) -> Bitmap:
    if size.content != "picture":
        return (_indexed if size.content == "indexed" else _surface_map)(genome, size)
    raster, tape = size.raster_for(genome), lower(genome, size.transparent)
    return Bitmap(tape, raster, png.Layout(raster.width, raster.height, raster.depth, tape.outputs))


def separation_of(inking: Inking, raster: Raster, ink: int) -> Bitmap:
    layout = png.Layout(raster.width, raster.height, raster.depth, 1)
    convert = _black_where_clear if ink == GROUND_INK else _black_on_white
    return Bitmap(inking.plate(ink), raster, layout, convert, is_color=False)


def _strip(bitmap: Bitmap, compress: Callable[[Pixels], Any], top: int, rows: int) -> Any:
    return compress(bitmap.convert(draw_rows(bitmap.tape, bitmap.raster, top, rows)))


def _strip_rows(bitmap: Bitmap) -> int:
    raster = bitmap.raster
    limits = _STRIP_PIXELS // raster.width, _STRIP_WORK // work_per_row(bitmap.tape, raster)
    return max(1, min(*limits, max(64, raster.height // _FEWEST_STRIPS)))


def _strips(
    bitmap: Bitmap, job: Job, compress: Callable[[Pixels], Any]
) -> Generator[Any, None, None]:
    height, rows = bitmap.raster.height, _strip_rows(bitmap)
    tops = range(0, height, rows)
    return job.results(
        _strip, ((bitmap, compress, top, min(rows, height - top)) for top in tops), len(tops)
    )


@cache
def _srgb_profile() -> bytes:
    from PIL import ImageCms

    return ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()


def _write_with_pillow(
    stream: BinaryIO, layout: png.Layout, strips: Iterator[Pixels], dpi: float | None, kind: str
) -> None:
    from PIL import Image

    image, top = Image.new("RGBA"[: layout.channels], layout[:2]), 0
    for strip in strips:
        image.paste(Image.fromarray(strip), (0, top))
        top += len(strip)
    # A lossy WebP halves its colour's resolution, and would bleed the clear pixels into the edge.
    extras = ({"dpi": (dpi, dpi)} if dpi else {}) | {"lossless": layout.channels == 4}
    quality = 20 if layout.channels == 4 else 95  # without loss, it says how hard to try
    image.save(
        stream,
        kind,
        quality=quality,
        subsampling=0,
        method=2,
        icc_profile=_srgb_profile(),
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
            profile = _srgb_profile() if bitmap.is_color else b""
            tiff.write(stream, bitmap.layout, strips, _strip_rows(bitmap), dpi, profile)
            next(strips, None)  # which reports that the last is done
        else:
            _write_with_pillow(stream, bitmap.layout, strips, dpi, kind)
