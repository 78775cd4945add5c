"""Leaves that lie along the flow without touching, with berries in the gaps."""

import numpy as np

from cppn.styles.kit import StyleGroup, StyleParameter
from cppn.styles.kit.exact import squashed, unit
from cppn.styles.kit.marks import BARE, Marks, Paint, joined, pieces, rings, sideways
from cppn.styles.kit.placing import FLOW, in_turn, style_of_marks
from cppn.styles.kit.sheet import Sheet
from cppn.styles.kit.trails import Sowing

_SIZES = (1.0, 0.66, 0.42, 0.27, 0.17)  # of the longest
_GATES = (0.6, 0.34, 0.08)  # how high the third field must be for the first few sizes
_CLOSEST = 0.021  # that seeds are sown
_BERRIES = (0.009, 0.0045)
_STEPS, _TAPER = 3, 0.9
_GAP = 0.003
_HALVED = 0.3  # of leaves, which have one side in another ink
_BLADE = np.array([0.0, 1.0, 0.0])
_RIB = np.array([0.0042, 0.0026, 0.0])
_VEINS, _VEINED = 5, 0.1  # pairs, on leaves of at least this length
_VEIN = np.array([0.0022, 0.0016, 0.0])


def _veins(spine: np.ndarray, across: np.ndarray, depth: np.ndarray) -> Marks:
    """From the rib, forwards and outwards."""
    starts = np.linspace(-0.78, 0.45, _VEINS)[:, None, None]
    along = starts + np.array([0.0, 0.13, 0.33])
    start, middle, end = spine.T[:, :, None]
    rib = middle + along * (end - start) / 2 + along * along * ((start + end) / 2 - middle)
    out = across[:, 1, None] * (1 - along * along) * np.array([0.0, 0.48, 0.88])
    veins = np.concatenate([rib + out, rib - out]).reshape(-1, 3)
    headings = unit(np.gradient(veins, axis=1))
    return pieces(veins, sideways(headings, _VEIN), Paint(BARE), np.tile(depth, 2 * _VEINS))


def place(
    sheet: Sheet,
    size: float,
    plump: float,
    berries: float,
    contours: int,
    swirl: float,
    direction: float,
) -> Marks:
    sowings = []
    for layer, share in enumerate(_SIZES):
        seeds = sheet.seeds(max(0.27 * share * size, _CLOSEST), layer).shuffled()
        if layer < len(_GATES):
            seeds = seeds.only(squashed(sheet.h(seeds.points)) > _GATES[layer])
        length = size * share * (0.8 + 0.4 * seeds.dice(0))
        radius, stride = length * plump / 2, length / (2 * _STEPS)
        sowings.append(Sowing(seeds, radius, 0.78 * radius, stride, _STEPS, 2 * _STEPS, _TAPER))
    for layer, berry in enumerate(_BERRIES, len(_SIZES)):
        seeds = sheet.seeds(max(3 * berry, _CLOSEST), layer).shuffled()
        seeds = seeds.only(seeds.dice(0) < berries)
        sowings.append(Sowing(seeds, berry, 0.7 * berry))
    trails = sheet.pack(sowings, sheet.flow(contours, swirl, direction), _GAP, snug=0.6)
    seeds = trails.seeds
    tone = 3.2 * squashed(sheet.g(seeds.points)) + 0.45 * seeds.dice(1)
    depth, is_leaf = seeds.dice(2), trails.steps > 0
    fruit = rings(trails.centre, trails.radius, Paint.tone(tone + 2), depth).only(~is_leaf)

    (leaves,) = np.nonzero(is_leaf)
    spine, headings, radii = trails.at(leaves[:, None], np.array([0, 0.5, 1]))
    across = sideways(headings, 2 * radii[:, 1:2] * _BLADE)
    tone, depth, length = tone[leaves], depth[leaves], trails.length[leaves]
    is_halved = seeds.dice(3)[leaves] < _HALVED
    half = pieces(spine + across / 2, across / 2, Paint.tone(tone + 1), depth + 1).only(is_halved)
    ribs = pieces(
        spine, sideways(headings, _RIB * np.sqrt(length / size)[:, None]), Paint(BARE), depth + 2
    )
    is_veined = length > _VEINED
    veins = _veins(spine[is_veined], across[is_veined], depth[is_veined] + 2)
    return joined([fruit, pieces(spine, across, Paint.tone(tone), depth), half, ribs, veins])


STYLE = style_of_marks(
    "leaves",
    "Leaves and berries, packed along the flow",
    place,
    (
        StyleParameter("size", "Makes the leaves larger", 0.18, 0.4, 0.3),
        StyleParameter(
            "plump", "Broadens the leaves from willow to beech", 0.2, 0.5, 0.36, title="Plumpness"
        ),
        StyleParameter("berries", "Fills more of the gaps with berries", 0, 1, 0.7),
        *FLOW,
    ),
    group=StyleGroup.STROKES,
    tones=in_turn,
    reach=0.26,
    packs=True,
    overlaps=True,
    detail=0.6,
)
