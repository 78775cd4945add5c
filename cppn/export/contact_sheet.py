"""Many pictures on one page."""

import math
import statistics
from collections.abc import Sequence

import numpy as np

from cppn.files import PathLike, atomic_write
from cppn.formats import png
from cppn.model.genome import Genome
from cppn.rendering import Pixels, render_many

_TILE, _GROUND = 256, 24


def usual_aspect(genomes: Sequence[Genome]) -> float:
    return statistics.mode(genome.aspect for genome in reversed(genomes))


def contact_sheet(
    genomes: Sequence[Genome], width: int, height: int, *, gap: int = 6, samples: int | None = None
) -> Pixels:
    """`width` and `height` are each cell's. A picture of another shape stands in its middle."""
    columns = math.ceil(math.sqrt(len(genomes)))
    rows = math.ceil(len(genomes) / columns)
    page = np.full(
        (rows * (height + gap) + gap, columns * (width + gap) + gap, 3), _GROUND, np.uint8
    )
    for aspect in {genome.aspect for genome in genomes}:
        places = [place for place, genome in enumerate(genomes) if genome.aspect == aspect]
        across = max(min(width, round(height * aspect)), 1)
        down = max(min(height, round(width / aspect)), 1)
        pictures = render_many([genomes[place] for place in places], across, down, samples)
        for place, picture in zip(places, pictures, strict=True):
            row, column = divmod(place, columns)
            top = gap + row * (height + gap) + (height - down) // 2
            left = gap + column * (width + gap) + (width - across) // 2
            page[top : top + down, left : left + across] = picture
    return page


def export_contact_sheet(
    genomes: Sequence[Genome], path: PathLike, *, overwrite: bool = False
) -> None:
    aspect = usual_aspect(genomes)
    page = contact_sheet(genomes, round(_TILE * aspect**0.5), round(_TILE / aspect**0.5))
    with atomic_write(path, overwrite=overwrite) as stream:
        stream.write(png.encode(page))
