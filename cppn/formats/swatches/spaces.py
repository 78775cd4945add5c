"""One swatch's colour, from each model that palette files use, as sRGB from 0 to 1."""

from collections.abc import Sequence

import numpy as np

from cppn.formats.press import printed
from cppn.maths.colors import to_srgb

Rgb = Sequence[float]

_D50_WHITE = (0.96422, 1.0, 0.82521)
_D50_TO_SRGB = ((3.1339, -1.6169, -0.4906), (-0.9788, 1.9161, 0.0335), (0.0719, -0.2290, 1.4052))


def from_cmyk(*inks: float) -> Rgb:
    return list(printed(np.array([inks]))[0])


def from_linear(*light: float) -> Rgb:
    return list(to_srgb(np.clip(light, 0, 1)))


def from_xyz(*xyz: float) -> Rgb:
    return from_linear(*(_D50_TO_SRGB @ np.array(xyz)))


def from_cielab(lightness: float, a: float, b: float) -> Rgb:
    roots = (lightness + 16) / 116 + np.array([a / 500, 0, -b / 200])
    return from_xyz(*_D50_WHITE * np.where(roots > 6 / 29, roots**3, (roots - 4 / 29) * 108 / 841))
