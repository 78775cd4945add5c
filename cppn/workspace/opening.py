"""Sorts the files that a user opens or drops by what they turn out to hold."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path

from cppn import palettes
from cppn.errors import FormatError
from cppn.files.opening import first_bytes
from cppn.formats.loading import load, looks_like_genome
from cppn.model.color import Palette
from cppn.model.genome import Genome

_MOST_REPORTED = 4


@dataclass
class Opened:
    genomes: list[Genome] = field(default_factory=list)
    palettes: list[Palette] = field(default_factory=list)
    photos: list[Path] = field(default_factory=list)
    """Pictures that hold no genome."""
    problems: list[str] = field(default_factory=list)

    @property
    def report(self) -> str:
        lines = self.problems[:_MOST_REPORTED]
        if more := len(self.problems) - len(lines):
            lines.append(f"…and {more} more")
        return "\n".join(lines)


def _add_other(opened: Opened, path: Path, refusal: FormatError) -> None:
    from cppn.formats.photos import looks_like_photo

    try:
        start = first_bytes(path, 1024)
        if looks_like_photo(start):
            opened.photos.append(path)
        elif looks_like_genome(start) or path.suffix.lower() == ".cppn":
            opened.problems.append(str(refusal))
        else:
            opened.palettes.append(palettes.load(path))
    except FormatError as error:
        opened.problems.append(str(error))


def open_files(paths: Sequence[Path]) -> Opened:
    opened = Opened()
    for path in paths:
        try:
            opened.genomes.append(load(path))
        except FormatError as refusal:
            _add_other(opened, path, refusal)
    return opened
