"""Still pictures, in any format, one at a time or many."""

import io
from collections.abc import Callable, Iterator, Sequence
from functools import partial
from pathlib import Path
from typing import BinaryIO

from cppn.errors import OptionError
from cppn.export import bitmaps, separating, strips
from cppn.export.checking import format_for, separation_format
from cppn.export.job import Job
from cppn.export.printing import VECTORS, Print
from cppn.files import PathLike, atomic_write, file_stem, refuse_existing
from cppn.files.writing import new_file, new_folder
from cppn.formats.artwork import Artwork
from cppn.model.genome import Genome
from cppn.rendering.scene.inking import Ink


def _artwork_of(genome: Genome, size: Print, job: Job) -> Artwork:
    """Each of these is slow to import."""
    if size.content == "strokes":
        from cppn.export.plotting import plotted

        artwork = plotted(genome, size, job).artwork
    elif size.content == "logo":
        from cppn.export.logos import traced

        artwork = traced(genome, size, job).artwork
    else:
        from cppn.export.curves import artwork_of

        return artwork_of(genome, size, job)
    job.report(1.0)  # one that was kept from its preview has reported nothing
    return artwork


def write_picture(stream: BinaryIO, genome: Genome, size: Print, kind: str, job: Job) -> None:
    if size.content == "sheets":
        raise OptionError("sheets are several files, so they need a folder: use export_sheets")
    if kind == "STL":
        from cppn.export.solids import write_solid

        write_solid(stream, genome, size, job)
    elif size.is_curves(genome, kind):
        from cppn.export import curves

        curves.write(stream, _artwork_of(genome, size, job), kind, genome, job.cancel)
    else:
        _write_pixels(stream, bitmaps.bitmap_of(genome, size), genome, size, kind, job)


def _write_pixels(
    stream: BinaryIO, bitmap: bitmaps.Bitmap, genome: Genome, size: Print, kind: str, job: Job
) -> None:
    if kind == "PDF":
        strips.write_pdf(stream, bitmap, size.page(genome), job)
    else:
        carried = None if bitmap.is_plate else genome
        strips.write(stream, bitmap, kind, size.stated_dpi, carried, job)


def export_picture(
    genome: Genome,
    path: PathLike,
    size: Print = Print(),
    *,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """The path's ending chooses the format. A PNG or an SVG carries its genome."""
    kind = format_for(genome, size, path)
    with atomic_write(path, overwrite=overwrite) as stream:
        write_picture(stream, genome, size, kind, job)


def png_bytes(genome: Genome, size: Print) -> bytes:
    """An exported PNG in memory, for a clipboard."""
    stream = io.BytesIO()
    write_picture(stream, genome, size, "PNG", Job())
    return stream.getvalue()


def export_batch(
    pictures: Sequence[tuple[Genome, Path, Print]],
    *,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """Several pictures. Those finished before a failure or a cancel stay."""
    for genome, path, size in pictures:
        format_for(genome, size, path)
        if not overwrite:
            refuse_existing(path)
    for index, (genome, path, size) in enumerate(pictures):
        part = job.part(index, len(pictures))
        export_picture(genome, path, size, job=part, overwrite=overwrite)


def _stem(ink: Ink) -> str:
    if ink in separating.PROCESS_INKS:
        return ink.name.lower()
    kind = "ground" if ink.role == "Ground" else f"{ink.role} {ink.number}"
    words = f"{kind} {ink.given_name} {ink.color.removeprefix('#')}".lower().split()
    return file_stem("-".join(words))


def _separations(
    genome: Genome, size: Print, kind: str, job: Job
) -> Iterator[tuple[Ink, Callable[[BinaryIO], None]]]:
    """Each ink in use, and what writes its file."""
    if kind in VECTORS and not size.press.profile:
        from cppn.export import curves

        for ink, plate in curves.separations_of(genome, size, job):
            yield (
                ink,
                partial(curves.write, artwork=plate, kind=kind, genome=None, cancel=job.cancel),
            )
        return
    plates = separating.separations_of(genome, size, job.cancel)
    for index, (ink, bitmap) in enumerate(plates.items()):
        part = job.part(index, len(plates))
        yield (
            ink,
            partial(_write_pixels, bitmap=bitmap, genome=genome, size=size, kind=kind, job=part),
        )


def export_separations(
    genome: Genome,
    folder: PathLike,
    size: Print = Print(),
    *,
    suffix: str = ".png",
    job: Job = Job(),
) -> None:
    """A file for each ink, black where it prints, in a folder that is new or empty."""
    kind = separation_format(genome, size, suffix)
    with new_folder(folder, "separations") as spare:
        for ink, write in _separations(genome, size, kind, job):
            with new_file(spare / f"{_stem(ink)}{suffix}") as stream:
                write(stream)
