"""Animation files that are written a frame at a time.

Pillow encodes each GIF and WebP frame, on any worker. Its own animation writers hold every frame in
memory, so the two small containers are written here.
"""

import io
import struct
from collections.abc import Iterable, Iterator
from fractions import Fraction
from typing import Any, BinaryIO

from PIL import GifImagePlugin, Image

from cppn.errors import WriteError
from cppn.rendering import Pixels, Raster


def _durations(fps: float, ticks_per_second: int) -> Iterator[int]:
    """Whole ticks for each frame, which never drift from the true frame rate."""
    shown, frame = 0, 0
    while True:
        frame += 1
        ticks = round(frame * ticks_per_second / fps) - shown
        shown += ticks
        yield ticks


def gif_frame(pixels: Pixels) -> bytes:
    image = Image.fromarray(pixels)
    sample = image.reduce(max(1, min(image.size) // 96))
    indexed = image.quantize(palette=sample.quantize(256), dither=Image.Dither.FLOYDSTEINBERG)
    return b"".join(GifImagePlugin.getdata(indexed, include_color_table=True))


def write_gif(stream: BinaryIO, frames: Iterable[bytes], raster: Raster, fps: float) -> None:
    stream.write(b"GIF89a" + struct.pack("<HHBBB", raster.width, raster.height, 0x70, 0, 0))
    stream.write(b"!\xff\x0bNETSCAPE2.0\x03\x01\0\0\0")  # loop for ever
    for frame, delay in zip(frames, _durations(fps, 100), strict=False):
        stream.write(b"!\xf9\x04\x04" + struct.pack("<H", delay) + b"\0\0" + frame)
    stream.write(b";")


def webp_frame(pixels: Pixels) -> bytes:
    still = io.BytesIO()
    Image.fromarray(pixels).save(still, "WEBP", quality=90, method=1)
    return still.getvalue()[12:]  # its picture chunk, without the file's header


def _riff(kind: bytes, data: bytes) -> bytes:
    return kind + struct.pack("<I", len(data)) + data


def write_webp(stream: BinaryIO, frames: Iterable[bytes], raster: Raster, fps: float) -> None:
    size = b"".join((side - 1).to_bytes(3, "little") for side in (raster.width, raster.height))
    stream.write(
        b"RIFF\0\0\0\0WEBP" + _riff(b"VP8X", b"\x02\0\0\0" + size) + _riff(b"ANIM", bytes(6))
    )
    for frame, delay in zip(frames, _durations(fps, 1000), strict=False):
        stream.write(
            _riff(b"ANMF", bytes(6) + size + delay.to_bytes(3, "little") + b"\x02" + frame)
        )
        if stream.tell() >= 2**32:
            raise WriteError("a WebP file cannot exceed 4 GB: use MP4 or PNG frames")
    length = stream.tell()
    stream.seek(4)
    stream.write(struct.pack("<I", length - 8))


def write_mp4(stream: BinaryIO, frames: Iterable[Pixels], raster: Raster, fps: float) -> None:
    import av

    bt709, srgb_curve = 1, 13
    try:
        with av.open(stream, "w", format="mp4") as container:
            rate = Fraction(fps).limit_denominator(1001)
            video: Any = container.add_stream("libx264", rate, {"crf": "16", "preset": "veryfast"})
            codec = video.codec_context
            codec.width, codec.height, codec.pix_fmt = raster.width, raster.height, "yuv420p"
            # Players guess the colours of an untagged film, and guess differently.
            codec.colorspace, codec.color_primaries, codec.color_trc = bt709, bt709, srgb_curve
            for pixels in frames:
                frame = av.VideoFrame.from_ndarray(pixels, format="rgb24")
                container.mux(
                    video.encode(frame.reformat(format="yuv420p", dst_colorspace="ITU709"))
                )
            container.mux(video.encode())
    except av.FFmpegError as error:
        raise WriteError(f"the MP4 encoder failed: {error.strerror}") from error
