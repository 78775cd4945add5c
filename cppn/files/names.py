"""Turns users' titles into file names that are harmless on every platform."""

import itertools
import os
import re
import unicodedata
from collections.abc import Iterable, Iterator
from pathlib import Path

import platformdirs

PathLike = str | os.PathLike[str]

_MOST_STEM_BYTES = 120  # file systems count bytes, and allow about 255 with number and ending
_PUNCTUATION = " _()+,.'-\N{ZERO WIDTH JOINER}\N{ZERO WIDTH NON-JOINER}"
_WINDOWS_DEVICE = re.compile(r"(?i)^(con|prn|aux|nul|(com|lpt)[\d¹²³])(?= *(\.|$))")


def data_folder() -> Path:
    """Holds the default sketchbook, the user's palettes and the window's preferences."""
    return Path(os.environ.get("CPPN_DATA_DIR") or platformdirs.user_data_dir("cppn-studio", False))


def _is_harmless(character: str) -> bool:
    """Letters and numbers, and the marks that many scripts write their vowels with."""
    return character in _PUNCTUATION or unicodedata.category(character)[0] in "LMN"


def file_stem(title: str) -> str:
    runs = itertools.groupby(unicodedata.normalize("NFC", title), _is_harmless)
    stem = "".join("".join(run) if harmless else "-" for harmless, run in runs)
    stem = stem.encode()[:_MOST_STEM_BYTES].decode(errors="ignore").strip(" .-")
    return _WINDOWS_DEVICE.sub(r"\1-", stem or "picture")


def distinct_paths(
    folder: Path, names: Iterable[str], suffix: str, *, unused: bool = False
) -> list[Path]:
    """A path for each name, distinct even where case is ignored. `unused` skips existing files."""
    paths: dict[str, Path] = {}
    numbers: dict[str, Iterator[int]] = {}
    for stem in map(file_stem, names):
        for number in numbers.setdefault(stem.casefold(), itertools.count(1)):
            file = f"{stem}{suffix}" if number == 1 else f"{stem}-{number}{suffix}"
            if file.casefold() not in paths and not (unused and os.path.lexists(folder / file)):
                paths[file.casefold()] = folder / file
                break
    return list(paths.values())


def unused_path(folder: Path, name: str, suffix: str) -> Path:
    return distinct_paths(folder, [name], suffix, unused=True)[0]
