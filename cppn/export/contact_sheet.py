"""Many pictures on one page."""

import math
from collections.abc import Sequence

import numpy as np

from cppn.files import PathLike, atomic_write
from cppn.formats import png
from cppn.genome import Genome
from cppn.rendering import Raster, render

_TILE, _GAP, _GROUND = 256, 6, 24


def export_contact_sheet(
    genomes: Sequence[Genome], path: PathLike, *, aspect: float = 1.0, overwrite: bool = False
) -> None:
    width, height = round(_TILE * aspect**0.5), round(_TILE / aspect**0.5)
    columns = math.ceil(math.sqrt(len(genomes)))
    rows = math.ceil(len(genomes) / columns)
    raster = Raster(columns * (width + _GAP) + _GAP, rows * (height + _GAP) + _GAP)
    page = np.full((raster.height, raster.width, 3), _GROUND, np.uint8)
    for index, genome in enumerate(genomes):
        row, column = divmod(index, columns)
        top, left = _GAP + row * (height + _GAP), _GAP + column * (width + _GAP)
        page[top : top + height, left : left + width] = render(genome, width, height, 3)
    with atomic_write(path, overwrite=overwrite) as stream:
        png.write(stream, raster, [png.compress_strip(page)])
