"""Ringed discs that overlap like fish scales, in rows that swell and shrink with the fields."""

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import Floats, Points, squashed
from cppn.styles.kit.marks import BARE, JUST, Marks, Paint, joined, rings
from cppn.styles.kit.placing import BLEND, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet
from cppn.styles.kit.trails import Sowing

_SIZES = (1.0, 0.72, 0.52, 0.37)  # of the largest
_SMALLEST = 0.3
_SPREAD = 2.2  # a scale's radius, over that of the disc that it keeps to itself
_RIM = 0.0036
_RING = 0.013  # about how wide each is
_MOST_RINGS = 5  # the heart of a scale is mostly hidden


def place(sheet: Sheet, size: float, lines: float, blend: float) -> Marks:
    def radius_at(points: Points) -> Floats:
        share: Floats = np.square(squashed(sheet.h(points)))
        return size * (_SMALLEST + (1 - _SMALLEST) * share)

    sowings = []
    for layer, share in enumerate(_SIZES):
        seeds = sheet.seeds(size * share / _SPREAD, layer).shuffled()
        radii = radius_at(seeds.points)
        own = (radii > 0.68 * size * share) & (radii <= 1.02 * size * share)
        sowings.append(Sowing(seeds.only(own), radii[own] / _SPREAD, 0.68 * radii[own] / _SPREAD))
    trails = sheet.pack(sowings, sheet.flow(), 0.0, snug=0.9)
    seeds, centres = trails.seeds, trails.centre
    radii, height = radius_at(centres), sheet.f(centres)
    depth = height + 1e-3 * seeds.dice(0)
    tone = 1.2 * squashed(0.7 * height + 0.8 * sheet.g(centres)) - 0.1
    tone += 0.16 * (seeds.dice(1) - 0.5)
    found = [rings(centres, radii, Paint(BARE), depth)]
    counts = np.maximum(np.rint(radii / (_RING / lines)), 2)
    for ring in range(_MOST_RINGS):
        outer = (radii - _RIM) * (1 - ring / counts)
        # Every other ring takes a neighbouring ink, towards the middle of the range.
        paint = Paint.along(tone + ring % 2 * np.copysign(0.36, 0.5 - tone), blend)
        found.append(rings(centres, outer, paint, depth + JUST * (ring + 1)).only(ring < counts))
    return joined(found)


STYLE = style_of_marks(
    "scales",
    "Ringed scales that overlap in waves",
    place,
    (
        StyleParameter("size", "Makes the scales larger", 0.1, 0.2, 0.15),
        StyleParameter("lines", "Draws finer rings on each scale", 0.7, 1.6, 1.1),
        BLEND,
    ),
    group=StyleGroup.TILES,
    tones=by_strength,
    reach=0.22,
    packs=True,
    overlaps=True,
    weights=(1.0, 0.8, 0.5),
)
