"""Whether a format can hold a print. All that can be refused is, before anything is drawn."""

import math
from pathlib import Path
from typing import get_args

from cppn.errors import OptionError, require_range
from cppn.export.printing import VECTORS, Content, Print
from cppn.files import PathLike
from cppn.media import MEDIA, RELIEF, SHEETS, SOLID, Medium
from cppn.model.genome import Genome
from cppn.rendering.raster import MAX_SIDE

FORMATS = {
    ".png": "PNG",
    ".tif": "TIFF",
    ".tiff": "TIFF",
    ".jpg": "JPEG",
    ".jpeg": "JPEG",
    ".webp": "WEBP",
    ".svg": "SVG",
    ".pdf": "PDF",
    ".dxf": "DXF",
    ".stl": "STL",
}
HOLDERS: dict[Content, tuple[str, ...]] = {
    "picture": tuple(kind for kind in dict.fromkeys(FORMATS.values()) if kind != "DXF"),
    "indexed": ("PNG",),
    "strokes": VECTORS,
    "logo": VECTORS,
    "height": ("PNG", "TIFF"),
    "normal": ("PNG", "TIFF"),
    "sheets": ("SVG", "DXF"),
}
"""The formats that can hold each content."""

_MOST_VECTOR_REPEATS = 400
_IN_MEMORY = {"JPEG": 65_500, "WEBP": 16_383}  # with the longest side of each
_MOST_PIXELS_IN_MEMORY = 250_000_000
_LONGEST_VECTOR = 16
_SMALLEST_REPEAT = 8
_SIDES_IN_MILLIMETRES = 0.01, 3_000_000
_SEPARATION_FORMATS = ("PNG", "TIFF", *VECTORS)


def medium_for_plates(size: Print) -> Medium:
    """Any picture has process plates."""
    return MEDIA["any" if size.press.profile and not size.press.trap else "print"]


def medium_for(size: Print, kind: str) -> tuple[Medium, str]:
    """What it is in this format, and a name for that."""
    if size.content == "strokes":
        return MEDIA["pen"], "a pen's file"
    if size.content in ("height", "normal"):
        return RELIEF, f"a {size.content} map"
    if size.content == "sheets":
        return SHEETS, "a cut sheet"
    if kind == "STL":
        return SOLID, kind
    if size.content == "indexed":
        return MEDIA["print"], "an indexed PNG"
    if size.press.trap:
        return MEDIA["print"], "a trap"
    return MEDIA["print" if kind in VECTORS and not size.press.profile else "any"], kind


def _check_size(genome: Genome, size: Print) -> None:
    for side in size.millimetres or ():
        require_range("a side in millimetres", side, *_SIDES_IN_MILLIMETRES)
    if size.dpi is not None:
        require_range("dpi", size.dpi, 1, 10_000)
    if size.repeat is not None:
        require_range("a repeat's width in pixels", size.repeat, _SMALLEST_REPEAT, 10 * MAX_SIDE)
        if not genome.symmetry.pattern:
            raise OptionError("only a pattern has a repeat: breed it with a symmetry such as p1")
    size.raster_for(genome)


def _format_named(path: PathLike, content: Content) -> str:
    if content not in HOLDERS:
        raise OptionError(f"content must be one of {', '.join(get_args(Content))}")
    kind = FORMATS.get(Path(path).suffix.lower())
    if kind is None:
        raise OptionError(
            f"{path}: a picture's name must end in .png, .tif, .jpg, .webp, .svg, .pdf or .stl"
        )
    if kind == "DXF" and content == "picture":
        raise OptionError("DXF holds sheets to cut: name a folder, with --as sheets --format dxf")
    if kind not in HOLDERS[content]:
        raise OptionError(f"{content} needs {' or '.join(HOLDERS[content])}, not {kind}")
    return kind


def _check_page(genome: Genome, size: Print, kind: str) -> None:
    press, pixels = size.press, size.page_in_pixels(genome)
    if size.content != "picture" or kind == "STL":
        if press.bleed or press.marks or press.trap or press.inks != "rgb":
            raise OptionError("bleed, marks, traps, spot inks and CMYK are for a picture")
        if press.margin and size.content not in ("strokes", "logo"):
            raise OptionError("a margin is for a picture, a logo or a pen's strokes")
    if min(*pixels.picture[2:], *size.page(genome).picture[2:]) <= 0:
        raise OptionError(f"a margin of {press.margin:g} mm leaves no room for the picture")
    if not size.is_curves(genome, kind):
        require_range("a side in pixels, with its bleed", max(pixels.media[2:]), 1, MAX_SIDE)


def _check_workpiece(genome: Genome, size: Print, kind: str) -> None:
    if size.content == "strokes":
        size.plot.check_page(*size.trimmed(genome))
    if size.content == "sheets":
        size.cut.check_sheets(*size.trimmed(genome))
    if kind == "STL":
        size.cut.check_solid(*size.trimmed(genome))


def _check_limits(genome: Genome, size: Print, kind: str) -> None:
    sides = size.bled_raster(genome)[:2]
    if size.transparent and kind == "JPEG" and not size.press.profile:
        raise OptionError("a JPEG cannot be transparent: use PNG, WebP or TIFF")
    if size.is_curves(genome, kind):
        if size.repeat and math.prod(size.repeats(genome)) > _MOST_VECTOR_REPEATS:
            raise OptionError(f"a sheet of curves holds at most {_MOST_VECTOR_REPEATS} repeats")
        if max(sides) > _LONGEST_VECTOR * min(sides):
            raise OptionError(
                f"a sheet of curves can be at most {_LONGEST_VECTOR} times as long as wide"
            )
    if kind in _IN_MEMORY:
        _, _, width, height = size.page_in_pixels(genome).media
        require_range(f"a {kind}'s side", max(width, height), 1, _IN_MEMORY[kind])
        if size.depth != 8:
            raise OptionError("only PNG and TIFF hold 16 bits")
        if width * height > _MOST_PIXELS_IN_MEMORY:
            raise OptionError("only PNG and TIFF can be larger than 250 megapixels")


def format_for(genome: Genome, size: Print, path: PathLike, *, as_plates: bool = False) -> str:
    """The format that the name asks for. Raises OptionError if it cannot hold this print."""
    size.press.check()
    _check_size(genome, size)
    kind = _format_named(path, size.content)
    _check_page(genome, size, kind)
    size.press.check_for(genome, kind, size.depth, as_plates=as_plates)
    medium, purpose = medium_for(size, kind)
    medium.require(genome, purpose)
    _check_workpiece(genome, size, kind)
    _check_limits(genome, size, kind)
    return kind


def separation_format(genome: Genome, size: Print, suffix: str) -> str:
    medium_for_plates(size).require(genome, "a separation")
    kind = format_for(genome, size, f"ink{suffix}", as_plates=True)
    if kind not in _SEPARATION_FORMATS or size.content != "picture":
        raise OptionError("separations are of the picture itself, as PNG, TIFF, SVG or PDF")
    return kind
