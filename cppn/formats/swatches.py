"""Lists of colours: GIMP's, Adobe's, Lospec's and Fractint's files, and pasted text."""

import colorsys
import io
import json
import re
import struct
from collections.abc import Callable, Iterator, Sequence
from typing import BinaryIO

import numpy as np

from cppn.errors import FormatError
from cppn.maths.colors import to_srgb
from cppn.model.color import srgb_to_hex

MAX_BYTES = 2**20
_ASE_SIGNATURE, _ASE_COLOR, _ASE_PLAIN = b"ASEF", 1, 2
_ACO_VERSIONS = (b"\0\1", b"\0\2")
_ACO_RGB, _ACO_HSB, _ACO_CMYK, _ACO_LAB, _ACO_GREY = 0, 1, 2, 7, 8
_D50_WHITE = (0.96422, 1.0, 0.82521)
_D50_TO_SRGB = ((3.1339, -1.6169, -0.4906), (-0.9788, 1.9161, 0.0335), (0.0719, -0.2290, 1.4052))

_NUMBERS = r"(\d{1,3})[ \t,;]+(\d{1,3})[ \t,;]+(\d{1,3})(?![\w.])"
_ROW_OF_NUMBERS = re.compile(rf"^[ \t]*{_NUMBERS}", re.MULTILINE)
_MARKED = re.compile(
    rf"(?:#|\b0x)([0-9a-f]{{6}}(?=(?:[0-9a-f]{{2}})?\b)|[0-9a-f]{{3}}\b)|rgba?\(\s*{_NUMBERS}"
    r"|(?<![\w#])([0-9a-f]{6})\b"
)
# Something with a digit in it that was meant for a hex code, but has the wrong length or a typo.
_MISTYPED = re.compile(
    r"(?:#(?!(?:[0-9a-f]{3}|[0-9a-f]{6}|[0-9a-f]{8})\b)(?=[a-z]*\d)[0-9a-z]{4,7}"
    r"|(?<![\w#.=])(?=[a-f]*\d)(?=\d*[a-f])(?:[0-9a-f]{5}|[0-9a-f]{7}))\b"
)

Rgb = Sequence[float]


def _from_numbers(numbers: Sequence[str]) -> str:
    if max(map(int, numbers)) > 255:
        raise FormatError(f"{' '.join(numbers)} is no colour: each number runs from 0 to 255")
    return "#" + bytes(map(int, numbers)).hex()


def _colors_in(line: str) -> list[str]:
    found = list(_MARKED.finditer(line))
    has_marks = any(match[5] is None for match in found)
    colors = []
    for match in found:
        if digits := match[1] or match[5]:
            if not (has_marks and digits.isalpha() and match[5]):  # a word, such as "facade"
                colors.append(
                    "#" + (digits if len(digits) == 6 else re.sub("(.)", r"\1\1", digits))
                )
        else:
            colors.append(_from_numbers(match.groups()[1:4]))
    return colors


def read_text(text: str) -> list[str]:
    if len(text) > MAX_BYTES:
        raise FormatError("it is too long for a palette: the limit is 1 MB")
    lines = text.lower().splitlines()
    if rows := _ROW_OF_NUMBERS.findall("\n".join(lines)):  # what follows them is a colour's name
        return [_from_numbers(row) for row in rows]
    if typo := _MISTYPED.search(text.lower()):
        raise FormatError(f"{typo[0]} is no colour: a hex code has six digits, from 0 to f")
    by_line = [tuple(colors) for colors in map(_colors_in, lines) if colors]
    if len(by_line) > 1 and min(map(len, by_line)) > 2:
        if len(set(by_line)) > 1:
            raise FormatError(f"it holds {len(by_line)} palettes, one a line: give one of them")
        return list(by_line[0])
    # A line may spell one colour twice, as in "#ff0000 rgb(255, 0, 0)".
    return [color for line in by_line for color in (line if len(set(line)) > 1 else line[:1])]


def _from_cmyk(cyan: float, magenta: float, yellow: float, black: float) -> Rgb:
    return [(1 - ink) * (1 - black) for ink in (cyan, magenta, yellow)]


