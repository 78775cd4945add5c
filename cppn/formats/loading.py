"""Opens any supported file by what it holds, whatever its name says."""

from pathlib import Path
from typing import BinaryIO

from cppn.errors import FormatError
from cppn.files import PathLike, atomic_write, reading
from cppn.files.opening import IS_A_SKETCHBOOK, first_bytes, is_open_database
from cppn.formats import genome_json, png, swatches
from cppn.formats.swatches.tables import is_act
from cppn.model.genome import Genome

SQLITE_SIGNATURE = b"SQLite format 3\0"
_NO_GENOME = {
    SQLITE_SIGNATURE: IS_A_SKETCHBOOK,
    b"\xff\xd8\xff": "a JPEG holds no genome: open the exported PNG or the .cppn file",
    b"RIFF": "a WebP holds no genome: open the exported PNG or the .cppn file",
    b"%PDF": "a PDF holds no genome: open the exported SVG or the .cppn file",
    b"II*\0": "a TIFF holds no genome: open the exported PNG or the .cppn file",
    b"GIF8": "a GIF holds no genome: open the exported PNG or the .cppn file",
}


def _first_mark(start: bytes) -> bytes:
    return start.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n")[:1]


def looks_like_genome(start: bytes) -> bool:
    """Whether a file that begins so was meant as a genome, even if it cannot be read.

    A zip's start does not tell: it may be a palette.
    """
    is_markup = _first_mark(start) == b"<" and not is_act(start)
    return start.startswith(b"%PDF") or is_markup or b"cppn-genome" in start


def _read(stream: BinaryIO) -> Genome:
    if swatches.is_signed(stream):
        raise FormatError("it is a palette, which holds no genome")
    stream.seek(0)
    start = stream.read(4096)
    if start.startswith(png.SIGNATURE):
        return png.read_genome(stream)
    for signature, cause in _NO_GENOME.items():
        if start.startswith(signature):
            raise FormatError(cause)
    if not start:
        raise FormatError("the file is empty")
    if _first_mark(start) == b"<" and b"<svg" in start.replace(b"\0", b""):
        from cppn.formats import svg

        return svg.read_genome(stream)
    if start.startswith(b"PK"):
        from cppn.formats.picbreeder import read_zip

        return read_zip(stream)
    text = start + stream.read(genome_json.MAX_TEXT_BYTES)
    if _first_mark(start) == b"<":
        from cppn.formats.picbreeder import read_xml

        return read_xml(text)
    return genome_json.decode(text)


def load(path: PathLike) -> Genome:
    """Read a `.cppn` file, an exported PNG or SVG, or a Picbreeder zip or XML file."""
    with reading(path) as stream:
        return _read(stream)


def save(genome: Genome, path: PathLike, *, overwrite: bool = True) -> None:
    """Write a `.cppn` file. If that fails, any old file at `path` stays whole."""
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(genome_json.encode_readably(genome))


def is_sketchbook(path: PathLike) -> bool:
    """By its content; or by its name, if it is neither a database nor a picture."""
    named = Path(path).suffix.lower() == ".cppnbook"
    try:
        if is_open_database(path):
            return True
        if not Path(path).is_file():
            return named
        start = first_bytes(path, len(SQLITE_SIGNATURE))
    except (FormatError, OSError):
        return named
    return start == SQLITE_SIGNATURE or (named and not start.startswith((b"{", png.SIGNATURE)))
