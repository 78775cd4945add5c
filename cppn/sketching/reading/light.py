"""Finds the blank paper in an overview. Its colour from place to place is the light."""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from cppn.sketching.reading.grids import (
    Field,
    Mask,
    border,
    nearby,
    planes_of,
    resized,
    shrunk,
    size_of,
    spread,
)
from cppn.sketching.reading.overview import BLACK, LINE_REACH, Overview
from cppn.sketching.reading.shade import across_colors
from cppn.sketching.reading.sheet import Sheet, is_papery

# Shares of the paper's own level.
_SAME_PAPER = 0.07
_UNEVEN = 0.025
_DEEPEST_SHADOW, _DEEPEST_HARD_SHADOW, _BRIGHTEST = 0.25, 0.45, 1.5
_MOST_TINTED, _GREY = 0.2, 0.12  # by any lamp or shadow, and by a hard shadow
_GLARE = 1.12
_DIMMEST = 4  # added to a level of light, so that black divides nothing
_STEEP = 0.03  # from one pixel to the next but one

# Shares of an area or an edge.
_SMALLEST_SHADOW = 0.01
_SOME_LINES = 0.001
_LEAST_BORDER = 0.5
_MOST_STEEP, _MOST_STEEP_ON_WHITE = 0.08, 0.35
_MOST_STRAY = 0.04  # of the paper, that is darker or brighter than light explains

_SMALLEST_CELL = 80  # pixels
_BRIGHT_PAPER = 135
_RIM = 4  # pixels in from the edge, along which a rule or a scanner's line may lie
_PENUMBRA = 5
_NARROW = 3  # half of the widest gap through which paper may have leaked into a drawing


class Light(NamedTuple):
    colors: Field
    """Of blank paper, all over the overview."""
    paper: Field
    """Its colour where it is well lit."""
    is_photographed: bool
    balance: Field | float
    """What each channel is multiplied by, to take out the lamp's own dimness and tint."""

    def evened(self, pixels: Field) -> Field:
        """Their planes, as if all of the paper were so lit. What is a little lighter is paper."""
        planes, lights = planes_of(pixels), planes_of(resized(self.colors, size_of(pixels)))
        for plane, lit, level in zip(planes, lights, self.paper.astype(np.float32), strict=True):
            gain = (level + _DIMMEST) / (lit + np.float32(_DIMMEST))
            gain *= np.subtract(plane, lit, dtype=np.float32)
            plane[:] = np.rint(gain + level).clip(0, 255)
        if (
            is_papery(self.paper)
            and np.percentile(planes[1, ::5, ::5], 99) < _GLARE * self.paper[1]
        ):
            np.minimum(planes, self.paper.astype(np.uint8)[:, None, None], out=planes)
        return planes


def _rim(values: Field, sheet: Sheet | None) -> Field:
    if sheet:
        return np.asarray(values[sheet.inside & ~shrunk(sheet.inside, _RIM)])
    return border(values[_RIM:-_RIM, _RIM:-_RIM] if min(values.shape) > 8 * _RIM else values)


def _hard_shadows(view: Overview, paper: Mask, regions: Field, rim: Field) -> Mask:
    """Those that reach in from the rim, with their edges. They only darken the paper."""
    color, sizes = view.color_of(paper) + BLACK, np.bincount(regions.ravel())
    shadows = np.zeros_like(paper)
    for number in np.unique(rim[(rim > 0) & (sizes[rim] > _SMALLEST_SHADOW * regions.size)]):
        ratios = (view.color_of(regions == number) + BLACK) / color
        if _DEEPEST_HARD_SHADOW < ratios.mean() < 1 and np.ptp(ratios) < _GREY * ratios.mean():
            shadows |= regions == number
    is_edge = (regions == 0) & (view.colors[..., 1] + BLACK > _DEEPEST_HARD_SHADOW * color[1])
    return np.asarray(shadows | (nearby(shadows, _PENUMBRA) & is_edge))


