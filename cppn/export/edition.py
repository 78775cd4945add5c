"""An edition's files: the numbered pictures, a contact sheet and a table. All appear, or none."""

import csv
import hashlib
import io
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path
from typing import NamedTuple

from cppn import palettes
from cppn.errors import OptionError, stop_if_set
from cppn.export.checking import FORMATS, format_for
from cppn.export.contact_sheet import numbered_sheet
from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.export.still import write_picture
from cppn.files import PathLike, file_stem, make_folder, refuse_existing, staged
from cppn.files.writing import new_file
from cppn.formats import genome_json, png
from cppn.model.genome import Genome

_CARRY_A_GENOME = ("PNG", "SVG")
_COLUMNS = ("number", "of", "file", "width", "height", "style", "palette", "colors", "sha256")


class EditionFiles(NamedTuple):
    pictures: list[Path]
    genomes: list[Path]
    """Beside pictures whose format cannot carry one."""
    sheet: Path
    table: Path

    @property
    def paths(self) -> list[Path]:
        return [*self.pictures, *self.genomes, self.sheet, self.table]


def edition_files(folder: PathLike, name: str, count: int, suffix: str) -> EditionFiles:
    # A spreadsheet reads a cell that starts with = @ - or + as a formula. Only + can start a stem.
    folder, stem = Path(folder), file_stem(file_stem(name).lstrip("+-., '"))
    digits = len(str(count))
    pictures = [folder / f"{stem}-{n:0{digits}}-of-{count}{suffix}" for n in range(1, count + 1)]
    is_carried = FORMATS.get(suffix.lower()) in _CARRY_A_GENOME
    genomes = [] if is_carried else [each.with_suffix(".cppn") for each in pictures]
    return EditionFiles(pictures, genomes, folder / f"{stem}-sheet.png", folder / f"{stem}.csv")


@contextmanager
def _folder_for_now(folder: Path) -> Iterator[None]:
    """If the block fails, the folders that were made for it go too."""
    made = [each for each in (folder, *folder.parents) if not each.exists()]
    make_folder(folder)
    try:
        yield
    except BaseException:
        with suppress(OSError):
            for each in made:
                each.rmdir()
        raise


def _traits(genome: Genome, size: Print) -> list[object]:
    width, height = size.raster_for(genome)[:2]
    colors = genome.palette.colors if genome.style.uses_palette else []
    known = (name for name, each in palettes.built_in().items() if set(each.colors) == set(colors))
    return [width, height, genome.mode, next(known, ""), " ".join(colors)]


def _write_table(spare: Path, rows: list[list[object]]) -> None:
    text = io.StringIO()
    csv.writer(text).writerows([_COLUMNS, *rows])
    with new_file(spare) as stream:
        stream.write(text.getvalue().encode("utf-8-sig"))  # Excel needs the mark to read UTF-8


def export_edition(
    pictures: Sequence[Genome],
    folder: PathLike,
    size: Print = Print(),
    *,
    name: str = "edition",
    suffix: str = ".png",
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """The folder is made if need be. Other files in it are left alone."""
    if not (count := len(pictures)):
        raise OptionError("an edition must hold at least one picture")
    files, rows = edition_files(folder, name, count, suffix), []
    kinds = [format_for(each, size, files.pictures[0]) for each in pictures]
    with _folder_for_now(Path(folder)), ExitStack() as stack:
        spares = {p: stack.enter_context(staged(p, overwrite=overwrite)) for p in files.paths}
        for place, (genome, path) in enumerate(zip(pictures, files.pictures, strict=True)):
            with new_file(spares[path]) as stream:
                write_picture(stream, genome, size, kinds[place], job.part(place, count + 1))
            with spares[path].open("rb") as finished:
                digest = hashlib.file_digest(finished, "sha256").hexdigest()
            rows.append([place + 1, count, path.name, *_traits(genome, size), digest])
        for genome, path in zip(pictures, files.genomes, strict=False):
            with new_file(spares[path]) as stream:
                stream.write(genome_json.encode_readably(genome))
        with new_file(spares[files.sheet]) as stream:
            stream.write(png.encode(numbered_sheet(pictures, size, job.part(count, count + 1))))
        _write_table(spares[files.table], rows)
        stop_if_set(job.cancel)
        if not overwrite:  # one may have appeared meanwhile, and then none must take its place
            for path in files.paths:
                refuse_existing(path)
