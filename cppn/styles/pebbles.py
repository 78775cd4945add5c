"""Discs packed inside each band of a field, the largest first. Some are ringed, like eyes."""

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import heading, squashed
from cppn.styles.kit.marks import BARE, Marks, Paint, joined, rings
from cppn.styles.kit.placing import in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet
from cppn.styles.kit.trails import Sowing

_SIZES = (1.0, 0.62, 0.38, 0.23, 0.14)  # of the largest
_GATES = (0.55, 0.33, 0.11)  # how high the third field must be for the first few sizes
_SQUEEZED = 0.55
_GRIT = (0.008, 0.0048)  # radii that fill what is left
_GAP = 0.0022
_CLOSEST = 0.014  # that seeds are sown
_SMALLEST_EYE = 0.016
_RINGS = (0.72, 0.46, 0.22)
_GAZE, _ROVING = 0.45, 0.15  # how far off centre they are, and the turns that the field swings that


def place(sheet: Sheet, size: float, bands: float, eyes: float) -> Marks:
    level = sheet.f.holding(bands * sheet.f.values)
    to_edge = np.abs(level.values - np.rint(level.values)) / level.steepness.values
    sowings = []
    for layer, radius in enumerate((*(size * each for each in _SIZES), *_GRIT)):
        seeds = sheet.seeds(max(1.15 * radius, _CLOSEST), layer).shuffled()
        if layer < len(_GATES):
            seeds = seeds.only(squashed(sheet.h(seeds.points)) > _GATES[layer])
        sowings.append(Sowing(seeds, radius, _SQUEEZED * radius))
    trails = sheet.pack(sowings, sheet.flow(), _GAP, snug=0.8, room=to_edge + _GAP)
    seeds, centres, radii = trails.seeds, trails.centre, trails.radius
    tone = np.floor(level(centres))
    is_eye = (radii > _SMALLEST_EYE) & (
        squashed(sheet.g(centres)) < 1.3 * eyes - 0.3 * seeds.dice(0)
    )
    depth = seeds.dice(1)
    found = [rings(centres, radii, Paint.tone(tone), depth)]
    gaze = heading(_ROVING * sheet.h(centres))
    for number, share in enumerate(_RINGS, 1):
        shown = is_eye & (radii > _SMALLEST_EYE * 0.6 * number)
        middles = centres + gaze * radii * _GAZE * (1 - share)
        paint = Paint.tone(tone + number) if number % 2 == 0 else Paint(BARE)
        found.append(
            rings(middles[shown], share * radii[shown], paint.of(shown), depth[shown] + number)
        )
    return joined(found)


STYLE = style_of_marks(
    "pebbles",
    "Discs packed into bands",
    place,
    (
        StyleParameter("size", "Makes the largest pebbles larger", 0.06, 0.15, 0.1),
        StyleParameter(
            "bands",
            "Packs the pebbles into more and narrower bands of colour",
            0.5,
            1.6,
            0.9,
            per_detail=True,
        ),
        StyleParameter("eyes", "Rings more of the pebbles like eyes", 0, 1, 0.5),
    ),
    group=StyleGroup.TILES,
    tones=in_turn,
    reach=0.16,
    packs=True,
    overlaps=True,
    evenness=0.2,
    weights=(1.0, 0.3, 0.3),
)
