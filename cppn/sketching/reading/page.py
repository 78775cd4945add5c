"""Lifts a drawing off its paper: off the desk, and out of uneven light."""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from shapely import Polygon

from cppn.sketching.reading.grids import (
    Field,
    Size,
    border,
    overview_size,
    planes_of,
    resized,
    size_of,
)
from cppn.sketching.reading.light import Light, light_on
from cppn.sketching.reading.overview import THIN_MARK, Overview
from cppn.sketching.reading.sheet import Sheet, is_papery, sheet_in

_WHOLE_SHEET = 0.85  # of its own box
_ALL_BUT_OPAQUE = 0.995


@dataclass(frozen=True, eq=False)
class Page:
    planes: Field
    """Red, green and blue bytes. On clear paper they are multiplied by a fourth, their alpha."""
    paper: Field | None
    """In the same channels. A picture that fills its frame has none."""
    is_photographed: bool = False
    sheet: Polygon | None = None
    """The paper's edge, if some desk was seen."""
    balance: Field | float = 1.0
    """Multiplies a colour in the planes, to give it as it would be in a good white light."""

    @property
    def is_clear(self) -> bool:
        return len(self.planes) == 4

    @property
    def size(self) -> Size:
        return size_of(self.planes[0])

    @property
    def side(self) -> int:
        return max(self.size)


def _on_its_sheet(planes: Field, light: Light, sheet: Sheet) -> Page:
    """The desk is painted out, and cropped away as far as it can be."""
    size = size_of(planes[0])
    is_desk = resized(sheet.inside.astype(np.uint8) * np.uint8(255), size) < 128
    np.copyto(planes, light.paper.astype(np.uint8)[:, None, None], where=is_desk)
    scale = np.divide(size, size_of(sheet.inside))
    left, top, right, bottom = np.rint(np.tile(scale, 2) * sheet.edge.bounds).astype(int)
    edge = shapely.transform(sheet.edge, lambda points: points * scale - (left, top))
    return Page(planes[:, top:bottom, left:right].copy(), light.paper, True, edge, light.balance)


def _opaque_page(pixels: Field, may_crop: bool) -> Page:
    view = Overview(pixels)
    sheet = sheet_in(view)
    if sheet and not (may_crop or view.is_grainy(sheet.inside)):
        sheet = None
    light = light_on(view, sheet)
    if light is None or not light.is_photographed:
        return Page(planes_of(pixels), light.paper if light else None)
    planes = light.evened(pixels)
    if sheet:
        return _on_its_sheet(planes, light, sheet)
    return Page(planes, light.paper, True, balance=light.balance)


def _sheet_color(pixels: Field) -> Field | None:
    """Of a rectangle of paper with marks on it, though some is rubbed out or it has a margin."""
    small = resized(pixels, overview_size(pixels))
    is_opaque = small[..., 3] > 250
    if not is_opaque.any():
        return None
    (box,) = ndimage.find_objects(is_opaque.astype(np.uint8))
    small, is_opaque = small[box][..., :3], is_opaque[box]
    corners = is_opaque[[0, 0, -1, -1], [0, -1, 0, -1]]
    if is_opaque.mean() < _WHOLE_SHEET or corners.sum() < 3:
        return None
    color = np.median(border(small)[border(is_opaque)], axis=0)
    has_marks = (np.abs(small[is_opaque] - color).max(axis=1) > 255 * THIN_MARK).any()
    return color if is_papery(color) and has_marks else None


def page_of(pixels: Field, may_crop: bool = True) -> Page:
    """Of RGBA. Unless it `may_crop`, only a photograph is searched for a sheet."""
    image, alpha = Image.fromarray(pixels), pixels[..., 3]
    if alpha.min() == 255:
        return _opaque_page(np.asarray(image.convert("RGB")), may_crop)
    color = _sheet_color(pixels)
    if color is None and (alpha > 127).mean() < _ALL_BUT_OPAQUE:
        return Page(planes_of(np.asarray(image.convert("RGBa"))), np.zeros(4))
    under = Image.new("RGB", image.size, "white" if color is None else tuple(color.astype(int)))
    under.paste(image, mask=image)
    return _opaque_page(np.asarray(under), may_crop)
