"""What a still export is to be, and whether a format can hold that."""

import math
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import product
from pathlib import Path
from typing import Literal, get_args

from cppn.errors import OptionError, require_range
from cppn.export.cutting import Cut
from cppn.export.logo import Logo
from cppn.export.plot import Plot
from cppn.export.press import Press
from cppn.files import PathLike
from cppn.media import MEDIA, RELIEF, SHEETS, SOLID, Medium
from cppn.model.genome import Genome
from cppn.model.view import half_size, size_for
from cppn.rendering import Raster
from cppn.rendering.raster import MAX_SIDE

Content = Literal["picture", "indexed", "strokes", "logo", "height", "normal", "sheets"]

USUAL_SIDE = 2048
USUAL_DPI = 300
MILLIMETRES_TO_AN_INCH = 25.4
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
VECTORS = ("SVG", "PDF")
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
MOST_VECTOR_REPEATS = 400

_IN_MEMORY = {"JPEG": 65_500, "WEBP": 16_383}  # with the longest side of each
_MOST_PIXELS_IN_MEMORY = 250_000_000
_LONGEST_VECTOR = 16
_SMALLEST_REPEAT = 8
_SCREEN_DPI = 96
_SIDES_IN_MILLIMETRES = 0.01, 3_000_000
_FINEST_INCH_MARK = 1 / 16


