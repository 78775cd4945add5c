"""Still pictures: PNG of any size in constant memory, JPEG and WebP."""

import io
from collections.abc import Callable, Generator, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from pathlib import Path
from typing import BinaryIO, TypeVar

from cppn.errors import OptionError, require_range
from cppn.export.job import Job
from cppn.files import PathLike, atomic_write, refuse_existing
from cppn.formats import png
from cppn.model.genome import Genome, View
from cppn.rendering import Pixels, Raster
from cppn.rendering.renderer import MAX_SIDE, draw_rows, work_per_row
from cppn.rendering.tape import Tape, lower

Piece = TypeVar("Piece")

FORMATS = {".png": "PNG", ".jpg": "JPEG", ".jpeg": "JPEG", ".webp": "WEBP"}
INCHES_PER_UNIT = {"in": 1, "cm": 1 / 2.54, "mm": 1 / 25.4}
_LONGEST_SIDE = {"PNG": MAX_SIDE, "JPEG": 65_500, "WEBP": 16_383}
_MOST_UNSTREAMED_PIXELS = 250_000_000
_STRIP_PIXELS = 2_000_000  # many smaller strips fragment the heap, and memory creeps up
_STRIP_WORK = 200_000_000  # pixel-operations, so that a cancel is prompt however heavy the genome
_FEWEST_STRIPS = 8


def to_pixels(length: float, unit: str, dpi: float) -> int:
    """A length in `px`, `in`, `cm` or `mm`."""
    return round(length if unit == "px" else length * INCHES_PER_UNIT[unit] * dpi)


@dataclass(frozen=True)
class Print:
    """The size and quality of an exported picture."""

    width: int = 2048
    height: int = 2048
    samples: int = 3
    depth: int = 8
    dither: bool = False
    dpi: float | None = None

    @property
    def raster(self) -> Raster:
        return Raster(self.width, self.height, self.samples, self.depth, self.dither)

    def format_for(self, path: PathLike) -> str:
        """The format that the name asks for. Raises OptionError if it cannot hold this print."""
        self.raster.check()
        if self.dpi is not None:
            require_range("dpi", self.dpi, 1, 10_000)
        kind = FORMATS.get(Path(path).suffix.lower())
        if kind is None:
            raise OptionError(f"{path}: a picture's name must end in .png, .jpg or .webp")
        require_range(f"a {kind}'s side", max(self.width, self.height), 1, _LONGEST_SIDE[kind])
        if kind != "PNG" and self.depth != 8:
            raise OptionError("only PNG holds 16 bits")
        if kind != "PNG" and self.width * self.height > _MOST_UNSTREAMED_PIXELS:
            raise OptionError("only PNG can be larger than 250 megapixels")
        return kind


def _png_strip(tape: Tape, view: View, raster: Raster, top: int, rows: int) -> png.Strip:
    return png.compress_strip(draw_rows(tape, view, raster, top, rows))


def _strips(
    genome: Genome, raster: Raster, job: Job, make: Callable[..., Piece]
) -> Generator[Piece, None, None]:
    tape, height = lower(genome), raster.height
    limits = _STRIP_PIXELS // raster.width, _STRIP_WORK // work_per_row(tape, raster)
    rows = max(1, min(*limits, max(64, height // _FEWEST_STRIPS)))
    tops = range(0, height, rows)
    tasks = ((tape, genome.view, raster, top, min(rows, height - top)) for top in tops)
    return job.results(make, tasks, len(tops))


def _write_with_pillow(stream: BinaryIO, strips: Iterator[Pixels], size: Print, kind: str) -> None:
    from PIL import Image, ImageCms

    image, top = Image.new("RGB", (size.width, size.height)), 0
    for strip in strips:
        image.paste(Image.fromarray(strip), (0, top))
        top += len(strip)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    density = {"dpi": (size.dpi, size.dpi)} if size.dpi else {}
    image.save(stream, kind, quality=95, subsampling=0, method=2, icc_profile=profile, **density)


def _write(stream: BinaryIO, genome: Genome, size: Print, kind: str, job: Job) -> None:
    if kind == "PNG":
        with closing(_strips(genome, size.raster, job, _png_strip)) as strips:
            png.write(stream, size.raster, strips, genome, size.dpi)
    else:
        with closing(_strips(genome, size.raster, job, draw_rows)) as rows:
            _write_with_pillow(stream, rows, size, kind)


def export_picture(
    genome: Genome,
    path: PathLike,
    size: Print = Print(),
    *,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """The path's ending chooses the format. A PNG carries its genome."""
    kind = size.format_for(path)
    with atomic_write(path, overwrite=overwrite) as stream:
        _write(stream, genome, size, kind, job)


def png_bytes(genome: Genome, size: Print) -> bytes:
    """An exported PNG in memory, for a clipboard."""
    stream = io.BytesIO()
    _write(stream, genome, size, "PNG", Job())
    return stream.getvalue()


def export_batch(
    pictures: Sequence[tuple[Genome, Path, Print]],
    *,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """Several pictures. Those finished before a failure or a cancel stay."""
    for _, path, size in pictures:
        size.format_for(path)
        if not overwrite:
            refuse_existing(path)
    for index, (genome, path, size) in enumerate(pictures):
        part = job.part(index, len(pictures))
        export_picture(genome, path, size, job=part, overwrite=overwrite)
