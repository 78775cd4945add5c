"""Animation files that are written a frame at a time.

Pillow encodes each GIF and WebP frame, on any worker. Its own animation writers hold every frame in
memory, so the two small containers are written here.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from typing import BinaryIO

from PIL import GifImagePlugin, Image

from cppn.errors import WriteError
from cppn.rendering import Pixels, Raster

_GIF_SAMPLE = 30_000
_EXTENDED_HEADER = 18  # bytes
_ANIMATED, _HAS_ALPHA = 0x02, 0x10

GIF_TICKS, WEBP_TICKS = 100, 1000
"""In a second. A frame lasts a whole number of them."""


def _durations(fps: float, ticks_per_second: int) -> Iterator[int]:
    """Whole ticks for each frame, which never drift from the true frame rate."""
    shown, frame = 0, 0
    while True:
        frame += 1
        ticks = round(frame * ticks_per_second / fps) - shown
        shown += ticks
        yield ticks


def gif_colors(pixels: Pixels, count: int) -> bytes:
    """Of pixels as they are. Shrinking them first would blend flat inks into colours of no ink."""
    step = max(1, round((pixels.size / 3 / _GIF_SAMPLE) ** 0.5))
    sample = Image.fromarray(pixels[::step, ::step]).quantize(
        count, Image.Quantize.MAXCOVERAGE, kmeans=1
    )
    return bytes(sample.getpalette() or ())


def gif_frame(pixels: Pixels, count: int, colors: bytes = b"") -> bytes:
    """With `count` colours of its own, unless it is given some. Dither would triple its size."""
    (table := Image.new("P", (1, 1))).putpalette(colors or gif_colors(pixels, count))
    indexed = Image.fromarray(pixels).quantize(palette=table, dither=Image.Dither.NONE)
    return b"".join(GifImagePlugin.getdata(indexed, include_color_table=True))


def write_gif(stream: BinaryIO, frames: Iterable[bytes], raster: Raster, fps: float) -> None:
    stream.write(b"GIF89a" + struct.pack("<HHBBB", raster.width, raster.height, 0x70, 0, 0))
    stream.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # loop for ever
    for frame, delay in zip(frames, _durations(fps, GIF_TICKS), strict=False):
        stream.write(b"!\xf9\x04\x04" + struct.pack("<H", delay) + b"\0\0" + frame)
    stream.write(b";")


def webp_frame(pixels: Pixels, quality: int) -> bytes:
    still = io.BytesIO()
    Image.fromarray(pixels).save(still, "WEBP", quality=quality, method=1)
    chunks = still.getvalue()[12:]  # without the file's header
    return chunks[_EXTENDED_HEADER:] if chunks.startswith(b"VP8X") else chunks


def _riff(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data


def write_webp(
    stream: BinaryIO, frames: Iterable[bytes], raster: Raster, fps: float, *, alpha: bool
) -> None:
    flags = struct.pack("<I", _ANIMATED | _HAS_ALPHA if alpha else _ANIMATED)
    size = b"".join((side - 1).to_bytes(3, "little") for side in (raster.width, raster.height))
    stream.write(b"RIFF\0\0\0\0WEBP" + _riff(b"VP8X", flags + size) + _riff(b"ANIM", bytes(6)))
    for frame, delay in zip(frames, _durations(fps, WEBP_TICKS), strict=False):
        stream.write(
            _riff(b"ANMF", bytes(6) + size + delay.to_bytes(3, "little") + b"\x02" + frame)
        )
        if stream.tell() >= 2**32:
            raise WriteError("a WebP file cannot exceed 4 GB: use MP4 or PNG frames")
    length = stream.tell()
    stream.seek(4)
    stream.write(struct.pack("<I", length - 8))
