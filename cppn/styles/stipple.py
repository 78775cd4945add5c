"""Evenly spaced dots that thicken across each band of a field."""

from functools import cache

import numpy as np

from cppn.maths.dice import dice
from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Floats, squashed
from cppn.styles.kit.marks import STRONGEST, Marks, Paint, rings
from cppn.styles.kit.placing import in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet

_JITTER = 0.4
_FULL = 0.68  # the radius, in spacings, at which dots close up
_FEWEST = 0.02
_RIM = 0.05  # dots gather along an outline, over this distance
_SIDE = 48  # of the patch of the lattice whose order is repeated


@cache
def _order() -> Floats:
    """From 0 to 1. Each point of the patch is the one with most room, once those before it are in.

    So any share of them is evenly spread. It is all in whole numbers.
    """
    rows, columns = np.mgrid[-_SIDE:_SIDE, -_SIDE:_SIDE]
    down = np.minimum(rows % _SIDE, -rows % _SIDE)
    crowding = []
    for stagger in (1, -1):  # seen from an even row, and from an odd one
        halves = 2 * columns + stagger * (rows % 2)
        across = np.minimum(halves % (2 * _SIDE), -halves % (2 * _SIDE))
        crowding.append(2**36 // (6 + across**2 + 4 * down**2) ** 2)
    pressure = (2**22 * dice(0, np.arange(_SIDE**2))).astype(np.int64).reshape(_SIDE, _SIDE)
    order = np.empty((_SIDE, _SIDE))
    for rank in range(_SIDE**2):
        row, column = divmod(int(pressure.argmin()), _SIDE)
        pressure += crowding[row % 2][_SIDE - row :, _SIDE - column :][:_SIDE, :_SIDE]
        pressure[row, column], order[row, column] = 2**60, (rank + 0.5) / _SIDE**2
    return order


def place(sheet: Sheet, grain: float, bands: float, shadow: float, colors: float) -> Marks:
    seeds = sheet.seeds(grain, 0, _JITTER)
    level = bands * sheet.f(seeds.points)
    band = np.floor(level)
    depth = level - band
    dark = depth * depth * (shadow + (1 - shadow) * depth)
    dark = np.maximum(dark * (0.65 + 0.6 * squashed(sheet.h(seeds.points))), _FEWEST)
    dark = np.maximum(dark, 0.8 * (1 - sheet.fading(seeds.points, _RIM)))
    kept = _order()[seeds.row % _SIDE, seeds.column % _SIDE] < 1.55 * dark
    seeds, band, dark = seeds.only(kept), band[kept], dark[kept]
    chance = seeds.dice(1)
    radii = grain * _FULL * (0.44 + 0.6 * dark.clip(0, 1)) * (0.85 + 0.3 * chance)
    is_colored = squashed(sheet.g(seeds.points)) + 0.2 * (seeds.dice(2) - 0.5) < colors
    wells = np.where(is_colored, Paint.tone(band).well, STRONGEST)
    return rings(seeds.points, radii, Paint(wells), chance)


STYLE = style_of_marks(
    "stipple",
    "Shading in tens of thousands of dots",
    place,
    (
        StyleParameter("grain", "Makes the dots larger and fewer", 0.007, 0.013, 0.009),
        StyleParameter(
            "bands", "Folds the shapes into more bands of shading", 0.5, 1.8, 1.0, per_detail=True
        ),
        StyleParameter("shadow", "Spreads each shadow further across its band", 0, 1.6, 0.9),
        StyleParameter(
            "colors",
            "Gives more of the dots an accent in place of the main ink",
            -0.2,
            1.2,
            0.55,
            title="Colours",
        ),
    ),
    group=StyleGroup.PRINT,
    tones=in_turn,
    reach=0.02,
    overlaps=True,
    evenness=0.72,
    weights=(1.0, 0.4, 0.3),
    detail=0.9,
    clarity=2,
)
