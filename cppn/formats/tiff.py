"""TIFF, from strips that were compressed on their own."""

import zlib
from collections.abc import Iterator
from typing import BinaryIO

import numpy as np

from cppn.formats.png import Layout
from cppn.rendering import Pixels

_LARGEST_PLAIN = 2**31  # bytes of pixels; more need BigTIFF
_HORIZONTAL_DIFFERENCES = 2


def compress_strip(pixels: Pixels) -> bytes:
    differences = pixels.copy()
    differences[:, 1:] -= pixels[:, :-1]
    return zlib.compress(
        differences.astype(pixels.dtype.newbyteorder("<"), copy=False).tobytes(), 1
    )


def write(
    stream: BinaryIO,
    layout: Layout,
    strips: Iterator[bytes],
    rows: int,
    dpi: float | None,
    profile: bytes,
    *,
    is_cmyk: bool = False,
) -> None:
    """Each strip but the last has this many rows."""
    import tifffile

    width, height, depth, channels, _ = layout
    tifffile.imwrite(
        stream,
        strips,
        shape=(height, width, channels) if channels > 1 else (height, width),
        dtype=np.uint8 if depth == 8 else np.uint16,
        byteorder="<",
        bigtiff=width * height * channels * depth // 8 > _LARGEST_PLAIN,
        photometric="separated" if is_cmyk else "rgb" if channels > 1 else "minisblack",
        extrasamples=["unassalpha"] if channels == 4 and not is_cmyk else None,
        rowsperstrip=rows,
        compression="zlib",
        predictor=_HORIZONTAL_DIFFERENCES,
        resolution=(dpi, dpi) if dpi else None,
        iccprofile=profile or None,
        metadata=None,
        software="CPPN Studio",
    )
