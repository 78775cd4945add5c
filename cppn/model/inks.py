"""Gives a palette's colours their roles."""

import math
from functools import lru_cache

from cppn.maths.colors import CLEAR, Color
from cppn.model.color import Palette
from cppn.styles.kit import Inks

_MOST_ACCENTS = 6
_MIDDLE_LIGHTNESS = 0.6
_PAPER_CHROMA = 0.05


@lru_cache(maxsize=1024)
def roles(palette: Palette, wanted: str, ground: int, accents: int) -> tuple[int, ...]:
    """The stops that are the ground, the main ink and the accents, with no colour twice.

    `wanted` is the style's kind of ground. Where any will do, `ground` chooses the palette's own,
    its opposite or an accent. `accents` turns the accents round.
    """
    colors, lab = palette.colors, palette.lab.tolist()
    distinct = sorted({colors.index(color) for color in colors}, key=lambda index: lab[index][0])
    # A tinted highlight makes a sickly ground, so a gradient that ends in one lies on its darkest.
    is_papery = math.hypot(*lab[distinct[-1]][1:]) < _PAPER_CHROMA
    own = colors.index(palette.ground) if palette.ground else distinct[-1 if is_papery else 0]
    is_light = lab[own][0] > _MIDDLE_LIGHTNESS
    opposite = distinct[0] if is_light else distinct[-1]
    if wanted == "any":
        between = distinct[1:-1] or [own]
        base = (own, opposite, between[accents % len(between)])[ground]
    else:
        base = distinct[-1] if wanted == "light" else distinct[0]
    ink = max(distinct, key=lambda index: abs(lab[index][0] - lab[base][0]) - (index == base))
    rest = [index for index in distinct if index not in (base, ink)]
    rest.sort(key=lambda index: -math.hypot(*lab[index][1:]))
    turn = accents % max(len(rest), 1)
    return base, ink, *(rest[turn:] + rest[:turn])[:_MOST_ACCENTS]


def inks_of(palette: Palette, stops: tuple[int, ...], *, clear_ground: bool = False) -> Inks:
    srgb, lab = palette.srgb[list(stops)], palette.lab[list(stops)]
    paper, *others = (Color(*each) for each in palette.light[list(stops)].tolist())
    colors = [CLEAR if clear_ground else paper, *others]
    return Inks(
        colors,
        srgb.tolist(),
        lab.tolist(),
        lab[:, 0].tolist(),
        paper,
        palette.curve,
        palette.stops[stops[0]].at,
    )
