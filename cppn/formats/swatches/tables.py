"""The colour tables of indexed pictures: Photoshop's `.act` and Microsoft's `.pal`."""

import json
import struct

from cppn.errors import FormatError

FULL_TABLE = 256
_ACT_BYTES = 3 * FULL_TABLE
_ACT_TRAILER = struct.Struct(">HH")  # how many colours are used, and which is transparent
_RIFF_HEADER = struct.Struct("<22xH")
_FILLERS = ("#000000", "#ffffff")
_MOST_UNDECODED = 0.1  # of a text's characters, as when it is in an old Windows encoding


def without_padding(colors: list[str]) -> list[str]:
    """A table of a fixed size is filled up with black, with white, or with its last colour."""
    used = len(colors)
    while used > 1 and colors[used - 2] == colors[-1]:
        used -= 1
    is_filler = used < len(colors) and colors[-1] in _FILLERS
    # After a single colour, the first of the run must have been meant.
    return colors[: used - 1] if is_filler and used > 2 else colors[:used]


def _colors(data: bytes, stride: int) -> list[str]:
    return [f"#{data[start : start + 3].hex()}" for start in range(0, len(data), stride)]


def is_act(data: bytes) -> bool:
    """It has no signature, so it is whatever has the right length and is not text."""
    if len(data) not in (_ACT_BYTES, _ACT_BYTES + _ACT_TRAILER.size):
        return False
    text = "".join(data.decode(json.detect_encoding(data), "replace").split())
    return not text.isprintable() or text.count("\ufffd") > _MOST_UNDECODED * len(text)


def read_act(data: bytes) -> list[str]:
    colors, trailer = _colors(data[:_ACT_BYTES], 3), data[_ACT_BYTES:]
    count, transparent = _ACT_TRAILER.unpack(trailer) if trailer else (0, None)
    used = colors[:count] if 0 < count < FULL_TABLE else without_padding(colors)
    return [color for index, color in enumerate(used) if index != transparent]


def is_riff(data: bytes) -> bool:
    return data.startswith(b"RIFF") and data[8:12] == b"PAL "


def read_riff(data: bytes) -> list[str]:
    (count,) = _RIFF_HEADER.unpack_from(data)
    entries = data[_RIFF_HEADER.size :][: 4 * count]
    if len(entries) < 4 * count:
        raise FormatError("the swatch file is cut short")
    return without_padding(_colors(entries, 4))
