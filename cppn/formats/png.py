"""PNG, written strip by strip and read chunk by chunk, so that a poster's size costs no memory."""

import io
import os
import struct
import zlib
from collections.abc import Iterable, Iterator
from typing import BinaryIO, NamedTuple

import numpy as np

from cppn.errors import FormatError
from cppn.formats import genome_json
from cppn.formats.deflating import quick_zlib
from cppn.model.genome import Genome
from cppn.rendering import Pixels

SIGNATURE = b"\x89PNG\r\n\x1a\n"
_KEYWORD = b"cppn-genome\0"
_PILLOW_TEXT_LIMIT = 2**20  # it will not open a picture whose compressed text is longer
_MOST_CHUNKS = 1_000_000
_ADLER_MODULUS = 65521
_FILTER_SUB, _FILTER_UP = 1, 2
_KINDS, _INDEXED = {1: 0, 3: 2, 4: 6}, 3  # PNG's colour types, by the number of channels
_INCH = 0.0254


class Layout(NamedTuple):
    width: int
    height: int
    depth: int = 8
    channels: int = 3
    colors: bytes = b""
    """For an indexed picture, the red, green, blue and alpha of each entry."""


class Strip(NamedTuple):
    """Rows compressed on their own. Strips can be made anywhere, and joined in order."""

    deflated: bytes
    adler: int
    length: int


def _chunk(kind: bytes, data: bytes) -> bytes:
    checksum = quick_zlib.crc32(data, quick_zlib.crc32(kind))
    return b"".join((struct.pack(">I", len(data)), kind, data, struct.pack(">I", checksum)))


def compress_strip(pixels: Pixels) -> Strip:
    big_endian = pixels.astype(pixels.dtype.newbyteorder(">"), copy=False)
    rows, step = big_endian.view(np.uint8).reshape(len(pixels), -1), pixels[0, 0].nbytes
    filtered = np.empty((len(rows), 1 + rows.shape[1]), np.uint8)
    filtered[0, 0], filtered[1:, 0] = _FILTER_SUB, _FILTER_UP  # the row above is another strip's
    filtered[0, 1:] = rows[0]
    filtered[0, 1 + step :] -= rows[0, :-step]
    np.subtract(rows[1:], rows[:-1], out=filtered[1:, 1:])
    deflater = quick_zlib.compressobj(1, wbits=-15)
    data = deflater.compress(filtered.data) + deflater.flush(quick_zlib.Z_FULL_FLUSH)
    return Strip(data, quick_zlib.adler32(filtered.data), filtered.size)


def joined(strips: Iterable[Strip]) -> Iterator[bytes]:
    """The parts of one zlib stream."""
    yield b"\x78\x01"
    low, high = 1, 0  # the two sums of the whole stream's Adler-32, built from the strips' own
    for strip in strips:
        yield strip.deflated
        high = (high + (strip.adler >> 16) + strip.length * (low - 1)) % _ADLER_MODULUS
        low = (low + (strip.adler & 0xFFFF) - 1) % _ADLER_MODULUS
    final_block = b"\x03\x00"
    yield final_block + struct.pack(">HH", high, low)


def _genome_chunk(genome: Genome) -> bytes:
    text = genome_json.encode(genome)
    if len(text) >= _PILLOW_TEXT_LIMIT:
        return _chunk(b"iTXt", _KEYWORD + b"\0\0\0\0" + text)
    return _chunk(b"iTXt", _KEYWORD + b"\1\0\0\0" + zlib.compress(text))


def write(
    stream: BinaryIO,
    layout: Layout,
    strips: Iterable[Strip],
    genome: Genome | None = None,
    dpi: float | None = None,
    *,
    is_color: bool = True,
) -> None:
    """Without `is_color`, it holds measurements, which no viewer should take for sRGB."""
    kind = _INDEXED if layout.colors else _KINDS[layout.channels]
    stream.write(SIGNATURE + _chunk(b"IHDR", struct.pack(">IIBBBBB", *layout[:3], kind, 0, 0, 0)))
    if is_color:
        stream.write(_chunk(b"sRGB", b"\0"))
    if layout.colors:
        entries = np.frombuffer(layout.colors, np.uint8).reshape(-1, 4)
        stream.write(_chunk(b"PLTE", entries[:, :3].tobytes()))
        if not entries[:, 3].all():
            stream.write(_chunk(b"tRNS", entries[:, 3].tobytes()))
    if dpi:
        stream.write(_chunk(b"pHYs", struct.pack(">IIB", *[round(dpi / _INCH)] * 2, 1)))
    if genome:
        stream.write(_genome_chunk(genome))
    stream.writelines(_chunk(b"IDAT", part) for part in joined(strips))
    stream.write(_chunk(b"IEND", b""))


def encode(pixels: Pixels) -> bytes:
    """A plain 8-bit PNG, with no genome."""
    stream = io.BytesIO()
    write(
        stream, Layout(pixels.shape[1], len(pixels), 8, pixels.shape[2]), [compress_strip(pixels)]
    )
    return stream.getvalue()


def _text(kind: bytes, data: bytes) -> bytes:
    """Other programs may rewrite the chunk as any of PNG's three kinds of text."""
    if kind == b"tEXt":
        return data
    if kind == b"iTXt":
        text = data[2:].split(b"\0", 2)[-1]
        if data[:1] == b"\0":
            return text
    else:
        text = data[1:]
    try:
        return zlib.decompressobj().decompress(text, genome_json.MAX_TEXT_BYTES + 1)
    except zlib.error:
        raise FormatError("the genome inside this PNG is damaged") from None


def read_genome(stream: BinaryIO) -> Genome:
    stream.seek(len(SIGNATURE))
    for _ in range(_MOST_CHUNKS):
        header = stream.read(8)
        if len(header) < 8:
            raise FormatError("this PNG is cut short, and what is left holds no genome")
        length, kind = struct.unpack(">I4s", header)
        if kind == b"IEND":
            break
        start = stream.read(min(length, len(_KEYWORD)))
        if kind not in (b"iTXt", b"zTXt", b"tEXt") or start != _KEYWORD:
            stream.seek(length - len(start) + 4, os.SEEK_CUR)
            continue
        if length > genome_json.MAX_TEXT_BYTES + 1024:
            raise FormatError(genome_json.TOO_MUCH_TEXT)
        data = stream.read(length - len(start))
        if stream.read(4) != struct.pack(">I", zlib.crc32(kind + start + data)):
            raise FormatError("the genome inside this PNG is damaged")
        return genome_json.decode(_text(kind, data))
    raise FormatError(
        "this PNG holds no genome: it is not one picture exported from CPPN Studio, "
        "or an editor or a website has removed the genome"
    )
