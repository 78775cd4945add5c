"""The line that shows which part is selected."""

import numpy as np

from cppn.model.genome import Genome
from cppn.model.tree import Path
from cppn.rendering import Pixels, Raster
from cppn.rendering.masks import spread_by_one
from cppn.rendering.scene.picking import mask_of

_LIGHT, _DARK = (255, 255, 255, 235), (0, 0, 0, 130)
_QUIET_SHARE = 0.02  # of the picture: a line that takes up more is made fainter
_FAINTEST = 0.4


def outline_of(genome: Genome, path: Path, raster: Raster) -> Pixels:
    """RGBA: a light line round all that shows of the part, in a dark one, to read on any colour."""
    mask = mask_of(genome, path, raster)
    around = spread_by_one(mask)
    line, pixels = around & ~mask, np.zeros((*mask.shape, 4), np.uint8)
    strength = max(_QUIET_SHARE / max(float(line.mean()), _QUIET_SHARE), _FAINTEST)
    for where, (*color, alpha) in ((spread_by_one(line), _DARK), (line, _LIGHT)):
        pixels[where] = *color, round(strength * alpha)
    return pixels