def _from_cielab(lightness: float, a: float, b: float) -> Rgb:
    roots = (lightness + 16) / 116 + np.array([a / 500, 0, -b / 200])
    xyz = _D50_WHITE * np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841)
    return list(to_srgb((_D50_TO_SRGB @ xyz).clip(0, 1)))


def _take(stream: BinaryIO, layout: str) -> tuple:  # type: ignore[type-arg]
    return struct.unpack(layout, stream.read(struct.calcsize(layout)))


def _read_ase(stream: BinaryIO) -> Iterator[Rgb]:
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
                yield _from_cmyk(*_take(block, ">4f"))
            case b"LAB ":
                lightness, a, b = _take(block, ">3f")
                yield _from_cielab(100 * lightness, a, b)
            case b"GRAY":
                yield 3 * _take(block, ">f")
            case _:
                raise FormatError("a swatch is not RGB, CMYK, Lab or grey")


def _read_aco(stream: BinaryIO) -> Iterator[Rgb]:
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
            yield _from_cmyk(1 - first, 1 - second, 1 - third, 1 - fourth)
        elif space == _ACO_LAB:
            yield _from_cielab(*hundredths[:3])
        elif space == _ACO_GREY:
            yield 3 * [1 - hundredths[0] / 100]
        else:
            raise FormatError("a swatch names an ink of a colour book: convert it to RGB first")


def is_adobe(start: bytes) -> bool:
    return start.startswith((_ASE_SIGNATURE, *_ACO_VERSIONS))


def read(stream: BinaryIO) -> list[str]:
    """In the file's order, as `#rrggbb`."""
    data = stream.read(MAX_BYTES + 1)
    if len(data) > MAX_BYTES:
        raise FormatError("it is no picture, and too large for a palette: the limit is 1 MB")
    if not is_adobe(data):
        return read_text(data.decode(json.detect_encoding(data), "replace"))
    reader = _read_ase if data.startswith(_ASE_SIGNATURE) else _read_aco
    try:
        with np.errstate(all="ignore"):
            colors = np.reshape(list(reader(io.BytesIO(data))), (-1, 3))
    except struct.error:
        raise FormatError("the swatch file is cut short") from None
    if not np.isfinite(colors).all():
        raise FormatError("the swatch file is damaged")
    return srgb_to_hex(colors)


def _write_ase(colors: Sequence[str], title: str) -> bytes:
    blocks = []
    for color in colors:
        name, levels = f"{color}\0", (level / 255 for level in bytes.fromhex(color[1:]))
        body = struct.pack(">H", len(name)) + name.encode("utf-16-be")
        body += struct.pack(">4s3fH", b"RGB ", *levels, _ASE_PLAIN)
        blocks.append(struct.pack(">HI", _ASE_COLOR, len(body)) + body)
    return _ASE_SIGNATURE + struct.pack(">HHI", 1, 0, len(blocks)) + b"".join(blocks)


def _write_aco(colors: Sequence[str], title: str) -> bytes:
    rows = ([257 * level for level in bytes.fromhex(color[1:])] for color in colors)
    entries = (struct.pack(">5H", _ACO_RGB, *row, 0) for row in rows)
    return struct.pack(">HH", 1, len(colors)) + b"".join(entries)


def _write_map(colors: Sequence[str], title: str) -> bytes:
    rows = ("{:3} {:3} {:3} {}\n".format(*bytes.fromhex(color[1:]), color[1:]) for color in colors)
    return "".join(rows).encode()


def _write_gpl(colors: Sequence[str], title: str) -> bytes:
    header = f"GIMP Palette\nName: {' '.join(title.split())}\n#\n"
    return header.encode(errors="replace") + _write_map(colors, title)


def _write_hex(colors: Sequence[str], title: str) -> bytes:
    return "".join(f"{color[1:]}\n" for color in colors).encode()


WRITERS: dict[str, Callable[[Sequence[str], str], bytes]] = {
    ".gpl": _write_gpl,
    ".ase": _write_ase,
    ".aco": _write_aco,
    ".hex": _write_hex,
    ".map": _write_map,
}
