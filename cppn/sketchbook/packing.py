"""Grids as bytes. Siblings are nearly the same text, so compressing them together shrinks them."""

import hashlib
import zlib
from collections.abc import Callable, Sequence
from functools import lru_cache

import msgspec

from cppn.errors import FormatError, GenomeError, OptionError
from cppn.evolution.options import Options
from cppn.formats import genome_json
from cppn.model.genome import Genome
from cppn.sketchbook.records import Picture, Ref, Role, Settings

DAMAGE = (zlib.error, msgspec.DecodeError, FormatError, GenomeError, OptionError)
"""What unpacking raises."""

_MOST_BYTES = 1_000_000_000
_UID_BYTES = 16


class _Row(msgspec.Struct):
    role: Role
    parents: tuple[Ref, ...]
    genome: msgspec.Raw


def _inflate(blob: bytes, limit: int) -> bytes:
    if not isinstance(blob, bytes):
        raise FormatError("a picture is missing")
    inflater = zlib.decompressobj()
    text = inflater.decompress(blob, limit)
    if not inflater.eof:
        raise FormatError("a picture is cut short or too large")
    return text


def pack_genome(genome: Genome) -> bytes:
    return zlib.compress(genome_json.encode(genome))


def genome_text(blob: bytes) -> bytes:
    """Far quicker than unpacking, and its checksum finds damage just as well."""
    return _inflate(blob, genome_json.MAX_TEXT_BYTES + 1)


def unpack_genome(blob: bytes, aspect: float = 1.0) -> Genome:
    return genome_json.decode(genome_text(blob), aspect)


def pack_value(value: object) -> str:
    return msgspec.json.encode(value, order="deterministic").decode()


def unpack_picks(text: str) -> list[int]:
    return msgspec.json.decode(str(text), type=list[int])


def unpack_options(text: str | None) -> Options | None:
    return msgspec.json.decode(str(text), type=Options) if text else None


def unpack_settings(text: str | None) -> Settings:
    return msgspec.json.decode(str(text or "{}"), type=Settings)


def pack_grid(pictures: Sequence[Picture]) -> bytes:
    rows = [_Row(p.role, p.parents, msgspec.Raw(genome_json.encode(p.genome))) for p in pictures]
    return zlib.compress(msgspec.json.encode(rows))


def uid(id: int, blob: bytes) -> bytes:
    """Names a grid in every copy of its book. Copies that are upgraded apart agree on it."""
    return hashlib.sha256(b"%d %b" % (id, blob)).digest()[:_UID_BYTES]


def _rows(blob: bytes) -> list[_Row]:
    return msgspec.json.decode(_inflate(blob, _MOST_BYTES), type=list[_Row])


def renumbered(blob: bytes, new_id: Callable[[int], int | None]) -> bytes:
    """The grid, with its pictures' parents under their new ids. Those with none are left out."""
    rows = _rows(blob)
    old_ids = {ref.generation for row in rows for ref in row.parents}
    new_ids = {old: new_id(old) for old in old_ids}
    if all(old == new for old, new in new_ids.items()):
        return blob
    for row in rows:
        moved = ((new_ids[ref.generation], ref.place) for ref in row.parents)
        row.parents = tuple(Ref(id, place) for id, place in moved if id is not None)
    return zlib.compress(msgspec.json.encode(rows))


def unpack_pictures(blob: bytes, places: slice, aspect: float = 1.0) -> list[Picture]:
    """`aspect` is for pictures from release 0.1, which stored none."""
    rows = _rows(blob)[places]
    return [Picture(genome_json.decode(bytes(r.genome), aspect), r.parents, r.role) for r in rows]


@lru_cache(maxsize=1)  # a grid is read once to check it, and again to show it
def _whole_grid(blob: bytes, aspect: float) -> tuple[Picture, ...]:
    return tuple(unpack_pictures(blob, slice(None), aspect))


def unpack_grid(blob: bytes, aspect: float = 1.0) -> tuple[Picture, ...]:
    return _whole_grid(blob, aspect)
