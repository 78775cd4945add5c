"""Lifts a drawing off its paper: off the desk, and out of uneven light.

Ink and a sheet have sharp edges, and shadows have soft ones. So the paper is a region that no sharp
edge crosses, and its colour from place to place is the light.
"""

from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image
from scipy import ndimage
from shapely import Polygon

from cppn.sketching.reading.grids import (
    Field,
    Mask,
    Size,
    border,
    nearby,
    overview_size,
    planes_of,
    resized,
    shrunk,
    size_of,
    spread,
)
from cppn.sketching.reading.sheet import Sheet, is_papery, sheet_of

# Of levels from 0 to 255.
_BLACK = 24.0  # added before dividing, since the darkest tones are mostly noise
_DARK_PAPER, _BRIGHT_PAPER = 100, 135
_NOISY = 0.45  # the usual step from one pixel of paper to the next
# Shares of the paper's own level.
_FAINTEST_EDGE = 0.035
_SMALL_STEP = 0.12
_BLURRED_EDGE = 0.13  # a sheet's, out of focus
_STRONG_EDGE = 0.36
_THIN_MARK = 0.06
_SAME_PAPER = 0.07
_UNEVEN = 0.025
_DEEPEST_SHADOW = 0.25
_DEEPEST_HARD_SHADOW = 0.45
_GREY = 0.12
_BRIGHTEST = 1.5
_STEEP = 0.03  # from one pixel of the overview to the next but one
_MOST_TINTED = 0.2  # by a lamp or a shadow

_LINE_REACH = 2  # lines up to twice as wide, in the overview, are not part of the paper
_RIM = 4
_SHARP = 0.76  # the share of an edge's rise that lies within three pixels of five
_SLOPE_STEPS = 6
_SMALLEST_SHEET = 0.07
_SMALLEST_SHADOW = 0.01
_SOME_LINES = 0.001
_LEAST_BORDER = 0.5
_MOST_STEEP, _MOST_STEEP_ON_WHITE = 0.08, 0.35
_MOST_STRAY = 0.04  # of the paper, whose colour no light explains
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

    @property
    def is_clear(self) -> bool:
        return len(self.planes) == 4

    @property
    def size(self) -> Size:
        return size_of(self.planes[0])

    @property
    def side(self) -> int:
        return max(self.size)


def _rim(values: Field) -> Field:
    """A rule or a scanner's line may lie along the very edge."""
    return border(values[_RIM:-_RIM, _RIM:-_RIM] if min(values.shape) > 8 * _RIM else values)


def _without_lines(small: Field) -> Field:
    """Be they dark on light or light on dark."""
    reach = _LINE_REACH
    planes = np.pad(planes_of(small), ((0, 0), (reach, reach), (reach, reach)), "edge")
    closed, opened = shrunk(nearby(planes, reach), reach), nearby(shrunk(planes, reach), reach)
    is_dark = np.median(planes[:, ::4, ::4].max(axis=0)) < _DARK_PAPER
    is_chalk = is_dark and (planes - opened).mean() > (closed - planes).mean()
    return (opened if is_chalk else closed)[:, reach:-reach, reach:-reach]


