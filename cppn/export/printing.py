"""What a still export is to be: its size, and where its picture lies on the page."""

import math
from dataclasses import KW_ONLY, dataclass, field, replace
from itertools import product
from typing import Literal

from cppn.export.cutting import Cut
from cppn.export.logo import Logo
from cppn.export.plot import Plot
from cppn.export.press import Press
from cppn.formats.page import MILLIMETRES_TO_AN_INCH, Page
from cppn.media import MEDIA
from cppn.model.genome import Genome
from cppn.model.view import half_size, size_for
from cppn.rendering import Raster
from cppn.styles.kit import GROUND_INK, MAIN_INK

Content = Literal["picture", "indexed", "strokes", "logo", "height", "normal", "sheets"]

USUAL_SIDE = 2048
USUAL_DPI = 300
VECTORS = ("SVG", "PDF")

_SCREEN_DPI = 96
_FINEST_INCH_MARK = 1 / 16


def _showing(raster: Raster, half_width: float, half_height: float) -> Raster:
    return raster._replace(aspect=half_width / half_height, reach=min(half_width, half_height))


def grown(raster: Raster, pixels: int) -> Raster:
    """With more of the plane on every side. Its own pixels stay as they are."""
    if not pixels:
        return raster
    width, height = raster.width + 2 * pixels, raster.height + 2 * pixels
    across, down = raster.spans
    return _showing(raster._replace(width=width, height=height), width / across, height / down)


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
        if self.dpi or not self.millimetres:
            return self.dpi or _SCREEN_DPI
        given = zip((self.width, self.height), self.millimetres, strict=True)
        each = (pixels / side * MILLIMETRES_TO_AN_INCH for pixels, side in given if pixels)
        return next(each, USUAL_DPI)

    @property
    def stated_dpi(self) -> float | None:
        """What a bitmap says of itself."""
        return self.resolution if self.millimetres or self.press.has_lengths else self.dpi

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
        if self.millimetres:
            across, down = (max(round(self.in_pixels(side)), 1) for side in self.millimetres)
            return across if width is None else width, down if height is None else height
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
        return _showing(raster, across * half.real, down * half.imag)

    def in_pixels(self, millimetres: float) -> float:
        return millimetres * self.resolution / MILLIMETRES_TO_AN_INCH

    def page(self, genome: Genome) -> Page:
        press = self.press
        return Page(*self.trimmed(genome), press.bleed, press.margin, press.marks)

    def page_in_pixels(self, genome: Genome) -> Page:
        press = self.press
        bleed, margin = (round(self.in_pixels(each)) for each in (press.bleed, press.margin))
        if press.margin and not margin:
            margin = 1
        return Page(*self._sides(genome.aspect), bleed, margin, press.marks, self.in_pixels(1))

    def picture(self, genome: Genome) -> "Print":
        """What lies within the margins."""
        if not self.press.margin:
            return self
        (*_, width, height), area = self.page_in_pixels(genome).picture, self.page(genome).picture
        return replace(
            self,
            width=int(width),
            height=int(height),
            dpi=self.resolution,
            millimetres=(area.width, area.height),
            press=replace(self.press, margin=0, bleed=0),
        )

    def bled_raster(self, genome: Genome) -> Raster:
        """The picture's pixels: within the margins, or with the bleed."""
        inner = self.picture(genome)
        return grown(inner.raster_for(genome), int(inner.page_in_pixels(genome).bleed_width))

    def region(self, genome: Genome) -> Raster:
        """It shows just what the page's picture does, which whole pixels cannot quite."""
        inner = self.picture(genome)
        raster, (width, height) = inner.raster_for(genome), inner.trimmed(genome)
        if inner.joins(genome):
            across, down = raster.width / raster.spans[0], raster.height / raster.spans[1]
        elif inner.repeat and genome.symmetry.pattern:
            scale = inner.in_pixels(1) / inner.repeat * half_size(genome.aspect).real
            across, down = width * scale, height * scale
        else:
            across, down = width / min(width, height), height / min(width, height)
        _, _, bled_width, bled_height = inner.page(genome).picture
        return _showing(raster, across * bled_width / width, down * bled_height / height)

    def inks_printed(self, count: int) -> range:
        """Of so many, with the ground."""
        return range(MAIN_INK if self.transparent else GROUND_INK, count)

    def is_curves(self, genome: Genome, kind: str) -> bool:
        """In CMYK, a PDF can hold any other picture as pixels."""
        return kind in VECTORS and (not self.press.profile or MEDIA["print"].can_take(genome))
