"""Writes files so that a failure leaves nothing partial and harms nothing."""

import os
import re
import shutil
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cppn.errors import WriteError
from cppn.files.names import PathLike

_PART = re.compile(r"\.cppn-(\w{8}-\d{1,9}-)?\w{12}\.part")  # release 0.2 wrote the longer form
_ABANDONED_AFTER_SECONDS = 24 * 3600  # a live export may sleep through the night with its machine


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise WriteError(f"{path} already exists")


def _remove(part: Path) -> None:
    shutil.rmtree(part, ignore_errors=True)
    with suppress(OSError):
        part.unlink()


def _clear_abandoned_parts(folder: Path) -> None:
    """A killed program cannot tidy up, so the next to write in its folder does."""
    with suppress(OSError):
        for name in filter(_PART.fullmatch, os.listdir(folder)):
            if time.time() - (folder / name).lstat().st_mtime > _ABANDONED_AFTER_SECONDS:
                _remove(folder / name)


@contextmanager
def staged(path: PathLike, *, overwrite: bool = True, folder: bool = False) -> Iterator[Path]:
    """Yield a spare name beside `path`. What is made there becomes `path` if the block succeeds."""
    if not overwrite:
        refuse_existing(Path(path))
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
    _clear_abandoned_parts(target.parent)
    spare = target.parent / f".cppn-{os.urandom(6).hex()}.part"
    try:
        if target.exists() and not (target.is_dir() if folder else target.is_file()):
            raise WriteError(f"cannot write {path}: it is not a {'folder' if folder else 'file'}")
        if target.exists() and not os.access(target, os.W_OK):
            raise WriteError(f"cannot write {path}: it is read-only")
        yield spare
        if not overwrite:
            refuse_existing(Path(path))  # it may have appeared during a long job
        if target.exists():
            shutil.copymode(target, spare)
            if folder:
                target.rmdir()  # fails unless it is empty
        spare.replace(target)
    except WriteError:
        raise
    except OSError as error:
        raise WriteError(f"cannot write {path}: {error.strerror or error}") from error
    finally:
        _remove(spare)


@contextmanager
def new_file(spare: Path) -> Iterator[BinaryIO]:
    """It is on the disk when the block ends, so a power cut after its renaming finds it whole."""
    with spare.open("xb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


@contextmanager
def atomic_write(path: PathLike, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    with staged(path, overwrite=overwrite) as spare, new_file(spare) as stream:
        yield stream


@contextmanager
def new_folder(path: PathLike, contents: str) -> Iterator[Path]:
    """Yield a spare folder to fill, which becomes `path`. That may exist, if it is empty."""
    if Path(path).is_dir() and any(Path(path).iterdir()):
        raise WriteError(f"{path} is not empty: {contents} need a folder of their own")
    with staged(path, folder=True) as spare:
        spare.mkdir()
        yield spare


def make_folder(path: PathLike) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot make the folder {path}: {error.strerror}") from error
    return Path(path)
