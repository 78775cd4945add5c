"""Opens users' files for reading, but never a sketchbook that this program has open.

On POSIX, closing any descriptor of a file drops every lock that SQLite holds on it.
"""

import io
import os
import threading
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO
from weakref import WeakKeyDictionary

from cppn.errors import FormatError, GenomeError
from cppn.files.names import PathLike

IS_A_SKETCHBOOK = "it is a sketchbook or another database, not a single picture"

database_lock = threading.RLock()
"""Held while a database is looked at and connected to, so that nothing opens it in between."""
open_databases: WeakKeyDictionary[object, os.stat_result] = WeakKeyDictionary()
"""The file of each open connection."""


def is_open_database(path: PathLike) -> bool:
    with database_lock:
        if not Path(path).is_file():
            return False
        found = Path(path).stat()
        return any(os.path.samestat(found, each) for each in open_databases.values())


@contextmanager
def reading(source: PathLike | bytes) -> Iterator[BinaryIO]:
    """A failure in the block becomes a FormatError that names the file. Bytes were pasted."""
    path = "the pasted picture" if isinstance(source, bytes) else source
    try:
        if not isinstance(source, bytes) and is_open_database(path):
            raise FormatError(IS_A_SKETCHBOOK)
        with io.BytesIO(source) if isinstance(source, bytes) else Path(path).open("rb") as stream:
            yield stream
    except (FormatError, GenomeError) as error:
        raise FormatError(f"{path}: {error}") from None
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror or error}") from error


def first_bytes(path: PathLike, count: int) -> bytes:
    with database_lock, reading(path) as stream:
        return stream.read(count)
