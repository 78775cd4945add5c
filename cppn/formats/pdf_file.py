"""The objects of a PDF, and the table that finds them."""

import zlib
from collections.abc import Iterable, Iterator
from threading import Event
from typing import BinaryIO

from cppn.errors import stop_if_set

_EFFORT = 4  # of zlib's 9: more takes several times as long over numbers, and saves little


def as_text(words: str) -> str:
    if words.isascii() and words.isprintable() and not set(words) & set("()\\"):
        return f"({words})"
    return f"<feff{words.encode('utf-16-be').hex()}>"


def as_name(words: str) -> str:
    characters = map(chr, words.encode())
    return "/" + "".join(c if c.isascii() and c.isalnum() else f"#{ord(c):02x}" for c in characters)


def as_numbers(values: Iterable[float], places: int = 4) -> str:
    """PDF has no exponents."""
    return " ".join(f"{value:.{places}f}".rstrip("0").rstrip(".") for value in values)


def _deflated(parts: Iterable[str | bytes], cancel: Event | None) -> Iterator[bytes]:
    compressor = zlib.compressobj(_EFFORT)
    for part in parts:
        stop_if_set(cancel)
        yield compressor.compress(part.encode() if isinstance(part, str) else part)
    yield compressor.flush()


class PdfFile:
    """Writes each object as soon as it is made."""

    def __init__(self, stream: BinaryIO, cancel: Event | None) -> None:
        self._stream, self._cancel = stream, cancel
        self._places: dict[int, int] = {}
        stream.write(b"%PDF-1.6\n%\xe2\xe3\xcf\xd3\n")

    def reserve(self) -> int:
        number = len(self._places) + 1
        self._places[number] = 0
        return number

    def add(self, body: str, data: Iterable[bytes] = (), number: int | None = None) -> int:
        number = number or self.reserve()
        self._places[number] = self._stream.tell()
        self._stream.write(b"%d 0 obj\n%s" % (number, body.encode()))
        self._stream.writelines(data)
        self._stream.write(b"\nendobj\n")
        return number

    def add_stream(self, entries: str, parts: Iterable[str | bytes]) -> int:
        """Making the parts may add other objects."""
        data = b"".join(_deflated(parts, self._cancel))
        head = f"<< {entries} /Filter /FlateDecode /Length {len(data)} >>"
        return self.add(head, [b"\nstream\n", data, b"\nendstream"])

    def add_long_stream(self, entries: str, deflated: Iterable[bytes]) -> int:
        """It is never all in memory."""
        length, total = self.reserve(), 0

        def counted() -> Iterator[bytes]:
            nonlocal total
            yield b"\nstream\n"
            for part in deflated:
                total += len(part)
                yield part
            yield b"\nendstream"

        number = self.add(f"<< {entries} /Filter /FlateDecode /Length {length} 0 R >>", counted())
        self.add(str(total), number=length)
        return number

    def close(self, catalog: int) -> None:
        info = self.add("<< /Producer (CPPN Studio) >>")
        stream, table, count = self._stream, self._stream.tell(), len(self._places) + 1
        stream.write(b"xref\n0 %d\n0000000000 65535 f \n" % count)
        stream.writelines(b"%010d 00000 n \n" % place for place in self._places.values())
        stream.write(
            b"trailer\n<< /Size %d /Root %d 0 R /Info %d 0 R >>\nstartxref\n%d\n%%%%EOF\n"
            % (count, catalog, info, table)
        )
