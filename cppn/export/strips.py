"""Writes a bitmap some rows at a time. PNG, TIFF and PDF are of any size in constant memory."""

from collections.abc import Callable, Generator, Iterator
from contextlib import closing
from typing import Any, BinaryIO

import numpy as np

from cppn.export.bitmaps import Bitmap
from cppn.export.job import Job
from cppn.formats import png, tiff
from cppn.formats.page import Page
from cppn.formats.profiles import PrintersProfile, srgb_profile
from cppn.model.genome import Genome
from cppn.rendering import Pixels
from cppn.rendering.renderer import work_per_row

_STRIP_PIXELS = 2_000_000  # many smaller strips fragment the heap, and memory creeps up
_STRIP_WORK = 200_000_000  # pixel-operations, so that a cancel is prompt however heavy the genome
_FEWEST_STRIPS = 8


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
