"""Adobe's swatch files: `.ase`, and Photoshop's `.aco`."""

import colorsys
import io
import struct
from collections.abc import Iterator, Sequence
from typing import BinaryIO

from cppn.errors import FormatError
from cppn.formats.swatches.spaces import Rgb, from_cielab, from_cmyk

_ASE_SIGNATURE, _ASE_COLOR, _ASE_PLAIN = b"ASEF", 1, 2
_ACO_VERSIONS = (b"\0\1", b"\0\2")
_ACO_RGB, _ACO_HSB, _ACO_CMYK, _ACO_LAB, _ACO_GREY = 0, 1, 2, 7, 8
_ACO_HEADER, _ACO_ENTRY = 4, 10  # bytes


def _take(stream: BinaryIO, layout: str) -> tuple:  # type: ignore[type-arg]
    return struct.unpack(layout, stream.read(struct.calcsize(layout)))


def read_ase(stream: BinaryIO) -> Iterator[Rgb]:
    for _ in range(_take(stream, ">8xI")[0]):
        kind, length = _take(stream, ">HI")
        block = io.BytesIO(stream.read(length))
        if kind != _ASE_COLOR:
            continue  # the start or the end of a group
        block.read(2 * _take(block, ">H")[0])  # its name
        match block.read(4).upper():
            case b"RGB ":
                yield _take(block, ">3f")
            case b"CMYK":
                yield from_cmyk(*_take(block, ">4f"))
            case b"LAB ":
                lightness, a, b = _take(block, ">3f")
                yield from_cielab(100 * lightness, a, b)
            case b"GRAY":
                yield 3 * _take(block, ">f")
            case _:
                raise FormatError("a swatch is not RGB, CMYK, Lab or grey")


def read_aco(stream: BinaryIO) -> Iterator[Rgb]:
    version, count = _take(stream, ">HH")
    for _ in range(count):
        space, data = _take(stream, ">H8s")
        first, second, third, fourth = (value / 65535 for value in struct.unpack(">4H", data))
        hundredths = [value / 100 for value in struct.unpack(">4h", data)]
        if version == 2:
            stream.read(2 * _take(stream, ">I")[0])  # its name
        if space == _ACO_RGB:
            yield first, second, third
        elif space == _ACO_HSB:
            yield colorsys.hsv_to_rgb(first, second, third)
        elif space == _ACO_CMYK:
            yield from_cmyk(1 - first, 1 - second, 1 - third, 1 - fourth)
        elif space == _ACO_LAB:
            yield from_cielab(*hundredths[:3])
        elif space == _ACO_GREY:
            yield 3 * [1 - hundredths[0] / 100]
        else:
            raise FormatError("a swatch names an ink of a colour book: convert it to RGB first")


def is_ase(data: bytes) -> bool:
    return data.startswith(_ASE_SIGNATURE)


def is_aco(data: bytes) -> bool:
    return data.startswith(_ACO_VERSIONS)


def is_whole_aco(data: bytes) -> bool:
    """Its signature is only two bytes, with which a colour table may begin by chance."""
    count = int.from_bytes(data[2:_ACO_HEADER])
    fits = _ACO_HEADER + count * _ACO_ENTRY <= len(data)
    space = int.from_bytes(data[_ACO_HEADER : _ACO_HEADER + 2])
    return is_aco(data) and count > 0 and fits and space <= _ACO_GREY


def write_ase(colors: Sequence[str], title: str) -> bytes:
    blocks = []
    for color in colors:
        name, levels = f"{color}\0", (level / 255 for level in bytes.fromhex(color[1:]))
        body = struct.pack(">H", len(name)) + name.encode("utf-16-be")
        body += struct.pack(">4s3fH", b"RGB ", *levels, _ASE_PLAIN)
        blocks.append(struct.pack(">HI", _ASE_COLOR, len(body)) + body)
    return _ASE_SIGNATURE + struct.pack(">HHI", 1, 0, len(blocks)) + b"".join(blocks)


def write_aco(colors: Sequence[str], title: str) -> bytes:
    rows = ([257 * level for level in bytes.fromhex(color[1:])] for color in colors)
    entries = (struct.pack(">5H", _ACO_RGB, *row, 0) for row in rows)
    return struct.pack(">HH", 1, len(colors)) + b"".join(entries)
