"""Many pictures on one page."""

import math
import statistics
from collections.abc import Sequence
from contextlib import closing

import numpy as np

from cppn.export.job import Job
from cppn.export.printing import Print
from cppn.files import PathLike, atomic_write
from cppn.formats import png
from cppn.model.genome import Genome
from cppn.model.view import size_for
from cppn.rendering import Pixels, Raster, render_many
from cppn.rendering.renderer import draw_rows
from cppn.rendering.scene.lowering import lower

_TILE, _GROUND = 256, 24
_NUMBERED_TILES, _NUMBERED_SIDE = (128, 400), 4000  # a tile's least and most, and the page's aim
_NUMBER_SIZES = (16, 28)  # under those tiles
_NUMBER_GAP, _NUMBER_COLOR = 12, "#e2e2e2"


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


def _thumbnail(genome: Genome, raster: Raster) -> Pixels:
    return draw_rows(lower(genome), raster, 0, raster.height)


def numbered_sheet(genomes: Sequence[Genome], size: Print, job: Job) -> Pixels:
    """Pictures of one shape, framed as they are at this size, each above its number."""
    from PIL import Image, ImageDraw, ImageFont

    whole, count = size.raster_for(genomes[0]), len(genomes)
    aspect = whole.width / whole.height
    columns = min(math.ceil(math.sqrt(count / aspect)), count)
    rows = math.ceil(count / columns)
    side = int(np.clip(_NUMBERED_SIDE / max(columns, rows), *_NUMBERED_TILES))
    width, height = size_for(aspect, side)
    raster = Raster(width, height, None, aspect=whole.aspect, reach=whole.reach)
    number_size = round(np.interp(side, _NUMBERED_TILES, _NUMBER_SIZES))
    font = ImageFont.load_default(number_size)
    across = max(width, round(font.getlength(str(count)))) + _NUMBER_GAP
    down = height + number_size + 2 * _NUMBER_GAP
    sides = columns * across + _NUMBER_GAP, rows * down + _NUMBER_GAP
    page = Image.new("RGB", sides, (_GROUND,) * 3)
    with closing(job.results(_thumbnail, ((each, raster) for each in genomes), count)) as tiles:
        for place, tile in enumerate(tiles):
            row, column = divmod(place, columns)
            left, top = _NUMBER_GAP + column * across, _NUMBER_GAP + row * down
            page.paste(Image.fromarray(tile), (left, top))
            below = left, top + height + _NUMBER_GAP // 3
            ImageDraw.Draw(page).text(below, str(place + 1), _NUMBER_COLOR, font)
    return np.asarray(page)
