"""Pictures of cut sheets, drawn from the very loops that are cut."""

import textwrap
from collections.abc import Callable, Sequence

import numpy as np
import shapely
from PIL import Image, ImageChops, ImageDraw, ImageFilter, ImageFont

from cppn.maths.polygons import Geometry, polygons_in
from cppn.model.view import size_for
from cppn.rendering import Pixels

_FINER = 3  # masks are drawn this many times larger, to smooth their edges
_BENCH, _BENCH_CHECK = 255, 228
_CHECKS = 40  # along the longer side
_SHADOW_DROP, _SHADOW_BLUR = 0.004, 0.004  # of the longer side
_SHADOW = 0.55
_WHOLE, _THUMBNAIL, _GAP, _TYPE = 900, 288, 18, 17  # the guide's pixels
_COLUMNS = 3
_LETTERS = 105  # to a line of the heading


def mask_of(area: Geometry, size: tuple[float, float], pixels: tuple[int, int]) -> Image.Image:
    """White within the area, on a page of this size."""
    mask = Image.new("L", (_FINER * pixels[0], _FINER * pixels[1]))
    pen, scale = ImageDraw.Draw(mask), np.divide(mask.size, size)
    # An island is drawn after the hole that it lies in.
    for polygon in sorted(polygons_in(area), key=lambda each: -each.envelope.area):
        for number, ring in enumerate(shapely.get_rings(polygon)):
            points = shapely.get_coordinates(ring) * scale
            pen.polygon(points.ravel().tolist(), fill=0 if number else 255)
    return mask.reduce(_FINER)


class Canvas:
    """It starts as a chequered bench, against which a sheet of any colour shows."""

    def __init__(self, size: tuple[float, float], longer_side: int) -> None:
        self._size, self._longer = size, longer_side
        width, height = size_for(size[0] / size[1], longer_side)
        rows, columns = np.indices((height, width)) * _CHECKS // longer_side
        greys = np.where((rows + columns) % 2, _BENCH_CHECK, _BENCH).astype(np.uint8)
        self._image = Image.fromarray(greys).convert("RGB")
        self._painted = Image.new("L", self._image.size)

    def fill(self, color: str) -> None:
        self._image = Image.new("RGB", self._image.size, color)

    def lay(self, holes: Geometry, color: str) -> None:
        """A sheet, which casts its shadow on what is there."""
        sheet = ImageChops.invert(mask_of(holes, self._size, self._image.size))
        drop = round(_SHADOW_DROP * self._longer)
        shadow = ImageChops.offset(sheet, drop // 2, drop)
        shadow = shadow.filter(ImageFilter.GaussianBlur(_SHADOW_BLUR * self._longer))
        self._image.paste("black", mask=shadow.point(lambda level: round(level * _SHADOW)))
        self._image.paste(color, mask=sheet)

    def paint(self, area: Geometry, color: str, *, mixes: bool) -> None:
        coat = Image.new("RGB", self._image.size, color)
        mask = mask_of(area, self._size, self._image.size)
        if mixes:
            coat.paste(ImageChops.multiply(coat, self._image), mask=self._painted)
            self._painted = ImageChops.lighter(self._painted, mask)
        self._image.paste(coat, mask=mask)

    def pixels(self) -> Pixels:
        return np.array(self._image)


def guide(
    preview: Callable[[int, int | None], Pixels], heading: str, names: Sequence[str]
) -> Image.Image:
    """The whole piece, and under it each sheet with its name."""
    whole = Image.fromarray(preview(_WHOLE, None))
    sheets = [Image.fromarray(preview(_THUMBNAIL, index)) for index in range(len(names))]
    line, font = _TYPE + _GAP, ImageFont.load_default(_TYPE)
    headings = textwrap.wrap(heading.replace("×", "x"), _LETTERS)  # the font has no ×
    head = _GAP + line * len(headings)
    top, step = head + whole.height + _GAP, line + sheets[0].height + _GAP
    rows = -(-len(sheets) // _COLUMNS)
    page = Image.new("RGB", (_WHOLE + 2 * _GAP, top + rows * step), "white")
    pen = ImageDraw.Draw(page)
    for number, words in enumerate(headings):
        pen.text((_GAP, _GAP + number * line), words, "black", font)
    page.paste(whole, (_GAP, head))
    for index, (name, sheet) in enumerate(zip(names, sheets, strict=True)):
        row, column = divmod(index, _COLUMNS)
        x, y = _GAP + column * (_THUMBNAIL + _GAP), top + row * step
        pen.text((x, y + _GAP // 2), name, "black", font)
        page.paste(sheet, (x, y + line))
    return page
