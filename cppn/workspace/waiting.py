"""Where work waits while its sketchbook cannot take it, and the notes by which it is found again.

A note is most needed when the disk is full. An empty file can still be made then, so a note is
spelt in the names of a few empty files.
"""

import hashlib
import os
import re
from collections import defaultdict
from contextlib import suppress
from pathlib import Path
from typing import NamedTuple

from cppn.files import data_folder, file_stem

_PIECE = re.compile(r"\.waiting-(?P<note>\w+)-\d+-(?P<text>[0-9a-f]+)")
_PIECE_LENGTH = 120  # Windows allows 260 characters in a whole path
_KEY_LENGTH = 8


def _key(text: bytes) -> str:
    return hashlib.sha256(text).hexdigest()[:_KEY_LENGTH]


def _name_for(book: Path) -> str:
    """The same each time, so that one book's work is never split between two files."""
    return f"{file_stem(book.stem)}-{_key(bytes(book.resolve()))}"


def spare_for(book: Path) -> Path:
    return data_folder().resolve() / "Waiting" / f"{_name_for(book)}.cppnbook"


def rescue_for(book: Path) -> Path:
    return data_folder() / f"{_name_for(book)}-rescued.cppnbook"


class Note(NamedTuple):
    """Says that `keeper`, another sketchbook, holds work that belongs in `book`."""

    book: Path
    keeper: Path

    def _files(self) -> list[Path]:
        text = b"\0".join(bytes(path.resolve()) for path in self)
        digits = text.hex()
        return [
            data_folder() / f".waiting-{_key(text)}-{at:05}-{digits[at : at + _PIECE_LENGTH]}"
            for at in range(0, len(digits), _PIECE_LENGTH)
        ]

    def write(self) -> bool:
        """Returns whether it could."""
        with suppress(OSError):
            data_folder().mkdir(parents=True, exist_ok=True)
            for file in self._files():
                file.touch()
            return True
        return False

    def remove(self) -> None:
        for file in self._files():
            with suppress(OSError):
                file.unlink()


def notes() -> list[Note]:
    digits: defaultdict[str, str] = defaultdict(str)
    with suppress(OSError):
        for piece in filter(None, map(_PIECE.fullmatch, sorted(os.listdir(data_folder())))):
            digits[piece["note"]] += piece["text"]
    found = []
    for key, spelt in digits.items():
        with suppress(ValueError):
            if _key(text := bytes.fromhex(spelt)) == key:  # or a piece is missing
                book, keeper = os.fsdecode(text).split("\0")
                found.append(Note(Path(book), Path(keeper)))
    return found


def keepers_of(book: Path) -> list[Path]:
    """The files that may hold work of this book's."""
    spare = spare_for(book)
    copies = [each.keeper for each in notes() if each.book == book.resolve()]
    copies = [copy for copy in copies if copy != spare]
    return [spare, *copies] if os.path.lexists(spare) else copies
