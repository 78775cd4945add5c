"""What CMYK looks like in print, for colours that come with no profile of their own.

This is Neugebauer's model. The four screens overlap at random, so the paper is a mosaic of their
sixteen overprints, whose light adds up. The numbers are fitted to a SWOP press on coated paper,
which is what design programs assume unless they are told otherwise.
"""

import numpy as np

from cppn.maths.colors import to_srgb
from cppn.model.color import Channels

# In linear sRGB, which cyan lies outside. Each ink is one bit of the index, and cyan is the lowest.
_OVERPRINTS = np.array(
    [
        (1.0, 1.0, 1.0),  # paper
        (-0.241, 0.424, 0.864),  # C
        (0.843, -0.006, 0.262),  # M
        (0.027, 0.031, 0.287),  # CM
        (1.072, 0.886, -0.013),  # Y
        (-0.113, 0.386, 0.082),  # CY
        (0.856, 0.011, 0.021),  # MY
        (0.038, 0.039, 0.044),  # CMY
        (0.016, 0.013, 0.014),  # K
        (-0.013, 0.004, 0.016),  # CK
        (0.017, -0.010, -0.004),  # MK
        (-0.005, -0.007, 0.000),  # CMK
        (0.011, 0.010, -0.007),  # YK
        (-0.014, 0.006, -0.005),  # CYK
        (0.015, -0.008, -0.008),  # MYK
        (-0.006, -0.007, -0.007),  # CMYK
    ]
)
# How much more paper each ink's 50% dot seems to cover, in red, green and blue light.
_DOT_GAINS = np.array(
    [(0.181, 0.147, 0.112), (0.156, 0.168, 0.125), (0.193, 0.096, 0.170), (0.204, 0.190, 0.180)]
)
# How much more than that light tints gain, and dark ones less.
_TINT_GAINS = np.array(
    [(0.053, 0.028, 0.011), (0.016, 0.049, 0.021), (0.069, -0.020, 0.023), (0.050, 0.040, 0.036)]
)


def printed(cmyk: Channels) -> Channels:
    """From rows of four inks, each from 0 to 1, to rows of sRGB."""
    dots = np.clip(cmyk, 0, 1).T[..., None]
    gains = _DOT_GAINS[:, None] + _TINT_GAINS[:, None] * (1 - 2 * dots)
    covers = dots + 4 * gains * dots * (1 - dots)
    light = _OVERPRINTS[:, None]
    for cover in covers:
        without, under = light[::2], light[1::2]
        light = without + cover * (under - without)
    return np.asarray(to_srgb(light[0].clip(0, 1)))