@dataclass(frozen=True)
class Print:
    """The size and quality of an exported picture."""

    width: int | None = None
    height: int | None = None
    """Either side that is not given follows from the picture's own shape."""
    samples: int | None = None
    """Points each way in each pixel. With none, it has more of them where they show."""
    depth: int = 8
    dither: bool = False
    dpi: float | None = None
    _: KW_ONLY
    transparent: bool = False
    content: Content = "picture"
    repeat: float | None = None
    """For a pattern: fill the sheet with repeats that are this many pixels wide."""
    longer_side: int = USUAL_SIDE
    """Where neither side is given."""
    millimetres: tuple[float, float] | None = None
    """The exact trimmed size. Pixels that are not given follow from it, at `dpi` or at 300."""
    press: Press = field(default_factory=Press)
    plot: Plot = field(default_factory=Plot)
    logo: Logo = field(default_factory=Logo)
    cut: Cut = field(default_factory=Cut)

    @property
    def resolution(self) -> float:
        """Pixels to an inch, where none may have been given."""
        return self.dpi or (USUAL_DPI if self.millimetres else _SCREEN_DPI)

    def trimmed(self, genome: Genome) -> tuple[float, float]:
        """Its real width and height, in millimetres."""
        if self.millimetres:
            return self.millimetres
        pixel = MILLIMETRES_TO_AN_INCH / self.resolution
        sides = self._sides(genome.aspect)
        width, height = (side * pixel for side in sides)
        # Whole pixels of A4 are A4 again, unless they are a size in inches.
        is_metric = all(round(round(side * pixel) / pixel) == side for side in sides)
        in_inches = not any(side / self.resolution % _FINEST_INCH_MARK for side in sides)
        if self.dpi and is_metric and not in_inches:
            return round(width), round(height)
        return width, height

    def _sides(self, aspect: float) -> tuple[int, int]:
        width, height = self.width, self.height
        if self.millimetres and width is None and height is None:
            density = self.resolution / MILLIMETRES_TO_AN_INCH
            width, height = (max(round(side * density), 1) for side in self.millimetres)
        if width is None:
            usual = round(self.repeat or size_for(aspect, self.longer_side)[0])
            width = usual if height is None else max(round(height * aspect), 1)
        return width, max(round(width / aspect), 1) if height is None else height

    def repeats(self, genome: Genome) -> tuple[float, float]:
        """How many there are, across and down."""
        width, height = self._sides(genome.aspect)
        one = self.repeat or min(width, height) * half_size(genome.aspect).real
        return width / one, height * genome.aspect / one

    def joins(self, genome: Genome) -> bool:
        """Whether it is a pattern, and within about a pixel of whole repeats."""
        sides = self._sides(genome.aspect)
        slack = max(genome.aspect, 1 / genome.aspect)
        return bool(genome.symmetry.pattern and min(sides) > 0) and all(
            count > 0.5 and abs(count - round(count)) * side / count <= slack
            for count, side in zip(self.repeats(genome), sides, strict=True)
        )

    def nearest_joining(self, genome: Genome) -> tuple[int, int]:
        """For a pattern: the width and height, nearest to its own, whose edges join."""
        width, height = self._sides(genome.aspect)
        counts = ({1, max(math.floor(each), 1), math.ceil(each)} for each in self.repeats(genome))
        sizes = []
        for across, down in product(*counts):
            # With no width given for it, the repeat is scaled so that one of the sides stays.
            for one in (
                [self.repeat] if self.repeat else [width / across, height * genome.aspect / down]
            ):
                sizes.append((round(across * one), round(down * one / genome.aspect)))
        return min(
            (
                (w, h)
                for w, h in sizes
                if min(w, h) and replace(self, width=w, height=h).joins(genome)
            ),
            key=lambda size: abs(size[0] - width) + abs(size[1] - height),
        )

    def raster_for(self, genome: Genome) -> Raster:
        raster = Raster(*self._sides(genome.aspect), self.samples, self.depth, self.dither)
        raster.check()
        if not (self.joins(genome) or (self.repeat and genome.symmetry.pattern)):
            return raster
        # Whole pixels are never quite whole repeats, so they stretch a hair to make the edges join.
        across, down = (
            round(each) if self.joins(genome) else each for each in self.repeats(genome)
        )
        half = half_size(genome.aspect)
        width, height = across * half.real, down * half.imag
        return raster._replace(aspect=width / height, reach=min(width, height))

    def medium_for(self, kind: str) -> tuple[Medium, str]:
        """What it is in this format, and a name for that."""
        if self.content == "strokes":
            return MEDIA["pen"], "a pen's file"
        if self.content in ("height", "normal"):
            return RELIEF, f"a {self.content} map"
        if self.content == "sheets":
            return SHEETS, "a cut sheet"
        if kind == "STL":
            return SOLID, kind
        if self.content == "indexed":
            return MEDIA["print"], "an indexed PNG"
        return MEDIA["print" if kind in VECTORS else "any"], kind

    def format_for(self, genome: Genome, path: PathLike) -> str:
        """The format that the name asks for. Raises OptionError if it cannot hold this print."""
        self.press.check()
        for side in self.millimetres or ():
            require_range("a side in millimetres", side, *_SIDES_IN_MILLIMETRES)
        if self.dpi is not None:
            require_range("dpi", self.dpi, 1, 10_000)
        if self.repeat is not None:
            require_range(
                "a repeat's width in pixels", self.repeat, _SMALLEST_REPEAT, 10 * MAX_SIDE
            )
            if not genome.symmetry.pattern:
                raise OptionError(
                    "only a pattern has a repeat: breed it with a symmetry such as p1"
                )
        if self.content not in HOLDERS:
            raise OptionError(f"content must be one of {', '.join(get_args(Content))}")
        raster, kind = self.raster_for(genome), FORMATS.get(Path(path).suffix.lower())
        if kind is None:
            raise OptionError(
                f"{path}: a picture's name must end in .png, .tif, .jpg, .webp, .svg, .pdf or .stl"
            )
        if kind == "DXF" and self.content == "picture":
            raise OptionError(
                "DXF holds sheets to cut: name a folder, with --as sheets --format dxf"
            )
        if kind not in HOLDERS[self.content]:
            raise OptionError(
                f"{self.content} needs {' or '.join(HOLDERS[self.content])}, not {kind}"
            )
        medium, purpose = self.medium_for(kind)
        medium.require(genome, purpose)
        if self.content == "sheets":
            self.cut.check_sheets(*self.trimmed(genome))
        if kind == "STL":
            self.cut.check_solid(*self.trimmed(genome))
        if self.transparent and kind == "JPEG":
            raise OptionError("a JPEG cannot be transparent: use PNG, WebP or TIFF")
        if (
            kind in VECTORS
            and self.repeat
            and math.prod(self.repeats(genome)) > MOST_VECTOR_REPEATS
        ):
            raise OptionError(f"a sheet of curves holds at most {MOST_VECTOR_REPEATS} repeats")
        if kind in VECTORS and max(raster[:2]) > _LONGEST_VECTOR * min(raster[:2]):
            raise OptionError(
                f"a sheet of curves can be at most {_LONGEST_VECTOR} times as long as wide"
            )
        if kind in _IN_MEMORY:
            require_range(f"a {kind}'s side", max(raster[:2]), 1, _IN_MEMORY[kind])
            if self.depth != 8:
                raise OptionError("only PNG and TIFF hold 16 bits")
            if raster.width * raster.height > _MOST_PIXELS_IN_MEMORY:
                raise OptionError("only PNG and TIFF can be larger than 250 megapixels")
        return kind