def _regions(plain: Field, strong: float = _STRONG_EDGE) -> Field:
    """Numbers for what lies between sharp or strong edges, and 0 for the edges."""
    near, far, wide = (nearby(plain, reach) - shrunk(plain, reach) for reach in (1, 2, 5))
    rise = near / (nearby(plain.max(axis=0), 1) + np.float32(_BLACK))
    is_sharp = (rise > _FAINTEST_EDGE) & (near > np.float32(_SHARP) * far)
    # Where ruled paper slopes into shadow, taking out its lines leaves small steps.
    is_step = (rise < _SMALL_STEP) & (near < wide // 2) & (wide // _SLOPE_STEPS < near)
    is_edge = ((is_sharp & ~is_step) | (rise > strong)).any(axis=0)
    return np.asarray(ndimage.label(~ndimage.binary_dilation(is_edge))[0])


def _grain(pixels: Field, region: Mask) -> float:
    rows, columns = (each[::11] for each in np.nonzero(region))
    scale = pixels.shape[1] / region.shape[1]
    y = np.minimum(((rows + 0.5) * scale).astype(int), len(pixels) - 1)
    x = (columns * scale).astype(int)
    steps = np.abs(pixels[y, x, 1].astype(int) - pixels[y, np.maximum(x - 2, 0), 1])
    return float(np.minimum(steps, 1).mean())


def _find_sheet(pixels: Field, regions: Field, colors: Field, lines: Mask) -> Sheet | None:
    sizes = np.bincount(regions.ravel())
    for number in np.argsort(-sizes):
        if sizes[number] < _SMALLEST_SHEET * regions.size:
            break
        region = regions == number
        if number and (sheet := sheet_of(region, colors, lines, _grain(pixels, region) > _NOISY)):
            return sheet
    return None


def _with_its_like(paper: Mask, regions: Field, colors: Field) -> tuple[Mask, Field]:
    """The paper with the regions that ink cuts off from it, and the light on all of it."""
    light = spread(colors, paper)
    misses = np.abs((colors + _BLACK) / (light + _BLACK) - 1).max(axis=-1)
    unevenness = np.ptp(light[..., 1]) / (light[..., 1].max() + _BLACK)
    is_like = misses < min(_SAME_PAPER, _UNEVEN + unevenness)
    shares = np.bincount(regions.ravel(), is_like.ravel()) / np.maximum(
        np.bincount(regions.ravel()), 1
    )
    shares[0] = 0
    more = paper | (shares[regions] > 0.5)
    return more, spread(colors, more) if (more != paper).any() else light


def _hard_shadows(paper: Mask, regions: Field, colors: Field, rim: Field) -> Mask:
    """Those that reach in from the `rim`, with their edges. They only darken the paper."""
    color, sizes = np.median(colors[paper][::7], axis=0) + _BLACK, np.bincount(regions.ravel())
    shadows = np.zeros_like(paper)
    for number in np.unique(rim[(rim > 0) & (sizes[rim] > _SMALLEST_SHADOW * regions.size)]):
        region = (regions == number) & ~paper
        if region.any():
            ratios = (np.median(colors[region][::7], axis=0) + _BLACK) / color
            if _DEEPEST_HARD_SHADOW < ratios.mean() < 1 and np.ptp(ratios) < _GREY * ratios.mean():
                shadows |= region
    return np.asarray(nearby(shadows, 5) & (shadows | (regions == 0)))


def _is_lit_paper(plain: Field, paper: Mask, color: Field) -> bool:
    """Whether light and shade alone could make what is seen of that colour."""
    green = ndimage.uniform_filter(plain[1].astype(np.float32), 2 * _LINE_REACH + 1)
    slopes = (nearby(green, 1) - shrunk(green, 1))[paper] / (green[paper] + _BLACK)
    is_white = is_papery(color) and color.max() > _BRIGHT_PAPER
    if (slopes > _STEEP).mean() > (_MOST_STEEP_ON_WHITE if is_white else _MOST_STEEP):
        return False
    samples = plain[:, paper].T[::5]
    ratios = (samples + _BLACK) / (color + _BLACK)
    level = ratios.mean(axis=1)
    is_stray = (
        (level < _DEEPEST_SHADOW)
        | (level > _BRIGHTEST)
        | (np.ptp(ratios, axis=1) > _MOST_TINTED * level)
    )
    return bool(is_stray.mean() < _MOST_STRAY)


def _evenly_lit(pixels: Field, light: Field, color: Field, inside: Mask | None) -> Field:
    size = size_of(pixels)
    lights = planes_of(resized(light, size))
    planes = planes_of(pixels)
    for plane, lit, level in zip(planes, lights, color.astype(np.float32), strict=True):
        gain = (level + np.float32(_BLACK)) / (lit + np.float32(_BLACK))
        gain *= np.subtract(plane, lit, dtype=np.float32)
        plane[:] = (gain + (level + np.float32(0.5))).clip(0, 255)
    if inside is not None:
        is_desk = resized(inside.astype(np.uint8) * np.uint8(255), size) < 128
        np.copyto(planes, color.astype(np.uint8)[:, None, None], where=is_desk)
    return planes


def _on_its_sheet(planes: Field, color: Field, sheet: Sheet) -> Page:
    scale = np.divide(size_of(planes[0]), size_of(sheet.inside))
    left, top, right, bottom = np.rint(np.tile(scale, 2) * sheet.edge.bounds).astype(int)
    edge = shapely.transform(sheet.edge, lambda points: points * scale - (left, top))
    return Page(planes[:, top:bottom, left:right].copy(), color, True, edge)


def _opaque_page(pixels: Field, may_crop: bool) -> Page:
    small = resized(pixels, overview_size(pixels))
    plain = _without_lines(small)
    colors, regions = np.ascontiguousarray(np.moveaxis(plain, 0, -1)), _regions(plain)
    marks = np.abs(np.subtract(plain, planes_of(small), dtype=np.float32)).max(axis=0)
    lines = marks > _THIN_MARK * (plain.max(axis=0) + _BLACK)
    sheet = _find_sheet(pixels, regions, colors, lines)
    sheet = sheet or _find_sheet(pixels, _regions(plain, _BLURRED_EDGE), colors, lines)
    if sheet and not may_crop and _grain(pixels, sheet.inside) <= _NOISY:
        sheet = None
    if sheet:
        regions = regions * sheet.inside
    rim = regions[sheet.inside & ~shrunk(sheet.inside, _RIM)] if sheet else _rim(regions)
    paper = regions == 1 + np.bincount(rim, minlength=2)[1:].argmax()
    if not paper.any():
        return Page(planes_of(pixels), None)
    inside = sheet.inside if sheet else None
    is_grainy = _grain(pixels, paper) > _NOISY
    if is_grainy and lines[paper].mean() > _SOME_LINES:  # else the grey may be what was drawn
        paper |= _hard_shadows(paper, regions, colors, rim) & (sheet.inside if sheet else True)
    paper, light = _with_its_like(paper, regions, colors)
    samples = colors[paper][::5]
    darkest, usual, lightest = np.percentile(samples[:, 1], (1, 70, 99), method="nearest")
    color = np.median(samples[samples[:, 1] == usual], axis=0).round()
    if not _is_lit_paper(plain, paper, color) or not (sheet or _rim(paper).mean() > _LEAST_BORDER):
        return Page(planes_of(pixels), None)
    is_uneven = float(lightest) - darkest > _UNEVEN * (usual + _BLACK)
    if not (sheet or is_uneven or is_grainy):
        return Page(planes_of(pixels), color)
    planes = _evenly_lit(pixels, light, color, inside)
    return _on_its_sheet(planes, color, sheet) if sheet else Page(planes, color, True)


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
    has_marks = (np.abs(small[is_opaque] - color).max(axis=1) > 255 * _THIN_MARK).any()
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
