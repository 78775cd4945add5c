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
from cppn.model.canvas import size_for
from cppn.model.genome import Genome
from cppn.rendering import Pixels, Raster
from cppn.rendering.compiler import lower
from cppn.rendering.renderer import MAX_SIDE, draw_rows, work_per_row
from cppn.rendering.tape import Tape

Piece = TypeVar("Piece")

USUAL_SIDE = 2048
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

    width: int | None = None
    height: int | None = None
    """Either side that is not given follows from the picture's own shape."""
    samples: int = 3
    depth: int = 8
    dither: bool = False
    dpi: float | None = None

    def raster_for(self, genome: Genome) -> Raster:
        width, height = self.width, self.height
        if width is None:
            width = (
                size_for(genome.aspect, USUAL_SIDE)[0]
                if height is None
                else max(round(height * genome.aspect), 1)
            )
        if height is None:
            height = max(round(width / genome.aspect), 1)
        # Whole pixels are never quite a pattern's shape, so they stretch a hair to make it join.
        is_repeat = genome.symmetry.pattern and abs(width - height * genome.aspect) <= max(
            genome.aspect, 1
        )
        return Raster(
            width,
            height,
            self.samples,
            self.depth,
            self.dither,
            genome.aspect if is_repeat else None,
        )

    def format_for(self, genome: Genome, path: PathLike) -> str:
        """The format that the name asks for. Raises OptionError if it cannot hold this print."""
        raster = self.raster_for(genome)
        raster.check()
        if self.dpi is not None:
            require_range("dpi", self.dpi, 1, 10_000)
        kind = FORMATS.get(Path(path).suffix.lower())
        if kind is None:
            raise OptionError(f"{path}: a picture's name must end in .png, .jpg or .webp")
        require_range(f"a {kind}'s side", max(raster.width, raster.height), 1, _LONGEST_SIDE[kind])
        if kind != "PNG" and self.depth != 8:
            raise OptionError("only PNG holds 16 bits")
        if kind != "PNG" and raster.width * raster.height > _MOST_UNSTREAMED_PIXELS:
            raise OptionError("only PNG can be larger than 250 megapixels")
        return kind


def _png_strip(tape: Tape, raster: Raster, top: int, rows: int) -> png.Strip:
    return png.compress_strip(draw_rows(tape, raster, top, rows))


def _strips(
    genome: Genome, raster: Raster, job: Job, make: Callable[..., Piece]
) -> Generator[Piece, None, None]:
    tape, height = lower(genome), raster.height
    limits = _STRIP_PIXELS // raster.width, _STRIP_WORK // work_per_row(tape, raster)
    rows = max(1, min(*limits, max(64, height // _FEWEST_STRIPS)))
    tops = range(0, height, rows)
    tasks = ((tape, raster, top, min(rows, height - top)) for top in tops)
    return job.results(make, tasks, len(tops))


def _write_with_pillow(
    stream: BinaryIO, strips: Iterator[Pixels], raster: Raster, dpi: float | None, kind: str
) -> None:
    from PIL import Image, ImageCms

    image, top = Image.new("RGB", (raster.width, raster.height)), 0
    for strip in strips:
        image.paste(Image.fromarray(strip), (0, top))
        top += len(strip)
    profile = ImageCms.ImageCmsProfile(ImageCms.createProfile("sRGB")).tobytes()
    density = {"dpi": (dpi, dpi)} if dpi else {}
    image.save(stream, kind, quality=95, subsampling=0, method=2, icc_profile=profile, **density)


def _write(stream: BinaryIO, genome: Genome, size: Print, kind: str, job: Job) -> None:
    raster = size.raster_for(genome)
    if kind == "PNG":
        with closing(_strips(genome, raster, job, _png_strip)) as strips:
            png.write(stream, raster, strips, genome, size.dpi)
    else:
        with closing(_strips(genome, raster, job, draw_rows)) as rows:
            _write_with_pillow(stream, rows, raster, size.dpi, kind)


def export_picture(
    genome: Genome,
    path: PathLike,
    size: Print = Print(),
    *,
    job: Job = Job(),
    overwrite: bool = False,
) -> None:
    """The path's ending chooses the format. A PNG carries its genome."""
    kind = size.format_for(genome, path)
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
    for genome, path, size in pictures:
        size.format_for(genome, path)
        if not overwrite:
            refuse_existing(path)
    for index, (genome, path, size) in enumerate(pictures):
        part = job.part(index, len(pictures))
        export_picture(genome, path, size, job=part, overwrite=overwrite)
