"""Lists of colours, in the files of other programs and in pasted text."""

import io
import json
import struct
from collections.abc import Callable, Iterable, Sequence
from typing import BinaryIO

import numpy as np

from cppn.errors import FormatError
from cppn.formats.swatches import adobe, tables, text
from cppn.formats.swatches.spaces import Rgb
from cppn.formats.swatches.text import MAX_BYTES, read_text
from cppn.model.color import srgb_to_hex

__all__ = ["ENDINGS", "WRITERS", "ZIP_SIGNATURE", "is_signed", "read", "read_text"]

ZIP_SIGNATURE = b"PK\3\4"
WRITERS: dict[str, Callable[[Sequence[str], str], bytes]] = {
    ".gpl": text.write_gpl,
    ".ase": adobe.write_ase,
    ".aco": adobe.write_aco,
    ".hex": text.write_hex,
    ".map": text.write_map,
}
ENDINGS = (*WRITERS, ".act", ".pal", ".kpl", ".swatches", ".txt")
"""The usual ones of the files that can be read."""


def is_signed(stream: BinaryIO) -> bool:
    """Whether the file itself says that it is a palette. Text and `.act` files do not."""
    stream.seek(0)
    start = stream.read(16)
    if start.startswith(ZIP_SIGNATURE):
        from cppn.formats.swatches.archives import is_palette

        return is_palette(stream)
    return adobe.is_ase(start) or adobe.is_aco(start) or tables.is_riff(start)


def _as_hex(reader: Callable[[BinaryIO], Iterable[Rgb]], stream: BinaryIO) -> list[str]:
    with np.errstate(all="ignore"):
        colors = np.reshape(list(reader(stream)), (-1, 3))
    if not np.isfinite(colors).all():
        raise FormatError("the swatch file is damaged")
    return srgb_to_hex(colors)


def _read_plain(data: bytes) -> list[str]:
    if adobe.is_ase(data):
        return _as_hex(adobe.read_ase, io.BytesIO(data))
    if tables.is_riff(data):
        return tables.read_riff(data)
    if tables.is_act(data) and not adobe.is_whole_aco(data):
        return tables.read_act(data)
    if adobe.is_aco(data):
        return _as_hex(adobe.read_aco, io.BytesIO(data))
    decoded = data.decode(json.detect_encoding(data), "replace")
    if "\0" in decoded.rstrip("\0"):
        raise FormatError(f"it is no picture, nor one of these palettes: {' '.join(ENDINGS)}")
    return read_text(decoded)


def read(stream: BinaryIO) -> list[str]:
    """In the file's order, as `#rrggbb`."""
    stream.seek(0)
    data = stream.read(MAX_BYTES + 1)
    if data.startswith(ZIP_SIGNATURE):
        from cppn.formats.swatches.archives import read_archive

        return _as_hex(read_archive, stream)
    if len(data) > MAX_BYTES:
        raise FormatError("it is no picture, and too large for a palette: the limit is 1 MB")
    try:
        return _read_plain(data)
    except struct.error:
        raise FormatError("the swatch file is cut short") from None