def _with_its_like(paper: Mask, regions: Field, colors: Field) -> tuple[Mask, Field]:
    """The paper with the regions that ink cuts off from it, and the light on all of it."""
    light = spread(colors, paper)
    misses = planes_of(np.abs((colors + BLACK) / (light + BLACK) - 1)).max(axis=0)
    unevenness = np.ptp(light[..., 1]) / (light[..., 1].max() + BLACK)
    is_like = misses < min(_SAME_PAPER, _UNEVEN + unevenness)
    sizes = np.bincount(regions.ravel())
    are_like = (2 * np.bincount(regions.ravel(), is_like.ravel()) > sizes) & (
        sizes > _SMALLEST_CELL
    )
    are_like[0] = are_like[regions[paper]] = False  # edges, and what was left out of the paper
    more = paper | are_like[regions]
    return more, spread(colors, more) if (more != paper).any() else light


def _is_tinted(colors: Field, color: Field) -> Mask:
    ratios = (planes_of(colors) + BLACK) / (color.astype(np.float32)[:, None, None] + BLACK)
    return np.asarray(np.ptp(ratios, axis=0) > _MOST_TINTED * ratios.mean(axis=0))


def _is_lit_paper(colors: Field, paper: Mask, color: Field) -> bool:
    """Whether light and shade alone could make what is seen of that colour."""
    green = ndimage.uniform_filter(colors[..., 1].astype(np.float32), 2 * LINE_REACH + 1)
    slopes = (nearby(green, 1) - shrunk(green, 1))[paper] / (green[paper] + BLACK)
    is_white = is_papery(color) and color.max() > _BRIGHT_PAPER
    if (slopes > _STEEP).mean() > (_MOST_STEEP_ON_WHITE if is_white else _MOST_STEEP):
        return False
    levels = (green[paper] + BLACK) / (color[1] + BLACK)
    return bool(((levels < _DEEPEST_SHADOW) | (levels > _BRIGHTEST)).mean() < _MOST_STRAY)


def light_on(view: Overview, sheet: Sheet | None) -> Light | None:
    """None if the picture has no paper."""
    regions = np.where(sheet.inside, view.regions, 0) if sheet else view.regions
    rim = _rim(regions, sheet)
    if not rim.any():
        return None
    main = np.bincount(rim[rim > 0]).argmax()
    paper = regions == main
    # Loose colouring has no sharp edge either, but no shadow is so bright a colour.
    paper &= ~nearby(_is_tinted(view.colors, view.color_of(paper)), LINE_REACH)
    if not paper.any():
        return None
    if (broad := nearby(shrunk(paper, _NARROW), _NARROW)).sum() > paper.sum() / 2:
        paper = broad
    is_grainy = view.is_grainy(paper)
    if is_grainy and view.lines[paper].mean() > _SOME_LINES:  # else the grey may be what was drawn
        shadows = _hard_shadows(view, paper, regions, rim[rim != main])
        paper |= shadows & sheet.inside if sheet else shadows
    paper, light = _with_its_like(paper, regions, view.colors)
    samples = view.colors[paper][::5]
    darkest, usual, lightest = np.percentile(samples[:, 1], (1, 70, 99), method="nearest")
    color = np.median(samples[samples[:, 1] == usual], axis=0).round()
    is_all_round = sheet or _rim(paper, None).mean() > _LEAST_BORDER
    if not (is_all_round and _is_lit_paper(view.colors, paper, color)):
        return None
    is_uneven = float(lightest) - darkest > _UNEVEN * (usual + BLACK)
    if is_uneven:
        light = across_colors(light, paper, regions, view.colors)
    is_white = is_papery(color) and np.ptp(color) < _MOST_TINTED * color.max()
    balance = 255 / color if is_white and (sheet or is_uneven) else 1.0
    return Light(light, color, bool(sheet or is_uneven or is_grainy), balance)
