"""Follows the light from blank paper on across a drawing's flat colours."""

import numpy as np
from scipy import ndimage

from cppn.sketching.reading.grids import Field, Mask, nearby, planes_of, shrunk, spread
from cppn.sketching.reading.overview import BLACK

_SMALLEST = 80  # pixels
_BESIDE = 6  # pixels, which is across an edge and a line along it
_DARKEST = 75  # the sum of a colour's channels, under which its shade is mostly noise
_LEEWAY = 1.08  # beyond the lightest and the darkest paper
_MOST_STRAY = 0.05  # of a colour's area
_MOST_NESTED = 4
_OTHER_HUE = 0.025  # a step in a channel's share of the colour


def _flat_areas(paper: Mask, regions: Field, colors: Field) -> Field:
    """Numbered. Two colours whose edge is soft may share a region, but their hues differ."""
    planes = planes_of(colors) + BLACK
    hues = planes / planes.sum(axis=0)
    is_level = (nearby(hues, 1) - shrunk(hues, 1)).max(axis=0) < _OTHER_HUE
    return np.asarray(ndimage.label((regions > 0) & ~paper & is_level)[0])


def across_colors(light: Field, paper: Mask, regions: Field, colors: Field) -> Field:
    """A flat colour varies only as the light does. Its rim tells how much it gives back.

    One that varies more than the paper does was shaded by the artist, and is left alone.
    """
    levels = colors.sum(axis=-1, dtype=np.float32)
    darkest, lightest = np.percentile(levels[paper][::5], (0.5, 99.5))
    areas = _flat_areas(paper, regions, colors)
    boxes = ndimage.find_objects(areas)
    waiting = set(np.flatnonzero(np.bincount(areas.ravel()) > _SMALLEST)) - {0}
    known = paper.copy()
    for _ in range(_MOST_NESTED):
        is_beside, count = nearby(known, _BESIDE), known.sum()
        light = light.copy()
        for number in waiting & set(np.unique(areas[is_beside])):
            waiting.remove(number)
            box = boxes[number - 1]
            area = areas[box] == number
            seen, guessed = levels[box][area], light[box][area].astype(np.float32)
            if np.median(seen) < _DARKEST:
                continue
            guesses = np.maximum(guessed.sum(axis=-1), 1)
            lit = seen * np.median((guesses / np.maximum(seen, 1))[is_beside[box][area]])
            if ((lit < darkest / _LEEWAY) | (lit > lightest * _LEEWAY)).mean() < _MOST_STRAY:
                light[box][area] = np.rint(guessed * (lit / guesses)[:, None]).clip(0, 255)
                known[box] |= area
        if known.sum() == count:
            break
        light = spread(light, known)
    return light
