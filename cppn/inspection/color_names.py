"""Calls colours what anyone would."""

import numpy as np
from numpy.typing import NDArray

from cppn.model.color import Channels, srgb_to_lab

# Where each name ends, in degrees of OKLab hue.
_HUES = {
    33: "red",
    75: "orange",
    115: "yellow",
    170: "green",
    225: "teal",
    285: "blue",
    352: "purple",
}
_NEUTRAL = 0.035  # of chroma
_BLACK, _WHITE = 0.27, 0.87  # of lightness, as are the rest
_BROWN, _PINK = 0.6, 0.7


def color_names(pixels: Channels) -> NDArray[np.str_]:
    """The last axis holds red, green and blue, from 0 to 255."""
    light, a, b = np.moveaxis(srgb_to_lab(pixels / 255), -1, 0)
    place = np.searchsorted(list(_HUES), np.degrees(np.arctan2(b, a)) % 360) % len(_HUES)
    hue, chroma = np.array(list(_HUES.values()))[place], np.hypot(a, b)
    is_neutral = chroma < _NEUTRAL
    others = {
        "black": (chroma < 2 * _NEUTRAL) & (light < _BLACK),
        "white": is_neutral & (light > _WHITE),
        "grey": is_neutral,
        "brown": np.isin(hue, ("orange", "yellow")) & (light < _BROWN),
        "pink": np.isin(hue, ("red", "purple")) & (light > _PINK),
    }
    return np.select(list(others.values()), list(others), hue)
