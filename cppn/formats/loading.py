"""Opens any supported file by what it holds, whatever its name says."""

from pathlib import Path
from typing import BinaryIO

from cppn.errors import FormatError, GenomeError
from cppn.files import PathLike, atomic_write
from cppn.formats import genome_json, png
from cppn.model.genome import Genome

SQLITE_SIGNATURE = b"SQLite format 3\0"
_NO_GENOME = {
    SQLITE_SIGNATURE: "it is a sketchbook or another database, not a single picture",
    b"\xff\xd8\xff": "a JPEG holds no genome: open the exported PNG or the .cppn file",
    b"RIFF": "a WebP holds no genome: open the exported PNG or the .cppn file",
    b"GIF8": "a GIF holds no genome: open the exported PNG or the .cppn file",
}


def _read(stream: BinaryIO) -> Genome:
    start = stream.read(1024)
    if start.startswith(png.SIGNATURE):
        return png.read_genome(stream)
    for signature, cause in _NO_GENOME.items():
        if start.startswith(signature):
            raise FormatError(cause)
    if not start:
        raise FormatError("the file is empty")
    if start.startswith(b"PK"):
        from cppn.formats.picbreeder import read_zip

        return read_zip(stream)
    text = start + stream.read(genome_json.MAX_TEXT_BYTES)
    if start.lstrip(b"\xef\xbb\xbf\xfe\xff\0 \t\r\n").startswith(b"<"):
        from cppn.formats.picbreeder import read_xml

        return read_xml(text)
    return genome_json.decode(text)


def load(path: PathLike) -> Genome:
    """Read a `.cppn` file, an exported PNG, or a Picbreeder zip or XML file."""
    try:
        with Path(path).open("rb") as stream:
            return _read(stream)
    except (FormatError, GenomeError) as error:
        raise FormatError(f"{path}: {error}") from None
    except OSError as error:
        raise FormatError(f"{path}: {error.strerror or error}") from error


def save(genome: Genome, path: PathLike, *, overwrite: bool = True) -> None:
    """Write a `.cppn` file. If that fails, any old file at `path` stays whole."""
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(genome_json.encode_readably(genome))


def is_sketchbook(path: PathLike) -> bool:
    """By its content; or by its name, if it is neither a database nor a picture."""
    named = Path(path).suffix.lower() == ".cppnbook"
    try:
        if not Path(path).is_file():
            return named
        with Path(path).open("rb") as stream:
            start = stream.read(len(SQLITE_SIGNATURE))
    except OSError:
        return named
    return start == SQLITE_SIGNATURE or (named and not start.startswith((b"{", png.SIGNATURE)))
