"""How much of each pixel each ink covers, which places its edge far more finely than the pixels."""

from itertools import combinations

import numpy as np

from cppn.sketching.reading.grids import Field, blocks, nearby, resized, size_of
from cppn.sketching.reading.inks import distances, mixture

_PEAK_BLOCK = 4  # pixels
_BITS = 5  # of each channel, in the table of nearest colours
_PURE = 14.0  # the distance within which a pixel is all one ink
_NEIGHBOURHOOD = 3
_STRANGER = 40.0  # added to a mixture's miss for each of its inks that is not seen close by
_HUE_REACH = 2


def strength_of(planes: Field, paper: Field) -> Field:
    """How far each pixel is from the paper."""
    if len(planes) == 4:
        return np.asarray(planes[3], np.float32)
    total = np.zeros(planes.shape[1:], np.float32)
    for plane, level in zip(planes, paper.astype(np.float32), strict=True):
        step = plane - level
        total += np.square(step, out=step)
    return np.asarray(np.sqrt(total, out=total))


def of_strokes(strength: Field, floor: float, most: float) -> Field:
    """An edge lies half way to the ink beside it, however hard the pen was pressed."""
    peaks = nearby(blocks(strength, _PEAK_BLOCK), 1).clip(None, most)
    peaks = np.maximum(peaks, np.float32(2 * floor))
    width, height = size_of(strength)
    peaks = peaks.repeat(_PEAK_BLOCK, axis=0).repeat(_PEAK_BLOCK, axis=1)[:height, :width]
    return np.asarray(np.minimum(strength / peaks, 1))


def by_hue(coverage: Field, planes: Field, paper: Field, colors: list[Field]) -> list[Field]:
    """Shares out strokes among pens. A thin line is faint, but its hue is still its own."""
    width, height = size_of(coverage)
    size = max(width // _PEAK_BLOCK, 1), max(height // _PEAK_BLOCK, 1)
    steps = np.array([resized(each, size) for each in planes]) - paper[:, None, None]
    hues = np.array([(each - paper) / np.linalg.norm(each - paper) for each in colors])
    likeness = nearby(np.tensordot(hues, steps, 1).astype(np.float32), _HUE_REACH, np.add)
    rows, columns = np.arange(height) * size[1] // height, np.arange(width) * size[0] // width
    pens = likeness.argmax(axis=0).astype(np.uint8)[rows][:, columns]
    return [np.where(pens == index, coverage, 0) for index in range(len(colors))]


def _nearest(planes: Field, colors: list[Field], pure: float) -> Field:
    """A bit for the colour that each pixel is, and none if it is a mixture."""
    dropped = 8 - _BITS
    codes = np.zeros(planes.shape[1:], np.uint32)
    for plane in planes:
        codes <<= _BITS
        codes |= plane >> dropped
    is_used = np.zeros(1 << (_BITS * len(planes)), bool)
    is_used[codes] = True
    used = np.flatnonzero(is_used)
    cells = np.array(np.unravel_index(used, (1 << _BITS,) * len(planes)), np.float32)
    apart = np.array([distances((cells + 0.5) * 2**dropped, each) for each in colors])
    table = np.zeros(len(is_used), np.uint16)
    table[used] = np.where(apart.min(axis=0) < pure, 1 << apart.argmin(axis=0), 0)
    return np.asarray(table.take(codes))


def unmixed(planes: Field, colors: list[Field], pure: float = _PURE) -> list[Field]:
    """A pixel on an edge is a mixture of two colours, most likely of those that lie beside it."""
    bits = _nearest(planes, colors, pure)
    sure = nearby(bits, 1, np.bitwise_and)
    mixed = np.flatnonzero(sure == 0)
    # Where two colours mix to make a third, that one counts only if it has some breadth.
    beside = nearby(sure, _NEIGHBOURHOOD, np.bitwise_or).ravel()[mixed]
    pixels = planes.reshape(len(planes), -1).take(mixed, axis=1).astype(np.float32)
    costs = [np.where(beside & (1 << index), 0, _STRANGER) for index in range(len(colors))]
    best = np.full(len(mixed), np.inf)
    firsts, seconds, shares = np.zeros(len(mixed), int), np.zeros(len(mixed), int), 0 * pixels[0]
    for first, second in combinations(range(len(colors)), 2):
        share, miss = mixture(pixels, colors[first], colors[second])
        miss = miss + costs[first] + costs[second]
        wins = miss < best
        for kept, new in ((best, miss), (firsts, first), (seconds, second), (shares, share)):
            np.copyto(kept, new, where=wins)
    fields = []
    for index in range(len(colors)):
        field = (sure == 1 << index).astype(np.float32)
        field.flat[mixed] = np.select([firsts == index, seconds == index], [1 - shares, shares])
        fields.append(field)
    return fields


def is_jagged(coverage: Field) -> bool:
    """Whether its edges were drawn without antialiasing."""
    steps = np.abs(np.diff(coverage[::5], axis=1))
    return bool((steps > 0.9).sum() > 0.85 * (steps > 0.1).sum())
