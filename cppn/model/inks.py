"""Gives a palette's colours their roles."""

import math
from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from cppn.maths.colors import CLEAR, Color, Gradient
from cppn.model.color import Palette
from cppn.styles.kit import Inks, Style

_MOST_ACCENTS = 6
MOST_INKS = _MOST_ACCENTS + 2
"""Of one picture, with its ground."""
_MIDDLE_LIGHTNESS = 0.6
_PAPER_CHROMA = 0.05
# For a part with an ink of its own. These are part of the file format.
_PARTNER = 0.22  # in OKLab: the ink that is about this far from it marks it best
_SHADING, _DARKEST = 0.17, 0.55
_SHADE_CHROMA, _TINT_CHROMA = 0.9, 0.7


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


@lru_cache(maxsize=1024)
def nearest_stops(
    palette: Palette, own: tuple[int, ...], pictures: tuple[int, ...]
) -> tuple[int, ...]:
    """A part's stops, as the picture's. A long palette has more, and the nearest stands in."""
    if own == pictures:
        return pictures
    apart = np.linalg.norm(palette.lab[list(own), None] - palette.lab[list(pictures)], axis=2)
    nearest = tuple(dict.fromkeys(pictures[each] for each in apart.argmin(axis=1)))
    return nearest if len(nearest) > 1 else pictures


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


def stop_of(ink: int, stops: Sequence[int]) -> int:
    """With too few inks they come round again, but never to the ground."""
    return stops[1 + (ink - 1) % (len(stops) - 1) if ink else 0]


def roles_around(
    palette: Palette, own: int, among: Sequence[int], style: Style, accents: int
) -> tuple[int, ...]:
    """As `roles`, for a part that has an ink of its own. That leads, and the rest only mark it."""
    if style.ground != "any":
        ends = sorted(among, key=lambda stop: palette.lab[stop, 0])
        return ends[-1 if style.ground == "light" else 0], own, own
    apart = np.linalg.norm(palette.lab - palette.lab[own], axis=1).round(4)
    others = sorted(
        set(among) - {own}, key=lambda stop: (stop == among[0], abs(apart[stop] - _PARTNER), stop)
    )
    partner = others[accents % len(others)] if others else own
    leaves_gaps = style.clarity == 1 and not style.has_marks  # in which its ground shows already
    return own, partner, partner if leaves_gaps else own


def shades_of(palette: Palette, stop: int) -> Gradient:
    """From a shade of that colour to a tint of it."""
    light, *hue = palette.lab[stop].tolist()
    shade = [max(light - _SHADING, _DARKEST * light), *(_SHADE_CHROMA * each for each in hue)]
    tint = [min(light + _SHADING, 1.0), *(_TINT_CHROMA * each for each in hue)]
    return Gradient([0.0, 0.5, 1.0], [shade, [light, *hue], tint])
