"""Writing files so that a failure leaves nothing partial and harms nothing."""

import itertools
import os
import re
import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import BinaryIO

from cppn.errors import WriteError

PathLike = str | os.PathLike[str]


def refuse_existing(path: Path) -> None:
    if os.path.lexists(path):
        raise WriteError(f"{path} already exists")


@contextmanager
def staged(path: PathLike, *, overwrite: bool = True, folder: bool = False) -> Iterator[Path]:
    """Yield a spare name beside `path`. What is made there becomes `path` if the block succeeds."""
    if not overwrite:
        refuse_existing(Path(path))
    target = Path(os.path.realpath(path))  # write through a symbolic link, not over it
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
        shutil.rmtree(spare, ignore_errors=True)
        with suppress(OSError):
            spare.unlink()


@contextmanager
def atomic_write(path: PathLike, *, overwrite: bool = True) -> Iterator[BinaryIO]:
    with staged(path, overwrite=overwrite) as spare, spare.open("xb") as stream:
        yield stream
        stream.flush()
        os.fsync(stream.fileno())


def make_folder(path: PathLike) -> Path:
    try:
        Path(path).mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise WriteError(f"cannot make the folder {path}: {error.strerror}") from error
    return Path(path)


def file_stem(name: str) -> str:
    """Turn a user's title into a file name that is harmless on every platform."""
    stem = re.sub(r"[^\w ()+,.'\u0300-\u036f-]+", "-", name)[:80].strip(" .-") or "picture"
    return f"{stem}-" if re.fullmatch(r"(?i)con|prn|aux|nul|(com|lpt)\d", stem) else stem


def _numbered(name: str, suffix: str) -> Iterator[str]:
    stem = file_stem(name)
    yield f"{stem}{suffix}"
    for number in itertools.count(2):
        yield f"{stem}-{number}{suffix}"


def distinct_paths(
    folder: Path, names: Iterable[str], suffix: str, *, unused: bool = False
) -> list[Path]:
    """A path for each name, distinct even where case is ignored. `unused` skips existing files."""
    paths: dict[str, Path] = {}
    for name in names:
        for file in _numbered(name, suffix):
            if file.casefold() not in paths and not (unused and os.path.lexists(folder / file)):
                paths[file.casefold()] = folder / file
                break
    return list(paths.values())


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    return distinct_paths(folder, [name], suffix, unused=True)[0]
