"""Finds which of a palette's colours a point of the picture shows."""

import numpy as np

from cppn.model.color import srgb_to_lab
from cppn.model.genome import Genome
from cppn.model.view import half_size
from cppn.rendering import Raster
from cppn.rendering.running import draw_places
from cppn.rendering.scene.lowering import lower

_SIDE = 2000  # fine enough that no texture is blurred to its mean
_LIGHTNESS_WEIGHT = 0.5  # shading changes lightness far more than hue


def shows_palette(genome: Genome) -> bool:
    return any(each.style.uses_palette for each in genome.family)


def stop_at(genome: Genome, uv: complex) -> int:
    """The index of the stop that is nearest to the colour at u + iv."""
    half, raster = half_size(genome.aspect), Raster(_SIDE, _SIDE, aspect=genome.aspect)
    column, row = (
        np.array([(at / size + 1) * _SIDE / 2])
        for at, size in ((uv.real, half.real), (uv.imag, half.imag))
    )
    lab = srgb_to_lab(draw_places(lower(genome), raster, column, row) / 255)
    return int(
        np.linalg.norm((genome.palette.lab - lab) * (_LIGHTNESS_WEIGHT, 1, 1), axis=1).argmin()
    )
