"""Ringed discs that overlap like fish scales, in rows that swell and shrink with the fields."""

import numpy as np

from cppn.styles.kit import StyleParameter
from cppn.styles.kit.exact import squashed
from cppn.styles.kit.marks import BARE, Marks, Paint, joined, rings
from cppn.styles.kit.placing import BLEND, by_strength, style_of_marks
from cppn.styles.kit.sheet import Sheet, gathered
from cppn.styles.kit.trails import Sowing

_SIZES = (1.0, 0.7, 0.48, 0.33, 0.22)  # of the largest
_SPREAD = 2.25  # a scale's radius, over that of the disc that it keeps to itself
_RIM = 0.0032
_RING = 0.011  # about how wide each is


def place(sheet: Sheet, size: float, lines: float, blend: float) -> Marks:
    layers, sowings = [], []
    for layer, share in enumerate(_SIZES):
        radius = size * share / _SPREAD
        seeds = sheet.seeds(0.9 * radius, layer).shuffled()
        wanted = size / _SPREAD * (0.22 + 0.78 * np.square(squashed(sheet.h(seeds.points))))
        own = (wanted > 0.68 * radius) & (wanted <= radius * 1.02)
        layers.append(seeds.only(own))
        sowings.append(Sowing(seeds.points[own], wanted[own], 0.72 * wanted[own]))
    trails = sheet.pack(sowings, sheet.flow(0, 0, 0), 0.0, snug=0.9)
    seeds, centres = gathered(layers).only(trails.seed), trails.centre
    radii = size * (0.22 + 0.78 * np.square(squashed(sheet.h(centres))))
    height = sheet.f(centres)
    depth = height + 1e-3 * seeds.dice(0)
    tone = squashed(0.7 * height + 0.8 * sheet.g(centres)) + 0.16 * (seeds.dice(1) - 0.5)
    found = [rings(centres, radii, Paint(BARE), depth)]
    counts = np.maximum(np.rint(radii / (_RING / lines)), 2)
    for ring in range(int(counts.max(initial=0))):
        own = ring < np.minimum(counts, 5)
        outer = (radii - _RIM) * (1 - ring / counts)
        paint = Paint.along(tone + (0.2, -0.14)[ring % 2] - 0.05 * ring, blend)
        found.append(rings(centres, outer, paint, depth + 1e-9 * (ring + 1)).only(own))
    return joined(found)


STYLE = style_of_marks(
    "scales",
    "Ringed scales that overlap in waves",
    place,
    (
        StyleParameter("size", "How large the largest are", 0.08, 0.16, 0.12),
        StyleParameter("lines", "How fine the rings are", 0.7, 1.6, 1.1),
        BLEND,
    ),
    tones=by_strength,
    reach=0.18,
    packs=True,
    overlaps=True,
    weights=(1.0, 0.8, 0.5),
)
